#include "base/fields.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <hawser/world.h>

const hw_field hw_vec3_fields[] = {
    {HW_FIELD(1, DOUBLE, hw_vec3, x)},
    {HW_FIELD(2, DOUBLE, hw_vec3, y)},
    {HW_FIELD(3, DOUBLE, hw_vec3, z)},
    {0},
};

const hw_field hw_wind_fields[] = {
    {HW_FIELD(1, STRUCT, hw_wind, velocity), .members = hw_vec3_fields},
    {HW_FIELD(2, DOUBLE, hw_wind, gusts)},
    {HW_FIELD(3, UNSIGNED, hw_wind, seed)},
    {0},
};

static const void *member_of(const void *object, size_t offset) {
    return (const uint8_t *)object + offset;
}

static void *pointer_in(const hw_field *field, const void *object) {
    void *pointer;
    memcpy(&pointer, member_of(object, field->offset), sizeof pointer);
    return pointer;
}

static uint32_t count_in(const hw_field *field, const void *object) {
    uint32_t count;
    memcpy(&count, member_of(object, field->count_offset), sizeof count);
    return count;
}

static uint64_t load_bits(const void *member, size_t size) {
    if (size == 1) return *(const uint8_t *)member;
    uint32_t half;
    uint64_t whole;
    if (size == sizeof half) return *(uint32_t *)memcpy(&half, member, sizeof half);
    return *(uint64_t *)memcpy(&whole, member, sizeof whole);
}

static void store_bits(uint8_t *member, size_t size, uint64_t bits) {
    uint32_t half = (uint32_t)bits;
    if (size == 1) {
        *member = (uint8_t)bits;
    } else {
        memcpy(member, size == sizeof half ? (const void *)&half : &bits, size);
    }
}

uint64_t hw_field_bits(const hw_field *field, const void *object) {
    return load_bits(member_of(object, field->offset), field->size);
}

uint32_t hw_list_length(const hw_field *field, const void *object) {
    return pointer_in(field, object) != NULL ? count_in(field, object) : 0;
}

const void *hw_list_item(const hw_field *field, const void *object, uint32_t index) {
    return member_of(pointer_in(field, object), index * field->size);
}

static size_t packed_width(const hw_field *field) {
    return field->kind == HW_FIELD_PACKED32 ? sizeof(uint32_t) : sizeof(uint64_t);
}

size_t hw_packed_count(const hw_field *field, const void *object) {
    if (pointer_in(field, object) == NULL) return 0;
    return count_in(field, object) * (field->size / packed_width(field));
}

uint64_t hw_packed_bits(const hw_field *field, const void *object, size_t index) {
    size_t width = packed_width(field);
    return load_bits(member_of(pointer_in(field, object), index * width), width);
}

static void write_packed(hw_writer *writer, const hw_field *field, const void *object) {
    size_t count = hw_packed_count(field, object), width = packed_width(field);
    if (count == 0) return;
    hw_write_length(writer, field->tag, count * width);
    uint8_t *space = hw_write_space(writer, count * width);
    for (size_t i = 0; space != NULL && i < count; i++) {
        hw_store_little(space + i * width, hw_packed_bits(field, object, i), width);
    }
}

static void write_text(hw_writer *writer, uint32_t tag, const char *text) {
    if (text == NULL || text[0] == '\0') return;
    hw_write_length(writer, tag, strlen(text));
    hw_write_raw(writer, text, strlen(text));
}

static void write_number(hw_writer *writer, const hw_field *field, uint64_t bits) {
    if (bits == 0) return;
    if (field->kind == HW_FIELD_DOUBLE || field->kind == HW_FIELD_Q32) {
        hw_write_fixed64(writer, field->tag, bits);
    } else {
        hw_write_varint(writer, field->tag, bits);
    }
}

