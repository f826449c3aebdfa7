/* A server that freezes, runs slow, or has run for very long. */
#include "host/tick_clock.h"
#include "tests/net/sim.h"

#include <math.h>

TEST(tick_clock, ticks_fall_due_without_drift_after_400_days) {
    hw_time epoch = HW_SECOND * 86400 * 400;
    hw_tick_clock clock = hw_tick_clock_start(60, epoch);
    int64_t wrong = 0;
    for (int64_t tick = 1; tick <= 60 * 86400; tick++) {
        wrong += clock.due != epoch + tick * HW_SECOND / 60;
        hw_tick_clock_advance(&clock, clock.due + 3 * HW_MILLISECOND);
    }
    CHECK(wrong == 0 && hw_tick_clock_dropped(&clock) == 0);
}

TEST(tick_clock, one_late_tick_is_caught_up_and_a_stall_is_dropped) {
    hw_tick_clock clock = hw_tick_clock_start(100, 0);
    hw_tick_clock_advance(&clock, 25 * HW_MILLISECOND);
    hw_tick_clock_advance(&clock, 26 * HW_MILLISECOND);
    CHECK(clock.due == 30 * HW_MILLISECOND && hw_tick_clock_dropped(&clock) == 0);
    hw_tick_clock_advance(&clock, 5 * HW_SECOND);
    CHECK(clock.due <= 5 * HW_SECOND);
    hw_tick_clock_advance(&clock, 5 * HW_SECOND);
    CHECK(clock.due == 5 * HW_SECOND + 10 * HW_MILLISECOND);
    CHECK(4 + hw_tick_clock_dropped(&clock) == 500);
}

typedef enum input_kind { DRAGGING, MOVE_EACH_FRAME, MOVE_EACH_SECOND } input_kind;

typedef struct pull {
    input_kind input;
    bool swings_freely; /* with the default drag, where otherwise it is heavily damped */
    hw_rope_id rope;
    double begin, next_move;
    double (*path)(double time);
    hw_vec3 pin;
    double top_pin_speed, top_rope_speed, farthest;
} pull;

static double pull_and_push(double time) {
    return 0.5 * sin(2 * fmin(time, 8));
}

/* At 1 m/s, the top speed of pull_and_push(), and turning on the spot. */
static double jerk_about(double time) {
    return fabs(fmod(fmin(time, 8) + 1, 2) - 1);
}

/* From rest and back to rest, so that no jerk of its own sets the rope's top speed. */
static double sway(double time) {
    return 0.5 - 0.5 * cos(2 * fmin(time, 3 * M_PI));
}

static double walk_away(double time) {
    return 0.5 * fmin(time, 8);
}

static void send_input(test_sim *sim) {
    pull *hand = sim->user;
    hwc_client *client = sim->clients[0].client;
    hwc_pin pin = sim_start_pin(hand->rope);
    double time = sim_seconds(sim) - hand->begin;
    hwc_vec3 to = {hand->path(time), 5, 0};
    if (hand->input == DRAGGING) CHECK(hwc_drag_pin(client, pin, to) == HWC_OK);
    if (hand->input == MOVE_EACH_FRAME) CHECK(hwc_move_pin(client, pin, to, 0, NULL) == HWC_OK);
    if (hand->input == MOVE_EACH_SECOND && time >= hand->next_move) {
        CHECK(hwc_move_pin(client, pin, to, 1, NULL) == HWC_OK);
        hand->next_move += 1;
    }
}

static void measure_speeds(test_sim *sim) {
    pull *hand = sim->user;
    hw_vec3 pin = sim_start_of(sim, hand->rope), velocities[11];
    hand->top_pin_speed = fmax(hand->top_pin_speed, 60 * fabs(pin.x - hand->pin.x));
    hand->farthest = fmax(hand->farthest, fabs(pin.x));
    hand->pin = pin;
    hw_rope_velocities(sim->world, hand->rope, velocities, 11);
    for (int index = 0; index < 11; index++) {
        hw_vec3 v = velocities[index];
        hand->top_rope_speed = fmax(hand->top_rope_speed, sqrt(v.x * v.x + v.y * v.y + v.z * v.z));
    }
}

static void begin_pulling(test_sim *sim, pull *hand) {
    sim->user = hand;
    sim_start(sim);
    hw_rope_def def = hw_rope_default();
    def.length = 1;
    def.links = 10;
    if (!hand->swings_freely) def.drag = 6;
    def.start = hw_end_pin((hw_vec3){0, 5, 0});
    def.end = hw_end_free((hw_vec3){0, 4, 0});
    REQUIRE(hw_rope_create(sim->world, &def, &hand->rope) == HW_OK);
    sim_join(sim);
    hand->begin = sim_seconds(sim);
    sim->each_frame = send_input;
    sim->after_step = measure_speeds;
}

