/* Turning a rope's points into something to draw: a smooth curve, frames, a tube, or chain links.
 *
 * These need no client, keep no state and allocate nothing, so any thread may call them. Points and
 * material coordinates are as hwc_rope_points() and hwc_rope_materials() give them. An output must
 * not overlap an input. */
#ifndef HAWSER_DRAW_H
#define HAWSER_DRAW_H

#include <hawser/client_types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HWC_MAX_TUBE_SIDES 256

/* A rope's middle line. */
typedef struct hwc_line {
    const hwc_vec3 *points;
    const double *materials; /* for each point; NULL means the m along the line as it is drawn */
    uint32_t count;
} hwc_line;

/* A smooth curve through the points, with `steps` links for each of the line's. It writes at most
 * `capacity` points and material coordinates, and returns how many the curve has: 0 without a link
 * or a step. `materials` may be NULL. */
uint32_t hwc_line_smooth(hwc_line line, uint32_t steps, hwc_vec3 *points, double *materials,
                         uint32_t capacity);

/* Writes `count` points of that curve, evenly spaced in material from one end to the other. False
 * unless that is two at least, and the line has a link. `materials` may be NULL. */
bool hwc_line_resample(hwc_line line, hwc_vec3 *points, double *materials, uint32_t count);

/* Writes a rotation for each point, whose z axis lies along the line, and which twists as little
 * as it can from one to the next. The first is the least turn from `*carried`, and replaces it.
 * Keep one for each rope, all zero at first, and frames never flip as the rope swings. With NULL,
 * or all zero, the first frame's y axis is as near to up as it can be. */
void hwc_line_frames(hwc_line line, hwc_quat *carried, hwc_quat *frames);

typedef struct hwc_tube_def {
    uint32_t size;
    uint32_t sides;        /* 3 to HWC_MAX_TUBE_SIDES: 8 */
    double radius;         /* m: 0.01 */
    double texture_length; /* m of rope over which v grows by 1: 1 */
    hwc_vec3 origin;       /* is taken from each position, so that floats suffice far from zero */
    bool caps;             /* closes both ends: true */
    bool clockwise;        /* triangles as seen from outside, for left-handed engines */
} hwc_tube_def;

void hwc_tube_def_init(hwc_tube_def *def, size_t size);

static inline hwc_tube_def hwc_tube_default(void) {
    hwc_tube_def def;
    hwc_tube_def_init(&def, sizeof def);
    return def;
}

/* u runs from 0 to 1 round the tube, and v along it. */
typedef struct hwc_vertex {
    float position[3], normal[3], uv[2];
} hwc_vertex;

/* Each returns how many the tube has, and writes only if `capacity` is enough. They return 0 for a
 * def out of range, a line without a link, or more than 32 bits can count. The indices, three for
 * each triangle, stay the same for as long as the def and the count of points do. */
uint32_t hwc_tube_vertices(const hwc_tube_def *def, hwc_line line, const hwc_quat *frames,
                           hwc_vertex *out, uint32_t capacity);
uint32_t hwc_tube_indices(const hwc_tube_def *def, uint32_t point_count, uint32_t *out,
                          uint32_t capacity);

/* Where to draw a model of one link, which lies along z about its own origin. */
typedef struct hwc_instance {
    hwc_pose pose;  /* at the link's middle */
    double length;  /* m, as drawn: the scale along z for a model of 1 m */
    double stretch; /* that over its rest length: the scale for a model of that length */
    uint64_t reserved[2];
} hwc_instance;

/* Writes one for each link. Each is rolled `roll` degrees further than the last: 90 for a chain. */
void hwc_line_instances(hwc_line line, const hwc_quat *frames, double roll, hwc_instance *out);

/* An instance as a matrix of four columns, with `origin` taken from its position, for a model that
 * is `model_length` m long. */
void hwc_instance_matrix(const hwc_instance *instance, double model_length, hwc_vec3 origin,
                         float matrix[16]);

#ifdef __cplusplus
}
#endif
#endif
