/* A server without its socket: worlds on their tick clocks, behind one gateway.
 *
 * One thread makes every call. It lends a world to a worker for each turn: errands, a tick if one
 * is due, and what there is to send. Time comes through a callback, so that tests run this very
 * code on a clock of their own. */
#ifndef HAWSER_HOST_SERVER_H
#define HAWSER_HOST_SERVER_H

#include "host/histogram.h"
#include "session/gateway.h"

typedef struct hw_served_world {
    const char *name; /* by which a client asks for it */
    hw_view view;
    hw_world *world; /* the one behind the view; with NULL, clients cannot command or follow */

    /* Advances the view by one tick; clients' commands for it have applied by then. Returns false,
     * without advancing, once the source has ended. It runs on a worker. */
    bool (*advance)(void *user);
    void *user;
    const hw_scene *scene; /* says what players may do; may be NULL */
    hw_controls controls;
    bool is_paused; /* to start with */

    /* These run on a worker too, and may be NULL. */
    void (*after_turn)(void *user, bool is_paused, hw_time now);
    void (*close)(void *user);
} hw_served_world;

typedef struct hw_server_def {
    const hw_served_world *worlds; /* to start with */
    uint32_t world_count;
    double snapshot_rate;
    double budget; /* bytes a second for one client; 0 for the default */
    hw_gateway_def gateway;
    bool measures_stretch;

    /* With no workers, turns run within hw_server_work(). Workers call both of these too, with the
     * gateway's `user`; `wake` asks for a call of hw_server_work(). */
    uint32_t workers;
    hw_time (*now)(void *user);
    void (*wake)(void *user);
} hw_server_def;

typedef struct hw_server_stats {
    uint64_t ticks, dropped_ticks; /* of all worlds together, those that have gone too */
    hw_histogram tick_time, lateness;
    hw_traffic traffic;
} hw_server_stats;

typedef struct hw_server hw_server;

hw_status hw_server_create(const hw_server_def *def, hw_server **server, hw_error *error);

/* Waits for the turns under way, and closes every world. Clients are told the reason. */
void hw_server_destroy(hw_server *server, const char *reason);

void hw_server_receive(hw_server *server, const hw_address *from, const uint8_t *bytes, size_t size,
                       uint64_t unix_time);

/* Starts the turns that are due, and sends what those that have ended left. Returns when to call
 * again. Hand over the datagrams that wait before each call, even if that time has passed. */
hw_time hw_server_work(hw_server *server);

/* Whether it has worlds whose sources have all ended, and clients have heard the last of them. */
bool hw_server_has_ended(const hw_server *server);

/* For opening lines, such as WebSockets. */
hw_gateway *hw_server_gateway(const hw_server *server);

hw_server_stats hw_server_statistics(const hw_server *server);

/* Worlds that come and go. A pointer to one lasts until the next hw_server_work(). */

typedef struct hw_hosted hw_hosted;

/* On failure the source is still the caller's to close. */
hw_status hw_server_add(hw_server *server, const hw_served_world *source, hw_error *error);

uint32_t hw_server_world_count(const hw_server *server);
hw_hosted *hw_server_world(const hw_server *server, uint32_t index); /* the oldest first */
hw_hosted *hw_server_find(const hw_server *server, const char *name);

/* As of its last turn. */
typedef struct hw_world_facts {
    char name[HW_MAX_NAME + 1];
    double tick_rate;
    uint64_t tick, dropped_ticks;
    uint32_t clients;
    bool is_paused, has_ended, is_closing, is_overloaded;
    hw_time processor_time; /* of all its turns */
    hw_time overdue;        /* by which its next tick is, now */
    double worst_stretch;   /* of any rope, as a share of its rest length; up to a second old */
} hw_world_facts;

hw_world_facts hw_hosted_facts(const hw_hosted *world);

/* Work that needs a world to itself, between two ticks. It is the caller's, and may be reused or
 * freed from `done` on. */
typedef struct hw_errand hw_errand;

struct hw_errand {
    void (*run)(hw_errand *errand, const hw_served_world *source,
                hw_session *session);                             /* on a worker */
    void (*done)(hw_errand *errand, const hw_world_facts *facts); /* on the server's thread */
    hw_errand *next;
};

/* Neither is for a world that is closing. */
void hw_hosted_send(hw_hosted *world, hw_errand *errand);

/* For the `done` of an errand that has changed what clients were welcomed with. They are told the
 * reason and disconnected, and may come again at once. */
void hw_hosted_reopen(hw_hosted *world, double tick_rate, const char *reason);

/* Clients are told the reason, which must last. `last` runs just before the source closes, and is
 * done once the world has gone; it may be NULL. */
void hw_hosted_close(hw_hosted *world, const char *reason, hw_errand *last);

#endif
