/* Works out, in SI doubles, where a new rope's particles start and what each of them carries. */
#ifndef HAWSER_WORLD_LAYOUT_H
#define HAWSER_WORLD_LAYOUT_H

#include "world/state.h"

typedef struct hw_particle {
    hw_vec3 position;
    double distance; /* m of rope from the start */
    double load;     /* kg */
    bool pinned;
} hw_particle;

/* A point of the path through start, via and end. */
typedef struct hw_waypoint {
    hw_end point;   /* its position is in the world, even on a collider */
    hw_vec3 offset; /* on a collider */
    double distance;
    uint32_t particle;
    bool has_particle; /* unless it only shapes the path */
} hw_waypoint;

typedef struct hw_layout {
    hw_particle *particles;
    hw_waypoint *path;
    uint32_t links, path_count;
    double linear_density;
    hw_vec3 gravity;
} hw_layout;

/* In a straight line to the next waypoint. */
double hw_leg_length(const hw_waypoint *from);

/* Shares out the links so that each pin and load has a particle. The path must have its points.
 * It fills in all but the particles' positions. */
hw_status hw_layout_divide(hw_layout *layout, const hw_rope_def *def, const hw_allocator *allocator,
                           hw_error *error);

void hw_layout_place(const hw_layout *layout);

/* Hangs the particles between two that have their positions, with each link at its rest length. */
void hw_layout_hang(const hw_layout *layout, uint32_t first, uint32_t last);

#endif
