/* Finds the planes that keep a point of a rope out of the pieces near it, over its whole move.
 *
 * A convex piece lies behind each of its tangent planes, so a point that stays in front of one
 * cannot tunnel, however fast it is. */
#include "solver/search.h"

/* Below any that a piece has. */
#define NO_OWNER W(-1e8)

/* The plane at the start would deflect a point that only passes by. So this takes the plane where
 * the path comes nearest, unless the path runs into the piece. */
INLINE void follow_graze(const void *piece, prober probe_at, wide3 position, wide3 path,
                         wide clear_distance, mask moving, probe *plane) {
    /* Over a flat part, every tangent plane is the same. */
    probe end = probe_at(piece, v_add(position, path), &path);
    moving = m_and(moving, w_less(v_dot(end.normal, plane->normal), W(0.99999)));
    if (!m_any(moving)) return;
    wide per_path = w_div(W(1), w_max(v_dot(path, path), W(1e-7))), share = W(0);
    probe nearest = *plane;
    for (int step = 0; step < 3; step++) {
        wide ahead = w_mul(w_mul(nearest.core_distance, v_dot(nearest.normal, path)), per_path);
        share = w_between(w_sub(share, ahead), W(0), W(1));
        nearest = probe_at(piece, v_add(position, v_scale(path, share)), &path);
    }
    mask grazes = m_and(moving, w_less(clear_distance, nearest.core_distance));
    wide distance = w_sub(nearest.core_distance, w_mul(share, v_dot(nearest.normal, path)));
    *plane = (probe){v_select(grazes, nearest.normal, plane->normal),
                     w_select(grazes, distance, plane->core_distance)};
}

/* A buried particle follows a deeper one before it. If each took its nearest way, they could pull
 * against each other for ever. */
static wide3 way_out(const rope_batch *batch, int particle, wide collider, probe nearest,
                     mask buried) {
    link_contacts *own = &batch->touches[particle];
    if (particle > 0) {
        mask same = w_less(w_abs(w_sub(own[-1].buried_in, collider)), W(0.5));
        mask follows = m_and(m_and(buried, own[-1].buried),
                             m_and(same, w_less(own[-1].way_out_distance, nearest.core_distance)));
        nearest.normal = v_select(follows, own[-1].way_out, nearest.normal);
        nearest.core_distance = w_select(follows, own[-1].way_out_distance, nearest.core_distance);
    }
    own->way_out = v_select(buried, nearest.normal, own->way_out);
    own->way_out_distance = w_select(buried, nearest.core_distance, own->way_out_distance);
    own->buried_in = w_select(buried, collider, own->buried_in);
    return nearest.normal;
}

/* Every piece that this takes begins with its surface. Returns the lanes whose point is inside. */
INLINE mask touch_point(rope_batch *batch, const rope_point *point, const void *piece,
                        prober probe_at, mask candidates) {
    const rope_terms *terms = batch->terms;
    const wide_surface *surface = piece;
    probe plane = probe_at(piece, point->position, &batch->rows[point->link].direction);
    wide reach = w_add(surface->radius, terms->radius), gap = w_sub(plane.core_distance, reach);
    wide3 carried = surface_move(
        batch, surface,
        v_sub(point->position, v_scale(plane.normal, w_sub(plane.core_distance, surface->radius))));
    wide3 path = v_sub(point->move, carried);
    wide approach = w_sub(W(0), v_dot(plane.normal, path));
    mask found = m_and(candidates, may_meet(terms, gap, approach));
    if (!m_any(found)) return found;

    mask buried = m_and(found, w_less(plane.core_distance, surface->radius));
    if (m_any(buried))
        plane.normal = way_out(batch, point->particle, surface->owner, plane, buried);
    mask closing = m_and(m_without(found, buried), w_less(w_mul(terms->radius, W(0.01)), approach));
    if (m_any(closing)) {
        follow_graze(piece, probe_at, point->position, path,
                     w_sub(reach, w_mul(terms->radius, W(0.5))), closing, &plane);
    }
    wide goal = w_sub(w_sub(reach, plane.core_distance), overlap_kept(terms, gap));
    contact_plane met = {point->place,
                         plane.normal,
                         w_sub(plane.core_distance, reach),
                         w_add(v_dot(plane.normal, carried), goal),
                         carried,
                         w_select(buried, W(0), surface->friction),
                         w_select(buried, W(1), W(0)),
                         surface->owner,
                         W(0)};
    VARIANT(contacts_add)(batch, point->link, point->site, &met, found);
    return buried;
}

void VARIANT(touch_edge)(rope_batch *batch, const rope_point *point, const wide_edge *edge,
                         mask candidates) {
    touch_point(batch, point, edge, probe_edge, candidates);
}

INLINE mask is_over_face(const wide_face *face, wide3 point) {
    wide beyond = w_sub(v_dot(face->outward[0], point), face->sides[0]);
    beyond = w_max(w_sub(v_dot(face->outward[1], point), face->sides[1]), beyond);
    beyond = w_max(w_sub(v_dot(face->outward[2], point), face->sides[2]), beyond);
    return w_less(beyond, W(1e-3));
}

