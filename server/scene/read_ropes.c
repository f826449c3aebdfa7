/* Reading the `ropes` section. */
#include "scene/read.h"

#include "base/error.h"
#include "scene/entries.h"
#include "scene/pose.h"

static hw_status read_pin(hw_reading *reading, const hw_value *value, void *target) {
    hw_end *end = target;
    end->kind = HW_END_PIN;
    return hw_read_vector(reading, value, &end->position);
}

/* An offset is written along the axes that the collider's `rotation` turns, which for a plane or a
 * capsule are not the shape's own. */
static hw_status finish_point(hw_reading *reading, const hw_value *map, hw_end *point) {
    hw_value culprit;
    if (!hw_value_find(map, "collider", NULL)) {
        if (!hw_value_find(map, "offset", &culprit))
            return hw_read_one_of(reading, map, "pin", "at");
        return hw_value_fail(&culprit, reading->error, HW_INVALID,
                             "expected the key \"collider\" beside it");
    }
    if (hw_value_find(map, "pin", &culprit) || hw_value_find(map, "at", &culprit)) {
        return hw_value_fail(&culprit, reading->error, HW_INVALID,
                             "a point on a collider takes \"offset\" instead");
    }
    hw_quat upright = reading->scene->colliders[point->collider.index].upright;
    point->kind = HW_END_COLLIDER;
    point->position = hw_turned(hw_reversed(upright), point->position);
    return HW_OK;
}

static hw_status read_end(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"pin", read_pin, 0, false},
        {"at", hw_read_vector, offsetof(hw_end, position), false},
        {"mass", hw_read_number, offsetof(hw_end, mass), false},
        {"body", hw_read_unsupported, 0, false},
        {"collider", hw_read_collider_name, offsetof(hw_end, collider), false},
        {"offset", hw_read_vector, offsetof(hw_end, position), false},
        {0},
    };
    if (value->node->kind != HW_NODE_MAP) {
        return hw_value_expected(value, reading->error, "{pin: [x, y, z]} or {at: [x, y, z]}");
    }
    HW_TRY(hw_read_map(reading, value, keys, target));
    return finish_point(reading, value, target);
}

static hw_status read_via_point(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"pin", read_pin, offsetof(hw_via, point), false},
        {"at", hw_read_vector, offsetof(hw_via, point.position), false},
        {"mass", hw_read_number, offsetof(hw_via, point.mass), false},
        {"distance", hw_read_positive, offsetof(hw_via, distance), false},
        {"collider", hw_read_collider_name, offsetof(hw_via, point.collider), false},
        {"offset", hw_read_vector, offsetof(hw_via, point.position), false},
        {"pulley", hw_read_unsupported, 0, false},
        {0},
    };
    hw_via *via = target;
    if (value->node->kind != HW_NODE_MAP) {
        return hw_read_vector(reading, value, &via->point.position);
    }
    HW_TRY(hw_read_map(reading, value, keys, via));
    return finish_point(reading, value, &via->point);
}

static hw_status read_via(hw_reading *reading, const hw_value *value, void *target) {
    hw_rope_def *def = target;
    return hw_read_list(reading, value, read_via_point, sizeof(hw_via), &def->via, &def->via_count);
}

static hw_status read_load(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"distance", hw_read_number, offsetof(hw_load, distance), true},
        {"mass", hw_read_number, offsetof(hw_load, mass), true},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}

static hw_status read_loads(hw_reading *reading, const hw_value *value, void *target) {
    hw_rope_def *def = target;
    return hw_read_list(reading, value, read_load, sizeof(hw_load), &def->loads, &def->load_count);
}

static hw_status read_collision(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"none", "fast", "accurate", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_collision *)target = (hw_collision)(HW_COLLISION_NONE + index);
    return HW_OK;
}

#define IN_DEF(member) offsetof(hw_scene_rope, def.member)

static const hw_key rope_keys[] = {
    {"name", hw_read_name, offsetof(hw_scene_rope, entry.name), false},
    {"solver", hw_read_solver, IN_DEF(solver), false}, /* before any key that it may refuse */
    {"passes", hw_read_positive_count, IN_DEF(passes), false},
    {"length", hw_read_number, IN_DEF(length), false},
    {"links", hw_read_count, IN_DEF(links), false},
    {"linear_density", hw_read_number, IN_DEF(linear_density), false},
    {"radius", hw_read_number, IN_DEF(radius), false},
    {"drag", hw_read_number, IN_DEF(drag), false},
    {"friction", hw_read_number, IN_DEF(friction), false},
    {"collision", read_collision, IN_DEF(collision), false},
    {"contact_damping", hw_read_number, IN_DEF(contact_damping), false},
    {"layers", hw_read_layers, IN_DEF(layers), false},
    {"mask", hw_read_layers, IN_DEF(mask), false},
    {"stiffness", hw_read_positive, IN_DEF(stiffness), false},
    {"max_tension", hw_read_positive, IN_DEF(max_tension), false},
    {"break_force", hw_read_unsupported, 0, false},
    {"velocity", hw_read_vector, IN_DEF(velocity), false},
    {"start", read_end, IN_DEF(start), true},
    {"via", read_via, offsetof(hw_scene_rope, def), false},
    {"end", read_end, IN_DEF(end), true},
    {"loads", read_loads, offsetof(hw_scene_rope, def), false},
    {"repeat", hw_read_repeat, offsetof(hw_scene_rope, entry.repeat), false},
    {0},
};

