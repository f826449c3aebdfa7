#include "tests/support/following.h"
#include "tests/support/test.h"

#include <math.h>
#include <string.h>

/* A ball of 0.5 m radius about (0, 1, 0). */
static hw_follower_id add_sensor(hw_world *world) {
    hw_follower_def def = following_def(following_add_plumb(world, 0), 1);
    def.sensor.shape = hw_shape_sphere(0.5);
    def.sensor_mask = 1;
    def.collider.shape = hw_shape_sphere(0.05);
    return following_add(world, def);
}

static void check_event(const hw_event *event, hw_event_type type, hw_object_kind subject,
                        hw_object_kind other) {
    CHECK(event->type == type && event->subject.kind == subject && event->other.kind == other);
}

static double seconds_at(const hw_event *event) {
    return (double)(event->tick + 1) / 60;
}

TEST_BOTH(sensors, a_collider_enters_and_leaves_when_geometry_says) {
    hw_world *world = rig_world(numbers);
    hw_follower_id sensor = add_sensor(world);
    hw_collider_id ball = solids_add(world, solids_def(hw_shape_sphere(0.15), V(-1, 1, 0.39)));
    REQUIRE(hw_collider_move(world, ball, V(1, 1, 0.39), 2) == HW_OK);
    following_log log = following_run(world, 1);
    REQUIRE(log.count == 1);
    check_event(&log.events[0], HW_EVENT_ENTERED, HW_OBJECT_COLLIDER, HW_OBJECT_FOLLOWER);
    /* Their centres are 0.65 m apart where x is 0.52 m. */
    CHECK_BETWEEN(seconds_at(&log.events[0]), 0.48, 0.48 + 1.0 / 60);
    hw_object inside;
    CHECK(hw_follower_sensed(world, sensor, &inside, 1) == 1 && inside.index == ball.index);
    log = following_run(world, 1);
    REQUIRE(log.count == 1);
    check_event(&log.events[0], HW_EVENT_LEFT, HW_OBJECT_COLLIDER, HW_OBJECT_FOLLOWER);
    CHECK_BETWEEN(seconds_at(&log.events[0]), 1.52, 1.523 + 1.0 / 60);
    CHECK(hw_follower_sensed(world, sensor, NULL, 0) == 0);
    hw_world_destroy(world);
}

TEST_BOTH(sensors, a_body_falls_through_one_unless_it_is_masked) {
    hw_world *world = rig_world(numbers);
    add_sensor(world);
    hw_body_def def = following_body(hw_shape_box(V(0.2, 0.2, 0.2)), V(0.4, 3, 0));
    following_add_body(world, def);
    def.position.x = -0.4;
    def.layers = 2;
    following_add_body(world, def);
    following_log log = following_run(world, 1);
    REQUIRE(log.count == 2);
    check_event(&log.events[0], HW_EVENT_ENTERED, HW_OBJECT_BODY, HW_OBJECT_FOLLOWER);
    CHECK_NEAR(seconds_at(&log.events[0]), sqrt(2 * 1.5 / GRAVITY), 1.0 / 60);
    CHECK_NEAR(seconds_at(&log.events[1]), sqrt(2 * 2.5 / GRAVITY), 1.0 / 60);
    hw_world_destroy(world);
}

TEST_BOTH(sensors, a_sleeping_rope_stays_inside_until_it_is_removed) {
    hw_world_def settings = rig_settings(numbers);
    settings.sleep = true;
    hw_world *world = rig_world_from(settings);
    hw_rope_def def = rig_rope(2, 40, hw_end_pin(V(0.4, 2.5, 0)), hw_end_free(V(0.4, 0.5, 0)));
    def.name = "vine";
    hw_rope_id vine = rig_add(world, def);
    add_sensor(world);
    following_log log = following_run(world, 3);
    REQUIRE(log.count == 1 && rig_info(world, vine).asleep);
    check_event(&log.events[0], HW_EVENT_ENTERED, HW_OBJECT_ROPE, HW_OBJECT_FOLLOWER);
    CHECK_NEAR(log.events[0].distance, 1.5, 1e-3);
    REQUIRE(hw_rope_remove(world, vine) == HW_OK);
    log = following_run(world, 0.1);
    CHECK(log.count == 1 && log.events[0].type == HW_EVENT_LEFT);
    CHECK(strcmp(log.events[0].subject.name, "vine") == 0);
    hw_world_destroy(world);
}

TEST_BOTH(contact_events, a_rope_that_asks_hears_once_of_each_kind_of_ground) {
    static const double heights[4] = {0};
    for (int kind = 0; kind < 8; kind++) {
        hw_world *world = rig_world(numbers);
        hw_collider_def grounds[4] = {solids_def(hw_shape_plane(), V(0, 0, 0)),
                                      solids_def(hw_shape_box(V(4, 2, 4)), V(0, -1, 0)),
                                      solids_cube(),
                                      solids_def(hw_shape_height_field(4, 4), V(0, 0, 0))};
        grounds[2].position = V(0, -1, 0);
        grounds[3].heights = heights;
        grounds[3].height_count = 4;
        grounds[3].columns = 2;
        hw_collider_id ground = solids_add(world, grounds[kind % 4]);
        hw_rope_def def =
            rig_rope(1, 10, hw_end_free(V(-0.5, 0.51, 0.5)), hw_end_free(V(0.5, 0.51, 0.5)));
        rig_add(world, def);
        def.start.position.z = def.end.position.z = 0;
        def.contact_events = true;
        def.collision = kind < 4 ? HW_COLLISION_ACCURATE : HW_COLLISION_FAST;
        hw_rope_id rope = rig_add(world, def);
        following_log log = following_run(world, 2);
        REQUIRE(log.count == 1);
        check_event(&log.events[0], HW_EVENT_CONTACT_BEGAN, HW_OBJECT_ROPE, HW_OBJECT_COLLIDER);
        CHECK(log.events[0].subject.index == rope.index);
        CHECK_NEAR(seconds_at(&log.events[0]), sqrt(2 * 0.5 / GRAVITY), 1.0 / 60);
        CHECK_VECTOR(log.events[0].normal, V(0, 1, 0), 1e-6);
        CHECK_VECTOR(log.events[0].point, V(log.events[0].distance - 0.5, 0, 0), 2e-3);
        REQUIRE(hw_collider_remove(world, ground) == HW_OK);
        log = following_run(world, 0.1);
        CHECK(log.count == 1 && log.events[0].type == HW_EVENT_CONTACT_ENDED);
        hw_world_destroy(world);
    }
}

