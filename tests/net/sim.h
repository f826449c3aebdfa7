/* A server and its clients in one process, on a simulated network and clock. */
#ifndef HAWSER_TESTS_NET_SIM_H
#define HAWSER_TESTS_NET_SIM_H

#include "host/server.h"
#include "tests/net/wire.h"
#include "tests/support/test.h"

#include <hawser/client.h>
#include <hawser/hawser.h>

#define SIM_FRAME (16 * HW_MILLISECOND)
#define SIM_UNIX_TIME 1800000000
#define SIM_BAD_LINK ((test_faults){.loss = 0.2, .duplicates = 0.1, .delay = 0.075, .jitter = 0.05})

enum { SIM_MAX_CLIENTS = 4 };

typedef struct test_sim test_sim;

typedef struct sim_client {
    test_sim *sim;
    hwc_client *client;
    hw_address address;
    test_wire down;
    bool paused; /* it neither reads nor sends */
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

    /* These may change as it runs. */
    bool frozen, source_ended;
    hw_time tick_cost;
    void (*before_step)(test_sim *sim);
    void (*after_step)(test_sim *sim);
    void (*each_frame)(test_sim *sim); /* once the clients have been updated */
    void (*on_snapshot)(test_sim *sim, hwc_client *client);
    void *user;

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

/* A slack span of 4 m between pins 3 m apart, at depth `z`, that swings sideways. */
hw_rope_id sim_add_span(test_sim *sim, const char *name, uint32_t links, double z);

hw_vec3 sim_start_of(const test_sim *sim, hw_rope_id rope);
hwc_pin sim_start_pin(hw_rope_id rope);

/* Checks that the client lists exactly the world's ropes. */
void sim_check_list(const test_sim *sim, const hwc_client *client);

/* Ends the source, lets its last snapshot arrive, and gives the worst error on any axis. */
double sim_final_error(test_sim *sim, const hwc_client *client);

double sim_worst_difference(const hw_vec3 *exact, const hwc_vec3 *seen, size_t count);

#endif
