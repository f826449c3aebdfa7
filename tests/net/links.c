/* Clients on links that lose, hold up, cut off and move. */
#include "tests/net/sim.h"

#include <math.h>

#define PLUMB                                                                                      \
    "ropes: [{name: plumb, length: 2, links: 10, drag: 4, start: {pin: [0, 5, 0]},\n"              \
    "         end: {at: [0, 3, 0], mass: 1}}]\n"
#define OUTAGE ((test_faults){.loss = 1})
#define FAIR_LINK ((test_faults){.delay = 0.04})

static bool is_asleep(const test_sim *sim) {
    hw_rope_info info;
    return hw_rope_describe(sim->world, sim_rope(sim, "plumb"), &info) == HW_OK && info.asleep;
}

TEST_BOTH(links, a_ropes_last_movement_is_made_up_for_when_it_is_lost) {
    test_sim sim = {.numbers = numbers, .scene_text = PLUMB};
    sim_start(&sim);
    hwc_client *client = sim_join(&sim);
    hw_rope_id rope = sim_rope(&sim, "plumb");
    REQUIRE(hw_pin_move(sim.world, rope, HW_PLACE_START, (hw_vec3){0.5, 5, 0}, 0.5) == HW_OK);
    sim_run(&sim, 0.2);
    sim.clients[0].down.faults = OUTAGE;
    for (int step = 0; step < 100 && !is_asleep(&sim); step++) sim_run(&sim, 0.1);
    REQUIRE(is_asleep(&sim));
    sim_run(&sim, 0.5);
    CHECK(sim_drawn_point(client, sim_seen_rope(&sim, "plumb"), -1).x < 0.4);

    sim_set_faults(&sim, FAIR_LINK);
    sim_run(&sim, 2);
    CHECK_AT_MOST(sim_error(&sim, client), 1e-3);
    CHECK_NEAR(sim_drawn_point(client, sim_seen_rope(&sim, "plumb"), 0).x, 0.5, 1e-3);
    sim_stop(&sim);
}

TEST_BOTH(links, a_cut_is_made_up_for_when_it_is_lost) {
    test_sim sim = {.numbers = numbers, .scene_text = PLUMB "colliders: [{plane: [0, 1, 0]}]"};
    sim_start(&sim);
    hwc_client *client = sim_join(&sim);
    sim.clients[0].down.faults = OUTAGE;
    REQUIRE(hw_rope_cut(sim.world, sim_rope(&sim, "plumb"), 0.9, NULL) == HW_OK);
    sim_run(&sim, 1);
    CHECK(hwc_rope_count(client) == 1);
    sim_set_faults(&sim, FAIR_LINK);
    sim_run(&sim, 2);
    int cuts = 0;
    for (hwc_event event; hwc_next_event(client, &event);) cuts += event.type == HWC_EVENT_CUT;
    CHECK(cuts == 1 && hwc_rope_count(client) == 2);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    sim_stop(&sim);
}

/* A player who holds the plumb, beside a span that keeps swinging. */
static hwc_client *start_holding(test_sim *sim, uint64_t *hand) {
    sim->scene_text = PLUMB "players: {cut: true}";
    sim->faults = FAIR_LINK;
    sim_start(sim);
    sim_add_span(sim, "span", 20, 2);
    hwc_client *client = sim_join_as(sim, sim_def(HWC_PLAYER));
    hwc_status sent = hwc_grab_rope(client, sim_seen_rope(sim, "plumb"), 1, hand);
    REQUIRE(sim_outcome(sim, client, sent).status == HWC_OK);
    return client;
}

static void check_caught_up(test_sim *sim, const hwc_client *client) {
    hwc_info info = hwc_get_info(client);
    CHECK(hwc_get_state(client) == HWC_CONNECTED && !info.resuming);
    CHECK_BETWEEN((double)hw_world_tick(sim->world) / 60 - info.time, 0.1, 0.3);
    sim_run(sim, 1);
    CHECK_NEAR((double)(hwc_get_info(client).snapshots - info.snapshots), 20, 1);
    CHECK(hw_server_statistics(sim->server).traffic.backlog == 0);
}

