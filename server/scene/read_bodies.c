/* Reading the `bodies`, `knots` and `pulleys` sections. */
#include "scene/read.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/entries.h"
#include "scene/points.h"
#include "scene/pose.h"

/* Shapes are read as a collider's are, and their readers take it from the start of this. */
typedef struct shaped {
    hw_scene_collider solid;
    hw_body_def def;
} shaped;

#define SHAPE_KEYS                                                                                 \
    {"at", hw_read_vector, offsetof(shaped, solid.def.position), false},                           \
        {"rotation", hw_read_orientation, offsetof(shaped, solid.def.rotation), false},            \
        {"sphere", hw_read_sphere, 0, false}, {"box", hw_read_box, 0, false}, {                    \
        "capsule", hw_read_capsule, 0, false                                                       \
    }

static hw_status read_shaped(hw_reading *reading, const hw_value *value, const hw_key *keys,
                             const char *noun, shaped *read) {
    read->solid = (hw_scene_collider){.entry = {.value = *value, .noun = noun},
                                      .def = hw_collider_default(),
                                      .upright = {0, 0, 0, 1}};
    hw_scene_collider *outer = reading->collider;
    reading->collider = &read->solid;
    hw_status status = hw_read_map(reading, value, keys, read);
    reading->collider = outer;
    return status;
}

hw_status hw_read_part(hw_reading *reading, const hw_value *value, const hw_key *keys,
                       hw_part *part, hw_collider_def *def) {
    shaped read;
    HW_TRY(read_shaped(reading, value, keys, "part", &read));
    *def = read.solid.def;
    if (read.solid.shape.node == NULL) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected a shape: sphere, box or capsule");
    }
    *part = (hw_part){.shape = def->shape,
                      .position = def->position,
                      .rotation = hw_composed(def->rotation, read.solid.upright)};
    return HW_OK;
}

static hw_status read_part(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {SHAPE_KEYS, {0}};
    hw_collider_def def;
    return hw_read_part(reading, value, keys, target, &def);
}

static hw_status read_parts(hw_reading *reading, const hw_value *value, void *target) {
    hw_body_def *def = target;
    HW_TRY(hw_begin_shape(reading, value, 0));
    return hw_read_list(reading, value, read_part, sizeof(hw_part), &def->parts, &def->part_count);
}

static hw_status read_locks(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const axes[] = {"x", "y", "z", NULL};
    if (value->node->kind != HW_NODE_LIST)
        return hw_value_expected(value, reading->error, "a list of axes, as [x, z]");
    for (hw_value item = {0}; hw_value_next_item(value, &item);) {
        int axis = 0;
        HW_TRY(hw_read_word(reading, &item, axes, &axis));
        *(uint32_t *)target |= UINT32_C(1) << axis;
    }
    return HW_OK;
}

static hw_status read_owner(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const owners[] = {"world", "game", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, owners, &index));
    *(hw_body_kind *)target = index == 0 ? HW_BODY_DYNAMIC : HW_BODY_GAME;
    return HW_OK;
}

static hw_status read_coupling(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"stiffness", hw_read_positive, offsetof(hw_coupling, stiffness), false},
        {"damping", hw_read_positive, offsetof(hw_coupling, damping), false},
        {"max_force", hw_read_positive, offsetof(hw_coupling, max_force), false},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}

#define IN_DEF(member) offsetof(shaped, def.member)

static const hw_key body_keys[] = {
    {"name", hw_read_name, offsetof(shaped, solid.entry.name), false},
    SHAPE_KEYS,
    {"parts", read_parts, offsetof(shaped, def), false},
    {"mass", hw_read_number, IN_DEF(mass), true},
    {"inertia", hw_read_triple, IN_DEF(inertia), false},
    {"velocity", hw_read_vector, IN_DEF(velocity), false},
    {"angular_velocity", hw_read_angles, IN_DEF(angular_velocity), false},
    {"drag", hw_read_number, IN_DEF(drag), false},
    {"angular_drag", hw_read_number, IN_DEF(angular_drag), false},
    {"friction", hw_read_number, IN_DEF(friction), false},
    {"gravity_scale", hw_read_number, IN_DEF(gravity_scale), false},
    {"locks", read_locks, IN_DEF(locks), false},
    {"layers", hw_read_layers, IN_DEF(layers), false},
    {"mask", hw_read_layers, IN_DEF(mask), false},
    {"owner", read_owner, IN_DEF(kind), false},
    {"coupling", read_coupling, IN_DEF(coupling), false},
    {"contact_events", hw_read_bool, IN_DEF(contact_events), false},
    {"repeat", hw_read_repeat, offsetof(shaped, solid.entry.repeat), false},
    {0},
};

