/* The members of hawser/net.h and of a rope's weave, with the tags of command.proto. */
#ifndef HAWSER_WORLD_NET_TABLE_H
#define HAWSER_WORLD_NET_TABLE_H

#include "base/fields.h"

extern const hw_field hw_net_id_fields[];
extern const hw_field hw_weave_fields[];
extern const hw_field hw_create_net_fields[];
extern const hw_field hw_remove_net_fields[];

#endif
