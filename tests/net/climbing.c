/* The example game's prediction, over a round trip of 150 ms. */
#include "clients/c/examples/climbing/climber.h"
#include "tests/net/sim.h"

#include <math.h>

typedef struct player {
    predictor game;
    hw_body_id body;
    double time;
    int frames;
} player;

static void run_game(test_sim *sim) {
    player *red = sim->user;
    if (red->time > sim_seconds(sim)) return;
    REQUIRE(predictor_advance(&red->game) == NULL);
    red->time += 1.0 / 60;
    red->frames++;
}

static hw_body_info body_in(const hw_world *world, const player *red) {
    hw_body_info info;
    REQUIRE(hw_body_describe(world, red->body, &info) == HW_OK);
    return info;
}

static void start_game(test_sim *sim, player *red) {
    sim->scene_text = sim_read_scene("clients/c/examples/climbing/cliff.yaml");
    sim->user = red;
    sim_start(sim);
    hwc_def def = sim_def(HWC_PLAYER);
    def.body = "red";
    *red = (player){.game.client = sim_join_as(sim, def), .body = sim_body(sim, "red")};
    red->time = sim_seconds(sim);
    sim->each_frame = run_game;
    sim_run(sim, 3);
    REQUIRE(red->game.predicted);
}

static void press(test_sim *sim, player *red, int key, double seconds) {
    CHECK(climber_press(&red->game, red->body, key));
    for (int frames = red->frames; red->frames == frames;) sim_run(sim, 0.001);
    sim_run(sim, seconds);
}

static void stop_game(test_sim *sim, player *red) {
    uint64_t corrections = red->game.corrections;
    sim_run(sim, 1);
    CHECK(red->game.corrections == corrections && red->game.input_count == 0);
    predictor_free(&red->game);
    sim_stop(sim);
}

TEST_BOTH(climbing, the_climber_answers_on_the_next_frame_and_the_server_agrees) {
    player red;
    test_sim sim = {.numbers = numbers, .faults.delay = 0.075};
    start_game(&sim, &red);
    press(&sim, &red, ' ', 0);
    CHECK(hw_grab_count(red.game.predicted) == 1 && hw_grab_count(sim.world) == 0);
    press(&sim, &red, 'w', 2);
    press(&sim, &red, 'x', 2);
    CHECK_BETWEEN(body_in(sim.world, &red).position.y, 2.5, 3.7);

    double before = body_in(red.game.predicted, &red).velocity.x;
    press(&sim, &red, 'd', 0);
    CHECK_PERCENT(body_in(red.game.predicted, &red).velocity.x - before, 400.0 / 70 / 60, 10);
    CHECK_NEAR(body_in(sim.world, &red).velocity.x, before, 0.04);
    sim_run(&sim, 0.5);
    press(&sim, &red, ' ', 1);
    CHECK(red.game.corrections == 0 && hw_grab_count(sim.world) == 0);
    stop_game(&sim, &red);
}

TEST_BOTH(climbing, the_climber_is_rolled_back_when_its_rope_was_cut) {
    player red;
    test_sim sim = {.numbers = numbers, .faults = {.loss = 0.05, .delay = 0.07, .jitter = 0.02}};
    start_game(&sim, &red);
    press(&sim, &red, ' ', 0);
    press(&sim, &red, 'w', 2);
    REQUIRE(hw_rope_cut(sim.world, sim_rope(&sim, "first"), 1, NULL) == HW_OK);
    sim_run(&sim, 0.05);
    CHECK(body_in(red.game.predicted, &red).velocity.y > 1);
    sim_run(&sim, 0.6);
    CHECK(red.game.corrections > 0);
    CHECK(body_in(red.game.predicted, &red).position.y < body_in(sim.world, &red).position.y);
    sim_run(&sim, 1);
    stop_game(&sim, &red);
}
