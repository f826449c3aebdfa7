/* The members of the commands for winches and grabs, with the tags of command.proto. */
#ifndef HAWSER_WORLD_RIGGING_FIELDS_H
#define HAWSER_WORLD_RIGGING_FIELDS_H

#include "base/fields.h"

extern const hw_field hw_winch_fields[];
extern const hw_field hw_reel_fields[];
extern const hw_field hw_brake_fields[];
extern const hw_field hw_lock_winch_fields[];
extern const hw_field hw_set_drum_fields[];
extern const hw_field hw_grab_def_fields[];
extern const hw_field hw_move_grab_fields[];
extern const hw_field hw_slide_grab_fields[];
extern const hw_field hw_release_grab_fields[];

#endif
