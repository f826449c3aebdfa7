#include "world/names.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

/* Returns the character and steps past it, or returns 0 for a malformed one. */
static uint32_t next_character(const uint8_t **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = *(*text)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc0 || lead > 0xf4) return 0;
    int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t character = lead & (0x3fU >> following);
    for (int i = 0; i < following; i++) {
        if ((**text & 0xc0) != 0x80) return 0;
        character = character << 6 | (*(*text)++ & 0x3fU);
    }
    bool surrogate = character >= 0xd800 && character <= 0xdfff;
    return character < smallest[following] || character > 0x10ffff || surrogate ? 0 : character;
}

hw_status hw_name_check(const char *name, hw_error *error) {
    for (const uint8_t *text = (const uint8_t *)name; *text != 0;) {
        uint32_t character = next_character(&text);
        if (character >= 0x20 && (character < 0x7f || character >= 0xa0)) continue;
        return hw_fail(error, HW_INVALID, "name", "name must be UTF-8 without control characters");
    }
    return HW_OK;
}

hw_status hw_name_read(char target[HW_MAX_NAME + 1], const char *name, hw_error *error) {
    if (name == NULL) return HW_OK;
    size_t size = strlen(name);
    if (size > HW_MAX_NAME)
        return hw_fail(error, HW_LIMIT, "name", "name must be at most %d bytes long", HW_MAX_NAME);
    memcpy(target, name, size + 1);
    return HW_OK;
}

static const char *name_of(hw_named records, hw_link link) {
    return records.records + (link - 1) * records.stride + records.name_offset;
}

static hw_link *next_of(hw_named records, hw_link link) {
    return (void *)(records.records + (link - 1) * records.stride + records.next_offset);
}

static hw_link *bucket_of(const hw_names *names, const char *name) {
    uint64_t hash = hw_hash_finish(hw_hash_bytes(0, name, strlen(name)));
    return &names->buckets[hash & (names->count - 1)];
}

hw_link hw_names_find(const hw_names *names, hw_named records, const char *name) {
    hw_link link = names->count != 0 ? *bucket_of(names, name) : 0;
    while (link != 0 && strcmp(name_of(records, link), name) != 0) link = *next_of(records, link);
    return link;
}

bool hw_names_reserve(hw_names *names, hw_named records, const hw_allocator *allocator) {
    if (records.count < names->count) return true;
    uint32_t count = 16;
    while (count <= records.count) count *= 2;
    if (!hw_reserve(allocator, &names->buckets, &names->capacity, count, sizeof(hw_link)))
        return false;
    names->count = count;
    memset(names->buckets, 0, count * sizeof(hw_link));
    for (uint32_t i = 0; i < records.count; i++) hw_names_add(names, records, i);
    return true;
}

void hw_names_add(hw_names *names, hw_named records, uint32_t index) {
    const char *name = name_of(records, index + 1);
    if (name[0] == '\0') return;
    hw_link *bucket = bucket_of(names, name);
    *next_of(records, index + 1) = *bucket;
    *bucket = index + 1;
}

void hw_names_remove(hw_names *names, hw_named records, uint32_t index) {
    const char *name = name_of(records, index + 1);
    if (name[0] == '\0') return;
    hw_link *link = bucket_of(names, name);
    while (*link != index + 1) link = next_of(records, *link);
    *link = *next_of(records, index + 1);
}

bool hw_names_reserve_copy(hw_names *target, const hw_names *source,
                           const hw_allocator *allocator) {
    return hw_reserve(allocator, &target->buckets, &target->capacity, source->count,
                      sizeof(hw_link));
}

void hw_names_copy(hw_names *target, const hw_names *source) {
    target->count = source->count;
    hw_copy_items(target->buckets, source->buckets, source->count, sizeof(hw_link));
}
