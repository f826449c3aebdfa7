/* Picks the edges of a block that lie near a link. Each lane takes its own in turn, so a batch pays
 * for the most that one lane has, and not for all that any has. */
#ifndef HAWSER_SOLVER_BLOCK_EDGES_H
#define HAWSER_SOLVER_BLOCK_EDGES_H

#include "solver/search.h"

/* An edge runs along one axis, and lies on the high or the low side of the next two. */
typedef struct block_edges {
    wide from[3], to[3]; /* the part of each axis that is near the link */
    mask near[3][4];     /* by axis and corner; a corner has a bit for each low side */
    mask any_left;
} block_edges;

INLINE wide v_axis(const wide3 *vector, int axis) {
    return axis == 0 ? vector->x : axis == 1 ? vector->y : vector->z;
}

/* Compares the block with the box around the link and its travel. False if they are apart. */
INLINE bool find_block_edges(const rope_batch *batch, block_edges *edges, const wide_block *block,
                             wide3 middle, wide3 half, wide travel, mask chosen) {
    const wide_surface *surface = &block->surface;
    wide reach = w_add(travel, surface->radius);
    if (!batch->among_still) {
        wide turned = w_mul(v_size(surface->spin), v_size(half));
        reach = w_add(reach, w_add(v_size(surface_move(batch, surface, middle)), turned));
    }
    wide3 local = in_block(block, middle);
    wide3 spread = {w_abs(v_dot(half, block->axes[0])), w_abs(v_dot(half, block->axes[1])),
                    w_abs(v_dot(half, block->axes[2]))};

    /* A link that goes right through a slab leaves by any edge within half its length. */
    wide3 before = v_sub(block->low, v_sub(local, spread)),
          after = v_sub(v_add(local, spread), block->high);
    wide3 through = v_min(before, after);
    mask is_box = w_less(block->low.x, block->high.x);
    mask pierces = m_and(is_box, w_less(W(0), w_max(w_max(through.x, through.y), through.z)));
    reach = w_add(reach, w_select(pierces, v_size(spread), W(0)));

    mask sides[3][2];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        wide low = v_axis(&block->low, axis), high = v_axis(&block->high, axis);
        wide extent = w_add(v_axis(&spread, axis), reach);
        wide from = w_sub(v_axis(&local, axis), extent), to = w_add(v_axis(&local, axis), extent);
        chosen = m_and(chosen, m_and(w_less(from, high), w_less(low, to)));
        sides[axis][0] = w_less(high, to);
        sides[axis][1] = m_and(w_less(from, low), w_less(low, high));
        edges->from[axis] = w_max(from, low);
        edges->to[axis] = w_min(to, high);
    }
    if (!m_any(chosen)) return false;
    edges->any_left = chosen;
#pragma GCC unroll 12
    for (int i = 0; i < 12; i++) {
        int along = i / 4, corner = i % 4;
        mask both = m_and(sides[(along + 1) % 3][corner & 1], sides[(along + 2) % 3][corner >> 1]);
        /* A capsule has only its axis, and a sphere only its centre. */
        edges->near[along][corner] = m_and(both, along == 1 ? chosen : m_and(chosen, is_box));
    }
    return true;
}

/* For each lane, the axis that its edge runs along. */
typedef struct edge_axis {
    mask is_x, is_y;
} edge_axis;

/* Of three values, the one that is `after` places on from that axis. */
INLINE wide pick(edge_axis along, int after, const wide values[3]) {
    return w_select(along.is_x, values[after],
                    w_select(along.is_y, values[(after + 1) % 3], values[(after + 2) % 3]));
}

INLINE wide pick_from(edge_axis along, int after, wide3 values) {
    return pick(along, after, (wide[]){values.x, values.y, values.z});
}

INLINE wide3 pick_vector(edge_axis along, int after, const wide3 values[3]) {
    return v_select(along.is_x, values[after],
                    v_select(along.is_y, values[(after + 1) % 3], values[(after + 2) % 3]));
}

/* Makes each lane's next edge. False if no lane has one left. */
INLINE bool take_block_edge(const rope_batch *batch, block_edges *edges, const wide_block *block,
                            wide_edge *edge, mask *taken) {
    if (!m_any(edges->any_left)) return false;
    mask any = m_none(), left = any, by_axis[3], on_low[2] = {any, any};
#pragma GCC unroll 12
    for (int i = 0; i < 12; i++) {
        mask *near = &edges->near[i / 4][i % 4], takes = m_without(*near, any);
        *near = m_and(*near, any);
        left = m_or(left, *near);
        by_axis[i / 4] = any = m_or(any, takes);
        if (i & 1) on_low[0] = m_or(on_low[0], takes);
        if (i & 2) on_low[1] = m_or(on_low[1], takes);
    }
    edges->any_left = left;
    *taken = any;
    if (!m_any(any)) return false;

    edge_axis along = {by_axis[0], by_axis[1]};
    wide from = pick(along, 0, edges->from);
    edge->direction = pick_vector(along, 0, block->axes);
    edge->length = w_sub(pick(along, 0, edges->to), from);
    wide3 offset = v_scale(edge->direction, from);
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        wide3 axis = pick_vector(along, i + 1, block->axes);
        wide low = pick_from(along, i + 1, block->low), high = pick_from(along, i + 1, block->high);
        offset = v_add(offset, v_scale(axis, w_select(on_low[i], low, high)));
        edge->normals[i] = v_scale(axis, w_select(on_low[i], W(-1), W(1)));
        edge->depths[i] = w_sub(high, low);
    }
    edge->surface.origin = v_add(block->surface.origin, offset);
    edge->surface.radius = block->surface.radius;
    edge->surface.friction = block->surface.friction;
    edge->surface.owner = block->surface.owner;
    if (batch->among_still) return true;
    edge->surface.spin = block->surface.spin;
    edge->surface.move = v_add(block->surface.move, v_cross(block->surface.spin, offset));
    return true;
}

#endif
