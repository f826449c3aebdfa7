/* Opens small scenes with winches and grabs, and reads them back by name. A miss ends the test. */
#ifndef HAWSER_TESTS_GEAR_H
#define HAWSER_TESTS_GEAR_H

#include "tests/support/solids.h"
#include "tests/unit/scene_support.h"

/* `world` is more keys for that section, each after a comma. Nothing sleeps unless it says so. */
opened_scene gear_open(hw_numbers numbers, const char *world, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Steps with the script, at 60 Hz. */
void gear_run_to(opened_scene *scene, double seconds);

/* One more tick; false, without it, once that time has come. */
bool gear_tick_until(opened_scene *scene, double seconds);

hw_rope_id gear_rope(const hw_world *world, const char *name);
hw_body_id gear_body_id(const hw_world *world, const char *name);
hw_body_info gear_body(const hw_world *world, const char *name);
hw_grab_info gear_grab(const hw_world *world, const char *name);
hw_winch_info gear_winch(const hw_world *world, hw_rope_id rope, hw_place end);

/* Of the rope's last particle. */
hw_vec3 gear_end(const hw_world *world, hw_rope_id rope);
hw_vec3 gear_end_velocity(const hw_world *world, hw_rope_id rope);

/* How many of the last step's events have this type. */
uint32_t gear_events(const hw_world *world, hw_event_type type);

/* Through a checkpoint. */
hw_status gear_restore(hw_world *twin, const hw_world *world);

/* A body, and three ropes with every kind of winch and grab at work on them. */
void gear_add_variety(hw_world *world);

#endif
