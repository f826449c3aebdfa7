/* What clients see of a world: how exactly, at what cost, and as its ropes change. */
#include "tests/net/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROPES = 20, POINTS = 41, REMEMBERED = 64 };

typedef struct history {
    hw_vec3 points[REMEMBERED][ROPES][POINTS]; /* by tick */
    double worst;
    int compared;
} history;

static void remember(test_sim *sim) {
    history *past = sim->user;
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);)
        hw_rope_points(sim->world, rope,
                       past->points[hw_world_tick(sim->world) % REMEMBERED][rope.index], POINTS);
}

static void compare(test_sim *sim, hwc_client *client) {
    history *past = sim->user;
    for (hwc_rope_id rope = {0}; hwc_rope_next(client, &rope);) {
        hwc_rope_info info;
        hwc_vec3 seen[POINTS];
        REQUIRE(hwc_rope_describe(client, rope, &info));
        if (hwc_rope_newest(client, rope, seen, POINTS) == 0) continue;
        const hw_vec3 *exact = past->points[info.tick % REMEMBERED][rope.index];
        past->worst = fmax(past->worst, sim_worst_difference(exact, seen, POINTS));
        past->compared++;
    }
}

static history *start_twenty_ropes(test_sim *sim) {
    history *past = sim->user = calloc(1, sizeof *past);
    REQUIRE(past);
    sim->after_step = remember;
    sim->on_snapshot = compare;
    sim_start(sim);
    for (int index = 0; index < ROPES; index++) {
        char name[32];
        snprintf(name, sizeof name, "span.%d", index);
        sim_add_span(sim, name, POINTS - 1, 0.5 * index);
    }
    return past;
}

TEST_BOTH(snapshots, twenty_swinging_ropes_cost_ten_bits_a_particle_within_a_millimetre) {
    test_sim sim = {.numbers = numbers};
    history *past = start_twenty_ropes(&sim);
    hwc_client *client = sim_join(&sim);
    sim_run(&sim, 5);
    hwc_info info = hwc_get_info(client);
    CHECK_BETWEEN((double)info.snapshots, 100, 102);
    CHECK(past->compared == ROPES * (int)info.snapshots);
    CHECK_AT_MOST(past->worst, 1e-3);
    /* All of the UDP payload, with the handshake and the rope list. */
    CHECK_AT_MOST(8.0 * (double)info.bytes_received / (double)info.snapshots / (ROPES * POINTS),
                  10);
    CHECK(info.bad_datagrams == 0 && hw_server_statistics(sim.server).traffic.bad_datagrams == 0);
    sim_stop(&sim);
    free(past);
}

TEST_BOTH(snapshots, twenty_thrashing_ropes_cost_ten_bits_a_particle_too) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    hw_rope_def def = hw_rope_default();
    def.length = 4;
    def.links = POINTS - 1;
    def.drag = 0;
    def.velocity = (hw_vec3){0, 0, 3};
    for (int index = 0; index < ROPES; index++) {
        def.start = hw_end_pin((hw_vec3){0, 5, 0.5 * index});
        def.end = hw_end_pin((hw_vec3){3, 5, 0.5 * index});
        REQUIRE(hw_rope_create(sim.world, &def, NULL) == HW_OK);
    }
    hwc_client *client = sim_join(&sim);
    sim_run(&sim, 10);
    hwc_info info = hwc_get_info(client);
    CHECK_AT_MOST(8.0 * (double)info.bytes_received / (double)info.snapshots / (ROPES * POINTS),
                  10);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    sim_stop(&sim);
}

TEST_BOTH(snapshots, a_late_joiner_on_a_bad_link_is_within_a_millimetre) {
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK};
    history *past = start_twenty_ropes(&sim);
    sim_run(&sim, 1);
    hwc_client *client = sim_join(&sim);
    sim_run(&sim, 2);
    sim_check_list(&sim, client);
    CHECK(past->compared > ROPES * 20);
    CHECK_AT_MOST(past->worst, 1e-3);
    sim_stop(&sim);
    free(past);
}

typedef struct drawing {
    hw_rope_id rope;
    double worst, last_time, least_step, most_step;
} drawing;

/* The pin travels at 0.1 m/s from time 0, so its place at any time is known. */
static void draw(test_sim *sim) {
    drawing *drawn = sim->user;
    const hwc_client *client = sim->clients[0].client;
    hwc_vec3 pin;
    double time = hwc_get_info(client).time;
    REQUIRE(hwc_rope_points(client, sim_start_pin(drawn->rope).rope, &pin, 1) == 11);
    drawn->worst = fmax(drawn->worst, fabs(pin.x - 0.1 * time));
    drawn->least_step = fmin(drawn->least_step, time - drawn->last_time);
    drawn->most_step = fmax(drawn->most_step, time - drawn->last_time);
    drawn->last_time = time;
}

