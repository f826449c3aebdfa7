/* Converts a layout into a rope's cells and holds, in the world's number type. */
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/ends.h"
#include "world/holds.h"
#include "world/layout/layout.h"
#include "world/units.h"

static void write_vector(const hw_state *state, hw_lane lane, size_t cell, hw_vec3 value) {
    state->type->set(lane, cell, value.x);
    state->type->set(lane, cell + 1, value.y);
    state->type->set(lane, cell + 2, value.z);
}

static void write_link(const hw_state *state, const hw_rope *rope, uint32_t row,
                       const hw_particle *from, hw_units unit) {
    hw_lane lane = hw_lane_of(state, rope);
    hw_vec3 span = vec3_sub(from[1].position, from->position);
    double length = vec3_length(span), rest_length = from[1].distance - from->distance;
    double compliance = q32_to_double(rope->compliance);
    write_vector(state, lane, hw_cell(row, HW_COLUMN_DIRECTION),
                 length > 1e-4 * unit.length ? vec3_scale(span, 1 / length) : (hw_vec3){0, -1, 0});
    state->type->set(lane, hw_cell(row, HW_COLUMN_REST_LENGTH), rest_length / unit.length);
    state->type->set(lane, hw_cell(row, HW_COLUMN_COMPLIANCE),
                     compliance * rest_length / unit.length);
    state->type->set(lane, hw_cell(row, HW_COLUMN_SLACK), length < 0.9999 * rest_length);

    /* An elastic rope that starts stretched pulls from its first substep. */
    if (rope->stiffness > 0 && length > rest_length) {
        double tension = least((length / rest_length - 1) / compliance, HW_MAX_TENSION);
        state->type->set(lane, hw_cell(row, HW_COLUMN_TENSION), tension);
        state->type->set(lane, hw_cell(row, HW_COLUMN_SIDEWAYS),
                         least(tension * unit.length / rest_length, HW_MAX_TENSION));
    }
}

/* Returns NULL for a particle that needs no hold. */
static const hw_hold *fasten(hw_state *state, hw_rope *rope, const hw_layout *layout,
                             uint32_t row) {
    const hw_particle *at = &layout->particles[row];
    bool is_inner = row > 0 && row < rope->links;
    if (at->hold != NULL) return at->hold;
    if (at->held == NULL && !(is_inner && at->load > 0)) return NULL;
    hw_hold hold =
        at->held != NULL ? hw_end_hold(state, at->held) : (hw_hold){.kind = HW_HOLD_LOAD};
    hold.particle = row;
    hold.distance = hw_q32_from_double(at->distance);
    hold.load = is_inner ? at->load : 0;
    if (hold.kind == HW_HOLD_PIN) hold.from = hold.to = vec3_to_q32(at->position);
    hw_hold *stored = hw_holds_insert(state, rope, hold);
    if (at->held != NULL && hw_end_needs_gear(state, at->held, is_inner)) {
        hw_vec3 into_rope = vec3_sub(at[row == 0 ? 1 : -1].position, at->position);
        *hw_hold_give_gear(state, stored) =
            hw_end_tackle(state, at->held, is_inner ? NULL : &into_rope);
    }
    return stored;
}

void hw_layout_write(hw_state *state, hw_rope *rope, const hw_layout *layout, hw_vec3 velocity) {
    hw_units unit = hw_rope_units(&state->settings, rope);
    hw_lane lane = hw_lane_of(state, rope);
    hw_vec3 origin = layout->particles->position;
    rope->origin = vec3_to_q32(origin);

    for (uint32_t row = 0; row <= rope->links; row++) {
        const hw_particle *at = &layout->particles[row];
        write_vector(state, lane, hw_cell(row, HW_COLUMN_POSITION),
                     vec3_scale(vec3_sub(at->position, origin), 1 / unit.length));
        if (row < rope->links) write_link(state, rope, row, at, unit);
        const hw_hold *hold = fasten(state, rope, layout, row);
        if (hold != NULL && hold->kind == HW_HOLD_PIN) continue;

        hw_vec3 own_velocity = vec3_add(velocity, at->velocity);
        if (hold != NULL && hold->kind == HW_HOLD_BODY) {
            hw_body *body = &state->bodies.slots[hold->body - 1];
            own_velocity = hw_body_point_velocity(body, vec3_from_q32(hold->offset));
            body->still_ticks = 0;
        }
        double share = (at[row < rope->links ? 1 : 0].distance - at[row > 0 ? -1 : 0].distance) / 2;
        state->type->set(lane, hw_cell(row, HW_COLUMN_INVERSE_MASS),
                         unit.mass / (share * rope->linear_density + at->load));
        write_vector(state, lane, hw_cell(row, HW_COLUMN_STEP),
                     vec3_scale(hw_in_plane(&state->settings, own_velocity), 1 / unit.speed));
    }
    state->type->fit_to_pins(state, rope);
}
