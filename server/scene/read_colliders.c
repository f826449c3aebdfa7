/* Reading the `colliders` section. */
#include "scene/read.h"

#include "base/error.h"
#include "scene/decimal.h"
#include "scene/entries.h"
#include "scene/pose.h"

#include <string.h>

#define FLAT_BOX_DEPTH 1.0 /* m, for a box that a 2D scene gives as [x, y] */

hw_status hw_begin_shape(hw_reading *reading, const hw_value *value, hw_shape_kind kind) {
    hw_scene_collider *collider = reading->collider;
    if (collider->shape.node != NULL) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected one shape in a %s, and this one also has %s",
                             collider->entry.noun, strrchr(collider->shape.path, '.') + 1);
    }
    collider->shape = *value;
    collider->def.shape = (hw_shape){.kind = kind};
    return HW_OK;
}

hw_status hw_read_size(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_read_number(reading, value, target));
    if (*(double *)target > 0) return HW_OK;
    return hw_value_expected(value, reading->error, "a size above 0");
}

hw_status hw_read_sizes(hw_reading *reading, const hw_value *value, void *target) {
    hw_vec3 *sizes = target;
    HW_TRY(hw_read_vector(reading, value, sizes));
    if (value->node->child_count == 2) sizes->z = FLAT_BOX_DEPTH;
    for (hw_value item = {0}; hw_value_next_item(value, &item);) {
        double size = 0;
        HW_TRY(hw_read_size(reading, &item, &size));
    }
    return HW_OK;
}

hw_status hw_read_angles(hw_reading *reading, const hw_value *value, void *target) {
    hw_vec3 *degrees = target;
    if (reading->scene->settings.plane == HW_PLANE_XY && value->node->kind == HW_NODE_TEXT) {
        *degrees = (hw_vec3){0};
        return hw_read_number(reading, value, &degrees->z);
    }
    if (hw_value_is_list_of(value, 3)) return hw_read_triple(reading, value, degrees);
    return hw_value_expected(value, reading->error, "degrees about each axis, as [x, y, z]");
}

hw_status hw_read_orientation(hw_reading *reading, const hw_value *value, void *target) {
    hw_vec3 degrees = {0};
    HW_TRY(hw_read_angles(reading, value, &degrees));
    *(hw_quat *)target = hw_quat_from_degrees(degrees);
    return HW_OK;
}

hw_status hw_read_layers(hw_reading *reading, const hw_value *value, void *target) {
    if (value->node->kind != HW_NODE_LIST) {
        return hw_value_expected(value, reading->error, "a list of layer numbers, as [0, 3]");
    }
    uint32_t bits = 0;
    for (hw_value item = {0}; hw_value_next_item(value, &item);) {
        uint64_t layer = 0;
        if (!hw_parse_count(hw_value_text(&item), &layer) || layer > 31) {
            return hw_value_expected(&item, reading->error, "a layer number from 0 to 31");
        }
        bits |= UINT32_C(1) << layer;
    }
    *(uint32_t *)target = bits;
    return HW_OK;
}

static hw_status read_plane(hw_reading *reading, const hw_value *value, void *target) {
    hw_vec3 normal = {0};
    HW_TRY(hw_begin_shape(reading, value, HW_SHAPE_PLANE));
    HW_TRY(hw_read_vector(reading, value, &normal));
    double length = hw_separation((hw_vec3){0}, normal);
    if (length == 0 || !isfinite(length)) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected a normal with a direction, such as [0, 1, 0]");
    }
    ((hw_scene_collider *)target)->upright = hw_quat_from_up(normal);
    return HW_OK;
}

hw_status hw_read_sphere(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_begin_shape(reading, value, HW_SHAPE_SPHERE));
    return hw_read_size(reading, value, &((hw_scene_collider *)target)->def.shape.radius);
}

hw_status hw_read_box(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_begin_shape(reading, value, HW_SHAPE_BOX));
    return hw_read_sizes(reading, value, &((hw_scene_collider *)target)->def.shape.size);
}

typedef struct capsule {
    hw_vec3 from, to;
    double radius;
} capsule;

