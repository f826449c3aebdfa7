/* The members of followers and pairs: as commands give them, and as the state keeps them. */
#ifndef HAWSER_WORLD_FOLLOWER_TABLE_H
#define HAWSER_WORLD_FOLLOWER_TABLE_H

#include "base/fields.h"

/* With the tags of command.proto. */
extern const hw_field hw_create_follower_fields[];
extern const hw_field hw_remove_follower_fields[];
extern const hw_field hw_move_follower_fields[];
extern const hw_field hw_set_contact_events_fields[];

/* With those of checkpoint.proto. */
extern const hw_field hw_follower_fields[];
extern const hw_field hw_pair_fields[];

#endif
