/* What a server and its worlds' turns share. */
#ifndef HAWSER_HOST_HOSTED_H
#define HAWSER_HOST_HOSTED_H

#include "host/crew.h"
#include "host/server.h"
#include "host/tick_clock.h"
#include "session/room.h"

#define HW_LONGEST_SLEEP (25 * HW_MILLISECOND) /* acknowledgements cannot wait for a slow tick */
#define HW_NEVER INT64_MAX

/* The worker's while the world is lent. */
typedef struct hw_turn {
    hw_errand *errands;
    bool is_due;
    hw_time due, period;
    uint64_t dropped; /* ticks, in all */

    uint32_t ticks; /* that it ran: none while paused, and several of a recording played fast */
    bool is_paused, has_ended;
    hw_time began, ended;
    uint64_t tick;
    double worst_stretch;

    uint64_t dropped_before;
    hw_time next_measure;
} hw_turn;

struct hw_hosted {
    hw_job job; /* first, so that each leads to the other */
    hw_server *server;
    hw_served_world source;
    hw_session *session;
    hw_turn turn;

    hw_room *room;
    uint32_t place;
    bool is_lent;
    hw_world_facts facts;
    hw_tick_clock clock;
    uint32_t heavy_ticks; /* in a row */
    hw_errand *errands, *last_errand;
    const char *closing_reason;
    uint64_t drops_logged;
    hw_time next_complaint;
};

/* Apart from the worlds, so that a look at them all touches little memory. */
typedef struct hw_place_in_line {
    hw_time wake;
    hw_hosted *world;
} hw_place_in_line;

struct hw_server {
    hw_server_def def;
    hw_gateway *gateway;
    hw_crew *crew, *slow_crew; /* NULL without workers */
    hw_place_in_line *places;
    uint32_t world_count, capacity, ended_count;
    uint64_t worlds_added;
    hw_time next_wake, last_round, next_flush, last_end;
    hw_server_stats stats;
};

static inline hw_time hw_server_now(const hw_server *server) {
    return server->def.now(server->def.gateway.user);
}

/* server.c */
void hw_server_wake_at(hw_hosted *world, hw_time when);
void hw_server_remove(hw_hosted *world);

/* turn.c: lends a world that is at hand, if it has anything to do, or begins to close it. */
void hw_turn_start(hw_hosted *world, hw_time now);

#endif
