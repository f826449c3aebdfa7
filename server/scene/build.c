/* From a scene to a world, through commands. */
#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "scene/building.h"
#include "scene/entries.h"
#include "scene/followers.h"
#include "scene/nets.h"
#include "scene/points.h"
#include "world/world.h"

#include <inttypes.h>

static size_t copies_in(hw_entries entries) {
    size_t copies = 0;
    for (uint32_t i = 0; i < entries.count; i++) copies += hw_entry_copies(hw_entry_at(entries, i));
    return copies;
}

static bool make_room(hw_building *self) {
    const hw_scene *scene = self->scene;
    const hw_allocator *allocator = &scene->settings.allocator;
    uint32_t most_via = 0;
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        if (most_via < scene->ropes[i].def.via_count) most_via = scene->ropes[i].def.via_count;
    }
    size_t bodies = copies_in(hw_scene_bodies(scene)) + copies_in(hw_scene_knots(scene));
    self->via = hw_allocate(allocator, most_via, sizeof *self->via);
    self->ropes = hw_allocate(allocator, copies_in(hw_scene_ropes(scene)), sizeof *self->ropes);
    self->colliders =
        hw_allocate(allocator, copies_in(hw_scene_colliders(scene)), sizeof *self->colliders);
    self->bodies = hw_allocate(allocator, bodies, sizeof *self->bodies);
    self->pulleys =
        hw_allocate(allocator, copies_in(hw_scene_pulleys(scene)), sizeof *self->pulleys);
    self->nets = hw_allocate(allocator, copies_in(hw_scene_nets(scene)), sizeof *self->nets);
    return self->nets != NULL && self->via != NULL && self->ropes != NULL &&
           self->colliders != NULL && self->bodies != NULL && self->pulleys != NULL;
}

static hw_status add_all(hw_building *self) {
    const hw_scene *scene = self->scene;
    if (!make_room(self)) return hw_fail_memory(self->error);
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies_at_start(&scene->colliders[i].entry);
             copy++) {
            HW_TRY(hw_build_collider(self, &scene->colliders[i], copy));
        }
    }
    for (uint32_t i = 0; i < scene->body_count + scene->knot_count; i++) {
        const hw_scene_body *body = hw_scene_body_at(scene, i);
        for (uint32_t copy = 0; copy < hw_entry_copies_at_start(&body->entry); copy++) {
            HW_TRY(hw_build_body(self, body, copy));
        }
    }
    HW_TRY(hw_scene_add_nets(scene, self->world, self->nets, &self->net_count, self->error));
    for (uint32_t i = 0; i < scene->pulley_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies_at_start(&scene->pulleys[i].entry); copy++) {
            HW_TRY(hw_build_pulley(self, &scene->pulleys[i], copy));
        }
    }
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies_at_start(&scene->ropes[i].entry); copy++) {
            HW_TRY(hw_build_rope(self, &scene->ropes[i], copy));
        }
    }
    return HW_OK;
}

static void take_back(hw_building *self) {
    hw_world *world = self->world;
    while (self->rope_count > 0) (void)hw_rope_remove(world, self->ropes[--self->rope_count]);
    while (self->pulley_count > 0)
        (void)hw_pulley_remove(world, self->pulleys[--self->pulley_count]);
    while (self->net_count > 0) (void)hw_net_remove(world, self->nets[--self->net_count]);
    while (self->body_count > 0) (void)hw_body_remove(world, self->bodies[--self->body_count]);
    while (self->collider_count > 0)
        (void)hw_collider_remove(world, self->colliders[--self->collider_count]);
}

static hw_status populate(const hw_scene *scene, hw_world *world, bool takes_back,
                          hw_error *error) {
    hw_building self = {.scene = scene, .world = world, .error = error};
    hw_float_mode callers_mode = hw_float_mode_enter();
    hw_status status = add_all(&self);
    if (status == HW_OK) status = hw_scene_add_followers(scene, world, error);
    hw_float_mode_leave(callers_mode);

    if (status != HW_OK && takes_back) take_back(&self);
    hw_release(&scene->settings.allocator, self.via);
    hw_release(&scene->settings.allocator, self.ropes);
    hw_release(&scene->settings.allocator, self.colliders);
    hw_release(&scene->settings.allocator, self.bodies);
    hw_release(&scene->settings.allocator, self.pulleys);
    hw_release(&scene->settings.allocator, self.nets);
    return status;
}

/* The most events that adding a scene and taking it back can ask room for. */
static size_t most_events(const hw_scene *scene, const hw_world *world) {
    size_t things = copies_in(hw_scene_ropes(scene)) + copies_in(hw_scene_colliders(scene)) +
                    copies_in(hw_scene_bodies(scene)) + copies_in(hw_scene_knots(scene)) +
                    2 * copies_in(hw_scene_pulleys(scene)) + hw_pulley_count(world);
    for (uint32_t i = 0; i < scene->follower_count; i++)
        things += 2 * (size_t)hw_entry_copies(&scene->followers[i].entry);
    for (uint32_t i = 0; i < scene->net_count; i++) {
        const hw_net_def *def = &scene->nets[i].def;
        if (def->rows <= HW_MAX_NET_LINES && def->columns <= HW_MAX_NET_LINES)
            things += 3 * (size_t)def->rows * def->columns * hw_entry_copies(&scene->nets[i].entry);
    }
    return 2 * things;
}

/* Removing needs memory only for its events, and must not fail. */
hw_status hw_scene_populate(const hw_scene *scene, hw_world *world, hw_error *error) {
    if (!hw_events_reserve_many(world, most_events(scene, world))) return hw_fail_memory(error);
    return populate(scene, world, true, error);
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
    hw_status status = populate(scene, *world, false, error);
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
