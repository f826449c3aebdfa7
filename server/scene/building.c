#include "scene/building.h"

#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "scene/creation.h"
#include "scene/followers.h"
#include "scene/nets.h"
#include "scene/points.h"
#include "scene/pose.h"

#include <inttypes.h>
#include <string.h>

/* When the first copy was good, a later one can fail only by its name or through `repeat`. */
static hw_status blame_copy(const hw_building *self, const hw_scene_entry *entry, uint32_t copy) {
    const hw_error *refusal = hw_world_error_detail(self->world);
    hw_value repeat;
    if (refusal->status == HW_NOT_FOUND) {
        hw_error missing = *refusal;
        strcpy(missing.message, "that does not exist when this is created");
        return hw_value_blame(&entry->value, &missing, self->error);
    }
    if (copy == 0 || strcmp(refusal->field, "name") == 0 ||
        !hw_value_find(&entry->value, "repeat", &repeat)) {
        return hw_value_blame(&entry->value, refusal, self->error);
    }
    return hw_value_fail(&repeat, self->error, refusal->status, "in copy %" PRIu32 ", %s", copy,
                         refusal->message);
}

/* A scene spells a thing's place and shape otherwise than its def does. */
static hw_status blame_solid(const hw_building *self, const hw_scene_entry *entry,
                             const hw_value *shape, uint32_t copy) {
    const hw_error *refusal = hw_world_error_detail(self->world);
    bool is_nested =
        strncmp(refusal->field, "parts[", 6) == 0 || strncmp(refusal->field, "coupling", 8) == 0;
    if (copy > 0 || is_nested || strcmp(refusal->field, "name") == 0 ||
        hw_value_find(&entry->value, refusal->field, NULL)) {
        return blame_copy(self, entry, copy);
    }
    hw_value culprit = *shape;
    if (strcmp(refusal->field, "position") == 0) hw_value_find(&entry->value, "at", &culprit);
    return hw_value_fail(&culprit, self->error, refusal->status, "%s", refusal->message);
}

hw_status hw_build_collider(hw_building *self, const hw_scene_collider *collider, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&collider->entry, copy, name);
    hw_collider_def def = collider->def;
    def.name = name;
    def.position = hw_stepped(def.position, collider->entry.repeat.step, copy);
    if (hw_collider_create(self->world, &def, &self->colliders[self->collider_count]) != HW_OK) {
        return blame_solid(self, &collider->entry, &collider->shape, copy);
    }
    self->collider_count++;
    return HW_OK;
}

hw_status hw_build_body(hw_building *self, const hw_scene_body *body, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&body->entry, copy, name);
    hw_body_def def = body->def;
    def.name = name;
    def.position = hw_stepped(def.position, body->entry.repeat.step, copy);
    if (hw_body_create(self->world, &def, &self->bodies[self->body_count]) != HW_OK) {
        return blame_solid(self, &body->entry, &body->shape, copy);
    }
    self->body_count++;
    return HW_OK;
}

hw_status hw_build_pulley(hw_building *self, const hw_scene_pulley *pulley, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&pulley->entry, copy, name);
    hw_pulley_def def = pulley->def;
    def.name = name;
    hw_scene_resolve(self->scene, self->world, &def.mount, pulley->entry.repeat.step, copy);
    if (hw_pulley_create(self->world, &def, &self->pulleys[self->pulley_count]) != HW_OK) {
        return blame_copy(self, &pulley->entry, copy);
    }
    self->pulley_count++;
    return HW_OK;
}

hw_status hw_build_rope(hw_building *self, const hw_scene_rope *rope, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&rope->entry, copy, name);
    hw_vec3 step = rope->entry.repeat.step;
    hw_rope_def def = rope->def;
    def.name = name;
    def.via = self->via;
    hw_scene_resolve(self->scene, self->world, &def.start, step, copy);
    hw_scene_resolve(self->scene, self->world, &def.end, step, copy);
    for (uint32_t i = 0; i < def.via_count; i++) {
        self->via[i] = rope->def.via[i];
        hw_scene_resolve(self->scene, self->world, &self->via[i].point, step, copy);
    }
    if (hw_rope_create(self->world, &def, &self->ropes[self->rope_count]) != HW_OK) {
        return blame_copy(self, &rope->entry, copy);
    }
    self->rope_count++;
    return HW_OK;
}

static hw_status add_created(hw_building *self, const hw_scene_cue *cue) {
    const void *entry = cue->created;
    switch (cue->command.type) {
    case HW_COMMAND_CREATE_COLLIDER: return hw_build_collider(self, entry, cue->copy);
    case HW_COMMAND_CREATE_BODY: return hw_build_body(self, entry, cue->copy);
    case HW_COMMAND_CREATE_PULLEY: return hw_build_pulley(self, entry, cue->copy);
    case HW_COMMAND_CREATE_NET:
        return hw_scene_add_net(self->scene, entry, cue->copy, self->world, NULL, self->error);
    case HW_COMMAND_CREATE_FOLLOWER:
        return hw_scene_add_follower(self->scene, entry, cue->copy, self->world, self->error);
    default: break;
    }
    const hw_scene_rope *rope = entry;
    const hw_allocator *allocator = &self->scene->settings.allocator;
    self->via = hw_allocate(allocator, rope->def.via_count, sizeof *self->via);
    if (self->via == NULL) return hw_fail_memory(self->error);
    hw_status status = hw_build_rope(self, rope, cue->copy);
    hw_release(allocator, self->via);
    return status;
}

hw_status hw_apply_create_cue(const hw_scene *scene, const hw_scene_cue *cue, hw_world *world,
                              hw_error *error) {
    hw_building self = {scene,
                        world,
                        error,
                        .ropes = &(hw_rope_id){0},
                        .colliders = &(hw_collider_id){0},
                        .bodies = &(hw_body_id){0},
                        .pulleys = &(hw_pulley_id){0}};
    hw_float_mode callers_mode = hw_float_mode_enter();
    hw_status status = add_created(&self, cue);
    hw_float_mode_leave(callers_mode);
    const hw_error *refusal = hw_world_error_detail(world);
    if (status == HW_OK || status != refusal->status || strcmp(refusal->field, "name") != 0)
        return status;
    return hw_value_fail(&cue->value, error, status, "%s", refusal->message);
}
