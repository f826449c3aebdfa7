/* Colliders and sleeping ropes on their way to clients. */
#include "tests/net/sim.h"
#include "tests/support/terrain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PLACE_ERROR 0.000062 /* m */

static hwc_id seen_id(hw_collider_id id) {
    return (hwc_id){HWC_COLLIDER, id.index, id.generation};
}

static hw_collider_id add_box(test_sim *sim, const char *name, double x) {
    hw_collider_def def = hw_collider_default();
    def.name = name;
    def.shape = hw_shape_box((hw_vec3){1, 2, 3});
    def.position = (hw_vec3){x, 0.123456, -20};
    def.rotation = hw_quat_from_degrees((hw_vec3){0, x, 0});
    hw_collider_id id;
    REQUIRE(hw_collider_create(sim->world, &def, &id) == HW_OK);
    return id;
}

static void check_triangles(const test_sim *sim, const hwc_client *client, hw_collider_id id,
                            uint32_t count) {
    hw_vec3 *corners = calloc(3 * count + 1, sizeof *corners);
    REQUIRE(corners != NULL);
    CHECK(hwc_prop_triangles(client, seen_id(id), 0, (hwc_vec3 *)corners, count + 1) == count);
    CHECK_AT_MOST(terrain_error(sim->world, id, corners, count), PLACE_ERROR);
    free(corners);
}

static void check_at_rest(const test_sim *sim, const hwc_client *client) {
    CHECK(hwc_prop_count(client, HWC_COLLIDER) == hw_collider_count(sim->world));
    for (hw_collider_id id = {0}; hw_collider_next(sim->world, &id);) {
        hw_collider_info exact;
        hwc_prop_info seen;
        hwc_pose pose;
        hwc_part part;
        REQUIRE(hwc_prop_parts(client, seen_id(id), &part, 1) == 1);
        REQUIRE(hw_collider_describe(sim->world, id, &exact) == HW_OK);
        REQUIRE(hwc_prop_describe(client, seen_id(id), &seen));
        REQUIRE(hwc_prop_pose(client, seen_id(id), &pose));
        CHECK(strcmp(seen.name, exact.name) == 0 && part.shape == exact.shape.kind && seen.at_rest);
        CHECK(sim_worst_difference(&exact.shape.size, &part.sizes, 1) == 0);
        CHECK_AT_MOST(sim_worst_difference(&exact.position, &pose.position, 1), PLACE_ERROR);
        CHECK_NEAR(pose.rotation.y, exact.rotation.y, 2e-6);
        CHECK_NEAR(pose.rotation.w, exact.rotation.w, 2e-6);
        CHECK(seen.triangles == exact.triangles && seen.triangles_received == exact.triangles);
        check_triangles(sim, client, id, exact.triangles);
    }
    CHECK(hwc_get_state(client) == HWC_CONNECTED);
}

TEST_BOTH(net_colliders, come_move_stop_and_go_over_a_bad_link) {
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK};
    sim_start(&sim);
    hw_collider_id boxes[20];
    for (int i = 0; i < 20; i++) boxes[i] = add_box(&sim, NULL, 3 * i);
    hw_collider_id hills = terrain_add(sim.world, "hills", 10, 0.2);
    hwc_client *early = sim_join(&sim);
    for (int i = 0; i < 20; i++) {
        CHECK(hw_collider_move(sim.world, boxes[i], (hw_vec3){i, 7.7, -30}, 0.1 * i) == HW_OK);
        CHECK(hw_collider_turn(sim.world, boxes[i], (hw_vec3){0, 50, 0}, 0.5) == HW_OK);
    }
    sim_run(&sim, 1);
    CHECK(hw_collider_remove(sim.world, boxes[3]) == HW_OK);
    CHECK(hw_collider_remove(sim.world, hills) == HW_OK);
    hw_collider_id dunes = terrain_add(sim.world, "dunes", 12, 0.4);
    hwc_client *late = sim_join(&sim);
    sim_run(&sim, 5);
    check_at_rest(&sim, early);
    check_at_rest(&sim, late);

    hwc_id found;
    CHECK(!hwc_prop_find(early, HWC_COLLIDER, "hills", &found) &&
          hwc_prop_find(late, HWC_COLLIDER, "dunes", &found));
    hwc_event events[4];
    int count = 0;
    while (count < 4 && hwc_next_event(early, &events[count])) count++;
    REQUIRE(count == 3);
    CHECK(events[1].type == HWC_EVENT_REMOVED && strcmp(events[1].subject.name, "hills") == 0);
    CHECK(events[2].subject.id.generation == dunes.generation &&
          events[2].subject.id.kind == HWC_COLLIDER);
    sim_stop(&sim);
}

