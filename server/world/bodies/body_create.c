/* Creates bodies and pulleys from a caller's defs. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bodies/body_check.h"
#include "world/ends.h"
#include "world/validate.h"

static hw_status read_parts(const hw_body_def *def, hw_body *record, hw_error *error) {
    if (def->shape.kind != 0) {
        if (def->part_count != 0)
            return hw_fail(error, HW_INVALID, "parts", "a body takes a shape or parts, not both");
        record->shapes[0] = hw_part_clean(&def->shape, (hw_vec3){0}, (hw_quat){0});
        record->part_count = 1;
        return HW_OK;
    }
    if (def->part_count != 0 && def->parts == NULL)
        return hw_fail(error, HW_INVALID, "parts", "parts is NULL, but its count is not 0");
    record->part_count = def->part_count;
    for (uint32_t i = 0; i < def->part_count && i < HW_MAX_PARTS; i++) {
        const hw_part *part = &def->parts[i];
        record->shapes[i] = hw_part_clean(&part->shape, part->position, part->rotation);
    }
    return HW_OK;
}

static hw_body record_from(const hw_body_def *def, hw_part shapes[HW_MAX_PARTS]) {
    const hw_coupling *coupling = &def->coupling;
    return (hw_body){
        .exists = true,
        .kind = def->kind,
        .mass = def->mass,
        .inertia = def->inertia,
        .friction = def->friction,
        .locks = def->locks,
        .contact_events = def->contact_events,
        .shapes = shapes,
        .coupling = {coupling->stiffness, coupling->damping, coupling->max_force, {0}},
        .pull_count = def->kind == HW_BODY_GAME ? HW_PULLS : 0,
        .build = {.drag = def->drag,
                  .angular_drag = def->angular_drag,
                  .gravity_scale = def->gravity_scale,
                  .layers = def->layers,
                  .mask = def->mask},
    };
}

static hw_status read_body(const hw_state *state, const hw_body_def *def, hw_body *record,
                           hw_error *error) {
    if (def->size == 0)
        return hw_fail(error, HW_INVALID, "size", "a body's def must come from hw_body_default()");
    HW_TRY(hw_name_read(record->name, def->name, error));
    HW_TRY(read_parts(def, record, error));
    HW_TRY(hw_check_body(state, record, error));
    HW_TRY(hw_check_vector(def->position, HW_MAX_COORDINATE, "position", "m", error));
    HW_TRY(hw_read_quat(def->rotation, "rotation", &record->motion.rotation, error));
    HW_TRY(hw_check_vector(def->velocity, HW_MAX_SPEED, "velocity", "m/s", error));
    return hw_read_spin(def->angular_velocity, &record->motion.spin, error);
}

static void announce(hw_world *world, hw_object object) {
    if (world->state.settings.has_stepped)
        hw_events_push(world, (hw_event){.type = HW_EVENT_CREATED, .subject = object});
    world->revision++;
}

hw_status hw_world_create_body(hw_world *world, const hw_body_def *def) {
    hw_state *state = &world->state;
    hw_body_set *set = &state->bodies;
    hw_part shapes[HW_MAX_PARTS];
    hw_pull no_pulls[HW_PULLS] = {0};
    hw_body record = record_from(def, shapes);
    record.pulls = no_pulls;
    HW_TRY(read_body(state, def, &record, &world->error));

    uint32_t index = hw_body_set_lowest_free(set);
    record.generation =
        hw_next_generation(index < set->slot_count ? set->slots[index].generation : 0);
    hw_body *body =
        hw_events_reserve(world) ? hw_body_set_fill(set, index, &record, &world->allocator) : NULL;
    if (body == NULL) return hw_fail_memory(&world->error);
    hw_body_derive(&state->settings, body);
    hw_body_set_pose(body, def->position, record.motion.rotation);
    hw_body_set_velocities(&state->settings, body, def->velocity, record.motion.spin);
    announce(world, hw_body_object(state, body));
    state->followers.may_be_watched |= body->contact_events;
    world->created.body = hw_body_id_of(set, body);
    return HW_OK;
}

static hw_status read_pulley(const hw_state *state, const hw_pulley_def *def, hw_pulley *record,
                             hw_error *error) {
    if (def->size == 0) {
        return hw_fail(error, HW_INVALID, "size",
                       "a pulley's def must come from hw_pulley_default()");
    }
    const hw_end *mount = &def->mount;
    if (mount->kind == HW_END_FREE || mount->kind == HW_END_PULLEY || hw_end_has_joint(mount)) {
        return hw_fail(error, HW_INVALID, "mount",
                       "mount must be a pin, or a point on a collider or a body, with no joint");
    }
    HW_TRY(hw_check_end(state, mount, "mount", error));
    *record = (hw_pulley){
        .exists = true,
        .collider = mount->kind == HW_END_COLLIDER ? mount->collider.index + 1 : 0,
        .body = mount->kind == HW_END_BODY ? mount->body.index + 1 : 0,
        .offset = mount->position,
        .radius = def->radius,
        .friction = def->friction,
    };
    HW_TRY(hw_name_read(record->name, def->name, error));
    return hw_check_pulley(state, record, error);
}

hw_status hw_world_create_pulley(hw_world *world, const hw_pulley_def *def) {
    hw_pulley_set *set = &world->state.pulleys;
    hw_pulley record = {0};
    HW_TRY(read_pulley(&world->state, def, &record, &world->error));
    uint32_t index = hw_pulley_set_lowest_free(set);
    record.generation =
        hw_next_generation(index < set->slot_count ? set->slots[index].generation : 0);
    if (!hw_events_reserve(world) || !hw_pulley_set_fill(set, index, &record, &world->allocator))
        return hw_fail_memory(&world->error);
    announce(world, hw_pulley_object(&world->state, &set->slots[index]));
    world->created.pulley = (hw_pulley_id){index, record.generation};
    return HW_OK;
}
