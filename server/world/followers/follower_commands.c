/* Creates, moves and removes followers. */
#include "base/error.h"
#include "world/bodies/body_check.h"
#include "world/followers/followers.h"
#include "world/validate.h"
#include "world/wake.h"

static hw_status check_part(const hw_part *part, const char *field, hw_error *error) {
    hw_error cause;
    if (part->shape.kind == 0 || hw_check_part(part, &cause) == HW_OK) return HW_OK;
    return hw_fail(error, cause.status, field, "in %s, %.400s", field, cause.message);
}

static hw_part clean_part(const hw_part *part) {
    return part->shape.kind != 0 ? hw_part_clean(&part->shape, part->position, part->rotation)
                                 : (hw_part){0};
}

hw_status hw_check_follower(const hw_state *state, const hw_follower *record, hw_error *error) {
    HW_TRY(hw_name_check(record->name, error));
    if (hw_snap_name(record->snap) == NULL)
        return hw_fail(error, HW_INVALID, "snap", "snap must be none, particle or link");
    HW_TRY(check_part(&record->sensor, "sensor", error));
    if (state->followers.count >= HW_MAX_FOLLOWERS)
        return hw_fail(error, HW_LIMIT, NULL, "a world holds at most %d followers",
                       HW_MAX_FOLLOWERS);
    if (hw_follower_named(&state->followers, record->name) == NULL) return HW_OK;
    return hw_fail(error, HW_INVALID, "name", "name \"%s\" is taken by another follower",
                   record->name);
}

static hw_status read_material(const hw_rope *rope, double distance, double fraction,
                               double *material, hw_error *error) {
    /* A length that has been reeled is seldom just the number that the caller has in mind. */
    if (distance > rope->length && distance < rope->length + 1e-6) distance = rope->length;
    HW_TRY(hw_check_range(distance, 0, rope->length, "distance", "m", error));
    HW_TRY(hw_check_range(fraction, 0, 1, "fraction", "", error));
    if (distance != 0 && fraction != 0)
        return hw_fail(error, HW_INVALID, "fraction", "give either distance or fraction, not both");
    *material = rope->material_start + (distance + fraction * rope->length);
    return HW_OK;
}

static hw_status read_def(hw_world *world, const hw_follower_def *def, hw_follower *record) {
    hw_error *error = &world->error;
    if (def->size == 0)
        return hw_fail(error, HW_INVALID, "size",
                       "a follower's def must come from hw_follower_default()");
    *record = (hw_follower){.exists = true,
                            .rope = def->rope,
                            .snap = def->snap,
                            .sensor = clean_part(&def->sensor),
                            .sensor_mask = def->sensor_mask};
    const hw_rope *rope = hw_state_any_rope(&world->state, def->rope);
    if (rope == NULL) return hw_check_rope_id(&world->state, def->rope, "rope", error);
    HW_TRY(hw_name_read(record->name, def->name, error));
    HW_TRY(hw_check_follower(&world->state, record, error));
    HW_TRY(read_material(rope, def->distance, def->fraction, &record->material, error));
    HW_TRY(hw_check_vector(def->facing, HW_MAX_COORDINATE, "facing", "", error));

    hw_trace *trace = &world->lookout.traces[0];
    if (!hw_trace_read(trace, world, def->rope)) return hw_fail_memory(error);
    hw_follower_start(record,
                      hw_trace_spot(trace, record->material - rope->material_start, def->snap, 0),
                      def->facing);
    return HW_OK;
}

static hw_status add_collider(hw_world *world, const hw_follower_def *def, hw_follower *record) {
    hw_part part = clean_part(&def->collider);
    HW_TRY(check_part(&part, "collider", &world->error));
    hw_collider_def made = hw_collider_default();
    made.name = def->name;
    made.shape = part.shape;
    made.position = vec3_add(record->position, quat_rotate(record->rotation, part.position));
    made.rotation = quat_then(part.rotation, record->rotation);
    made.friction = def->friction;
    made.layers = def->layers;
    made.mask = def->mask;
    HW_TRY(hw_world_create_collider(world, &made));
    record->collider = world->created.collider;
    record->collider_offset = part.position;
    record->collider_rotation = part.rotation;
    return HW_OK;
}

hw_status hw_world_create_follower(hw_world *world, const hw_follower_def *def) {
    hw_state *state = &world->state;
    hw_follower_set *set = &state->followers;
    hw_follower record = {0};
    HW_TRY(read_def(world, def, &record));
    if (!hw_follower_set_reserve(set, &world->allocator) || !hw_events_reserve_many(world, 2))
        return hw_fail_memory(&world->error);
    if (def->collider.shape.kind != 0) HW_TRY(add_collider(world, def, &record));

    uint32_t index = hw_follower_set_lowest_free(set);
    record.generation =
        hw_next_generation(index < set->slot_count ? set->slots[index].generation : 0);
    hw_follower *follower = hw_follower_set_fill(set, index, &record);
    hw_follower_mount(state, follower);
    if (record.collider.generation != 0)
        state->colliders.slots[record.collider.index].follower = index + 1;
    if (state->settings.has_stepped)
        hw_events_push(world, (hw_event){.type = HW_EVENT_CREATED,
                                         .subject = hw_follower_object(state, follower)});
    world->created.follower = (hw_follower_id){index, record.generation};
    world->revision++;
    return HW_OK;
}

bool hw_follower_discard(hw_world *world, hw_follower *follower) {
    hw_state *state = &world->state;
    if (!hw_events_reserve_many(world, 2) ||
        (follower->collider.generation != 0 &&
         hw_world_remove_collider(world, follower->collider) != HW_OK) ||
        !hw_events_reserve(world))
        return false;
    hw_events_push(world, (hw_event){.type = HW_EVENT_REMOVED,
                                     .subject = hw_follower_object(state, follower)});
    hw_follower_dismount(state, follower);
    hw_follower_set_vacate(&state->followers, follower);
    world->revision++;
    return true;
}

static hw_status fail_stale(hw_world *world, hw_follower_id id) {
    return hw_fail_stale("follower", id.index, id.generation, "follower", &world->error);
}

hw_status hw_world_remove_follower(hw_world *world, hw_follower_id id) {
    hw_follower *follower = hw_follower_at(&world->state.followers, id);
    if (follower == NULL) return fail_stale(world, id);
    return hw_follower_discard(world, follower) ? HW_OK : hw_fail_memory(&world->error);
}

hw_status hw_world_move_follower(hw_world *world, const hw_move_follower *move) {
    hw_follower *follower = hw_follower_at(&world->state.followers, move->follower);
    if (follower == NULL) return fail_stale(world, move->follower);
    hw_rope *rope = hw_state_any_rope(&world->state, follower->rope);
    if (rope == NULL)
        return hw_fail(&world->error, HW_NOT_FOUND, "follower",
                       "the follower's bit of rope is gone");
    HW_TRY(read_material(rope, move->distance, move->fraction, &follower->material, &world->error));
    rope->still_ticks = 0;
    hw_wake_near_follower(&world->state, follower);
    return HW_OK;
}
