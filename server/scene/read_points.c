/* Reading a rope's ends and via points, and what they are fastened to. */
#include "scene/read.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/entries.h"
#include "scene/nets.h"
#include "scene/points.h"
#include "scene/pose.h"

#include <string.h>

static bool find_copy(hw_entries entries, const char *name, uint32_t *index, uint32_t *copy) {
    if (hw_entries_find(entries, name, index, copy)) return true;
    *copy = HW_MATCHING_COPY;
    return hw_entries_find_stem(entries, name, index);
}

/* A knot is a body to the world, so either key finds either. `expected` words the refusal. */
static hw_status read_body_or_knot(hw_reading *reading, const hw_value *value, hw_body_id *found,
                                   hw_entries expected) {
    const hw_scene *scene = reading->scene;
    const char *name = NULL;
    HW_TRY(hw_read_name(reading, value, &name));
    if (find_copy(hw_scene_bodies(scene), name, &found->index, &found->generation)) return HW_OK;
    if (hw_scene_find_net_knot(scene, name, found)) return HW_OK;
    if (!find_copy(hw_scene_knots(scene), name, &found->index, &found->generation))
        return hw_entries_fail_unknown(expected, value, reading->error);
    found->index += scene->body_count;
    return HW_OK;
}

hw_status hw_read_body_name(hw_reading *reading, const hw_value *value, void *target) {
    return read_body_or_knot(reading, value, target, hw_scene_bodies(reading->scene));
}

hw_status hw_read_knot_name(hw_reading *reading, const hw_value *value, void *target) {
    return read_body_or_knot(reading, value, target, hw_scene_knots(reading->scene));
}

static hw_status read_pulley_name(hw_reading *reading, const hw_value *value, void *target) {
    hw_pulley_id *found = target;
    hw_entries pulleys = hw_scene_pulleys(reading->scene);
    const char *name = NULL;
    HW_TRY(hw_read_name(reading, value, &name));
    if (find_copy(pulleys, name, &found->index, &found->generation)) return HW_OK;
    return hw_entries_fail_unknown(pulleys, value, reading->error);
}

/* One number is as much either way. */
static hw_status read_limit(hw_reading *reading, const hw_value *value, void *target) {
    hw_limit *limit = target;
    limit->on = true;
    if (value->node->kind == HW_NODE_TEXT) {
        HW_TRY(hw_read_number(reading, value, &limit->high));
        limit->low = 0 - limit->high;
        if (limit->high >= 0) return HW_OK;
    } else if (hw_value_is_list_of(value, 2)) {
        for (hw_value item = {0}; hw_value_next_item(value, &item);) {
            HW_TRY(hw_read_number(reading, &item, item.index == 0 ? &limit->low : &limit->high));
        }
        return HW_OK;
    }
    return hw_value_expected(value, reading->error, "degrees either way, or [low, high]");
}

static hw_status read_swing(hw_reading *reading, const hw_value *value, void *target) {
    hw_joint *joint = target;
    HW_TRY(read_limit(reading, value, &joint->swing_x));
    joint->swing_z = joint->swing_x;
    return HW_OK;
}

static const struct {
    const char *key;
    hw_end_kind kind;
    bool takes_offset;
} anchors[] = {
    {"collider", HW_END_COLLIDER, true}, {"body", HW_END_BODY, true}, {"knot", HW_END_BODY, false},
    {"pulley", HW_END_PULLEY, false},    {"pin", HW_END_PIN, false},  {"at", HW_END_FREE, false},
};

static hw_status find_anchor(hw_reading *reading, const hw_value *map, size_t *found) {
    *found = HW_COUNT_OF(anchors);
    hw_value culprit;
    for (size_t i = 0; i < HW_COUNT_OF(anchors); i++) {
        if (!hw_value_find(map, anchors[i].key, &culprit)) continue;
        if (*found == HW_COUNT_OF(anchors)) {
            *found = i;
        } else if (anchors[*found].takes_offset && anchors[i].kind <= HW_END_PIN) {
            return hw_value_fail(&culprit, reading->error, HW_INVALID,
                                 "a point on a %s takes \"offset\" instead", anchors[*found].key);
        } else {
            return hw_read_one_of(reading, map, anchors[*found].key, anchors[i].key);
        }
    }
    bool is_known = *found < HW_COUNT_OF(anchors);
    if (hw_value_find(map, "offset", &culprit) && !(is_known && anchors[*found].takes_offset)) {
        return hw_value_fail(&culprit, reading->error, HW_INVALID,
                             "expected the key \"collider\" or \"body\" beside it");
    }
    if (is_known) return HW_OK;
    return hw_value_fail(map, reading->error, HW_INVALID,
                         "expected the key \"pin\" or \"at\", or the name of what it is on");
}

hw_status hw_finish_point(hw_reading *reading, const hw_value *map, hw_end *point) {
    size_t anchor = 0;
    HW_TRY(find_anchor(reading, map, &anchor));
    point->kind = anchors[anchor].kind;
    if (point->kind != HW_END_COLLIDER) return HW_OK;

    /* These are written along the axes that the collider's `rotation` turns, which for a plane or
     * a capsule are not the shape's own. */
    hw_quat back = hw_reversed(reading->scene->colliders[point->collider.index].upright);
    point->position = hw_turned(back, point->position);
    point->joint.direction = hw_turned(back, point->joint.direction);
    return HW_OK;
}

#define POINT_KEYS(start)                                                                          \
    {"pin", hw_read_vector, (start) + offsetof(hw_end, position), false},                          \
        {"at", hw_read_vector, (start) + offsetof(hw_end, position), false},                       \
        {"mass", hw_read_number, (start) + offsetof(hw_end, mass), false},                         \
        {"body", hw_read_body_name, (start) + offsetof(hw_end, body), false},                      \
        {"knot", hw_read_knot_name, (start) + offsetof(hw_end, body), false},                      \
        {"collider", hw_read_collider_name, (start) + offsetof(hw_end, collider), false},          \
        {"pulley", read_pulley_name, (start) + offsetof(hw_end, pulley), false}, {                 \
        "offset", hw_read_vector, (start) + offsetof(hw_end, position), false                      \
    }

hw_status hw_read_end(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        POINT_KEYS(0),
        {"direction", hw_read_vector, offsetof(hw_end, joint.direction), false},
        {"clamped", hw_read_bool, offsetof(hw_end, joint.clamped), false},
        {"swing", read_swing, offsetof(hw_end, joint), false},
        {"swing_x", read_limit, offsetof(hw_end, joint.swing_x), false},
        {"swing_z", read_limit, offsetof(hw_end, joint.swing_z), false},
        {"twist", read_limit, offsetof(hw_end, joint.twist), false},
        {0},
    };
    if (value->node->kind != HW_NODE_MAP) {
        return hw_value_expected(value, reading->error, "{pin: [x, y, z]} or {at: [x, y, z]}");
    }
    HW_TRY(hw_read_map(reading, value, keys, target));
    return hw_finish_point(reading, value, target);
}

hw_status hw_read_via_point(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        POINT_KEYS(offsetof(hw_via, point)),
        {"distance", hw_read_positive, offsetof(hw_via, distance), false},
        {0},
    };
    hw_via *via = target;
    if (value->node->kind != HW_NODE_MAP) {
        return hw_read_vector(reading, value, &via->point.position);
    }
    HW_TRY(hw_read_map(reading, value, keys, via));
    return hw_finish_point(reading, value, &via->point);
}
