/* Ropes that tow a body, or change batch, move as they would anywhere else. */
#include "num/vec3.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"
#include "world/islands/tows.h"
#include "world/world.h"

#include <math.h>

/* A box that is tied off centre, so that it swings, rocks and spins. */
static hw_body_id add_swinging_box(hw_world *world, double z, uint32_t links, bool touches_itself) {
    hw_body_def box = hw_body_default();
    box.shape = hw_shape_box((hw_vec3){0.6, 0.4, 0.8});
    box.mass = 200;
    box.position = (hw_vec3){1.1, -3.2, z};
    box.angular_velocity = (hw_vec3){0, 60, 0};
    hw_body_id body;
    REQUIRE(hw_body_create(world, &box, &body) == HW_OK);
    hw_rope_def def = rig_rope(sqrt(10), links, hw_end_pin((hw_vec3){0, 0, z + 0.05}),
                               hw_end_body(body, (hw_vec3){-0.1, 0.2, 0.05}));
    def.touches_itself = touches_itself;
    rig_add(world, def);
    return body;
}

static hw_body_info body_info(const hw_world *world, hw_body_id body) {
    hw_body_info info;
    REQUIRE(hw_body_describe(world, body, &info) == HW_OK);
    return info;
}

static bool was_towed(const hw_world *world, uint32_t rope) {
    const hw_rope *record = &world->state.ropes[rope];
    return hw_towed_group(&world->islands, rope) != NULL &&
           (world->state.batches[record->batch].awake >> record->lane & 1) != 0;
}

/* A rope that may touch itself is always an island. */
TEST_BOTH(batching, a_towed_body_swings_and_turns_as_in_an_island) {
    hw_world *world = rig_world(numbers);
    hw_body_id towed = add_swinging_box(world, 0, 20, false),
               other = add_swinging_box(world, 20, 20, true);
    for (int tick = 0; tick < 120; tick++) {
        hw_world_step(world);
        CHECK(was_towed(world, 0) && !was_towed(world, 1));
        hw_body_info a = body_info(world, towed), b = body_info(world, other);
        CHECK_NEAR(vec3_distance(vec3_add(a.centre, (hw_vec3){0, 0, 20}), b.centre), 0, 1e-3);
        CHECK_NEAR(vec3_distance(a.angular_velocity, b.angular_velocity), 0, 2);
        CHECK_NEAR(vec3_distance(a.rope_force, b.rope_force), 0, 0.02 * 200 * GRAVITY);
        CHECK_NEAR(vec3_distance(a.rope_torque, b.rope_torque), 0, 4);
    }
    hw_world_destroy(world);
}

TEST_BOTH(batching, a_towed_body_still_meets_the_ground) {
    hw_world *world = rig_world(numbers);
    stage_add(world, stage_def(hw_shape_plane(), (hw_vec3){0, -3.7, 0}, 0.5));
    hw_body_id body = add_swinging_box(world, 0, 20, false);
    rig_run(world, 0.2);
    CHECK(was_towed(world, 0));
    CHECK(hw_rope_cut(world, (hw_rope_id){0, 1}, 1, NULL) == HW_OK);
    rig_run(world, 3);
    CHECK_BETWEEN(body_info(world, body).centre.y, -3.501, -3.29);
    hw_world_destroy(world);
}

static uint32_t batches_awake(const hw_world *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->state.batch_count; i++)
        count += world->state.batches[i].awake != 0;
    return count;
}

/* One rope in eight swings, with a box or without. The others hang still, and fall asleep. */
static hw_world *mostly_still_world(hw_world_def settings) {
    hw_world *world = rig_world_from(settings);
    for (uint32_t i = 0; i < 96; i++) {
        hw_vec3 top = {0, 0, 10.0 * i}, end = {i % 8 == 0, i % 8 == 0 ? 0 : -1, top.z};
        if (i % 16 == 0) {
            add_swinging_box(world, top.z, 9 + i % 7, false);
        } else {
            rig_add(world, rig_rope(1, 9 + i % 7, hw_end_pin(top), hw_end_load(end, 1)));
        }
    }
    return world;
}

TEST_BOTH(batching, ropes_that_are_awake_gather_in_few_batches_and_keep_their_bits) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    uint64_t expected = 0;
    for (settings.simd = HW_SIMD_SCALAR; hw_simd_name(settings.simd) != NULL; settings.simd++) {
        if (!hw_simd_available(settings.simd)) continue;
        hw_world *world = mostly_still_world(settings);
        rig_run(world, 4);
        uint32_t lanes = world->state.kernel->lanes;
        CHECK_AT_MOST(batches_awake(world), 2 * ceil(12.0 / lanes));

        for (uint32_t i = 0; i < 96; i += 3)
            CHECK(hw_rope_remove(world, (hw_rope_id){i, 1}) == HW_OK);
        for (uint32_t i = 0; i < 40; i++)
            add_swinging_box(world, -10.0 - 10 * i, 5 + i % 12, false);
        rig_run(world, 0.3);
        if (settings.simd == HW_SIMD_SCALAR) expected = hw_world_hash(world);
        CHECK(hw_world_hash(world) == expected);
        hw_world_destroy(world);
    }
}

/* They land, slide and settle at different times, so some lanes keep their contacts while others
 * search again or repeat a solve. */
static uint64_t hash_of_draped_ropes(hw_world_def settings) {
    hw_world *world = rig_world_from(settings);
    stage_add(world, stage_def(hw_shape_plane(), (hw_vec3){0, 0, 0}, 0.5));
    for (uint32_t i = 0; i < 24; i++) {
        hw_shape shape = i % 2 == 0 ? hw_shape_sphere(0.3) : hw_shape_box((hw_vec3){0.6, 0.4, 0.6});
        stage_add(world, stage_def(shape, (hw_vec3){3.0 * i, 0.2, 0}, 0.5));
        hw_vec3 middle = {3.0 * i + 0.1, 0.55 + 0.02 * i, 0}, half = {cos(i), 0, sin(i)};
        rig_add(world, rig_rope(2, 9 + i % 8, hw_end_free(vec3_sub(middle, half)),
                                hw_end_free(vec3_add(middle, half))));
    }
    rig_run(world, 2);
    uint64_t hash = hw_world_hash(world);
    hw_world_destroy(world);
    return hash;
}

TEST_BOTH(batching, draped_ropes_give_one_hash_at_every_lane_width) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    settings.simd = HW_SIMD_SCALAR;
    uint64_t expected = hash_of_draped_ropes(settings);
    while (hw_simd_name(++settings.simd) != NULL) {
        if (hw_simd_available(settings.simd)) CHECK(hash_of_draped_ropes(settings) == expected);
    }
}
