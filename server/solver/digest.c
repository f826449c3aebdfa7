/* Hashes each rope of a batch in the order in which its cells lie in memory.
 *
 * Each column of each lane has a running hash of its own, so that the loop runs on vectors. Every
 * step of it can be undone, so one changed cell always changes the result. Those of the contact
 * sums start at zero and stay there over zeros, so it is the same whether or not a batch has them.
 */
#include "base/hash.h"
#include "solver/rows.h"

#include <string.h>

enum { ROW_CELLS = HW_COLUMN_COUNT * LANES, SUM_CELLS = HW_SUM_COUNT * LANES };
enum { BITS = 8 * sizeof(real_bits) };

INLINE real_bits bits_at(const void *row, int cell) {
    real_bits bits;
    memcpy(&bits, (const uint8_t *)row + cell * sizeof bits, sizeof bits);
    return bits;
}

INLINE void mix_row(real_bits *restrict running, const void *restrict row, int cells) {
    for (int cell = 0; cell < cells; cell++) {
        real_bits mixed = (running[cell] ^ bits_at(row, cell)) * (real_bits)HW_HASH_MULTIPLIER;
        running[cell] = mixed ^ mixed >> BITS / 2;
    }
}

/* `row` may be NULL, for zeros. */
INLINE uint64_t add_lane(uint64_t hash, const void *row, int columns, int lane) {
    for (int column = 0; column < columns; column++)
        hash = hw_hash_word(hash, row != NULL ? bits_at(row, column * LANES + lane) : 0);
    return hash;
}

void VARIANT(digest)(const hw_batch *batch, const uint32_t *links, uint64_t *hashes) {
    real_bits of_rows[ROW_CELLS], of_sums[SUM_CELLS] = {0};
    for (int cell = 0; cell < ROW_CELLS; cell++) of_rows[cell] = 1;
    const wide *cells = batch->cells, *row = cells + HW_TERM_COUNT;
    const wide *sums = batch->first_sum != 0 ? cells + batch->first_sum : NULL;
    for (uint32_t mixed = 1; mixed <= batch->longest; mixed++) {
        mix_row(of_rows, row, ROW_CELLS);
        row += HW_COLUMN_COUNT;
        if (sums != NULL) {
            mix_row(of_sums, sums, SUM_CELLS);
            sums += HW_SUM_COUNT;
        }
        if (mixed < batch->shortest) continue;
        for (int lane = 0; lane < LANES; lane++) {
            if (links[lane] != mixed) continue;
            uint64_t hash = add_lane(0, of_rows, HW_COLUMN_COUNT, lane);
            hash = add_lane(hash, of_sums, HW_SUM_COUNT, lane);
            hash = add_lane(hash, row, HW_FIRST_LINK_COLUMN, lane);
            hashes[lane] = add_lane(hash, sums, HW_SUM_ON_LINK, lane);
        }
    }
}
