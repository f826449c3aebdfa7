#include "tests/fuzz/libfuzzer/mutate.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/wire.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DEPTH = 8, MOST_TAG = 48 };

uint32_t fuzz_random_below(uint64_t *seed, size_t bound) {
    return (uint32_t)(hw_hash_finish(*seed += 0x9e3779b97f4a7c15U) % bound);
}

#define PICK(seed, values) ((values)[fuzz_random_below(seed, HW_COUNT_OF(values))])

/* Limits are round numbers, and faults gather just within them. */
static double other_real(double old, uint64_t *seed) {
    static const double edges[] = {0, 1, 0.5, 2, 90, 180, 1e-300, 1e300, INFINITY, NAN};
    double sign = fuzz_random_below(seed, 4) == 0 ? -1 : 1;
    switch (fuzz_random_below(seed, 4)) {
    case 0: return sign * PICK(seed, edges);
    case 1: return sign * pow(10, fuzz_random_below(seed, 26) - 10.0);
    case 2: return old + sign * pow(10, -(double)fuzz_random_below(seed, 8));
    default: return sign * old * pow(1.3, fuzz_random_below(seed, 21) - 10.0);
    }
}

static uint64_t other_integer(uint64_t old, uint64_t *seed) {
    uint64_t power = (uint64_t)1 << fuzz_random_below(seed, 64);
    const uint64_t choices[] = {old + 1,     old - 1,   fuzz_random_below(seed, 8),
                                old ^ power, power,     fuzz_random_below(seed, 64),
                                power - 1,   0 - power, UINT32_MAX,
                                UINT64_MAX};
    return PICK(seed, choices);
}

static uint64_t other_fixed64(uint64_t old, uint64_t *seed) {
    if (fuzz_random_below(seed, 5) == 0) return other_integer(old, seed);
    double real;
    memcpy(&real, &old, sizeof real);
    real = other_real(real, seed);
    memcpy(&old, &real, sizeof old);
    return old;
}

static bool is_message(hw_reader reader) {
    if (reader.size == 0) return false;
    for (hw_wire_field field; hw_read_field(&reader, &field);) continue;
    return !reader.damaged;
}

static size_t count_fields(hw_reader reader, int depth) {
    size_t count = 0;
    for (hw_wire_field field; hw_read_field(&reader, &field); count++)
        if (depth < MOST_DEPTH && is_message(field.content))
            count += count_fields(field.content, depth + 1);
    return count;
}

static void write_bytes(hw_writer *out, uint32_t tag, const uint8_t *bytes, size_t size) {
    hw_write_length(out, tag, size);
    if (size > 0) hw_write_raw(out, bytes, size);
}

/* Encoders leave out what is zero, so a seed lacks many fields. */
static void write_new_field(hw_writer *out, uint64_t *seed) {
    uint32_t tag = 1 + fuzz_random_below(seed, 1 + fuzz_random_below(seed, MOST_TAG));
    uint8_t bytes[16];
    hw_writer inner = {bytes, sizeof bytes, 0};
    bool is_nested = fuzz_random_below(seed, 3) == 0;
    hw_writer *to = is_nested ? &inner : out;
    uint32_t own_tag = is_nested ? 1 + fuzz_random_below(seed, 4) : tag;
    if (fuzz_random_below(seed, 2) == 0) {
        hw_write_varint(to, own_tag, other_integer(0, seed));
    } else {
        hw_write_fixed64(to, own_tag, other_fixed64(0, seed));
    }
    if (is_nested) write_bytes(out, tag, bytes, inner.size);
}

