/* Runs a query over the ropes. The first query of a tick measures the box around each, and the
 * rest reuse those, so a world that is never asked pays nothing. */
#include "base/memory.h"
#include "num/vec3.h"
#include "world/curves/curves.h"
#include "world/queries/query.h"
#include "world/readout.h"
#include "world/riders.h"

enum { RUN_LINKS = 16 };

/* Some links in a row. */
typedef struct link_run {
    hw_vec3 points[RUN_LINKS + 1];
    uint32_t links;
    hw_extents extents;
} link_run;

static void include(hw_extents *box, hw_vec3 point, double radius) {
    box->low = (hw_vec3){least(box->low.x, point.x - radius), least(box->low.y, point.y - radius),
                         least(box->low.z, point.z - radius)};
    box->high = (hw_vec3){most(box->high.x, point.x + radius), most(box->high.y, point.y + radius),
                          most(box->high.z, point.z + radius)};
}

static void read_run(const hw_rope *rope, const hw_reading *reading, uint32_t first,
                     link_run *run) {
    hw_lane from_first = hw_lane_from(reading->lane, hw_cell(first, 0) - hw_cell(0, 0));
    run->links = rope->links - first < RUN_LINKS ? rope->links - first : RUN_LINKS;
    reading->type->get_vectors(from_first, HW_COLUMN_POSITION, reading->origin,
                               reading->unit.length, run->points, run->links + 1);
    run->extents = (hw_extents){run->points[0], run->points[0]};
    for (uint32_t i = 0; i <= run->links; i++) include(&run->extents, run->points[i], rope->radius);
}

/* No part of a span is further from its chord than if it hung in a V. */
static hw_extents measure_curve(const hw_state *state, const hw_rope *rope) {
    const hw_hold *hold = hw_state_hold(state, rope->first_hold);
    hw_vec3 from = hw_curve_hold_place(state, hold);
    hw_extents whole = {from, from};
    for (const hw_hold *next; (next = hw_state_hold(state, hold->next)) != NULL; hold = next) {
        hw_vec3 to = hw_curve_hold_place(state, next), chord = vec3_sub(to, from);
        double length = q32_to_double(next->distance - hold->distance);
        double sag = __builtin_sqrt(most(length * length - vec3_dot(chord, chord), 0)) / 2;
        include(&whole, from, sag + rope->radius);
        include(&whole, to, sag + rope->radius);
        from = to;
    }
    return whole;
}

static hw_extents measure_rope(const hw_state *state, const hw_rope *rope) {
    hw_reading reading = hw_read_rope(state, rope);
    link_run run;
    read_run(rope, &reading, 0, &run);
    hw_extents whole = run.extents;
    for (uint32_t first = RUN_LINKS; first < rope->links; first += RUN_LINKS) {
        read_run(rope, &reading, first, &run);
        include(&whole, run.extents.low, 0);
        include(&whole, run.extents.high, 0);
    }
    return whole;
}

/* Particles move only in a step; an edit or a restore changes the revision. */
static bool are_measured(const hw_world *world) {
    return world->rope_boxes.tick == world->state.settings.tick &&
           world->rope_boxes.revision == world->revision;
}

void hw_queries_follow_body(hw_world *world, const hw_body *body) {
    const hw_state *state = &world->state;
    if (!are_measured(world)) return;
    HW_EACH_RIDER(hold, state, body) {
        if (hw_hold_is_on_curve(state, hold))
            world->rope_boxes.extents[hold->rope] = measure_curve(state, &state->ropes[hold->rope]);
    }
}

static bool measure_ropes(hw_world *world) {
    const hw_state *state = &world->state;
    hw_rope_boxes *known = &world->rope_boxes;
    if (are_measured(world)) return true;
    if (!hw_reserve(&world->allocator, &known->extents, &known->capacity, state->slot_count,
                    sizeof(hw_extents)))
        return false;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        const hw_rope *rope = &state->ropes[i];
        if (rope->links != 0) known->extents[i] = measure_rope(state, rope);
        if (hw_is_curve(rope)) known->extents[i] = measure_curve(state, rope);
    }
    known->tick = state->settings.tick;
    known->revision = world->revision;
    return true;
}

static void search_rope(hw_search *search, const hw_state *state, const hw_rope *rope) {
    hw_reading reading = hw_read_rope(state, rope);
    hw_touch best = {.distance = HW_MISS};
    hw_hit hit = {.object = HW_OBJECT_ROPE, .rope = hw_id_of(state, rope)};
    for (uint32_t first = 0; first < rope->links; first += RUN_LINKS) {
        link_run run;
        read_run(rope, &reading, first, &run);
        if (hw_probe_extents(&search->probe, &run.extents) > least(search->limit, best.distance))
            continue;
        for (uint32_t i = 0; i < run.links; i++) {
            hw_touch touch =
                hw_probe_capsule(&search->probe, run.points[i], run.points[i + 1], rope->radius);
            if (touch.distance >= best.distance) continue;
            best = touch;
            hit.part = first + i;
        }
    }
    if (best.distance > search->limit) return;
    for (uint32_t row = 0; row <= hit.part; row++) {
        hit.along += hw_reading_rest_length(&reading, row) * (row < hit.part ? 1 : best.share);
    }
    hit.along = least(hit.along, rope->length);
    hw_search_offer(search, hit, &best);
}

static void search_curve(hw_search *search, const hw_state *state, const hw_rope *rope) {
    hw_touch best = {.distance = HW_MISS};
    hw_hit hit = {.object = HW_OBJECT_ROPE, .rope = hw_id_of(state, rope)};
    HW_EACH_SPAN(hold, state, rope) {
        hw_curve_span span = hw_curve_span_from(state, hold);
        hw_vec3 from = span.plane.start;
        for (uint32_t i = 0; i < span.links; i++) {
            hw_vec3 to = hw_curve_span_point(&span, i + 1);
            hw_touch touch = hw_probe_capsule(&search->probe, from, to, rope->radius);
            from = to;
            if (touch.distance >= best.distance) continue;
            best = touch;
            hit.part = hold->particle + i;
            hit.along =
                q32_to_double(hold->distance) + span.curve.length * (i + touch.share) / span.links;
        }
    }
    hit.along = least(hit.along, rope->length);
    if (best.distance <= search->limit) hw_search_offer(search, hit, &best);
}

bool hw_search_ropes(hw_search *search, hw_world *world) {
    const hw_state *state = &world->state;
    if (!measure_ropes(world)) return false;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (hw_probe_extents(&search->probe, &world->rope_boxes.extents[i]) > search->limit)
            continue;
        const hw_rope *rope = &state->ropes[i];
        if (hw_link_count(rope) != 0 && (rope->layers & search->mask) != 0)
            (hw_is_curve(rope) ? search_curve : search_rope)(search, state, rope);
    }
    return true;
}
