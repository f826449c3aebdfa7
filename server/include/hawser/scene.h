/* Scenes: YAML text that becomes a world, and a script of commands for it.
 *
 * Every error's message starts with "name:line:column: key: ", and its `field` is that key. `error`
 * may be NULL. A loaded scene never changes, so any number of worlds and threads may share it. */
#ifndef HAWSER_SCENE_H
#define HAWSER_SCENE_H

#include <hawser/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_SCENE_BYTES 67108864 /* 64 MiB */
#define HW_MAX_SCENE_DEPTH 32
#define HW_MAX_SCENE_VALUES 8000000        /* keys, values, lists and maps, with aliases expanded */
#define HW_MAX_SCENE_MESH_BYTES 1073741824 /* 1 GiB, in all the files that it names */
#define HW_MAX_SCENE_PARTS 4000000         /* of all its bodies */
#define HW_MAX_SCRIPT_ENTRIES 1000000
#define HW_MAX_SCRIPT_WORK 1000000000 /* particles and things, summed over its commands */

typedef struct hw_scene hw_scene;

/* How a scene gets the meshes that it names, by their paths as written. Both are called only while
 * it loads. All zero refuses a scene that names a file, and `release` alone may be NULL. */
typedef struct hw_scene_files {
    hw_status (*read)(void *user, const char *path, void **bytes, size_t *size, hw_error *error);
    void (*release)(void *user, void *bytes);
    void *user;
} hw_scene_files;

typedef struct hw_scene_def {
    uint32_t size;
    const char *name; /* what messages call the text, such as its path; may be NULL */
    const void *text; /* UTF-8, UTF-16 or UTF-32; not needed after loading */
    size_t text_size;
    hw_allocator allocator; /* for the scene and its worlds; libyaml's own buffers use malloc */
    hw_scene_files files;
} hw_scene_def;

void hw_scene_def_init(hw_scene_def *def, size_t size);

static inline hw_scene_def hw_scene_default(void) {
    hw_scene_def def;
    hw_scene_def_init(&def, sizeof def);
    return def;
}

/* Checks the syntax, the keys and the kinds of value. hw_scene_create_world() judges the rest. */
hw_status hw_scene_load(const hw_scene_def *def, hw_scene **scene, hw_error *error);
void hw_scene_destroy(hw_scene *scene);

/* Fills a def from hw_world_default() with the scene's `world` section. */
void hw_scene_settings(const hw_scene *scene, hw_world_def *def);

/* Creates a world with all that the scene lists, and proves that the whole script applies to
 * it. `def` is from hw_scene_settings(), changed as the caller likes, or NULL for the scene's own.
 */
hw_status hw_scene_create_world(const hw_scene *scene, const hw_world_def *def, hw_world **world,
                                hw_error *error);

/* Adds all that it lists to a world that exists, or on failure removes what it added. */
hw_status hw_scene_populate(const hw_scene *scene, hw_world *world, hw_error *error);

/* Tells what was left out of a world that was just built: the triangles that have no area. */
void hw_scene_warnings(const hw_scene *scene, const hw_world *world,
                       void (*warn)(void *user, const char *message), void *user);

/* Applies the script's commands for the world's present tick: call it once before each step. It
 * keeps no state, so it works after a restore. A command can be refused because of what has
 * happened in the world by then; the others still apply, and the first refusal is returned. */
hw_status hw_scene_apply_script(const hw_scene *scene, hw_world *world, hw_error *error);

/* What a server lets its players do, from the `players` section. A NULL scene has the defaults. */

#define HW_MAX_HANDS 8

typedef enum hw_player_action {
    HW_PLAYER_GRAB = 0,
    HW_PLAYER_CUT = 1,
    HW_PLAYER_REEL = 2,
    HW_PLAYER_PUSH = 3 /* its own body */
} hw_player_action;

/* The word that scenes use; NULL for a value beyond the last. */
const char *hw_player_action_name(hw_player_action action);

typedef struct hw_player_limits {
    double reach; /* m; 0 for any distance */
    double max_force, max_speed;
    uint32_t hands;
    uint64_t reserved[4];
} hw_player_limits;

hw_player_limits hw_scene_player_limits(const hw_scene *scene);

/* `name` is a rope's or a body's. */
bool hw_scene_lets_players(const hw_scene *scene, hw_player_action action, const char *name);

#ifdef __cplusplus
}
#endif
#endif
