/* The members of the commands in hawser/edit.h, with the tags of command.proto. */
#ifndef HAWSER_WORLD_EDIT_TABLE_H
#define HAWSER_WORLD_EDIT_TABLE_H

#include "base/fields.h"

extern const hw_field hw_cut_fields[];
extern const hw_field hw_remove_stretch_fields[];
extern const hw_field hw_join_fields[];
extern const hw_field hw_tie_fields[];
extern const hw_field hw_untie_fields[];
extern const hw_field hw_burn_fields[];
extern const hw_field hw_set_rope_fields[];
extern const hw_field hw_pause_fields[];
extern const hw_field hw_teleport_fields[];
extern const hw_field hw_impulse_fields[];
extern const hw_field hw_explode_fields[];

#endif