void hw_fields_write(hw_writer *writer, const hw_field *fields, const void *object) {
    for (const hw_field *field = fields; field->kind != HW_FIELD_END; field++) {
        const void *member = member_of(object, field->offset);
        switch (field->kind) {
        case HW_FIELD_TEXT: write_text(writer, field->tag, member); break;
        case HW_FIELD_TEXT_POINTER:
            write_text(writer, field->tag, pointer_in(field, object));
            break;
        case HW_FIELD_STRUCT:
            hw_fields_write_nested(writer, field->tag, field->members, member);
            break;
        case HW_FIELD_LIST:
            for (uint32_t i = 0; i < hw_list_length(field, object); i++) {
                hw_fields_write_nested(writer, field->tag, field->members,
                                       hw_list_item(field, object, i));
            }
            break;
        case HW_FIELD_PACKED32:
        case HW_FIELD_PACKED64: write_packed(writer, field, object); break;
        default: write_number(writer, field, hw_field_bits(field, object));
        }
    }
}

void hw_fields_write_nested(hw_writer *writer, uint32_t tag, const hw_field *fields,
                            const void *object) {
    hw_writer measure = {0};
    hw_fields_write(&measure, fields, object);
    hw_write_length(writer, tag, measure.size);
    hw_fields_write(writer, fields, object);
}

static hw_status fail_field(const hw_field *field, hw_error *error) {
    return hw_fail(error, HW_DAMAGED, field->name, "the encoded %s is not valid", field->name);
}

static hw_status read_number(const hw_field *field, uint64_t bits, uint8_t *member,
                             hw_error *error) {
    uint64_t largest = field->kind == HW_FIELD_FLAG ? 1 : UINT64_MAX >> (64 - 8 * field->size);
    if (bits > largest) return fail_field(field, error);
    store_bits(member, field->size, bits);
    return HW_OK;
}

static hw_status read_text(const hw_field *field, hw_reader text, void *object,
                           const hw_allocator *allocator, hw_error *error) {
    if (memchr(text.bytes, '\0', text.size) != NULL) return fail_field(field, error);
    char *target = (char *)object + field->offset;
    if (field->kind == HW_FIELD_TEXT_POINTER) {
        char *copy = hw_allocate(allocator, text.size + 1, 1);
        if (copy == NULL) return hw_fail_memory(error);
        hw_release(allocator, pointer_in(field, object));
        memcpy(target, &copy, sizeof copy);
        target = copy;
    } else if (text.size >= field->size) {
        return fail_field(field, error);
    }
    memcpy(target, text.bytes, text.size);
    target[text.size] = '\0';
    return HW_OK;
}

/* `rest` is what follows this item, so that the first item can size the whole list. */
static hw_status read_item(const hw_field *field, hw_reader item, hw_reader rest, void *object,
                           const hw_allocator *allocator, hw_error *error) {
    if (pointer_in(field, object) == NULL) {
        size_t total = 1;
        for (hw_wire_field next; hw_read_field(&rest, &next);) total += next.tag == field->tag;
        if (total > HW_MAX_LINKS) {
            return hw_fail(error, HW_LIMIT, field->name, "%s has more than %d entries", field->name,
                           HW_MAX_LINKS);
        }
        void *items = hw_allocate(allocator, total, field->size);
        if (items == NULL) return hw_fail_memory(error);
        memcpy((uint8_t *)object + field->offset, &items, sizeof items);
    }
    uint32_t index = count_in(field, object), count = index + 1;
    memcpy((uint8_t *)object + field->count_offset, &count, sizeof count);
    uint8_t *target = (uint8_t *)pointer_in(field, object) + index * field->size;
    return hw_fields_read(item, field->members, target, allocator, error);
}

/* Protobuf may send a list in several runs, or number by number. Returns how many bytes it has, or
 * SIZE_MAX if they are not whole numbers. Stores them unless `items` is NULL. */
static size_t gather_packed(const hw_field *field, hw_reader message, uint8_t *items) {
    size_t width = packed_width(field), size = 0;
    hw_wire_type single = width == sizeof(uint32_t) ? HW_WIRE_FIXED32 : HW_WIRE_FIXED64;
    for (hw_wire_field part; hw_read_field(&message, &part);) {
        if (part.tag != field->tag) continue;
        if (part.type == single) {
            if (items != NULL) store_bits(items + size, width, part.value);
            size += width;
            continue;
        }
        if (part.type != HW_WIRE_BYTES || part.content.size % width != 0) return SIZE_MAX;
        for (size_t at = 0; items != NULL && at < part.content.size; at += width) {
            store_bits(items + size + at, width, hw_load_little(part.content.bytes + at, width));
        }
        size += part.content.size;
    }
    return size;
}