static pull pull_through_freeze(hw_numbers numbers, pull hand, double start, double freeze) {
    test_sim sim = {.numbers = numbers};
    begin_pulling(&sim, &hand);
    sim_run(&sim, start);
    sim.frozen = true;
    sim_run(&sim, freeze);
    sim.frozen = false;
    sim_run(&sim, 28 - start - freeze);
    CHECK(sim.most_back_to_back == (freeze > 0 ? 2 : 1));
    CHECK_NEAR((double)hwc_get_info(sim.clients[0].client).dropped_ticks, 60 * freeze, 2);
    CHECK_NEAR(hand.pin.x, hand.path(28), 1e-6);
    double lag = (double)hw_world_tick(sim.world) / 60 - hwc_get_info(sim.clients[0].client).time;
    CHECK_BETWEEN(lag, 0.08, 0.15);
    sim_stop(&sim);
    return hand;
}

/* Each hand is held against itself with no freeze. The pin also keeps to where the hand went. */
static void check_freezes(hw_numbers numbers, input_kind input) {
    double (*const paths[])(double) = {jerk_about, pull_and_push, sway, walk_away};
    for (int index = 0; index < 8; index++) {
        const pull hand = {.input = input, .path = paths[index / 2], .swings_freely = index % 2};
        pull smooth = pull_through_freeze(numbers, hand, 0, 0);
        CHECK_BETWEEN(smooth.top_pin_speed, 0.45, 1.01);
        for (int start = 0; start < 4; start++) {
            pull frozen = pull_through_freeze(numbers, hand, 0.7 * start, 5);
            CHECK_AT_MOST(frozen.top_pin_speed, 1.01 * smooth.top_pin_speed);
            CHECK_AT_MOST(frozen.top_rope_speed, 1.02 * smooth.top_rope_speed);
            CHECK_AT_MOST(frozen.farthest, smooth.farthest + 0.02);
        }
    }
}

TEST_BOTH(stalls, a_dragged_pin_does_not_jump_after_a_freeze) {
    check_freezes(numbers, DRAGGING);
}

TEST_BOTH(stalls, a_heap_of_short_moves_does_not_make_a_jump) {
    check_freezes(numbers, MOVE_EACH_FRAME);
}

TEST_BOTH(stalls, a_heap_of_long_moves_does_not_make_a_jump) {
    check_freezes(numbers, MOVE_EACH_SECOND);
}

/* Returns half a second after a freeze, with the hand at rest at x = 3 and the pin far behind. */
static void leave_pin_behind(test_sim *sim, pull *hand) {
    *hand = (pull){.input = MOVE_EACH_FRAME, .path = walk_away};
    begin_pulling(sim, hand);
    sim_run(sim, 1);
    sim->frozen = true;
    sim_run(sim, 5);
    sim->each_frame = NULL;
    sim->frozen = false;
    sim_run(sim, 0.5);
    REQUIRE(hand->pin.x < 1);
}

TEST(stalls, a_pin_that_is_catching_up_arrives_though_its_client_leaves) {
    pull hand;
    test_sim sim = {0};
    leave_pin_behind(&sim, &hand);
    hwc_destroy(sim.clients[0].client);
    sim.clients[0].client = NULL;
    sim_run(&sim, 6);
    CHECK_NEAR(hand.pin.x, 3, 0.01);
    CHECK_AT_MOST(hand.top_pin_speed, 0.505);
    sim_stop(&sim);
}

static void send_pin_back(test_sim *sim) {
    const pull *hand = sim->user;
    CHECK(hw_pin_move(sim->world, hand->rope, HW_PLACE_START, (hw_vec3){-1, 5, 0}, 3) == HW_OK);
    sim->before_step = NULL;
}

TEST(stalls, a_pin_that_is_catching_up_yields_to_another_mover) {
    pull hand;
    test_sim sim = {0};
    leave_pin_behind(&sim, &hand);
    sim.before_step = send_pin_back;
    sim_run(&sim, 4);
    CHECK_NEAR(hand.pin.x, -1, 1e-6);
    sim_stop(&sim);
}

TEST(stalls, a_pin_along_a_rope_arrives_after_a_freeze_however_roughly_it_is_named) {
    for (int rough = 0; rough < 2; rough++) {
        test_sim sim = {0};
        sim_start(&sim);
        hw_via middle = {.point = hw_end_pin((hw_vec3){0, 5, 0}), .distance = 1};
        hw_rope_def def = hw_rope_default();
        def.links = 10;
        def.start = hw_end_free((hw_vec3){-1, 5, 0});
        def.end = hw_end_free((hw_vec3){1, 5, 0});
        def.length = 2;
        def.via = &middle;
        def.via_count = 1;
        hw_rope_id rope;
        REQUIRE(hw_rope_create(sim.world, &def, &rope) == HW_OK);
        hwc_client *client = sim_join(&sim);
        hwc_pin pin = {sim_start_pin(rope).rope, HWC_ALONG, 1 + 0.15 * rough};
        sim.frozen = true;
        CHECK(hwc_move_pin(client, pin, (hwc_vec3){1, 5, 0}, 1, NULL) == HWC_OK);
        sim_run(&sim, 5);
        sim.frozen = false;
        sim_run(&sim, 12);
        hw_vec3 points[11];
        REQUIRE(hw_rope_points(sim.world, rope, points, 11) == 11);
        CHECK_NEAR(points[5].x, 1, 1e-6);
        sim_stop(&sim);
    }
}

