/* The small scenes that seeds come from, and what must hold of any world that input has made. */
#ifndef HAWSER_TESTS_FUZZ_WORLDS_H
#define HAWSER_TESTS_FUZZ_WORLDS_H

#include "replay/view.h"
#include "tests/fuzz/targets/target.h"

#include <hawser/scene.h>

/* Between them their scripts use every kind of command, and each has ended after FUZZ_TICKS. */
enum { FUZZ_PLAIN, FUZZ_GROUND, FUZZ_CRANE, FUZZ_VINE, FUZZ_NET, FUZZ_SCENE_COUNT };
enum { FUZZ_TICKS = 5 };

/* It is loaded once, and kept. */
const hw_scene *fuzz_small_scene(int which);

/* Applies a small scene's commands for this tick, and steps. */
void fuzz_play_tick(const hw_scene *scene, hw_world *world);

/* For hw_scene_files: every path names one small mesh. */
hw_status fuzz_give_mesh(void *user, const char *path, void **bytes, size_t *size, hw_error *error);

/* With a scene's settings, or else the defaults, and nothing in it. */
hw_world *fuzz_empty_world(const hw_scene *scene, hw_numbers numbers);

/* Refuses more than a few megabytes in all, so that a large world fails quickly. */
hw_allocator fuzz_allocator(void);

/* Steps unless the world is allowed but slow, which would be taken for a hang. Returns whether it
 * did, and had the memory. */
bool fuzz_step(hw_world *world);
bool fuzz_is_quick(const hw_world *world);

/* Reads all that a game or a server would, and checks that each number is finite. */
void fuzz_read_world(hw_world *world);

/* That its checkpoint restores, to a world that has the same hash before and after a step. */
void fuzz_check_round_trip(hw_world *world);

/* Free it. */
uint8_t *fuzz_save(const hw_world *world, size_t *size);

/* Reads all that a view shows. */
void fuzz_read_view(const hw_view *view);

#endif
