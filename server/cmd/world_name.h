/* What a world is called that comes from a file. */
#ifndef HAWSER_CMD_WORLD_NAME_H
#define HAWSER_CMD_WORLD_NAME_H

#include <hawser/types.h>

typedef struct cmd_world_name {
    char text[HW_MAX_NAME + 1];
} cmd_world_name;

/* A file's name without its folder and extension, cut to fit. */
cmd_world_name cmd_world_name_of(const char *path);

#endif
