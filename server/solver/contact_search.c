/* Finds the planes that keep a rope out of the pieces near it, over the whole of its move.
 *
 * A convex piece lies behind each of its tangent planes, so a point that stays in front of one
 * cannot tunnel, however fast it is. */
#include "solver/contacts.h"
#include "solver/probes.h"

/* A point of a link, and its move. */
typedef struct rope_point {
    int link, particle; /* `particle` is the one that it is, or is after */
    wide place;
    wide3 position, move;
} rope_point;

typedef probe (*prober)(const void *piece, wide3 point, const wide3 *along_rope);

INLINE wide3 surface_move(const wide_surface *surface, wide3 point) {
    return v_add(surface->move, v_cross(surface->spin, v_sub(point, surface->origin)));
}

/* How much of an overlap may remain after this substep. It eases out, or the rope would be flung.
 * A gap or an overlap too small to matter is kept, or its rounding would shake the rope. */
INLINE wide overlap_kept(const rope_terms *terms, wide gap) {
    wide overlap = w_sub(W(0), gap), ignored = w_mul(terms->tolerance, W(0.2));
    wide eased = w_mul(W(0.3), w_max(w_sub(overlap, ignored), W(0)));
    return w_max(w_sub(overlap, w_min(eased, terms->ease_out)), w_sub(W(0), ignored));
}

INLINE mask may_meet(const rope_terms *terms, wide gap, wide approach) {
    return w_less(gap, w_add(w_max(approach, W(0)), terms->margin));
}

/* The plane at the start would deflect a point that only passes by. So this takes the plane where
 * the path comes nearest, unless the path runs into the piece. */
static void follow_graze(const void *piece, prober probe_at, wide3 position, wide3 path,
                         wide clear_distance, mask moving, probe *plane) {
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
static mask touch_point(rope_batch *batch, const rope_point *point, const void *piece,
                        prober probe_at, mask candidates) {
    const rope_terms *terms = batch->terms;
    const wide_surface *surface = piece;
    probe plane = probe_at(piece, point->position, &batch->rows[point->link].direction);
    wide reach = w_add(surface->radius, terms->radius), gap = w_sub(plane.core_distance, reach);
    wide3 carried = surface_move(
        surface,
        v_sub(point->position, v_scale(plane.normal, w_sub(plane.core_distance, surface->radius))));
    wide3 path = v_sub(point->move, carried);
    wide approach = w_sub(W(0), v_dot(plane.normal, path));
    mask found = m_and(candidates, may_meet(terms, gap, approach));
    if (!m_any(found)) return found;

    mask buried = m_and(found, w_less(plane.core_distance, surface->radius));
    if (m_any(buried))
        plane.normal = way_out(batch, point->particle, surface->collider, plane, buried);
    mask closing = m_and(m_without(found, buried), w_less(w_mul(terms->radius, W(0.01)), approach));
    if (m_any(closing)) {
        follow_graze(piece, probe_at, point->position, path,
                     w_sub(reach, w_mul(terms->radius, W(0.5))), closing, &plane);
    }
    wide goal = w_sub(w_sub(reach, plane.core_distance), overlap_kept(terms, gap));
    contact_plane met = {point->place,
                         plane.normal,
                         w_add(v_dot(plane.normal, carried), goal),
                         carried,
                         w_select(buried, W(0), surface->friction),
                         w_select(buried, W(1), W(0)),
                         W(0)};
    VARIANT(contacts_add)(batch, point->link, met, found);
    return buried;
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
                         w_sub(w_sub(W(0), gap), overlap_kept(terms, gap)),
                         v_zero(),
                         w_select(buried, W(0), face->friction),
                         w_select(buried, W(1), W(0)),
                         W(0)};
    VARIANT(contacts_add)(batch, point->link, met, found);
    return m_and(found, buried);
}

/* A cheap test that spares most pieces their probe. `travel` is the rope's own part. */
INLINE mask is_within(const wide_surface *surface, wide3 point, wide3 offset, wide travel) {
    wide3 carried = surface_move(surface, point);
    wide reach = w_add(w_add(travel, surface->radius), v_size(carried));
    return w_less(w_max(w_max(w_abs(offset.x), w_abs(offset.y)), w_abs(offset.z)), reach);
}

