/* From text to a scene. */
#include "base/error.h"
#include "base/memory.h"
#include "num/environment.h"
#include "scene/followers.h"
#include "scene/nets.h"
#include "scene/read.h"

void hw_scene_def_init(hw_scene_def *def, size_t size) {
    const hw_scene_def defaults = {0};
    hw_copy_sized(def, size, &defaults, sizeof defaults);
}

/* In the order in which each needs the others. */
static const hw_key sections[] = {
    {"world", hw_read_world, 0, false},
    {"colliders", hw_read_colliders, 0, false},
    {"bodies", hw_read_bodies, 0, false},
    {"knots", hw_read_knots, 0, false},
    {"nets", hw_read_nets, 0, false},
    {"pulleys", hw_read_pulleys, 0, false},
    {"ropes", hw_read_ropes, 0, false},
    {"followers", hw_read_followers, 0, false},
    {"script", hw_read_script, 0, false},
    {"players", hw_read_players, 0, false},
    {0},
};

static hw_status read_scene(hw_scene *scene, const hw_scene_def *def, hw_error *error) {
    scene->settings = hw_world_default();
    scene->settings.allocator = def->allocator;
    HW_TRY(hw_document_parse(&scene->document, def, error));
    hw_reading reading = {.scene = scene, .error = error, .files = def->files};
    hw_value root = hw_value_root(&scene->document);
    return hw_read_map(&reading, &root, sections, scene);
}

hw_status hw_scene_load(const hw_scene_def *def, hw_scene **scene, hw_error *error) {
    *scene = NULL;
    if (def == NULL || def->size == 0) {
        return hw_fail(error, HW_INVALID, "size", "expected a def from hw_scene_default()");
    }
    hw_scene_def whole = hw_scene_default();
    hw_copy_sized(&whole, sizeof whole, def, def->size);
    if (whole.text == NULL && whole.text_size > 0) {
        return hw_fail(error, HW_INVALID, "text", "text is NULL, but text_size is not 0");
    }
    hw_scene *loaded = hw_allocate(&whole.allocator, 1, sizeof *loaded);
    if (loaded == NULL) return hw_fail_memory(error);

    hw_float_mode callers_mode = hw_float_mode_enter();
    hw_status status = read_scene(loaded, &whole, error);
    hw_float_mode_leave(callers_mode);
    if (status == HW_OK) {
        *scene = loaded;
    } else {
        hw_scene_destroy(loaded);
    }
    return status;
}

void hw_scene_destroy(hw_scene *scene) {
    if (scene == NULL) return;
    hw_allocator allocator = scene->settings.allocator;
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        hw_release(&allocator, (void *)scene->ropes[i].def.via);
        hw_release(&allocator, (void *)scene->ropes[i].def.loads);
    }
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        hw_release(&allocator, (void *)scene->colliders[i].def.vertices);
        hw_release(&allocator, (void *)scene->colliders[i].def.indices);
        hw_release(&allocator, (void *)scene->colliders[i].def.heights);
    }
    for (uint32_t i = 0; i < scene->body_count; i++) {
        hw_release(&allocator, (void *)scene->bodies[i].def.parts);
    }
    for (uint32_t i = 0; i < scene->net_count; i++) {
        hw_release(&allocator, (void *)scene->nets[i].def.pins);
    }
    hw_release(&allocator, scene->nets);
    hw_release(&allocator, scene->bodies);
    hw_release(&allocator, scene->knots);
    hw_release(&allocator, scene->pulleys);
    hw_release(&allocator, scene->followers);
    hw_release(&allocator, scene->colliders);
    hw_release(&allocator, scene->ropes);
    hw_release(&allocator, scene->cues);
    for (size_t i = 0; i < HW_COUNT_OF(scene->players.permits); i++) {
        hw_release(&allocator, (void *)scene->players.permits[i].names);
    }
    hw_name_index_free(&scene->names, &scene->document);
    hw_document_free(&scene->document);
    hw_release(&allocator, scene);
}

void hw_scene_settings(const hw_scene *scene, hw_world_def *def) {
    hw_copy_sized(def, def->size, &scene->settings, sizeof scene->settings);
}
