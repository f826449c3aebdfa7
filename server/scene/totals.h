/* Adding up what a scene asks for, so that too much is refused before any of it is built. */
#ifndef HAWSER_SCENE_TOTALS_H
#define HAWSER_SCENE_TOTALS_H

#include "scene/model.h"

typedef enum hw_total {
    HW_TOTAL_ROPES,
    HW_TOTAL_PARTICLES,
    HW_TOTAL_WAYPOINTS,
    HW_TOTAL_COLLIDERS,
    HW_TOTAL_TRIANGLES,
    HW_TOTAL_VERTICES,
    HW_TOTAL_BODIES,
    HW_TOTAL_PARTS,
    HW_TOTAL_PULLEYS,
    HW_TOTAL_FOLLOWERS,
    HW_TOTAL_COUNT
} hw_total;

struct hw_reading;

/* Adds `each` for every copy of the entry. */
hw_status hw_count(struct hw_reading *reading, const hw_scene_entry *entry, hw_total total,
                   uint64_t each);

/* Refuses a script whose commands would take too long to try on this world. */
hw_status hw_check_script_work(const hw_scene *scene, const hw_world *world, hw_error *error);

#endif