static hw_status count_body(hw_reading *reading, const hw_scene_body *body) {
    HW_TRY(hw_count(reading, &body->entry, HW_TOTAL_BODIES, 1));
    HW_TRY(hw_count(reading, &body->entry, HW_TOTAL_PARTS, body->def.part_count));
    return hw_entry_enlist(reading->scene, &body->entry, reading->error);
}

static hw_status read_body(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_body *body = target;
    shaped read = {.def = hw_body_default()};
    hw_status status = read_shaped(reading, value, body_keys, "body", &read);
    *body = (hw_scene_body){read.solid.entry, read.solid.shape, read.def};
    HW_TRY(status);
    if (body->shape.node == NULL) {
        return hw_value_fail(value, reading->error, HW_INVALID,
                             "expected a shape: sphere, box, capsule or parts");
    }
    body->def.position = read.solid.def.position;
    body->def.rotation = read.solid.def.rotation;
    if (!hw_value_find(value, "angular_drag", NULL)) body->def.angular_drag = body->def.drag;

    /* As a part, a capsule can lie any way and leave the body's axes as they are written. */
    if (read.solid.def.shape.kind != 0) {
        hw_part *part = hw_allocate(&reading->scene->settings.allocator, 1, sizeof *part);
        if (part == NULL) return hw_fail_memory(reading->error);
        *part = (hw_part){.shape = read.solid.def.shape, .rotation = read.solid.upright};
        body->def.parts = part;
        body->def.part_count = 1;
    }
    return count_body(reading, body);
}

hw_status hw_read_bodies(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    return hw_read_list(reading, value, read_body, sizeof(hw_scene_body), &scene->bodies,
                        &scene->body_count);
}

static hw_status read_knot(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"name", hw_read_name, offsetof(hw_scene_body, entry.name), false},
        {"at", hw_read_vector, offsetof(hw_scene_body, def.position), true},
        {"mass", hw_read_number, offsetof(hw_scene_body, def.mass), false},
        {"velocity", hw_read_vector, offsetof(hw_scene_body, def.velocity), false},
        {"drag", hw_read_number, offsetof(hw_scene_body, def.drag), false},
        {"gravity_scale", hw_read_number, offsetof(hw_scene_body, def.gravity_scale), false},
        {"repeat", hw_read_repeat, offsetof(hw_scene_body, entry.repeat), false},
        {0},
    };
    hw_scene_body *knot = target;
    *knot = (hw_scene_body){{.value = *value, .noun = "knot"}, *value, hw_knot_default()};
    HW_TRY(hw_read_map(reading, value, keys, knot));
    return count_body(reading, knot);
}

hw_status hw_read_knots(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    return hw_read_list(reading, value, read_knot, sizeof(hw_scene_body), &scene->knots,
                        &scene->knot_count);
}

#define IN_PULLEY(member) offsetof(hw_scene_pulley, member)

static hw_status read_pulley(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"name", hw_read_name, IN_PULLEY(entry.name), false},
        {"at", hw_read_vector, IN_PULLEY(def.mount.position), false},
        {"body", hw_read_body_name, IN_PULLEY(def.mount.body), false},
        {"knot", hw_read_knot_name, IN_PULLEY(def.mount.body), false},
        {"collider", hw_read_collider_name, IN_PULLEY(def.mount.collider), false},
        {"offset", hw_read_vector, IN_PULLEY(def.mount.position), false},
        {"radius", hw_read_number, IN_PULLEY(def.radius), false},
        {"friction", hw_read_number, IN_PULLEY(def.friction), false},
        {"repeat", hw_read_repeat, IN_PULLEY(entry.repeat), false},
        {0},
    };
    hw_scene_pulley *pulley = target;
    hw_end *mount = &pulley->def.mount;
    *pulley = (hw_scene_pulley){{.value = *value, .noun = "pulley"}, hw_pulley_default()};
    HW_TRY(hw_read_map(reading, value, keys, pulley));
    if (!hw_value_find(value, "knot", NULL) && !hw_value_find(value, "collider", NULL) &&
        !hw_value_find(value, "at", NULL)) {
        HW_TRY(hw_read_one_of(reading, value, "at", "body"));
    }
    HW_TRY(hw_finish_point(reading, value, mount));
    if (mount->kind == HW_END_FREE) mount->kind = HW_END_PIN;
    HW_TRY(
        hw_scene_check_copies(reading->scene, mount, pulley->entry.repeat, value, reading->error));
    HW_TRY(hw_count(reading, &pulley->entry, HW_TOTAL_PULLEYS, 1));
    return hw_entry_enlist(reading->scene, &pulley->entry, reading->error);
}

hw_status hw_read_pulleys(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    return hw_read_list(reading, value, read_pulley, sizeof(hw_scene_pulley), &scene->pulleys,
                        &scene->pulley_count);
}
