#include "base/error.h"
#include "base/memory.h"
#include "host/hosted.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINGER (500 * HW_MILLISECOND)
#define FLUSH_INTERVAL (10 * HW_MILLISECOND)
#define SPARE_THREADS 64
#define SLOW_NICENESS 10

/* Beyond this many worlds, turns start in rounds, since a wake-up costs as much as a small tick. */
#define FEW_WORLDS 16
#define ROUND_INTERVAL (HW_MILLISECOND / 2)

void hw_server_wake_at(hw_hosted *world, hw_time when) {
    hw_server *server = world->server;
    server->places[world->place].wake = when;
    if (when < server->next_wake) server->next_wake = when;
}

/* Steps of the golden ratio spread any number of worlds evenly over their period. */
static hw_time phase_of(uint64_t number, double tick_rate) {
    double share = (double)(number * 40503 % 65536) / 65536;
    return (hw_time)(share * (double)HW_SECOND / (tick_rate > 10 ? tick_rate : 10));
}

static hw_status open_room(hw_server *server, hw_hosted *world, hw_error *error) {
    const hw_served_world *source = &world->source;
    hw_session_def def = {.name = source->name,
                          .view = source->view,
                          .world = source->world,
                          .scene = source->scene,
                          .controls = source->controls,
                          .snapshot_rate = server->def.snapshot_rate,
                          .budget = server->def.budget};
    HW_TRY(hw_session_create(&def, &world->session, error));
    hw_session_pause(world->session, source->is_paused);
    world->room = hw_room_open(server->gateway, world->session);
    if (world->room) return HW_OK;
    hw_session_destroy(world->session);
    return hw_fail_memory(error);
}

hw_status hw_server_add(hw_server *server, const hw_served_world *source, hw_error *error) {
    if (hw_server_find(server, source->name))
        return hw_fail(error, HW_INVALID, "name", "two worlds are named \"%s\"", source->name);
    bool has_room = hw_reserve(NULL, &server->places, &server->capacity, server->world_count + 1,
                               sizeof *server->places);
    hw_hosted *world = has_room ? malloc(sizeof *world) : NULL;
    if (!world) return hw_fail_memory(error);
    double rate = source->view.tick_rate;
    hw_time now = hw_server_now(server);
    *world =
        (hw_hosted){.server = server,
                    .source = *source,
                    .place = server->world_count,
                    .facts = {.tick_rate = rate,
                              .tick = source->view.tick(source->view.source),
                              .is_paused = source->is_paused},
                    .clock = hw_tick_clock_start(rate, now + phase_of(server->worlds_added, rate)),
                    .next_complaint = now};
    snprintf(world->facts.name, sizeof world->facts.name, "%s", source->name);
    hw_status status = open_room(server, world, error);
    if (status != HW_OK) {
        free(world);
        return status;
    }
    server->worlds_added++;
    server->places[server->world_count++].world = world;
    hw_server_wake_at(world, now);
    if (server->def.wake) server->def.wake(server->def.gateway.user);
    return HW_OK;
}

void hw_server_remove(hw_hosted *world) {
    hw_server *server = world->server;
    server->world_count--;
    for (uint32_t place = world->place; place < server->world_count; place++) {
        server->places[place] = server->places[place + 1];
        server->places[place].world->place = place;
    }
    server->ended_count -= world->facts.has_ended;
    free(world);
}

uint32_t hw_server_world_count(const hw_server *server) {
    return server->world_count;
}

hw_hosted *hw_server_world(const hw_server *server, uint32_t index) {
    return server->places[index].world;
}

hw_hosted *hw_server_find(const hw_server *server, const char *name) {
    for (uint32_t place = 0; place < server->world_count; place++)
        if (strcmp(server->places[place].world->facts.name, name) == 0)
            return server->places[place].world;
    return NULL;
}

