/* A still rope sleeps, and whatever could move it wakes it. */
#include "num/vec3.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

typedef struct bedroom {
    hw_world *world;
    hw_collider_id ground, ball;
    hw_rope_id lying, hanging;
} bedroom;

static bedroom sleeping_ropes(hw_numbers numbers) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    bedroom room = {.world = rig_world_from(settings)};
    room.ground = stage_add(
        room.world, stage_def(hw_shape_box((hw_vec3){8, 1, 8}), (hw_vec3){0, -0.5, 0}, 0.5));
    room.ball = stage_add(room.world, stage_def(hw_shape_sphere(0.3), (hw_vec3){0, 0, -2}, 0.5));
    room.lying = rig_add(room.world, stage_loose_rope((hw_vec3){0, 0.2, 0}, (hw_vec3){1, 0, 0}));
    room.hanging = rig_add(room.world, rig_rope(5, 20, hw_end_pin((hw_vec3){20, 0, 0}),
                                                hw_end_load((hw_vec3){20, -5, 0}, 100)));
    rig_run(room.world, 2);
    CHECK(rig_info(room.world, room.lying).asleep && rig_info(room.world, room.hanging).asleep);
    return room;
}

TEST_BOTH(sleep, a_sleeper_keeps_its_place_and_forces_beside_a_moving_rope) {
    bedroom room = sleeping_ropes(numbers);
    hw_vec3 place = rig_point(room.world, room.lying, 7);
    hw_rope_id swinging = rig_add(room.world, rig_rope(5, 20, hw_end_pin((hw_vec3){40, 0, 0}),
                                                       hw_end_load((hw_vec3){45, 0, 0}, 1)));
    rig_run(room.world, 3);
    CHECK(!rig_info(room.world, swinging).asleep && rig_info(room.world, room.lying).asleep);
    CHECK(vec3_distance(place, rig_point(room.world, room.lying, 7)) == 0 &&
          rig_top_speed(room.world, room.lying) == 0);
    CHECK_PERCENT(rig_info(room.world, room.hanging).end_force.y, 981, 0.1);
    hw_world_destroy(room.world);
}

TEST_BOTH(sleep, a_moving_sphere_wakes_only_the_rope_that_it_reaches) {
    bedroom room = sleeping_ropes(numbers);
    CHECK(hw_collider_move(room.world, room.ball, (hw_vec3){0, 0, 0.5}, 1) == HW_OK);
    rig_run(room.world, 1);
    CHECK(!rig_info(room.world, room.lying).asleep && rig_info(room.world, room.hanging).asleep);
    CHECK_BETWEEN(rig_point(room.world, room.lying, 10).z, 0.8, 0.9);
    hw_world_destroy(room.world);
}

TEST_BOTH(sleep, a_pin_the_wind_or_the_loss_of_its_ground_wakes_a_rope) {
    for (int cause = 0; cause < 4; cause++) {
        bedroom room = sleeping_ropes(numbers);
        if (cause == 0)
            CHECK(hw_pin_move(room.world, room.hanging, HW_PLACE_START, (hw_vec3){21, 0, 0}, 1) ==
                  HW_OK);
        if (cause == 1) CHECK(hw_wind_set(room.world, (hw_wind){.velocity = {20, 0, 0}}) == HW_OK);
        if (cause == 2) CHECK(hw_collider_remove(room.world, room.ground) == HW_OK);
        if (cause == 3)
            CHECK(hw_collider_move(room.world, room.ground, (hw_vec3){0, -100, 0}, 1) == HW_OK);
        rig_run(room.world, 0.5);
        CHECK_BETWEEN(rig_top_speed(room.world, cause < 2 ? room.hanging : room.lying), 0.05, 100);
        hw_world_destroy(room.world);
    }
}

TEST_BOTH(sleep, nothing_sleeps_when_it_is_off) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(
        world, rig_rope(5, 20, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_free((hw_vec3){0, -5, 0})));
    rig_run(world, 3);
    CHECK(!rig_info(world, rope).asleep);
    hw_world_destroy(world);
}
