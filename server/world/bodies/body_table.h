/* The members of bodies and pulleys: as commands give them, and as the state keeps them. */
#ifndef HAWSER_WORLD_BODY_TABLE_H
#define HAWSER_WORLD_BODY_TABLE_H

#include "base/fields.h"

/* With the tags of command.proto. */
extern const hw_field hw_pulley_id_fields[];
extern const hw_field hw_joint_fields[];
extern const hw_field hw_part_fields[];
extern const hw_field hw_create_body_fields[];
extern const hw_field hw_remove_body_fields[];
extern const hw_field hw_push_body_fields[];
extern const hw_field hw_place_body_fields[];
extern const hw_field hw_report_body_fields[];
extern const hw_field hw_create_pulley_fields[];
extern const hw_field hw_remove_pulley_fields[];

/* With those of checkpoint.proto. */
extern const hw_field hw_body_fields[];
extern const hw_field hw_pulley_fields[];

#endif
