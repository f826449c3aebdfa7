#include "world/rigging/flows.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/holds.h"
#include "world/readout.h"
#include "world/rigging/grabs.h"
#include "world/validate.h"

/* A start then adds two fifths to a hanging load's pull. */
static const double gentle_acceleration = 4; /* m/s^2 */
static const double longest_ramp = 0.5;      /* s */
/* Rope that is let out faster than its load falls goes slack, and then snaps taut. */
static const double share_of_fall = 0.8;
static const double max_acceleration = 1e6; /* m/s^2 */
/* m/s. A flow that only trembles against what blocks it gives no second event. */
static const double unblocking_rate = 0.01;
static const double empty_drum = 1e-6; /* m */

hw_status hw_check_hold_force(double force, const char *field, hw_error *error) {
    return hw_check_range(force, 0, 1e15, field, "N", error);
}

hw_status hw_check_drive(const hw_state *state, const hw_rope *rope, hw_drive drive,
                         const char *force_field, hw_error *error) {
    double fastest = hw_rope_max_speed(&state->settings, rope);
    HW_TRY(hw_check_range(drive.speed, -fastest, fastest, "speed", "m/s", error));
    HW_TRY(hw_check_hold_force(drive.max_force, force_field, error));
    return hw_check_range(drive.acceleration, 0, max_acceleration, "acceleration", "m/s^2", error);
}

hw_status hw_check_direct(const hw_rope *rope, const char *what, hw_error *error) {
    if (rope->solver == HW_SOLVER_DIRECT) return HW_OK;
    return hw_fail(error, HW_UNSUPPORTED, "rope",
                   "rope \"%s\" has solver %s, which does not support %s; use solver direct",
                   rope->name, hw_solver_name(rope->solver), what);
}

/* A body's own, since its rope may not have felt it yet. */
static hw_vec3 velocity_at(const hw_state *state, const hw_rope *rope, const hw_reading *reading,
                           uint32_t particle) {
    const hw_hold *hold = hw_hold_at(state, rope, particle);
    if (hold == NULL || hold->kind != HW_HOLD_BODY)
        return hw_reading_vector(reading, hw_cell(particle, HW_COLUMN_STEP), reading->unit.speed);
    return hw_body_point_velocity(&state->bodies.slots[hold->body - 1],
                                  vec3_from_q32(hold->offset));
}

static double parting_speed(const hw_state *state, const hw_rope *rope, uint32_t a, uint32_t b) {
    hw_reading reading = hw_read_rope(state, rope);
    hw_vec3 span = vec3_sub(hw_reading_offset(&reading, b), hw_reading_offset(&reading, a));
    hw_vec3 parting =
        vec3_sub(velocity_at(state, rope, &reading, b), velocity_at(state, rope, &reading, a));
    return most(vec3_dot(parting, vec3_unit(span, (hw_vec3){0, 0, 0})), 0);
}

/* As a flow: how fast the next particle, or the rope's other end, is leaving a winch. */
static double rate_of_leaving(const hw_state *state, const hw_hold *hold) {
    const hw_rope *rope = &state->ropes[hold->rope];
    if (hold->particle != 0 && hold->particle != rope->links) return 0;
    uint32_t next = hold->particle == 0 ? 1 : rope->links - 1;
    double speed = most(parting_speed(state, rope, hold->particle, next),
                        parting_speed(state, rope, 0, rope->links));
    return hold->particle == 0 ? speed : 0 - speed;
}

static double usual_acceleration(const hw_state *state, const hw_hold *hold, double change) {
    double acceleration = most(gentle_acceleration, __builtin_fabs(change) / longest_ramp);
    double gravity = vec3_length(hw_in_plane(&state->settings, state->settings.gravity));
    bool hauls =
        change < 0 ? hold->particle == 0 : hold->particle == state->ropes[hold->rope].links;
    return hauls || gravity == 0 ? acceleration : least(acceleration, share_of_fall * gravity);
}

