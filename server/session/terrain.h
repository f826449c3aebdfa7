/* Telling a client the triangles of meshes and height fields, a piece at a time. */
#ifndef HAWSER_SESSION_TERRAIN_H
#define HAWSER_SESSION_TERRAIN_H

#include "session/roster.h"

/* All zero has been told nothing. */
typedef struct hw_terrain_reader {
    hw_roster_reader pass; /* over the roster's colliders */
    uint32_t next_triangle;
} hw_terrain_reader;

/* The next piece for a client that has the whole of a fresh roster, or false if it has them all. */
bool hw_terrain_read(const hw_roster *roster, const hw_view *view, hw_terrain_reader *reader,
                     hawser_Triangles *message);

#endif
