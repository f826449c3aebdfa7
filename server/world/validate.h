/* Judges values that come from outside, whether in a command or in a checkpoint. */
#ifndef HAWSER_WORLD_VALIDATE_H
#define HAWSER_WORLD_VALIDATE_H

#include "world/state.h"

/* NaN fails each of these. */
hw_status hw_check_range(double value, double low, double high, const char *field, const char *unit,
                         hw_error *error);
hw_status hw_check_vector(hw_vec3 value, double limit, const char *field, const char *unit,
                          hw_error *error);

/* A command with a longer list could not be decoded. */
hw_status hw_check_list(const void *items, uint32_t count, const char *name, hw_error *error);

hw_status hw_check_wind(const hw_wind *wind, hw_error *error);
hw_status hw_check_settings(const hw_settings *settings, hw_error *error);

/* A rope's properties, each by itself. */
hw_status hw_check_rope(const hw_rope *rope, hw_error *error);

/* Whether the solver can carry a rope of valid properties, with its loads, in this world.
 * `load_field` is the member to blame for too much load. */
hw_status hw_check_rope_fits(const hw_settings *settings, const hw_rope *rope,
                             const char *load_field, hw_error *error);

/* Whether there is room for it under its name. */
hw_status hw_check_room(const hw_state *state, const hw_rope *rope, hw_error *error);

/* `kind` is a word, such as "rope". */
hw_status hw_fail_stale(const char *kind, uint32_t index, uint32_t generation, const char *field,
                        hw_error *error);

hw_status hw_check_rope_id(const hw_state *state, hw_rope_id id, const char *field,
                           hw_error *error);
hw_status hw_check_body_id(const hw_state *state, hw_body_id id, const char *field,
                           hw_error *error);
hw_status hw_check_collider_id(const hw_state *state, hw_collider_id id, const char *field,
                               hw_error *error);

hw_status hw_check_weave(const hw_weave *weave, hw_error *error);

#endif
