#include "world/islands/tows.h"

#include "world/cells.h"
#include "world/colliders/colliders.h"
#include "world/units.h"
#include "world/world.h"

/* m/s^2 from the rope. A harder jerk could take the body out of the space that was found empty. */
static const double most_acceleration = 50;

typedef struct towed_pair {
    const hw_state *state;
    const hw_rope *rope;
    hw_body *body;
    hw_vec3 arm; /* along the body's axes */
    hw_units unit;
} towed_pair;

static bool has_plain_holds(const hw_state *state, const hw_rope *rope) {
    uint32_t pins = 0, ties = 0;
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->gear != 0 || hold->kind == HW_HOLD_HAND) return false;
        if (hold->kind == HW_HOLD_BODY && hold->particle != rope->links) return false;
        pins += hold->kind == HW_HOLD_PIN;
        ties += hold->kind == HW_HOLD_BODY;
    }
    return pins <= 1 && ties == 1;
}

bool hw_group_may_be_towed(const hw_world *world, const hw_group *group) {
    const hw_state *state = &world->state;
    const hw_member *first = &world->islands.members[group->first];
    if (first->next == 0 || first->first_curve != 0 || state->settings.plane == HW_PLANE_XY ||
        world->islands.members[first->next - 1].next != 0)
        return false;
    const hw_rope *rope = hw_member_rope(state, group->first);
    const hw_body *body = hw_member_body(state, first->next - 1);
    if (rope == NULL || body == NULL || body->kind != HW_BODY_DYNAMIC) return false;
    const hw_build *build = &body->build;
    return build->locks == 0 && hw_state_hold(state, body->first_rider) != NULL &&
           hw_state_hold(state, body->first_rider)->next_rider == 0 &&
           vec3_dot(build->force, build->force) + vec3_dot(build->torque, build->torque) == 0 &&
           !hw_rope_needs_island_itself(rope) && has_plain_holds(state, rope);
}

static towed_pair pair_of(const hw_world *world, const hw_group *group) {
    const hw_state *state = &world->state;
    const hw_rope *rope = &state->ropes[group->first];
    hw_body *body = hw_member_body(state, world->islands.members[group->first].next - 1);
    hw_vec3 offset = vec3_from_q32(hw_state_hold(state, body->first_rider)->offset);
    return (towed_pair){state, rope, body, vec3_sub(offset, body->own_centre),
                        hw_rope_units(&state->settings, rope)};
}

static bool is_near_colliders(const hw_state *state, const hw_member *member, uint32_t layers,
                              uint32_t mask) {
    if (!member->may_touch || !hw_colliders_exist(state)) return false;
    hw_bounds bounds = hw_extents_to_bounds(member->box);
    hw_solid_list near;
    hw_colliders_list(state, &bounds, layers, mask, NULL, &near);
    return near.count != 0;
}

/* Whether the rope's number type holds the body's numbers well. */
static bool is_in_range(const towed_pair *pair, const hw_tow *tow) {
    hw_vec3 inertia = tow->inertia_diagonal;
    double low = least(least(inertia.x, inertia.y), inertia.z);
    double high = most(most(inertia.x, inertia.y), inertia.z);
    double least_inverse_mass = pair->state->settings.numbers == HW_NUMBERS_FIXED ? 5e-6 : 1e-7;
    return tow->inverse_mass >= least_inverse_mass && tow->inverse_mass <= 0.1 && low > 1e-2 &&
           high < least(1e3, 30 * low) && 2 * high <= 1.01 * (inertia.x + inertia.y + inertia.z) &&
           vec3_dot(tow->own_arm, tow->own_arm) < 30 * low;
}

static void write_vector(const towed_pair *pair, hw_column column, hw_vec3 value) {
    hw_lane lane = hw_lane_of(pair->state, pair->rope);
    size_t cell = hw_cell(pair->rope->links, column);
    pair->state->type->set(lane, cell, within(value.x, -5e7, 5e7));
    pair->state->type->set(lane, cell + 1, within(value.y, -5e7, 5e7));
    pair->state->type->set(lane, cell + 2, within(value.z, -5e7, 5e7));
}

/* Returns the arm along the world's axes. */
static hw_vec3 place_tie(const towed_pair *pair) {
    const hw_motion *motion = &pair->body->motion;
    hw_vec3 arm = quat_rotate(motion->rotation, pair->arm);
    hw_vec3 place = vec3_add(vec3_sub(motion->centre, vec3_from_q32(pair->rope->origin)), arm);
    write_vector(pair, HW_COLUMN_POSITION, vec3_scale(place, 1 / pair->unit.length));
    return arm;
}

