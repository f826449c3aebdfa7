/* A server and its clients in one process, on a simulated network and clock. */
#ifndef HAWSER_TESTS_NET_SIM_H
#define HAWSER_TESTS_NET_SIM_H

#include "host/server.h"
#include "proto/pass.h"
#include "tests/net/wire.h"
#include "tests/support/test.h"

#include <hawser/client.h>
#include <hawser/hawser.h>

#define SIM_FRAME (16 * HW_MILLISECOND)
#define SIM_UNIX_TIME 1800000000
#define SIM_BAD_LINK ((test_faults){.loss = 0.2, .duplicates = 0.1, .delay = 0.075, .jitter = 0.05})

enum { SIM_MAX_CLIENTS = 32 };

typedef struct test_sim test_sim;

typedef struct sim_client {
    test_sim *sim;
    hwc_client *client;
    hw_address address;
    test_wire down;
    bool paused;  /* it neither reads nor sends */
    double drift; /* the share by which its clock runs fast */
    hw_pass pass;
    int tokens; /* that it has been given */
} sim_client;

/* Set what the test needs, zero the rest, and call sim_start(). */
struct test_sim {
    hw_numbers numbers;
    uint64_t first_tick;
    hw_time now;
    test_faults faults;
    double snapshot_rate;
    double client_delay; /* s; 0 for the default */
    bool as_recording;   /* serves the view alone */
    bool is_paused;
    const char *scene_text; /* builds the world, in place of an empty one */
    uint32_t max_clients;   /* 0 for all that it can hold */
    const uint8_t *key;
    uint64_t seed; /* of the faults. HAWSER_SEED is added, and a failure prints that */

    /* These may change as it runs. */
    bool frozen, source_ended;
    hw_time tick_cost;
    void (*before_step)(test_sim *sim);
    void (*after_step)(test_sim *sim);
    void (*each_frame)(test_sim *sim); /* once the clients have been updated */
    void (*on_snapshot)(test_sim *sim, hwc_client *client);
    void *user;

    hw_scene *scene;
    bool is_crashing;
    unsigned failures; /* before it started */
    hw_world *world;
    hw_served_world served;
    hw_server *server;
    hw_address address;
    test_wire up;
    hw_time started, wake, next_frame, last_tick_end;
    int back_to_back, most_back_to_back;
    sim_client clients[SIM_MAX_CLIENTS];
    int client_count;
};

void sim_start(test_sim *sim);
void sim_stop(test_sim *sim);
void sim_run(test_sim *sim, double seconds);
double sim_seconds(const test_sim *sim);

/* The first only begins to connect. The second runs until a snapshot has arrived. */
hwc_client *sim_dial(test_sim *sim, const char *world, uint64_t client_id);
hwc_client *sim_join(test_sim *sim);

/* Likewise, for the role, world and body in a def. With `resume` it is given fresh tokens. */
hwc_client *sim_dial_as(test_sim *sim, hwc_def def, uint64_t client_id);
hwc_client *sim_join_as(test_sim *sim, hwc_def def);

void sim_issue_token(const test_sim *sim, const hw_pass *pass, uint8_t bytes[HW_TOKEN_BYTES]);

/* Gives the world a new server, as after a crash, or else after an orderly stop. */
void sim_restart_server(test_sim *sim, bool crashes);

/* The faults from now on, both ways and for every client. */
void sim_set_faults(test_sim *sim, test_faults faults);

/* As when a router forgets it: the client sends from a new port, and hears nothing on the old. */
void sim_change_port(test_sim *sim, int client);

/* A file's text, which lasts until the next call. */
const char *sim_read_scene(const char *path);

/* A def for that role, whose client resumes. */
hwc_def sim_def(hwc_role role);

hw_rope_id sim_rope(const test_sim *sim, const char *name);
hw_body_id sim_body(const test_sim *sim, const char *name);

static inline hwc_rope_id sim_seen_rope(const test_sim *sim, const char *name) {
    return (hwc_rope_id){sim_rope(sim, name).index, sim_rope(sim, name).generation};
}

static inline hwc_id sim_seen_body(const test_sim *sim, const char *name) {
    return (hwc_id){HWC_BODY, sim_body(sim, name).index, sim_body(sim, name).generation};
}

/* Runs until the client's next result has come. */
hwc_result sim_await_result(test_sim *sim, hwc_client *client);
hwc_status sim_send(hwc_client *client, const hw_command *command);

/* The result of a command that has just been sent with this status. */
hwc_result sim_outcome(test_sim *sim, hwc_client *client, hwc_status sent);

/* Where a client draws a point of a rope; a negative one counts from the end. */
hwc_vec3 sim_drawn_point(const hwc_client *client, hwc_rope_id rope, int point);
double sim_apart(hwc_vec3 first, hwc_vec3 second);

/* A slack span of 4 m between pins 3 m apart, at depth `z`, that swings sideways. */
hw_rope_id sim_add_span(test_sim *sim, const char *name, uint32_t links, double z);

hw_vec3 sim_start_of(const test_sim *sim, hw_rope_id rope);
hwc_pin sim_start_pin(hw_rope_id rope);

/* Checks that the client lists exactly the world's ropes. */
void sim_check_list(const test_sim *sim, const hwc_client *client);

/* The worst error on any axis in the client's newest ropes and props, which it must all list. */
double sim_error(const test_sim *sim, const hwc_client *client);

/* Ends the source, lets its last snapshot arrive, and gives the worst error on any axis. */
double sim_final_error(test_sim *sim, const hwc_client *client);

double sim_worst_difference(const hw_vec3 *exact, const hwc_vec3 *seen, size_t count);

#endif
