#include "num/mat3.h"
#include "tests/support/following.h"
#include "tests/support/test.h"

#include <math.h>

static hw_mat3 axes_of(const hw_world *world, hw_follower_id follower) {
    return quat_axes(following_info(world, follower).rotation);
}

static hw_rope_id add_level_rope(hw_world *world, double from, double to) {
    return rig_add(
        world, rig_rope(fabs(to - from), 10, hw_end_free(V(from, 0, 0)), hw_end_free(V(to, 0, 0))));
}

TEST_BOTH(followers, sit_at_a_distance_a_fraction_a_particle_or_a_link) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_level_rope(world, 1, 3);
    const double expected[] = {1.47, 1.4, 1.5};
    for (hw_snap snap = 0; snap <= HW_SNAP_LINK; snap++) {
        hw_follower_def def = following_def(rope, 0.47);
        def.snap = snap;
        CHECK_VECTOR(following_info(world, following_add(world, def)).position,
                     V(expected[snap], 0, 0), 1e-6);
    }
    hw_follower_def def = following_def(rope, 0);
    def.fraction = 1;
    def.facing = V(5, 2, 0);
    hw_follower_id tip = following_add(world, def);
    rig_run(world, 0.5);
    CHECK_VECTOR(following_info(world, tip).position, rig_point(world, rope, 10), 1e-9);
    CHECK_VECTOR(following_info(world, tip).velocity, V(0, -GRAVITY / 2, 0), 1e-2);
    CHECK_VECTOR(axes_of(world, tip).y, V(1, 0, 0), 1e-4);
    CHECK_VECTOR(axes_of(world, tip).z, V(0, 1, 0), 1e-4);
    REQUIRE(hw_follower_move(world, tip, 0.4) == HW_OK);
    hw_world_step(world);
    CHECK_VECTOR(following_info(world, tip).position, rig_point(world, rope, 2), 1e-6);
    hw_world_destroy(world);
}

/* It goes right round its pin in a plane that is askew to the axes. */
TEST_BOTH(followers, d10_a_frame_never_flips_on_a_rope_that_goes_over_the_top) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(1, 10, hw_end_pin(V(0, 0, 0)), hw_end_load(V(0, -1, 0), 5));
    def.velocity = V(0.6 * 9, 0, 0.8 * 9);
    hw_rope_id rope = rig_add(world, def);
    hw_follower_id follower = following_add(world, following_def(rope, 0.55));
    const hw_vec3 across = {0.8, 0, -0.6};
    hw_mat3 first = axes_of(world, follower), last = first;
    double highest = -1, lowest = 1;
    for (int tick = 0; tick < 150; tick++) {
        hw_world_step(world);
        hw_mat3 axes = axes_of(world, follower);
        CHECK(vec3_dot(axes.x, last.x) > 0.7 && vec3_dot(axes.z, last.z) > 0.7);
        CHECK_VECTOR(mat3_apply(&axes, across), mat3_apply(&first, across), 0.02);
        hw_vec3 link = vec3_sub(rig_point(world, rope, 6), rig_point(world, rope, 5));
        CHECK_VECTOR(axes.y, vec3_unit(link, link), 1e-4);
        highest = fmax(highest, axes.y.y);
        if (highest > 0.99) lowest = fmin(lowest, axes.y.y);
        last = axes;
    }
    CHECK(highest > 0.99 && lowest < -0.99);
    hw_world_destroy(world);
}

TEST_BOTH(followers, d10_nor_on_one_that_stands_upright_and_falls_through_itself) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope =
        rig_add(world, rig_rope(2, 20, hw_end_pin(V(0, 0, 0)), hw_end_free(V(0.01, 1.9999, 0.01))));
    hw_mat3 last[21];
    for (int i = 0; i <= 20; i++)
        last[i] = axes_of(world, following_add(world, following_def(rope, 0.1 * i)));
    double lowest = 1;
    for (int tick = 0; tick < 150; tick++) {
        hw_world_step(world);
        for (hw_follower_id id = {0}; hw_follower_next(world, &id);) {
            hw_mat3 axes = axes_of(world, id), *was = &last[id.index];
            double trace =
                vec3_dot(axes.x, was->x) + vec3_dot(axes.y, was->y) + vec3_dot(axes.z, was->z);
            CHECK_BETWEEN(trace, 1 + 2 * cos(PI / 4) - 1e-9, 3 + 1e-9);
            /* A turn without twist takes x as far towards z as z towards x. */
            CHECK_NEAR(vec3_dot(axes.x, was->z), vec3_dot(axes.z, was->x), 1e-9);
            lowest = fmin(lowest, axes.y.y);
            *was = axes;
        }
    }
    CHECK_AT_MOST(lowest, -0.99);
    hw_world_destroy(world);
}

