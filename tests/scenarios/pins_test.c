/* Pins hold anywhere along a rope, and move as commanded. */
#include "num/vec3.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 zero = {0, 0, 0};

TEST_BOTH(pins, a_pin_moves_at_constant_speed_and_stops) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope =
        rig_add(world, rig_rope(5, 20, hw_end_pin(zero), hw_end_free((hw_vec3){0, -5, 0})));
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){3, 0, -1}, 2) == HW_OK);
    rig_run(world, 0.5);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 0), (hw_vec3){0.75, 0, -0.25}), 1e-9);
    CHECK_AT_MOST(vec3_distance(rig_velocity(world, rope, 0), (hw_vec3){1.5, 0, -0.5}), 1e-6);

    /* A new move starts from where the pin has got to. */
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){0.75, 1, -0.25}, 1) == HW_OK);
    rig_run(world, 0.25);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 0), (hw_vec3){0.75, 0.25, -0.25}), 1e-9);
    rig_run(world, 1);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 0), (hw_vec3){0.75, 1, -0.25}), 1e-9);
    CHECK(vec3_length(rig_velocity(world, rope, 0)) == 0);
    hw_world_destroy(world);
}

TEST_BOTH(pins, a_pin_along_the_rope_holds_its_bit_of_rope) {
    const hw_via peg = {.point = hw_end_pin(zero), .distance = 1.93};
    hw_world *world = rig_world(numbers);
    hw_rope_def def =
        rig_rope(5, 20, hw_end_load((hw_vec3){-1, 0, 0}, 3), hw_end_load((hw_vec3){2, 0, 1}, 7));
    def.via = &peg;
    def.via_count = 1;
    def.drag = 3;
    hw_rope_id rope = rig_add(world, def);

    hw_command move = hw_command_default(HW_COMMAND_MOVE_PIN);
    move.as.move_pin = (hw_move_pin){rope, HW_PLACE_ALONG, 1.9, {1, 2, 3}, .over = 2};
    CHECK(hw_world_apply(world, &move, NULL) == HW_OK);
    rig_run(world, 12);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 0), (hw_vec3){1, 2 - 1.93, 3}), 1e-3);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 20), (hw_vec3){1, 2 - 3.07, 3}), 1e-3);
    CHECK_PERCENT(rig_info(world, rope).start_force.y, 3 * GRAVITY, 0.1);
    CHECK_PERCENT(rig_info(world, rope).end_force.y, 7 * GRAVITY, 0.1);
    hw_world_destroy(world);
}

TEST_BOTH(pins, a_2d_world_keeps_each_rope_in_its_plane) {
    hw_world_def settings = rig_settings(numbers);
    settings.plane = HW_PLANE_XY;
    settings.gravity.z = 3;
    settings.wind = (hw_wind){.velocity = {2, 0, 9}, .gusts = 4};
    hw_world *world = rig_world_from(settings);
    hw_rope_def def =
        rig_rope(5, 21, hw_end_pin((hw_vec3){0, 0, 0.1}), hw_end_load((hw_vec3){0, -1, 0.1}, 1));
    def.velocity = (hw_vec3){1, 1, 1};
    hw_rope_id rope = rig_add(world, def);
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){9, 0, 0}, 1) == HW_INVALID);
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){9, 0, 0.1}, 1) == HW_OK);
    rig_run(world, 3);
    for (uint32_t i = 0; i <= 21; i++) CHECK_NEAR(rig_point(world, rope, i).z, 0.1, 1e-9);
    CHECK(rig_top_speed(world, rope) > 0.1);
    def.end.position.z = 0;
    CHECK(hw_rope_create(world, &def, NULL) == HW_INVALID);
    hw_world_destroy(world);
}