TEST(snapshots, ropes_are_drawn_between_snapshots_on_a_steady_clock) {
    drawing drawn = {.least_step = 1};
    test_sim sim = {.faults = {.delay = 0.03, .jitter = 0.03}, .user = &drawn};
    sim_start(&sim);
    drawn.rope = sim_add_span(&sim, "span", 10, 0);
    REQUIRE(hw_pin_move(sim.world, drawn.rope, HW_PLACE_START, (hw_vec3){2, 5, 0}, 20) == HW_OK);
    hwc_client *client = sim_join(&sim);
    sim_run(&sim, 0.5);
    drawn.last_time = hwc_get_info(client).time;
    sim.each_frame = draw;
    sim_run(&sim, 10);
    CHECK_AT_MOST(drawn.worst, 1e-3);
    CHECK_PERCENT(drawn.least_step, 0.016, 5.01);
    CHECK_PERCENT(drawn.most_step, 0.016, 5.01);
    CHECK_BETWEEN((double)hw_world_tick(sim.world) / 60 - drawn.last_time, 0.12, 0.19);

    sim.each_frame = NULL;
    sim.frozen = true;
    sim_run(&sim, 2);
    hwc_vec3 pin;
    hwc_rope_points(client, sim_start_pin(drawn.rope).rope, &pin, 1);
    CHECK_NEAR(pin.x, 0.1 * ((double)hwc_get_info(client).tick / 60 + 0.25), 0.011);
    sim_stop(&sim);
}

TEST(snapshots, a_delay_beyond_the_snapshots_kept_still_draws_the_time_that_it_says) {
    drawing drawn = {0};
    test_sim sim = {.client_delay = 3, .user = &drawn};
    sim_start(&sim);
    drawn.rope = sim_add_span(&sim, "span", 10, 0);
    REQUIRE(hw_pin_move(sim.world, drawn.rope, HW_PLACE_START, (hw_vec3){2, 5, 0}, 20) == HW_OK);
    sim_join(&sim);
    sim_run(&sim, 4);
    sim.each_frame = draw;
    sim_run(&sim, 2);
    CHECK_AT_MOST(drawn.worst, 1e-3);
    CHECK_NEAR((double)hw_world_tick(sim.world) / 60 - drawn.last_time, 28 / 20.0, 0.05);
    sim_stop(&sim);
}

TEST_BOTH(snapshots, one_link_and_ten_thousand_arrive_whole_from_far_away) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    sim_add_span(&sim, "short", 1, 0);
    hw_rope_def def = hw_rope_default();
    def.length = 1000;
    def.links = HW_MAX_LINKS;
    def.start = hw_end_pin((hw_vec3){999000, -999000, 1e6});
    def.end = hw_end_pin((hw_vec3){999900, -999000, 1e6});
    REQUIRE(hw_rope_create(sim.world, &def, NULL) == HW_OK);
    CHECK_AT_MOST(sim_final_error(&sim, sim_join(&sim)), 1e-3);
    sim_stop(&sim);
}

/* While the list is sent it takes half of the budget, and some ropes wait for a snapshot. */
static void check_all_arrived(test_sim *sim, hwc_client *client) {
    uint32_t arrived = 0;
    hwc_info now = hwc_get_info(client);
    uint64_t oldest = now.snapshots > 2 ? now.tick : now.snapshots > 1 ? now.tick - 3 : 0;
    hwc_rope_info info;
    for (hwc_rope_id rope = {0}; hwc_rope_next(client, &rope);)
        arrived += hwc_rope_describe(client, rope, &info) && info.tick >= oldest;
    CHECK(arrived == hw_rope_count(sim->world));
}

TEST(snapshots, thousands_of_ropes_are_listed_and_sent) {
    test_sim sim = {0};
    sim_start(&sim);
    for (int index = 0; index < 6000; index++) sim_add_span(&sim, NULL, 2, 0.1 * index);
    sim.on_snapshot = check_all_arrived;
    sim_join(&sim);
    CHECK_AT_MOST(sim_final_error(&sim, sim_join(&sim)), 1e-3);
    sim_stop(&sim);
}

/* Every few ticks a rope gives its slot to one with another number of links. */
static void replace_a_rope(test_sim *sim) {
    uint64_t tick = hw_world_tick(sim->world);
    hw_rope_id rope = {0};
    if (tick % 5 != 0) return;
    for (uint64_t skip = 0; skip <= tick % 3; skip++) REQUIRE(hw_rope_next(sim->world, &rope));
    REQUIRE(hw_rope_remove(sim->world, rope) == HW_OK);
    char name[32];
    snprintf(name, sizeof name, "made at %d", (int)tick);
    sim_add_span(sim, name, 5 + (uint32_t)(tick % 17), (double)tick);
    ++*(int *)sim->user;
}

