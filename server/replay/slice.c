#include "replay/slice.h"

#include "base/memory.h"
#include "recording.pb.h"

#include <hawser/checkpoint.h>
#include <pb_decode.h>
#include <pb_encode.h>
#include <string.h>

enum { LONGEST_ITEM_PREFIX = 11 };

bool hw_slice_equal(hw_slice first, hw_slice second) {
    return first.size == second.size &&
           (first.size == 0 || memcmp(first.bytes, second.bytes, first.size) == 0);
}

hw_slice hw_slice_of(const hw_byte_buffer *buffer) {
    return (hw_slice){buffer->bytes != NULL ? buffer->bytes : (const uint8_t *)"", buffer->size};
}

bool hw_byte_buffer_make_room(hw_byte_buffer *buffer, size_t more) {
    return more <= SIZE_MAX - buffer->size &&
           hw_reserve(buffer->allocator, &buffer->bytes, &buffer->capacity, buffer->size + more, 1);
}

bool hw_byte_buffer_set(hw_byte_buffer *buffer, hw_slice contents) {
    if (!hw_reserve(buffer->allocator, &buffer->bytes, &buffer->capacity, contents.size, 1))
        return false;
    if (contents.size > 0) memcpy(buffer->bytes, contents.bytes, contents.size);
    buffer->size = (uint32_t)contents.size;
    return true;
}

bool hw_byte_buffer_set_state(hw_byte_buffer *buffer, const hw_world *world) {
    buffer->size = 0;
    size_t size = hw_world_save(world, buffer->bytes, buffer->capacity);
    if (size > buffer->capacity) {
        if (!hw_byte_buffer_make_room(buffer, size)) return false;
        size = hw_world_save(world, buffer->bytes, buffer->capacity);
    }
    buffer->size = (uint32_t)size;
    return true;
}

void hw_byte_buffer_free(hw_byte_buffer *buffer) {
    hw_release(buffer->allocator, buffer->bytes);
    *buffer = (hw_byte_buffer){.allocator = buffer->allocator};
}

uint8_t *hw_list_add(hw_byte_buffer *list, size_t size) {
    if (size > UINT32_MAX / 2 || !hw_byte_buffer_make_room(list, size + LONGEST_ITEM_PREFIX))
        return NULL;
    pb_ostream_t prefix = pb_ostream_from_buffer(list->bytes + list->size, LONGEST_ITEM_PREFIX);
    if (!pb_encode_tag(&prefix, PB_WT_STRING, hawser_RecordedList_items_tag) ||
        !pb_encode_varint(&prefix, size))
        return NULL;
    uint8_t *item = list->bytes + list->size + prefix.bytes_written;
    list->size += (uint32_t)(prefix.bytes_written + size);
    return item;
}

bool hw_list_add_message(hw_byte_buffer *list, const pb_msgdesc_t *fields, const void *message) {
    size_t size = 0;
    if (!pb_get_encoded_size(&size, fields, message)) return false;
    uint8_t *item = hw_list_add(list, size);
    if (item == NULL) return false;
    pb_ostream_t stream = pb_ostream_from_buffer(item, size);
    return pb_encode(&stream, fields, message);
}

bool hw_list_take(hw_slice *list, hw_slice *item) {
    if (list->size == 0) return false;
    pb_istream_t stream = pb_istream_from_buffer(list->bytes, list->size);
    pb_wire_type_t type = PB_WT_VARINT;
    uint32_t tag = 0, size = 0;
    bool at_end = false;
    if (!pb_decode_tag(&stream, &type, &tag, &at_end) || type != PB_WT_STRING ||
        tag != hawser_RecordedList_items_tag || !pb_decode_varint32(&stream, &size) ||
        size > stream.bytes_left)
        return false;
    *item = (hw_slice){list->bytes + (list->size - stream.bytes_left), size};
    *list = (hw_slice){item->bytes + size, stream.bytes_left - size};
    return true;
}

bool hw_list_take_message(hw_slice *list, const pb_msgdesc_t *fields, void *message) {
    hw_slice item;
    if (!hw_list_take(list, &item)) return false;
    pb_istream_t stream = pb_istream_from_buffer(item.bytes, item.size);
    return pb_decode(&stream, fields, message);
}