static void write_other_value(hw_writer *out, const hw_wire_field *field, uint64_t *seed) {
    if (field->type == HW_WIRE_VARINT) {
        hw_write_varint(out, field->tag, other_integer(field->value, seed));
    } else if (field->type != HW_WIRE_BYTES) {
        hw_write_fixed64(out, field->tag, other_fixed64(field->value, seed));
    } else {
        /* Half of the time it keeps its size, as a packed array must. */
        static uint8_t bytes[FUZZ_MAX_INPUT];
        size_t size = field->content.size, room = fuzz_random_below(seed, 2) ? size : size + 64;
        hw_copy_items(bytes, field->content.bytes, size, 1);
        if (size >= 8 && size % 8 == 0 && fuzz_random_below(seed, 2) == 0) {
            uint8_t *item = bytes + 8 * (size_t)fuzz_random_below(seed, size / 8);
            hw_store_little(item, other_fixed64(hw_load_little(item, 8), seed), 8);
        } else if (room > 0 && room <= sizeof bytes) {
            size_t changed = LLVMFuzzerMutate(bytes, size, room);
            if (room != size) size = changed;
        }
        write_bytes(out, field->tag, bytes, size);
    }
}

static void write_changed(hw_writer *out, const hw_wire_field *field, hw_reader whole,
                          uint64_t *seed) {
    uint32_t choice = fuzz_random_below(seed, is_message(field->content) ? 5 : 12);
    if (choice == 0) return;
    if (choice >= 4) {
        write_other_value(out, field, seed);
        return;
    }
    hw_write_raw(out, whole.bytes, whole.size);
    if (choice == 1) hw_write_raw(out, whole.bytes, whole.size);
    if (choice > 1) write_new_field(out, seed);
}

/* Changes the field that is `chosen` in the order of count_fields(). */
static void copy_message(hw_writer *out, hw_reader in, size_t chosen, int depth, uint64_t *seed) {
    static uint8_t levels[MOST_DEPTH][FUZZ_MAX_INPUT];
    const uint8_t *start = in.bytes;
    for (hw_wire_field field; hw_read_field(&in, &field); start = in.bytes) {
        hw_reader whole = {start, (size_t)(in.bytes - start), false};
        size_t count = count_fields(whole, depth);
        if (chosen == 0) {
            write_changed(out, &field, whole, seed);
        } else if (chosen < count) {
            hw_writer inner = {levels[depth], FUZZ_MAX_INPUT, 0};
            copy_message(&inner, field.content, chosen - 1, depth + 1, seed);
            if (inner.size <= inner.capacity) write_bytes(out, field.tag, inner.bytes, inner.size);
        } else {
            hw_write_raw(out, whole.bytes, whole.size);
        }
        chosen -= count; /* past it, this wraps and matches no other */
    }
}

size_t fuzz_mutate_message(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed) {
    static uint8_t changed[FUZZ_MAX_INPUT];
    hw_reader in = {bytes, size, false};
    size_t count = count_fields(in, 0);
    if (count == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    hw_writer out = {changed, capacity < sizeof changed ? capacity : sizeof changed, 0};
    copy_message(&out, in, fuzz_random_below(seed, count), 0, seed);
    if (out.size > out.capacity) return size;
    memcpy(bytes, changed, out.size);
    return out.size;
}

static bool is_in_number(uint8_t letter) {
    return (letter >= '0' && letter <= '9') || letter == '.' || letter == '-';
}

size_t fuzz_mutate_text(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed) {
    size_t start = size > 0 ? fuzz_random_below(seed, size) : 0;
    while (start < size && (bytes[start] < '0' || bytes[start] > '9')) start++;
    if (start == size) return LLVMFuzzerMutate(bytes, size, capacity);
    size_t end = start;
    while (start > 0 && is_in_number(bytes[start - 1])) start--;
    while (end < size && is_in_number(bytes[end])) end++;

    char number[32];
    snprintf(number, sizeof number, "%.*s", (int)(end - start), (const char *)bytes + start);
    size_t length =
        (size_t)snprintf(number, sizeof number, "%.9g", other_real(strtod(number, NULL), seed));
    if (size - (end - start) + length > capacity) return size;
    memmove(bytes + start + length, bytes + end, size - end);
    memcpy(bytes + start, number, length);
    return size - (end - start) + length;
}