/* A cut that is sent while the link is down applies once, and the hand still holds. */
static void go_through(test_sim *sim, void (*trouble)(test_sim *sim), uint32_t least_resumes) {
    uint64_t hand = 0;
    hwc_client *client = start_holding(sim, &hand);
    uint64_t bytes = hwc_get_info(client).bytes_received;
    sim_run(sim, 1);
    uint64_t rate = hwc_get_info(client).bytes_received - bytes;
    REQUIRE(hwc_cut(client, sim_seen_rope(sim, "span"), 1, NULL) == HWC_OK);
    trouble(sim);
    bytes = hwc_get_info(client).bytes_received;
    sim_run(sim, 2.5);
    CHECK_AT_MOST((double)(hwc_get_info(client).bytes_received - bytes), 4.0 * (double)rate);
    check_caught_up(sim, client);
    CHECK(hwc_get_info(client).resumes >= least_resumes && hwc_get_info(client).restarts == 0);
    CHECK(sim_await_result(sim, client).status == HWC_OK && hw_rope_count(sim->world) == 3);
    CHECK(hw_grab_count(sim->world) == 1);
    CHECK(sim_outcome(sim, client, hwc_release_hand(client, hand, NULL)).status == HWC_OK);
    CHECK_AT_MOST(sim_final_error(sim, client), 1e-3);
    sim_stop(sim);
}

static void be_cut_off(test_sim *sim) {
    sim_set_faults(sim, OUTAGE);
    sim_run(sim, 3);
    sim_set_faults(sim, FAIR_LINK);
}

static void change_port(test_sim *sim) {
    sim_change_port(sim, 0);
}

TEST_BOTH(links, a_client_goes_on_after_three_seconds_of_outage_without_a_backlog) {
    go_through(&(test_sim){.numbers = numbers}, be_cut_off, 0);
}

TEST_BOTH(links, a_client_whose_port_changes_resumes_with_a_fresh_token) {
    go_through(&(test_sim){.numbers = numbers}, change_port, 1);
}

TEST(links, a_client_begins_anew_after_the_server_restarts) {
    for (int crashes = 0; crashes < 2; crashes++) {
        test_sim sim = {0};
        uint64_t hand = 0;
        hwc_client *client = start_holding(&sim, &hand);
        sim_restart_server(&sim, crashes);
        REQUIRE(hwc_slide_hand(client, hand, 1, NULL) == HWC_OK);
        sim_run(&sim, 3);
        CHECK(hwc_get_info(client).restarts == 1 && sim.clients[0].tokens == 2);
        CHECK(sim_await_result(&sim, client).status == HWC_NOT_CONNECTED);
        check_caught_up(&sim, client);
        CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
        sim_stop(&sim);
    }
}

TEST(links, a_client_that_leaves_or_times_out_lets_go) {
    for (int leaves = 0; leaves < 2; leaves++) {
        test_sim sim = {0};
        hwc_client *client = start_holding(&sim, &(uint64_t){0});
        sim.clients[0].paused = true;
        if (leaves) hwc_destroy(client), sim.clients[0].client = NULL;
        sim_run(&sim, 1);
        CHECK(hw_grab_count(sim.world) == !leaves);
        sim_run(&sim, 15);
        CHECK(hw_grab_count(sim.world) == 0);
        sim_stop(&sim);
    }
}

TEST(links, a_client_gives_up_resuming_and_says_why) {
    test_sim sim = {0};
    hwc_client *client = start_holding(&sim, &(uint64_t){0});
    sim_set_faults(&sim, OUTAGE);
    sim_run(&sim, 29);
    CHECK(hwc_get_state(client) == HWC_CONNECTED && hwc_get_info(client).resuming);
    sim_run(&sim, 2);
    CHECK(hwc_get_state(client) == HWC_TIMED_OUT && hwc_reason(client)[0]);
    sim_stop(&sim);
}

typedef struct motion {
    hwc_rope_id rope;
    double last, slowest, fastest;
    int sent;
} motion;