TEST_BOTH(contact_events, a_rope_over_a_bar_reports_its_load) {
    hw_world *world = rig_world(numbers);
    hw_collider_def bar = solids_def(hw_shape_capsule(2, 0.02), V(0, 0, 0));
    bar.rotation = hw_quat_from_up(V(0, 0, 1));
    solids_add(world, bar);
    hw_rope_def def =
        rig_rope(0.2, 1, hw_end_load(V(-0.1, 0.03, 0), 1), hw_end_load(V(0.1, 0.03, 0), 1));
    hw_rope_id rope = rig_add(world, def);
    CHECK(following_run(world, 0.2).count == 0);
    REQUIRE(hw_rope_set_contact_events(world, rope, true) == HW_OK);
    CHECK(rig_info(world, rope).contact_events);
    following_log log = following_run(world, 0.1);
    REQUIRE(log.count == 1);
    CHECK_PERCENT(log.events[0].force, 2.02 * GRAVITY, 2);
    CHECK_NEAR(log.events[0].distance, 0.1, 1e-3);
    REQUIRE(hw_rope_set_contact_events(world, rope, false) == HW_OK);
    CHECK(following_run(world, 0.1).events[0].type == HW_EVENT_CONTACT_ENDED);
    hw_world_destroy(world);
}

TEST_BOTH(contact_events, a_stack_of_two_gives_two_whoever_asks) {
    hw_world *world = rig_world(numbers);
    solids_add(world, solids_def(hw_shape_plane(), V(0, 0, 0)));
    hw_body_def def = following_body(hw_shape_box(V(1, 1, 1)), V(0, 0.5, 0));
    def.contact_events = true;
    following_add_body(world, def);
    def.position.y = 1.7;
    following_add_body(world, def);
    following_log log = following_run(world, 2);
    REQUIRE(log.count == 2);
    check_event(&log.events[0], HW_EVENT_CONTACT_BEGAN, HW_OBJECT_BODY, HW_OBJECT_COLLIDER);
    CHECK_PERCENT(log.events[0].force, GRAVITY, 2);
    check_event(&log.events[1], HW_EVENT_CONTACT_BEGAN, HW_OBJECT_BODY, HW_OBJECT_BODY);
    CHECK_VECTOR(log.events[1].normal, V(0, -1, 0), 1e-3);
    CHECK_NEAR(log.events[1].point.y, 1, 2e-3);
    CHECK(log.events[1].force > 0);
    hw_world_destroy(world);
}

TEST_BOTH(contact_events, ropes_meet_bodies_and_each_other_but_not_what_they_are_tied_to) {
    hw_world *world = rig_world(numbers);
    hw_body_def crate = following_body(hw_shape_box(V(1, 1, 1)), V(0, -0.5, 0));
    crate.contact_events = true;
    crate.mass = 20;
    hw_end hook = hw_end_body(following_add_body(world, crate), V(0, 0.5, 0));
    rig_add(world, rig_rope(2, 10, hw_end_pin(V(0, 2, 0)), hook));
    rig_add(world, rig_rope(0.6, 6, hw_end_free(V(-0.3, 0.1, 0.2)), hw_end_free(V(0.3, 0.1, 0.2))));
    hw_rope_def def = rig_rope(1, 10, hw_end_pin(V(4.5, 0, 0)), hw_end_pin(V(5.5, 0, 0)));
    def.touches_ropes = true;
    rig_add(world, def);
    def.start = hw_end_free(V(5, 0.3, -0.5));
    def.end = hw_end_free(V(5, 0.3, 0.5));
    def.contact_events = true;
    rig_add(world, def);
    following_log log = following_run(world, 0.3);
    REQUIRE(log.count == 2);
    check_event(&log.events[0], HW_EVENT_CONTACT_BEGAN, HW_OBJECT_ROPE, HW_OBJECT_BODY);
    CHECK(log.events[0].subject.index == 1);
    check_event(&log.events[1], HW_EVENT_CONTACT_BEGAN, HW_OBJECT_ROPE, HW_OBJECT_ROPE);
    CHECK_NEAR(log.events[1].distance, 0.5, 0.02);
    hw_world_destroy(world);
}

TEST_BOTH(contact_events, a_paused_rope_gives_none_for_what_falls_through_it) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(2, 4, hw_end_pin(V(-1, 0, 0)), hw_end_pin(V(1, 0, 0)));
    def.contact_events = true;
    REQUIRE(hw_rope_pause(world, rig_add(world, def), true) == HW_OK);
    following_add_body(world, following_body(hw_shape_sphere(0.2), V(0, 0.3, 0)));
    CHECK(following_run(world, 0.5).count == 0);
    hw_world_destroy(world);
}
