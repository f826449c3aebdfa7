/* The triangles of a mesh or a height field. They never change, so states share them. */
#ifndef HAWSER_COLLIDE_MESH_H
#define HAWSER_COLLIDE_MESH_H

#include "collide/tree.h"

/* What a mesh is made from, along its collider's own axes: vertices and indices, or heights. */
typedef struct hw_mesh_source {
    q32_vec3 *vertices;
    uint32_t *indices;
    q32 *heights;
    uint32_t vertex_count, index_count, height_count, columns;
} hw_mesh_source;

#define HW_NO_TWIN UINT32_MAX

typedef struct hw_face {
    q32_vec3 normal;
    uint32_t corners[3]; /* equal places have one number */
    uint32_t twins[3];   /* 3 f + k, if the edge is also edge k of face f */
    uint8_t sharp_edges;
} hw_face;

typedef struct hw_mesh {
    hw_mesh_source source;
    hw_frame frame;
    q32_vec3 half_sizes; /* of a height field */
    uint64_t digest;     /* of the source; for its owner to fill in */

    q32_vec3 *places; /* in the world */
    hw_face *faces;   /* a height field has two for each cell, row by row */
    uint32_t place_count, face_count, skipped;
    hw_bounds bounds;
    hw_tree tree; /* each item is a run of faces */
    uint32_t faces_per_item;

    uint32_t owners; /* changed atomically */
    hw_allocator allocator;
} hw_mesh;

uint32_t hw_mesh_source_triangles(const hw_mesh_source *source);

/* Copies a source whose counts and indices are valid. NULL if memory runs out. A height field that
 * has skipped faces is of no use. */
hw_mesh *hw_mesh_create(const hw_mesh_source *source, const hw_frame *frame, q32_vec3 half_sizes,
                        const hw_allocator *allocator);

/* The same mesh if it came from this allocator, and else a copy, or NULL if memory runs out. */
hw_mesh *hw_mesh_share(hw_mesh *mesh, const hw_allocator *allocator);
void hw_mesh_release(hw_mesh *mesh);

hw_triangle hw_mesh_triangle(const hw_mesh *mesh, uint32_t index);

/* From the start of edge k to the far corner of the face across it. False at a rim. */
bool hw_mesh_wing(const hw_mesh *mesh, uint32_t face, uint32_t k, q32_vec3 *wing);

/* From corner k to the far ends of the other faces' edges there, as many as fit. */
enum { HW_MAX_SPOKES = 32 };
uint32_t hw_mesh_spokes(const hw_mesh *mesh, uint32_t face, uint32_t k,
                        q32_vec3 spokes[HW_MAX_SPOKES]);

/* See hw_triangles_near. */
void hw_mesh_near(const hw_mesh *mesh, const hw_bounds *bounds,
                  void (*visit)(void *user, const hw_triangle *triangle), void *user);

/* Steps of hw_mesh_create. `numbers` gets the first place that equals each. False if memory runs
 * out. */
bool hw_mesh_weld(const hw_mesh *mesh, uint32_t *numbers);
bool hw_mesh_mark_edges(hw_mesh *mesh);

#endif
