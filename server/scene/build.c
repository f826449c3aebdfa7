/* From a scene to a world, through commands. */
#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "scene/entries.h"
#include "scene/pose.h"

#include <inttypes.h>
#include <string.h>

typedef struct building {
    const hw_scene *scene;
    hw_world *world;
    hw_error *error;
    hw_via *via; /* room for the longest list of any rope */

    /* What was added so far, with room for all. */
    hw_rope_id *ropes;
    hw_collider_id *colliders;
    uint32_t rope_count, collider_count;
} building;

/* When the first copy was good, a later one can fail only by its name or through `repeat`. */
static hw_status blame_copy(const building *self, const hw_scene_entry *entry, uint32_t copy) {
    const hw_error *refusal = hw_world_error_detail(self->world);
    hw_value repeat;
    if (copy == 0 || strcmp(refusal->field, "name") == 0 ||
        !hw_value_find(&entry->value, "repeat", &repeat)) {
        return hw_value_blame(&entry->value, refusal, self->error);
    }
    return hw_value_fail(&repeat, self->error, refusal->status, "in copy %" PRIu32 ", %s", copy,
                         refusal->message);
}

/* A scene spells a collider's place and shape otherwise than its def does. */
static hw_status blame_collider(const building *self, const hw_scene_collider *collider,
                                uint32_t copy) {
    const hw_error *refusal = hw_world_error_detail(self->world);
    if (copy > 0 || strcmp(refusal->field, "name") == 0 ||
        hw_value_find(&collider->entry.value, refusal->field, NULL)) {
        return blame_copy(self, &collider->entry, copy);
    }
    hw_value culprit = collider->shape;
    if (strcmp(refusal->field, "position") == 0) {
        hw_value_find(&collider->entry.value, "at", &culprit);
    }
    return hw_value_fail(&culprit, self->error, refusal->status, "%s", refusal->message);
}

static hw_status add_collider(building *self, const hw_scene_collider *collider, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&collider->entry, copy, name);
    hw_collider_def def = collider->def;
    def.name = name;
    def.position = hw_stepped(def.position, collider->entry.repeat.step, copy);
    if (hw_collider_create(self->world, &def, &self->colliders[self->collider_count]) != HW_OK) {
        return blame_collider(self, collider, copy);
    }
    self->collider_count++;
    return HW_OK;
}

/* Moves a point on to its copy of the rope, and gives it its collider's id in this world. */
static void place_point(const building *self, hw_end *point, hw_vec3 step, uint32_t copy) {
    if (point->kind == HW_END_COLLIDER) {
        const hw_scene_collider *collider = &self->scene->colliders[point->collider.index];
        char name[HW_MAX_NAME + 1];
        hw_entry_name(&collider->entry, point->collider.generation, name);
        (void)hw_collider_find(self->world, name, &point->collider);
        step = hw_turned(hw_reversed(collider->def.rotation), step);
    }
    point->position = hw_stepped(point->position, step, copy);
}

static hw_status add_rope(building *self, const hw_scene_rope *rope, uint32_t copy) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&rope->entry, copy, name);
    hw_vec3 step = rope->entry.repeat.step;
    hw_rope_def def = rope->def;
    def.name = name;
    def.via = self->via;
    place_point(self, &def.start, step, copy);
    place_point(self, &def.end, step, copy);
    for (uint32_t i = 0; i < def.via_count; i++) {
        self->via[i] = rope->def.via[i];
        place_point(self, &self->via[i].point, step, copy);
    }
    if (hw_rope_create(self->world, &def, &self->ropes[self->rope_count]) != HW_OK) {
        return blame_copy(self, &rope->entry, copy);
    }
    self->rope_count++;
    return HW_OK;
}

static bool make_room(building *self) {
    const hw_scene *scene = self->scene;
    uint32_t most_via = 0, ropes = 0, colliders = 0;
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        if (most_via < scene->ropes[i].def.via_count) most_via = scene->ropes[i].def.via_count;
        ropes += hw_entry_copies(&scene->ropes[i].entry);
    }
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        colliders += hw_entry_copies(&scene->colliders[i].entry);
    }
    self->via = hw_allocate(&scene->settings.allocator, most_via, sizeof *self->via);
    self->ropes = hw_allocate(&scene->settings.allocator, ropes, sizeof *self->ropes);
    self->colliders = hw_allocate(&scene->settings.allocator, colliders, sizeof *self->colliders);
    return self->via != NULL && self->ropes != NULL && self->colliders != NULL;
}

static hw_status add_all(building *self) {
    const hw_scene *scene = self->scene;
    if (!make_room(self)) return hw_fail_memory(self->error);
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies(&scene->colliders[i].entry); copy++) {
            HW_TRY(add_collider(self, &scene->colliders[i], copy));
        }
    }
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies(&scene->ropes[i].entry); copy++) {
            HW_TRY(add_rope(self, &scene->ropes[i], copy));
        }
    }
    return HW_OK;
}

hw_status hw_scene_populate(const hw_scene *scene, hw_world *world, hw_error *error) {
    building self = {.scene = scene, .world = world, .error = error};
    hw_float_mode callers_mode = hw_float_mode_enter();
    hw_status status = add_all(&self);
    hw_float_mode_leave(callers_mode);

    while (status != HW_OK && self.rope_count > 0) {
        (void)hw_rope_remove(world, self.ropes[--self.rope_count]);
    }
    while (status != HW_OK && self.collider_count > 0) {
        (void)hw_collider_remove(world, self.colliders[--self.collider_count]);
    }
    hw_release(&scene->settings.allocator, self.via);
    hw_release(&scene->settings.allocator, self.ropes);
    hw_release(&scene->settings.allocator, self.colliders);
    return status;
}

void hw_scene_warnings(const hw_scene *scene, const hw_world *world,
                       void (*warn)(void *user, const char *message), void *user) {
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const hw_scene_collider *collider = &scene->colliders[i];
        char name[HW_MAX_NAME + 1];
        hw_entry_name(&collider->entry, 0, name);
        hw_collider_id id;
        hw_collider_info info;
        if (!hw_collider_find(world, name, &id) ||
            hw_collider_describe(world, id, &info) != HW_OK || info.skipped_triangles == 0) {
            continue;
        }
        const char *path = hw_value_text(&collider->shape);
        hw_error warning;
        (void)hw_value_fail(&collider->shape, &warning, HW_INVALID,
                            "%s%sskipped %" PRIu32 " of %" PRIu32 " triangles for having no area",
                            path, *path != '\0' ? ": " : "", info.skipped_triangles,
                            info.skipped_triangles + info.triangles);
        warn(user, warning.message);
    }
}

static hw_status build(const hw_scene *scene, const hw_world_def *def, hw_world **world,
                       hw_error *error) {
    hw_error refusal;
    if (hw_world_create(def, world, &refusal) != HW_OK) {
        hw_value root = hw_value_root(&scene->document), section = root;
        hw_value_find(&root, "world", &section);
        return hw_value_blame(&section, &refusal, error);
    }
    hw_status status = hw_scene_populate(scene, *world, error);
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
