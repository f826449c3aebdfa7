#include "world/marks.h"

#include "base/memory.h"

static uint32_t words_for(uint32_t slots) {
    return (slots + 63) / 64;
}

bool hw_marks_reserve(hw_marks *marks, uint32_t slots, const hw_allocator *allocator) {
    return hw_reserve(allocator, &marks->words, &marks->capacity, words_for(slots),
                      sizeof *marks->words);
}

void hw_marks_set(hw_marks *marks, uint32_t slot, bool is_marked) {
    uint64_t *word = &marks->words[slot / 64], bit = UINT64_C(1) << slot % 64;
    if (((*word & bit) != 0) == is_marked) return;
    *word ^= bit;
    marks->count = is_marked ? marks->count + 1 : marks->count - 1;
}

uint32_t hw_marks_next(const hw_marks *marks, uint32_t slot) {
    if (marks->count == 0) return HW_NO_MARK;
    uint64_t wanted = UINT64_MAX << slot % 64;
    for (uint32_t word = slot / 64; word < marks->capacity; word++, wanted = UINT64_MAX) {
        uint64_t bits = marks->words[word] & wanted;
        if (bits != 0) return word * 64 + (uint32_t)__builtin_ctzll(bits);
    }
    return HW_NO_MARK;
}

uint32_t hw_marks_next_clear(const hw_marks *marks, uint32_t slot) {
    for (; slot / 64 < marks->capacity; slot = (slot / 64 + 1) * 64) {
        uint64_t clear = ~marks->words[slot / 64] >> slot % 64;
        if (clear != 0) return slot + (uint32_t)__builtin_ctzll(clear);
    }
    return slot;
}

uint32_t hw_marks_last_clear(const hw_marks *marks, uint32_t slot) {
    for (; slot-- > 0; slot -= slot % 64) {
        if (slot / 64 >= marks->capacity) return slot;
        uint64_t clear = ~marks->words[slot / 64] << (63 - slot % 64);
        if (clear != 0) return slot - (uint32_t)__builtin_clzll(clear);
    }
    return HW_NO_MARK;
}

void hw_marks_copy(hw_marks *target, const hw_marks *source, uint32_t slots) {
    for (uint32_t word = 0; word < target->capacity; word++)
        target->words[word] = word < words_for(slots) ? source->words[word] : 0;
    target->count = source->count;
}
