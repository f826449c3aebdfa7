#include "protocol.h"

#include <pb_decode.h>
#include <pb_encode.h>
#include <string.h>

/* With their tags and lengths, the largest packets that either end makes fit a payload. */
_Static_assert(hawser_Ack_size + 2 + hawser_Chunk_size + 3 <= HW_MAX_PAYLOAD, "a chunk fits");
_Static_assert(hawser_Target_size + 3 <= HW_MAX_PAYLOAD, "a target fits");
_Static_assert(hawser_Pull_size + 3 <= HW_MAX_PAYLOAD, "a pull fits");

static bool write_bytes(pb_ostream_t *stream, const pb_field_t *field, void *const *argument) {
    const hw_bytes *bytes = *argument;
    return bytes->size == 0 || (pb_encode_tag_for_field(stream, field) &&
                                pb_encode_string(stream, bytes->data, bytes->size));
}

/* The state of a stream over a message is its position. */
static bool read_message(pb_istream_t *stream, pb_byte_t *out, size_t count) {
    memcpy(out, stream->state, count);
    stream->state = (uint8_t *)stream->state + count;
    return true;
}

/* If the field comes as a number, nanopb passes another stream, over a copy on its own stack. */
static bool read_bytes(pb_istream_t *stream, const pb_field_t *field, void **argument) {
    (void)field;
    if (stream->callback != read_message) return false;
    *(hw_bytes *)*argument = (hw_bytes){stream->state, stream->bytes_left};
    stream->state = (uint8_t *)stream->state + stream->bytes_left;
    stream->bytes_left = 0;
    return true;
}

pb_callback_t hw_bytes_writer(const hw_bytes *bytes) {
    return (pb_callback_t){.funcs.encode = write_bytes, .arg = (void *)bytes};
}

pb_callback_t hw_bytes_reader(hw_bytes *bytes) {
    *bytes = (hw_bytes){0};
    return (pb_callback_t){.funcs.decode = read_bytes, .arg = bytes};
}

void hw_snapshot_write_from(hawser_Snapshot *snapshot, const hw_bytes records[HW_RECORD_KINDS]) {
    snapshot->spans = hw_bytes_writer(&records[HW_SPANS]);
    snapshot->poses = hw_bytes_writer(&records[HW_POSES]);
    snapshot->tensions = hw_bytes_writer(&records[HW_TENSIONS]);
}

void hw_snapshot_read_into(hawser_Snapshot *snapshot, hw_bytes records[HW_RECORD_KINDS]) {
    snapshot->spans = hw_bytes_reader(&records[HW_SPANS]);
    snapshot->poses = hw_bytes_reader(&records[HW_POSES]);
    snapshot->tensions = hw_bytes_reader(&records[HW_TENSIONS]);
}

size_t hw_message_encode(const pb_msgdesc_t *fields, const void *message, uint8_t *bytes,
                         size_t capacity) {
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, capacity);
    return pb_encode(&stream, fields, message) ? stream.bytes_written : 0;
}

bool hw_message_decode(const pb_msgdesc_t *fields, void *message, const uint8_t *bytes,
                       size_t size) {
    pb_istream_t stream = {.callback = read_message, .state = (void *)bytes, .bytes_left = size};
    return pb_decode(&stream, fields, message);
}
