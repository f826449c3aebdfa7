/* Commands from clients, and how connections are refused and ended. */
#include "proto/protocol.h"
#include "tests/net/random.h"
#include "tests/net/sim.h"
#include "tests/support/process.h"

#include <math.h>
#include <string.h>

static void note_height(void *user, const hw_command *command) {
    double *last = user;
    CHECK(command->as.move_pin.to.y == *last + 1.0 / 512);
    *last = command->as.move_pin.to.y;
}

TEST_BOTH(commands, each_applies_once_and_in_order_on_a_bad_link) {
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK};
    sim_start(&sim);
    hw_rope_id rope = sim_add_span(&sim, "span", 10, 0);
    hwc_client *client = sim_join(&sim);
    double height = 5;
    REQUIRE(hw_world_add_observer(sim.world, note_height, &height) == HW_OK);
    for (uint64_t index = 1, request; index <= 512; index++) {
        hwc_vec3 to = {0, 5 + (double)index / 512, 0};
        CHECK(hwc_move_pin(client, sim_start_pin(rope), to, 0.2, &request) == HWC_OK);
        CHECK(request == index);
        sim_run(&sim, 0.01);
    }
    sim_run(&sim, 6);
    uint64_t results = 0;
    for (hwc_result result; hwc_next_result(client, &result);)
        CHECK(result.request == ++results && result.status == HWC_OK && !result.reason[0]);
    CHECK(results == 512);
    CHECK_NEAR(sim_start_of(&sim, rope).y, 6, 1e-6);
    CHECK_BETWEEN(hwc_get_info(client).round_trip, 0.15, 0.5);
    sim_stop(&sim);
}

TEST_BOTH(commands, a_move_takes_the_time_that_it_asks_for_at_any_pin) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    hw_via middle = {.point = hw_end_pin((hw_vec3){2, 5, 0}), .distance = 3};
    hw_rope_def def = hw_rope_default();
    def.length = 6;
    def.links = 20;
    def.start = hw_end_pin((hw_vec3){0, 5, 0});
    def.end = hw_end_pin((hw_vec3){4, 5, 0});
    def.via = &middle;
    def.via_count = 1;
    hw_rope_id rope;
    REQUIRE(hw_rope_create(sim.world, &def, &rope) == HW_OK);
    hwc_client *client = sim_join(&sim);
    const hwc_place places[] = {HWC_START, HWC_ALONG, HWC_END};
    for (int index = 0; index < 3; index++) {
        hwc_pin pin = {sim_start_pin(rope).rope, places[index], 3};
        CHECK(hwc_move_pin(client, pin, (hwc_vec3){2 * index, 6, 0}, 2, NULL) == HWC_OK);
    }
    sim_run(&sim, 1);
    hwc_result result;
    REQUIRE(hwc_next_result(client, &result));
    hw_vec3 points[21];
    hw_rope_points(sim.world, rope, points, 21);
    for (int particle = 0; particle <= 20; particle += 10)
        CHECK_NEAR(points[particle].y, 5 + (double)(hw_world_tick(sim.world) - result.tick) / 120,
                   1e-5);
    sim_stop(&sim);
}

static void expect_refusal(test_sim *sim, hwc_status sent, const char *reason) {
    hwc_client *client = sim->clients[0].client;
    hwc_result result;
    CHECK(sent == HWC_OK);
    sim_run(sim, 0.2);
    REQUIRE(hwc_next_result(client, &result));
    CHECK(result.status != HWC_OK);
    CHECK_CONTAINS(result.reason, reason);
    CHECK(!hwc_next_result(client, &result) && hwc_get_state(client) == HWC_CONNECTED);
}

/* Whether the sim's world is what one span becomes when it is left alone. */
static bool is_undisturbed(const test_sim *sim) {
    test_sim alone = {.numbers = sim->numbers};
    sim_start(&alone);
    sim_add_span(&alone, "span", 10, 0);
    while (hw_world_tick(alone.world) < hw_world_tick(sim->world)) hw_world_step(alone.world);
    bool same = hw_world_hash(alone.world) == hw_world_hash(sim->world);
    sim_stop(&alone);
    return same;
}

