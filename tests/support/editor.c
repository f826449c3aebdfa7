#include "tests/support/editor.h"

#include "tests/support/ledger.h"

static const hw_collider_id ball = {0, 1};
static const hw_body_id crate = {0, 1}, knot = {1, 1};
static const hw_pulley_id pulley = {0, 1};

static void add_anchors(hw_world *world) {
    hw_collider_def sphere = hw_collider_default();
    sphere.shape = (hw_shape){.kind = HW_SHAPE_SPHERE, .radius = 0.2};
    sphere.position = (hw_vec3){2, 10.3, 0};
    REQUIRE(hw_collider_create(world, &sphere, NULL) == HW_OK);
    ledger_add_crate(world, (hw_vec3){2, 6.5, 0}, 20);
    hw_body_def point = hw_knot_default();
    point.position = (hw_vec3){-1, 8, 0};
    point.mass = 0.1;
    REQUIRE(hw_body_create(world, &point, NULL) == HW_OK);
    hw_pulley_def wheel = hw_pulley_default();
    wheel.mount = hw_end_pin((hw_vec3){0, 10, 1});
    REQUIRE(hw_pulley_create(world, &wheel, NULL) == HW_OK);
}

void editor_build(hw_world *world) {
    const hw_vec3 zero = {0, 0, 0};
    const hw_via via = {.point = hw_end_pulley(pulley)};
    const hw_load lamp = {.distance = 2, .mass = 1};
    add_anchors(world);
    hw_rope_def def = ledger_pendulum(10);
    def.break_force = 400;
    hw_rope_id rope = rig_add(world, def);
    hw_grab_def hand = {.rope = rope, .place = HW_PLACE_ALONG, .distance = 3.1, .max_force = 30};
    REQUIRE(hw_grab_create(world, hand, NULL) == HW_OK);
    hw_follower_def follower = hw_follower_default();
    follower.rope = rope;
    follower.distance = 4;
    REQUIRE(hw_follower_create(world, &follower, NULL) == HW_OK);

    rope = rig_add(world, rig_rope(3, 12, hw_end_collider(ball, (hw_vec3){0, -0.3, 0}),
                                   hw_end_body(crate, (hw_vec3){0, 0.5, 0})));
    REQUIRE(hw_winch_reel(world, (hw_reel){.rope = rope, .speed = 0.3}) == HW_OK);
    def = rig_rope(5, 16, hw_end_load((hw_vec3){0, 8, 1}, 2), hw_end_body(knot, zero));
    def.via = &via;
    def.via_count = 1;
    rig_add(world, def);
    def = rig_rope(4, 15, hw_end_pin((hw_vec3){-3, 10, 0}), hw_end_body(knot, zero));
    def.loads = &lamp;
    def.load_count = 1;
    rig_add(world, def);
    rig_add(world, rig_rope(3, 9, hw_end_pin((hw_vec3){1, 9, 2}), hw_end_pin((hw_vec3){3, 9, 2})));
}

void editor_add_scenery(hw_world *world) {
    const hw_via via = {.point = hw_end_pulley(pulley)};
    const hw_end ends[] = {hw_end_pin((hw_vec3){3, 9, 1}),
                           hw_end_body(crate, (hw_vec3){0, 0.5, 0.3})};
    for (uint32_t i = 0; i < 6; i++) {
        hw_rope_def def = rig_rope(7, 12, hw_end_pin((hw_vec3){-1, 9 + 0.1 * i, 1}), ends[i % 2]);
        def.mode = HW_MODE_CATENARY;
        def.via = &via;
        def.via_count = i / 2 % 2;
        def.break_force = 100.0 * i;
        hw_follower_def follower = hw_follower_default();
        follower.rope = rig_add(world, def);
        follower.fraction = 0.5;
        REQUIRE(hw_follower_create(world, &follower, NULL) == HW_OK);
    }
    for (int is_cloth = 0; is_cloth < 2; is_cloth++) {
        hw_net_pin top = {0, 0, 0, 2, .to = hw_end_pin((hw_vec3){0, 0, 0}), .in_place = true};
        if (!is_cloth) top.to = hw_end_collider(ball, (hw_vec3){0, 0, 0});
        hw_net_def net = hw_net_default();
        net.name = is_cloth ? "cloth" : "net";
        net.rows = net.columns = 3;
        net.position = (hw_vec3){0, 10, -1 - is_cloth};
        net.areal_density = 0.4 * is_cloth;
        net.pins = &top;
        net.pin_count = 1;
        REQUIRE(hw_net_create(world, &net, NULL) == HW_OK);
    }
}

