#include "tests/net/sim.h"

#include "proto/protocol.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static hw_time server_now(void *user) {
    return ((test_sim *)user)->now;
}

static void server_send(void *user, const hw_address *to, const uint8_t *bytes, size_t size) {
    test_sim *sim = user;
    for (int index = 0; !sim->is_crashing && index < sim->client_count; index++)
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
    if (sim->scene) (void)hw_scene_apply_script(sim->scene, sim->world, NULL);
    hw_world_step(sim->world);
    if (sim->after_step) sim->after_step(sim);
    sim->now += sim->tick_cost;
    sim->last_tick_end = sim->now;
    return true;
}

static uint64_t given_seed(void) {
    const char *text = getenv("HAWSER_SEED");
    return text ? strtoull(text, NULL, 10) : 0;
}

static uint64_t seed_of(const test_sim *sim, uint64_t wire) {
    return wire + 1000 * (sim->seed + 1000 * given_seed());
}

static void create_world(test_sim *sim) {
    hw_world_def def = hw_world_default();
    hw_error error;
    if (sim->scene_text) {
        hw_scene_def text = hw_scene_default();
        text.text = sim->scene_text;
        text.text_size = strlen(sim->scene_text);
        if (hw_scene_load(&text, &sim->scene, &error) != HW_OK) puts(error.message);
        REQUIRE(sim->scene != NULL);
        hw_scene_settings(sim->scene, &def);
    }
    def.numbers = sim->numbers;
    def.first_tick = sim->first_tick;
    if ((sim->scene ? hw_scene_create_world(sim->scene, &def, &sim->world, &error)
                    : hw_world_create(&def, &sim->world, &error)) != HW_OK)
        puts(error.message);
    REQUIRE(sim->world != NULL);
}

static void create_server(test_sim *sim) {
    hw_server_def server = {
        .worlds = &sim->served,
        .world_count = 1,
        .snapshot_rate = sim->snapshot_rate > 0 ? sim->snapshot_rate : HW_DEFAULT_SNAPSHOT_RATE,
        .gateway = {.max_clients = sim->max_clients ? sim->max_clients : SIM_MAX_CLIENTS,
                    .key = sim->key,
                    .own = &sim->address,
                    .own_count = sim->key != NULL,
                    .user = sim,
                    .send = server_send},
        .now = server_now};
    REQUIRE(hw_server_create(&server, &sim->server, NULL) == HW_OK);
}

void sim_start(test_sim *sim) {
    sim->failures = CU_get_number_of_failures();
    create_world(sim);
    sim->address = (hw_address){.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = 7777};
    sim->up = (test_wire){.faults = sim->faults, .seed = seed_of(sim, 1), .capacity = 256};
    sim->started = sim->wake = sim->next_frame = sim->last_tick_end = sim->now;
    sim->served = (hw_served_world){.name = "yard",
                                    .view = hw_view_of_world(sim->world),
                                    .world = sim->as_recording ? NULL : sim->world,
                                    .advance = advance,
                                    .user = sim,
                                    .scene = sim->scene,
                                    .is_paused = sim->is_paused};
    create_server(sim);
}

void sim_restart_server(test_sim *sim, bool crashes) {
    sim->is_crashing = crashes;
    hw_server_destroy(sim->server, "restarting");
    sim->is_crashing = false;
    create_server(sim);
}

void sim_set_faults(test_sim *sim, test_faults faults) {
    sim->faults = sim->up.faults = faults;
    for (int index = 0; index < sim->client_count; index++)
        sim->clients[index].down.faults = faults;
}

void sim_change_port(test_sim *sim, int client) {
    sim->clients[client].address.port += SIM_MAX_CLIENTS;
    test_wire_clear(&sim->clients[client].down);
}

hwc_def sim_def(hwc_role role) {
    hwc_def def = hwc_default();
    def.role = role;
    def.resume = true;
    return def;
}

