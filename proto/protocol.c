#include "protocol.h"

#include <pb_decode.h>
#include <pb_encode.h>

/* With their tags and lengths, the largest packets that either end makes fit a payload. */
_Static_assert(hawser_Ack_size + 2 + hawser_Chunk_size + 3 <= HW_MAX_PAYLOAD, "a chunk fits");
_Static_assert(hawser_Snapshot_size + 3 <= HW_MAX_PAYLOAD, "a snapshot's part fits");
_Static_assert(pb_arraysize(hawser_Packet, targets) * (hawser_Target_size + 3) <= HW_MAX_PAYLOAD,
               "targets fit");

static bool write_bytes(pb_ostream_t *stream, const pb_field_t *field, void *const *argument) {
    const hw_bytes *bytes = *argument;
    return bytes->size == 0 || (pb_encode_tag_for_field(stream, field) &&
                                pb_encode_string(stream, bytes->data, bytes->size));
}

/* The state of a stream over a buffer is its position. */
static bool read_bytes(pb_istream_t *stream, const pb_field_t *field, void **argument) {
    (void)field;
    *(hw_bytes *)*argument = (hw_bytes){stream->state, stream->bytes_left};
    return pb_read(stream, NULL, stream->bytes_left);
}

pb_callback_t hw_bytes_writer(const hw_bytes *bytes) {
    return (pb_callback_t){.funcs.encode = write_bytes, .arg = (void *)bytes};
}

pb_callback_t hw_bytes_reader(hw_bytes *bytes) {
    *bytes = (hw_bytes){0};
    return (pb_callback_t){.funcs.decode = read_bytes, .arg = bytes};
}

size_t hw_message_encode(const pb_msgdesc_t *fields, const void *message, uint8_t *bytes,
                         size_t capacity) {
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, capacity);
    return pb_encode(&stream, fields, message) ? stream.bytes_written : 0;
}

bool hw_message_decode(const pb_msgdesc_t *fields, void *message, const uint8_t *bytes,
                       size_t size) {
    pb_istream_t stream = pb_istream_from_buffer(bytes, size);
    return pb_decode(&stream, fields, message);
}
