/* Reading the `ropes` section. */
#include "scene/read.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static hw_status read_pin(hw_reading *reading, const hw_value *value, void *target) {
    hw_end *end = target;
    end->kind = HW_END_PIN;
    return hw_read_vector(reading, value, &end->position);
}

static hw_status read_end(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"pin", read_pin, 0, false},
        {"at", hw_read_vector, offsetof(hw_end, position), false},
        {"mass", hw_read_number, offsetof(hw_end, mass), false},
        {"body", hw_read_unsupported, 0, false},
        {"collider", hw_read_unsupported, 0, false},
        {"offset", hw_read_unsupported, 0, false},
        {0},
    };
    if (value->node->kind != HW_NODE_MAP) {
        return hw_value_expected(value, reading->error, "{pin: [x, y, z]} or {at: [x, y, z]}");
    }
    HW_TRY(hw_read_map(reading, value, keys, target));
    return hw_read_one_of(reading, value, "pin", "at");
}

static hw_status read_via_point(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"pin", read_pin, offsetof(hw_via, point), false},
        {"at", hw_read_vector, offsetof(hw_via, point.position), false},
        {"mass", hw_read_number, offsetof(hw_via, point.mass), false},
        {"distance", hw_read_positive, offsetof(hw_via, distance), false},
        {"pulley", hw_read_unsupported, 0, false},
        {0},
    };
    hw_via *via = target;
    if (value->node->kind != HW_NODE_MAP) {
        return hw_read_vector(reading, value, &via->point.position);
    }
    HW_TRY(hw_read_map(reading, value, keys, via));
    return hw_read_one_of(reading, value, "pin", "at");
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

static hw_status read_repeat(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"count", hw_read_positive_count, offsetof(hw_scene_repeat, count), true},
        {"step", hw_read_vector, offsetof(hw_scene_repeat, step), false},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}

#define IN_DEF(member) offsetof(hw_scene_rope, def.member)

static const hw_key rope_keys[] = {
    {"name", hw_read_name, IN_DEF(name), false},
    {"solver", hw_read_solver, IN_DEF(solver), false}, /* before any key that it may refuse */
    {"passes", hw_read_positive_count, IN_DEF(passes), false},
    {"length", hw_read_number, IN_DEF(length), false},
    {"links", hw_read_count, IN_DEF(links), false},
    {"linear_density", hw_read_number, IN_DEF(linear_density), false},
    {"radius", hw_read_number, IN_DEF(radius), false},
    {"drag", hw_read_number, IN_DEF(drag), false},
    {"friction", hw_read_number, IN_DEF(friction), false},
    {"stiffness", hw_read_positive, IN_DEF(stiffness), false},
    {"max_tension", hw_read_positive, IN_DEF(max_tension), false},
    {"break_force", hw_read_unsupported, 0, false},
    {"velocity", hw_read_vector, IN_DEF(velocity), false},
    {"start", read_end, IN_DEF(start), true},
    {"via", read_via, offsetof(hw_scene_rope, def), false},
    {"end", read_end, IN_DEF(end), true},
    {"loads", read_loads, offsetof(hw_scene_rope, def), false},
    {"repeat", read_repeat, offsetof(hw_scene_rope, repeat), false},
    {0},
};

static double path_length(const hw_rope_def *def) {
    double length = 0;
    hw_vec3 from = def->start.position;
    for (uint32_t i = 0; i <= def->via_count; i++) {
        hw_vec3 to = i < def->via_count ? def->via[i].point.position : def->end.position;
        double x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
        length += sqrt(x * x + y * y + z * z);
        from = to;
    }
    return length;
}

bool hw_scene_rope_name(const hw_scene_rope *rope, uint32_t copy, char name[HW_MAX_NAME + 1]) {
    char unnamed[24], suffix[16] = "";
    (void)snprintf(unnamed, sizeof unnamed, "rope#%" PRIu32, rope->value.index);
    if (rope->repeat.count > 0) (void)snprintf(suffix, sizeof suffix, ".%" PRIu32, copy);
    return snprintf(name, HW_MAX_NAME + 1, "%s%s",
                    rope->def.name != NULL ? rope->def.name : unnamed, suffix) <= HW_MAX_NAME;
}

static hw_status read_rope(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_rope *rope = target;
    *rope = (hw_scene_rope){.value = *value, .def = hw_rope_default()};
    reading->solver = reading->scene->settings.solver;
    HW_TRY(hw_read_map(reading, value, rope_keys, rope));

    if (!hw_value_find(value, "length", NULL)) {
        rope->def.length = path_length(&rope->def);
        if (rope->def.length == 0) {
            return hw_value_fail(value, reading->error, HW_INVALID,
                                 "expected the key \"length\", as both ends are at one point");
        }
    }
    char name[HW_MAX_NAME + 1];
    if (!hw_scene_rope_name(rope, hw_scene_rope_copies(rope) - 1, name)) {
        hw_value culprit = *value;
        hw_value_find(value, "name", &culprit);
        return hw_value_fail(&culprit, reading->error, HW_INVALID,
                             "expected a name of at most %d bytes with the copy's number",
                             HW_MAX_NAME);
    }
    return HW_OK;
}

static hw_status fail_total(hw_reading *reading, const hw_scene_rope *rope, const char *what,
                            int limit, uint64_t total) {
    hw_value repeat, culprit = rope->value;
    if (hw_value_find(&rope->value, "repeat", &repeat)) hw_value_find(&repeat, "count", &culprit);
    return hw_value_fail(&culprit, reading->error, HW_LIMIT,
                         "expected at most %d %s in a world, and this makes %" PRIu64, limit, what,
                         total);
}

/* The world would refuse these too, but only after building all that fits. */
static hw_status check_totals(hw_reading *reading, const hw_scene *scene) {
    uint64_t ropes = 0, particles = 0, waypoints = 0;
    for (uint32_t i = 0; i < scene->rope_count; i++) {
        const hw_scene_rope *rope = &scene->ropes[i];
        uint64_t copies = hw_scene_rope_copies(rope);
        ropes += copies;
        if (rope->def.links <= HW_MAX_LINKS) particles += copies * (rope->def.links + 1);
        waypoints += copies * (rope->def.via_count + rope->def.load_count);

        if (ropes > HW_MAX_ROPES) return fail_total(reading, rope, "ropes", HW_MAX_ROPES, ropes);
        if (particles > HW_MAX_PARTICLES) {
            return fail_total(reading, rope, "particles", HW_MAX_PARTICLES, particles);
        }
        if (waypoints > HW_MAX_PARTICLES) {
            return fail_total(reading, rope, "via points and loads", HW_MAX_PARTICLES, waypoints);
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
