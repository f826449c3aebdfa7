/* Creates a collider from a caller's def, and removes one. */
#include "base/error.h"
#include "base/memory.h"
#include "num/vec3.h"
#include "world/batches.h"
#include "world/bodies/bodies.h"
#include "world/colliders/collider_check.h"
#include "world/colliders/collider_motion.h"
#include "world/riders.h"
#include "world/shapes.h"
#include "world/validate.h"
#include "world/world.h"

static hw_status read_def(const hw_state *state, const hw_collider_def *def, hw_collider *record,
                          hw_error *error) {
    if (def->size == 0) {
        return hw_fail(error, HW_INVALID, "size",
                       "a collider's def must come from hw_collider_default()");
    }
    const hw_shape *shape = &def->shape;
    *record = (hw_collider){
        .shape = {shape->kind, shape->radius, shape->length, shape->size, {0}},
        .friction = def->friction,
        .layers = def->layers,
        .mask = def->mask,
    };
    HW_TRY(hw_name_read(record->name, def->name, error));
    HW_TRY(hw_check_vector(def->position, HW_MAX_COORDINATE, "position", "m", error));
    record->path.from = record->path.to = vec3_to_q32(def->position);
    HW_TRY(hw_read_rotation(def->rotation, &record->rotation, error));
    return hw_check_collider(state, record, error);
}

/* Release the source's vertices and heights whatever the result. */
static hw_status read_points(hw_world *world, const hw_collider_def *def, hw_mesh_source *source) {
    hw_error *error = &world->error;
    if (def->vertex_count != 0) {
        if (def->vertices == NULL)
            return hw_fail(error, HW_INVALID, "vertices", "vertices is NULL, but has a count");
        source->vertices = hw_allocate(&world->allocator, def->vertex_count, sizeof(q32_vec3));
        if (source->vertices == NULL) return hw_fail_memory(error);
    }
    for (uint32_t i = 0; i < def->vertex_count; i++) {
        HW_TRY(hw_check_vector(def->vertices[i], HW_MAX_COORDINATE, "vertices", "m", error));
        source->vertices[i] = vec3_to_q32(def->vertices[i]);
    }
    if (def->height_count != 0) {
        if (def->heights == NULL)
            return hw_fail(error, HW_INVALID, "heights", "heights is NULL, but has a count");
        source->heights = hw_allocate(&world->allocator, def->height_count, sizeof(q32));
        if (source->heights == NULL) return hw_fail_memory(error);
    }
    for (uint32_t i = 0; i < def->height_count; i++) {
        HW_TRY(hw_check_range(def->heights[i], -HW_MAX_COORDINATE, HW_MAX_COORDINATE, "heights",
                              "m", error));
        source->heights[i] = hw_q32_from_double(def->heights[i]);
    }
    return HW_OK;
}

static hw_status add_collider(hw_world *world, hw_collider *record, const hw_mesh_source *source) {
    hw_state *state = &world->state;
    hw_collider_set *set = &state->colliders;
    uint32_t index = hw_collider_set_lowest_free(set);
    record->generation =
        hw_next_generation(index < set->slot_count ? set->slots[index].generation : 0);
    bool announce = state->settings.has_stepped;
    if ((announce && !hw_events_reserve(world)) || !hw_batches_add_sums(state, &world->allocator) ||
        !hw_world_reserve_scratch(world, state->kernel, state->most_links, true)) {
        return hw_fail_memory(&world->error);
    }
    HW_TRY(hw_collider_set_fill(set, index, *record, source, &world->allocator, &world->error));
    if (announce) hw_events_add_collider(world, HW_EVENT_CREATED, &set->slots[index]);
    hw_state_wake_all(state);
    world->revision++;
    world->created.collider = hw_collider_id_of(set, &set->slots[index]);
    return HW_OK;
}

hw_status hw_world_create_collider(hw_world *world, const hw_collider_def *def) {
    hw_collider record = {0};
    HW_TRY(read_def(&world->state, def, &record, &world->error));
    hw_mesh_source source = {
        .indices = (uint32_t *)def->indices,
        .vertex_count = def->vertex_count,
        .index_count = def->index_count,
        .height_count = def->height_count,
        .columns = def->columns,
    };
    HW_TRY(hw_check_triangles(&world->state, &record, &source, &world->error));
    hw_status status = read_points(world, def, &source);
    if (status == HW_OK) status = add_collider(world, &record, &source);
    hw_release(&world->allocator, source.vertices);
    hw_release(&world->allocator, source.heights);
    return status;
}

/* Their joints' axes have been along the collider's, and are along the world's from now on. */
static void leave_pins(hw_state *state, hw_collider *collider) {
    hw_quat rotation = hw_quat_of(hw_collider_rotation(collider));
    for (hw_hold *pin; (pin = hw_state_hold(state, collider->first_rider)) != NULL;) {
        hw_tackle *tackle = hw_hold_tackle(state, pin);
        if (tackle != NULL) tackle->swivel.frame = quat_then(tackle->swivel.frame, rotation);
        hw_riders_remove(state, pin);
    }
}

hw_status hw_world_remove_collider(hw_world *world, hw_collider_id id) {
    hw_state *state = &world->state;
    HW_TRY(hw_check_collider_id(state, id, "collider", &world->error));
    if (!hw_events_reserve(world)) return hw_fail_memory(&world->error);
    hw_collider *collider = &state->colliders.slots[id.index];
    hw_events_add_collider(world, HW_EVENT_REMOVED, collider);
    leave_pins(state, collider);
    hw_pulleys_leave_collider(state, id.index + 1);
    if (collider->follower != 0)
        state->followers.slots[collider->follower - 1].collider = (hw_collider_id){0};
    hw_collider_set_vacate(&state->colliders, collider);
    hw_state_wake_all(state);
    world->revision++;
    return HW_OK;
}
