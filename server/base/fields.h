/* Tables that describe a struct's members, and the encoding and hashing that they drive. */
#ifndef HAWSER_BASE_FIELDS_H
#define HAWSER_BASE_FIELDS_H

#include "base/wire.h"

#include <hawser/types.h>

typedef enum hw_field_kind {
    HW_FIELD_END,      /* closes a table */
    HW_FIELD_UNSIGNED, /* an integer or an enum of any size */
    HW_FIELD_FLAG,
    HW_FIELD_DOUBLE,
    HW_FIELD_Q32,
    HW_FIELD_TEXT, /* an array of char */
    HW_FIELD_STRUCT,
    /* These point to memory that decoding allocates. Only the lists are hashed. */
    HW_FIELD_TEXT_POINTER,
    HW_FIELD_LIST,
    /* Lists whose items are nothing but numbers of 4 or of 8 bytes. */
    HW_FIELD_PACKED32,
    HW_FIELD_PACKED64
} hw_field_kind;

typedef struct hw_field {
    const char *name;
    uint32_t tag; /* its protobuf field number, which never changes */
    hw_field_kind kind;
    size_t offset;
    size_t size;                    /* of the member, or of one item of a list */
    const struct hw_field *members; /* of a struct or of a list's items */
    size_t count_offset;            /* of a list's uint32_t count */
} hw_field;

#define HW_NAMED_FIELD(label, number, what, type, member)                                          \
    .name = (label), .tag = (number), .kind = HW_FIELD_##what, .offset = offsetof(type, member),   \
    .size = sizeof(((type *)0)->member)
#define HW_FIELD(number, what, type, member) HW_NAMED_FIELD(#member, number, what, type, member)
#define HW_ARRAY_FIELD(number, what, type, member, count)                                          \
    .name = #member, .tag = (number), .kind = HW_FIELD_##what, .offset = offsetof(type, member),   \
    .size = sizeof(*((type *)0)->member), .count_offset = offsetof(type, count)
#define HW_LIST_FIELD(number, type, member, count) HW_ARRAY_FIELD(number, LIST, type, member, count)

extern const hw_field hw_vec3_fields[];
extern const hw_field hw_wind_fields[];

/* The bits of a member that is a number. */
uint64_t hw_field_bits(const hw_field *field, const void *object);

uint32_t hw_list_length(const hw_field *field, const void *object);
const void *hw_list_item(const hw_field *field, const void *object, uint32_t index);

static inline bool hw_field_is_packed(const hw_field *field) {
    return field->kind == HW_FIELD_PACKED32 || field->kind == HW_FIELD_PACKED64;
}

/* The numbers in a packed list, of which an item may have several. */
size_t hw_packed_count(const hw_field *field, const void *object);
uint64_t hw_packed_bits(const hw_field *field, const void *object, size_t index);

/* Members that are zero are left out, as protobuf does. */
void hw_fields_write(hw_writer *writer, const hw_field *fields, const void *object);
void hw_fields_write_nested(hw_writer *writer, uint32_t tag, const hw_field *fields,
                            const void *object);

/* Reads into a zeroed object and skips unknown tags. Release the object whatever the result. */
hw_status hw_fields_read(hw_reader reader, const hw_field *fields, void *object,
                         const hw_allocator *allocator, hw_error *error);
void hw_fields_release(const hw_field *fields, void *object, const hw_allocator *allocator);

uint64_t hw_fields_hash(uint64_t hash, const hw_field *fields, const void *object);

#endif
