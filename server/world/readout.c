/* Reads ropes back in SI units. Nothing here changes the state. */
#include "world/readout.h"

#include "base/memory.h"
#include "num/vec3.h"
#include "world/curves/curves.h"
#include "world/pins.h"
#include "world/world.h"

#include <string.h>

hw_reading hw_read_rope(const hw_state *state, const hw_rope *rope) {
    return (hw_reading){state->type, hw_lane_of(state, rope), hw_rope_units(&state->settings, rope),
                        vec3_from_q32(rope->origin)};
}

hw_reading hw_read_sums(const hw_state *state, const hw_rope *rope) {
    hw_reading reading = hw_read_rope(state, rope);
    reading.lane = hw_sums_of(state, rope);
    return reading;
}

hw_vec3 hw_reading_vector(const hw_reading *reading, size_t cell, double unit) {
    double (*get)(hw_lane, size_t) = reading->type->get;
    return vec3_scale((hw_vec3){get(reading->lane, cell), get(reading->lane, cell + 1),
                                get(reading->lane, cell + 2)},
                      unit);
}

hw_vec3 hw_reading_offset(const hw_reading *reading, uint32_t row) {
    return hw_reading_vector(reading, hw_cell(row, HW_COLUMN_POSITION), reading->unit.length);
}

double hw_reading_rest_length(const hw_reading *reading, uint32_t row) {
    return reading->type->get(reading->lane, hw_cell(row, HW_COLUMN_REST_LENGTH)) *
           reading->unit.length;
}

uint32_t hw_rope_count(const hw_world *world) {
    return world->state.rope_count;
}

bool hw_rope_next(const hw_world *world, hw_rope_id *id) {
    const hw_state *state = &world->state;
    for (uint64_t index = id->generation == 0 ? 0 : (uint64_t)id->index + 1;
         index < state->slot_count; index++) {
        if (hw_link_count(&state->ropes[index]) == 0) continue;
        *id = hw_id_of(state, &state->ropes[index]);
        return true;
    }
    return false;
}

bool hw_rope_find(const hw_world *world, const char *name, hw_rope_id *id) {
    const hw_rope *rope = name != NULL ? hw_state_rope_named(&world->state, name) : NULL;
    if (rope != NULL) *id = hw_id_of(&world->state, rope);
    return rope != NULL;
}

/* A pin that rides a collider counts as a pin, and a hand as nothing. */
static hw_end_kind kind_of_end(const hw_state *state, const hw_rope *rope, hw_place end) {
    const hw_hold *hold = hw_end_hold_of(state, rope, end);
    if (hold == NULL || (hold->kind != HW_HOLD_PIN && hold->kind != HW_HOLD_BODY))
        return HW_END_FREE;
    return hold->kind == HW_HOLD_BODY ? HW_END_BODY : HW_END_PIN;
}

/* The end link pulls on a particle that is half a link of rope plus whatever is fastened there. */
static hw_vec3 force_on_end(const hw_state *state, const hw_rope *rope, const hw_reading *reading,
                            hw_place end) {
    bool at_start = end == HW_PLACE_START;
    hw_vec3 pull = hw_reading_vector(reading, at_start ? HW_TERM_START_FORCE : HW_TERM_END_FORCE,
                                     at_start ? reading->unit.force : -reading->unit.force);
    double own_mass =
        rope->linear_density * hw_reading_rest_length(reading, at_start ? 0 : rope->links - 1) / 2;
    if (kind_of_end(state, rope, end) == HW_END_FREE) {
        double load = at_start ? rope->start_mass : rope->end_mass;
        return vec3_scale(pull, load / (load + own_mass));
    }
    if (!state->settings.has_stepped) return pull;
    return vec3_advance(pull, hw_rope_gravity(&state->settings, rope), own_mass);
}

static void describe_cells(const hw_state *state, const hw_rope *rope, hw_rope_info *info) {
    hw_reading reading = hw_read_rope(state, rope);
    info->start_force = force_on_end(state, rope, &reading, HW_PLACE_START);
    info->end_force = force_on_end(state, rope, &reading, HW_PLACE_END);
    info->retries = rope->retries;
    info->recoveries = (uint32_t)state->type->get(reading.lane, HW_TERM_RECOVERIES);
    info->lost_contacts = (uint32_t)state->type->get(reading.lane, HW_TERM_LOST_CONTACTS);
    info->asleep = hw_rope_is_asleep(rope);
}