static void search_particle(rope_batch *batch, const nearby *near, int particle, mask chosen) {
    const rope_row *row = &batch->rows[particle];
    rope_point point = {particle > 0 ? particle - 1 : 0, particle, particle > 0 ? W(1) : W(0),
                        row->position, batch->work[particle].move};
    chosen = m_and(chosen, w_less(W(0), row->inverse_mass));
    wide travel = w_add(w_add(batch->terms->radius, batch->terms->margin), v_size(point.move));
    mask buried = batch->touches[particle].buried;

    for (int k = 0; k < near->longest[HW_BLOCK]; k++) {
        const wide_block *block = (const wide_block *)near->pieces[HW_BLOCK] + k;
        mask close = is_within(&block->surface, point.position,
                               offset_from_block(block, in_block(block, point.position)), travel);
        close = m_and(close, m_and(chosen, has_piece(near, HW_BLOCK, k)));
        if (m_any(close))
            buried = m_or(buried, touch_point(batch, &point, block, probe_block, close));
    }
    for (int k = 0; k < near->longest[HW_FACE]; k++) {
        const wide_face *face = (const wide_face *)near->pieces[HW_FACE] + k;
        mask under = touch_face(batch, &point, face, m_and(chosen, has_piece(near, HW_FACE, k)));
        batch->touches[particle].buried_in =
            w_select(under, W(-1), batch->touches[particle].buried_in);
        buried = m_or(buried, under);
    }
    for (int k = 0; k < near->longest[HW_EDGE]; k++) {
        const wide_edge *edge = (const wide_edge *)near->pieces[HW_EDGE] + k;
        mask close = m_and(m_without(chosen, buried),
                           m_and(has_piece(near, HW_EDGE, k), w_less(W(0), edge->stops_particles)));
        if (!m_any(close)) continue;
        close = m_and(close, is_within(&edge->surface, point.position,
                                       offset_from_edge(edge, point.position), travel));
        if (m_any(close)) touch_point(batch, &point, edge, probe_edge, close);
    }
    batch->touches[particle].buried = buried;
}

/* The lanes in which a link cuts through the box behind its edge. */
INLINE mask is_behind(const wide_edge *edge, wide3 offset) {
    /* Beyond the end of an edge there is no box. */
    mask behind = w_less(w_abs(v_dot(offset, edge->direction)), W(1e-3));
    for (int i = 0; i < 2; i++) {
        wide depth = w_sub(W(0), v_dot(offset, edge->normals[i]));
        behind = m_and(behind, m_and(w_less(W(0), depth), w_less(depth, edge->depths[i])));
    }
    return behind;
}

/* A link that cuts through a box is behind several of its edges, and leaves by the nearest. */
typedef struct link_exit {
    contact_plane plane;
    wide distance;
    mask found;
} link_exit;

/* The normal lies across the link, so that the link slides without catching. */
static void touch_link(rope_batch *batch, int link, const wide_edge *edge, const link_probe *start,
                       wide3 carried, mask found, link_exit *leaving) {
    const rope_terms *terms = batch->terms;
    probe plane = probe_from_offset(start->offset);
    found = m_and(found, w_less(LEAST_OFFSET, plane.core_distance));
    mask buried = is_behind(edge, start->offset);
    wide side = w_select(buried, W(-1), W(1));
    wide3 normal = v_scale(plane.normal, side);
    wide gap = w_sub(w_mul(plane.core_distance, side), w_add(edge->surface.radius, terms->radius));
    found = m_and(
        found, may_meet(terms, gap,
                        v_dot(normal, v_sub(carried, move_at(&batch->work[link], start->place)))));
    if (!m_any(found)) return;

    wide3 on_surface = v_add(edge->surface.origin, v_scale(normal, edge->surface.radius));
    carried = v_add(carried, v_sub(surface_move(&edge->surface, on_surface), edge->surface.move));
    wide goal = w_sub(w_sub(v_dot(normal, carried), gap), overlap_kept(terms, gap));
    contact_plane met = {start->place,
                         normal,
                         goal,
                         carried,
                         w_select(buried, W(0), edge->surface.friction),
                         w_select(buried, W(1), W(0)),
                         W(0)};
    mask nearer = m_and(m_and(found, buried), w_less(plane.core_distance, leaving->distance));
    if (m_any(nearer)) {
        select_plane(&leaving->plane, &met, nearer);
        leaving->distance = w_select(nearer, plane.core_distance, leaving->distance);
        leaving->found = m_or(leaving->found, nearer);
    }
    VARIANT(contacts_add)(batch, link, met, m_without(found, buried));
}

