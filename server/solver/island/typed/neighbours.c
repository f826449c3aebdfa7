/* Shows each link of a strand the bodies and ropes near it, as the pieces that colliders are cut
 * into, so that one search finds all its contacts. */
#include "solver/island/movers.h"
#include "solver/island/survey.h"
#include "solver/island/typed/rope.h"
#include "solver/search.h"

typedef struct link_search {
    island_rope *rope;
    uint32_t link;
    hw_extents sweep;
} link_search;

static nearby list_of(hw_piece_kind kind, void *pieces, int count) {
    nearby near = {0};
    near.pieces[kind] = pieces;
    near.longest[kind] = count;
    near.counts[kind] = w_whole(count);
    return near;
}

static wide_surface surface_of(const island_rope *rope, const hw_item *item, double radius,
                               double root_friction) {
    return (wide_surface){
        .radius = to_cell(radius * rope->per_length),
        .friction = to_cell(root_friction * rope->strand->root_friction),
        .owner = w_whole(-1 - (int)(item - rope->island->survey->items)),
    };
}

static wide_surface part_surface(const island_rope *rope, const hw_item *item, hw_vec3 origin) {
    const hw_system *system = &rope->island->system;
    const hw_mover *body = item->body;
    hw_spot spot = hw_mover_spot(body, vec3_sub(origin, body->motion.centre));
    wide_surface surface = surface_of(rope, item, item->part->radius, body->build->root_friction);
    surface.origin = place_to_cells(rope, origin);
    surface.move = to_cells(hw_spot_move(system, &spot), rope->per_length);
    surface.spin = to_cells(system->moves[body->turn_node], 1);
    return surface;
}

static void touch_block(const link_search *search, const hw_item *item, uint32_t particle) {
    island_rope *rope = search->rope;
    const hw_convex *part = item->part;
    wide_block block = {
        .surface = part_surface(rope, item, part->centre),
        .axes = {to_cells(part->axes.x, 1), to_cells(part->axes.y, 1), to_cells(part->axes.z, 1)},
        .low = to_cells(part->half_sizes, -rope->per_length),
        .high = to_cells(part->half_sizes, rope->per_length),
    };
    /* A 2D world's box has no front or back for a rope to leave by. */
    if (rope->island->is_flat && __builtin_fabs(part->axes.z.z) > 0.999 && part->half_sizes.z > 0 &&
        __builtin_fabs(rope->strand->beads[particle].position.z - part->centre.z) <=
            part->half_sizes.z) {
        block.low.z = W(-1e6);
        block.high.z = W(1e6);
    }
    nearby near = list_of(HW_BLOCK, &block, 1);
    VARIANT(search_particle)(&rope->batch, &near, (int)particle, true);
}

/* One of a box's twelve, if the link is near enough. A capsule has only its axis. */
static bool cut_edge(const link_search *search, const hw_item *item, int along, int corner,
                     wide_edge *edge) {
    const island_rope *rope = search->rope;
    const hw_convex *part = item->part;
    const hw_vec3 axes[3] = {part->axes.x, part->axes.y, part->axes.z};
    const double half[3] = {part->half_sizes.x, part->half_sizes.y, part->half_sizes.z};
    hw_vec3 middle =
        vec3_sub(vec3_between(search->sweep.low, search->sweep.high, 0.5), part->centre);
    double reach = vec3_distance(search->sweep.low, search->sweep.high) / 2 + part->radius +
                   hw_mover_travel(&rope->island->system, item->body) + HW_SURVEY_SLACK;
    if (half[0] == 0 && along != 1) return false;

    hw_vec3 origin = vec3_advance(part->centre, axes[along], -half[along]);
    *edge = (wide_edge){.direction = to_cells(axes[along], 1),
                        .length = to_cell(2 * half[along] * rope->per_length),
                        .stops_links = W(1)};
    for (int i = 0; i < 2; i++) {
        int axis = (along + 1 + i) % 3;
        double side = corner >> i & 1 ? -1 : 1;
        if ((half[axis] == 0 && side < 0) ||
            __builtin_fabs(vec3_dot(middle, axes[axis]) - side * half[axis]) > reach)
            return false;
        origin = vec3_advance(origin, axes[axis], side * half[axis]);
        edge->normals[i] = to_cells(axes[axis], side);
        edge->depths[i] = to_cell(2 * half[axis] * rope->per_length);
    }
    edge->surface = part_surface(rope, item, origin);
    return true;
}