/* The first part reads the whole list, which so can be no larger than its message. */
static hw_status read_packed(const hw_field *field, hw_reader message, void *object,
                             const hw_allocator *allocator, hw_error *error) {
    if (pointer_in(field, object) != NULL) return HW_OK;
    size_t size = gather_packed(field, message, NULL);
    uint32_t count = (uint32_t)(size / field->size);
    if (size != count * field->size) return fail_field(field, error);
    uint8_t *items = hw_allocate(allocator, count, field->size);
    if (items == NULL) return hw_fail_memory(error);
    gather_packed(field, message, items);
    memcpy((uint8_t *)object + field->offset, &items, sizeof items);
    memcpy((uint8_t *)object + field->count_offset, &count, sizeof count);
    return HW_OK;
}

static hw_wire_type wire_type_of(hw_field_kind kind) {
    if (kind == HW_FIELD_UNSIGNED || kind == HW_FIELD_FLAG) return HW_WIRE_VARINT;
    return kind == HW_FIELD_DOUBLE || kind == HW_FIELD_Q32 ? HW_WIRE_FIXED64 : HW_WIRE_BYTES;
}

hw_status hw_fields_read(hw_reader reader, const hw_field *fields, void *object,
                         const hw_allocator *allocator, hw_error *error) {
    const hw_reader message = reader;
    for (hw_wire_field found; hw_read_field(&reader, &found);) {
        const hw_field *field = fields;
        while (field->kind != HW_FIELD_END && field->tag != found.tag) field++;
        if (field->kind == HW_FIELD_END) continue;
        if (hw_field_is_packed(field)) {
            HW_TRY(read_packed(field, message, object, allocator, error));
            continue;
        }
        if (found.type != wire_type_of(field->kind)) return fail_field(field, error);

        uint8_t *member = (uint8_t *)object + field->offset;
        if (field->kind == HW_FIELD_STRUCT) {
            HW_TRY(hw_fields_read(found.content, field->members, member, allocator, error));
        } else if (field->kind == HW_FIELD_LIST) {
            HW_TRY(read_item(field, found.content, reader, object, allocator, error));
        } else if (found.type == HW_WIRE_BYTES) {
            HW_TRY(read_text(field, found.content, object, allocator, error));
        } else {
            HW_TRY(read_number(field, found.value, member, error));
        }
    }
    if (reader.damaged) return hw_fail(error, HW_DAMAGED, NULL, "a message is cut off or damaged");
    return HW_OK;
}

/* Only a table's own members may be pointers: those of its structs and items may not. */
void hw_fields_release(const hw_field *fields, void *object, const hw_allocator *allocator) {
    for (const hw_field *field = fields; field->kind != HW_FIELD_END; field++) {
        if (field->kind >= HW_FIELD_TEXT_POINTER) {
            hw_release(allocator, pointer_in(field, object));
        }
    }
}

uint64_t hw_fields_hash(uint64_t hash, const hw_field *fields, const void *object) {
    for (const hw_field *field = fields; field->kind != HW_FIELD_END; field++) {
        const void *member = member_of(object, field->offset);
        if (field->kind == HW_FIELD_STRUCT) {
            hash = hw_fields_hash(hash, field->members, member);
        } else if (field->kind == HW_FIELD_TEXT) {
            hash = hw_hash_bytes(hash, member, strlen(member));
        } else if (field->kind < HW_FIELD_TEXT) {
            hash = hw_hash_word(hash, hw_field_bits(field, object));
        } else if (field->kind == HW_FIELD_LIST) {
            hash = hw_hash_word(hash, hw_list_length(field, object));
            for (uint32_t i = 0; i < hw_list_length(field, object); i++) {
                hash = hw_fields_hash(hash, field->members, hw_list_item(field, object, i));
            }
        } else if (hw_field_is_packed(field)) {
            size_t count = hw_packed_count(field, object);
            hash = hw_hash_word(hash, count);
            for (size_t i = 0; i < count; i++) {
                hash = hw_hash_word(hash, hw_packed_bits(field, object, i));
            }
        }
    }
    return hash;
}