/* A link can also slide or turn into an edge with another of its points, which is then held too. */
static void search_edge(rope_batch *batch, int link, const wide_edge *edge, mask candidates,
                        link_exit *leaving) {
    const work_row *work = &batch->work[link];
    wide3 from = batch->rows[link].position, to = batch->rows[link + 1].position,
          span = v_sub(to, from);
    link_probe start = probe_link(edge, from, to);
    wide3 carried =
        surface_move(&edge->surface, v_sub(v_add(from, v_scale(span, start.place)), start.offset));
    wide3 first_path = v_sub(work->move, carried), second_path = v_sub(work[1].move, carried);
    wide travel = w_max(v_size(first_path), v_size(second_path));
    wide reach = w_add(w_add(batch->terms->radius, batch->terms->margin),
                       w_add(edge->surface.radius, travel));
    wide distance = v_length(start.offset);
    candidates = m_and(candidates, m_or(w_less(distance, reach), is_behind(edge, start.offset)));
    if (!m_any(candidates)) return;
    if (m_any(m_and(candidates, start.is_inner)))
        touch_link(batch, link, edge, &start, carried, m_and(candidates, start.is_inner), leaving);

    wide clear_distance = w_add(edge->surface.radius, w_mul(batch->terms->radius, W(0.5)));
    wide room = w_sub(distance, clear_distance);
    candidates = m_and(candidates, m_and(w_less(W(0), room), w_less(room, travel)));
    candidates = m_without(candidates, is_behind(edge, start.offset));
    if (!m_any(candidates)) return;
    link_probe end = probe_link(edge, v_add(from, first_path), v_add(to, second_path));
    mask through = m_or(w_less(v_length(end.offset), clear_distance),
                        w_less(v_dot(start.offset, end.offset), W(0)));
    candidates = m_and(candidates, m_and(end.is_inner, through));
    rope_point point = {link, link, end.place, v_add(from, v_scale(span, end.place)),
                        move_at(work, end.place)};
    if (m_any(candidates)) touch_point(batch, &point, edge, probe_edge, candidates);
}

/* A pin that is itself within reach of an edge would be fought for ever. */
static mask is_pinned_at(const rope_batch *batch, int particle, const wide_edge *edge) {
    const rope_row *row = &batch->rows[particle];
    mask pinned = m_without(m_all(), w_less(W(0), row->inverse_mass));
    if (!m_any(pinned)) return pinned;
    wide reach = w_add(edge->surface.radius, w_mul(batch->terms->radius, W(0.99)));
    return m_and(pinned, w_less(v_length(offset_from_edge(edge, row->position)), reach));
}

static void search_link(rope_batch *batch, const nearby *near, int link, mask chosen) {
    const rope_row *row = &batch->rows[link];
    chosen = m_without(chosen, m_or(batch->touches[link].buried, batch->touches[link + 1].buried));
    link_exit leaving = {.distance = W(1e7), .found = m_none()};
    wide3 half = v_scale(v_sub(row[1].position, row->position), W(0.5)),
          middle = v_add(row->position, half);
    wide travel = w_add(w_add(batch->terms->radius, batch->terms->margin), v_length(half));
    travel =
        w_add(travel, w_max(v_size(batch->work[link].move), v_size(batch->work[link + 1].move)));

    for (int k = 0; k < near->longest[HW_EDGE]; k++) {
        const wide_edge *edge = (const wide_edge *)near->pieces[HW_EDGE] + k;
        mask close =
            m_and(chosen, m_and(has_piece(near, HW_EDGE, k), w_less(W(0), edge->stops_links)));
        close =
            m_and(close, is_within(&edge->surface, middle, offset_from_edge(edge, middle), travel));
        if (!m_any(close)) continue;
        close = m_without(
            close, m_or(is_pinned_at(batch, link, edge), is_pinned_at(batch, link + 1, edge)));
        search_edge(batch, link, edge, close, &leaving);
    }
    if (m_any(leaving.found)) VARIANT(contacts_add)(batch, link, leaving.plane, leaving.found);
}

static void search_links(rope_batch *batch, const nearby *near, int first, int end, mask chosen) {
    if (near->longest[HW_BLOCK] + near->longest[HW_FACE] + near->longest[HW_EDGE] == 0) return;
    if (first == 0) search_particle(batch, near, 0, chosen);
    for (int link = first; link < end; link++) {
        chosen = m_and(chosen, has_link(batch, link));
        search_particle(batch, near, link + 1, chosen);
        if (near->longest[HW_EDGE] > 0) search_link(batch, near, link, chosen);
    }
}

void VARIANT(contacts_search)(rope_batch *batch, mask chosen) {
    for (int i = 0; i <= batch->longest; i++) {
        batch->touches[i].searched_move =
            v_select(chosen, batch->work[i].move, batch->touches[i].searched_move);
    }
    chosen = m_without(m_and(chosen, w_less(W(0), batch->terms->radius)), batch->asleep);
    nearby *run = batch->runs, *single = run + (batch->longest + RUN_LINKS - 1) / RUN_LINKS;
    for (int first = 0; first < batch->longest; first += RUN_LINKS, run++) {
        int end = first + RUN_LINKS < batch->longest ? first + RUN_LINKS : batch->longest;
        chosen = m_and(chosen, has_link(batch, first));
        mask crowded = VARIANT(nearby_refresh)(batch, run, first, end, chosen, true);
        search_links(batch, run, first, end, m_without(chosen, crowded));

        /* Among many small triangles, each link asks for its own. */
        for (int link = first; link < end && m_any(crowded); link++) {
            crowded = m_and(crowded, has_link(batch, link));
            VARIANT(nearby_refresh)(batch, single, link, link + 1, crowded, false);
            search_links(batch, single, link, link + 1, crowded);
        }
    }
}
