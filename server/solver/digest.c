/* Hashes each rope of a batch in the order in which its cells lie in memory.
 *
 * Each column of each lane has a running hash of its own, so that the loop runs on vectors. Every
 * step of it can be undone, so one changed cell always changes the result. */
#include "base/hash.h"
#include "solver/rows.h"

#include <string.h>

enum { ROW_CELLS = HW_COLUMN_COUNT * LANES, BITS = 8 * sizeof(real_bits) };

INLINE real_bits bits_at(const uint8_t *row, int cell) {
    real_bits bits;
    memcpy(&bits, row + cell * sizeof bits, sizeof bits);
    return bits;
}

INLINE void mix_row(real_bits *restrict running, const uint8_t *restrict row) {
    for (int cell = 0; cell < ROW_CELLS; cell++) {
        real_bits mixed = (running[cell] ^ bits_at(row, cell)) * (real_bits)HW_HASH_MULTIPLIER;
        running[cell] = mixed ^ mixed >> BITS / 2;
    }
}

static uint64_t finish_lane(const real_bits *running, const uint8_t *last_row, int lane) {
    uint64_t hash = 0;
    for (int column = 0; column < HW_COLUMN_COUNT; column++) {
        hash = hw_hash_word(hash, running[column * LANES + lane]);
    }
    for (int column = 0; column < HW_FIRST_LINK_COLUMN; column++) {
        hash = hw_hash_word(hash, bits_at(last_row, column * LANES + lane));
    }
    return hash;
}

void VARIANT(digest)(const hw_batch *batch, const uint32_t *links, uint64_t *hashes) {
    real_bits running[ROW_CELLS];
    for (int cell = 0; cell < ROW_CELLS; cell++) running[cell] = 1;
    const uint8_t *row = (const uint8_t *)batch->cells + sizeof(rope_terms);
    for (uint32_t mixed = 1; mixed <= batch->longest; mixed++) {
        mix_row(running, row);
        row += sizeof(rope_row);
        if (mixed < batch->shortest) continue;
        for (int lane = 0; lane < LANES; lane++) {
            if (links[lane] == mixed) hashes[lane] = finish_lane(running, row, lane);
        }
    }
}
