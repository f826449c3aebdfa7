/* Measures that show how true a simulation is: length, energy, and distance from the catenary. */
#include "num/vec3.h"
#include "world/bend_energy.h"
#include "world/bodies/bodies.h"
#include "world/curves/curves.h"
#include "world/pins.h"
#include "world/readout.h"
#include "world/span.h"
#include "world/validate.h"
#include "world/world.h"

#include <hawser/catenary.h>

static double link_length(const hw_reading *reading, uint32_t row) {
    return vec3_distance(hw_reading_offset(reading, row), hw_reading_offset(reading, row + 1));
}

double hw_rope_length(const hw_world *world, hw_rope_id id) {
    const hw_rope *rope = hw_state_any_rope(&world->state, id);
    if (rope == NULL) return 0;
    if (hw_is_curve(rope)) return hw_curve_length(&world->state, rope);
    hw_reading reading = hw_read_rope(&world->state, rope);
    double length = 0;
    for (uint32_t row = 0; row < rope->links; row++) length += link_length(&reading, row);
    return length;
}

static double particle_mass(const hw_rope *rope, const hw_reading *reading, uint32_t row) {
    double inverse_mass = reading->type->get(reading->lane, hw_cell(row, HW_COLUMN_INVERSE_MASS));
    if (inverse_mass > 0) return reading->unit.mass / inverse_mass;
    double before = row > 0 ? hw_reading_rest_length(reading, row - 1) : 0;
    double after = row < rope->links ? hw_reading_rest_length(reading, row) : 0;
    return rope->linear_density * (before + after) / 2;
}

static double rope_energy(const hw_state *state, const hw_rope *rope) {
    hw_reading reading = hw_read_rope(state, rope);
    hw_vec3 gravity = hw_rope_gravity(&state->settings, rope);
    double energy = hw_bend_energy(state, rope);
    for (uint32_t row = 0; row <= rope->links; row++) {
        hw_vec3 position = vec3_add(reading.origin, hw_reading_offset(&reading, row));
        hw_vec3 velocity =
            hw_reading_vector(&reading, hw_cell(row, HW_COLUMN_STEP), reading.unit.speed);
        energy += particle_mass(rope, &reading, row) *
                  (vec3_dot(velocity, velocity) / 2 - vec3_dot(gravity, position));
    }
    for (uint32_t row = 0; rope->stiffness > 0 && row < rope->links; row++) {
        double rest_length = hw_reading_rest_length(&reading, row);
        double tension =
            reading.type->get(reading.lane, hw_cell(row, HW_COLUMN_TENSION)) * reading.unit.force;
        double real_stretch = HW_STRETCH_MARGIN * tension * rest_length / rope->stiffness;
        double stretch = most(least(link_length(&reading, row) - rest_length, real_stretch), 0);
        energy += rope->stiffness * stretch * stretch / (2 * rest_length);
    }
    return energy;
}

double hw_world_energy(const hw_world *world) {
    const hw_state *state = &world->state;
    double energy = 0;
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (state->ropes[i].links != 0) energy += rope_energy(state, &state->ropes[i]);
    }
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        const hw_body *body = &state->bodies.slots[i];
        if (body->exists) energy += hw_body_energy(&state->settings, body);
    }
    return energy;
}

hw_status hw_catenary(hw_vec3 start, hw_vec3 end, double length, hw_vec3 gravity, hw_vec3 *points,
                      uint32_t count) {
    const double limit = 1e12;
    if (points == NULL || count < 2 ||
        hw_check_range(length, 1 / limit, limit, "length", "m", NULL) != HW_OK ||
        hw_check_vector(start, limit, "start", "m", NULL) != HW_OK ||
        hw_check_vector(end, limit, "end", "m", NULL) != HW_OK ||
        hw_check_vector(gravity, limit, "gravity", "m/s^2", NULL) != HW_OK) {
        return HW_INVALID;
    }
    hw_span span = hw_span_between(start, end, gravity);
    hw_hanging_curve curve = hw_curve_hang(span.end, length);
    for (uint32_t i = 0; i + 1 < count; i++) {
        points[i] = hw_span_point(&span, hw_curve_point(&curve, length * i / (count - 1)));
    }
    points[count - 1] = end;
    return HW_OK;
}

static bool hangs_bare(const hw_state *state, const hw_rope *rope) {
    const hw_hold *start = hw_end_pin_of(state, rope, HW_PLACE_START);
    return start != NULL && hw_end_pin_of(state, rope, HW_PLACE_END) != NULL &&
           start->next == rope->last_hold && rope->inner_mass == 0;
}

bool hw_rope_catenary_error(const hw_world *world, hw_rope_id id, double *distance) {
    const hw_state *state = &world->state;
    const hw_rope *rope = hw_state_rope(state, id);
    if (rope == NULL || !hangs_bare(state, rope)) return false;
    hw_vec3 gravity = hw_rope_gravity(&state->settings, rope);
    if (vec3_length(gravity) == 0) return false;

    hw_reading reading = hw_read_rope(state, rope);
    hw_span span = hw_span_between(hw_reading_offset(&reading, 0),
                                   hw_reading_offset(&reading, rope->links), gravity);
    hw_hanging_curve curve = hw_curve_hang(span.end, rope->length);
    if (curve.taut) return false;

    *distance = 0;
    for (uint32_t row = 1; row < rope->links; row++) {
        hw_vec3 position = hw_reading_offset(&reading, row),
                offset = vec3_sub(position, span.start);
        hw_point2 in_plane = {vec3_dot(offset, span.level), vec3_dot(offset, span.up)};
        double within = hw_curve_distance(&curve, in_plane, rope->length * row / rope->links);
        double aside = vec3_distance(position, hw_span_point(&span, in_plane));
        *distance = most(*distance, __builtin_sqrt(within * within + aside * aside));
    }
    return true;
}
