/* Finds the planes that keep an edge from slipping between a link's particles. */
#include "solver/block_edges.h"
#include "solver/search.h"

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
    if (!batch->among_still)
        carried = v_add(carried,
                        v_sub(surface_move(batch, &edge->surface, on_surface), edge->surface.move));
    wide goal = w_sub(w_sub(v_dot(normal, carried), gap), overlap_kept(terms, gap));
    contact_plane met = {start->place,
                         normal,
                         gap,
                         goal,
                         carried,
                         w_select(buried, W(0), edge->surface.friction),
                         w_select(buried, W(1), W(0)),
                         edge->surface.owner,
                         W(0)};
    mask nearer = m_and(m_and(found, buried), w_less(plane.core_distance, leaving->distance));
    if (m_any(nearer)) {
        if (!m_any(leaving->found)) leaving->plane = met;
        select_plane(&leaving->plane, &met, nearer);
        leaving->distance = w_select(nearer, plane.core_distance, leaving->distance);
        leaving->found = m_or(leaving->found, nearer);
    }
    VARIANT(contacts_add)(batch, link, ON_LINK, &met, m_without(found, buried));
}

/* A pin that is itself within reach of an edge would be fought for ever. */
INLINE mask is_pinned_at(const rope_batch *batch, int particle, const wide_edge *edge) {
    const rope_row *row = &batch->rows[particle];
    mask pinned = m_without(m_all(), w_less(W(0), row->inverse_mass));
    if (!m_any(pinned)) return pinned;
    wide reach = w_add(edge->surface.radius, w_mul(batch->terms->radius, W(0.99)));
    return m_and(pinned, w_less(v_length(offset_from_edge(edge, row->position)), reach));
}

/* A link can also slide or turn into an edge with another of its points, which is then held too. */
static void search_edge(rope_batch *batch, int link, const wide_edge *edge, mask candidates,
                        link_exit *leaving) {
    const work_row *work = &batch->work[link];
    candidates = m_without(
        candidates, m_or(is_pinned_at(batch, link, edge), is_pinned_at(batch, link + 1, edge)));
    wide3 from = batch->rows[link].position, to = batch->rows[link + 1].position,
          span = v_sub(to, from);
    link_probe start = probe_link(edge, from, to);
    wide3 carried = surface_move(batch, &edge->surface,
                                 v_sub(v_add(from, v_scale(span, start.place)), start.offset));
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
    rope_point point = {link,
                        link,
                        ON_LINK,
                        end.place,
                        v_add(from, v_scale(span, end.place)),
                        move_at(work, end.place)};
    if (m_any(candidates)) VARIANT(touch_edge)(batch, &point, edge, candidates);
}

void VARIANT(search_link)(rope_batch *batch, const nearby *near, int link, mask chosen) {
    const rope_row *row = &batch->rows[link];
    chosen = m_without(chosen, m_or(batch->touches[link].buried, batch->touches[link + 1].buried));
    link_exit leaving;
    leaving.distance = W(1e7);
    leaving.found = m_none();
    wide3 half = v_scale(v_sub(row[1].position, row->position), W(0.5)),
          middle = v_add(row->position, half);
    wide travel = w_add(w_add(batch->terms->radius, batch->terms->margin),
                        w_max(v_size(batch->work[link].move), v_size(batch->work[link + 1].move)));

    for (int k = 0; k < near->longest[HW_BLOCK]; k++) {
        const wide_block *block = (const wide_block *)near->pieces[HW_BLOCK] + k;
        mask close =
            m_and(chosen, m_and(has_piece(near, HW_BLOCK, k), w_less(W(0), block->stops_links)));
        block_edges edges;
        if (!m_any(close) || !find_block_edges(batch, &edges, block, middle, half, travel, close))
            continue;
        wide_edge edge;
        while (take_block_edge(batch, &edges, block, &edge, &close))
            search_edge(batch, link, &edge, close, &leaving);
    }
    if (near->longest[HW_EDGE] > 0) travel = w_add(travel, v_length(half));
    for (int k = 0; k < near->longest[HW_EDGE]; k++) {
        const wide_edge *edge = (const wide_edge *)near->pieces[HW_EDGE] + k;
        mask close =
            m_and(chosen, m_and(has_piece(near, HW_EDGE, k), w_less(W(0), edge->stops_links)));
        close = m_and(close, is_within(batch, &edge->surface, middle,
                                       offset_from_edge(edge, middle), travel));
        if (m_any(close)) search_edge(batch, link, edge, close, &leaving);
    }
    if (m_any(leaving.found))
        VARIANT(contacts_add)(batch, link, ON_LINK, &leaving.plane, leaving.found);
}