TEST_BOTH(commands, a_wrong_one_gets_a_reason_and_changes_nothing) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    hw_rope_id rope = sim_add_span(&sim, "span", 10, 0);
    hwc_client *client = sim_join(&sim);
    hwc_pin pin = sim_start_pin(rope), stale = {.rope = {7, 1}}, bare = {pin.rope, HWC_ALONG, 2};
    hwc_vec3 to = {0, 6, 0};
    expect_refusal(&sim, hwc_move_pin(client, stale, to, 1, NULL), "rope");
    expect_refusal(&sim, hwc_move_pin(client, bare, to, 1, NULL), "no pin");
    expect_refusal(&sim, hwc_move_pin(client, pin, to, -1, NULL), "over");
    expect_refusal(&sim, hwc_move_pin(client, pin, to, NAN, NULL), "over");
    expect_refusal(&sim, hwc_move_pin(client, pin, to, INFINITY, NULL), "over");
    expect_refusal(&sim, hwc_move_pin(client, pin, (hwc_vec3){NAN, 0, 0}, 1, NULL), "to");
    expect_refusal(&sim, hwc_drag_pin(client, pin, (hwc_vec3){1e300, 0, 0}), "to");
    expect_refusal(&sim, hwc_drag_pin(client, stale, to), "rope");
    expect_refusal(&sim, hwc_send_command(client, (const uint8_t *)"\xff\xff", 2, NULL), "command");
    expect_refusal(&sim, hwc_send_command(client, NULL, 0, NULL), "command");

    uint8_t bytes[HW_MAX_COMMAND_BYTES] = {0};
    expect_refusal(&sim, hwc_send_command(client, bytes, sizeof bytes, NULL), "command");
    CHECK(hwc_send_command(client, bytes, HW_MAX_HOST_COMMAND_BYTES + 1, NULL) == HWC_LIMIT);
    CHECK(hwc_drag_pin(client, pin, (hwc_vec3){0, NAN, 0}) == HWC_INVALID);
    CHECK_CONTAINS(hwc_reason(client), "finite");
    CHECK(is_undisturbed(&sim));
    sim_stop(&sim);
}

TEST(commands, a_recording_takes_none_and_cannot_be_followed) {
    test_sim sim = {.as_recording = true};
    sim_start(&sim);
    hwc_pin pin = sim_start_pin(sim_add_span(&sim, "span", 10, 0));
    hwc_client *client = sim_join(&sim);
    expect_refusal(&sim, hwc_move_pin(client, pin, (hwc_vec3){0, 6, 0}, 1, NULL), "recording");
    expect_refusal(&sim, hwc_drag_pin(client, pin, (hwc_vec3){0, 6, 0}), "recording");
    CHECK(hwc_follow(client, true) == HWC_UNSUPPORTED && !hwc_get_info(client).live);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    sim_stop(&sim);
}

TEST(commands, many_pins_are_dragged_at_once_and_the_last_target_survives_an_outage) {
    test_sim sim = {0};
    sim_start(&sim);
    hw_rope_id ropes[HW_TARGET_SLOTS + 1];
    for (int index = 0; index <= HW_TARGET_SLOTS; index++)
        ropes[index] = sim_add_span(&sim, NULL, 4, index);
    hwc_client *client = sim_join(&sim);
    sim.up.faults.loss = 1;
    for (int index = 0; index <= HW_TARGET_SLOTS; index++)
        CHECK(hwc_drag_pin(client, sim_start_pin(ropes[index]), (hwc_vec3){0.5, 5, index}) ==
              (index < HW_TARGET_SLOTS ? HWC_OK : HWC_LIMIT));
    sim_run(&sim, 3);
    sim.up.faults.loss = 0;
    sim_run(&sim, 0.5);
    CHECK(hwc_drag_pin(client, sim_start_pin(ropes[HW_TARGET_SLOTS]),
                       (hwc_vec3){0.5, 5, HW_TARGET_SLOTS}) == HWC_OK);
    sim_run(&sim, 0.5);
    for (int index = 0; index <= HW_TARGET_SLOTS; index++)
        CHECK_NEAR(sim_start_of(&sim, ropes[index]).x, 0.5, 1e-6);
    sim_stop(&sim);
}

