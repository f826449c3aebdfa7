/* What an hw_end stands for in a world. */
#ifndef HAWSER_WORLD_ENDS_H
#define HAWSER_WORLD_ENDS_H

#include "world/state.h"

/* A pin, or a point on a collider or a body. */
hw_end hw_pulley_mount(const hw_state *state, const hw_pulley *pulley);

/* Where the point is in the world, and how its anchor is turned. What it names must exist. */
hw_vec3 hw_end_place(const hw_state *state, const hw_end *point);
hw_quat hw_end_rotation(const hw_state *state, const hw_end *point);

/* Whether what it names exists, and its offset and joint are sound. `name` is its field. */
hw_status hw_check_end(const hw_state *state, const hw_end *point, const char *name,
                       hw_error *error);

/* The end as it would be given, had the caller known where the point is. */
hw_end hw_end_in_place(const hw_state *state, hw_end to, hw_vec3 place);

bool hw_end_has_joint(const hw_end *point);

/* The hold for a point that is not free, all but its particle and its distance. */
hw_hold hw_end_hold(const hw_state *state, const hw_end *point);

/* Whether that hold needs a gear, and what is in it. `into_rope` is the way, in the world, in which
 * the rope leaves an end; it is NULL between the ends. */
bool hw_end_needs_gear(const hw_state *state, const hw_end *point, bool is_inner);
hw_tackle hw_end_tackle(const hw_state *state, const hw_end *point, const hw_vec3 *into_rope);

#endif
