#include "base/wire.h"

enum { MAX_VARINT_BYTES = 10, MAX_TAG = (1 << 29) - 1 };

uint8_t *hw_write_space(hw_writer *writer, size_t size) {
    size_t start = writer->size;
    writer->size += size;
    return writer->bytes != NULL && writer->size <= writer->capacity ? writer->bytes + start : NULL;
}

void hw_write_raw(hw_writer *writer, const void *bytes, size_t size) {
    uint8_t *space = hw_write_space(writer, size);
    if (space != NULL) memcpy(space, bytes, size);
}

static void write_number(hw_writer *writer, uint64_t value) {
    uint8_t bytes[MAX_VARINT_BYTES];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size++] = (uint8_t)value;
    hw_write_raw(writer, bytes, size);
}

static void write_key(hw_writer *writer, uint32_t tag, hw_wire_type type) {
    write_number(writer, (uint64_t)tag << 3 | (uint64_t)type);
}

void hw_write_varint(hw_writer *writer, uint32_t tag, uint64_t value) {
    write_key(writer, tag, HW_WIRE_VARINT);
    write_number(writer, value);
}

void hw_write_fixed64(hw_writer *writer, uint32_t tag, uint64_t value) {
    write_key(writer, tag, HW_WIRE_FIXED64);
    uint8_t *space = hw_write_space(writer, sizeof value);
    if (space != NULL) hw_store_little(space, value, sizeof value);
}

void hw_write_length(hw_writer *writer, uint32_t tag, size_t size) {
    write_key(writer, tag, HW_WIRE_BYTES);
    write_number(writer, size);
}

static bool take(hw_reader *reader, uint64_t size, hw_reader *taken) {
    if (size > reader->size) return false;
    *taken = (hw_reader){.bytes = reader->bytes, .size = (size_t)size};
    reader->bytes += size;
    reader->size -= (size_t)size;
    return true;
}

static bool read_number(hw_reader *reader, uint64_t *value) {
    *value = 0;
    hw_reader byte;
    for (int i = 0; i < MAX_VARINT_BYTES && take(reader, 1, &byte); i++) {
        *value |= (uint64_t)(*byte.bytes & 0x7f) << (7 * i);
        if (*byte.bytes < 0x80) return true;
    }
    return false;
}

static bool read_fixed(hw_reader *reader, size_t size, uint64_t *value) {
    hw_reader taken;
    if (!take(reader, size, &taken)) return false;
    *value = hw_load_little(taken.bytes, size);
    return true;
}

static bool read_whole_field(hw_reader *reader, hw_wire_field *field) {
    uint64_t key, size;
    if (!read_number(reader, &key) || key >> 3 == 0 || key >> 3 > MAX_TAG) return false;
    *field = (hw_wire_field){.tag = (uint32_t)(key >> 3), .type = (hw_wire_type)(key & 7)};
    switch (key & 7) {
    case HW_WIRE_VARINT: return read_number(reader, &field->value);
    case HW_WIRE_FIXED64: return read_fixed(reader, 8, &field->value);
    case HW_WIRE_FIXED32: return read_fixed(reader, 4, &field->value);
    case HW_WIRE_BYTES: return read_number(reader, &size) && take(reader, size, &field->content);
    default: return false;
    }
}

bool hw_read_field(hw_reader *reader, hw_wire_field *field) {
    if (reader->size == 0 || reader->damaged) return false;
    reader->damaged = !read_whole_field(reader, field);
    return !reader->damaged;
}
