/* Impulses and explosions. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bounds.h"
#include "world/edits/edits.h"
#include "world/readout.h"
#include "world/validate.h"

static const double pi = 3.141592653589793;

void hw_body_strike(const hw_settings *settings, hw_body *body, hw_vec3 arm, hw_vec3 impulse) {
    hw_vec3 spin = body->motion.spin;
    if (!body->build.is_knot) {
        spin = vec3_add(spin,
                        hw_body_spin_from(body, body->motion.rotation, vec3_cross(arm, impulse)));
    }
    hw_vec3 velocity = vec3_advance(body->motion.velocity, impulse, 1 / body->build.mass);
    hw_body_set_velocities(settings, body, velocity, spin);
    body->still_ticks = 0;
}

hw_status hw_edit_strike_body(hw_world *world, const hw_impulse *blow) {
    if (blow->rope.generation != 0)
        return hw_fail(&world->error, HW_INVALID, "body", "give either rope or body, not both");
    hw_push_body push = {.body = blow->body,
                         .impulse = blow->impulse,
                         .at_offset = vec3_length(blow->offset) != 0,
                         .offset = blow->offset};
    return hw_world_push_body(world, &push);
}

/* The two particles beside the point share as a lever does. A spread adds the others by mass. */
static double weight_of(const hw_draft *draft, uint32_t row, double distance, double spread) {
    const hw_draft_row *at = &draft->rows[row];
    double beyond = distance - at->distance;
    bool has_link = beyond < 0 ? row > 0 : row < draft->record.links;
    double link = has_link ? __builtin_fabs(at[beyond < 0 ? -1 : 1].distance - at->distance) : 0;
    double width = most(most(spread, link), 1e-9);
    double share = most(1 - __builtin_fabs(beyond) / width, 0);
    return spread > 0 ? share * hw_draft_mass(draft, row) : share;
}

/* The dynamic body, with a mass of its own, that holds this row; or NULL. */
static hw_body *bearer_of(const hw_draft *draft, const hw_draft_row *row) {
    const hw_state *state = &draft->world->state;
    if (row->hold == 0 || state->holds[row->hold - 1].body == 0) return NULL;
    hw_body *body = &state->bodies.slots[state->holds[row->hold - 1].body - 1];
    return body->kind != HW_BODY_GAME && body->build.mass > 0 ? body : NULL;
}

static hw_status strike_particle(hw_draft *draft, uint32_t index, hw_vec3 impulse) {
    hw_draft_row *row = &draft->rows[index];
    const hw_body *body = bearer_of(draft, row);
    if (row->pinned) return HW_OK;
    double limit = hw_rope_max_speed(&draft->world->state.settings, &draft->record);
    double mass = body != NULL ? body->build.mass : hw_draft_mass(draft, index);
    if (vec3_length(impulse) > mass * limit) {
        return hw_fail(&draft->world->error, HW_LIMIT, "impulse",
                       "impulse would add more than %g m/s to a point of rope \"%s\"; give less, "
                       "or a wider spread",
                       limit, draft->record.name);
    }
    if (body == NULL) row->step = vec3_advance(row->step, impulse, 1 / (mass * draft->unit.speed));
    return HW_OK;
}

hw_status hw_edit_strike(hw_draft *draft, const hw_impulse *blow) {
    const hw_state *state = &draft->world->state;
    hw_error *error = &draft->world->error;
    double distance = blow->distance, total = 0;
    HW_TRY(hw_edit_distance(draft, blow->place, "distance", &distance));
    HW_TRY(hw_check_range(blow->spread, 0, HW_MAX_COORDINATE, "spread", "m", error));
    HW_TRY(hw_check_vector(blow->impulse, HW_MAX_PUSH, "impulse", "N s", error));
    uint32_t links = draft->record.links;
    for (uint32_t i = 0; i <= links; i++) total += weight_of(draft, i, distance, blow->spread);
    hw_vec3 each = vec3_scale(hw_in_plane(&state->settings, blow->impulse), 1 / total);
    for (uint32_t i = 0; i <= links; i++) {
        double weight = weight_of(draft, i, distance, blow->spread);
        if (weight > 0) HW_TRY(strike_particle(draft, i, vec3_scale(each, weight)));
    }
    HW_TRY(hw_draft_commit(draft, NULL));
    for (uint32_t i = 0; i <= links; i++) {
        hw_body *body = bearer_of(draft, &draft->rows[i]);
        double weight = weight_of(draft, i, distance, blow->spread);
        if (body == NULL || weight == 0) continue;
        hw_vec3 offset = vec3_from_q32(state->holds[draft->rows[i].hold - 1].offset);
        hw_body_strike(&state->settings, body, hw_body_arm(body, offset), vec3_scale(each, weight));
    }
    return HW_OK;
}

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

static void blast_rope(const hw_state *state, hw_rope *rope, const hw_explode *blast) {
    hw_reading reading = hw_read_rope(state, rope);
    double limit = hw_rope_max_speed(&state->settings, rope);
    for (uint32_t row = 0; row <= rope->links; row++) {
        hw_vec3 place = vec3_add(reading.origin, hw_reading_offset(&reading, row));
        double distance = vec3_distance(place, blast->centre);
        double inverse_mass = state->type->get(reading.lane, hw_cell(row, HW_COLUMN_INVERSE_MASS));
        if (distance >= blast->radius || inverse_mass == 0) continue;
        hw_vec3 way = way_out(&state->settings, blast, place);
        double outline = (row > 0 ? half_outline(&reading, row - 1, way) : 0) +
                         (row < rope->links ? half_outline(&reading, row, way) : 0);
        double exposure = 2 * rope->radius * outline * inverse_mass / reading.unit.mass;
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

static void blast_body(const hw_settings *settings, hw_body *body, const hw_explode *blast) {
    hw_vec3 way = way_out(settings, blast, body->motion.centre);
    double distance = vec3_distance(body->motion.centre, blast->centre), area = 0;
    if (distance >= blast->radius + body->build.reach) return;
    hw_mat3 axes = quat_axes(body->motion.rotation);
    for (uint32_t i = 0; i < body->part_count; i++) {
        hw_convex part = hw_convex_placed(&body->parts[i], body->motion.centre, &axes);
        distance = least(distance, hw_convex_distance(&part, blast->centre));
        area += facing_area(&part, way);
    }
    if (distance >= blast->radius) return;
    double gain = speed_gain(blast, distance, area > 0 ? area / body->build.mass : 0, HW_MAX_SPEED);
    hw_vec3 velocity = vec3_advance(body->motion.velocity, way, gain);
    velocity = vec3_scale(velocity, HW_MAX_SPEED / most(vec3_length(velocity), HW_MAX_SPEED));
    hw_body_set_velocities(settings, body, velocity, body->motion.spin);
    body->still_ticks = 0;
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
            blast_body(&state->settings, body, blast);
    }
    return HW_OK;
}
