/* Random edits from a host and from players, under random faults. NETWORK_TRIALS runs more. */
#include "tests/net/random.h"
#include "tests/net/sim.h"
#include "tests/support/editor.h"

#include <stdlib.h>

enum { CLIENTS = 8 };

typedef struct soak {
    uint64_t seed;
    uint64_t sent[CLIENTS], answered[CLIENTS], hands[CLIENTS];
    bool is_quiet;
} soak;

static bool chance(soak *self, double share) {
    return random_unit(&self->seed) < share;
}

static test_faults random_faults(uint64_t *seed) {
    if (random_unit(seed) < 0.15) return (test_faults){.loss = 1};
    return (test_faults){.loss = 0.3 * random_unit(seed),
                         .burst = 1 + 5 * random_unit(seed),
                         .duplicates = 0.2 * random_unit(seed),
                         .corruption = 0.1 * random_unit(seed),
                         .delay = 0.2 * random_unit(seed),
                         .jitter = 0.1 * random_unit(seed)};
}

static void play(soak *self, hwc_client *client, int index) {
    hwc_rope_id rope = {0};
    hwc_rope_info info;
    for (uint64_t skip = random_bits(&self->seed) % 8; hwc_rope_next(client, &rope) && skip-- > 0;)
        continue;
    if (!hwc_rope_describe(client, rope, &info)) return;
    uint64_t *hand = &self->hands[index];
    double distance = info.rest_length * random_unit(&self->seed);
    hwc_status status = chance(self, 0.2)   ? hwc_cut(client, rope, distance, NULL)
                        : chance(self, 0.2) ? hwc_reel(client, rope, HWC_START, 0.3, NULL)
                        : chance(self, 0.5) ? hwc_grab_rope(client, rope, distance, hand)
                                            : hwc_release_hand(client, *hand, NULL);
    self->sent[index] += status == HWC_OK;
}

static void act(test_sim *sim, hwc_client *client, int index) {
    soak *self = sim->user;
    hwc_role role = hwc_get_info(client).role;
    if (role == HWC_HOST && chance(self, 0.05)) {
        hw_command_type type = HW_COMMAND_CUT + random_bits(&self->seed) % EDITOR_COMMAND_TYPES;
        hw_command command = editor_command(sim->world, type, &self->seed);
        self->sent[index] += sim_send(client, &command) == HWC_OK;
    }
    if (role == HWC_PLAYER && chance(self, 0.02)) play(self, client, index);
    if (self->hands[index] != 0)
        (void)hwc_drag_hand(client, self->hands[index], (hwc_vec3){0.1 * sim_seconds(sim), 4, 0});
}

static void draw_everything(const hwc_client *client) {
    for (hwc_rope_id rope = {0}; hwc_rope_next(client, &rope);) {
        hwc_vec3 start = {0};
        hwc_rope_points(client, rope, &start, 1);
        CHECK(sim_apart(start, (hwc_vec3){0}) < 1e7);
    }
}

static void each_frame(test_sim *sim) {
    soak *self = sim->user;
    for (int index = 0; index < sim->client_count; index++) {
        hwc_client *client = sim->clients[index].client;
        for (hwc_result result; hwc_next_result(client, &result);)
            if (result.request != 0) CHECK(result.request == ++self->answered[index]);
        if (chance(self, 0.2)) draw_everything(client);
        if (self->is_quiet || hwc_get_state(client) != HWC_CONNECTED) continue;
        act(sim, client, index);
        if (chance(self, 0.01)) sim->clients[index].down.faults = random_faults(&self->seed);
        if (chance(self, 0.001)) sim_change_port(sim, index);
    }
    if (!self->is_quiet && chance(self, 0.01)) sim->up.faults = random_faults(&self->seed);
}

static void add_client(test_sim *sim, soak *self) {
    int index = sim->client_count;
    hwc_def def = sim_def((hwc_role)(2 - index % 3));
    def.connect_timeout = 30;
    def.wishes = (hwc_wishes){.radius = chance(self, 0.5) ? 1 : 0,
                              .budget = chance(self, 0.3) ? 8000 : 0,
                              .snapshot_rate = chance(self, 0.3) ? 5 : 0,
                              .tension = chance(self, 0.3),
                              .grabs = chance(self, 0.5)};
    hwc_client *client = sim_dial_as(sim, def, 1 + (uint64_t)index);
    REQUIRE(hwc_set_focus(client, (hwc_vec3){3.0 * index, 0, 0}) == HWC_OK);
    sim->clients[index].drift = 0.02 * random_unit(&self->seed) - 0.01;
}

static void run_trial(hw_numbers numbers, uint64_t seed) {
    soak self = {0};
    test_sim sim = {.numbers = numbers,
                    .seed = seed,
                    .scene_text = "players: {cut: true, reel: true}",
                    .each_frame = each_frame,
                    .user = &self};
    sim_start(&sim);
    self.seed = sim.up.seed;
    editor_build(sim.world);
    for (int index = 0; index < CLIENTS; index++) {
        add_client(&sim, &self);
        sim_run(&sim, index < 3 ? 0.3 : 1.5);
    }
    self.is_quiet = true;
    sim_set_faults(&sim, (test_faults){.delay = 0.02});
    sim_run(&sim, 6);
    for (int index = 0; index < CLIENTS; index++) {
        const hwc_client *client = sim.clients[index].client;
        REQUIRE(hwc_get_state(client) == HWC_CONNECTED);
        CHECK(self.answered[index] == self.sent[index]);
        CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    }
    sim_stop(&sim);
}

TEST_BOTH(network_soak, every_client_converges_once_the_faults_end) {
    const char *asked = getenv("NETWORK_TRIALS");
    uint64_t trials = asked ? strtoull(asked, NULL, 10) : 3;
    for (uint64_t trial = 0; trial < trials; trial++) run_trial(numbers, 2 * trial + numbers);
}
