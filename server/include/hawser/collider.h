/* Colliders: shapes that ropes lie on and wrap round, and that no rope can move. */
#ifndef HAWSER_COLLIDER_H
#define HAWSER_COLLIDER_H

#include <hawser/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_COLLIDERS 1000000
#define HW_MAX_TRIANGLES 4000000 /* in one world */

typedef enum hw_shape_kind {
    HW_SHAPE_PLANE = 1, /* solid below y = 0 */
    HW_SHAPE_SPHERE = 2,
    HW_SHAPE_CAPSULE = 3, /* along y */
    HW_SHAPE_BOX = 4,
    HW_SHAPE_MESH = 5,        /* a shell, with two sides; it cannot move */
    HW_SHAPE_HEIGHT_FIELD = 6 /* solid below; it cannot move */
} hw_shape_kind;

/* About its own centre and axes. What a kind does not use must be zero. */
typedef struct hw_shape {
    hw_shape_kind kind;
    double radius; /* of a sphere or a capsule */
    double length; /* between the centres of a capsule's ends */
    hw_vec3 size;  /* a box's full sizes; a height field's along x and z */
    uint64_t reserved[4];
} hw_shape;

hw_shape hw_shape_plane(void);
hw_shape hw_shape_sphere(double radius);
hw_shape hw_shape_capsule(double length, double radius);
hw_shape hw_shape_box(hw_vec3 size);
hw_shape hw_shape_mesh(void);
hw_shape hw_shape_height_field(double size_x, double size_z);

/* The word that scenes use, such as "height_field"; NULL for an unknown kind. */
const char *hw_shape_name(hw_shape_kind kind);

/* The shortest turn that takes the y axis to `direction`, as for a plane's normal. */
hw_quat hw_quat_from_up(hw_vec3 direction);

/* Degrees about the world's x axis, then its y, then its z. The same bits on every machine. */
hw_quat hw_quat_from_degrees(hw_vec3 degrees);

typedef struct hw_collider_def {
    uint32_t size;
    const char *name; /* unique among colliders, or NULL */
    hw_shape shape;
    hw_vec3 position;
    hw_quat rotation;
    double friction; /* a contact uses the geometric mean of its two sides */
    /* Two things touch if each has a layer that is in the other's mask. */
    uint32_t layers, mask;

    /* A mesh: three indices for each triangle. The world copies them. */
    const hw_vec3 *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, index_count;

    /* A height field: rows along z, each of `columns` heights along x, both from low to high.
     * It is centred on `position`, and may be turned only about y. The world copies them. */
    const double *heights;
    uint32_t height_count, columns;
} hw_collider_def;

void hw_collider_def_init(hw_collider_def *def, size_t size);

static inline hw_collider_def hw_collider_default(void) {
    hw_collider_def def;
    hw_collider_def_init(&def, sizeof def);
    return def;
}

uint32_t hw_collider_count(const hw_world *world);

/* Visits the colliders in order of index: start with a zero id, and go on while it returns true. */
bool hw_collider_next(const hw_world *world, hw_collider_id *collider);

bool hw_collider_find(const hw_world *world, const char *name, hw_collider_id *collider);

typedef struct hw_collider_info {
    uint32_t size;
    char name[HW_MAX_NAME + 1];
    hw_shape shape;
    hw_vec3 position;
    hw_quat rotation;
    double friction;
    uint32_t layers, mask;
    bool moving;
    uint32_t triangles;         /* of a mesh or a height field */
    uint32_t skipped_triangles; /* left out because they have no area */
} hw_collider_info;

hw_status hw_collider_describe_sized(const hw_world *world, hw_collider_id collider,
                                     hw_collider_info *info, size_t size);

static inline hw_status hw_collider_describe(const hw_world *world, hw_collider_id collider,
                                             hw_collider_info *info) {
    return hw_collider_describe_sized(world, collider, info, sizeof *info);
}

/* Writes three corners for each of at most `capacity` triangles from `first` on, in world
 * coordinates. Returns how many triangles it wrote. */
uint32_t hw_collider_triangles(const hw_world *world, hw_collider_id collider, uint32_t first,
                               hw_vec3 *corners, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
