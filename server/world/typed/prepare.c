/* Brings the world's side of a tick into a rope's cells: its origin, its pins and the air. */
#include "world/air.h"
#include "world/bounds.h"
#include "world/pins.h"
#include "world/typed/typed.h"
#include "world/units.h"

/* Link lengths that a rope may stray from its origin. Float loses digits far from zero. */
#define MAX_STRAY REAL(2)

/* m along a rope between samples of the gusts: half of their shortest ripple. */
#define GUST_SPACING Q32(0.9)

static void follow_with_origin(const hw_state *state, hw_rope *rope, hw_lane lane) {
    const hw_hold *pin = hw_state_pin(state, rope->first_hold);
    uint32_t anchor = pin != NULL ? pin->particle : rope->links / 2;
    for (uint32_t axis = 0; axis < 3; axis++) {
        real stray = *cell_at(lane, hw_cell(anchor, HW_COLUMN_POSITION + axis));
        if (stray < MAX_STRAY && stray > -MAX_STRAY) continue;

        /* A whole number of links is exact in both types. */
        q32 shift = q32_clamp(real_to_q32(stray), Q32(1e7)) / Q32_ONE * Q32_ONE;
        q32 moved = rope->origin.axis[axis] + q32_multiply(shift, rope->link_length);
        rope->origin.axis[axis] = q32_clamp(moved, Q32(HW_WORLD_EDGE));
        for (uint32_t row = 0; row <= rope->links; row++) {
            real *position = cell_at(lane, hw_cell(row, HW_COLUMN_POSITION + axis));
            *position = real_add(*position, real_from_q32(-shift));
        }
    }
}

static void place_pinned_particles(const hw_state *state, const hw_rope *rope, hw_lane lane) {
    HW_EACH_PIN(pin, state, rope) {
        q32_vec3 place = hw_pin_place(pin);
        for (uint32_t axis = 0; axis < 3; axis++) {
            q32 local =
                hw_q32_divide(place.axis[axis] - rope->origin.axis[axis], rope->link_length);
            *cell_at(lane, hw_cell(pin->particle, HW_COLUMN_POSITION + axis)) =
                real_from_q32(local);
        }
    }
}

/* A span between pins that are too far apart is made just soft enough to reach at its yield
 * tension. Left rigid, it would pull with a force that has no bound. */
static void soften_spans(const hw_state *state, const hw_rope *rope, hw_lane lane) {
    if (rope->yield_tension == 0) return;
    HW_EACH_PIN(pin, state, rope) {
        const hw_hold *next = hw_state_pin(state, pin->next);
        if (next == NULL) break;
        q32 rest = next->distance - pin->distance;
        q32 strain =
            hw_q32_divide(hw_q32_distance(hw_pin_place(pin), hw_pin_place(next)) - rest, rest);
        q32 needed = q32_clamp(hw_q32_divide(strain, rope->yield_tension), Q32(HW_MAX_COMPLIANCE));
        real compliance = real_from_q32(needed > rope->compliance ? needed : rope->compliance);
        for (uint32_t row = pin->particle; row < next->particle; row++) {
            real rest_length = *cell_at(lane, hw_cell(row, HW_COLUMN_REST_LENGTH));
            *cell_at(lane, hw_cell(row, HW_COLUMN_COMPLIANCE)) =
                real_multiply(compliance, rest_length);
        }
    }
}

void TYPED(fit_to_pins)(const hw_state *state, const hw_rope *rope) {
    place_pinned_particles(state, rope, hw_lane_of(state, rope));
    soften_spans(state, rope, hw_lane_of(state, rope));
}

/* A pin moves evenly through the substeps, and is put back on its exact path every tick. */
static void drive_pins(const hw_state *state, hw_rope *rope, hw_lane lane) {
    place_pinned_particles(state, rope, lane);
    q32 unit_move = rope->link_length * state->batches[rope->batch].batch.substeps;
    rope->pins_move = false;
    HW_EACH_PIN(pin, state, rope) {
        q32_vec3 before = hw_pin_place(pin);
        rope->pins_move |= hw_pin_advance(pin);
        q32_vec3 after = hw_pin_place(pin);
        for (uint32_t axis = 0; axis < 3; axis++) {
            q32 step = hw_q32_divide(after.axis[axis] - before.axis[axis], unit_move);
            *cell_at(lane, hw_cell(pin->particle, HW_COLUMN_STEP + axis)) = real_from_q32(step);
        }
    }
    soften_spans(state, rope, lane);
}

/* In the lane's units of speed. */
static q32_vec3 gust_at(const hw_rope *rope, hw_lane lane, const hw_air *air, uint32_t row,
                        q32 per_speed) {
    q32_vec3 place = rope->origin;
    for (uint32_t axis = 0; axis < 3; axis++) {
        q32 local = real_to_q32(*cell_at(lane, hw_cell(row, HW_COLUMN_POSITION + axis)));
        place.axis[axis] += q32_multiply(local, rope->link_length);
    }
    return place_scale(hw_air_gust(air, place), per_speed);
}

void TYPED(blow)(const hw_state *state, const hw_rope *rope, const hw_air *air,
                 const hw_gusting *gusting) {
    hw_lane lane = {gusting->cells, gusting->lanes, sizeof(real)};
    hw_lane gusts = {gusting->gusts, gusting->lanes, sizeof(real)};
    /* An island may have changed the rope's links, and its substeps. */
    uint32_t links = (uint32_t)(real_to_q32(*cell_at(lane, HW_TERM_LINKS)) / Q32_ONE);
    if (links > gusting->links) links = gusting->links;
    q32 per_speed = rope->per_speed / gusting->substeps * hw_rope_substeps(&state->settings, rope);
    uint32_t stride = (uint32_t)(GUST_SPACING / rope->link_length) + 1;

    q32_vec3 from = gust_at(rope, lane, air, 0, per_speed);
    for (uint32_t first = 0; first < links; first += stride) {
        uint32_t count = links - first < stride ? links - first : stride;
        q32_vec3 to = gust_at(rope, lane, air, first + count, per_speed);
        for (uint32_t axis = 0; axis < 3; axis++) {
            q32 slope = (to.axis[axis] - from.axis[axis]) / count;
            q32 gust = from.axis[axis] + slope / 2;
            for (size_t link = first; link < first + count; link++, gust += slope)
                *cell_at(gusts, link * gusting->cells_per_gust + axis) = real_from_q32(gust);
        }
        from = to;
    }
}

void TYPED(prepare_tick)(const hw_state *state, hw_rope *rope, const hw_air *air) {
    hw_lane lane = hw_lane_of(state, rope);
    follow_with_origin(state, rope, lane);
    if (rope->pins_move) drive_pins(state, rope, lane);
    for (uint32_t axis = 0; air->blows && axis < 3; axis++) {
        *cell_at(lane, HW_TERM_WIND + axis) =
            real_from_q32(q32_multiply(air->steady.axis[axis], rope->per_speed));
    }
}
