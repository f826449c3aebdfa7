/* Winches and grabs as state: checkpoints, savepoints, hashes, encoded commands and memory. */
#include "tests/support/gear.h"
#include "world/holds.h"
#include "world/world.h"

#include <math.h>

static hw_world *busy_world(hw_world_def def) {
    hw_world *world = rig_world_from(def);
    gear_add_variety(world);
    return world;
}

/* It sums the events too, which no hash covers. */
static uint64_t play_on(hw_world *world) {
    uint64_t sum = 0;
    for (int tick = 0; tick < 40; tick++) {
        hw_world_step(world);
        for (uint32_t i = 0; i < hw_world_event_count(world); i++)
            sum = sum * 31 + hw_world_event(world, i)->type + hw_world_event(world, i)->tick;
    }
    return sum + hw_world_hash(world);
}

TEST_BOTH(rigging_state, e10_a_restore_in_mid_reel_gives_the_same_bits) {
    hw_world *world = busy_world(rig_settings(numbers)), *twin = rig_world(numbers);
    for (int round = 0; round < 3; round++) {
        hw_savepoint *saved;
        hw_world_step(world);
        REQUIRE(gear_restore(twin, world) == HW_OK && hw_savepoint_create(world, &saved) == HW_OK);
        CHECK(!hw_world_diff(world, twin, NULL));
        uint64_t later = play_on(world);
        CHECK(play_on(twin) == later);
        CHECK(hw_savepoint_restore(saved, twin) == HW_OK && play_on(twin) == later);
        hw_savepoint_destroy(saved);
    }
    CHECK(rig_info(world, gear_rope(world, "hoist")).rest_length < 2);
    CHECK(gear_grab(world, "paw").distance < 2);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static void run_backward(void *user, hw_task task, void *context, uint32_t count) {
    (void)user;
    while (count-- > 0) task(context, count);
}

static uint64_t hash_under(hw_world_def def) {
    hw_world *world = busy_world(def);
    uint64_t hash = play_on(world);
    hw_world_destroy(world);
    return hash;
}

TEST_BOTH(rigging_state, every_lane_width_and_number_of_workers_gives_one_hash) {
    hw_world_def def = rig_settings(numbers);
    def.simd = HW_SIMD_SCALAR;
    uint64_t expected = hash_under(def);
    for (def.simd++; hw_simd_name(def.simd) != NULL; def.simd++) {
        def.jobs = (hw_jobs){run_backward, NULL, 1 + def.simd};
        if (hw_simd_available(def.simd)) CHECK(hash_under(def) == expected);
    }
}

TEST_BOTH(rigging_state, encoded_commands_build_the_same_world) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    CHECK(hw_world_add_observer(world, rig_forward_encoded, twin) == HW_OK);
    gear_add_variety(world);
    CHECK(play_on(world) == play_on(twin));
    CHECK(gear_grab(twin, "hand").holder == 7);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static hw_gear *gear_of(hw_world *world, const char *rope) {
    hw_state *state = &world->state;
    return &state->gears[hw_hold_at(state, hw_state_rope_named(state, rope), 0)->gear - 1];
}

TEST(rigging_state, a_diff_names_the_gear_or_the_grab) {
    hw_world *world = busy_world(rig_settings(HW_NUMBERS_FLOAT));
    hw_world *twin = busy_world(rig_settings(HW_NUMBERS_FLOAT));
    gear_of(twin, "hoist")->tackle.flow.drum = 3;
    rig_check_difference(world, twin, "rope \"hoist\", pin 0", "flow.drum");
    CHECK(hw_grab_move(twin, (hw_grab_id){0, 1}, V(6, 2, 2), 1) == HW_OK);
    rig_check_difference(world, twin, "grab \"hand\"", "to.z");
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static void spoil(hw_world *world, int fault) {
    hw_state *state = &world->state;
    hw_gear *winch = gear_of(world, "hoist");
    hw_hold *hand = hw_state_hold(state, state->grabs.slots[0].hold);
    switch (fault) {
    case 0: winch->tackle.flow.speed = NAN; break;
    case 1: winch->tackle.flow.drum = -5; break;
    case 2: winch->tackle.swivel.clamped = true; break;
    case 3: winch->grab = 99; break;
    case 4: state->gears[hand->gear - 1].tackle.spring.stiffness = 0; break;
    case 5: hand->kind = (hw_hold_kind)9; break;
    case 6: hand->kind = HW_HOLD_BODY; break;
    case 7: hand->load = 4; break;
    case 8: state->grabs.slots[0].max_speed = INFINITY; break;
    case 9: state->grabs.slots[0].exists = false; break;
    default: state->ropes[0].bending.stiffness = -1;
    }
}

TEST(rigging_state, a_checkpoint_with_impossible_gear_is_refused) {
    hw_world *twin = busy_world(rig_settings(HW_NUMBERS_FLOAT));
    uint64_t before = hw_world_hash(twin);
    for (int fault = 0; fault <= 10; fault++) {
        hw_world *world = busy_world(rig_settings(HW_NUMBERS_FLOAT));
        spoil(world, fault);
        CHECK(gear_restore(twin, world) != HW_OK && hw_world_hash(twin) == before);
        hw_world_destroy(world);
    }
    hw_world_destroy(twin);
}

TEST(rigging_state, winches_share_the_last_particles_that_a_world_may_have) {
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    hw_rope_def def = rig_rope(2, 8, hw_end_pin(V(0, 0, 0)), hw_end_load(V(0, -2, 0), 5));
    def.winch.mode = HW_WINCH_BRAKING;
    for (int i = 0; i < 3; i++) rig_add(world, def);
    world->state.particle_count = HW_MAX_PARTICLES - 4;
    rig_run(world, 1.5);
    CHECK(world->state.particle_count == HW_MAX_PARTICLES);
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);)
        CHECK(gear_winch(world, rope, HW_PLACE_START).blocked);
    hw_world_destroy(world);
}