TEST(commands, their_queue_is_bounded_while_the_server_is_away) {
    test_sim sim = {0};
    sim_start(&sim);
    hwc_pin pin = sim_start_pin(sim_add_span(&sim, "span", 4, 0));
    hwc_client *client = sim_join(&sim);
    int sent = 0;
    while (sent < 100000 && hwc_move_pin(client, pin, (hwc_vec3){0, 6, 0}, 1, NULL) == HWC_OK)
        sent++;
    CHECK_BETWEEN(sent, 1000, 10000);
    CHECK_CONTAINS(hwc_reason(client), "too many commands");
    sim_stop(&sim);
}

TEST_BOTH(connections, wrong_datagrams_are_counted_and_change_nothing) {
    test_sim sim = {.numbers = numbers};
    sim_start(&sim);
    sim_add_span(&sim, "span", 10, 0);
    hwc_client *client = sim_join(&sim);
    const hw_address stranger = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = 9};
    const hwc_address server = {
        .family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = sim.address.port};
    const size_t sizes[] = {0, 1, 17, 18, 26, 326, HW_REQUEST_BYTES, 1225, 1500};
    uint64_t seed = 5, sent = hw_server_statistics(sim.server).traffic.bytes_sent;
    for (int index = 0; index < 256 * 9; index++) {
        uint8_t bytes[1500] = {(uint8_t)index};
        for (size_t byte = 1; byte < sizeof bytes; byte++)
            bytes[byte] = (uint8_t)random_bits(&seed);
        size_t size = sizes[index / 256];
        hw_server_receive(sim.server, &stranger, bytes, size, SIM_UNIX_TIME);
        hw_server_receive(sim.server, &sim.clients[0].address, bytes, size, SIM_UNIX_TIME);
        hwc_receive(client, &server, bytes, size, sim.next_frame - SIM_FRAME);
    }
    hw_traffic traffic = hw_server_statistics(sim.server).traffic;
    CHECK(traffic.bad_datagrams == 2 * 256 * 9 && traffic.bytes_sent == sent);
    CHECK(hwc_get_info(client).bad_datagrams == 256 * 9);
    sim_run(&sim, 0.5);
    CHECK(hwc_get_state(client) == HWC_CONNECTED && is_undisturbed(&sim));
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    sim_stop(&sim);
}

static void expect_end(const hwc_client *client, hwc_state state, const char *reason) {
    CHECK(hwc_get_state(client) == state);
    CHECK_CONTAINS(hwc_reason(client), reason);
}

TEST(connections, an_unknown_world_a_takeover_and_a_stop_are_explained) {
    test_sim sim = {0};
    sim_start(&sim);
    hwc_client *lost = sim_dial(&sim, "attic", 1), *first = sim_dial(&sim, "yard", 2);
    CHECK(hwc_follow(first, true) == HWC_NOT_CONNECTED);
    sim_run(&sim, 1);
    expect_end(lost, HWC_REFUSED, "no world \"attic\"");
    CHECK(hwc_get_state(first) == HWC_CONNECTED && strcmp(hwc_get_info(first).world, "yard") == 0);

    hwc_client *second = sim_dial(&sim, "yard", 2);
    sim_run(&sim, 1);
    expect_end(first, HWC_REFUSED, "took over");
    hw_server_destroy(sim.server, "closing time");
    sim.server = NULL;
    sim_run(&sim, 0.1);
    expect_end(second, HWC_SERVER_CLOSED, "closing time");
    sim_stop(&sim);
}

static void ignore_payload(void *user, const uint8_t *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
}

