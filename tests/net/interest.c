/* What each client is sent, by its point of interest, its budget and its link. */
#include "tests/net/sim.h"

#include <math.h>

enum { ROPES = 40 };

typedef struct census {
    uint64_t last[ROPES], longest[ROPES]; /* in ticks */
    int frames[ROPES];
} census;

static void take_census(test_sim *sim, hwc_client *client) {
    census *seen = sim->user;
    hwc_rope_info info;
    for (hwc_rope_id rope = {0};
         client == sim->clients[0].client && hwc_rope_next(client, &rope);) {
        REQUIRE(hwc_rope_describe(client, rope, &info));
        uint64_t *last = &seen->last[rope.index], *longest = &seen->longest[rope.index];
        if (*last != 0 && info.tick - *last > *longest) *longest = info.tick - *last;
        seen->frames[rope.index] += info.tick != *last;
        *last = info.tick;
    }
}

/* Spans 5 m apart along z, which the wind keeps moving. */
static hwc_client *start_row(test_sim *sim, hwc_wishes wishes) {
    sim->scene_text = "world: {wind: {velocity: [0, 0, 3], gusts: 4}}";
    sim_start(sim);
    for (int index = 0; index < ROPES; index++) sim_add_span(sim, NULL, 16, 5.0 * index);
    hwc_def def = sim_def(HWC_VIEWER);
    def.wishes = wishes;
    hwc_client *client = sim_join_as(sim, def);
    REQUIRE(hwc_set_focus(client, (hwc_vec3){0, 5, 0}) == HWC_OK);
    sim_run(sim, 3);
    sim->on_snapshot = take_census;
    return client;
}

/* With the headers of IPv4 and UDP. */
static double bytes_a_second(test_sim *sim, int client, double seconds) {
    uint64_t before = sim->clients[client].down.bytes;
    sim_run(sim, seconds);
    return (double)(sim->clients[client].down.bytes - before) / seconds;
}

TEST(interest, far_ropes_come_coarser_and_less_often_and_none_starves) {
    census seen = {0};
    test_sim sim = {.user = &seen};
    hwc_client *client = start_row(&sim, (hwc_wishes){.radius = 8});
    sim_join(&sim);
    double thinned = bytes_a_second(&sim, 0, 8);
    CHECK_NEAR(seen.frames[0], 160, 2);
    CHECK_NEAR(seen.frames[3], 80, 2);
    CHECK_NEAR(seen.frames[ROPES - 1], 8, 2);
    for (int rope = 0; rope < ROPES; rope++) CHECK_BETWEEN((double)seen.longest[rope], 3, 60);
    CHECK_AT_MOST(thinned, bytes_a_second(&sim, 1, 1) / 3);

    REQUIRE(hwc_set_focus(client, (hwc_vec3){0, 5, 5.0 * (ROPES - 1)}) == HWC_OK);
    sim_run(&sim, 0.3);
    seen = (census){0};
    sim_run(&sim, 2);
    CHECK_NEAR(seen.frames[ROPES - 1], 40, 1);
    CHECK_AT_MOST(seen.frames[0], 3);
    sim_stop(&sim);
}

TEST(interest, a_budget_is_kept_and_shared_evenly) {
    census seen = {0};
    test_sim sim = {.user = &seen};
    hwc_client *client = start_row(&sim, (hwc_wishes){.budget = 8000});
    CHECK(hwc_get_info(client).granted.budget == 8000);
    for (int second = 0; second < 8; second++)
        CHECK_BETWEEN(bytes_a_second(&sim, 0, 1), 6500, 8000);
    for (int rope = 0; rope < ROPES; rope++)
        CHECK_AT_MOST((double)seen.longest[rope], 8 * 60.0 / seen.frames[0] + 6);
    CHECK_BETWEEN(seen.frames[0], 20, 80);
    sim_stop(&sim);
}

TEST(interest, each_client_has_its_own_rate_and_precision) {
    census seen = {0};
    test_sim sim = {.user = &seen};
    hwc_client *coarse = start_row(&sim, (hwc_wishes){.snapshot_rate = 5, .precision = 0.02});
    hwc_def def = hwc_default();
    def.wishes = (hwc_wishes){.precision = 1e-4, .tension = true};
    hwc_client *fine = sim_join_as(&sim, def);
    seen = (census){0};
    sim_run(&sim, 4);
    CHECK_NEAR(seen.frames[0], 20, 1);
    CHECK_BETWEEN(sim_final_error(&sim, coarse), 0.005, 0.02);
    CHECK_AT_MOST(sim_final_error(&sim, fine), 1e-4);

    double exact[16], tensions[18];
    hw_rope_tensions(sim.world, (hw_rope_id){0, 1}, exact, 16);
    REQUIRE(hwc_rope_tensions(fine, (hwc_rope_id){0, 1}, tensions, 18) == 18);
    for (int link = 0; link < 16; link++)
        CHECK_NEAR(tensions[link + 1], fmax(exact[link], 0), 0.0014 * (1 + fabs(exact[link])));
    CHECK(hwc_rope_tensions(coarse, (hwc_rope_id){0, 1}, tensions, 18) == 0);
    sim_stop(&sim);
}

