#include "host/server.h"

#include "base/error.h"
#include "host/tick_clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_SLEEP (25 * HW_MILLISECOND) /* acknowledgements cannot wait for a slow tick */
#define LINGER (500 * HW_MILLISECOND)
#define COMPLAINT_INTERVAL (5 * HW_SECOND)

typedef struct running_world {
    hw_served_world source;
    hw_tick_clock clock;
    bool ended;
    uint64_t drops_logged, drops_at_last_tick;
    hw_time next_complaint;
} running_world;

struct hw_server {
    hw_server_def def;
    running_world *worlds;
    hw_session **sessions;
    hw_gateway *gateway;
    uint64_t ticks;
    uint32_t ended_count;
    hw_time last_end;
};

static hw_time now_of(const hw_server *server) {
    return server->def.now(server->def.gateway.user);
}

static hw_status add_world(hw_server *server, uint32_t index, hw_time epoch, hw_error *error) {
    const hw_served_world *source = &server->def.worlds[index];
    for (uint32_t other = 0; other < index; other++)
        if (strcmp(source->name, server->def.worlds[other].name) == 0)
            return hw_fail(error, HW_INVALID, "name", "two worlds are named \"%s\"", source->name);
    server->worlds[index] = (running_world){
        .source = *source,
        .clock = hw_tick_clock_start(source->view.tick_rate, epoch),
        .next_complaint = epoch,
    };
    hw_session_def def = {source->name, source->view, source->world, server->def.snapshot_rate};
    return hw_session_create(&def, &server->sessions[index], error);
}

static hw_status start(hw_server *server, hw_error *error) {
    uint32_t count = server->def.world_count;
    server->worlds = calloc(count, sizeof *server->worlds);
    server->sessions = calloc(count, sizeof(hw_session *));
    if (!server->worlds || !server->sessions) return hw_fail_memory(error);
    hw_time epoch = now_of(server);
    for (uint32_t index = 0; index < count; index++) HW_TRY(add_world(server, index, epoch, error));
    server->def.gateway.sessions = server->sessions;
    server->def.gateway.session_count = count;
    return hw_gateway_create(&server->def.gateway, &server->gateway, error);
}

hw_status hw_server_create(const hw_server_def *def, hw_server **server, hw_error *error) {
    if (def->world_count == 0)
        return hw_fail(error, HW_INVALID, NULL, "there is no world to serve");
    hw_server *made = calloc(1, sizeof *made);
    if (!made) return hw_fail_memory(error);
    made->def = *def;
    hw_status status = start(made, error);
    if (status == HW_OK)
        *server = made;
    else
        hw_server_destroy(made, "");
    return status;
}

void hw_server_destroy(hw_server *server, const char *reason) {
    if (!server) return;
    hw_gateway_destroy(server->gateway, reason);
    for (uint32_t index = 0; server->sessions && index < server->def.world_count; index++)
        hw_session_destroy(server->sessions[index]);
    free(server->sessions);
    free(server->worlds);
    free(server);
}

void hw_server_receive(hw_server *server, const hw_address *from, const uint8_t *bytes, size_t size,
                       uint64_t unix_time) {
    hw_gateway_receive(server->gateway, from, bytes, size, now_of(server), unix_time);
}

static void log_drops(const hw_server *server, running_world *world, hw_time now) {
    const hw_gateway_def *gateway = &server->def.gateway;
    uint64_t dropped = hw_tick_clock_dropped(&world->clock);
    if (dropped == world->drops_logged || now < world->next_complaint || !gateway->log) return;
    char line[160];
    snprintf(line, sizeof line, "%s fell behind and dropped %" PRIu64 " ticks", world->source.name,
             dropped - world->drops_logged);
    gateway->log(gateway->user, line);
    world->drops_logged = dropped;
    world->next_complaint = now + COMPLAINT_INTERVAL;
}

static void run_tick(hw_server *server, running_world *world, hw_session *session) {
    uint64_t dropped = hw_tick_clock_dropped(&world->clock);
    double late = (double)(now_of(server) - world->clock.due) / (double)world->clock.period;
    hw_session_note_stall(session, late + (double)(dropped - world->drops_at_last_tick));
    world->drops_at_last_tick = dropped;
    hw_session_apply_input(session);
    if (!world->source.advance(world->source.user)) {
        hw_session_finish(session);
        world->ended = true;
        server->ended_count++;
        server->last_end = now_of(server);
        return;
    }
    server->ticks++;
    hw_session_publish(session, dropped);
}

hw_time hw_server_work(hw_server *server) {
    hw_time began = now_of(server);
    for (uint32_t index = 0; index < server->def.world_count; index++) {
        running_world *world = &server->worlds[index];
        if (!world->ended && world->clock.due <= began)
            run_tick(server, world, server->sessions[index]);
    }
    hw_gateway_flush(server->gateway, began);

    /* Sending is part of a tick's cost, so the clocks are told only now. */
    hw_time now = now_of(server), wake = now + LONGEST_SLEEP;
    for (uint32_t index = 0; index < server->def.world_count; index++) {
        running_world *world = &server->worlds[index];
        if (world->ended) continue;
        if (world->clock.due <= began) hw_tick_clock_advance(&world->clock, now);
        if (world->clock.due < wake) wake = world->clock.due;
        log_drops(server, world, now);
    }
    return wake;
}

bool hw_server_has_ended(const hw_server *server) {
    return server->ended_count == server->def.world_count &&
           now_of(server) - server->last_end >= LINGER;
}

hw_server_stats hw_server_statistics(const hw_server *server) {
    hw_server_stats stats = {.ticks = server->ticks,
                             .traffic = hw_gateway_traffic(server->gateway)};
    for (uint32_t index = 0; index < server->def.world_count; index++)
        stats.dropped_ticks += hw_tick_clock_dropped(&server->worlds[index].clock);
    return stats;
}
