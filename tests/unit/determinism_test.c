/* The bits depend on the commands alone: not on lanes, threads, batches or the caller's mode. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <fenv.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/* Ropes come and go on the way, so that lanes are reused. */
static uint64_t hash_after_a_while(hw_world *world) {
    rig_add_variety(world);
    for (uint32_t round = 0; round < 6; round++) {
        for (int tick = 0; tick < 15; tick++) hw_world_step(world);
        CHECK(hw_rope_remove(world, (hw_rope_id){round * 3 + 1, 1}) == HW_OK);
        rig_add(world, rig_rope(3, 9 + 4 * round, hw_end_pin((hw_vec3){0, 0, 0}),
                                hw_end_load((hw_vec3){1, 2, 0}, 50)));
    }
    hw_world_step(world);
    uint64_t hash = hw_world_hash(world);
    hw_world_destroy(world);
    return hash;
}

TEST_BOTH(determinism, every_simd_path_gives_one_hash) {
    hw_world_def def = rig_settings(numbers);
    def.simd = HW_SIMD_SCALAR;
    uint64_t expected = hash_after_a_while(rig_world_from(def));
    for (def.simd++; hw_simd_name(def.simd) != NULL; def.simd++) {
        hw_world *world;
        hw_status status = hw_world_create(&def, &world, NULL);
        CHECK(status == (hw_simd_available(def.simd) ? HW_OK : HW_UNSUPPORTED));
        if (status == HW_OK) CHECK(hash_after_a_while(world) == expected);
    }
}

static void run_backward(void *calls, hw_task task, void *context, uint32_t count) {
    ++*(int *)calls;
    while (count-- > 0) task(context, count);
}

TEST_BOTH(determinism, any_number_of_workers_in_any_order_gives_one_hash) {
    hw_world_def def = rig_settings(numbers);
    uint64_t expected = hash_after_a_while(rig_world_from(def));
    for (uint32_t workers = 2; workers < 64; workers *= 5) {
        int calls = 0;
        def.jobs = (hw_jobs){run_backward, &calls, workers};
        CHECK(hash_after_a_while(rig_world_from(def)) == expected);
        CHECK(calls > 0);
    }
}

static void copy_command(void *twin, const hw_command *command) {
    int rounding = fegetround();
    fesetround(FE_UPWARD);
    CHECK(hw_world_apply(twin, command, NULL) == HW_OK);
    CHECK(fegetround() == FE_UPWARD);
    fesetround(rounding);
}

static void step_in_a_strange_mode(hw_world *world) {
    fenv_t usual;
    fegetenv(&usual);
    fesetround(FE_TOWARDZERO);
#ifdef __SSE__
    const unsigned flush_subnormals = 0x8040;
    _mm_setcsr(_mm_getcsr() | flush_subnormals);
    unsigned strange = _mm_getcsr();
    hw_world_step(world);
    CHECK(_mm_getcsr() == strange);
#else
    hw_world_step(world);
    CHECK(fegetround() == FE_TOWARDZERO);
#endif
    fesetenv(&usual);
}

TEST_BOTH(determinism, the_callers_float_mode_changes_nothing_and_is_kept) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    CHECK(hw_world_add_observer(world, copy_command, twin) == HW_OK);
    rig_add_variety(world);
    for (int tick = 0; tick < 60; tick++) {
        hw_world_step(world);
        step_in_a_strange_mode(twin);
    }
    CHECK(hw_world_hash(world) == hw_world_hash(twin));
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static double sway_in_gusts(hw_numbers numbers, uint64_t seed, double x) {
    hw_world_def def = rig_settings(numbers);
    def.wind = (hw_wind){.gusts = 8, .seed = seed};
    hw_world *world = rig_world_from(def);
    hw_rope_id rope = rig_add(
        world, rig_rope(2, 10, hw_end_pin((hw_vec3){x, 0, 0}), hw_end_free((hw_vec3){x, -2, 0})));
    rig_run(world, 2);
    double sway = rig_point(world, rope, 10).z;
    hw_world_destroy(world);
    return sway;
}

TEST_BOTH(determinism, gusts_follow_their_seed_and_vary_in_space) {
    double sway = sway_in_gusts(numbers, 1, 0);
    CHECK(sway == sway_in_gusts(numbers, 1, 0));
    CHECK(__builtin_fabs(sway - sway_in_gusts(numbers, 2, 0)) > 1e-3);
    CHECK(__builtin_fabs(sway - sway_in_gusts(numbers, 1, 20)) > 1e-3);
}
