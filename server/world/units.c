#include "world/units.h"

#include "num/vec3.h"
#include "proto/curve/elementary.h"
#include "world/bounds.h"
#include "world/cells.h"

static const double standard_gravity = 9.81;

/* Share of a link's length, each second, by which unexplained stretch is taken back. */
static const double take_up_rate = 0.1;
/* N per kg/m: about half of what breaks a nylon rope. */
static const double yield_per_density = 1e5;
static const double overlap_tolerance = 1e-4; /* m */
static const double ease_out_speed = 0.5;     /* m/s, for a rope that is inside a collider */
static const double sleep_delay = 1;          /* s */

uint32_t hw_rope_substeps(const hw_settings *settings, const hw_rope *rope) {
    return rope->solver == HW_SOLVER_VERLET ? 1 : settings->substeps;
}

hw_units hw_rope_units(const hw_settings *settings, const hw_rope *rope) {
    hw_units unit = {
        .length = q32_to_double(hw_q32_from_double(rope->unit_length)),
        .time = 1 / (settings->tick_rate * hw_rope_substeps(settings, rope)),
    };
    unit.mass = rope->linear_density * unit.length;
    unit.speed = unit.length / unit.time;
    unit.force = unit.mass * unit.speed / unit.time;
    return unit;
}

double hw_rope_max_speed(const hw_settings *settings, const hw_rope *rope) {
    return least(HW_MAX_SPEED, HW_MAX_DRIVEN_STEP * hw_rope_units(settings, rope).speed);
}

double hw_rope_total_mass(const hw_rope *rope) {
    return rope->length * rope->linear_density + rope->start_mass + rope->end_mass +
           rope->inner_mass;
}

hw_vec3 hw_in_plane(const hw_settings *settings, hw_vec3 vector) {
    if (settings->plane == HW_PLANE_XY) vector.z = 0;
    return vector;
}

hw_vec3 hw_rope_gravity(const hw_settings *settings, const hw_rope *rope) {
    return vec3_scale(hw_in_plane(settings, settings->gravity), rope->gravity_scale);
}

double hw_rope_weight(const hw_settings *settings, const hw_rope *rope) {
    double gravity = vec3_length(settings->gravity) * most(__builtin_fabs(rope->gravity_scale), 1);
    return hw_rope_total_mass(rope) * most(gravity, standard_gravity);
}

/* Even a rigid rope has some give, or it would have no one tension when straight between two pins.
 * Its weight stretches it by 2 to 50 millionths. Any less, and the solver's allowance for rounding
 * is most of the give; that varies with tension, and would pump a taut line into vibration. */
double hw_rope_compliance(const hw_settings *settings, const hw_rope *rope, hw_units unit) {
    double weight = hw_rope_weight(settings, rope) / unit.force;
    double rigid = least(most(1e-6, 2e-6 / weight), 5e-5 / weight);
    rigid = least(rigid, 1e-3);
    /* A stated stiffness is honoured up to several times that of steel. */
    return most(rope->stiffness > 0 ? most(unit.force / rope->stiffness, rigid / 20) : rigid, 1e-8);
}

static double usual_strength_of(const hw_settings *settings, const hw_rope *rope) {
    /* A rope that can break must not yield first. */
    return most(most(yield_per_density * rope->linear_density, 20 * hw_rope_weight(settings, rope)),
                2 * rope->break_force);
}

double hw_rope_yield_tension(const hw_settings *settings, const hw_rope *rope) {
    if (rope->max_tension > 0) return rope->max_tension;
    if (rope->stiffness > 0 || rope->solver != HW_SOLVER_DIRECT) return 0;
    return usual_strength_of(settings, rope);
}

