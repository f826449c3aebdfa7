/* Bodies, knots and pulleys through the API, with no more stepping than events need. */
#include "tests/support/process.h"
#include "tests/support/yard.h"

#include <math.h>
#include <string.h>

static hw_body_def crate_def(void) {
    hw_body_def def = hw_body_default();
    def.name = "crate";
    def.shape = hw_shape_box(V(1, 2, 3));
    def.mass = 12;
    return def;
}

static void check_refused(hw_world *world, hw_status status, uint64_t hash, const char *field,
                          const char *words) {
    CHECK(status != HW_OK && hw_world_hash(world) == hash);
    CU_ASSERT_STRING_EQUAL(hw_world_error_detail(world)->field, field);
    CHECK_CONTAINS(hw_world_error(world), words);
}

#define REFUSES_BODY(change, field, words)                                                         \
    do {                                                                                           \
        hw_body_def def = crate_def();                                                             \
        change;                                                                                    \
        check_refused(world, hw_body_create(world, &def, NULL), hash, field, words);               \
    } while (0)

TEST(bodies, a_bad_def_is_refused_by_name) {
    hw_world *world = yard_open(HW_NUMBERS_FLOAT, "knots: [{name: ring, at: [0, 0, 0]}]");
    uint64_t hash = hw_world_hash(world);
    hw_part parts[HW_MAX_PARTS + 1] = {{.shape = hw_shape_sphere(1)},
                                       {.shape = hw_shape_sphere(0)}};
    REFUSES_BODY(def.mass = 0, "mass", "not 0");
    REFUSES_BODY(def.mass = NAN, "mass", "kg");
    REFUSES_BODY(def.shape.size.y = -2, "shape.size", "not -2");
    REFUSES_BODY(def.shape = hw_shape_plane(), "shape.kind", "sphere, a capsule or a box");
    REFUSES_BODY(def.shape = (hw_shape){0}, "shape", "needs a shape");
    REFUSES_BODY((def.parts = parts, def.part_count = 1), "parts", "not both");
    REFUSES_BODY((def.shape.kind = 0, def.parts = parts, def.part_count = 2),
                 "parts[1].shape.radius", "not 0");
    REFUSES_BODY((def.shape.kind = 0, def.parts = parts, def.part_count = HW_MAX_PARTS + 1),
                 "parts", "at most 64");
    REFUSES_BODY(def.kind = HW_BODY_KNOT, "shape", "knot");
    REFUSES_BODY(def.rotation.w = 0, "rotation", "not zero");
    REFUSES_BODY(def.position.x = INFINITY, "position", "m");
    REFUSES_BODY(def.angular_velocity.x = 1e9, "angular_velocity", "degrees");
    REFUSES_BODY(def.inertia.x = 1, "inertia", "not 0");
    REFUSES_BODY(def.locks = 8, "locks", "axes");
    REFUSES_BODY(def.coupling.max_force = 5, "coupling", "game");
    REFUSES_BODY(def.name = "ring", "name", "taken");
    REFUSES_BODY(def.size = 0, "size", "hw_body_default");
    hw_world_destroy(world);
}

#define REFUSES_ROPE(change, field, words)                                                         \
    do {                                                                                           \
        hw_rope_def def = rig_rope(5, 10, hw_end_pin(V(0, 4, 0)), on_crate);                       \
        change;                                                                                    \
        check_refused(world, hw_rope_create(world, &def, NULL), hash, field, words);               \
    } while (0)

TEST(bodies, a_bad_tie_is_refused_by_name) {
    hw_world *world = yard_add_variety(rig_world(HW_NUMBERS_FLOAT));
    uint64_t hash = hw_world_hash(world);
    hw_end on_crate = hw_end_body(yard_body_id(world, "crate"), V(0, 0, 0));
    hw_body_id ring = yard_body_id(world, "ring");
    hw_via via = {.point = hw_end_pulley(yard_pulley_id(world, "top"))};
    REFUSES_ROPE(def.end.body.generation++, "end.body", "no body");
    REFUSES_ROPE(def.end = hw_end_pulley((hw_pulley_id){7, 1}), "end.pulley", "no pulley");
    REFUSES_ROPE(def.end.mass = 3, "end.mass", "on a body");
    REFUSES_ROPE(def.end = hw_end_body(ring, V(1, 0, 0)), "end.offset", "knot");
    REFUSES_ROPE(def.solver = HW_SOLVER_VERLET, "end", "verlet solver takes no bodies");
    REFUSES_ROPE(
        (def.end = def.start, def.solver = HW_SOLVER_XPBD, def.via = &via, def.via_count = 1),
        "via[0]", "xpbd solver takes no pulleys");
    REFUSES_ROPE((def.end.joint.swing_x = (hw_limit){true, 10, 5}), "end.swing_x", "not 5");
    REFUSES_ROPE((def.end.joint.swing_z = (hw_limit){true, 0, 91}), "end.swing_z", "not 91");
    REFUSES_ROPE((def.end = hw_end_free(V(0, 0, 0)), def.end.joint.clamped = true), "end", "free");
    via.point.joint.clamped = true;
    REFUSES_ROPE((def.via = &via, def.via_count = 1), "via[0]", "only a rope's start and end");
    hw_world_destroy(world);
}

