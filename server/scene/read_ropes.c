/* Reading the `ropes` section. */
#include "scene/read.h"

#include "base/error.h"
#include "scene/entries.h"
#include "scene/points.h"
#include "scene/pose.h"
#include "scene/rigging.h"

static hw_status read_via(hw_reading *reading, const hw_value *value, void *target) {
    hw_rope_def *def = target;
    return hw_read_list(reading, value, hw_read_via_point, sizeof(hw_via), &def->via,
                        &def->via_count);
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

hw_status hw_read_collision(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"none", "fast", "accurate", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_collision *)target = (hw_collision)(HW_COLLISION_NONE + index);
    return HW_OK;
}

static hw_status read_mode(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"simulated", "catenary", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_rope_mode *)target = (hw_rope_mode)index;
    return HW_OK;
}

#define IN_DEF(member) offsetof(hw_scene_rope, def.member)

static const hw_key rope_keys[] = {
    {"name", hw_read_name, offsetof(hw_scene_rope, entry.name), false},
    {"solver", hw_read_solver, IN_DEF(solver), false}, /* before any key that it may refuse */
    {"passes", hw_read_positive_count, IN_DEF(passes), false},
    {"mode", read_mode, IN_DEF(mode), false},
    {"pull_threshold", hw_read_positive, IN_DEF(pull_threshold), false},
    {"length", hw_read_number, IN_DEF(length), false},
    {"links", hw_read_count, IN_DEF(links), false},
    {"linear_density", hw_read_number, IN_DEF(linear_density), false},
    {"radius", hw_read_number, IN_DEF(radius), false},
    {"drag", hw_read_number, IN_DEF(drag), false},
    {"friction", hw_read_number, IN_DEF(friction), false},
    {"collision", hw_read_collision, IN_DEF(collision), false},
    {"contact_damping", hw_read_number, IN_DEF(contact_damping), false},
    {"contact_events", hw_read_bool, IN_DEF(contact_events), false},
    {"layers", hw_read_layers, IN_DEF(layers), false},
    {"mask", hw_read_layers, IN_DEF(mask), false},
    {"stiffness", hw_read_positive, IN_DEF(stiffness), false},
    {"max_tension", hw_read_positive, IN_DEF(max_tension), false},
    {"break_force", hw_read_positive, IN_DEF(break_force), false},
    {"gravity_scale", hw_read_number, IN_DEF(gravity_scale), false},
    {"drag_coefficient", hw_read_number, IN_DEF(drag_coefficient), false},
    {"bending", hw_read_bending, IN_DEF(bending), false},
    {"touches_ropes", hw_read_bool, IN_DEF(touches_ropes), false},
    {"touches_itself", hw_read_bool, IN_DEF(touches_itself), false},
    {"winch", hw_read_winch, IN_DEF(winch), false},
    {"end_winch", hw_read_winch, IN_DEF(end_winch), false},
    {"velocity", hw_read_vector, IN_DEF(velocity), false},
    {"start", hw_read_end, IN_DEF(start), true},
    {"via", read_via, offsetof(hw_scene_rope, def), false},
    {"end", hw_read_end, IN_DEF(end), true},
    {"loads", read_loads, offsetof(hw_scene_rope, def), false},
    {"repeat", hw_read_repeat, offsetof(hw_scene_rope, entry.repeat), false},
    {0},
};

static double path_length(const hw_scene *scene, const hw_rope_def *def) {
    double length = 0;
    hw_vec3 from = hw_scene_place(scene, &def->start);
    for (uint32_t i = 0; i <= def->via_count; i++) {
        hw_vec3 to = hw_scene_place(scene, i < def->via_count ? &def->via[i].point : &def->end);
        length += hw_separation(from, to);
        from = to;
    }
    return length;
}

static hw_status check_touch(hw_reading *reading, const hw_scene_rope *rope,
                             const hw_scene_entry *solid, uint32_t layers, uint32_t mask) {
    if (!(rope->def.layers & mask) || !(rope->def.mask & layers)) return HW_OK;
    char name[HW_MAX_NAME + 1], other[HW_MAX_NAME + 1];
    hw_entry_name(&rope->entry, 0, name);
    hw_entry_name(solid, 0, other);
    hw_value culprit = rope->entry.value;
    hw_value_find(&rope->entry.value, "solver", &culprit);
    return hw_value_fail(&culprit, reading->error, HW_UNSUPPORTED,
                         "the %s solver has no contact, but rope \"%s\" could touch %s "
                         "\"%s\"; give the rope \"collision: none\" or \"solver: direct\"",
                         hw_solver_name(reading->solver), name, solid->noun, other);
}

