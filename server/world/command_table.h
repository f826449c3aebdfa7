/* What each type of command is called, and which members it has. */
#ifndef HAWSER_WORLD_COMMAND_TABLE_H
#define HAWSER_WORLD_COMMAND_TABLE_H

#include "base/fields.h"

#include <hawser/command.h>

/* Describes the command's member of `as`, with the tags of command.proto. NULL if unknown. */
const hw_field *hw_command_fields(hw_command_type type);

extern const hw_field hw_bending_fields[];
extern const hw_field hw_quat_fields[];
extern const hw_field hw_shape_fields[];
extern const hw_field hw_rope_id_fields[];
extern const hw_field hw_collider_id_fields[];
extern const hw_field hw_end_fields[];
extern const hw_field hw_body_id_fields[];

#endif
