/* An explosion, which throws each thing by the area that faces it. */
#include "base/error.h"
#include "world/bodies/heft.h"
#include "world/bounds.h"
#include "world/edits/edits.h"
#include "world/readout.h"
#include "world/riders.h"
#include "world/validate.h"

static const double pi = 3.141592653589793;

/* What is at the very centre goes up. */
static hw_vec3 way_out(const hw_settings *settings, const hw_explode *blast, hw_vec3 place) {
    return vec3_unit(hw_in_plane(settings, vec3_sub(place, blast->centre)), (hw_vec3){0, 1, 0});
}

/* In m/s, for something at this distance that shows this many m^2 for each kg. */
static double speed_gain(const hw_explode *blast, double distance, double exposure, double limit) {
    double strength = within(1 - distance / blast->radius, 0, 1);
    return within(strength * (blast->speed + blast->impulse * exposure), -limit, limit);
}

/* Half of a link, as it is seen along `way`. */
static double half_outline(const hw_reading *reading, uint32_t link, hw_vec3 way) {
    hw_vec3 span = vec3_sub(hw_reading_offset(reading, link + 1), hw_reading_offset(reading, link));
    return vec3_length(vec3_across(span, way)) / 2;
}

/* In m^2, of the bit of rope that a particle stands for. */
static double rope_area(const hw_rope *rope, const hw_reading *reading, uint32_t row, hw_vec3 way) {
    double outline = (row > 0 ? half_outline(reading, row - 1, way) : 0) +
                     (row < rope->links ? half_outline(reading, row, way) : 0);
    return 2 * rope->radius * outline;
}

static void blast_rope(const hw_state *state, hw_rope *rope, const hw_explode *blast) {
    hw_reading reading = hw_read_rope(state, rope);
    double limit = hw_rope_max_speed(&state->settings, rope);
    for (uint32_t row = 0; row <= rope->links; row++) {
        hw_vec3 place = vec3_add(reading.origin, hw_reading_offset(&reading, row));
        double distance = vec3_distance(place, blast->centre);
        double inverse_mass = state->type->get(reading.lane, hw_cell(row, HW_COLUMN_INVERSE_MASS));
        if (distance >= blast->radius || inverse_mass == 0) continue;
        hw_vec3 way = way_out(&state->settings, blast, place);
        double exposure = rope_area(rope, &reading, row, way) * inverse_mass / reading.unit.mass;
        size_t cell = hw_cell(row, HW_COLUMN_STEP);
        hw_vec3 step =
            vec3_advance(hw_reading_vector(&reading, cell, 1), way,
                         speed_gain(blast, distance, exposure, limit) / reading.unit.speed);
        const double axes[] = {step.x, step.y, step.z}, top = 4 * HW_MAX_DRIVEN_STEP;
        for (size_t i = 0; i < 3; i++)
            state->type->set(reading.lane, cell + i, within(axes[i], -top, top));
        rope->still_ticks = 0;
    }
}

/* A part has either half sizes on all axes or a radius, so one formula serves them all. */
static double facing_area(const hw_convex *part, hw_vec3 way) {
    hw_vec3 own = mat3_apply(&part->axes, way), half = part->half_sizes;
    double box = half.y * half.z * __builtin_fabs(own.x) + half.x * half.z * __builtin_fabs(own.y) +
                 half.x * half.y * __builtin_fabs(own.z);
    double side = __builtin_sqrt(own.x * own.x + own.z * own.z);
    return 4 * box + part->radius * (pi * part->radius + 4 * half.y * side);
}

/* That of the ropes which meet in it, or of the cloth between them. Its riders must be in order. */
static double knot_area(const hw_state *state, const hw_body *knot, uint32_t spared, hw_vec3 way) {
    double threads = 0;
    hw_vec3 sides[2] = {0};
    HW_EACH_RIDER(hold, state, knot) {
        const hw_rope *rope = &state->ropes[hold->rope];
        if (hw_is_curve(rope) || (rope->layers & spared) != 0) continue;
        hw_reading reading = hw_read_rope(state, rope);
        uint32_t row = hold->particle;
        threads += rope_area(rope, &reading, row, way);
        if (rope->weave.areal_density == 0) continue;
        sides[rope->weave.is_column] =
            vec3_sub(hw_reading_offset(&reading, row + (row < rope->links)),
                     hw_reading_offset(&reading, row - (row > 0)));
    }
    bool is_cloth = vec3_length(sides[0]) > 0 && vec3_length(sides[1]) > 0;
    return is_cloth ? __builtin_fabs(vec3_dot(vec3_cross(sides[0], sides[1]), way)) / 4 : threads;
}

static void blast_body(hw_state *state, hw_body *body, const hw_explode *blast) {
    hw_vec3 way = way_out(&state->settings, blast, body->motion.centre);
    double distance = vec3_distance(body->motion.centre, blast->centre), area = 0;
    if (distance >= blast->radius + body->build.reach || hw_body_is_frozen(state, body)) return;
    hw_mat3 axes = quat_axes(body->motion.rotation);
    for (uint32_t i = 0; i < body->part_count; i++) {
        hw_convex part = hw_convex_placed(&body->parts[i], body->motion.centre, &axes);
        distance = least(distance, hw_convex_distance(&part, blast->centre));
        area += facing_area(&part, way);
    }
    if (distance >= blast->radius) return;
    double mass = body->build.is_knot ? hw_heft_of(state, body).mass : body->build.mass;
    if (body->build.is_knot) area = knot_area(state, body, blast->spared, way);
    double gain = speed_gain(blast, distance, area / mass, HW_MAX_SPEED);
    hw_vec3 velocity = vec3_advance(body->motion.velocity, way, gain);
    hw_body_set_going(state, body, vec3_limited(velocity, HW_MAX_SPEED), body->motion.spin);
}

hw_status hw_edit_explode(hw_world *world, const hw_explode *blast) {
    hw_state *state = &world->state;
    hw_error *error = &world->error;
    HW_TRY(hw_check_vector(blast->centre, HW_MAX_COORDINATE, "centre", "m", error));
    HW_TRY(hw_check_range(blast->radius, 1e-4, HW_MAX_COORDINATE, "radius", "m", error));
    HW_TRY(hw_check_range(blast->impulse, -HW_MAX_PUSH, HW_MAX_PUSH, "impulse", "N s/m^2", error));
    HW_TRY(hw_check_range(blast->speed, -HW_MAX_SPEED, HW_MAX_SPEED, "speed", "m/s", error));
    if (blast->impulse == 0 && blast->speed == 0)
        return hw_fail(error, HW_INVALID, "impulse", "an explosion needs an impulse or a speed");
    for (uint32_t i = 0; i < state->slot_count; i++) {
        hw_rope *rope = &state->ropes[i];
        if (rope->links != 0 && !rope->paused && (rope->layers & blast->spared) == 0)
            blast_rope(state, rope, blast);
    }
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        hw_body *body = &state->bodies.slots[i];
        if (body->exists && body->kind != HW_BODY_GAME && (body->build.layers & blast->spared) == 0)
            blast_body(state, body, blast);
    }
    return HW_OK;
}
