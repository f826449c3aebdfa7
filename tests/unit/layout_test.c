/* A new rope follows its path, with every link at its rest length. */
#include "num/vec3.h"
#include "tests/support/rig.h"
#include "tests/support/stage.h"
#include "tests/support/test.h"

#include <math.h>

static const hw_vec3 zero = {0, 0, 0};

/* The worst share by which a link differs from its rest length. */
static double worst_link(const hw_world *world, hw_rope_id rope) {
    double rest_lengths[128], worst = 0;
    uint32_t links = hw_rope_rest_lengths(world, rope, rest_lengths, 128);
    for (uint32_t i = 0; i < links; i++) {
        double length = vec3_distance(rig_point(world, rope, i), rig_point(world, rope, i + 1));
        worst = rig_worse(worst, fabs(length / rest_lengths[i] - 1));
    }
    return worst;
}

static hw_vec3 random_place(uint64_t *seed, double width) {
    hw_vec3 place;
    place.x = width * rig_random(seed);
    place.y = rig_random(seed);
    place.z = width * rig_random(seed);
    return place;
}

TEST_BOTH(layout, any_slack_span_hangs_with_true_links) {
    uint64_t seed = 0;
    hw_world *world = rig_world(numbers);
    for (uint32_t trial = 0; trial < 600; trial++) {
        hw_vec3 end = random_place(&seed, trial % 5 == 0 ? 0 : pow(0.1, trial % 4));
        double length = vec3_length(end) * (1 + pow(10, 4 * rig_random(&seed) - 3));
        hw_load load = {.distance = length * (0.5 + 0.2 * rig_random(&seed)),
                        .mass = length * pow(10, 3 * rig_random(&seed))};
        hw_rope_def def = rig_rope(length, 4 + trial % 37, hw_end_pin(zero), hw_end_pin(end));
        def.loads = &load;
        def.load_count = trial % 3 == 0;
        if (length > 0.01) CHECK_AT_MOST(worst_link(world, rig_add(world, def)), 1e-4);
    }
    hw_world_destroy(world);
}

TEST_BOTH(layout, a_hanging_rope_starts_at_rest_under_any_gravity) {
    const hw_load lamp = {.distance = 1.234, .mass = 0.3};
    hw_world_def settings = rig_settings(numbers);
    settings.gravity = (hw_vec3){6, 2, -7};
    hw_world *world = rig_world_from(settings);
    hw_rope_def def = rig_rope(5, 30, hw_end_pin(zero), hw_end_pin((hw_vec3){2, 3, 1}));
    def.loads = &lamp;
    def.load_count = 1;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 0.5);
    CHECK_AT_MOST(rig_top_speed(world, rope), 2e-3);
    hw_world_destroy(world);
}

TEST_BOTH(layout, a_rope_as_long_as_its_path_lies_along_it) {
    const hw_via corners[] = {{.point = hw_end_free((hw_vec3){1, 0, 0})},
                              {.point = hw_end_free((hw_vec3){1, 0, 2})}};
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(5, 10, hw_end_pin(zero), hw_end_free((hw_vec3){1, 2, 2}));
    def.via = corners;
    def.via_count = 2;
    hw_rope_id rope = rig_add(world, def);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 1), (hw_vec3){0.5, 0, 0}), 1e-6);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 5), (hw_vec3){1, 0, 1.5}), 1e-6);
    CHECK_AT_MOST(vec3_distance(rig_point(world, rope, 9), (hw_vec3){1, 1.5, 2}), 1e-6);
    hw_world_destroy(world);
}

static double nearest_particle(const hw_world *world, hw_rope_id rope, hw_vec3 place) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i <= rig_info(world, rope).links; i++) {
        nearest = fmin(nearest, vec3_distance(rig_point(world, rope, i), place));
    }
    return nearest;
}

TEST_BOTH(layout, a_longer_rope_still_passes_its_corners) {
    uint64_t seed = 9;
    hw_world *world = rig_world(numbers);
    for (uint32_t trial = 0; trial < 200; trial++) {
        hw_via corners[4] = {0};
        hw_rope_def def =
            rig_rope(0, 30 + trial % 31, hw_end_pin(zero), hw_end_pin(random_place(&seed, 1)));
        def.via = corners;
        def.via_count = 1 + trial % 4;
        hw_vec3 previous = zero;
        for (uint32_t i = 0; i < def.via_count; i++) {
            corners[i].point.position = random_place(&seed, 1);
            def.length += vec3_distance(previous, corners[i].point.position);
            previous = corners[i].point.position;
        }
        def.length =
            (def.length + vec3_distance(previous, def.end.position)) * (1 + pow(0.1, trial % 5));
        hw_rope_id rope = rig_add(world, def);
        CHECK_AT_MOST(worst_link(world, rope), 1e-3);
        for (uint32_t i = 0; i < def.via_count; i++) {
            CHECK_AT_MOST(nearest_particle(world, rope, corners[i].point.position),
                          def.length / def.links);
        }
    }
    hw_world_destroy(world);
}

TEST_BOTH(layout, a_link_that_starts_short_does_not_spring_out) {
    hw_world_def settings = rig_settings(numbers);
    settings.gravity = zero;
    hw_world *world = rig_world_from(settings);
    hw_rope_id rope =
        rig_add(world, rig_rope(5, 1, hw_end_pin(zero), hw_end_load((hw_vec3){1, 0, 0}, 1)));
    rig_run(world, 1);
    CHECK_AT_MOST(rig_top_speed(world, rope), 1e-6);
    hw_world_destroy(world);
}

TEST_BOTH(layout, a_rope_whose_solver_has_no_contact_is_not_led_round_a_bar) {
    const hw_via over = {.point = hw_end_free((hw_vec3){0, 0.52, 0})};
    hw_rope_def def =
        rig_rope(7, 70, hw_end_free((hw_vec3){-1, -3, 0}), hw_end_free((hw_vec3){1, -3, 0}));
    def.via = &over;
    def.via_count = 1;
    def.solver = HW_SOLVER_XPBD;
    hw_world *world = rig_world(numbers);
    hw_rope_id before = rig_add(world, def);
    stage_add_bar(world, 0.5, 0.5);
    hw_rope_id after = rig_add(world, def);
    double worst = 0;
    for (uint32_t i = 0; i <= def.links; i++) {
        worst = rig_worse(worst,
                          vec3_distance(rig_point(world, before, i), rig_point(world, after, i)));
    }
    CHECK_AT_MOST(worst, 0);
    hw_world_destroy(world);
}
