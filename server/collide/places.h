/* Poses, bounds and triangles in the world: metres in Q32.32, for both number types. */
#ifndef HAWSER_COLLIDE_PLACES_H
#define HAWSER_COLLIDE_PLACES_H

#include "num/q32.h"

typedef struct hw_bounds {
    q32_vec3 low, high;
} hw_bounds;

/* Where a shape is at an instant, and how it is moving. */
typedef struct hw_frame {
    q32_vec3 centre;
    q32_vec3 axes[3];    /* the shape's x, y and z, as unit vectors */
    q32_vec3 move, turn; /* in a whole tick: metres, and radians about each of the world's axes */
} hw_frame;

/* Edge k runs from corner k to the next. Seen from the normal's side, the corners go anticlockwise.
 */
typedef struct hw_triangle {
    uint32_t index; /* in its collider */
    q32_vec3 corners[3];
    q32_vec3 normal; /* a unit vector; on a height field, out of the ground */
    /* Bit k is set if a rope can catch on edge k: it is a rim, or is not flat. On a height field a
     * hollow does not count. Of the triangles that share an edge, only one has the bit. */
    uint8_t sharp_edges;
    const struct hw_mesh *mesh; /* which knows its neighbours; NULL if it stands alone */
} hw_triangle;

/* Two things touch if each has a layer that is in the other's mask. */
static inline bool hw_layers_meet(uint32_t layers, uint32_t own_mask, uint32_t other_layers,
                                  uint32_t other_mask) {
    return (layers & other_mask) != 0 && (other_layers & own_mask) != 0;
}

#endif
