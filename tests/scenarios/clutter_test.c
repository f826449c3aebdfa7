/* Random ropes thrown among random colliders. CLUTTER_TRIALS=5000 runs it for long. */
#include "num/vec3.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Ground, and shapes that may overlap it and each other, all below 3 m. */
static void add_clutter(hw_world *world, uint64_t *seed) {
    stage_add(world, stage_def(hw_shape_plane(), (hw_vec3){0, 0, 0}, 0.5));
    for (int i = 0; i < 5; i++) {
        double a = rig_random_between(seed, 0.03, 1.5), b = rig_random_between(seed, 0.1, 1.5),
               c = rig_random_between(seed, 0.5, 1.5);
        hw_shape shape = i % 3 == 0   ? hw_shape_box((hw_vec3){a, b, c})
                         : i % 3 == 1 ? hw_shape_capsule(2 * c, a / 4)
                                      : hw_shape_sphere(b / 2);
        hw_vec3 place = vec3_add(vec3_scale(rig_random_direction(seed), 0.7), (hw_vec3){0, 0.4, 0});
        hw_collider_def def = stage_def(shape, place, fmax(rig_random(seed), 0));
        def.rotation = hw_quat_from_degrees(vec3_scale(rig_random_direction(seed), 180));
        stage_add(world, def);
    }
}

static hw_rope_def random_rope(uint64_t *seed) {
    double length = rig_random_between(seed, 1, 6);
    hw_vec3 direction = rig_random_direction(seed),
            middle = {0, 3.1 + fabs(direction.y) * length / 2, 0};
    hw_rope_def def = rig_rope(length, (uint32_t)rig_random_between(seed, 4, 50),
                               hw_end_free(vec3_advance(middle, direction, -length / 2)),
                               hw_end_free(vec3_advance(middle, direction, length / 2)));
    def.radius = rig_random_between(seed, 0.005, 0.03);
    def.linear_density = rig_random_between(seed, 0.03, 1);
    def.start.mass = rig_random(seed) > 0 ? rig_random_between(seed, 0.1, 100) : 0;
    def.end.mass = rig_random(seed) > 0 ? rig_random_between(seed, 0.1, 100) : 0;
    def.stiffness = rig_random(seed) > 0.5 ? 1e5 : 0;
    def.velocity = rig_random_direction(seed);
    def.velocity.y = -rig_random_between(seed, 0.1, 15);
    return def;
}

static void run_trial(hw_numbers numbers, uint64_t trial) {
    uint64_t seed = 1000 * trial;
    hw_world *world = rig_world(numbers);
    add_clutter(world, &seed);
    hw_rope_def def = random_rope(&seed);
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
    const char *wanted = getenv("CLUTTER_TRIALS");
    uint64_t trials = wanted != NULL ? strtoull(wanted, NULL, 10) : 25;
    for (uint64_t trial = 0; trial < trials; trial++) run_trial(numbers, trial);
}

static uint64_t hash_of_a_pile(hw_world_def settings, bool through_checkpoint) {
    uint64_t seed = 5;
    hw_world *world = rig_world_from(settings);
    add_clutter(world, &seed);
    for (int i = 0; i < 19; i++) rig_add(world, random_rope(&seed));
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