typedef struct ride {
    hw_collider_id box;
    double start; /* s */
    double worst_place, worst_angle;
    int frames;
} ride;

/* The move is 4 m and 400 degrees in 2 s. It starts on a snapshot's tick, and so ends on one. */
static void compare_ride(test_sim *sim) {
    ride *self = sim->user;
    hwc_client *client = sim->clients[0].client;
    hwc_pose pose;
    REQUIRE(hwc_prop_pose(client, seen_id(self->box), &pose));
    double share = fmin(fmax((hwc_get_info(client).time - self->start) / 2, 0), 1);
    double half_angle = share * 200 * M_PI / 180;
    double sine = pose.rotation.y * cos(half_angle) - pose.rotation.w * sin(half_angle);
    self->worst_place = fmax(self->worst_place, fabs(pose.position.x - 4 * share));
    self->worst_angle = fmax(self->worst_angle, 2 * fabs(sine));
    self->frames++;
}

TEST_BOTH(net_colliders, a_move_is_drawn_smoothly_from_rest_to_rest) {
    ride self = {0};
    test_sim sim = {.numbers = numbers, .user = &self};
    sim_start(&sim);
    self.box = add_box(&sim, "box", 0);
    sim_join(&sim);
    while (hw_world_tick(sim.world) < 120) sim_run(&sim, 0.001);
    self.start = 2;
    CHECK(hw_collider_move(sim.world, self.box, (hw_vec3){4, 0, -20}, 2) == HW_OK);
    CHECK(hw_collider_turn(sim.world, self.box, (hw_vec3){0, 400, 0}, 2) == HW_OK);
    sim.each_frame = compare_ride;
    sim_run(&sim, 3);
    CHECK(self.frames > 150);
    CHECK_AT_MOST(self.worst_place, 1e-4);
    CHECK_AT_MOST(self.worst_angle, 1e-4);
    sim_stop(&sim);
}

TEST_BOTH(net_colliders, a_restore_takes_clients_back) {
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK};
    sim_start(&sim);
    hw_collider_id box = add_box(&sim, "box", 1), hills = terrain_add(sim.world, "hills", 40, 0.2);
    hw_savepoint *before;
    REQUIRE(hw_savepoint_create(sim.world, &before) == HW_OK);
    hwc_client *client = sim_join(&sim);
    CHECK(hw_collider_move(sim.world, box, (hw_vec3){9, 9, 9}, 0.2) == HW_OK);
    CHECK(hw_collider_remove(sim.world, hills) == HW_OK);
    terrain_add(sim.world, "dunes", 80, 0.4);
    sim_run(&sim, 0.7);
    REQUIRE(hw_savepoint_restore(before, sim.world) == HW_OK);
    sim_run(&sim, 8);
    check_at_rest(&sim, client);
    hw_savepoint_destroy(before);
    sim_stop(&sim);
}

static void watch_backlog(test_sim *sim) {
    uint64_t *stalest = sim->user;
    uint64_t age = hw_world_tick(sim->world) - hwc_get_info(sim->clients[0].client).tick;
    if (age > *stalest) *stalest = age;
}

