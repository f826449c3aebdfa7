/* Runs a query over the ropes. The first query of a tick measures the box around each, and the
 * rest reuse those, so a world that is never asked pays nothing. */
#include "base/memory.h"
#include "num/vec3.h"
#include "world/query.h"
#include "world/readout.h"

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
    hw_lane from_first = reading->lane;
    from_first.first = hw_cell_address(reading->lane, hw_cell(first, 0) - hw_cell(0, 0));
    run->links = rope->links - first < RUN_LINKS ? rope->links - first : RUN_LINKS;
    reading->type->get_vectors(from_first, HW_COLUMN_POSITION, reading->origin,
                               reading->unit.length, run->points, run->links + 1);
    run->extents = (hw_extents){run->points[0], run->points[0]};
    for (uint32_t i = 0; i <= run->links; i++) include(&run->extents, run->points[i], rope->radius);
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

/* Particles move only in a step; a new rope or a restore changes the revision. */
static bool measure_ropes(hw_world *world) {
    const hw_state *state = &world->state;
    hw_rope_boxes *known = &world->rope_boxes;
    if (known->tick == state->settings.tick && known->revision == world->revision) return true;
    if (!hw_reserve(&world->allocator, &known->extents, &known->capacity, state->slot_count,
                    sizeof(hw_extents)))
        return false;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (state->ropes[i].links != 0) known->extents[i] = measure_rope(state, &state->ropes[i]);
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

bool hw_search_ropes(hw_search *search, hw_world *world) {
    const hw_state *state = &world->state;
    if (!measure_ropes(world)) return false;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (hw_probe_extents(&search->probe, &world->rope_boxes.extents[i]) > search->limit)
            continue;
        const hw_rope *rope = &state->ropes[i];
        if (rope->links != 0 && (rope->layers & search->mask) != 0)
            search_rope(search, state, rope);
    }
    return true;
}
