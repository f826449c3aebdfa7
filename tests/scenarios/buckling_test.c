/* A rope that lands exactly end on folds up, and keeps its length. */
#include "tests/support/solids.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

enum { LINKS = 40 };

static const double length = 4;

static hw_world *ground_world(hw_world_def settings, hw_vec3 up) {
    settings.gravity = vec3_scale(up, -GRAVITY);
    hw_world *world = rig_world_from(settings);
    hw_collider_def ground = solids_def(hw_shape_plane(), V(0, 0, 0));
    ground.rotation = hw_quat_from_up(up);
    solids_add(world, ground);
    return world;
}

static hw_rope_def upright_rope(hw_vec3 up, double clearance) {
    return rig_rope(length, LINKS, hw_end_free(vec3_scale(up, clearance + length)),
                    hw_end_free(vec3_scale(up, clearance)));
}

TEST_BOTH(buckling, an_upright_rope_keeps_its_length_on_the_ground) {
    for (int i = 0; i < 4; i++) {
        hw_vec3 up = i == 3 ? V(0, 0, 1) : V(0, 1, 0);
        hw_world *world = ground_world(rig_settings(numbers), up);
        hw_rope_def def = upright_rope(up, 0.2);
        if (i == 1) def.end = hw_end_load(vec3_scale(up, 0.2), 100);
        def.touches_itself = i == 2;
        hw_rope_id rope = rig_add(world, def);
        rig_run(world, 3);
        CHECK_PERCENT(hw_rope_length(world, rope), length, 2);
        CHECK_AT_MOST(vec3_dot(stage_centre_of_mass(world, rope), up), 2 * length / LINKS);
        hw_world_destroy(world);
    }
}

TEST_BOTH(buckling, it_folds_the_same_at_every_lane_width) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        hw_world_def settings = rig_settings(numbers);
        settings.simd = i == 0 ? HW_SIMD_SCALAR : HW_SIMD_AUTO;
        hw_world *world = ground_world(settings, V(0, 1, 0));
        for (int k = 0; k < 5; k++) rig_add(world, upright_rope(V(0, 1, 0), 0.1 + k));
        rig_run(world, 1.5);
        hashes[i] = hw_world_hash(world);
        hw_world_destroy(world);
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST_BOTH(buckling, a_rope_that_touches_nothing_stays_on_its_axis) {
    hw_world *world = ground_world(rig_settings(numbers), V(0, 1, 0));
    hw_rope_def def = rig_rope(length, LINKS, hw_end_pin(V(0, 10, 0)), hw_end_load(V(0, 6, 0), 5));
    def.velocity = V(0, 4, 0);
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 1);
    for (uint32_t i = 0; i <= LINKS; i++) CHECK(rig_point(world, rope, i).x == 0);
    hw_world_destroy(world);
}
