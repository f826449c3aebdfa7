/* From a scene to a world, through commands. */
#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "scene/model.h"

#include <inttypes.h>
#include <string.h>

typedef struct building {
    hw_world *world;
    hw_error *error;
    hw_via *via;       /* room for the longest list of any rope */
    hw_rope_id *added; /* room for every rope */
    uint32_t added_count;
} building;

static void shift(hw_vec3 *position, hw_vec3 step, uint32_t copy) {
    position->x += step.x * copy;
    position->y += step.y * copy;
    position->z += step.z * copy;
}

/* When the first copy was good, a later one can fail only by its name or through `repeat`. */
static hw_status blame_copy(const building *self, const hw_scene_rope *rope, uint32_t copy) {
    const hw_error *refusal = hw_world_error_detail(self->world);
    hw_value repeat;
    if (copy == 0 || strcmp(refusal->field, "name") == 0 ||
        !hw_value_find(&rope->value, "repeat", &repeat)) {
        return hw_value_blame(&rope->value, refusal, self->error);
    }
    return hw_value_fail(&repeat, self->error, refusal->status, "in copy %" PRIu32 ", %s", copy,
                         refusal->message);
}

static hw_status add_copy(building *self, const hw_scene_rope *rope, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_scene_rope_name(rope, copy, name);
    hw_rope_def def = rope->def;
    def.name = name;
    def.via = self->via;
    shift(&def.start.position, rope->repeat.step, copy);
    shift(&def.end.position, rope->repeat.step, copy);
    for (uint32_t i = 0; i < def.via_count; i++) {
        self->via[i] = rope->def.via[i];
        shift(&self->via[i].point.position, rope->repeat.step, copy);
    }
    if (hw_rope_create(self->world, &def, &self->added[self->added_count]) != HW_OK) {
        return blame_copy(self, rope, copy);
    }
    self->added_count++;
    return HW_OK;
}

static hw_status add_all(building *self, const hw_scene *scene) {
    uint32_t most_via = 0, total = 0;
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        if (most_via < scene->ropes[i].def.via_count) most_via = scene->ropes[i].def.via_count;
        total += hw_scene_rope_copies(&scene->ropes[i]);
    }
    self->via = hw_allocate(&scene->settings.allocator, most_via, sizeof *self->via);
    self->added = hw_allocate(&scene->settings.allocator, total, sizeof *self->added);
    if (self->via == NULL || self->added == NULL) return hw_fail_memory(self->error);

    for (uint32_t i = 0; i < scene->rope_count; i++) {
        for (uint32_t copy = 0; copy < hw_scene_rope_copies(&scene->ropes[i]); copy++) {
            HW_TRY(add_copy(self, &scene->ropes[i], copy));
        }
    }
    return HW_OK;
}

hw_status hw_scene_add_ropes(const hw_scene *scene, hw_world *world, hw_error *error) {
    building self = {.world = world, .error = error};
    hw_float_mode callers_mode = hw_float_mode_enter();
    hw_status status = add_all(&self, scene);
    hw_float_mode_leave(callers_mode);

    while (status != HW_OK && self.added_count > 0) {
        (void)hw_rope_remove(world, self.added[--self.added_count]);
    }
    hw_release(&scene->settings.allocator, self.via);
    hw_release(&scene->settings.allocator, self.added);
    return status;
}

static hw_status build(const hw_scene *scene, const hw_world_def *def, hw_world **world,
                       hw_error *error) {
    hw_error refusal;
    if (hw_world_create(def, world, &refusal) != HW_OK) {
        hw_value root = hw_value_root(&scene->document), section = root;
        hw_value_find(&root, "world", &section);
        return hw_value_blame(&section, &refusal, error);
    }
    hw_status status = hw_scene_add_ropes(scene, *world, error);
    if (status != HW_OK) {
        hw_world_destroy(*world);
        *world = NULL;
    }
    return status;
}

/* The world is the one judge of a command, so the script is tried on a world that is thrown away.
 */
hw_status hw_scene_create_world(const hw_scene *scene, const hw_world_def *def, hw_world **world,
                                hw_error *error) {
    *world = NULL;
    if (def == NULL) def = &scene->settings;
    if (scene->cue_count > 0) {
        hw_world *trial = NULL;
        HW_TRY(build(scene, def, &trial, error));
        hw_status status = hw_scene_rehearse(scene, trial, error);
        hw_world_destroy(trial);
        HW_TRY(status);
    }
    return build(scene, def, world, error);
}
