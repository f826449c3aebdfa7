/* A body's mechanics outside the solver: its mass and parts, its locks, and its energy. */
#include "world/bodies/bodies.h"
#include "world/bounds.h"
#include "world/units.h"

#include <string.h>

hw_convex hw_part_convex(const hw_part *part) {
    const hw_shape *shape = &part->shape;
    hw_vec3 half_sizes = vec3_scale(shape->size, 0.5);
    if (shape->kind == HW_SHAPE_CAPSULE) half_sizes.y = shape->length / 2;
    return (hw_convex){part->position, quat_axes(part->rotation), half_sizes, shape->radius};
}

static void derive_shape(hw_body *body) {
    hw_build *build = &body->build;
    for (uint32_t i = 0; i < body->part_count; i++)
        body->parts[i] = hw_part_convex(&body->shapes[i]);
    hw_mass_shares shares = hw_convex_mass(body->parts, body->part_count);
    for (uint32_t i = 0; i < body->part_count; i++) {
        body->parts[i].centre = vec3_sub(body->parts[i].centre, shares.centre);
    }
    body->own_centre = shares.centre;
    build->reach = shares.reach;
    hw_vec3 given = body->inertia;
    build->inertia = given.x > 0 ? (hw_mat3){{given.x, 0, 0}, {0, given.y, 0}, {0, 0, given.z}}
                                 : mat3_scale(shares.inertia, build->mass);
}

void hw_body_derive(const hw_settings *settings, hw_body *body) {
    hw_build *build = &body->build;
    build->mass = most(body->mass, HW_MIN_BODY_MASS);
    build->root_friction = __builtin_sqrt(body->friction);
    build->is_knot = body->kind == HW_BODY_KNOT;
    build->touches_solids = body->kind == HW_BODY_DYNAMIC;
    build->locks = (uint8_t)body->locks;
    if (settings->plane == HW_PLANE_XY) build->locks |= HW_LOCK_X | HW_LOCK_Y;
    if (build->is_knot) {
        build->locks = HW_LOCK_X | HW_LOCK_Y | HW_LOCK_Z;
        build->inertia = mat3_diagonal(build->mass);
    } else {
        derive_shape(body);
    }
    hw_body_plan_tick(settings, body);
}

void hw_body_plan_tick(const hw_settings *settings, hw_body *body) {
    const hw_shove *shove = &body->shove;
    hw_build *build = &body->build;
    double borne = body->is_standing ? build->mass * build->gravity_scale : 0;
    build->force = hw_in_plane(settings, vec3_advance(shove->force, settings->gravity, -borne));
    build->torque = shove->torque;
    if (!shove->at_offset) return;
    build->torque =
        vec3_add(build->torque, vec3_cross(hw_body_arm(body, shove->offset), shove->force));
}

void hw_body_set_pose(hw_body *body, hw_vec3 position, hw_quat rotation) {
    body->motion.rotation = rotation;
    body->motion.centre = vec3_add(position, quat_rotate(rotation, body->own_centre));
}

static hw_vec3 unlocked(hw_vec3 turn, uint32_t locks) {
    return (hw_vec3){locks & HW_LOCK_X ? 0 : turn.x, locks & HW_LOCK_Y ? 0 : turn.y,
                     locks & HW_LOCK_Z ? 0 : turn.z};
}

void hw_body_set_velocities(const hw_settings *settings, hw_body *body, hw_vec3 velocity,
                            hw_vec3 spin) {
    body->motion.velocity = hw_in_plane(settings, velocity);
    body->motion.spin = unlocked(spin, body->build.locks);
}

hw_mat3 hw_body_inertia(const hw_body *body, hw_quat rotation) {
    hw_mat3 axes = quat_axes(rotation);
    return mat3_multiply(mat3_transpose(axes), mat3_multiply(body->build.inertia, axes));
}

hw_vec3 hw_spin_from(hw_mat3 inertia, uint32_t locks, hw_vec3 angular_impulse) {
    /* A lock bears whatever acts about its axis, and so cuts that axis off from the others. */
    hw_mat3 parted = {locks & HW_LOCK_X ? (hw_vec3){1, 0, 0} : unlocked(inertia.x, locks),
                      locks & HW_LOCK_Y ? (hw_vec3){0, 1, 0} : unlocked(inertia.y, locks),
                      locks & HW_LOCK_Z ? (hw_vec3){0, 0, 1} : unlocked(inertia.z, locks)};
    hw_mat3 inverse = mat3_inverse(parted);
    return mat3_apply(&inverse, unlocked(angular_impulse, locks));
}

bool hw_body_is_asleep(const hw_settings *settings, const hw_body *body) {
    return settings->sleep && body->still_ticks >= hw_ticks_to_sleep(settings);
}

double hw_body_energy(const hw_settings *settings, const hw_body *body) {
    const hw_motion *motion = &body->motion;
    hw_vec3 own_spin = quat_rotate(quat_inverse(motion->rotation), motion->spin);
    double height = -vec3_dot(hw_in_plane(settings, settings->gravity), motion->centre);
    return body->build.mass * (vec3_dot(motion->velocity, motion->velocity) / 2 +
                               body->build.gravity_scale * height) +
           vec3_dot(own_spin, mat3_apply(&body->build.inertia, own_spin)) / 2;
}

static void note_pull(hw_body *body) {
    memmove(body->pulls + 1, body->pulls, (body->pull_count - 1) * sizeof(hw_pull));
    body->pulls[0] = (hw_pull){body->motion.rope_force, body->motion.rope_torque};
    if (body->floor_ticks != 0) body->floor_ticks--;
    if (body->ticks_unreported != 0 && body->ticks_unreported < UINT32_MAX)
        body->ticks_unreported++;
}

void hw_bodies_end_tick(hw_state *state) {
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        hw_body *body = &state->bodies.slots[i];
        if (body->pull_count != 0) note_pull(body);
        if (body->shove.ticks == 0) continue;
        if (--body->shove.ticks == 0) body->shove = (hw_shove){0};
        body->still_ticks = 0;
        hw_body_plan_tick(&state->settings, body);
    }
}