void sim_stop(test_sim *sim) {
    hw_server_destroy(sim->server, "the test is over");
    for (int index = 0; index < sim->client_count; index++) {
        hwc_destroy(sim->clients[index].client);
        test_wire_clear(&sim->clients[index].down);
    }
    test_wire_clear(&sim->up);
    hw_world_destroy(sim->world);
    hw_scene_destroy(sim->scene);
    if (CU_get_number_of_failures() > sim->failures)
        printf("  HAWSER_SEED=%" PRIu64 " repeats this, in the run with seed %" PRIu64 "\n",
               given_seed(), sim->seed);
}

static void run_server(test_sim *sim) {
    for (test_datagram datagram; test_wire_receive(&sim->up, sim->now, &datagram);)
        hw_server_receive(sim->server, &datagram.from, datagram.bytes, datagram.size,
                          SIM_UNIX_TIME);
    if (sim->now >= sim->wake) sim->wake = hw_server_work(sim->server);
}

static void run_client(sim_client *client, hw_time now) {
    if (!client->client || client->paused) return;
    hwc_address server = {
        .family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = client->sim->address.port};
    hw_time own = now + (hw_time)(client->drift * (double)(now - client->sim->started));
    for (test_datagram datagram; test_wire_receive(&client->down, now, &datagram);)
        hwc_receive(client->client, &server, datagram.bytes, datagram.size, own);
    hwc_update(client->client, own);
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
    test_sim *sim = ((sim_client *)user)->sim;
    if (sim->on_snapshot) sim->on_snapshot(sim, client);
}

void sim_issue_token(const test_sim *sim, const hw_pass *pass, uint8_t bytes[HW_TOKEN_BYTES]) {
    hw_token token = {.protocol_id = HW_PROTOCOL_ID,
                      .created = SIM_UNIX_TIME,
                      .expires = SIM_UNIX_TIME + 60,
                      .terms = {.timeout = 15, .server_count = 1, .servers = {sim->address}},
                      .client_id = pass->client_id};
    hw_pass_write(pass, token.user_data);
    REQUIRE(hw_token_issue(&token, sim->key ? sim->key : HW_KNOWN_KEY, bytes));
}

static bool give_token(void *user, uint8_t *token) {
    sim_client *client = user;
    sim_issue_token(client->sim, &client->pass, token);
    client->tokens++;
    return true;
}

hwc_client *sim_dial_as(test_sim *sim, hwc_def def, uint64_t client_id) {
    REQUIRE(sim->client_count < SIM_MAX_CLIENTS);
    int index = sim->client_count++;
    sim_client *client = &sim->clients[index];
    *client = (sim_client){
        .sim = sim,
        .address = {.family = HW_IPV4, .bytes = {127, 0, 0, 1}, .port = (uint16_t)(50000 + index)},
        .down = {.faults = sim->faults, .seed = seed_of(sim, 100 + index), .capacity = 512},
        .pass = {.client_id = client_id, .role = (hawser_Role)def.role}};
    snprintf(client->pass.world, HW_PASS_NAME_BYTES, "%s", def.world ? def.world : "");
    snprintf(client->pass.body, HW_PASS_NAME_BYTES, "%s", def.body ? def.body : "");
    uint8_t token[HW_TOKEN_BYTES];
    give_token(client, token);
    def.token = token;
    def.fresh_token = def.resume ? give_token : NULL;
    def.on_snapshot = on_snapshot;
    if (sim->client_delay > 0) def.delay = sim->client_delay;
    def.user = client;
    hw_time last_frame = sim->next_frame - SIM_FRAME;
    REQUIRE(hwc_create(&def, client_send, client, last_frame, &client->client, NULL) == HWC_OK);
    return client->client;
}

hwc_client *sim_dial(test_sim *sim, const char *world, uint64_t client_id) {
    hwc_def def = hwc_default();
    def.world = world;
    return sim_dial_as(sim, def, client_id);
}

hwc_client *sim_join_as(test_sim *sim, hwc_def def) {
    hwc_client *client = sim_dial_as(sim, def, 1000 + (uint64_t)sim->client_count);
    for (int step = 0; step < 2000 && hwc_get_info(client).snapshots == 0; step++)
        sim_run(sim, 0.01);
    REQUIRE(hwc_get_state(client) == HWC_CONNECTED && hwc_get_info(client).snapshots > 0);
    return client;
}

hwc_client *sim_join(test_sim *sim) {
    return sim_join_as(sim, hwc_default());
}
