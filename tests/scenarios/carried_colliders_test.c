#include "num/mat3.h"
#include "tests/support/following.h"
#include "tests/support/test.h"

#include <math.h>

/* A ball at the end of a pendulum that is let go level with its pin. */
static hw_follower_id add_club(hw_world *world, double radius) {
    hw_rope_id rope =
        rig_add(world, rig_rope(2, 10, hw_end_pin(V(0, 2, 0)), hw_end_load(V(-2, 2, 0), 10)));
    hw_follower_def def = following_def(rope, 2);
    if (radius > 0) def.collider.shape = hw_shape_sphere(radius);
    return following_add(world, def);
}

TEST_BOTH(followers, a_collider_keeps_up_and_leaves_its_own_rope_alone) {
    hw_world *world = rig_world(numbers), *plain = rig_world(numbers);
    hw_follower_id club = add_club(world, 0.2), bare = add_club(plain, 0);
    for (int tick = 0; tick < 120; tick++) {
        hw_world_step(world);
        hw_world_step(plain);
        hw_follower_info info = following_info(world, club);
        hw_collider_info collider = solids_info(world, info.collider);
        CHECK_VECTOR(info.position, following_info(plain, bare).position, 1e-4);
        /* It is sent ahead in a straight line, and so misses by what 2 g do in a tick. */
        CHECK_VECTOR(collider.position, info.position, 2 * GRAVITY / 3600);
        if (tick > 30)
            CHECK_VECTOR(quat_axes(collider.rotation).y, quat_axes(info.rotation).y, 0.05);
    }
    CHECK(hw_collider_move(world, following_info(world, club).collider, V(0, 0, 0), 1) ==
          HW_UNSUPPORTED);
    hw_world_destroy(world);
    hw_world_destroy(plain);
}

TEST_BOTH(followers, a_collider_knocks_other_ropes_and_bodies_away) {
    hw_world *world = rig_world(numbers);
    add_club(world, 0.2);
    hw_rope_id other =
        rig_add(world, rig_rope(1, 10, hw_end_pin(V(-0.5, 1, 0)), hw_end_free(V(-0.5, 0, 0))));
    hw_body_def def = following_body(hw_shape_sphere(0.1), V(0.3, 0, 0));
    def.gravity_scale = 0;
    hw_body_id ball = following_add_body(world, def);
    rig_run(world, 0.9);
    hw_body_info info;
    REQUIRE(hw_body_describe(world, ball, &info) == HW_OK);
    CHECK_BETWEEN(rig_top_speed(world, other), 1, 30);
    /* A wall that moves at v gives between v and 2 v. */
    CHECK_BETWEEN(info.velocity.x / sqrt(2 * GRAVITY * 2), 0.9, 2);
    hw_world_destroy(world);
}

TEST_BOTH(followers, a_collider_lets_its_neighbours_sleep_and_is_not_swept_by_a_teleport) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    hw_world *world = rig_world_from(settings);
    hw_rope_id ropes[2];
    hw_follower_id lamp = {0};
    for (int i = 2; i-- > 0;) {
        hw_follower_def def = following_def(ropes[i] = following_add_plumb(world, 0.15 * i), 1);
        def.collider.shape = hw_shape_box(V(0.2, 0.2, 0.2));
        lamp = following_add(world, def);
    }
    rig_run(world, 3);
    CHECK(rig_info(world, ropes[0]).asleep && rig_info(world, ropes[1]).asleep);
    REQUIRE(hw_world_teleport(world, (hw_teleport){.rope = ropes[0], .to = {10, 2, 0}}) == HW_OK);
    rig_run(world, 0.1);
    CHECK_VECTOR(solids_info(world, following_info(world, lamp).collider).position, V(10, 1, 0),
                 1e-3);
    CHECK_AT_MOST(rig_top_speed(world, ropes[1]), 1e-3);
    hw_world_destroy(world);
}

TEST_BOTH(followers, a_collider_does_not_push_what_its_rope_carries) {
    hw_world *world = rig_world(numbers);
    hw_body_id crate =
        following_add_body(world, following_body(hw_shape_box(V(0.5, 0.5, 0.5)), V(0, -0.25, 0)));
    hw_rope_id rope =
        rig_add(world, rig_rope(2, 10, hw_end_pin(V(0, 2, 0)), hw_end_body(crate, V(0, 0.25, 0))));
    hw_follower_def def = following_def(rope, 2);
    def.collider = (hw_part){.shape = hw_shape_sphere(0.2), .position = {0.2, 0, 0}};
    following_add(world, def);
    rig_run(world, 1);
    hw_body_info info;
    REQUIRE(hw_body_describe(world, crate, &info) == HW_OK);
    CHECK_VECTOR(info.position, V(0, -0.25, 0), 1e-3);
    CHECK_PERCENT(info.rope_force.y, GRAVITY, 2);
    hw_world_destroy(world);
}