/* Deeper than any contact lets it sink. */
static bool runs_through(const hw_strand *strand, uint32_t link, const hw_convex *part) {
    int samples = strand->collision == HW_COLLISION_ACCURATE ? 4 : 1;
    for (int i = 0; i < samples; i++) {
        hw_vec3 point = vec3_between(strand->beads[link].position, strand->beads[link + 1].position,
                                     (double)i / samples);
        if (hw_convex_distance(part, point) < -most(2 * strand->radius, 0.01)) return true;
    }
    return false;
}

static void note_threading(const hw_strand *strand, uint32_t link, const hw_item *item) {
    HW_EACH_FASTENING(fastening, strand) {
        if (fastening->body != item->body) continue;
        fastening->is_threaded = fastening->is_threaded || runs_through(strand, link, item->part);
        return;
    }
}

static void touch_part(const link_search *search, const hw_item *item) {
    const hw_strand *strand = search->rope->strand;
    const hw_build *build = item->body->build;
    if (!hw_layers_meet(strand->layers, strand->mask, build->layers, build->mask)) return;
    bool first = hw_bead_may_touch(strand, search->link, item->body),
         second = hw_bead_may_touch(strand, search->link + 1, item->body);
    if (first && search->link == 0) touch_block(search, item, 0);
    if (second) touch_block(search, item, search->link + 1);
    if (!first || !second) return;
    note_threading(strand, search->link, item);
    if (strand->collision != HW_COLLISION_ACCURATE) return;

    wide_edge edges[12];
    int count = 0;
    for (int i = 0; i < 12; i++) count += cut_edge(search, item, i / 4, i % 4, &edges[count]);
    nearby near = list_of(HW_EDGE, edges, count);
    if (count != 0) VARIANT(search_link)(&search->rope->batch, &near, (int)search->link, true);
}

static void touch_link(const link_search *search, const hw_item *item) {
    island_rope *rope = search->rope;
    if (!hw_links_may_touch(rope->strand, search->link, item)) return;
    const hw_bead *other = &item->strand->beads[item->link];
    wide_edge edge = {
        .surface = surface_of(rope, item, item->strand->radius, item->strand->root_friction),
        .direction = to_cells(other->direction, 1),
        .length = to_cell(other->length * rope->per_length),
        .stops_particles = W(1),
        .stops_links = W(1),
    };
    edge.surface.origin = place_to_cells(rope, other->position);
    edge.surface.move = to_cells(other->move, rope->per_length);
    edge.surface.spin = to_cells(vec3_cross(other->direction, vec3_sub(other[1].move, other->move)),
                                 1 / most(other->length, other->rest_length / 2));
    nearby near = list_of(HW_EDGE, &edge, 1);
    if (search->link == 0) VARIANT(search_particle)(&rope->batch, &near, 0, true);
    VARIANT(search_particle)(&rope->batch, &near, (int)search->link + 1, true);
    VARIANT(search_link)(&rope->batch, &near, (int)search->link, true);
}

static void touch_item(void *user, const hw_item *item) {
    (item->body != NULL ? touch_part : touch_link)(user, item);
}

void VARIANT(search_island)(rope_batch *batch) {
    link_search search = {.rope = (island_rope *)batch};
    const hw_strand *strand = search.rope->strand;
    const hw_survey *survey = search.rope->island->survey;
    if (hw_survey_is_empty(survey)) return;
    HW_EACH_FASTENING(fastening, strand) fastening->is_threaded = false;
    for (search.link = 0; search.link < strand->links; search.link++) {
        search.sweep =
            hw_extents_widened(hw_link_sweep(strand, search.link),
                               real_to_double(batch->terms->margin) * strand->unit_length);
        hw_survey_near(survey, &search.sweep, touch_item, &search);
    }
    VARIANT(touches_follow_owners)(search.rope);
}