/* The body lies behind a plane across the rope's last link. */
static void load_outline(const towed_pair *pair, hw_tow *tow) {
    const hw_rope *rope = pair->rope;
    hw_lane last_link =
        hw_lane_from(hw_lane_of(pair->state, rope), hw_cell(rope->links - 1, 0) - HW_TERM_COUNT);
    hw_vec3 ends[2];
    pair->state->type->get_vectors(last_link, HW_COLUMN_POSITION, (hw_vec3){0, 0, 0}, 1, ends, 2);
    hw_vec3 outward = quat_rotate(quat_inverse(pair->body->motion.rotation),
                                  vec3_unit(vec3_sub(ends[0], ends[1]), (hw_vec3){0, 1, 0}));
    double height = -HW_UNLIMITED, per_length = 1 / pair->unit.length;
    for (uint32_t i = 0; i < pair->body->part_count; i++) {
        const hw_convex *part = &pair->body->parts[i];
        hw_vec3 along = mat3_apply(&part->axes, outward);
        along = vec3_most(along, vec3_scale(along, -1));
        height = most(height, vec3_dot(vec3_sub(part->centre, pair->arm), outward) +
                                  vec3_dot(along, part->half_sizes) + part->radius);
    }
    tow->own_outward = outward;
    tow->height = within((height + 1.5 * rope->radius) * per_length, -1e6, 1e6);
    tow->reach = least((pair->body->build.reach + rope->radius) * per_length, 1e6);
    bool touches =
        rope->collision != HW_COLLISION_NONE &&
        hw_layers_meet(rope->layers, rope->mask, pair->body->build.layers, pair->body->build.mask);
    tow->clearance =
        touches ? least(hw_tie_clearance(pair->body, pair->arm, rope->radius) * per_length, 1e7)
                : 1e7;
}

static void load_strength(const towed_pair *pair, hw_tow *tow) {
    const hw_settings *settings = &pair->state->settings;
    double mass = pair->body->build.mass;
    hw_rope laden = *pair->rope;
    laden.inner_mass += mass;
    tow->compliance = hw_rope_compliance(settings, &laden, pair->unit);
    tow->compliance_alone = q32_to_double(pair->rope->compliance);
    double yield = hw_rope_yield_tension(settings, &laden);
    double acceleration =
        yield > 0 ? least(yield / 4 / mass, most_acceleration) : most_acceleration;
    tow->most_pull = acceleration * pair->unit.time / pair->unit.speed;
}

bool hw_tow_load(const hw_world *world, const hw_group *group, hw_tow *tow) {
    towed_pair pair = pair_of(world, group);
    const hw_build *build = &pair.body->build;
    const hw_motion *motion = &pair.body->motion;
    double h = pair.unit.time, per_length = 1 / pair.unit.length;
    hw_mat3 inertia = mat3_scale(build->inertia, per_length * per_length / build->mass);
    hw_vec3 turn = vec3_scale(motion->spin, h), move = vec3_scale(motion->velocity, h);
    *tow = (hw_tow){
        .rotation = {motion->rotation.x, motion->rotation.y, motion->rotation.z},
        .rotation_w = motion->rotation.w,
        .move = vec3_scale(move, per_length),
        .own_turn = quat_rotate(quat_inverse(motion->rotation), turn),
        .own_arm = vec3_scale(pair.arm, per_length),
        .inertia_diagonal = {inertia.x.x, inertia.y.y, inertia.z.z},
        .inertia_products = {inertia.x.y, inertia.x.z, inertia.y.z},
        .gravity =
            vec3_scale(pair.state->settings.gravity, build->gravity_scale * h * h * per_length),
        .inverse_mass = pair.unit.mass / build->mass,
        .damping = most(1 - build->drag * h, 0),
        .turn_damping = most(1 - build->angular_drag * h, 0),
    };
    const hw_member *rope = &world->islands.members[group->first];
    if (!is_in_range(&pair, tow) || vec3_dot(turn, turn) > 0.01 ||
        vec3_dot(tow->move, tow->move) + vec3_dot(tow->gravity, tow->gravity) > 25 ||
        vec3_dot(motion->velocity, motion->velocity) > HW_MAX_SPEED * HW_MAX_SPEED / 4 ||
        is_near_colliders(pair.state, rope, pair.rope->layers, pair.rope->mask) ||
        is_near_colliders(pair.state, &world->islands.members[rope->next - 1], build->layers,
                          build->mask))
        return false;

    /* A command may have moved the body. */
    hw_vec3 swing = vec3_cross(turn, place_tie(&pair));
    move = vec3_advance(vec3_add(move, swing), vec3_cross(turn, swing), -0.5);
    write_vector(&pair, HW_COLUMN_STEP, vec3_scale(move, per_length));
    load_outline(&pair, tow);
    load_strength(&pair, tow);
    return true;
}

void hw_tow_store(hw_world *world, const hw_group *group, const hw_tow *tow) {
    towed_pair pair = pair_of(world, group);
    hw_motion motion = pair.body->motion;
    double newtons =
        pair.body->build.mass * pair.unit.speed / (pair.unit.time * pair.state->settings.substeps);
    motion.centre = vec3_advance(motion.centre, tow->travel, pair.unit.length);
    motion.rotation =
        quat_normal((hw_quat){tow->rotation.x, tow->rotation.y, tow->rotation.z, tow->rotation_w});
    motion.velocity = vec3_scale(tow->move, pair.unit.speed);
    motion.spin = vec3_scale(quat_rotate(motion.rotation, tow->own_turn), 1 / pair.unit.time);
    motion.rope_force = vec3_scale(tow->force, newtons);
    motion.rope_torque = vec3_scale(tow->torque, newtons * pair.unit.length);
    motion.contact_force = (hw_vec3){0, 0, 0};
    hw_body_store_motion(pair.body, &motion);
    place_tie(&pair);
    hw_group_count_stillness(world, group);
}