TEST(interest, the_rate_backs_off_behind_a_narrow_link_and_recovers) {
    census seen = {0};
    test_sim sim = {.user = &seen};
    hwc_client *client = start_row(&sim, (hwc_wishes){.precision = 1e-4, .tension = true});
    double full = bytes_a_second(&sim, 0, 2), narrow = full / 4;
    REQUIRE(narrow > 12000);
    sim.clients[0].down.faults.bandwidth = narrow;
    sim_run(&sim, 6);
    seen = (census){0};
    CHECK_BETWEEN(bytes_a_second(&sim, 0, 8), 0.7 * narrow, 1.5 * narrow);
    for (int rope = 0; rope < ROPES; rope++) CHECK_BETWEEN(seen.frames[rope], 8, 160);
    CHECK(hwc_get_state(client) == HWC_CONNECTED);
    sim.clients[0].down.faults.bandwidth = 0;
    sim_run(&sim, 6);
    CHECK_PERCENT(bytes_a_second(&sim, 0, 2), full, 15);
    sim_stop(&sim);
}

TEST(interest, a_late_joiner_gets_a_large_world_within_its_budget) {
    test_sim sim = {.faults = {.loss = 0.02, .delay = 0.04},
                    .scene_text = "ropes: [{links: 4, start: {pin: [0, 2, 0]}, end: {at: [0, 0, "
                                  "0]}, repeat: {count: 1500, step: [1, 0, 0]}}]"};
    sim_start(&sim);
    sim_run(&sim, 1.5);
    hwc_def def = sim_def(HWC_VIEWER);
    def.wishes.budget = 40000;
    hwc_client *client = sim_dial_as(&sim, def, 1);
    int halves = 0;
    for (; hwc_get_info(client).snapshots == 0; halves++) {
        REQUIRE(halves < 20);
        CHECK_AT_MOST(bytes_a_second(&sim, 0, 0.5), 1.15 * 40000);
    }
    CHECK(halves > 4);
    CHECK_AT_MOST(sim_error(&sim, client), 1e-3);
    CHECK_AT_MOST((double)hw_server_statistics(sim.server).traffic.most_memory, 256 * 1024);
    sim_run(&sim, 1);
    CHECK_AT_MOST(bytes_a_second(&sim, 0, 1), 20 * 80); /* empty snapshots */
    sim_stop(&sim);
}

static void check_tied(test_sim *sim) {
    const hwc_client *client = sim->clients[0].client;
    hwc_pose crate;
    REQUIRE(hwc_prop_pose(client, sim_seen_body(sim, "crate"), &crate));
    double *worst = sim->user;
    *worst = fmax(*worst, sim_apart(crate.position,
                                    sim_drawn_point(client, sim_seen_rope(sim, "sling"), -1)));
}

TEST_BOTH(interest, a_far_crate_stays_on_its_rope_over_a_bad_link) {
    double worst = 0;
    test_sim sim = {.numbers = numbers,
                    .user = &worst,
                    .faults = SIM_BAD_LINK,
                    .scene_text =
                        "bodies: [{name: crate, box: [1, 1, 1], mass: 50, at: [3, 5, 0]}]\n"
                        "ropes: [{name: sling, links: 10, collision: none,\n"
                        "         start: {pin: [0, 9, 0]}, end: {body: crate}}]"};
    sim_start(&sim);
    hwc_def def = sim_def(HWC_VIEWER);
    def.wishes.radius = 10;
    hwc_client *client = sim_join_as(&sim, def);
    REQUIRE(hwc_set_focus(client, (hwc_vec3){0, 5, 15}) == HWC_OK);
    sim_run(&sim, 1);
    sim.each_frame = check_tied;
    sim_run(&sim, 10);
    CHECK_AT_MOST(worst, 0.03); /* the grid there is 8 mm, and extrapolation magnifies it */
    sim_stop(&sim);
}
