/* The worlds that a server starts with: all of them, or none and nothing changed on disk. */
#ifndef HAWSER_HOST_OPENING_H
#define HAWSER_HOST_OPENING_H

#include "host/live.h"

typedef struct hw_named_scene {
    const char *path;
    char name[HW_MAX_NAME + 1];
} hw_named_scene;

typedef struct hw_opening {
    const char *resume;           /* a folder of recordings; may be NULL */
    const hw_named_scene *scenes; /* each starts afresh, unless a world of its name resumes */
    uint32_t scene_count;
    uint32_t max_worlds;
} hw_opening;

/* A world that cannot resume is logged and left as it is, unless no other can either. */
hw_status hw_open_worlds(const hw_opening *opening, hw_live_rules *rules, hw_server *server,
                         hw_error *error);

#endif