TEST_BOTH(followers, d7_stay_on_their_piece_after_a_cut_in_mid_swing) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(world,
                              rig_rope(2, 20, hw_end_pin(V(0, 0, 0)), hw_end_load(V(2, 0, 0), 1))),
               piece;
    hw_follower_id near = following_add(world, following_def(rope, 0.5));
    hw_follower_id far = following_add(world, following_def(rope, 2));
    rig_run(world, 0.5);
    REQUIRE(hw_rope_cut(world, rope, 1.25, &piece) == HW_OK);
    rig_run(world, 0.5);
    CHECK(following_info(world, near).rope.index == rope.index);
    CHECK(following_info(world, far).rope.index == piece.index);
    CHECK_NEAR(following_info(world, far).distance, 0.75, 1e-9);
    CHECK_VECTOR(following_info(world, near).position, rig_point(world, rope, 5), 1e-5);
    CHECK_VECTOR(following_info(world, far).position,
                 rig_point(world, piece, rig_info(world, piece).links), 1e-9);
    hw_world_destroy(world);
}

TEST_BOTH(followers, keep_their_pose_through_each_kind_of_join_and_a_new_link_count) {
    for (int way = 0; way < 4; way++) {
        hw_world_def settings = rig_settings(numbers);
        settings.gravity = V(0, 0, 0);
        hw_world *world = rig_world_from(settings);
        hw_join join = {.end = way & 1, .other_end = way >> 1};
        join.rope =
            join.end == HW_PLACE_END ? add_level_rope(world, -2, 0) : add_level_rope(world, 0, -2);
        join.other = join.other_end == HW_PLACE_END ? add_level_rope(world, 3, 0)
                                                    : add_level_rope(world, 0, 3);
        hw_follower_id ids[2] = {following_add(world, following_def(join.rope, 0.3)),
                                 following_add(world, following_def(join.other, 0.7))};
        hw_follower_info before[2] = {following_info(world, ids[0]), following_info(world, ids[1])};
        REQUIRE(hw_rope_join(world, join) == HW_OK);
        REQUIRE(hw_rope_set(world, (hw_set_rope){.rope = join.rope,
                                                 .changes = HW_SET_LINKS,
                                                 .links = 33}) == HW_OK);
        rig_run(world, 0.1);
        for (int i = 0; i < 2; i++) {
            CHECK(following_info(world, ids[i]).rope.index == join.rope.index);
            CHECK_VECTOR(following_info(world, ids[i]).position, before[i].position, 1e-4);
            CHECK_VECTOR(axes_of(world, ids[i]).x, quat_axes(before[i].rotation).x, 1e-4);
        }
        hw_world_destroy(world);
    }
}

TEST_BOTH(followers, go_with_the_rope_that_burns_or_is_removed) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = following_add_plumb(world, 0), piece;
    hw_follower_id ids[4];
    for (int i = 0; i < 4; i++) {
        hw_follower_def def = following_def(rope, 0.25 + 0.5 * i);
        def.collider.shape = hw_shape_sphere(0.05);
        ids[i] = following_add(world, def);
    }
    REQUIRE(hw_rope_burn(world, (hw_burn){.rope = rope, .place = HW_PLACE_END, .speed = 1}) ==
            HW_OK);
    rig_run(world, 0.2);
    CHECK(hw_follower_count(world) == 4);
    rig_run(world, 0.1);
    CHECK(hw_follower_count(world) == 3 && hw_collider_count(world) == 3);
    REQUIRE(hw_rope_remove_stretch(world, rope, 0.5, 1, &piece) == HW_OK);
    CHECK(following_info(world, ids[1]).rope.generation == 0);
    CHECK_NEAR(rig_info(world, piece).material_start + following_info(world, ids[2]).distance, 1.25,
               1e-9);
    REQUIRE(hw_rope_remove(world, piece) == HW_OK);
    hw_world_step(world);
    CHECK(hw_follower_count(world) == 1 && hw_collider_count(world) == 1);
    CHECK(hw_world_event(world, hw_world_event_count(world) - 1)->subject.kind ==
          HW_OBJECT_FOLLOWER);
    CHECK_VECTOR(following_info(world, ids[0]).position, V(0, 1.75, 0), 1e-3);
    hw_world_destroy(world);
}

TEST_BOTH(followers, are_reeled_onto_the_drum_and_off_it_with_their_bit_of_rope) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = following_add_plumb(world, 0);
    hw_follower_id high = following_add(world, following_def(rope, 0.5));
    hw_follower_id low = following_add(world, following_def(rope, 1.5));
    REQUIRE(hw_winch_reel(world, (hw_reel){.rope = rope, .speed = -1}) == HW_OK);
    rig_run(world, 1);
    CHECK(following_info(world, high).stowed && !following_info(world, low).stowed);
    CHECK_VECTOR(following_info(world, high).position, V(0, 2, 0), 1e-6);
    /* It stays half a metre above the load. */
    CHECK_NEAR(following_info(world, low).position.y, 2.5 - rig_info(world, rope).rest_length,
               1e-3);
    REQUIRE(hw_rope_cut(world, rope, following_info(world, low).distance + 0.3, NULL) == HW_OK);
    REQUIRE(hw_winch_reel(world, (hw_reel){.rope = rope, .speed = 0.5}) == HW_OK);
    rig_run(world, 2);
    CHECK(!following_info(world, high).stowed);
    CHECK_NEAR(following_info(world, low).position.y, 2.3 - rig_info(world, rope).rest_length,
               1e-3);
    CHECK_NEAR(following_info(world, high).position.y - following_info(world, low).position.y, 1,
               2e-3);
    hw_world_destroy(world);
}