static hw_vec3 place_of(const hw_scene *scene, const hw_end *point) {
    if (point->kind != HW_END_COLLIDER) return point->position;
    const hw_scene_collider *collider = &scene->colliders[point->collider.index];
    hw_vec3 centre =
        hw_stepped(collider->def.position, collider->entry.repeat.step, point->collider.generation);
    return hw_stepped(centre, hw_turned(collider->def.rotation, point->position), 1);
}

static double path_length(const hw_scene *scene, const hw_rope_def *def) {
    double length = 0;
    hw_vec3 from = place_of(scene, &def->start);
    for (uint32_t i = 0; i <= def->via_count; i++) {
        hw_vec3 to = place_of(scene, i < def->via_count ? &def->via[i].point : &def->end);
        length += hw_separation(from, to);
        from = to;
    }
    return length;
}

/* The world would let such a rope fall through the collider without a word. */
static hw_status check_contact(hw_reading *reading, const hw_scene_rope *rope) {
    bool has_contact = reading->solver != HW_SOLVER_VERLET && reading->solver != HW_SOLVER_XPBD;
    if (has_contact || rope->def.collision == HW_COLLISION_NONE) return HW_OK;
    for (uint32_t i = 0; i < reading->scene->collider_count; i++) {
        const hw_scene_collider *collider = &reading->scene->colliders[i];
        if (!(rope->def.layers & collider->def.mask) || !(rope->def.mask & collider->def.layers)) {
            continue;
        }
        char name[HW_MAX_NAME + 1], other[HW_MAX_NAME + 1];
        hw_entry_name(&rope->entry, 0, name);
        hw_entry_name(&collider->entry, 0, other);
        hw_value culprit = rope->entry.value;
        hw_value_find(&rope->entry.value, "solver", &culprit);
        return hw_value_fail(&culprit, reading->error, HW_UNSUPPORTED,
                             "the %s solver has no contact, but rope \"%s\" could touch collider "
                             "\"%s\"; give the rope \"collision: none\" or \"solver: direct\"",
                             hw_solver_name(reading->solver), name, other);
    }
    return HW_OK;
}

static hw_status read_rope(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_rope *rope = target;
    *rope = (hw_scene_rope){.entry = {.value = *value, .noun = "rope"}, .def = hw_rope_default()};
    reading->solver = reading->scene->settings.solver;
    HW_TRY(hw_read_map(reading, value, rope_keys, rope));

    if (!hw_value_find(value, "length", NULL)) {
        rope->def.length = path_length(reading->scene, &rope->def);
        if (rope->def.length == 0) {
            return hw_value_fail(value, reading->error, HW_INVALID,
                                 "expected the key \"length\", as both ends are at one point");
        }
    }
    HW_TRY(hw_entry_check_name(&rope->entry, reading->error));
    return check_contact(reading, rope);
}

/* The world would refuse these too, but only after building all that fits. */
static hw_status check_totals(hw_reading *reading, const hw_scene *scene) {
    uint64_t ropes = 0, particles = 0, waypoints = 0;
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        const hw_scene_rope *rope = &scene->ropes[i];
        uint64_t copies = hw_entry_copies(&rope->entry);
        ropes += copies;
        if (rope->def.links <= HW_MAX_LINKS) particles += copies * (rope->def.links + 1);
        waypoints += copies * (rope->def.via_count + rope->def.load_count);

        if (ropes > HW_MAX_ROPES) {
            return hw_entry_fail_total(&rope->entry, "ropes", HW_MAX_ROPES, ropes, reading->error);
        }
        if (particles > HW_MAX_PARTICLES) {
            return hw_entry_fail_total(&rope->entry, "particles", HW_MAX_PARTICLES, particles,
                                       reading->error);
        }
        if (waypoints > HW_MAX_PARTICLES) {
            return hw_entry_fail_total(&rope->entry, "via points and loads", HW_MAX_PARTICLES,
                                       waypoints, reading->error);
        }
    }
    return HW_OK;
}

hw_status hw_read_ropes(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    HW_TRY(hw_read_list(reading, value, read_rope, sizeof(hw_scene_rope), &scene->ropes,
                        &scene->rope_count));
    return check_totals(reading, scene);
}
