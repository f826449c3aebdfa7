/* Takes in what the game's engine says of its own body.
 *
 * The game has yet to feel the ropes' last few pulls. Were the ropes to act on the state that it
 * reports, they would pull again for what they have already put right, and the body would bounce
 * ever higher. So they act on the state that the body will have once those pulls have arrived.
 *
 * That state must not fall through the game's own ground, or a slack rope would catch it and throw
 * the real body into the air. So the height at which something last bore the body is remembered. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bodies/body_check.h"
#include "world/holds.h"
#include "world/queries/query.h"
#include "world/riders.h"
#include "world/units.h"
#include "world/validate.h"
#include "world/wake.h"

/* Of the tick rate: the usual tie's natural frequency in radians a second. */
static const double tie_rate = 0.4;
/* Of critical damping. A rope cannot hold back what it has thrown, so the tie must close slowly. */
static const double tie_damping = 2;
static const double floor_memory = 2;       /* s: as long as a high jump */
static const double floor_tolerance = 1e-3; /* m */
static const double least_support = 0.1;    /* the share of a weight that shows there is ground */

hw_spring hw_body_coupling(const hw_settings *settings, const hw_body *body) {
    const hw_coupling *given = &body->coupling;
    double mass = body->build.mass, rate = tie_rate * settings->tick_rate;
    double stiffness = given->stiffness > 0 ? given->stiffness : mass * rate * rate;
    return (hw_spring){
        .stiffness = stiffness,
        .damping = given->damping > 0 ? given->damping
                                      : 2 * tie_damping * __builtin_sqrt(stiffness * mass),
        .max_force = given->max_force > 0 ? given->max_force : HW_UNLIMITED,
    };
}

static hw_vec3 gravity_on(const hw_settings *settings, const hw_body *body) {
    return vec3_scale(hw_in_plane(settings, settings->gravity), body->build.gravity_scale);
}

static hw_vec3 up_for(const hw_settings *settings, const hw_body *body) {
    return vec3_unit(vec3_scale(gravity_on(settings, body), -1), (hw_vec3){0});
}

/* Slows it so that its next tick ends on the floor. False if it would not get there. */
static bool land(const hw_settings *settings, const hw_body *body, hw_motion *motion, double fall) {
    if (body->floor_ticks == 0) return false;
    hw_vec3 up = up_for(settings, body);
    double room = most(vec3_dot(motion->centre, up) - body->floor, 0) * settings->tick_rate;
    double excess = -vec3_dot(motion->velocity, up) - room;
    if (excess > 0) motion->velocity = vec3_advance(motion->velocity, up, excess);
    return excess + fall > 0;
}

/* Steps as game engines do: first the velocity, and with that the position. */
static hw_motion foresee(const hw_settings *settings, const hw_body *body, uint32_t lateness) {
    double tick = 1 / settings->tick_rate;
    hw_vec3 fall = gravity_on(settings, body);
    hw_motion motion = body->motion;
    while (lateness-- > 0) {
        const hw_pull *pull = &body->pulls[lateness];
        hw_vec3 acceleration = vec3_advance(fall, pull->force, 1 / body->build.mass);
        hw_vec3 turning =
            hw_spin_from(hw_body_inertia(body, motion.rotation), body->build.locks, pull->torque);
        motion.velocity = vec3_advance(motion.velocity, hw_in_plane(settings, acceleration), tick);
        land(settings, body, &motion, 0);
        motion.spin = vec3_advance(motion.spin, turning, tick);
        motion.centre = vec3_advance(motion.centre, motion.velocity, tick);
        motion.rotation =
            quat_normal(quat_then(motion.rotation, quat_small_turn(vec3_scale(motion.spin, tick))));
    }
    return motion;
}

/* In m/s. */
static double surprise(const hw_body *body, const hw_motion *expected, const hw_motion *found) {
    return vec3_distance(expected->velocity, found->velocity) +
           vec3_distance(expected->spin, found->spin) * body->build.reach / 2;
}

static uint32_t earliest(uint32_t stated) {
    return stated > HW_LATENESS_DOUBT ? stated - HW_LATENESS_DOUBT : 0;
}

/* In free fall any lateness fits, and the stated one is the best guess. */
static bool is_slack(const hw_settings *settings, const hw_body *body, uint32_t stated) {
    double slight = least_support * body->build.mass * vec3_length(gravity_on(settings, body));
    for (uint32_t age = 0; age <= stated + HW_LATENESS_DOUBT; age++) {
        if (vec3_length(body->pulls[age].force) > slight) return false;
    }
    return true;
}

/* A pull that is counted twice, or not at all, shows as a jump from what the world expected. So the
 * lateness near the stated one that gives the least jump is taken as true. */
static uint32_t true_lateness(const hw_settings *settings, const hw_body *body,
                              const hw_motion *expected, uint32_t stated) {
    hw_motion found = foresee(settings, body, stated);
    double least_surprise = surprise(body, expected, &found);
    uint32_t best = stated;
    for (uint32_t late = earliest(stated); late <= stated + HW_LATENESS_DOUBT; late++) {
        found = foresee(settings, body, late);
        if (!(surprise(body, expected, &found) < least_surprise)) continue;
        least_surprise = surprise(body, expected, &found);
        best = late;
    }
    return best;
}

/* The mean force that the game applied since its last report, if it is this late. */
static hw_vec3 pull_between_reports(const hw_body *body, uint32_t lateness) {
    hw_vec3 sum = {0};
    uint32_t count = 0;
    for (; count < body->ticks_unreported - 1 && lateness + count < body->pull_count; count++) {
        sum = vec3_add(sum, body->pulls[lateness + count].force);
    }
    return vec3_scale(sum, 1.0 / count);
}

