/* Random bodies and ropes, tied together, fall among random colliders. CLUTTER_TRIALS=1000 runs it
 * for long. */
#include "collide/convex.h"
#include "tests/support/clutter.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdio.h>

enum { BODIES = 4 };

typedef struct junkyard {
    hw_world *world;
    uint64_t seed;
    hw_body_id bodies[BODIES];
    hw_vec3 places[BODIES];
} junkyard;

static bool chance(junkyard *yard, double share) {
    return rig_random(&yard->seed) < 2 * share - 1;
}

/* They start apart, at the corners of a square. */
static void add_body(junkyard *yard, int i) {
    bool is_knot = i == 1 && chance(yard, 0.5);
    hw_body_def def = is_knot ? hw_knot_default() : hw_body_default();
    def.position = yard->places[i] =
        (hw_vec3){i == 1 || i == 2 ? 2 : -2, 5 + rig_random(&yard->seed), i < 2 ? 2 : -2};
    def.velocity =
        vec3_advance(vec3_scale(rig_random_direction(&yard->seed), 2), def.position, -0.8);
    if (!is_knot) {
        def.shape = clutter_shape(&yard->seed, (int)(3 + 3 * rig_random(&yard->seed)));
        def.mass = rig_random_between(&yard->seed, 0.5, 1000);
        def.rotation = hw_quat_from_degrees(vec3_scale(rig_random_direction(&yard->seed), 180));
        def.angular_velocity = vec3_scale(rig_random_direction(&yard->seed), 200);
        def.friction = fmax(rig_random(&yard->seed) + 0.3, 0);
    }
    REQUIRE(hw_body_create(yard->world, &def, &yard->bodies[i]) == HW_OK);
}

static void add_rope(junkyard *yard, hw_rope_def def) {
    def.touches_ropes = chance(yard, 0.4);
    def.touches_itself = chance(yard, 0.2);
    if (chance(yard, 0.15)) def.bending.stiffness = rig_random_between(&yard->seed, 0.001, 0.1);
    rig_add(yard->world, def);
}

/* From a body to the next, to a pin, or over a pulley to a load. */
static void tie_body(junkyard *yard, int i) {
    hw_vec3 from = yard->places[i], to = yard->places[(i + 1) % BODIES],
            above = {from.x, 8, from.z};
    hw_rope_def def = clutter_rope(&yard->seed);
    hw_via via = {0};
    def.velocity = (hw_vec3){0, 0, 0};
    def.start = hw_end_body(yard->bodies[i], (hw_vec3){0, 0, 0});
    if (chance(yard, 0.5)) {
        def.end = hw_end_body(yard->bodies[(i + 1) % BODIES], (hw_vec3){0, 0, 0});
        def.length = vec3_distance(from, to) * rig_random_between(&yard->seed, 1, 1.2);
    } else if (chance(yard, 0.5)) {
        def.end = hw_end_pin(above);
        def.length = vec3_distance(from, above) * rig_random_between(&yard->seed, 1, 2);
    } else {
        hw_pulley_def pulley = hw_pulley_default();
        pulley.mount = hw_end_pin(above);
        via.point.kind = HW_END_PULLEY;
        REQUIRE(hw_pulley_create(yard->world, &pulley, &via.point.pulley) == HW_OK);
        def.via = &via;
        def.via_count = 1;
        def.end = hw_end_load(vec3_add(above, (hw_vec3){from.x, 0, 0}),
                              rig_random_between(&yard->seed, 1, 100));
        def.length = vec3_distance(from, above) + fabs(from.x);
    }
    add_rope(yard, def);
}

static double depth_of_body(const hw_world *world, hw_body_id body) {
    hw_body_info info;
    hw_part part;
    REQUIRE(hw_body_describe(world, body, &info) == HW_OK);
    if (hw_body_parts(world, body, &part, 1) == 0) return 0;
    hw_convex shape = {info.position, quat_axes(info.rotation), vec3_scale(part.shape.size, 0.5),
                       part.shape.radius};
    shape.half_sizes.y += part.shape.length / 2;
    double depth = hw_convex_extent(&shape).y - info.position.y;
    for (hw_collider_id id = {0, 1}; hw_collider_next(world, &id);) {
        hw_collider_info solid;
        REQUIRE(hw_collider_describe(world, id, &solid) == HW_OK);
        hw_convex other = {solid.position, quat_axes(solid.rotation),
                           vec3_scale(solid.shape.size, 0.5), solid.shape.radius};
        other.half_sizes.y += solid.shape.length / 2;
        hw_meeting found[HW_MAX_MANIFOLD];
        for (uint32_t i = hw_meet_convex(&shape, &other, 0, found); i-- > 0;)
            depth = rig_worse(depth, -found[i].gap);
    }
    return depth;
}

static void run_trial(hw_numbers numbers, uint64_t trial) {
    junkyard yard = {.world = rig_world(numbers), .seed = 1000 * trial + 1};
    clutter_add_colliders(yard.world, &yard.seed);
    for (int i = 0; i < BODIES; i++) add_body(&yard, i);
    for (int i = 0; i < BODIES; i++) {
        if (chance(&yard, 0.7)) tie_body(&yard, i);
    }
    add_rope(&yard, clutter_rope(&yard.seed));

    double start = hw_world_energy(yard.world), highest = start, depth = 0;
    for (int tick = 0; tick < 150; tick++) {
        hw_world_step(yard.world);
        highest = rig_worse(highest, hw_world_energy(yard.world));
    }
    for (int i = 0; i < BODIES; i++)
        depth = rig_worse(depth, depth_of_body(yard.world, yard.bodies[i]));
    bool is_sound = highest <= start && depth < 0.005;
    if (!is_sound)
        printf("\ntrial %llu: energy %g J from %g J, %g m deep", (unsigned long long)trial, highest,
               start, depth);
    CHECK(is_sound);
    hw_world_destroy(yard.world);
}

TEST_BOTH(junkyard, nothing_gains_energy_or_ends_inside_a_collider) {
    clutter_run_trials(numbers, 8, run_trial);
}