/* The pin travels at 10 m/s. Each fifth frame sets the next seed of the wind, as a count. */
static void watch_motion(test_sim *sim) {
    motion *seen = sim->user;
    hwc_client *client = sim->clients[0].client;
    double x = sim_drawn_point(client, seen->rope, 0).x, speed = (x - seen->last) / 0.016 / 10;
    seen->slowest = fmin(seen->slowest, speed);
    seen->fastest = fmax(seen->fastest, speed);
    seen->last = x;
    if (sim->next_frame / SIM_FRAME % 5 != 0) return;
    hw_command command = hw_command_default(HW_COMMAND_SET_WIND);
    command.as.set_wind.seed = (uint64_t)++seen->sent;
    REQUIRE(sim_send(client, &command) == HWC_OK);
}

static void count_in_order(void *user, const hw_command *command) {
    CHECK(command->as.set_wind.seed == ++*(uint64_t *)user);
}

TEST_BOTH(links, motion_is_smooth_and_commands_apply_once_on_a_very_bad_link) {
    motion seen = {.slowest = 1};
    test_sim sim = {.numbers = numbers,
                    .seed = numbers,
                    .scene_text = PLUMB,
                    .user = &seen,
                    .faults = {.loss = 0.2, .duplicates = 0.1, .delay = 0.15, .jitter = 0.05}};
    sim_start(&sim);
    hw_rope_id rope = sim_rope(&sim, "plumb");
    REQUIRE(hw_pin_move(sim.world, rope, HW_PLACE_START, (hw_vec3){1000, 5, 0}, 100) == HW_OK);
    uint64_t applied = 0;
    REQUIRE(hw_world_add_observer(sim.world, count_in_order, &applied) == HW_OK);
    hwc_client *client = sim_dial(&sim, NULL, 1);
    sim.clients[0].drift = 0.01;
    sim_run(&sim, 5);
    seen.rope = sim_seen_rope(&sim, "plumb");
    seen.last = sim_drawn_point(client, seen.rope, 0).x;
    sim.each_frame = watch_motion;
    sim_run(&sim, 40);
    sim.each_frame = NULL;

    /* The clock slews by 5 %, and 0.25 s of extrapolation magnifies rounding to 6 % of a frame. */
    CHECK_BETWEEN(seen.slowest, 0.89, 1);
    CHECK_BETWEEN(seen.fastest, 1, 1.11);
    hwc_info info = hwc_get_info(client);
    CHECK_BETWEEN((double)hw_world_tick(sim.world) / 60 - info.time, 0.25, 0.7);
    CHECK_NEAR(info.round_trip, 0.36, 0.06);
    CHECK_NEAR(info.loss, 0.18, 0.12);
    sim_run(&sim, 10);
    CHECK(seen.sent == 500 && applied == 500);
    sim_stop(&sim);
}

/* A checkpoint, a long rope and a large command are each above one datagram. */
static uint64_t snapshots_through(hw_numbers numbers, size_t largest) {
    test_sim sim = {.numbers = numbers, .faults = {.delay = 0.02, .largest = largest}};
    sim_start(&sim);
    for (int index = 0; index < 60; index++) sim_add_span(&sim, NULL, index ? 30 : 1000, index);
    hwc_def def = hwc_default();
    def.wishes = (hwc_wishes){.tension = true, .precision = 1e-4};
    hwc_client *client = sim_join_as(&sim, def);
    REQUIRE(hwc_follow(client, true) == HWC_OK);
    static const uint8_t large[10000];
    CHECK(sim_outcome(&sim, client, hwc_send_command(client, large, sizeof large, NULL)).status !=
          HWC_OK);
    sim_run(&sim, 0.5);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-4);
    hwc_step step;
    CHECK(hwc_next_step(client, &step) && step.checkpoint_size > 10000);
    uint64_t snapshots = hwc_get_info(client).snapshots;
    CHECK(hwc_get_info(client).loss == 0);
    sim_stop(&sim);
    return snapshots;
}

TEST_BOTH(links, a_path_that_drops_datagrams_above_1232_bytes_makes_no_difference) {
    CHECK(snapshots_through(numbers, 1232) == snapshots_through(numbers, 0));
}
