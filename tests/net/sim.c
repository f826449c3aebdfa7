#include "tests/net/sim.h"

#include "proto/protocol.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static hw_time server_now(void *user) {
    return ((test_sim *)user)->now;
}

static void server_send(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    test_sim *sim = user;
    for (int index = 0; index < sim->client_count; index++)
        if (hw_address_equal(to, &sim->clients[index].address))
            test_wire_send(&sim->clients[index].down, sim->now, &sim->address, to, bytes, size);
}

static void client_send(void *user, const hwc_address *to, const uint8_t *bytes, size_t size) {
    sim_client *client = user;
    test_sim *sim = client->sim;
    CHECK(to->port == sim->address.port);
    test_wire_send(&sim->up, sim->now, &client->address, &sim->address, bytes, size);
}

static bool advance(void *user) {
    test_sim *sim = user;
    if (sim->source_ended) return false;
    bool rested = sim->now - sim->last_tick_end > 8 * HW_MILLISECOND;
    sim->back_to_back = rested ? 1 : sim->back_to_back + 1;
    if (sim->back_to_back > sim->most_back_to_back) sim->most_back_to_back = sim->back_to_back;
    if (sim->before_step) sim->before_step(sim);
    hw_world_step(sim->world);
    if (sim->after_step) sim->after_step(sim);
    sim->now += sim->tick_cost;
    sim->last_tick_end = sim->now;
    return true;
}

void sim_start(test_sim *sim) {
    hw_world_def def = hw_world_default();
    def.numbers = sim->numbers;
    def.first_tick = sim->first_tick;
    REQUIRE(hw_world_create(&def, &sim->world, NULL) == HW_OK);
    sim->address = (hw_address){HW_IPV4, {127, 0, 0, 1}, 7777};
    sim->up = (test_wire){.faults = sim->faults, .seed = 1, .capacity = 256};
    sim->started = sim->wake = sim->next_frame = sim->last_tick_end = sim->now;
    sim->served = (hw_served_world){"yard", hw_view_of_world(sim->world),
                                    sim->as_recording ? NULL : sim->world, advance, sim};
    hw_server_def server = {
        .worlds = &sim->served,
        .world_count = 1,
        .snapshot_rate = sim->snapshot_rate > 0 ? sim->snapshot_rate : HW_DEFAULT_SNAPSHOT_RATE,
        .gateway = {.max_clients = SIM_MAX_CLIENTS - 1, .user = sim, .send = server_send},
        .now = server_now};
    REQUIRE(hw_server_create(&server, &sim->server, NULL) == HW_OK);
}

void sim_stop(test_sim *sim) {
    hw_server_destroy(sim->server, "the test is over");
    for (int index = 0; index < sim->client_count; index++) {
        hwc_destroy(sim->clients[index].client);
        test_wire_clear(&sim->clients[index].down);
    }
    test_wire_clear(&sim->up);
    hw_world_destroy(sim->world);
}

static void run_server(test_sim *sim) {
    for (test_datagram datagram; test_wire_receive(&sim->up, sim->now, &datagram);)
        hw_server_receive(sim->server, &datagram.from, datagram.bytes, datagram.size,
                          SIM_UNIX_TIME);
    if (sim->now >= sim->wake) sim->wake = hw_server_work(sim->server);
}

static void run_client(sim_client *client, hw_time now) {
    if (!client->client || client->paused) return;
    hwc_address server = {HW_IPV4, {127, 0, 0, 1}, client->sim->address.port};
    for (test_datagram datagram; test_wire_receive(&client->down, now, &datagram);)
        hwc_receive(client->client, &server, datagram.bytes, datagram.size, now);
    hwc_update(client->client, now);
}

void sim_run(test_sim *sim, double seconds) {
    for (hw_time end = sim->now + test_seconds(seconds); sim->now < end;) {
        if (sim->server && !sim->frozen) run_server(sim);
        for (; sim->next_frame <= sim->now; sim->next_frame += SIM_FRAME) {
            for (int index = 0; index < sim->client_count; index++)
                run_client(&sim->clients[index], sim->next_frame);
            if (sim->each_frame) sim->each_frame(sim);
        }
        sim->now += HW_MILLISECOND;
    }
}

double sim_seconds(const test_sim *sim) {
    return (double)(sim->next_frame - sim->started) * 1e-9;
}

static void on_snapshot(void *user, hwc_client *client) {
    test_sim *sim = user;
    if (sim->on_snapshot) sim->on_snapshot(sim, client);
}

