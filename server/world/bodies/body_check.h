/* Judges bodies and pulleys, whether they come in a command or in a checkpoint. */
#ifndef HAWSER_WORLD_BODY_CHECK_H
#define HAWSER_WORLD_BODY_CHECK_H

#include "world/state.h"

/* All but its motion, and whether there is room for it. */
hw_status hw_check_body(const hw_state *state, const hw_body *record, hw_error *error);
hw_status hw_check_body_mass(hw_body_kind kind, double mass, hw_vec3 inertia, hw_error *error);

/* A caller's part with its rotation normalised, to be checked. */
hw_part hw_part_clean(const hw_shape *shape, hw_vec3 position, hw_quat rotation);
hw_status hw_check_part(const hw_part *part, hw_error *error);

/* What it rides must be known to exist. */
hw_status hw_check_pulley(const hw_state *state, const hw_pulley *record, hw_error *error);

hw_status hw_check_pulley_id(const hw_state *state, hw_pulley_id id, const char *field,
                             hw_error *error);

/* These take what a caller gives; a spin comes out in radians a second. */
hw_status hw_read_quat(hw_quat given, const char *field, hw_quat *unit, hw_error *error);
hw_status hw_read_spin(hw_vec3 degrees, hw_vec3 *spin, hw_error *error);

bool hw_quat_is_unit(hw_quat rotation);

#endif
