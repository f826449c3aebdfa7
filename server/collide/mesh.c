#include "collide/mesh.h"

#include "base/memory.h"
#include "collide/pose.h"

enum { FIELD_FACES_PER_ITEM = 8 };

uint32_t hw_mesh_source_triangles(const hw_mesh_source *source) {
    if (source->columns == 0) return source->index_count / 3;
    return 2 * (source->columns - 1) * (source->height_count / source->columns - 1);
}

static void *duplicate(const hw_mesh *mesh, const void *items, size_t count, size_t item_size) {
    void *copy = hw_allocate(&mesh->allocator, count, item_size);
    if (copy != NULL) hw_copy_items(copy, items, count, item_size);
    return copy;
}

static bool take_memory(hw_mesh *mesh, const hw_mesh_source *given) {
    hw_mesh_source *source = &mesh->source;
    *source = *given;
    source->vertices = duplicate(mesh, given->vertices, given->vertex_count, sizeof(q32_vec3));
    source->indices = duplicate(mesh, given->indices, given->index_count, sizeof(uint32_t));
    source->heights = duplicate(mesh, given->heights, given->height_count, sizeof(q32));
    mesh->place_count = given->vertex_count + given->height_count;
    mesh->places = hw_allocate(&mesh->allocator, mesh->place_count, sizeof(q32_vec3));
    mesh->faces = hw_allocate(&mesh->allocator, hw_mesh_source_triangles(given), sizeof(hw_face));
    return source->vertices != NULL && source->indices != NULL && source->heights != NULL &&
           mesh->places != NULL && mesh->faces != NULL;
}

/* Skips a face that is no wider than rounding can make a line. */
static void add_face(hw_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const q32_vec3 edges[3] = {place_sub(mesh->places[b], mesh->places[a]),
                               place_sub(mesh->places[c], mesh->places[b]),
                               place_sub(mesh->places[a], mesh->places[c])};
    int longest = 0;
    for (int k = 1; k < 3; k++) {
        if (place_span(edges[k]) > place_span(edges[longest])) longest = k;
    }
    q32_vec3 across = hw_place_cross(hw_place_direction(edges[longest]), edges[(longest + 1) % 3]);
    if (place_span(across) <= Q32(1e-8) + (place_span(edges[longest]) >> 29)) {
        mesh->skipped++;
    } else {
        mesh->faces[mesh->face_count++] = (hw_face){
            hw_place_direction(across), {a, b, c}, {HW_NO_TWIN, HW_NO_TWIN, HW_NO_TWIN}, 0};
    }
}

static bool add_indexed_faces(hw_mesh *mesh) {
    const hw_mesh_source *source = &mesh->source;
    for (uint32_t i = 0; i < source->vertex_count; i++) {
        mesh->places[i] = hw_frame_place(&mesh->frame, source->vertices[i]);
    }
    uint32_t *numbers = hw_allocate(&mesh->allocator, mesh->place_count, sizeof *numbers);
    bool welded = numbers != NULL && hw_mesh_weld(mesh, numbers);
    for (uint32_t i = 0; welded && i < source->index_count; i += 3) {
        const uint32_t *corners = &source->indices[i];
        add_face(mesh, numbers[corners[0]], numbers[corners[1]], numbers[corners[2]]);
    }
    hw_release(&mesh->allocator, numbers);
    mesh->faces_per_item = 1;
    return welded;
}

static void add_field_faces(hw_mesh *mesh) {
    uint32_t columns = mesh->source.columns, rows = mesh->source.height_count / columns;
    q32 half_x = mesh->half_sizes.axis[0], half_z = mesh->half_sizes.axis[2];
    for (uint32_t row = 0, at = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++, at++) {
            q32_vec3 offset = {{hw_share_of(2 * half_x, column, columns - 1) - half_x,
                                mesh->source.heights[at],
                                hw_share_of(2 * half_z, row, rows - 1) - half_z}};
            mesh->places[at] = hw_frame_place(&mesh->frame, offset);
            if (row == 0 || column == 0) continue;
            add_face(mesh, at - columns - 1, at - 1, at);
            add_face(mesh, at - columns - 1, at, at - columns);
        }
    }
    mesh->faces_per_item = FIELD_FACES_PER_ITEM;
}

/* It also gathers the bounds of the whole. */
static hw_bounds bounds_of_run(void *user, uint32_t item) {
    hw_mesh *mesh = user;
    uint32_t run = mesh->faces_per_item;
    q32_vec3 first = mesh->places[mesh->faces[item * run].corners[0]];
    hw_bounds bounds = {first, first};
    for (uint32_t i = item * run; i < (item + 1) * run && i < mesh->face_count; i++) {
        for (int k = 0; k < 3; k++) {
            hw_bounds_include(&bounds, mesh->places[mesh->faces[i].corners[k]]);
        }
    }
    if (item == 0) mesh->bounds = bounds;
    hw_bounds_include(&mesh->bounds, bounds.low);
    hw_bounds_include(&mesh->bounds, bounds.high);
    return bounds;
}

static bool plant_tree(hw_mesh *mesh) {
    uint32_t items = (mesh->face_count + mesh->faces_per_item - 1) / mesh->faces_per_item;
    if (!hw_tree_reserve(&mesh->tree, items, &mesh->allocator)) return false;
    hw_tree_build(&mesh->tree, items, bounds_of_run, mesh);
    return true;
}

static bool build(hw_mesh *mesh, const hw_mesh_source *source) {
    if (!take_memory(mesh, source)) return false;
    if (source->columns != 0) {
        add_field_faces(mesh);
    } else if (!add_indexed_faces(mesh)) {
        return false;
    }
    return hw_mesh_mark_edges(mesh) && plant_tree(mesh);
}

hw_mesh *hw_mesh_create(const hw_mesh_source *source, const hw_frame *frame, q32_vec3 half_sizes,
                        const hw_allocator *allocator) {
    hw_mesh *mesh = hw_allocate(allocator, 1, sizeof *mesh);
    if (mesh == NULL) return NULL;
    *mesh =
        (hw_mesh){.frame = *frame, .half_sizes = half_sizes, .owners = 1, .allocator = *allocator};
    if (build(mesh, source)) return mesh;
    hw_mesh_release(mesh);
    return NULL;
}

hw_mesh *hw_mesh_share(hw_mesh *mesh, const hw_allocator *allocator) {
    const hw_allocator *own = &mesh->allocator;
    if (own->allocate == allocator->allocate && own->release == allocator->release &&
        own->user == allocator->user) {
        __atomic_fetch_add(&mesh->owners, 1, __ATOMIC_RELAXED);
        return mesh;
    }
    hw_mesh *copy = hw_mesh_create(&mesh->source, &mesh->frame, mesh->half_sizes, allocator);
    if (copy != NULL) copy->digest = mesh->digest;
    return copy;
}

void hw_mesh_release(hw_mesh *mesh) {
    if (mesh == NULL || __atomic_fetch_sub(&mesh->owners, 1, __ATOMIC_ACQ_REL) != 1) return;
    hw_allocator allocator = mesh->allocator;
    hw_tree_release(&mesh->tree, &allocator);
    hw_release(&allocator, mesh->source.vertices);
    hw_release(&allocator, mesh->source.indices);
    hw_release(&allocator, mesh->source.heights);
    hw_release(&allocator, mesh->places);
    hw_release(&allocator, mesh->faces);
    hw_release(&allocator, mesh);
}
