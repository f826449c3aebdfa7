/* A rope that is pinned inside a collider runs through it to the surface, as if in a socket. */
#ifndef HAWSER_WORLD_SOCKETS_H
#define HAWSER_WORLD_SOCKETS_H

#include "world/colliders/colliders.h"

/* Whether the bounds reach such a socket of the rope's in a box, a sphere or a capsule. */
bool hw_meets_socket(const hw_state *state, const hw_rope *rope, const hw_solid *solid,
                     const hw_bounds *bounds);

#endif