TEST_BOTH(bodies, an_impulse_at_a_point_moves_and_turns_as_the_inertia_says) {
    hw_world *world = rig_world(numbers);
    hw_body_def def = crate_def();
    def.rotation = hw_quat_from_degrees(V(0, 0, 90));
    hw_push_body push = {.impulse = {0, 0, 6}, .at_offset = true, .offset = {0, 1, 0}};
    REQUIRE(hw_body_create(world, &def, &push.body) == HW_OK);
    CHECK(hw_body_push(world, push) == HW_OK);
    /* The point is at x = -1, and the box's own x axis, with m (2² + 3²) / 12, lies along y. */
    hw_body_info info = yard_body(world, "crate");
    CHECK_VECTOR(info.velocity, V(0, 0, 0.5), 1e-9);
    CHECK_VECTOR(info.angular_velocity, V(0, 6.0 / 13 * 180 / PI, 0), 1e-6);
    CHECK_NEAR(hw_world_energy(world), 1.5 + 18.0 / 13, 1e-6);

    uint64_t hash = hw_world_hash(world);
    push.impulse.z = 1e6;
    check_refused(world, hw_body_push(world, push), hash, "impulse", "beyond 1000 m/s");
    hw_world_destroy(world);
}

TEST(bodies, a_compound_has_its_centre_where_its_parts_balance) {
    hw_world *world = yard_open(
        HW_NUMBERS_FLOAT, "bodies: [{name: b, mass: 9, at: [0, 5, 0], rotation: [0, 0, 90], parts: "
                          "[{box: [1, 1, 1]}, {box: [2, 1, 1], at: [3, 0, 0]}]}]");
    hw_body_info info = yard_body(world, "b");
    CHECK_VECTOR(info.position, V(0, 5, 0), 1e-9);
    CHECK_VECTOR(info.centre, V(0, 7, 0), 1e-6);
    CHECK_PERCENT(hw_world_energy(world), 9 * GRAVITY * 7, 1e-4);
    hw_part parts[1];
    CHECK(hw_body_parts(world, yard_body_id(world, "b"), parts, 1) == 2);
    CHECK(parts[0].shape.size.x == 1);

    hw_query query = hw_query_default();
    query.origin = V(0, 20, 0);
    query.direction = V(0, -1, 0);
    hw_hit hit;
    REQUIRE(hw_query_ray(world, &query, &hit) == HW_OK);
    CHECK(hit.object == HW_OBJECT_BODY && hit.body.generation == 1 && hit.part == 1);
    CHECK_VECTOR(hit.point, V(0, 9, 0), 1e-6);
    query.bodies = false;
    CHECK(hw_query_ray(world, &query, &hit) == HW_NOT_FOUND);
    hw_world_destroy(world);
}

TEST(bodies, queries_find_bodies_by_layer_and_never_knots) {
    hw_world *world = yard_open(
        HW_NUMBERS_FLOAT,
        "bodies:\n- {sphere: 0.5, mass: 1, at: [2, 0, 0]}\n"
        "- {capsule: {from: [-1, 1, 0], to: [1, 1, 0], radius: 0.25}, mass: 1, layers: [3]}\n"
        "knots: [{at: [0, 0, 0.1]}]");
    hw_query query = hw_query_default();
    query.reach = 2;
    hw_hit hits[3];
    uint32_t count;
    REQUIRE(hw_query_overlap(world, &query, hits, 3, &count) == HW_OK && count == 2);
    CHECK(hits[0].body.index == 1 && hits[1].body.index == 0);
    CHECK_VECTOR(hits[0].point, V(0, 0.75, 0), 1e-6);
    query.mask = 1;
    REQUIRE(hw_query_nearest(world, &query, hits) == HW_OK);
    CHECK_VECTOR(hits[0].point, V(1.5, 0, 0), 1e-9);
    CHECK_VECTOR(hits[0].normal, V(-1, 0, 0), 1e-9);
    hw_world_destroy(world);
}