/* A body that falls less than its weight and its ropes explain stands on something. One that is
 * first seen without a fall is taken to, until it drops. */
static bool is_borne(const hw_settings *settings, const hw_body *body, uint32_t lateness) {
    hw_vec3 up = up_for(settings, body);
    if (body->ticks_unreported == 0)
        return __builtin_fabs(vec3_dot(body->motion.velocity, up)) <
               floor_tolerance * settings->tick_rate;
    if (body->ticks_unreported == 1) return false;
    double gravity = vec3_length(gravity_on(settings, body)), doubt = least_support * gravity;
    double gain = vec3_dot(vec3_sub(body->motion.velocity, body->reported_velocity), up);
    double lift = gravity + gain * settings->tick_rate / (body->ticks_unreported - 1);
    bool exceeds_a_pull = false;
    for (uint32_t age = earliest(lateness); age <= lateness + HW_LATENESS_DOUBT; age++) {
        double rest = lift - vec3_dot(pull_between_reports(body, age), up) / body->build.mass;
        if (__builtin_fabs(rest) <= doubt) return false;
        exceeds_a_pull |= rest > 0;
    }
    return exceeds_a_pull;
}

static void find_floor(const hw_settings *settings, hw_body *body, uint32_t lateness) {
    double height = vec3_dot(body->motion.centre, up_for(settings, body));
    if (is_borne(settings, body, lateness)) {
        body->floor = height;
        body->floor_ticks = (uint32_t)(floor_memory * settings->tick_rate);
    } else if (height < body->floor - floor_tolerance) {
        body->floor_ticks = 0;
    }
}

static hw_status check_report(const hw_state *state, const hw_report_body *report,
                              hw_error *error) {
    HW_TRY(hw_check_body_id(state, report->body, "body", error));
    const hw_body *body = &state->bodies.slots[report->body.index];
    if (body->kind != HW_BODY_GAME) {
        return hw_fail(error, HW_INVALID, "body", "body \"%s\" is not the game's own", body->name);
    }
    HW_TRY(hw_check_vector(report->position, HW_MAX_COORDINATE, "position", "m", error));
    HW_TRY(hw_check_vector(report->velocity, HW_MAX_SPEED, "velocity", "m/s", error));
    return hw_check_range(report->lateness, 0, HW_MAX_LATENESS, "lateness", "ticks", error);
}

static hw_status set_mass(hw_world *world, hw_body *body, const hw_report_body *report) {
    hw_state *state = &world->state;
    double mass = report->mass != 0 ? report->mass : body->mass;
    hw_vec3 inertia = report->inertia;
    if (inertia.x == 0 && inertia.y == 0 && inertia.z == 0)
        inertia = vec3_scale(body->inertia, mass / body->mass);
    HW_TRY(hw_check_body_mass(body->kind, mass, inertia, &world->error));
    uint32_t bare_ties = 0;
    HW_EACH_RIDER(hold, state, body) bare_ties += hold->gear == 0;
    if (!hw_gears_reserve(state, bare_ties, &world->allocator))
        return hw_fail_memory(&world->error);

    body->mass = mass;
    body->inertia = inertia;
    hw_body_derive(&state->settings, body);
    HW_EACH_RIDER(hold, state, body) {
        if (hw_hold_is_on_curve(state, hold)) continue;
        hw_hold_give_gear(state, hold)->spring = hw_body_coupling(&state->settings, body);
    }
    return HW_OK;
}

static bool is_sane(const hw_motion *motion) {
    return vec3_length(motion->velocity) <= 2 * HW_MAX_SPEED && hw_quat_is_unit(motion->rotation) &&
           vec3_length(motion->spin) <= 2 * HW_MAX_SPIN * HW_RADIANS_PER_DEGREE;
}

hw_status hw_world_report_body(hw_world *world, const hw_report_body *report) {
    const hw_settings *settings = &world->state.settings;
    hw_quat rotation;
    hw_vec3 spin, position = report->position;
    HW_TRY(check_report(&world->state, report, &world->error));
    HW_TRY(hw_read_quat(report->rotation, "rotation", &rotation, &world->error));
    HW_TRY(hw_read_spin(report->angular_velocity, &spin, &world->error));
    hw_body *body = &world->state.bodies.slots[report->body.index];
    HW_TRY(set_mass(world, body, report));

    if (hw_body_is_asleep(settings, body))
        hw_wake_near(&world->state, body->motion.centre, body->build.reach);
    hw_motion expected = body->motion;
    hw_body_set_pose(body, position, rotation);
    if (settings->plane == HW_PLANE_XY) body->motion.centre.z = expected.centre.z;
    hw_body_set_velocities(settings, body, report->velocity, spin);
    uint32_t lateness = report->lateness;
    find_floor(settings, body, lateness);
    if (body->ticks_unreported != 0 && !is_slack(settings, body, lateness))
        lateness = true_lateness(settings, body, &expected, lateness);
    body->reported_velocity = body->motion.velocity;
    body->ticks_unreported = 1;

    /* Pulls on a heavy body would fling one that is now said to be light. */
    hw_motion foreseen = foresee(settings, body, lateness);
    if (is_sane(&foreseen)) body->motion = foreseen;
    double fall = vec3_length(gravity_on(settings, body)) / settings->tick_rate;
    body->is_standing = land(settings, body, &body->motion, fall);
    hw_body_plan_tick(settings, body);
    hw_queries_follow_body(world, body);
    body->still_ticks = 0;
    return HW_OK;
}