static void note_closing(void *is_closed) {
    *(bool *)is_closed = true;
}

TEST(connections, datagrams_and_lines_share_one_limit) {
    test_sim sim = {.max_clients = 2};
    sim_start(&sim);
    sim_join(&sim);
    bool is_closed[2] = {false, false};
    for (int index = 0; index < 2; index++) {
        hw_line_def def = {.address = sim.address,
                           .user = &is_closed[index],
                           .send = ignore_payload,
                           .close = note_closing};
        hw_line *line = hw_line_open(hw_server_gateway(sim.server), &def, sim.now);
        REQUIRE(line != NULL);
        hw_line_receive(line, (const uint8_t *)"", 0, sim.now, SIM_UNIX_TIME);
    }
    hwc_client *extra = sim_dial(&sim, "", 9);
    sim_run(&sim, 0.5);
    CHECK(!is_closed[0] && is_closed[1]);
    expect_end(extra, HWC_SERVER_FULL, "full");
    sim_stop(&sim);
}

TEST(connections, a_full_server_says_so_and_frees_the_places_of_those_who_go) {
    test_sim sim = {.max_clients = 3};
    sim_start(&sim);
    for (int index = 0; index < 3; index++) sim_join(&sim);
    hwc_client *extra = sim_dial(&sim, "", 9);
    sim_run(&sim, 0.5);
    expect_end(extra, HWC_SERVER_FULL, "full");

    hwc_destroy(sim.clients[0].client);
    sim.clients[0].client = NULL;
    sim.clients[1].paused = true;
    sim_run(&sim, 14);
    hw_traffic traffic = hw_server_statistics(sim.server).traffic;
    CHECK(traffic.clients == 2 && traffic.bad_datagrams == 0);
    sim_run(&sim, 2);
    CHECK(hw_server_statistics(sim.server).traffic.clients == 1);
    sim_stop(&sim);
}

TEST(connections, a_silent_server_is_given_up_on) {
    test_sim sim = {0};
    sim_start(&sim);
    hwc_client *connected = sim_join(&sim);
    sim.frozen = true;
    hwc_client *hopeful = sim_dial(&sim, "", 5);
    sim_run(&sim, 5.5);
    expect_end(hopeful, HWC_NO_ANSWER, "no answer");
    CHECK(hwc_get_state(connected) == HWC_CONNECTED);
    sim_run(&sim, 10);
    expect_end(connected, HWC_TIMED_OUT, "silent");
    sim_stop(&sim);
}

TEST(connections, a_caller_built_with_shorter_structs_still_works) {
    test_sim sim = {0};
    sim_start(&sim);
    struct {
        uint32_t size, simulation_version, beyond;
    } old = {.beyond = 42};
    hwc_get_info_sized(sim_join(&sim), (hwc_info *)(void *)&old, 8);
    CHECK(old.size == 8 && old.simulation_version == hw_simulation_version() && old.beyond == 42);

    hwc_def def = {.size = offsetof(hwc_def, connect_timeout), .delay = -1};
    hwc_client *client;
    hwc_error error;
    CHECK(hwc_create(&def, NULL, NULL, 0, &client, &error) == HWC_INVALID);
    CHECK_CONTAINS(error.message, "token");
    sim_stop(&sim);
}

TEST(connections, a_def_that_is_not_from_its_default_is_refused) {
    hwc_client *client = NULL;
    hwc_error error = {0};
    CHECK(hwc_connect(&(hwc_def){.role = HWC_VIEWER}, "127.0.0.1:9", &client, &error) ==
          HWC_INVALID);
    CHECK_CONTAINS(error.message, "hwc_default()");
    hwc_destroy(client);
    uint8_t token[HWC_TOKEN_BYTES];
    hwc_token_def terms = {.servers = (const char *const[]){"127.0.0.1:9"}, .server_count = 1};
    CHECK(hwc_token_issue(&terms, NULL, token, &error) == HWC_INVALID);
    CHECK_CONTAINS(error.message, "hwc_token_default()");
}