static void derive_contact(const hw_number_type *type, const hw_settings *settings, hw_rope *rope,
                           hw_lane lane) {
    hw_units unit = hw_rope_units(settings, rope);
    void (*set)(hw_lane, size_t, double) = type->set;
    /* The search needs some thickness to tell a link's sides apart. */
    double radius = most(rope->radius / unit.length, 1e-3);
    rope->per_length = hw_q32_from_double(1 / unit.length);
    rope->root_friction = hw_q32_from_double(__builtin_sqrt(rope->friction));
    set(lane, HW_TERM_RADIUS, rope->collision == HW_COLLISION_NONE ? 0 : radius);
    set(lane, HW_TERM_MARGIN, most(radius / 2, 0.02));
    double tolerance = least(overlap_tolerance / unit.length, radius / 10);
    set(lane, HW_TERM_TOLERANCE, tolerance);
    /* Stiffer than its weight calls for, contact turns rounding into forces that shake a rope. */
    double give =
        least(most(0.5 * tolerance * unit.force / hw_rope_weight(settings, rope), 1e-4), 0.02);
    set(lane, HW_TERM_GIVE, give);
    /* A rope that eases out lifts its loads, and must not throw them. */
    double unladen = 10 * rope->length * rope->linear_density / hw_rope_total_mass(rope);
    set(lane, HW_TERM_EASE_OUT,
        ease_out_speed * within(__builtin_sqrt(unladen), 0.2, 1) / unit.speed);
    set(lane, HW_TERM_LINK_WEIGHT, most(unit.mass * standard_gravity / unit.force, 1e-8));
    set(lane, HW_TERM_MAX_PUSH,
        least(2 * usual_strength_of(settings, rope) / unit.force, HW_MAX_TENSION));
    bool keeps_some = rope->contact_damping < 1;
    set(lane, HW_TERM_CONTACT_LOSS,
        keeps_some ? -hw_expm1(unit.time * hw_log1p(-rope->contact_damping)) : 1);
    set(lane, HW_TERM_FLAT, settings->plane == HW_PLANE_XY);
}

void hw_rope_derive_into(const hw_number_type *type, const hw_settings *settings, hw_rope *rope,
                         hw_lane lane) {
    hw_units unit = hw_rope_units(settings, rope);
    rope->link_length = hw_q32_from_double(unit.length);
    rope->per_speed = hw_q32_from_double(1 / unit.speed);
    rope->compliance = hw_q32_from_double(hw_rope_compliance(settings, rope, unit));
    rope->yield_tension = hw_q32_from_double(
        least(hw_rope_yield_tension(settings, rope) / unit.force, HW_MAX_TENSION));

    void (*set)(hw_lane, size_t, double) = type->set;
    hw_vec3 gravity = vec3_scale(hw_rope_gravity(settings, rope), unit.time / unit.speed);
    set(lane, HW_TERM_LINKS, rope->links);
    set(lane, HW_TERM_GRAVITY, gravity.x);
    set(lane, HW_TERM_GRAVITY + 1, gravity.y);
    set(lane, HW_TERM_GRAVITY + 2, gravity.z);
    set(lane, HW_TERM_DAMPING, most(1 - rope->drag * unit.time, 0));
    /* A whip's tip outruns the hand that drives it. */
    set(lane, HW_TERM_MAX_STEP, 4 * hw_rope_max_speed(settings, rope) / unit.speed);
    set(lane, HW_TERM_RESPONSE, unit.time / (unit.time + HW_RELAXATION_TIME));
    /* A single link cannot buckle. */
    set(lane, HW_TERM_BUCKLING,
        rope->links > 1 ? 3 * unit.mass * standard_gravity / unit.force : 0);
    set(lane, HW_TERM_TAKE_UP, take_up_rate * unit.time);
    double air_drag =
        HW_AIR_DENSITY * rope->drag_coefficient * rope->radius * unit.length / rope->linear_density;
    set(lane, HW_TERM_AIR_DRAG, least(air_drag, 1e6));
    derive_contact(type, settings, rope, lane);
    rope->ticks_to_sleep = hw_ticks_to_sleep(settings);
}

void hw_rope_derive(const hw_state *state, hw_rope *rope) {
    hw_rope_derive_into(state->type, &state->settings, rope, hw_lane_of(state, rope));
}

uint32_t hw_ticks_to_sleep(const hw_settings *settings) {
    return settings->sleep ? (uint32_t)(settings->tick_rate * sleep_delay) : 0;
}
