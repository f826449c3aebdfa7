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
    bool hangs;          /* within a slack span */
} hw_particle;

/* In metres of rope. The particle must not be an end. */
static inline double hw_particle_weight(const hw_particle *at, double linear_density) {
    return ((at->distance - at[-1].distance) + (at[1].distance - at->distance)) / 2 +
           at->load / linear_density;
}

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

/* From one particle to a later one. */
typedef struct hw_stretch {
    uint32_t first, last;
} hw_stretch;

/* The plane in which the centre of a lying rope is. */
typedef struct hw_floor {
    hw_vec3 point, normal;
} hw_floor;

/* Where spare rope lies on a floor, seen along its span. The last two stay in the span's plane. */
typedef enum hw_loop {
    HW_LOOP_RIGHT,
    HW_LOOP_LEFT,
    HW_LOOP_FORWARDS,
    HW_LOOP_BACKWARDS,
    HW_LOOP_COUNT
} hw_loop;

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

/* Moves the slack of a placed rope out of the floors that it hangs into. */
void hw_layout_rest_on_floors(const hw_state *state, const hw_rope *rope, const hw_layout *layout);

/* Fills in a seated rope's cells, and adds its holds, which must have been reserved. */
void hw_layout_write(hw_state *state, hw_rope *rope, const hw_layout *layout, hw_vec3 velocity);

/* Hangs the particles between two that have their positions, with each link at its rest length. */
void hw_layout_hang(const hw_layout *layout, uint32_t first, uint32_t last);

/* As hanging does, but above a floor. If it fails, the span must be placed again. */
bool hw_layout_lay(const hw_layout *layout, hw_stretch span, const hw_floor *floor, hw_loop loop,
                   hw_stretch *lying);

#endif
