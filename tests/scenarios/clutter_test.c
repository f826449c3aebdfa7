/* Random ropes thrown among random colliders. CLUTTER_TRIALS=5000 runs it for long. */
#include "tests/support/clutter.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>

static void run_trial(hw_numbers numbers, uint64_t trial) {
    uint64_t seed = 1000 * trial;
    hw_world *world = rig_world(numbers);
    clutter_add_colliders(world, &seed);
    hw_rope_def def = clutter_rope(&seed);
    hw_rope_id rope = rig_add(world, def);
    double start = hw_world_energy(world), highest = start;
    for (int tick = 0; tick < 180; tick++) {
        hw_world_step(world);
        highest = rig_worse(highest, hw_world_energy(world));
    }
    double depth = stage_depth(world, rope);
    bool is_sound = highest <= start && depth < def.radius && rig_info(world, rope).recoveries == 0;
    if (!is_sound) {
        printf("\ntrial %llu: energy %g J from %g J, %g m deep, %u recoveries",
               (unsigned long long)trial, highest, start, depth, rig_info(world, rope).recoveries);
    }
    CHECK(is_sound);
    hw_world_destroy(world);
}

TEST_BOTH(clutter, no_rope_gains_energy_fails_or_ends_inside) {
    clutter_run_trials(numbers, 25, run_trial);
}

/* Two hard impacts need many repeats, and two slides have a corner beside them. */
TEST_BOTH(clutter, nor_does_one_in_the_hardest_of_five_thousand_scenes) {
    static const uint64_t trials[] = {188, 1434, 1757, 3240};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) run_trial(numbers, trials[i]);
}

static uint64_t hash_of_a_pile(hw_world_def settings, bool through_checkpoint) {
    uint64_t seed = 5;
    hw_world *world = rig_world_from(settings);
    clutter_add_colliders(world, &seed);
    for (int i = 0; i < 19; i++) rig_add(world, clutter_rope(&seed));
    CHECK(hw_collider_move(world, (hw_collider_id){1, 1}, (hw_vec3){1, 0.2, 1}, 1.5) == HW_OK);
    CHECK(hw_collider_turn(world, (hw_collider_id){2, 1}, (hw_vec3){0, 200, 0}, 1.5) == HW_OK);
    rig_run(world, 0.9);
    if (through_checkpoint) {
        size_t size = hw_world_save(world, NULL, 0);
        uint8_t *bytes = malloc(size);
        REQUIRE(bytes != NULL && hw_world_save(world, bytes, size) == size);
        hw_world_destroy(world);
        world = rig_world_from(settings);
        CHECK(hw_world_restore(world, bytes, size) == HW_OK);
        free(bytes);
    }
    rig_run(world, 0.4);
    uint64_t hash = hw_world_hash(world);
    hw_world_destroy(world);
    return hash;
}

TEST_BOTH(clutter, every_path_gives_one_hash_through_a_checkpoint_in_mid_contact) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    uint64_t expected = hash_of_a_pile(settings, false);
    for (settings.simd = HW_SIMD_SCALAR; hw_simd_name(settings.simd) != NULL; settings.simd++) {
        if (hw_simd_available(settings.simd)) CHECK(hash_of_a_pile(settings, true) == expected);
    }
}
