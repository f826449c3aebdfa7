#include "solver/nearby.h"

#include <string.h>

static const size_t piece_sizes[HW_PIECE_KINDS] = {sizeof(wide_plane), sizeof(wide_block),
                                                   sizeof(wide_face), sizeof(wide_edge)};
static const int run_capacities[HW_PIECE_KINDS] = {8, 10, 32, 40};
static const int link_capacities[HW_PIECE_KINDS] = {32, 32, 256, 256};

_Static_assert(sizeof(wide_plane) == LANES * sizeof(hw_plane_piece),
               "a lane of a plane is its reals");
_Static_assert(sizeof(wide_block) == LANES * sizeof(hw_block_piece),
               "a lane of a block is its reals");
_Static_assert(sizeof(wide_face) == LANES * sizeof(hw_face_piece), "a lane of a face is its reals");
_Static_assert(sizeof(wide_edge) == LANES * sizeof(hw_edge_piece),
               "a lane of an edge is its reals");

static int run_count(int links) {
    return (links + RUN_LINKS - 1) / RUN_LINKS;
}

size_t VARIANT(nearby_size)(int links) {
    size_t runs = (size_t)run_count(links), size = _Alignof(nearby) + (runs + 1) * sizeof(nearby);
    for (int kind = 0; kind < HW_PIECE_KINDS; kind++) {
        size += (runs * run_capacities[kind] + link_capacities[kind]) * piece_sizes[kind];
    }
    return size;
}

nearby *VARIANT(nearby_open)(void *memory, int links) {
    int runs = run_count(links);
    /* Rows of single floats can leave it short of the alignment of a pointer. */
    nearby *lists = (void *)((uint8_t *)memory + (0 - (uintptr_t)memory) % _Alignof(nearby));
    uint8_t *next = (uint8_t *)(lists + runs + 1);
    for (int i = 0; i <= runs; i++) {
        memset(&lists[i], 0, sizeof lists[i]);
        for (int kind = 0; kind < HW_PIECE_KINDS; kind++) {
            lists[i].capacities[kind] = i > 0 ? run_capacities[kind] : link_capacities[kind];
            lists[i].pieces[kind] = next;
            next += lists[i].capacities[kind] * piece_sizes[kind];
        }
    }
    return lists;
}

typedef struct filling {
    hw_gathering gathering; /* first, so that add_piece() finds the rest */
    nearby *near;
    int counts[HW_PIECE_KINDS];
} filling;

static void add_piece(hw_gathering *gathering, hw_piece_kind kind, const void *piece) {
    filling *list = (filling *)gathering;
    if (list->counts[kind] == list->near->capacities[kind]) {
        gathering->left_out++;
        return;
    }
    wide *members =
        (wide *)((uint8_t *)list->near->pieces[kind] + list->counts[kind]++ * piece_sizes[kind]);
    int lane = (int)gathering->lane;
    size_t count = piece_sizes[kind] / sizeof(wide);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) w_set_lane(&members[i], lane, ((const real *)piece)[i]);
}

static real3 lane_of(const wide3 *vector, int lane) {
    return (real3){w_lane(&vector->x, lane), w_lane(&vector->y, lane), w_lane(&vector->z, lane)};
}

static void gather_lane(rope_batch *batch, nearby *near, int lane, bool is_kept) {
    filling list = {
        .gathering = {(uint32_t)lane, batch->substep, batch->substeps, lane_of(&near->low, lane),
                      lane_of(&near->high, lane), !is_kept, add_piece, false, 0},
        .near = near,
    };
    batch->input->gather(batch->input->user, (uint32_t)lane, &list.gathering);

    bool crowded = is_kept && list.gathering.left_out != 0;
    for (int kind = 0; kind < HW_PIECE_KINDS; kind++) {
        int count = crowded ? 0 : list.counts[kind];
        w_set_lane(&near->counts[kind], lane, real_from_q32(count * Q32_ONE));
        if (count > near->longest[kind]) near->longest[kind] = count;
    }
    w_set_lane(&near->crowded, lane, crowded ? REAL(1) : REAL(0));
    w_set_lane(&near->lasting, lane, list.gathering.moving ? REAL(0) : REAL(1));
    if (!is_kept && list.gathering.left_out != 0) {
        wide *lost = &batch->terms->lost_contacts;
        w_set_lane(lost, lane, real_add(w_lane(lost, lane), REAL(1)));
    }
}

typedef struct sweep {
    wide3 low, high;
    wide3 least_move, most_move;
} sweep;

static sweep sweep_of(const rope_batch *batch, int first, int end) {
    wide3 position = batch->rows[first].position, move = batch->work[first].move;
    sweep covered = {position, position, v_zero(), v_zero()};
    for (int i = first; i <= end; i++) {
        if (i > first) {
            mask is_real = has_link(batch, i - 1);
            position = v_select(is_real, batch->rows[i].position, position);
            move = v_select(is_real, batch->work[i].move, move);
        }
        wide3 reached = v_add(position, move);
        covered.low = v_min(v_min(position, reached), covered.low);
        covered.high = v_max(v_max(position, reached), covered.high);
        covered.least_move = v_min(move, covered.least_move);
        covered.most_move = v_max(move, covered.most_move);
    }
    return covered;
}

INLINE mask v_any_less(wide3 a, wide3 b) {
    return m_or(m_or(w_less(a.x, b.x), w_less(a.y, b.y)), w_less(a.z, b.z));
}

mask VARIANT(nearby_refresh)(rope_batch *batch, nearby *near, int first, int end, mask chosen,
                             bool is_kept) {
    const rope_terms *terms = batch->terms;
    sweep covered = sweep_of(batch, first, end);
    wide reach = w_add(terms->radius, terms->margin);
    wide3 low = v_sub(covered.low, (wide3){reach, reach, reach});
    wide3 high = v_add(covered.high, (wide3){reach, reach, reach});

    mask renewed = chosen;
    if (is_kept) {
        mask strayed = m_or(v_any_less(low, near->low), v_any_less(near->high, high));
        renewed = m_and(chosen, m_or(strayed, w_less(near->lasting, W(1))));
        /* Room for the rest of the tick at this speed, and for some change of speed. */
        wide remaining = w_whole((int)(batch->substeps - 1 - batch->substep));
        wide3 spare = {W(0.1), W(0.1), W(0.1)};
        low = v_add(v_sub(low, spare), v_scale(covered.least_move, remaining));
        high = v_add(v_add(high, spare), v_scale(covered.most_move, remaining));
    } else {
        memset(near->longest, 0, sizeof near->longest);
    }
    if (m_any(renewed)) {
        near->low = v_select(renewed, low, near->low);
        near->high = v_select(renewed, high, near->high);
        wide wanted = w_select(renewed, W(1), W(0));
        for (int lane = 0; lane < LANES; lane++) {
            if (w_lane(&wanted, lane) != 0) gather_lane(batch, near, lane, is_kept);
        }
    }
    return m_and(chosen, w_less(W(0), near->crowded));
}
