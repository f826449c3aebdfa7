/* Finds which faces of a mesh are neighbours, and so which edges a rope can catch on. */
#include "base/hash.h"
#include "base/memory.h"
#include "collide/mesh.h"
#include "collide/pose.h"

/* Normals this close are one plane, as far as a modelling tool's six digits can tell. */
#define FLAT Q32(1e-4)

/* Marks an entry whose edge has met a second face. */
#define PAIRED (UINT32_C(1) << 31)

/* Open addressing. An entry is a number plus one, and at least a third of them stay empty. */
typedef struct table {
    uint32_t *entries;
    uint32_t mask;
} table;

static table table_for(const hw_mesh *mesh, uint32_t count) {
    uint32_t size = 4;
    while (size < count + count / 2) size *= 2;
    return (table){hw_allocate(&mesh->allocator, size, sizeof(uint32_t)), size - 1};
}

bool hw_mesh_weld(const hw_mesh *mesh, uint32_t *numbers) {
    table seen = table_for(mesh, mesh->place_count);
    if (seen.entries == NULL) return false;
    for (uint32_t i = 0; i < mesh->place_count; i++) {
        q32_vec3 place = mesh->places[i];
        uint64_t hash = 0;
        for (int axis = 0; axis < 3; axis++) hash = hw_hash_word(hash, (uint64_t)place.axis[axis]);
        uint32_t at = (uint32_t)hw_hash_finish(hash) & seen.mask;
        while (seen.entries[at] != 0 && !place_equal(mesh->places[seen.entries[at] - 1], place))
            at = (at + 1) & seen.mask;
        if (seen.entries[at] == 0) seen.entries[at] = i + 1;
        numbers[i] = seen.entries[at] - 1;
    }
    hw_release(&mesh->allocator, seen.entries);
    return true;
}

/* Edge 3 f + k is edge k of face f. Its corner 0 is its start, 1 its end, and 2 lies opposite. */
static uint32_t corner_of(const hw_mesh *mesh, uint32_t edge, uint32_t corner) {
    return mesh->faces[edge / 3].corners[(edge + corner) % 3];
}

static uint64_t key_of(const hw_mesh *mesh, uint32_t edge) {
    uint64_t start = corner_of(mesh, edge, 0), end = corner_of(mesh, edge, 1);
    return start < end ? start << 32 | end : end << 32 | start;
}

static bool is_sharp_between(const hw_mesh *mesh, uint32_t edge, uint32_t other) {
    q32_vec3 normal = mesh->faces[edge / 3].normal, beyond = mesh->faces[other / 3].normal;
    bool wound_alike = corner_of(mesh, edge, 0) != corner_of(mesh, other, 0);
    q32_vec3 bend = wound_alike ? place_sub(normal, beyond) : place_add(normal, beyond);
    if (place_span(bend) <= FLAT) return false;
    if (mesh->source.columns == 0) return true;
    q32_vec3 onward =
        place_sub(mesh->places[corner_of(mesh, other, 2)], mesh->places[corner_of(mesh, edge, 0)]);
    return place_dot(normal, onward) < 0;
}

static void mark(hw_mesh *mesh, uint32_t edge, bool sharp) {
    uint8_t *bits = &mesh->faces[edge / 3].sharp_edges;
    *bits = (uint8_t)((*bits & ~(1U << edge % 3)) | (uint32_t)sharp << edge % 3);
}

bool hw_mesh_mark_edges(hw_mesh *mesh) {
    table seen = table_for(mesh, 3 * mesh->face_count);
    if (seen.entries == NULL) return false;
    for (uint32_t edge = 0; edge < 3 * mesh->face_count; edge++) {
        uint64_t key = key_of(mesh, edge);
        uint32_t at = (uint32_t)hw_hash_finish(key) & seen.mask;
        while (seen.entries[at] != 0 && key_of(mesh, (seen.entries[at] & ~PAIRED) - 1) != key)
            at = (at + 1) & seen.mask;
        uint32_t *entry = &seen.entries[at];
        if (*entry == 0) {
            *entry = edge + 1;
            mark(mesh, edge, true);
            continue;
        }
        /* Three faces on one edge cannot all lie flat. */
        uint32_t first = (*entry & ~PAIRED) - 1;
        mark(mesh, first, (*entry & PAIRED) != 0 || is_sharp_between(mesh, edge, first));
        mesh->faces[first / 3].twins[first % 3] = edge;
        mesh->faces[edge / 3].twins[edge % 3] = first;
        *entry |= PAIRED;
    }
    hw_release(&mesh->allocator, seen.entries);
    return true;
}

bool hw_mesh_wing(const hw_mesh *mesh, uint32_t face, uint32_t k, q32_vec3 *wing) {
    uint32_t twin = mesh->faces[face].twins[k];
    if (twin == HW_NO_TWIN) return false;
    *wing = place_sub(mesh->places[corner_of(mesh, twin, 2)],
                      mesh->places[mesh->faces[face].corners[k]]);
    return true;
}

/* Goes round the corner from face to face, and the other way too if it comes to a rim. */
uint32_t hw_mesh_spokes(const hw_mesh *mesh, uint32_t face, uint32_t k,
                        q32_vec3 spokes[HW_MAX_SPOKES]) {
    uint32_t hub = mesh->faces[face].corners[k], count = 0;
    for (uint32_t way = 0; way < 2; way++) {
        uint32_t edge = mesh->faces[face].twins[(k + 2 * way) % 3];
        while (edge != HW_NO_TWIN) {
            if (edge / 3 == face || count == HW_MAX_SPOKES) return count;
            spokes[count++] = place_sub(mesh->places[corner_of(mesh, edge, 2)], mesh->places[hub]);
            uint32_t onward = edge + (corner_of(mesh, edge, 0) == hub ? 2 : 1);
            edge = mesh->faces[edge / 3].twins[onward % 3];
        }
    }
    return count;
}
