/* Reading the shapes that are made of triangles: meshes and height fields. */
#include "scene/read.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/decimal.h"
#include "scene/obj.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdio.h>

enum { SHOWN_PATH_SIZE = 100 };

static hw_status read_mesh_file(hw_reading *reading, const hw_value *value, hw_collider_def *def) {
    const hw_scene_files *files = &reading->files;
    const char *path = hw_value_text(value);
    if (*path == '\0') {
        return hw_value_expected(value, reading->error,
                                 "the path of an OBJ file, or {vertices, triangles}");
    }
    char shown[SHOWN_PATH_SIZE]; /* short enough to leave room for the cause */
    hw_printable(path, shown, sizeof shown);
    if (files->read == NULL) {
        return hw_value_fail(value, reading->error, HW_UNSUPPORTED,
                             "%s: this program gives scenes no way to read files", shown);
    }
    void *bytes = NULL;
    size_t size = 0;
    hw_error cause = {0};
    hw_status status = files->read(files->user, path, &bytes, &size, &cause);
    if (status != HW_OK) {
        return hw_value_fail(value, reading->error, status, "%s: %s", shown, cause.message);
    }
    if ((reading->mesh_bytes += size) <= HW_MAX_SCENE_MESH_BYTES) {
        status = hw_obj_read(shown, bytes, size, &value->document->allocator, def, &cause);
    } else {
        status = hw_fail(&cause, HW_LIMIT, NULL, "expected at most %d bytes of mesh files in all",
                         HW_MAX_SCENE_MESH_BYTES);
    }
    if (files->release != NULL) files->release(files->user, bytes);
    if (status == HW_OK) return HW_OK;
    return hw_value_fail(value, reading->error, status, "%s", cause.message);
}

static hw_status read_vertices(hw_reading *reading, const hw_value *value, void *target) {
    hw_collider_def *def = target;
    return hw_read_list(reading, value, hw_read_triple, sizeof(hw_vec3), &def->vertices,
                        &def->vertex_count);
}

static hw_status read_triangle(hw_reading *reading, const hw_value *value, void *target) {
    uint32_t *indices = target, vertex_count = reading->collider->def.vertex_count;
    if (!hw_value_is_list_of(value, 3)) {
        return hw_value_expected(value, reading->error, "three indices of vertices, as [0, 1, 2]");
    }
    for (hw_value item = {0}; hw_value_next_item(value, &item);) {
        uint64_t index = 0;
        if (!hw_parse_count(hw_value_text(&item), &index) || index >= vertex_count) {
            char what[80];
            (void)snprintf(what, sizeof what,
                           "an index, from 0, of one of the %" PRIu32 " vertices", vertex_count);
            return hw_value_expected(&item, reading->error, what);
        }
        indices[item.index] = (uint32_t)index;
    }
    return HW_OK;
}

static hw_status read_triangles(hw_reading *reading, const hw_value *value, void *target) {
    hw_collider_def *def = target;
    uint32_t count = 0;
    HW_TRY(hw_read_list(reading, value, read_triangle, sizeof(uint32_t[3]), &def->indices, &count));
    def->index_count = 3 * count;
    return count > 0 ? HW_OK : hw_value_expected(value, reading->error, "at least one triangle");
}

hw_status hw_read_mesh(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"vertices", read_vertices, 0, true},
        {"triangles", read_triangles, 0, true},
        {0},
    };
    hw_scene_collider *collider = target;
    HW_TRY(hw_begin_shape(reading, value, HW_SHAPE_MESH));
    if (value->node->kind != HW_NODE_MAP) return read_mesh_file(reading, value, &collider->def);
    return hw_read_map(reading, value, keys, &collider->def);
}

hw_status hw_read_mesh_scale(hw_reading *reading, const hw_value *value, void *target) {
    hw_collider_def *def = &((hw_scene_collider *)target)->def;
    if (def->shape.kind != HW_SHAPE_MESH) {
        return hw_value_fail(value, reading->error, HW_INVALID, "only a mesh takes a scale");
    }
    hw_vec3 scale = {0};
    if (value->node->kind == HW_NODE_LIST) {
        HW_TRY(hw_read_sizes(reading, value, &scale));
    } else {
        HW_TRY(hw_read_positive(reading, value, &scale.x));
        scale.y = scale.z = scale.x;
    }
    hw_vec3 *vertices = (hw_vec3 *)def->vertices;
    for (uint32_t i = 0; i < def->vertex_count; i++) {
        hw_vec3 vertex = vertices[i];
        vertices[i] = (hw_vec3){vertex.x * scale.x, vertex.y * scale.y, vertex.z * scale.z};
    }
    return HW_OK;
}

static hw_status read_field_size(hw_reading *reading, const hw_value *value, void *target) {
    hw_vec3 *size = &((hw_collider_def *)target)->shape.size;
    if (!hw_value_is_list_of(value, 2)) return hw_value_expected(value, reading->error, "[x, z]");
    for (hw_value item = {0}; hw_value_next_item(value, &item);) {
        HW_TRY(hw_read_size(reading, &item, item.index == 0 ? &size->x : &size->z));
    }
    return HW_OK;
}

static hw_status check_row(hw_reading *reading, const hw_value *row, uint32_t columns) {
    if (columns < 2) return hw_value_expected(row, reading->error, "a row of at least 2 heights");
    if (hw_value_is_list_of(row, columns)) return HW_OK;
    char what[64];
    (void)snprintf(what, sizeof what, "a row of %" PRIu32 " heights, like the first", columns);
    return hw_value_expected(row, reading->error, what);
}

static hw_status read_heights(hw_reading *reading, const hw_value *value, void *target) {
    hw_collider_def *def = target;
    if (value->node->kind != HW_NODE_LIST || value->node->child_count < 2) {
        return hw_value_expected(value, reading->error, "a list of at least 2 rows of heights");
    }
    uint32_t capacity = 0;
    for (hw_value row = {0}; hw_value_next_item(value, &row);) {
        if (row.index == 0 && row.node->kind == HW_NODE_LIST) def->columns = row.node->child_count;
        HW_TRY(check_row(reading, &row, def->columns));
        if (!hw_reserve(&value->document->allocator, &def->heights, &capacity,
                        def->height_count + def->columns, sizeof(double))) {
            return hw_fail_memory(reading->error);
        }
        for (hw_value item = {0}; hw_value_next_item(&row, &item);) {
            HW_TRY(hw_read_number(reading, &item, (double *)&def->heights[def->height_count++]));
        }
    }
    return HW_OK;
}

hw_status hw_read_height_field(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"size", read_field_size, 0, true},
        {"heights", read_heights, 0, true},
        {0},
    };
    HW_TRY(hw_begin_shape(reading, value, HW_SHAPE_HEIGHT_FIELD));
    return hw_read_map(reading, value, keys, &((hw_scene_collider *)target)->def);
}
