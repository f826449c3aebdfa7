/* A body of a game's own engine, reported over the network and pulled from the server. */
#include "tests/net/sim.h"

#include <math.h>

#define MASS 80.0
#define WEIGHT (MASS * 9.81)

typedef struct engine {
    hwc_id body;
    hwc_body_state state;
    hwc_pull pull;
    double time;
    bool is_falling;
    double least_force, most_force, fastest;
} engine;

/* It steps at the server's rate, and applies the newest force that it has. */
static void step_engine(test_sim *sim) {
    engine *game = sim->user;
    hwc_client *client = sim->clients[0].client;
    while (game->time < sim_seconds(sim)) {
        game->time += 1.0 / 60;
        if (hwc_body_pull(client, game->body, &game->pull)) game->state.felt = game->pull.tick;
        if (game->is_falling) game->state.velocity.y += (game->pull.force.y - WEIGHT) / MASS / 60;
        game->state.pose.position.y += game->state.velocity.y / 60;
        REQUIRE(hwc_report_body(client, game->body, &game->state) == HWC_OK);
        game->least_force = fmin(game->least_force, game->pull.force.y);
        game->most_force = fmax(game->most_force, game->pull.force.y);
        game->fastest = fmax(game->fastest, fabs(game->state.velocity.y));
    }
}

static void fall_and_settle(hw_numbers numbers, test_faults faults) {
    engine game = {.state = {.pose = {{0, 1, 0}, {.w = 1}}, .mass = MASS}};
    test_sim sim = {.numbers = numbers,
                    .faults = faults,
                    .user = &game,
                    .scene_text =
                        "bodies: [{name: b, sphere: 0.3, mass: 80, owner: game, at: [0, 1, 0]}]\n"
                        "ropes: [{length: 5, links: 20, start: {pin: [0, 5.3, 0]},\n"
                        "         end: {body: b, offset: [0, 0.3, 0]}}]"};
    sim_start(&sim);
    hwc_client *client = sim_join(&sim);
    game.body = sim_seen_body(&sim, "b");
    game.time = sim_seconds(&sim);
    sim.each_frame = step_engine;
    sim_run(&sim, 3);
    game.is_falling = true;
    sim_run(&sim, 12);
    CHECK_BETWEEN(game.fastest, 4, 6); /* a fall of 1 m ends at 4.43 m/s */
    game.least_force = INFINITY;
    game.most_force = game.fastest = 0;
    sim_run(&sim, 5);
    CHECK_PERCENT(game.least_force, WEIGHT, 1);
    CHECK_PERCENT(game.most_force, WEIGHT, 1);
    CHECK_AT_MOST(game.fastest, 0.02);
    CHECK_NEAR(game.state.pose.position.y, 0, 0.05);
    REQUIRE(game.pull.leash_count == 1);
    CHECK_NEAR(game.pull.leashes[0].length, 5, 1e-6);
    CHECK_NEAR(game.pull.leashes[0].anchor.y, 5.3, 1e-6);
    CHECK(!hwc_next_result(client, &(hwc_result){0}));
    sim_stop(&sim);
}

TEST_BOTH(net_game_body, settles_at_its_weight_on_a_quick_link) {
    fall_and_settle(numbers, (test_faults){0});
}

TEST_BOTH(net_game_body, settles_at_its_weight_with_forces_150_ms_late) {
    fall_and_settle(numbers, (test_faults){.delay = 0.06});
}

TEST_BOTH(net_game_body, settles_at_its_weight_with_loss_and_jitter) {
    fall_and_settle(numbers, (test_faults){.loss = 0.05, .delay = 0.05, .jitter = 0.02});
}
