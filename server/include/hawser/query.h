/* Asking what lies along a ray or near a point. A rope counts as a chain of capsules of its radius.
 *
 * A query changes no state, and its answer is the same on every machine. Of two hits at one
 * distance a rope's comes first, then a collider's, then a body's, and then the lower index. */
#ifndef HAWSER_QUERY_H
#define HAWSER_QUERY_H

#include <hawser/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hw_query {
    uint32_t size;
    uint32_t mask; /* it finds what has a layer in this; all by default */
    hw_vec3 origin;
    hw_vec3 direction;             /* of a ray, at any length */
    double reach;                  /* m: a ray's length or a sphere's radius; infinite by default */
    bool ropes, colliders, bodies; /* what it looks at; all by default */
} hw_query;

void hw_query_init(hw_query *query, size_t size);

static inline hw_query hw_query_default(void) {
    hw_query query;
    hw_query_init(&query, sizeof query);
    return query;
}

typedef struct hw_hit {
    uint32_t size;
    hw_object_kind object;
    hw_rope_id rope; /* the ids of the other kinds are zero */
    hw_collider_id collider;
    hw_body_id body;
    double distance;       /* m from the origin */
    hw_vec3 point, normal; /* on the surface, and out of it */
    double along;          /* m of rope from its start, at rest length */
    uint32_t part;         /* a rope's link, a body's part, or as in hw_collider_triangles() */
} hw_hit;

hw_status hw_query_ray_sized(hw_world *world, const hw_query *query, hw_hit *hit, size_t size);
hw_status hw_query_nearest_sized(hw_world *world, const hw_query *query, hw_hit *hit, size_t size);
hw_status hw_query_overlap_sized(hw_world *world, const hw_query *query, hw_hit *hits,
                                 uint32_t capacity, uint32_t *count, size_t size);

/* The first hit along a ray, or HW_NOT_FOUND. A ray that starts inside something hits it there, at
 * distance 0, with a normal against the ray. */
static inline hw_status hw_query_ray(hw_world *world, const hw_query *query, hw_hit *hit) {
    return hw_query_ray_sized(world, query, hit, sizeof *hit);
}

/* The nearest surface within reach, or HW_NOT_FOUND. From inside, the distance is negative. */
static inline hw_status hw_query_nearest(hw_world *world, const hw_query *query, hw_hit *hit) {
    return hw_query_nearest_sized(world, query, hit, sizeof *hit);
}

/* The nearest point of each thing that meets the sphere. It writes the nearest `capacity` of them,
 * nearest first, and `count` gets how many there are in all. */
static inline hw_status hw_query_overlap(hw_world *world, const hw_query *query, hw_hit *hits,
                                         uint32_t capacity, uint32_t *count) {
    return hw_query_overlap_sized(world, query, hits, capacity, count, sizeof *hits);
}

#ifdef __cplusplus
}
#endif
#endif
