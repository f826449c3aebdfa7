/* Shorthands for tests that start from a scene's text. */
#ifndef HAWSER_TESTS_SCENE_SUPPORT_H
#define HAWSER_TESTS_SCENE_SUPPORT_H

#include "tests/support/process.h"
#include "tests/support/test.h"

#include <hawser/hawser.h>
#include <hawser/scene.h>

#include <stdio.h>
#include <string.h>

/* A good rope, to which a test adds keys from line 5 on. */
#define ROPE "ropes:\n  - name: r\n    start: {pin: [0, 5, 0]}\n    end: {at: [3, 1, 0]}\n"

typedef struct opened_scene {
    hw_scene *scene;
    hw_world *world;
    hw_error error;
} opened_scene;

static inline hw_status scene_try(opened_scene *opened, const void *text, size_t size) {
    *opened = (opened_scene){0};
    hw_scene_def def = hw_scene_default();
    def.name = "s.yaml";
    def.text = text;
    def.text_size = size;
    hw_status status = hw_scene_load(&def, &opened->scene, &opened->error);
    if (status != HW_OK) return status;
    return hw_scene_create_world(opened->scene, NULL, &opened->world, &opened->error);
}

static inline opened_scene scene_open_bytes(const void *text, size_t size) {
    opened_scene opened;
    if (scene_try(&opened, text, size) != HW_OK) fprintf(stderr, "%s\n", opened.error.message);
    REQUIRE(opened.world != NULL);
    return opened;
}

static inline opened_scene scene_open(const char *text) {
    return scene_open_bytes(text, strlen(text));
}

static inline void scene_close(opened_scene *opened) {
    if (opened->world != NULL) hw_world_destroy(opened->world);
    hw_scene_destroy(opened->scene);
}

static inline void check_refusal(const char *text, size_t size, const char *place,
                                 const char *words, unsigned line) {
    opened_scene opened;
    hw_status status = scene_try(&opened, text, size);
    CHECK(status != HW_OK && status == opened.error.status && opened.world == NULL);
    test_contains(opened.error.message, place, __FILE__, line);
    test_contains(opened.error.message, words, __FILE__, line);
    scene_close(&opened);
}

#define REFUSED(text, place, words)                                                                \
    check_refusal(text, strlen(text), "s.yaml:" place, words, __LINE__)

static inline void scene_step_to(opened_scene *opened, uint64_t tick) {
    while (hw_world_tick(opened->world) < tick) {
        CHECK(hw_scene_apply_script(opened->scene, opened->world, NULL) == HW_OK);
        hw_world_step(opened->world);
    }
}

/* After ten ticks. */
static inline uint64_t scene_hash_of_bytes(const void *text, size_t size) {
    opened_scene opened = scene_open_bytes(text, size);
    scene_step_to(&opened, 10);
    uint64_t hash = hw_world_hash(opened.world);
    scene_close(&opened);
    return hash;
}

static inline uint64_t scene_hash(const char *text) {
    return scene_hash_of_bytes(text, strlen(text));
}

#endif