static hw_flow *take_over(hw_state *state, const hw_hold *hold) {
    hw_gear *gear = &state->gears[hold->gear - 1];
    state->ropes[hold->rope].still_ticks = 0;
    gear->tackle.flow.friction = 0;
    return &gear->tackle.flow;
}

void hw_flow_drive(hw_state *state, hw_hold *hold, hw_drive drive) {
    hw_flow *flow = take_over(state, hold);
    /* It starts from what the rope is doing, so that it does not check a hook in flight. */
    if (!flow->runs) {
        flow->rate = flow->driven_rate =
            within(rate_of_leaving(state, hold), least(drive.speed, 0), most(drive.speed, 0));
    } else if (hw_flow_is_braking(flow) || flow->max_force != HW_UNLIMITED || flow->is_blocked) {
        flow->driven_rate = flow->rate;
    }
    bool goes_on = flow->runs && !hw_flow_is_braking(flow) && flow->speed == drive.speed;
    if (drive.acceleration != 0) {
        flow->acceleration = drive.acceleration;
    } else if (!goes_on) {
        flow->acceleration = usual_acceleration(state, hold, drive.speed - flow->driven_rate);
    }
    flow->runs = true;
    flow->speed = drive.speed;
    flow->max_force = drive.max_force != 0 ? drive.max_force : HW_UNLIMITED;
}

void hw_flow_brake(hw_state *state, hw_hold *hold, double force, double friction) {
    hw_flow *flow = take_over(state, hold);
    flow->runs = true;
    flow->speed = flow->driven_rate = 0;
    flow->acceleration = HW_UNLIMITED;
    flow->max_force = force;
    flow->friction = friction;
}

void hw_flow_lock(hw_state *state, hw_hold *hold) {
    hw_flow *flow = take_over(state, hold);
    *flow = (hw_flow){.drum = flow->drum};
    state->gears[hold->gear - 1].was_blocked = false;
}

static bool has_stopped(const hw_flow *flow) {
    return flow->runs && flow->speed == 0 && flow->driven_rate == 0 &&
           flow->max_force == HW_UNLIMITED;
}

static void announce_block(hw_world *world, const hw_hold *hold, hw_gear *gear) {
    const hw_state *state = &world->state;
    if (!hw_events_reserve(world)) return;
    bool is_empty = gear->is_winch && gear->tackle.flow.drum <= empty_drum;
    hw_event event = {.type = is_empty ? HW_EVENT_RAN_OUT : HW_EVENT_BLOCKED,
                      .subject = hw_rope_object(state, &state->ropes[hold->rope]),
                      .distance = q32_to_double(hold->distance)};
    if (gear->grab != 0) event.other = hw_grab_object(state, &state->grabs.slots[gear->grab - 1]);
    hw_events_push(world, event);
    gear->was_blocked = true;
}

static bool has_news(const hw_gear *gear) {
    return (gear->is_winch || gear->grab != 0) && gear->tackle.flow.is_blocked &&
           !gear->was_blocked;
}

void hw_flows_end_tick(hw_world *world) {
    hw_state *state = &world->state;
    bool any_news = false;
    for (uint32_t i = 0; i < state->gear_count; i++) {
        hw_gear *gear = &state->gears[i];
        hw_flow *flow = &gear->tackle.flow;
        if (!flow->runs || (!gear->is_winch && gear->grab == 0)) continue;
        if (has_stopped(flow)) *flow = (hw_flow){.drum = flow->drum};
        if (!flow->is_blocked && __builtin_fabs(flow->rate) > unblocking_rate)
            gear->was_blocked = false;
        any_news |= has_news(gear);
    }
    /* By rope, because a restore changes the order of the gears. */
    for (uint32_t i = 0; any_news && i < state->slot_count; i++) {
        HW_EACH_HOLD(hold, state, &state->ropes[i]) {
            if (hold->gear != 0 && has_news(&state->gears[hold->gear - 1]))
                announce_block(world, hold, &state->gears[hold->gear - 1]);
        }
    }
}
