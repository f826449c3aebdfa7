/* Carries followers along with their ropes, and their colliders along with them. */
#include "proto/curve/elementary.h"
#include "world/bounds.h"
#include "world/colliders/collider_check.h"
#include "world/colliders/collider_motion.h"
#include "world/followers/followers.h"

/* A rope that kinks may reverse within a tick, and the frame must not. */
#define MAX_TURN (45 * HW_RADIANS_PER_DEGREE)

static const hw_vec3 y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static hw_quat turned(hw_quat rotation, hw_vec3 unit_axis, double radians) {
    hw_vec3 v = vec3_scale(unit_axis, hw_sin(radians / 2));
    return quat_normal(quat_then(rotation, (hw_quat){v.x, v.y, v.z, hw_cos(radians / 2)}));
}

/* Turns y towards the tangent by the shortest way, which adds no twist. */
static hw_quat steered(hw_quat rotation, hw_vec3 tangent, double most_radians) {
    hw_vec3 along = quat_rotate(rotation, y_axis), axis = vec3_cross(along, tangent);
    double sine = vec3_length(axis), cosine = vec3_dot(along, tangent);
    if (sine < 1e-12 && cosine >= 0) return rotation;
    axis = sine < 1e-12 ? quat_rotate(rotation, z_axis) : vec3_scale(axis, 1 / sine);
    return turned(rotation, axis, least(hw_atan2(sine, cosine), most_radians));
}

void hw_follower_start(hw_follower *follower, hw_rope_spot spot, hw_vec3 facing) {
    hw_quat rotation = steered((hw_quat){0, 0, 0, 1}, spot.tangent, 180 * HW_RADIANS_PER_DEGREE);
    hw_mat3 axes = quat_axes(rotation);
    double x = vec3_dot(facing, axes.x), z = vec3_dot(facing, axes.z);
    if (x * x + z * z > 1e-12 * vec3_dot(facing, facing))
        rotation = turned(rotation, axes.y, hw_atan2(x, z));
    follower->position = spot.position;
    follower->velocity = spot.velocity;
    follower->rotation = rotation;
}

static void advance(hw_follower *follower, const hw_trace *trace, const hw_rope *rope,
                    double seconds) {
    hw_rope_spot spot =
        hw_trace_spot(trace, follower->material - rope->material_start, follower->snap, seconds);
    follower->position = spot.position;
    follower->velocity = spot.velocity;
    follower->rotation = steered(follower->rotation,
                                 vec3_scale(spot.tangent, follower->reversed ? -1 : 1), MAX_TURN);
}

static q32_vec3 collider_place(const hw_follower *follower) {
    hw_vec3 arm = quat_rotate(follower->rotation, follower->collider_offset);
    q32_vec3 place = vec3_to_q32(vec3_add(follower->position, arm));
    for (int axis = 0; axis < 3; axis++)
        place.axis[axis] = q32_clamp(place.axis[axis], Q32(HW_MAX_COORDINATE));
    return place;
}

static hw_rotation collider_rotation(const hw_follower *follower) {
    hw_rotation rotation = {.w = Q32_ONE};
    (void)hw_read_rotation(quat_then(follower->collider_rotation, follower->rotation), &rotation,
                           NULL);
    return rotation;
}

static hw_collider_spin spin_towards(hw_rotation from, hw_rotation to, bool is_flat) {
    hw_collider_spin spin = {.duration = 1};
    spin.degrees = hw_rotation_between(from, to, &spin.axis);
    if (is_flat) {
        spin.degrees = q32_multiply(spin.degrees, place_abs(spin.axis.axis[2]));
        spin.axis = (q32_vec3){{0, 0, spin.axis.axis[2] < 0 ? -Q32_ONE : Q32_ONE}};
    }
    return spin.degrees > 0 ? spin : (hw_collider_spin){0};
}

/* It heads for where the follower will be after the next tick, so that it does not lag. */
static void send_collider(hw_state *state, hw_collider *collider, const hw_follower *now,
                          const hw_follower *next) {
    bool is_flat = state->settings.plane == HW_PLANE_XY;
    double tick = 1 / state->settings.tick_rate;
    double reach = hw_collider_reach(collider);
    hw_collider_path path = {collider->frame.centre, collider_place(next), 0, 1};
    hw_rotation rotation = hw_collider_rotation(collider);

    /* After a teleport or a move it must not sweep through all that lies between. */
    double astray = vec3_length(vec3_from_q32(place_sub(collider_place(now), path.from)));
    bool jumps = astray > 2 * reach + 2 * tick * vec3_length(now->velocity);
    if (jumps) {
        path.from = collider_place(now);
        rotation = collider_rotation(now);
    }
    if (is_flat) path.to.axis[2] = path.from.axis[2];
    hw_collider_spin spin = spin_towards(rotation, collider_rotation(next), is_flat);
    double travel = vec3_length(vec3_from_q32(place_sub(path.to, path.from))) +
                    reach * q32_to_double(spin.degrees) * HW_RADIANS_PER_DEGREE;
    /* One that crept along with a resting rope would keep all around it awake. */
    if (!jumps && travel < HW_STILL_SPEED * tick) return;
    collider->path = path;
    collider->rotation = rotation;
    collider->spin = spin;
    hw_collider_set_update(&state->colliders, collider);
}

static bool all_rest(const hw_state *state, const hw_rope *rope) {
    if (hw_is_curve(rope) || !hw_rope_is_asleep(rope)) return false;
    for (const hw_follower *follower = hw_state_follower(state, rope->first_follower);
         follower != NULL; follower = hw_state_follower(state, follower->next_on_rope)) {
        if (vec3_length(follower->velocity) != 0) return false;
    }
    return true;
}

static void follow_rope(hw_world *world, const hw_rope *rope) {
    hw_state *state = &world->state;
    hw_trace *trace = &world->lookout.traces[0];
    if (all_rest(state, rope) || !hw_trace_read(trace, world, hw_id_of(state, rope))) return;
    for (hw_follower *follower = hw_state_follower(state, rope->first_follower); follower != NULL;
         follower = hw_state_follower(state, follower->next_on_rope)) {
        advance(follower, trace, rope, 0);
        if (rope->paused) follower->velocity = (hw_vec3){0, 0, 0};
        hw_collider *collider = hw_collider_at(&state->colliders, follower->collider);
        if (collider == NULL) continue;
        hw_follower next = *follower;
        if (!rope->paused) advance(&next, trace, rope, 1 / state->settings.tick_rate);
        send_collider(state, collider, follower, &next);
    }
}

void hw_followers_end_tick(hw_world *world) {
    hw_state *state = &world->state;
    bool any_is_stranded = false;
    for (uint32_t i = 0; i < state->followers.slot_count; i++) {
        const hw_follower *follower = &state->followers.slots[i];
        if (follower->rope.generation == 0) {
            any_is_stranded |= follower->exists;
        } else if (follower->previous_on_rope == 0) {
            follow_rope(world, &state->ropes[follower->rope.index]);
        }
    }
    /* Last, because that may wake ropes, and a restore changes the order in which those are met. */
    for (uint32_t i = 0; any_is_stranded && i < state->followers.slot_count; i++) {
        hw_follower *follower = &state->followers.slots[i];
        if (follower->exists && follower->rope.generation == 0)
            (void)hw_follower_discard(world, follower);
    }
}