static void check_depths(test_sim *sim, hwc_client *client) {
    (void)sim;
    for (hwc_rope_id rope = {0}; hwc_rope_next(client, &rope);) {
        hwc_rope_info info;
        hwc_vec3 start;
        REQUIRE(hwc_rope_describe(client, rope, &info));
        if (info.name[0] && hwc_rope_newest(client, rope, &start, 1))
            CHECK_NEAR(start.z, strtod(info.name + strlen("made at "), NULL), 1e-3);
    }
}

TEST_BOTH(snapshots, the_list_and_events_stay_true_as_ropes_come_and_go) {
    int replaced = 0;
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK, .user = &replaced};
    sim_start(&sim);
    for (int index = 0; index < 3; index++) sim_add_span(&sim, NULL, 8, 0);
    hwc_client *early = sim_join(&sim);
    sim.before_step = replace_a_rope;
    sim.on_snapshot = check_depths;
    sim_run(&sim, 3);
    hwc_client *late = sim_join(&sim);
    sim_run(&sim, 2);
    sim.before_step = NULL;
    sim_run(&sim, 3);
    sim_check_list(&sim, early);
    sim_check_list(&sim, late);

    int events = 0;
    for (hwc_event event; hwc_next_event(early, &event); events++)
        CHECK(event.type == (events % 2 ? HWC_EVENT_CREATED : HWC_EVENT_REMOVED));
    CHECK(replaced >= 60 && events == 2 * replaced);
    sim_stop(&sim);
}

TEST_BOTH(snapshots, clients_go_back_with_a_world_that_is_restored) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    sim_add_span(&sim, "kept", 10, 0);
    hw_rope_id removed = sim_add_span(&sim, "removed", 12, 1);
    uint8_t saved[16384];
    size_t size = hw_world_save(sim.world, saved, sizeof saved);
    REQUIRE(size <= sizeof saved);
    hwc_client *client = sim_join(&sim);
    REQUIRE(hw_rope_remove(sim.world, removed) == HW_OK);
    sim_add_span(&sim, "added", 20, 2);
    sim_add_span(&sim, "added too", 20, 3);
    sim_run(&sim, 3);
    sim_check_list(&sim, client);

    REQUIRE(hw_world_restore(sim.world, saved, size) == HW_OK);
    sim_run(&sim, 0.5);
    CHECK_BETWEEN(hwc_get_info(client).time, 0.3, 0.5);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    sim_stop(&sim);
}

static void make_and_remove_ropes(test_sim *sim) {
    for (int count = 0; count < 20; count++)
        REQUIRE(hw_rope_remove(sim->world, sim_add_span(sim, "passing", 2, 0)) == HW_OK);
    *(int *)sim->user += 40;
}

TEST(snapshots, a_client_that_stops_reading_costs_bounded_memory_and_catches_up) {
    int made = 0, seen = 0;
    test_sim sim = {.user = &made};
    sim_start(&sim);
    sim_add_span(&sim, "span", 10, 0);
    hwc_client *slow = sim_join(&sim), *quick = sim_join(&sim);
    uint64_t snapshots = hwc_get_info(quick).snapshots;
    sim.clients[0].paused = true;
    sim.before_step = make_and_remove_ropes;
    sim_run(&sim, 10);
    CHECK_BETWEEN((double)hw_server_statistics(sim.server).traffic.backlog, 1e4, 128 * 1024);
    CHECK_NEAR((double)(hwc_get_info(quick).snapshots - snapshots), 200, 1);

    sim.clients[0].paused = false;
    sim.before_step = NULL;
    sim_add_span(&sim, "last", 10, 0);
    sim_run(&sim, 3);
    for (hwc_event event; hwc_next_event(slow, &event);) seen++;
    CHECK(seen + (int)hwc_get_info(slow).missed_events == made + 1);
    CHECK_AT_MOST(sim_final_error(&sim, slow), 1e-3);
    sim_stop(&sim);
}

TEST(snapshots, their_rate_can_be_set_up_to_the_tick_rate) {
    const double asked[] = {7, 45, 500}, expected[] = {7, 45, 60};
    for (int index = 0; index < 3; index++) {
        test_sim sim = {.snapshot_rate = asked[index]};
        sim_start(&sim);
        hwc_client *client = sim_join(&sim);
        sim_run(&sim, 10);
        CHECK_NEAR((double)hwc_get_info(client).snapshots, 10 * expected[index] + 1, 2);
        sim_stop(&sim);
    }
}

TEST_BOTH(snapshots, fifty_swinging_ropes_of_32_particles_fit_320_kbit_with_ip_headers) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    for (int index = 0; index < 50; index++) sim_add_span(&sim, NULL, 31, 2.0 * index);
    hwc_client *client = sim_join(&sim);
    uint64_t before = sim.clients[0].down.bytes;
    sim_run(&sim, 3);
    CHECK_BETWEEN(8e-3 * (double)(sim.clients[0].down.bytes - before) / 3, 100, 320);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    sim_stop(&sim);
}