TEST_BOTH(bodies, a_tied_particle_starts_at_its_point_and_with_its_velocity) {
    hw_world *world = yard_open(
        numbers,
        "bodies: [{name: b, sphere: 1, mass: 1, at: [3, 0, 0], rotation: [0, 0, 90],\n"
        "  velocity: [0, 0, 2], angular_velocity: [0, 0, 180]}]\n"
        "ropes: [{name: r, links: 4, start: {pin: [0, 0, 0]}, end: {body: b, offset: [0, 1, 0]}}]");
    hw_rope_id rope = yard_rope_id(world, "r");
    CHECK(rig_info(world, rope).end_kind == HW_END_BODY);
    CHECK_VECTOR(rig_point(world, rope, 4), V(2, 0, 0), 1e-5);
    CHECK_VECTOR(rig_velocity(world, rope, 4), V(0, -PI, 2), 1e-5);
    hw_leash leash;
    REQUIRE(hw_body_leashes(world, yard_body_id(world, "b"), &leash, 1) == 1);
    CHECK_VECTOR(leash.anchor, V(0, 0, 0), 1e-6);
    CHECK_VECTOR(leash.offset, V(0, 1, 0), 1e-6);
    CHECK_NEAR(leash.length, 2, 1e-6);
    hw_world_destroy(world);
}

static void check_event(const hw_world *world, uint32_t index, hw_event_type type,
                        const char *subject, const char *other) {
    const hw_event *event = hw_world_event(world, index);
    REQUIRE(event != NULL);
    CHECK(event->type == type);
    CU_ASSERT_STRING_EQUAL(event->subject.name, subject);
    CU_ASSERT_STRING_EQUAL(event->other.name, other);
}

TEST_BOTH(bodies, a_removed_body_frees_its_ropes_and_takes_its_pulleys) {
    hw_world *world = yard_add_variety(rig_world(numbers));
    hw_body_id crate = yard_body_id(world, "crate");
    hw_world_step(world);
    CHECK(hw_body_remove(world, crate) == HW_OK);
    CHECK(hw_body_remove(world, crate) == HW_NOT_FOUND);
    CHECK(hw_pulley_remove(world, yard_pulley_id(world, "top")) == HW_OK);
    hw_world_step(world);
    CHECK(hw_world_event_count(world) == 5 && hw_pulley_count(world) == 0);
    check_event(world, 0, HW_EVENT_REMOVED, "crate", "");
    check_event(world, 1, HW_EVENT_FREED, "over", "crate");
    check_event(world, 2, HW_EVENT_REMOVED, "block", "");
    check_event(world, 3, HW_EVENT_REMOVED, "top", "");
    check_event(world, 4, HW_EVENT_FREED, "over", "top");
    CHECK_NEAR(hw_world_event(world, 1)->distance, yard_rope(world, "over").rest_length, 1e-6);

    /* Nothing holds any of it now. */
    rig_run(world, 2);
    hw_rope_id rope = yard_rope_id(world, "over");
    for (uint32_t i = 0; i <= rig_info(world, rope).links; i++) {
        CHECK_AT_MOST(rig_point(world, rope, i).y, 0.5);
    }
    hw_world_destroy(world);
}

TEST(bodies, a_pulley_stays_where_it_is_when_its_collider_goes) {
    hw_world *world = yard_open(
        HW_NUMBERS_FLOAT, "colliders: [{box: [1, 1, 1], at: [0, 5, 0], rotation: [0, 90, 0]}]\n"
                          "pulleys: [{name: p, collider: collider#0, offset: [2, 0, 0]}]");
    CHECK(hw_collider_remove(world, (hw_collider_id){0, 1}) == HW_OK);
    hw_pulley_info info;
    REQUIRE(hw_pulley_describe(world, yard_pulley_id(world, "p"), &info) == HW_OK);
    CHECK(info.mount.kind == HW_END_PIN);
    CHECK_VECTOR(info.position, V(0, 5, -2), 1e-6);
    hw_world_destroy(world);
}

TEST(bodies, parts_stay_with_their_bodies_while_others_come_and_go) {
    rig_memory memory;
    hw_world *world = rig_counted_world(HW_NUMBERS_FLOAT, &memory);
    hw_body_id ids[7] = {0};
    size_t bytes = 0;
    for (uint32_t i = 0; i < 700; i++) {
        hw_part part;
        if (i >= 7) {
            CHECK(hw_body_parts(world, ids[i % 7], &part, 1) == 1 && part.shape.radius == i - 6);
            CHECK(hw_body_remove(world, ids[i % 7]) == HW_OK);
        }
        hw_body_def def = hw_body_default();
        def.shape = hw_shape_sphere(i + 1);
        def.mass = 1;
        def.mask = 0;
        CHECK(hw_body_create(world, &def, &ids[i % 7]) == HW_OK);
        hw_world_step(world);
        if (i == 70) bytes = memory.bytes;
    }
    CHECK(hw_body_count(world) == 7 && memory.bytes == bytes);
    hw_world_destroy(world);
}