static hw_status start(hw_server *server, hw_error *error) {
    const hw_server_def *def = &server->def;
    HW_TRY(hw_gateway_create(&def->gateway, &server->gateway, error));
    hw_crew_def crew = {.threads = def->workers,
                        .most_threads = def->workers + SPARE_THREADS,
                        .now = def->now,
                        .wake = def->wake,
                        .user = def->gateway.user};
    if (def->workers > 0) HW_TRY(hw_crew_create(&crew, &server->crew, error));
    crew.niceness = SLOW_NICENESS;
    if (def->workers > 0) HW_TRY(hw_crew_create(&crew, &server->slow_crew, error));
    for (uint32_t index = 0; index < def->world_count; index++)
        HW_TRY(hw_server_add(server, &def->worlds[index], error));
    return HW_OK;
}

hw_status hw_server_create(const hw_server_def *def, hw_server **server, hw_error *error) {
    hw_server *made = calloc(1, sizeof *made);
    if (!made) return hw_fail_memory(error);
    made->def = *def;
    made->next_wake = HW_NEVER;
    hw_status status = start(made, error);
    if (status == HW_OK)
        *server = made;
    else
        hw_server_destroy(made, "");
    return status;
}

static void start_round(hw_server *server, hw_time now) {
    server->last_round = now;
    server->next_wake = HW_NEVER;
    for (uint32_t place = 0; place < server->world_count;) {
        hw_place_in_line next = server->places[place];
        uint32_t count = server->world_count;
        if (next.wake <= now)
            hw_turn_start(next.world, now);
        else if (next.wake < server->next_wake)
            server->next_wake = next.wake;
        place += server->world_count == count; /* without workers, a world closes at once */
    }
}

void hw_server_destroy(hw_server *server, const char *reason) {
    if (!server) return;
    for (uint32_t place = 0; place < server->world_count; place++) {
        hw_hosted *world = server->places[place].world;
        if (!world->facts.is_closing) hw_hosted_close(world, reason, NULL);
    }
    while (server->world_count > 0) {
        start_round(server, hw_server_now(server));
        if (!server->crew) continue;
        hw_crew_tend(server->slow_crew);
        hw_crew_finish(hw_crew_jobs_out(server->crew) > 0 ? server->crew : server->slow_crew);
    }
    hw_crew_destroy(server->crew);
    hw_crew_destroy(server->slow_crew);
    hw_gateway_destroy(server->gateway, reason);
    hw_release(NULL, server->places);
    free(server);
}

void hw_server_receive(hw_server *server, const hw_address *from, const uint8_t *bytes, size_t size,
                       uint64_t unix_time) {
    hw_gateway_receive(server->gateway, from, bytes, size, hw_server_now(server), unix_time);
}

static hw_time next_round(const hw_server *server) {
    hw_time earliest = server->last_round + ROUND_INTERVAL;
    return server->world_count > FEW_WORLDS && server->next_wake < earliest ? earliest
                                                                            : server->next_wake;
}

hw_time hw_server_work(hw_server *server) {
    if (server->crew) {
        hw_crew_collect(server->crew);
        hw_crew_collect(server->slow_crew);
    }
    hw_time now = hw_server_now(server), sleep = HW_LONGEST_SLEEP;
    if (now >= next_round(server)) start_round(server, now);
    if (server->crew) {
        hw_crew_tend(server->crew);
        hw_crew_tend(server->slow_crew);
        if (hw_crew_jobs_out(server->crew) > 1 || hw_crew_jobs_out(server->slow_crew) > 1)
            sleep = HW_CREW_PATIENCE;
    }
    if (!server->crew || now >= server->next_flush) {
        hw_gateway_flush(server->gateway, now);
        server->next_flush = now + FLUSH_INTERVAL;
    }
    hw_time wake = hw_server_now(server) + sleep;
    return next_round(server) < wake ? next_round(server) : wake;
}

bool hw_server_has_ended(const hw_server *server) {
    return server->ended_count > 0 && server->ended_count == server->world_count &&
           hw_server_now(server) - server->last_end >= LINGER;
}

hw_gateway *hw_server_gateway(const hw_server *server) {
    return server->gateway;
}

hw_server_stats hw_server_statistics(const hw_server *server) {
    hw_server_stats stats = server->stats;
    stats.traffic = hw_gateway_traffic(server->gateway);
    return stats;
}