static hw_status try_change(hw_world *world, int change) {
    const hw_rope_id rope = {0, 1};
    hw_rope_def def = rig_rope(2, 40, hw_end_pin(V(3, 0, 0)), hw_end_free(V(3, -2, 0)));
    def.winch.mode = HW_WINCH_BRAKING;
    switch (change) {
    case 0: return hw_winch_reel(world, (hw_reel){.rope = rope, .speed = 1});
    case 1: return hw_grab_create(world, (hw_grab_def){.rope = rope, .place = HW_PLACE_END}, NULL);
    case 2: return hw_grab_slide(world, (hw_slide_grab){.grab = {0, 1}, .speed = -1});
    case 3: return hw_rope_create(world, &def, NULL);
    default: return hw_grab_release(world, (hw_grab_id){0, 1});
    }
}

TEST(rigging_state, running_out_of_memory_changes_nothing) {
    rig_memory memory;
    hw_world *world = rig_counted_world(HW_NUMBERS_FLOAT, &memory);
    rig_add(world, rig_rope(2, 8, hw_end_pin(V(0, 0, 0)), hw_end_free(V(0, -2, 0))));
    int refusals = 0;
    for (int change = 0; change < 5; change++) {
        uint64_t before = hw_world_hash(world);
        for (size_t more = 0;; more++, refusals++) {
            memory.allowed = memory.allocations + more;
            hw_status status = try_change(world, change);
            if (status == HW_OK) break;
            REQUIRE(status == HW_NO_MEMORY && hw_world_hash(world) == before);
        }
    }
    CHECK(refusals >= 4);
    hw_world_destroy(world);
    CHECK(memory.bytes == 0);
}

TEST_BOTH(rigging_state, a_rope_that_a_winch_takes_past_the_limits_of_a_def_is_restored) {
    static const char *const ropes[] = {
        "length: 0.0002, links: 1, radius: 1e-5, end: {at: [0, -0.0002, 0]}, winch: {speed: -0.01}",
        "length: 1, links: 10, end: {at: [0, -1, 0], mass: 199999.89}, winch: {speed: 1}"};
    for (int i = 0; i < 2; i++) {
        opened_scene s =
            gear_open(numbers, "", "ropes: [{name: r, start: {pin: [0, 0, 0]}, %s}]", ropes[i]);
        gear_run_to(&s, 0.4);
        double length = rig_info(s.world, gear_rope(s.world, "r")).rest_length;
        CHECK(i == 0 ? length < 1e-4 : length > 1.1);
        hw_world *twin = rig_world(numbers);
        CHECK(gear_restore(twin, s.world) == HW_OK);
        CHECK(hw_world_hash(twin) == hw_world_hash(s.world));
        hw_world_destroy(twin);
        scene_close(&s);
    }
}