TEST_BOTH(stalls, input_at_a_steady_speed_builds_up_no_lag) {
    for (input_kind input = DRAGGING; input <= MOVE_EACH_FRAME; input++) {
        pull hand = {.input = input, .path = walk_away};
        test_sim sim = {.numbers = numbers};
        begin_pulling(&sim, &hand);
        sim_run(&sim, 7);
        CHECK_BETWEEN(hand.pin.x, walk_away(7 - 0.07), walk_away(7.02));
        sim_stop(&sim);
    }
}

TEST(stalls, a_stall_of_the_game_itself_makes_no_jump) {
    pull hand = {.input = DRAGGING, .path = walk_away};
    test_sim sim = {0};
    begin_pulling(&sim, &hand);
    sim_run(&sim, 1);
    sim.each_frame = NULL;
    sim_run(&sim, 0.1);
    sim.clients[0].paused = true;
    sim_run(&sim, 2);
    sim.each_frame = send_input;
    sim.clients[0].paused = false;
    sim_run(&sim, 18);
    CHECK_AT_MOST(hand.top_pin_speed, 0.505);
    CHECK_NEAR(hand.pin.x, walk_away(12), 1e-6);
    sim_stop(&sim);
}

TEST_BOTH(stalls, a_drag_keeps_its_pace_on_a_bad_link) {
    pull hand = {.input = DRAGGING, .path = pull_and_push};
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK};
    begin_pulling(&sim, &hand);
    for (int step = 1; step <= 100; step++) {
        sim_run(&sim, 0.1);
        CHECK_NEAR(hand.pin.x, pull_and_push(0.1 * step), 0.3);
    }
    CHECK_AT_MOST(hand.top_pin_speed, 1.01);
    CHECK_NEAR(hand.pin.x, pull_and_push(10), 1e-6);
    sim_stop(&sim);
}

TEST_BOTH(stalls, slow_ticks_slow_time_and_input_is_still_read) {
    pull hand = {.input = DRAGGING, .path = pull_and_push};
    test_sim sim = {.numbers = numbers, .tick_cost = 40 * HW_MILLISECOND};
    begin_pulling(&sim, &hand);
    sim_run(&sim, 12);
    hw_server_stats stats = hw_server_statistics(sim.server);
    double due = 60 * sim_seconds(&sim);
    CHECK_BETWEEN((double)stats.ticks, 0.3 * due, due / 2.4);
    /* The two ticks under way, which take 4.8 periods, are not yet counted. */
    CHECK_BETWEEN((double)(stats.ticks + stats.dropped_ticks), due - 4.8, due + 1);
    CHECK(sim.most_back_to_back == 2);
    CHECK_NEAR((double)hwc_get_info(sim.clients[0].client).dropped_ticks,
               (double)stats.dropped_ticks, 10);
    CHECK_NEAR(hand.pin.x, pull_and_push(12), 1e-6);
    CHECK_AT_MOST(hand.top_pin_speed, 1.01);
    sim_stop(&sim);
}

typedef struct outcome {
    uint64_t ticks, snapshots;
    hwc_vec3 newest, drawn;
} outcome;

static outcome pull_from(hw_numbers numbers, hw_time uptime, uint64_t first_tick) {
    pull hand = {.input = DRAGGING, .path = pull_and_push};
    test_sim sim = {
        .numbers = numbers, .now = uptime, .first_tick = first_tick, .faults = SIM_BAD_LINK};
    begin_pulling(&sim, &hand);
    sim_run(&sim, 5);
    const hwc_client *client = sim.clients[0].client;
    hwc_vec3 newest[11], drawn[11];
    REQUIRE(hwc_rope_newest(client, sim_start_pin(hand.rope).rope, newest, 11) == 11);
    REQUIRE(hwc_rope_points(client, sim_start_pin(hand.rope).rope, drawn, 11) == 11);
    hwc_info info = hwc_get_info(client);
    sim_stop(&sim);
    return (outcome){info.tick - first_tick, info.snapshots, newest[10], drawn[10]};
}

TEST_BOTH(stalls, long_uptime_and_a_tick_count_passing_32_bits_make_no_difference) {
    outcome young = pull_from(numbers, 0, 0);
    outcome old = pull_from(numbers, HW_SECOND * 86400 * 400, UINT32_MAX - 100);
    CHECK(young.ticks > 280 && old.ticks == young.ticks && old.snapshots == young.snapshots);
    CHECK(old.newest.x == young.newest.x && old.newest.y == young.newest.y);
    CHECK_NEAR(old.drawn.x, young.drawn.x, 1e-6);
}