static void note_layers(hw_layer_table *table, uint32_t layers, uint32_t mask) {
    for (int layer = 0; layer < 32; layer++) {
        if (layers >> layer & 1) table->masks[layer] |= mask;
    }
}

static bool touches_any(const hw_layer_table *table, const hw_rope_def *def) {
    for (int layer = 0; layer < 32; layer++) {
        if (def->mask >> layer & 1 && table->masks[layer] & def->layers) return true;
    }
    return false;
}

/* The world would let such a rope fall through the collider or the body without a word. */
static hw_status check_contact(hw_reading *reading, const hw_scene_rope *rope) {
    const hw_scene *scene = reading->scene;
    bool has_contact = reading->solver != HW_SOLVER_VERLET && reading->solver != HW_SOLVER_XPBD;
    if (has_contact || rope->def.collision == HW_COLLISION_NONE ||
        rope->def.mode == HW_MODE_CATENARY)
        return HW_OK;
    bool touches = touches_any(&reading->collider_layers, &rope->def);
    for (uint32_t i = 0; touches && i < scene->collider_count; i++) {
        const hw_scene_collider *other = &scene->colliders[i];
        HW_TRY(check_touch(reading, rope, &other->entry, other->def.layers, other->def.mask));
    }
    /* A tie to a body is the greater fault, which the world names. */
    if (rope->def.start.kind == HW_END_BODY || rope->def.end.kind == HW_END_BODY) return HW_OK;
    touches = touches_any(&reading->body_layers, &rope->def);
    for (uint32_t i = 0; touches && i < scene->body_count; i++) {
        const hw_scene_body *other = &scene->bodies[i];
        HW_TRY(check_touch(reading, rope, &other->entry, other->def.layers, other->def.mask));
    }
    return HW_OK;
}

static hw_status check_copies(hw_reading *reading, const hw_scene_rope *rope) {
    const hw_rope_def *def = &rope->def;
    for (uint32_t i = 0; i < def->via_count + 2; i++) {
        const hw_end *point = i == 0 ? &def->start : i == 1 ? &def->end : &def->via[i - 2].point;
        hw_value culprit = rope->entry.value;
        hw_value_find(&rope->entry.value, i == 0 ? "start" : i == 1 ? "end" : "via", &culprit);
        HW_TRY(hw_scene_check_copies(reading->scene, point, rope->entry.repeat, &culprit,
                                     reading->error));
    }
    return HW_OK;
}

static hw_status count_totals(hw_reading *reading, const hw_scene_rope *rope) {
    const hw_rope_def *def = &rope->def;
    /* The world names a count of links that is out of range. */
    bool has_particles = def->links <= HW_MAX_LINKS && def->mode != HW_MODE_CATENARY;
    HW_TRY(hw_count(reading, &rope->entry, HW_TOTAL_ROPES, 1));
    HW_TRY(hw_count(reading, &rope->entry, HW_TOTAL_PARTICLES, has_particles ? def->links + 1 : 0));
    return hw_count(reading, &rope->entry, HW_TOTAL_WAYPOINTS, def->via_count + def->load_count);
}

static hw_status read_rope(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_rope *rope = target;
    *rope = (hw_scene_rope){.entry = {.value = *value, .noun = "rope"}, .def = hw_rope_default()};
    reading->solver = reading->scene->settings.solver;
    HW_TRY(hw_read_map(reading, value, rope_keys, rope));
    HW_TRY(check_copies(reading, rope));

    if (!hw_value_find(value, "length", NULL)) {
        rope->def.length = path_length(reading->scene, &rope->def);
        if (rope->def.length == 0) {
            return hw_value_fail(value, reading->error, HW_INVALID,
                                 "expected the key \"length\", as both ends are at one point");
        }
    }
    HW_TRY(count_totals(reading, rope));
    HW_TRY(hw_entry_enlist(reading->scene, &rope->entry, reading->error));
    return check_contact(reading, rope);
}

hw_status hw_read_ropes(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        const hw_collider_def *def = &scene->colliders[i].def;
        note_layers(&reading->collider_layers, def->layers, def->mask);
    }
    for (uint32_t i = 0; i < scene->body_count; i++)
        note_layers(&reading->body_layers, scene->bodies[i].def.layers, scene->bodies[i].def.mask);
    return hw_read_list(reading, value, read_rope, sizeof(hw_scene_rope), &scene->ropes,
                        &scene->rope_count);
}