TEST_BOTH(net_colliders, a_large_mesh_reaches_a_follower_and_holds_no_snapshot_up) {
    uint64_t stalest = 0;
    test_sim sim = {.numbers = numbers, .user = &stalest};
    sim_start(&sim);
    sim_add_span(&sim, "span", 10, 0);
    hwc_client *client = sim_join(&sim);
    CHECK(hwc_follow(client, true) == HWC_OK);
    sim_run(&sim, 0.5);
    terrain_add(sim.world, "hills", TERRAIN_LARGE, 0.2);
    sim.each_frame = watch_backlog;
    sim_run(&sim, 6);
    check_at_rest(&sim, client);
    CHECK_AT_MOST((double)stalest, 6);

    hw_world_def def = hw_world_default();
    hw_world *copy;
    REQUIRE(hw_world_create(&def, &copy, NULL) == HW_OK);
    for (hwc_step step; hwc_next_step(client, &step);) {
        if (step.checkpoint)
            REQUIRE(hw_world_restore(copy, step.checkpoint, step.checkpoint_size) == HW_OK);
        if (!step.checkpoint) hw_world_step(copy);
        CHECK(hw_world_hash(copy) == step.hash);
    }
    CHECK(hw_collider_count(copy) == 1 && hw_world_tick(sim.world) - hw_world_tick(copy) < 6);
    hw_world_destroy(copy);
    sim_stop(&sim);
}

static uint64_t bytes_in_a_second(test_sim *sim, const hwc_client *client) {
    uint64_t before = hwc_get_info(client).bytes_received;
    sim_run(sim, 1);
    return hwc_get_info(client).bytes_received - before;
}

static void check_sleepers(const test_sim *sim, const hwc_client *client) {
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);) {
        hw_vec3 exact[301];
        hwc_vec3 seen[301];
        hwc_rope_info info;
        uint32_t count = hw_rope_points(sim->world, rope, exact, 301);
        REQUIRE(hwc_rope_describe(client, sim_start_pin(rope).rope, &info) && info.asleep);
        REQUIRE(hwc_rope_points(client, sim_start_pin(rope).rope, seen, 301) == count);
        CHECK_AT_MOST(sim_worst_difference(exact, seen, count), 0.001);
    }
}

TEST_BOTH(net_colliders, what_lies_still_costs_no_bytes_and_reaches_a_late_joiner) {
    test_sim sim = {.numbers = numbers, .faults = {.loss = 0.2, .delay = 0.02}};
    sim_start(&sim);
    hwc_client *early = sim_join(&sim);
    uint64_t empty = bytes_in_a_second(&sim, early);
    hw_rope_id rope;
    for (int i = 0; i < 20; i++) {
        hw_rope_def def = hw_rope_default();
        def.length = 3;
        def.links = i == 0 ? 300 : 10;
        def.start = hw_end_pin((hw_vec3){i, 5, 0});
        def.end = hw_end_free((hw_vec3){i, 2, 0});
        REQUIRE(hw_rope_create(sim.world, &def, &rope) == HW_OK);
        add_box(&sim, NULL, i);
    }
    sim_run(&sim, 5);
    hwc_client *late = sim_join(&sim);
    sim_run(&sim, 2);
    check_sleepers(&sim, early);
    check_sleepers(&sim, late);
    CHECK_AT_MOST((double)bytes_in_a_second(&sim, early), 1.5 * (double)empty);

    CHECK(hw_pin_move(sim.world, rope, HW_PLACE_START, (hw_vec3){21, 5, 0}, 0.5) == HW_OK);
    sim_run(&sim, 1);
    hwc_rope_info info;
    hwc_vec3 start;
    CHECK(hwc_rope_describe(late, sim_start_pin(rope).rope, &info) && !info.asleep);
    CHECK(hwc_rope_newest(late, sim_start_pin(rope).rope, &start, 1) > 0);
    CHECK_NEAR(start.x, 21, 0.001);
    sim_stop(&sim);
}