hw_status hw_rope_describe_sized(const hw_world *world, hw_rope_id id, hw_rope_info *info,
                                 size_t size) {
    const hw_state *state = &world->state;
    const hw_rope *rope = hw_state_any_rope(state, id);
    if (rope == NULL) return HW_NOT_FOUND;
    hw_rope_info whole = {
        .links = hw_link_count(rope),
        .weave = rope->weave,
        .rest_length = rope->length,
        .linear_density = rope->linear_density,
        .radius = rope->radius,
        .solver = rope->solver,
        .passes = rope->passes,
        .start_kind = kind_of_end(state, rope, HW_PLACE_START),
        .end_kind = kind_of_end(state, rope, HW_PLACE_END),
        .gravity_scale = rope->gravity_scale,
        .drag_coefficient = rope->drag_coefficient,
        .bending = rope->bending,
        .touches_ropes = rope->touches_ropes,
        .touches_itself = rope->touches_itself,
        .contact_events = rope->contact_events,
        .material_start = rope->material_start,
        .paused = rope->paused,
        .start_burn = rope->start_burn,
        .end_burn = rope->end_burn,
        .start_mass = rope->start_mass,
        .end_mass = rope->end_mass,
        .drag = rope->drag,
        .friction = rope->friction,
        .stiffness = rope->stiffness,
        .max_tension = rope->max_tension,
        .break_force = rope->break_force,
        .contact_damping = rope->contact_damping,
        .layers = rope->layers,
        .mask = rope->mask,
        .collision = rope->collision,
    };
    (hw_is_curve(rope) ? hw_curve_describe : describe_cells)(state, rope, &whole);
    memcpy(whole.name, rope->name, sizeof whole.name);
    hw_copy_sized(info, size, &whole, sizeof whole);
    return HW_OK;
}

static uint32_t read_vectors(const hw_world *world, hw_rope_id id, hw_column column, hw_vec3 *out,
                             uint32_t capacity) {
    const hw_rope *rope = hw_state_any_rope(&world->state, id);
    if (rope == NULL) return 0;
    if (hw_is_curve(rope))
        return hw_curve_vectors(&world->state, rope, column == HW_COLUMN_STEP, out, capacity);
    hw_reading reading = hw_read_rope(&world->state, rope);
    uint32_t count = rope->links + 1, wanted = count < capacity ? count : capacity;
    if (column == HW_COLUMN_POSITION) {
        reading.type->get_vectors(reading.lane, column, reading.origin, reading.unit.length, out,
                                  wanted);
        /* A pin's place is known exactly, whatever its particle rounded to. */
        HW_EACH_PIN(pin, &world->state, rope) {
            if (pin->particle < wanted) out[pin->particle] = vec3_from_q32(hw_pin_place(pin));
        }
    } else {
        reading.type->get_vectors(reading.lane, column, (hw_vec3){0, 0, 0}, reading.unit.speed, out,
                                  wanted);
    }
    return count;
}

uint32_t hw_rope_points(const hw_world *world, hw_rope_id id, hw_vec3 *out, uint32_t capacity) {
    return read_vectors(world, id, HW_COLUMN_POSITION, out, capacity);
}

uint32_t hw_rope_velocities(const hw_world *world, hw_rope_id id, hw_vec3 *out, uint32_t capacity) {
    return read_vectors(world, id, HW_COLUMN_STEP, out, capacity);
}

uint32_t hw_rope_tensions(const hw_world *world, hw_rope_id id, double *out, uint32_t capacity) {
    const hw_rope *rope = hw_state_any_rope(&world->state, id);
    if (rope == NULL) return 0;
    if (hw_is_curve(rope)) return hw_curve_link_values(&world->state, rope, true, out, capacity);
    hw_reading reading = hw_read_rope(&world->state, rope);
    for (uint32_t row = 0; row < rope->links && row < capacity; row++) {
        out[row] = most(reading.type->get(reading.lane, hw_cell(row, HW_COLUMN_TENSION)) *
                            reading.unit.force,
                        0);
    }
    return rope->links;
}

uint32_t hw_rope_rest_lengths(const hw_world *world, hw_rope_id id, double *out,
                              uint32_t capacity) {
    const hw_rope *rope = hw_state_any_rope(&world->state, id);
    if (rope == NULL) return 0;
    if (hw_is_curve(rope)) return hw_curve_link_values(&world->state, rope, false, out, capacity);
    hw_reading reading = hw_read_rope(&world->state, rope);
    for (uint32_t row = 0; row < rope->links && row < capacity; row++)
        out[row] = hw_reading_rest_length(&reading, row);
    return rope->links;
}