hwc_client *sim_dial(test_sim *sim, const char *world, uint64_t client_id) {
    REQUIRE(sim->client_count < SIM_MAX_CLIENTS);
    int index = sim->client_count++;
    sim_client *client = &sim->clients[index];
    *client = (sim_client){.sim = sim,
                           .address = {HW_IPV4, {127, 0, 0, 1}, (uint16_t)(50000 + index)},
                           .down = {.faults = sim->faults, .seed = 100 + index, .capacity = 512}};
    hw_token token = {.protocol_id = HW_PROTOCOL_ID,
                      .created = SIM_UNIX_TIME,
                      .expires = SIM_UNIX_TIME + 60,
                      .terms = {.timeout = 15, .server_count = 1, .servers = {sim->address}},
                      .client_id = client_id};
    memcpy(token.user_data, world, strlen(world) + 1);
    uint8_t bytes[HW_TOKEN_BYTES];
    REQUIRE(hw_token_issue(&token, HW_KNOWN_KEY, bytes));
    hwc_def def = hwc_default();
    def.token = bytes;
    def.on_snapshot = on_snapshot;
    if (sim->client_delay > 0) def.delay = sim->client_delay;
    def.user = sim;
    hw_time last_frame = sim->next_frame - SIM_FRAME;
    REQUIRE(hwc_create(&def, client_send, client, last_frame, &client->client, NULL) == HWC_OK);
    return client->client;
}

hwc_client *sim_join(test_sim *sim) {
    hwc_client *client = sim_dial(sim, "", (uint64_t)sim->client_count);
    for (int step = 0; step < 2000 && hwc_get_info(client).snapshots == 0; step++)
        sim_run(sim, 0.01);
    REQUIRE(hwc_get_state(client) == HWC_CONNECTED && hwc_get_info(client).snapshots > 0);
    return client;
}

hw_rope_id sim_add_span(test_sim *sim, const char *name, uint32_t links, double z) {
    hw_rope_def def = hw_rope_default();
    def.name = name;
    def.length = 4;
    def.links = links;
    def.velocity = (hw_vec3){0, 0, 2};
    def.start = hw_end_pin((hw_vec3){0, 5, z});
    def.end = hw_end_pin((hw_vec3){3, 5, z});
    hw_rope_id rope;
    REQUIRE(hw_rope_create(sim->world, &def, &rope) == HW_OK);
    return rope;
}

hw_vec3 sim_start_of(const test_sim *sim, hw_rope_id rope) {
    hw_vec3 start;
    REQUIRE(hw_rope_points(sim->world, rope, &start, 1) > 0);
    return start;
}

hwc_pin sim_start_pin(hw_rope_id rope) {
    return (hwc_pin){.rope = {rope.index, rope.generation}, .place = HWC_START};
}

void sim_check_list(const test_sim *sim, const hwc_client *client) {
    CHECK(hwc_rope_count(client) == hw_rope_count(sim->world));
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);) {
        hw_rope_info exact;
        hwc_rope_info seen;
        REQUIRE(hw_rope_describe(sim->world, rope, &exact) == HW_OK);
        REQUIRE(hwc_rope_describe(client, sim_start_pin(rope).rope, &seen));
        CHECK(strcmp(seen.name, exact.name) == 0 && seen.links == exact.links);
        CHECK(seen.rest_length == exact.rest_length && seen.radius == exact.radius);
        CHECK(seen.end_pinned == (exact.end_kind != HW_END_FREE));
    }
}

double sim_worst_difference(const hw_vec3 *exact, const hwc_vec3 *seen, size_t count) {
    double worst = 0;
    for (size_t index = 0; index < count; index++) {
        worst = fmax(worst, fabs(exact[index].x - seen[index].x));
        worst = fmax(worst, fabs(exact[index].y - seen[index].y));
        worst = fmax(worst, fabs(exact[index].z - seen[index].z));
    }
    return worst;
}

double sim_final_error(test_sim *sim, const hwc_client *client) {
    sim->source_ended = true;
    sim_run(sim, 0.6);
    CHECK(hw_server_has_ended(sim->server));
    sim_check_list(sim, client);
    hw_vec3 *exact = malloc((HW_MAX_LINKS + 1) * sizeof *exact);
    hwc_vec3 *seen = malloc((HW_MAX_LINKS + 1) * sizeof *seen);
    REQUIRE(exact && seen);
    double worst = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);) {
        uint32_t count = hw_rope_points(sim->world, rope, exact, HW_MAX_LINKS + 1);
        REQUIRE(hwc_rope_newest(client, sim_start_pin(rope).rope, seen, HW_MAX_LINKS + 1) == count);
        worst = fmax(worst, sim_worst_difference(exact, seen, count));
    }
    free(exact);
    free(seen);
    return worst;
}
