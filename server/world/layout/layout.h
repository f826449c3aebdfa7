/* Works out, in SI doubles, where a new rope's particles start and what each of them carries. */
#ifndef HAWSER_WORLD_LAYOUT_H
#define HAWSER_WORLD_LAYOUT_H

#include "world/state.h"

typedef struct hw_particle {
    hw_vec3 position;
    double distance;     /* m of rope from the start */
    double load;         /* kg */
    const hw_end *held;  /* NULL if it is free */
    const hw_hold *hold; /* that the rope has there already */
    hw_vec3 velocity;    /* beyond the whole rope's */
} hw_particle;

typedef enum hw_corner { HW_CORNER_MAY_BE_CUT, HW_CORNER_KEPT, HW_CORNER_GIVEN_UP } hw_corner;

/* A point of the path through start, via and end. */
typedef struct hw_waypoint {
    hw_end point;        /* its position is in the world, whatever holds it */
    const hw_end *given; /* in the def */
    double distance;
    uint32_t particle;
    bool has_particle; /* unless it only shapes the path */
    hw_corner corner;
} hw_waypoint;

typedef struct hw_layout {
    hw_particle *particles;
    hw_waypoint *path;
    uint32_t links, path_count;
    double linear_density;
    hw_vec3 gravity;
} hw_layout;

/* Of the path through start, via and end. */
static inline const hw_end *hw_path_point(const hw_rope_def *def, uint32_t index) {
    return index == 0               ? &def->start
           : index > def->via_count ? &def->end
                                    : &def->via[index - 1].point;
}

/* In a straight line to the next waypoint. */
double hw_leg_length(const hw_waypoint *from);

/* Shares out the links so that each pin and load has a particle. The path must have its points.
 * It fills in all but the particles' positions. */
hw_status hw_layout_divide(hw_layout *layout, const hw_rope_def *def, const hw_allocator *allocator,
                           hw_error *error);

void hw_layout_place(const hw_layout *layout);

/* Makes `led` the def with its path led round the solids that it cuts into beside via points.
 * Returns memory that `led` may use and the caller releases, or NULL for lack of it. */
hw_via *hw_layout_detours(const hw_state *state, const hw_rope *rope, const hw_rope_def *def,
                          hw_rope_def *led, const hw_allocator *allocator);

/* Divides and places a placed rope again, as its corners need. It fails only for lack of memory. */
hw_status hw_layout_keep_corners(const hw_state *state, const hw_rope *rope, hw_layout *layout,
                                 const hw_rope_def *def, const hw_allocator *allocator);

/* Fills in a seated rope's cells, and adds its holds, which must have been reserved. */
void hw_layout_write(hw_state *state, hw_rope *rope, const hw_layout *layout, hw_vec3 velocity);

/* Hangs the particles between two that have their positions, with each link at its rest length. */
void hw_layout_hang(const hw_layout *layout, uint32_t first, uint32_t last);

#endif