static uint32_t below(uint64_t *seed, uint32_t count) {
    return (uint32_t)((rig_random(seed) + 1) / 2 * count);
}

static hw_rope_id any_rope(const hw_world *world, uint64_t *seed) {
    hw_rope_id rope = {0};
    for (uint32_t skip = below(seed, hw_rope_count(world)) + 1; skip > 0; skip--)
        hw_rope_next(world, &rope);
    rope.generation += below(seed, 20) == 0;
    return rope;
}

static hw_end any_anchor(uint64_t *seed, hw_vec3 near) {
    const hw_vec3 zero = {0, 0, 0};
    const hw_end ends[] = {hw_end_load(zero, 3),        hw_end_pin(near),
                           hw_end_collider(ball, zero), hw_end_body(crate, (hw_vec3){0.5, 0, 0}),
                           hw_end_body(knot, zero),     hw_end_pulley(pulley)};
    return ends[below(seed, 6)];
}

static hw_set_rope any_change(hw_rope_id rope, uint64_t *seed) {
    hw_set_rope set = {.rope = rope, .linear_density = 0.1, .radius = 0.01, .drag = 1};
    set.changes = 1U << below(seed, 12);
    set.changes |= below(seed, 2) * HW_SET_LINKS;
    set.links = 1 + below(seed, 30);
    set.stiffness = 20000.0 * below(seed, 2);
    set.break_force = 150;
    set.gravity_scale = 1;
    set.solver = below(seed, 4);
    return set;
}

hw_command editor_command(const hw_world *world, hw_command_type type, uint64_t *seed) {
    hw_command command = hw_command_default(type);
    hw_rope_id rope = any_rope(world, seed), other = any_rope(world, seed);
    hw_rope_info info = {.rest_length = 1};
    (void)hw_rope_describe(world, rope, &info);
    hw_place place = below(seed, 3), end = below(seed, 2), other_end = below(seed, 2);
    double distance = info.rest_length * below(seed, 43) / 41, amount = rig_random(seed) + 1;
    hw_vec3 near = {0, 10, 0}, way = rig_random_direction(seed);
    hw_rope_points(world, rope, &near, 1);
    near = vec3_advance(near, way, 0.3);
    bool flag = below(seed, 3) == 0;
    switch (type) {
    case HW_COMMAND_CUT: command.as.cut = (hw_cut){rope, .distance = distance}; break;
    case HW_COMMAND_REMOVE_STRETCH:
        command.as.remove_stretch =
            (hw_remove_stretch){rope, distance, .to = distance + amount / 4};
        break;
    case HW_COMMAND_JOIN:
        command.as.join = (hw_join){rope, other, end, other_end, .reach = 9};
        break;
    case HW_COMMAND_TIE:
        command.as.tie = (hw_tie){rope, place, flag, distance, any_anchor(seed, near), .reach = 5};
        break;
    case HW_COMMAND_UNTIE: command.as.untie = (hw_untie){rope, place, .distance = distance}; break;
    case HW_COMMAND_BURN:
        command.as.burn = (hw_burn){rope, place, distance, .speed = amount};
        break;
    case HW_COMMAND_SET_ROPE: command.as.set_rope = any_change(rope, seed); break;
    case HW_COMMAND_PAUSE: command.as.pause = (hw_pause){rope, .paused = flag}; break;
    case HW_COMMAND_TELEPORT:
        command.as.teleport = (hw_teleport){.whole = flag, .to = near, .turn = vec3_scale(way, 30)};
        if (place == HW_PLACE_START) command.as.teleport.rope = rope;
        if (place == HW_PLACE_END) command.as.teleport.body = crate;
        if (place == HW_PLACE_ALONG) command.as.teleport.collider = ball;
        break;
    case HW_COMMAND_IMPULSE:
        command.as.impulse =
            (hw_impulse){rope, place, distance, amount, .impulse = vec3_scale(way, 0.1)};
        break;
    default: command.as.explode = (hw_explode){near, 3, 10, .speed = amount}; break;
    }
    return command;
}
