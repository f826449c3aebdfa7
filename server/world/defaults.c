/* The API's default values, names and versions. */
#include "base/memory.h"

#include <hawser/hawser.h>
#include <string.h>

const char *hw_version(void) {
    return HW_VERSION;
}

uint32_t hw_simulation_version(void) {
    return 1;
}

static void init_sized(void *target, size_t size, const void *defaults, size_t defaults_size) {
    memset(target, 0, size);
    hw_copy_sized(target, size, defaults, defaults_size);
}

void hw_world_def_init(hw_world_def *def, size_t size) {
    static const hw_world_def defaults = {
        .substeps = 4,
        .tick_rate = 60,
        .solver = HW_SOLVER_DIRECT,
        .gravity = {0, -9.81, 0},
        .sleep = true,
    };
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_rope_def_init(hw_rope_def *def, size_t size) {
    static const hw_rope_def defaults = {
        .links = 50,
        .length = 5,
        .linear_density = 0.1,
        .radius = 0.01,
        .drag = 0.02,
        .gravity_scale = 1,
        .drag_coefficient = 1.2,
        .friction = 0.5,
        .layers = 1,
        .mask = UINT32_MAX,
    };
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_net_def_init(hw_net_def *def, size_t size) {
    const hw_rope_def rope = hw_rope_default();
    const hw_net_def defaults = {
        .rows = 10,
        .columns = 10,
        .links = 1,
        .across = {1, 0, 0},
        .down = {0, -1, 0},
        .linear_density = rope.linear_density,
        .radius = rope.radius,
        .drag = rope.drag,
        .friction = rope.friction,
        .gravity_scale = rope.gravity_scale,
        .drag_coefficient = rope.drag_coefficient,
        .layers = rope.layers,
        .mask = rope.mask,
    };
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_collider_def_init(hw_collider_def *def, size_t size) {
    static const hw_collider_def defaults = {
        .rotation = {0, 0, 0, 1},
        .friction = 0.5,
        .layers = 1,
        .mask = UINT32_MAX,
    };
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_body_def_init(hw_body_def *def, size_t size) {
    static const hw_body_def defaults = {
        .rotation = {0, 0, 0, 1},
        .friction = 0.5,
        .gravity_scale = 1,
        .layers = 1,
        .mask = UINT32_MAX,
    };
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_pulley_def_init(hw_pulley_def *def, size_t size) {
    static const hw_pulley_def defaults = {.mount.kind = HW_END_PIN, .radius = 0.1};
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_follower_def_init(hw_follower_def *def, size_t size) {
    static const hw_follower_def defaults = {
        .facing = {0, 0, 1},
        .sensor_mask = UINT32_MAX,
        .friction = 0.5,
        .layers = 1,
        .mask = UINT32_MAX,
    };
    init_sized(def, size, &defaults, sizeof defaults);
}

void hw_query_init(hw_query *query, size_t size) {
    static const hw_query defaults = {
        .mask = UINT32_MAX,
        .reach = __builtin_inf(),
        .ropes = true,
        .colliders = true,
        .bodies = true,
    };
    init_sized(query, size, &defaults, sizeof defaults);
}

hw_end hw_end_free(hw_vec3 position) {
    return (hw_end){.kind = HW_END_FREE, .position = position};
}

hw_end hw_end_load(hw_vec3 position, double mass) {
    return (hw_end){.kind = HW_END_FREE, .position = position, .mass = mass};
}

hw_end hw_end_pin(hw_vec3 position) {
    return (hw_end){.kind = HW_END_PIN, .position = position};
}

hw_end hw_end_collider(hw_collider_id collider, hw_vec3 offset) {
    return (hw_end){.kind = HW_END_COLLIDER, .position = offset, .collider = collider};
}

hw_end hw_end_body(hw_body_id body, hw_vec3 offset) {
    return (hw_end){.kind = HW_END_BODY, .position = offset, .body = body};
}

hw_end hw_end_pulley(hw_pulley_id pulley) {
    return (hw_end){.kind = HW_END_PULLEY, .pulley = pulley};
}

#define NAME_IN(names, value) ((size_t)(value) < HW_COUNT_OF(names) ? (names)[value] : NULL)

const char *hw_simd_name(hw_simd simd) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon"};
    return NAME_IN(names, simd);
}

const char *hw_solver_name(hw_solver solver) {
    static const char *const names[] = {"default", "direct", "xpbd", "verlet"};
    return NAME_IN(names, solver);
}

const char *hw_numbers_name(hw_numbers numbers) {
    static const char *const names[] = {"float", "fixed"};
    return NAME_IN(names, numbers);
}

const char *hw_collision_name(hw_collision collision) {
    static const char *const names[] = {"default", "none", "fast", "accurate"};
    return NAME_IN(names, collision);
}

const char *hw_shape_name(hw_shape_kind kind) {
    static const char *const names[] = {NULL,  "plane", "sphere",      "capsule",
                                        "box", "mesh",  "height_field"};
    return NAME_IN(names, kind);
}

const char *hw_body_kind_name(hw_body_kind kind) {
    static const char *const names[] = {"dynamic", "knot", "game"};
    return NAME_IN(names, kind);
}

const char *hw_object_name(hw_object_kind kind) {
    static const char *const names[] = {NULL,     "rope", "collider", "body",
                                        "pulley", "grab", "follower"};
    return NAME_IN(names, kind);
}

const char *hw_rope_mode_name(hw_rope_mode mode) {
    static const char *const names[] = {"simulated", "catenary"};
    return NAME_IN(names, mode);
}

const char *hw_event_name(hw_event_type type) {
    static const char *const names[] = {
        [HW_EVENT_CREATED] = "created",
        [HW_EVENT_REMOVED] = "removed",
        [HW_EVENT_FREED] = "freed",
        [HW_EVENT_CUT] = "cut",
        [HW_EVENT_BROKE] = "broke",
        [HW_EVENT_STRETCH_REMOVED] = "stretch_removed",
        [HW_EVENT_JOINED] = "joined",
        [HW_EVENT_TIED] = "tied",
        [HW_EVENT_UNTIED] = "untied",
        [HW_EVENT_LIT] = "lit",
        [HW_EVENT_PUT_OUT] = "put_out",
        [HW_EVENT_BURNT_OUT] = "burnt_out",
        [HW_EVENT_CHANGED] = "changed",
        [HW_EVENT_PAUSED] = "paused",
        [HW_EVENT_RESUMED] = "resumed",
        [HW_EVENT_TELEPORTED] = "teleported",
        [HW_EVENT_GRABBED] = "grabbed",
        [HW_EVENT_RELEASED] = "released",
        [HW_EVENT_RAN_OUT] = "ran_out",
        [HW_EVENT_BLOCKED] = "blocked",
        [HW_EVENT_SIMULATED] = "simulated",
        [HW_EVENT_ENTERED] = "entered",
        [HW_EVENT_LEFT] = "left",
        [HW_EVENT_CONTACT_BEGAN] = "contact_began",
        [HW_EVENT_CONTACT_ENDED] = "contact_ended",
    };
    return NAME_IN(names, type);
}
