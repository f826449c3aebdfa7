#include "world/names.h"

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

bool hw_name_is_valid(const char *name) {
    for (const uint8_t *text = (const uint8_t *)name; *text != 0;) {
        uint32_t character = next_character(&text);
        if (character < 0x20 || (character >= 0x7f && character < 0xa0)) return false;
    }
    return true;
}

static hw_link *bucket_of(const hw_state *state, const char *name) {
    uint64_t hash = hw_hash_finish(hw_hash_bytes(0, name, strlen(name)));
    return &state->names[hash & (state->name_count - 1)];
}

hw_rope *hw_names_find(const hw_state *state, const char *name) {
    if (state->name_count == 0) return NULL;
    for (hw_link link = *bucket_of(state, name); link != 0;) {
        hw_rope *rope = &state->ropes[link - 1];
        if (strcmp(rope->name, name) == 0) return rope;
        link = rope->next_named;
    }
    return NULL;
}

bool hw_names_reserve(hw_state *state, const hw_allocator *allocator) {
    if (state->rope_count < state->name_count) return true;
    uint32_t count = state->name_count == 0 ? 16 : 2 * state->name_count;
    if (!hw_reserve(allocator, &state->names, &state->name_capacity, count, sizeof(hw_link)))
        return false;
    state->name_count = count;
    memset(state->names, 0, count * sizeof(hw_link));
    for (uint32_t i = 0; i < state->slot_count; i++) hw_names_add(state, &state->ropes[i]);
    return true;
}

void hw_names_add(hw_state *state, hw_rope *rope) {
    if (rope->name[0] == '\0') return;
    hw_link *bucket = bucket_of(state, rope->name);
    rope->next_named = *bucket;
    *bucket = (hw_link)(rope - state->ropes) + 1;
}

void hw_names_remove(hw_state *state, const hw_rope *rope) {
    if (rope->name[0] == '\0') return;
    hw_link *link = bucket_of(state, rope->name);
    while (&state->ropes[*link - 1] != rope) link = &state->ropes[*link - 1].next_named;
    *link = rope->next_named;
}
