/* Clients that step their own copy of the world from the server's commands. */
#include "tests/net/sim.h"

#include <math.h>

typedef struct game {
    hw_world *copy;
    hw_rope_id rope;
    bool distracted; /* it polls, but takes no steps */
    bool resting;
    int checkpoints, verified, desyncs, commands;
} game;

static void take_steps(game *self, hwc_client *client) {
    for (hwc_step step; hwc_next_step(client, &step);) {
        const uint8_t *command;
        size_t size;
        if (step.checkpoint) {
            REQUIRE(hw_world_restore(self->copy, step.checkpoint, step.checkpoint_size) == HW_OK);
            self->checkpoints++;
        } else {
            for (; hwc_next_command(client, &command, &size); self->commands++)
                CHECK(hw_world_apply_encoded(self->copy, command, size, NULL) == HW_OK);
            hw_world_step(self->copy);
        }
        CHECK(hw_world_tick(self->copy) == step.tick);
        if (hw_world_hash(self->copy) == step.hash) {
            self->verified++;
            continue;
        }
        self->desyncs++;
        CHECK(hwc_follow(client, true) == HWC_OK);
    }
}

static void play(test_sim *sim) {
    game *self = sim->user;
    hwc_vec3 hand = {0.3 * sin(sim_seconds(sim)), 5, 0};
    if (!self->resting)
        CHECK(hwc_drag_pin(sim->clients[1].client, sim_start_pin(self->rope), hand) == HWC_OK);
    if (!self->distracted) take_steps(self, sim->clients[0].client);
}

static void run_script(test_sim *sim) {
    uint64_t tick = hw_world_tick(sim->world);
    hw_rope_id rope;
    if (tick % 50 == 0) hw_wind_set(sim->world, (hw_wind){.gusts = 2, .seed = tick});
    if (tick % 40 != 0) return;
    if (hw_rope_find(sim->world, "visitor", &rope))
        CHECK(hw_rope_remove(sim->world, rope) == HW_OK);
    else
        sim_add_span(sim, "visitor", 15, 2);
}

/* The copy starts in float whatever the server uses: the checkpoint brings the number type. */
static void begin_following(test_sim *sim, game *self) {
    sim->user = self;
    sim_start(sim);
    self->rope = sim_add_span(sim, "held", 100, 0);
    hwc_client *follower = sim_join(sim);
    sim_join(sim);
    hw_world_def def = hw_world_default();
    REQUIRE(hw_world_create(&def, &self->copy, NULL) == HW_OK);
    REQUIRE(hwc_follow(follower, true) == HWC_OK);
    sim->each_frame = play;
    sim->before_step = run_script;
    sim_run(sim, 3);
    CHECK(self->checkpoints == 1 && self->desyncs == 0);
}

static void end_in_step(test_sim *sim, game *self) {
    sim_run(sim, 5);
    self->resting = true; /* or the server would hold input for a tick that never comes */
    sim_run(sim, 2);
    sim->source_ended = true;
    sim_run(sim, 4);
    CHECK(!hw_world_diff(sim->world, self->copy, &(hw_difference){0}));
    hw_world_destroy(self->copy);
    sim_stop(sim);
}

TEST_BOTH(following, a_copy_stays_bit_for_bit_in_step_on_a_bad_link) {
    game self = {0};
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK, .first_tick = UINT32_MAX - 300};
    begin_following(&sim, &self);
    end_in_step(&sim, &self);
    CHECK(self.checkpoints == 1 && self.desyncs == 0 && self.verified > 450 && self.commands > 200);
}

TEST_BOTH(following, a_desync_is_seen_once_and_mended_by_a_checkpoint) {
    game self = {0};
    test_sim sim = {.numbers = numbers, .faults = SIM_BAD_LINK};
    begin_following(&sim, &self);
    REQUIRE(hw_pin_move(self.copy, self.rope, HW_PLACE_END, (hw_vec3){3, 5.001, 0}, 1) == HW_OK);
    end_in_step(&sim, &self);
    CHECK(self.checkpoints == 2 && self.desyncs == 1);
}

TEST_BOTH(following, a_game_that_takes_no_steps_for_long_gets_a_checkpoint) {
    game self = {0};
    test_sim sim = {.numbers = numbers};
    begin_following(&sim, &self);
    self.distracted = true;
    sim_run(&sim, 11);
    self.distracted = false;
    end_in_step(&sim, &self);
    CHECK(self.checkpoints == 2 && self.desyncs == 0);
}

static void change_the_wind_often(test_sim *sim) {
    for (uint64_t seed = 0; seed < 40; seed++)
        hw_wind_set(sim->world, (hw_wind){.velocity = {1, 1, 1}, .gusts = 1, .seed = seed});
}

TEST_BOTH(following, a_follower_that_lags_costs_bounded_memory_and_gets_a_checkpoint) {
    game self = {0};
    test_sim sim = {.numbers = numbers};
    begin_following(&sim, &self);
    sim.clients[0].paused = true;
    sim.before_step = change_the_wind_often;
    sim_run(&sim, 5);
    CHECK_BETWEEN((double)hw_server_statistics(sim.server).traffic.backlog, 1e4, 128 * 1024);
    sim.clients[0].paused = false;
    sim.before_step = run_script;
    end_in_step(&sim, &self);
    CHECK(self.checkpoints == 2 && self.desyncs == 0);
}

TEST_BOTH(following, a_restored_server_sends_a_checkpoint_unasked) {
    game self = {0};
    test_sim sim = {.numbers = numbers};
    begin_following(&sim, &self);
    hw_savepoint *earlier;
    REQUIRE(hw_savepoint_create(sim.world, &earlier) == HW_OK);
    REQUIRE(hw_savepoint_save(earlier, sim.world) == HW_OK);
    sim_run(&sim, 1);
    REQUIRE(hw_savepoint_restore(earlier, sim.world) == HW_OK);
    hw_savepoint_destroy(earlier);
    end_in_step(&sim, &self);
    CHECK(self.checkpoints == 2 && self.desyncs == 0);
}

TEST(following, a_paused_world_sends_its_checkpoint) {
    game self = {0};
    test_sim sim = {.is_paused = true};
    sim_start(&sim);
    sim_add_span(&sim, "still", 10, 0);
    hw_world_def def = hw_world_default();
    REQUIRE(hw_world_create(&def, &self.copy, NULL) == HW_OK);
    hwc_client *follower = sim_join(&sim);
    for (int count = 1; count <= 2; count++) {
        REQUIRE(hwc_follow(follower, true) == HWC_OK);
        sim_run(&sim, 1.5);
        take_steps(&self, follower);
        CHECK(self.checkpoints == count && hw_world_hash(self.copy) == hw_world_hash(sim.world));
    }
    CHECK(hw_world_tick(sim.world) == 0);
    hw_world_destroy(self.copy);
    sim_stop(&sim);
}