/* Its ends are relative to `at`, and turn with `rotation`. */
hw_status hw_read_capsule(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"from", hw_read_vector, offsetof(capsule, from), true},
        {"to", hw_read_vector, offsetof(capsule, to), true},
        {"radius", hw_read_size, offsetof(capsule, radius), true},
        {0},
    };
    hw_scene_collider *collider = target;
    capsule read = {0};
    HW_TRY(hw_begin_shape(reading, value, HW_SHAPE_CAPSULE));
    HW_TRY(hw_read_map(reading, value, keys, &read));
    double length = hw_separation(read.from, read.to);
    if (length == 0) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected \"from\" and \"to\" to differ; or use a sphere");
    }
    hw_vec3 axis = hw_stepped(read.to, read.from, -1);
    hw_vec3 centre = hw_turned(collider->def.rotation, hw_stepped(read.from, axis, 0.5));
    collider->def.shape = hw_shape_capsule(length, read.radius);
    collider->def.position = hw_stepped(collider->def.position, centre, 1);
    collider->upright = hw_quat_from_up(axis);
    return HW_OK;
}

static uint64_t triangles_of(const hw_collider_def *def) {
    if (def->columns == 0) return def->index_count / 3;
    return 2 * (uint64_t)(def->columns - 1) * (def->height_count / def->columns - 1);
}

/* Checked entry by entry, because each may read a large file. */
static hw_status count_totals(hw_reading *reading, const hw_scene_collider *collider) {
    const hw_scene_entry *entry = &collider->entry;
    HW_TRY(hw_count(reading, entry, HW_TOTAL_COLLIDERS, 1));
    HW_TRY(hw_count(reading, entry, HW_TOTAL_TRIANGLES, triangles_of(&collider->def)));
    return hw_count(reading, entry, HW_TOTAL_VERTICES, collider->def.vertex_count);
}

#define IN_COLLIDER(member) offsetof(hw_scene_collider, member)

static const hw_key collider_keys[] = {
    {"name", hw_read_name, IN_COLLIDER(entry.name), false},
    {"at", hw_read_vector, IN_COLLIDER(def.position), false}, /* these two before a capsule */
    {"rotation", hw_read_orientation, IN_COLLIDER(def.rotation), false},
    {"plane", read_plane, 0, false},
    {"sphere", hw_read_sphere, 0, false},
    {"box", hw_read_box, 0, false},
    {"capsule", hw_read_capsule, 0, false},
    {"mesh", hw_read_mesh, 0, false},
    {"height_field", hw_read_height_field, 0, false},
    {"scale", hw_read_mesh_scale, 0, false},
    {"friction", hw_read_number, IN_COLLIDER(def.friction), false},
    {"layers", hw_read_layers, IN_COLLIDER(def.layers), false},
    {"mask", hw_read_layers, IN_COLLIDER(def.mask), false},
    {"repeat", hw_read_repeat, IN_COLLIDER(entry.repeat), false},
    {0},
};

static hw_status read_collider(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_collider *collider = reading->collider = target;
    *collider = (hw_scene_collider){.entry = {.value = *value, .noun = "collider"},
                                    .def = hw_collider_default(),
                                    .upright = {0, 0, 0, 1}};
    HW_TRY(hw_read_map(reading, value, collider_keys, collider));
    if (collider->shape.node == NULL) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected a shape: plane, sphere, box, capsule, mesh or height_field");
    }
    collider->def.rotation = hw_composed(collider->def.rotation, collider->upright);
    HW_TRY(hw_entry_enlist(reading->scene, &collider->entry, reading->error));
    return count_totals(reading, collider);
}

hw_status hw_read_colliders(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    return hw_read_list(reading, value, read_collider, sizeof(hw_scene_collider), &scene->colliders,
                        &scene->collider_count);
}

hw_status hw_read_collider_name(hw_reading *reading, const hw_value *value, void *target) {
    hw_collider_id *found = target;
    hw_entries colliders = hw_scene_colliders(reading->scene);
    const char *name = NULL;
    HW_TRY(hw_read_name(reading, value, &name));
    if (hw_entries_find(colliders, name, &found->index, &found->generation)) return HW_OK;
    return hw_entries_fail_unknown(colliders, value, reading->error);
}

hw_status hw_read_repeat(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"count", hw_read_positive_count, offsetof(hw_scene_repeat, count), true},
        {"step", hw_read_vector, offsetof(hw_scene_repeat, step), false},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}