/* A face counts if the point is over it when it first touches its plane, or when it would cross. */
static mask touch_face(rope_batch *batch, const rope_point *point, const wide_face *face,
                       mask candidates) {
    const rope_terms *terms = batch->terms;
    wide height = w_sub(v_dot(face->normal, point->position), face->height);
    mask below = w_less(height, W(0)), buried = m_and(below, w_less(W(0), face->solid_below));
    wide side = w_select(m_without(below, buried), W(-1), W(1));
    wide3 normal = v_scale(face->normal, side);
    height = w_mul(height, side);
    wide gap = w_sub(height, terms->radius), approach = w_sub(W(0), v_dot(normal, point->move));
    mask found = m_and(candidates, may_meet(terms, gap, approach));
    if (!m_any(found)) return found;

    wide per_approach = w_div(W(1), w_max(approach, W(1e-6)));
    wide touching = w_between(w_mul(gap, per_approach), W(0), W(1)),
         crossing = w_between(w_mul(height, per_approach), W(0), W(1));
    found = m_and(found,
                  m_or(is_over_face(face, v_add(point->position, v_scale(point->move, touching))),
                       is_over_face(face, v_add(point->position, v_scale(point->move, crossing)))));
    if (!m_any(found)) return found;
    contact_plane met = {point->place,
                         normal,
                         gap,
                         goal_for_gap(terms, gap),
                         v_zero(),
                         w_select(buried, W(0), face->friction),
                         w_select(buried, W(1), W(0)),
                         W(0),
                         W(0)};
    VARIANT(contacts_add)(batch, point->link, point->site, &met, found);
    return m_and(found, buried);
}

INLINE mask touch_plane(rope_batch *batch, const rope_point *point, const wide_plane *plane,
                        mask candidates) {
    const rope_terms *terms = batch->terms;
    wide height = w_sub(v_dot(plane->normal, point->position), plane->height);
    wide gap = w_sub(height, terms->radius),
         approach = w_sub(W(0), v_dot(plane->normal, point->move));
    mask found = m_and(candidates, may_meet(terms, gap, approach));
    if (!m_any(found)) return found;
    mask buried = m_and(found, w_less(height, W(0)));
    contact_plane met = {point->place,
                         plane->normal,
                         gap,
                         goal_for_gap(terms, gap),
                         v_zero(),
                         w_select(buried, W(0), plane->friction),
                         w_select(buried, W(1), W(0)),
                         plane->owner,
                         W(0)};
    VARIANT(contacts_add)(batch, point->link, point->site, &met, found);
    return buried;
}

void VARIANT(search_particle)(rope_batch *batch, const nearby *near, int particle, mask chosen) {
    const rope_row *row = &batch->rows[particle];
    rope_point point = {
        particle > 0 ? particle - 1 : 0, particle,      particle > 0 ? ON_SECOND : ON_FIRST,
        particle > 0 ? W(1) : W(0),      row->position, batch->work[particle].move};
    chosen = m_and(chosen, w_less(W(0), row->inverse_mass));
    wide travel = w_add(w_add(batch->terms->radius, batch->terms->margin), v_size(point.move));
    link_contacts *own = &batch->touches[particle];
    mask buried = own->buried;

    for (int k = 0; k < near->longest[HW_PLANE]; k++) {
        const wide_plane *plane = (const wide_plane *)near->pieces[HW_PLANE] + k;
        mask under = touch_plane(batch, &point, plane, m_and(chosen, has_piece(near, HW_PLANE, k)));
        if (!m_any(under)) continue;
        own->buried_in = w_select(under, NO_OWNER, own->buried_in);
        buried = m_or(buried, under);
    }
    for (int k = 0; k < near->longest[HW_BLOCK]; k++) {
        const wide_block *block = (const wide_block *)near->pieces[HW_BLOCK] + k;
        mask close = is_within(batch, &block->surface, point.position,
                               offset_from_block(block, in_block(block, point.position)), travel);
        close = m_and(close, m_and(chosen, has_piece(near, HW_BLOCK, k)));
        if (m_any(close))
            buried = m_or(buried, touch_point(batch, &point, block, probe_block, close));
    }
    for (int k = 0; k < near->longest[HW_FACE]; k++) {
        const wide_face *face = (const wide_face *)near->pieces[HW_FACE] + k;
        mask under = touch_face(batch, &point, face, m_and(chosen, has_piece(near, HW_FACE, k)));
        own->buried_in = w_select(under, NO_OWNER, own->buried_in);
        buried = m_or(buried, under);
    }
    for (int k = 0; k < near->longest[HW_EDGE]; k++) {
        const wide_edge *edge = (const wide_edge *)near->pieces[HW_EDGE] + k;
        mask close = m_and(m_without(chosen, buried),
                           m_and(has_piece(near, HW_EDGE, k), w_less(W(0), edge->stops_particles)));
        if (!m_any(close)) continue;
        close = m_and(close, is_within(batch, &edge->surface, point.position,
                                       offset_from_edge(edge, point.position), travel));
        if (m_any(close)) VARIANT(touch_edge)(batch, &point, edge, close);
    }
    own->buried = buried;
}
