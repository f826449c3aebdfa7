/* A body that the game's own engine moves, with the ropes' forces arriving late. */
#include "num/mat3.h"
#include "tests/support/yard.h"

#include <math.h>

#define MASS 80.0
#define TICK (1.0 / 60)

enum { HISTORY = 32 };

/* A ball of radius 0.3 m on R, in an engine of the usual kind, with a floor. */
typedef struct game {
    hw_world *world;
    hw_report_body ball;
    hw_vec3 forces[HISTORY], torques[HISTORY];
    uint32_t tick, lateness;
    double floor;
} game;

static game game_open(hw_numbers numbers, hw_vec3 start, uint32_t lateness, uint32_t stated,
                      const char *keys) {
    hw_world *world =
        yard_open(numbers,
                  "bodies: [{name: b, sphere: 0.3, mass: 80, owner: game, at: [%g, %g, 0], %s}]\n"
                  "ropes: [{length: 5, links: 20, start: {pin: [0, 5.3, 0]}, end: {body: b, "
                  "offset: [0, 0.3, 0]}}]",
                  start.x, start.y, keys);
    return (game){.world = world,
                  .ball = {.body = yard_body_id(world, "b"),
                           .position = start,
                           .rotation.w = 1,
                           .mass = MASS,
                           .lateness = stated},
                  .lateness = lateness,
                  .floor = -100};
}

/* Returns the force that the ball felt. */
static hw_vec3 game_step(game *self) {
    hw_report_body *ball = &self->ball;
    REQUIRE(hw_body_report(self->world, *ball) == HW_OK);
    hw_world_step(self->world);
    hw_body_info info = yard_body(self->world, "b");
    self->forces[self->tick % HISTORY] = info.rope_force;
    self->torques[self->tick % HISTORY] = info.rope_torque;

    uint32_t due = (self->tick++ + HISTORY - self->lateness) % HISTORY;
    hw_vec3 acceleration = vec3_advance(V(0, -GRAVITY, 0), self->forces[due], 1 / ball->mass);
    ball->velocity = vec3_advance(ball->velocity, acceleration, TICK);
    ball->velocity.y = fmax(ball->velocity.y, (self->floor - ball->position.y) / TICK);
    ball->position = vec3_advance(ball->position, ball->velocity, TICK);
    ball->angular_velocity = vec3_advance(ball->angular_velocity, self->torques[due],
                                          TICK * 180 / PI / (0.4 * ball->mass * 0.09));
    hw_quat turn = quat_small_turn(vec3_scale(ball->angular_velocity, TICK * PI / 180));
    ball->rotation = quat_normal(quat_then(ball->rotation, turn));
    return self->forces[due];
}

typedef struct extremes {
    double lowest, highest, weakest, strongest;
} extremes;

static extremes game_run(game *self, double seconds) {
    extremes seen = {1e9, -1e9, 1e9, -1e9};
    for (int tick = 0; tick < seconds * 60; tick++) {
        double force = game_step(self).y, height = self->ball.position.y;
        seen = (extremes){fmin(seen.lowest, height), rig_worse(seen.highest, height),
                          fmin(seen.weakest, force), rig_worse(seen.strongest, force)};
    }
    return seen;
}

static void check_drop(hw_numbers numbers, uint32_t lateness, uint32_t stated) {
    game drop = game_open(numbers, V(0, 1, 0), lateness, stated, "");
    extremes fall = game_run(&drop, 3), rest = game_run(&drop, 1);
    CHECK_AT_MOST(fall.highest, 1);
    CHECK_PERCENT(rest.weakest, MASS * GRAVITY, 1);
    CHECK_PERCENT(rest.strongest, MASS * GRAVITY, 1);
    CHECK_BETWEEN(rest.lowest, -0.05, 0);
    CHECK_AT_MOST(rest.highest - rest.lowest, 0.002);
    hw_world_destroy(drop.world);
}

TEST_BOTH(game_body, c7_it_falls_on_its_rope_and_settles_where_that_ends) {
    check_drop(numbers, 0, 0);
    check_drop(numbers, 9, 9);
}

TEST_BOTH(game_body, it_settles_though_the_stated_lateness_is_two_ticks_off) {
    check_drop(numbers, 2, 0);
    check_drop(numbers, 9, 7);
    check_drop(numbers, 9, 11);
}

TEST_BOTH(game_body, it_swings_as_a_pendulum_and_gains_no_height) {
    game swing = game_open(numbers, V(2.5, 0.67, 0), 9, 8, "");
    extremes first = game_run(&swing, 4), second = game_run(&swing, 4);
    CHECK_BETWEEN(second.highest, 0.4, first.highest + 0.02);
    CHECK_BETWEEN(second.lowest, -0.06, 0);
    hw_world_destroy(swing.world);
}

TEST_BOTH(game_body, a_slack_rope_leaves_it_standing_on_the_games_floor) {
    game stand = game_open(numbers, V(0, 0.03, 0), 9, 9, "");
    stand.floor = 0.03;
    game_run(&stand, 1.5);
    extremes seen = game_run(&stand, 0.5);
    CHECK_AT_MOST(seen.strongest, 5);
    CHECK_NEAR(yard_body(stand.world, "b").position.y, 0.03, 0.005);
    hw_world_destroy(stand.world);
}

TEST_BOTH(game_body, it_comes_to_rest_on_a_floor_just_above_the_ropes_end) {
    game drop = game_open(numbers, V(0, 1, 0), 9, 9, "");
    drop.floor = 0.1;
    /* The floor is news to the world, so the pulls that were under way throw it up once. */
    double thrown = sqrt(2 * GRAVITY) + GRAVITY * 9 * TICK;
    CHECK_AT_MOST(game_run(&drop, 2.5).highest, 0.1 + thrown * thrown / (2 * GRAVITY));
    CHECK_AT_MOST(game_run(&drop, 0.5).highest, 0.1001);
    hw_world_destroy(drop.world);
}

TEST_BOTH(game_body, a_rope_lifts_it_off_the_floor) {
    game lift = game_open(numbers, V(0, 0.1, 0), 9, 10, "");
    lift.floor = 0.1;
    CHECK(hw_pin_move(lift.world, (hw_rope_id){0, 1}, HW_PLACE_START, V(0, 6.3, 0), 2) == HW_OK);
    CHECK_AT_MOST(game_run(&lift, 3).highest, 1.02);
    CHECK_PERCENT(game_step(&lift).y, MASS * GRAVITY, 1);
    CHECK_NEAR(lift.ball.position.y, 1, 0.03);
    hw_world_destroy(lift.world);
}

TEST_BOTH(game_body, the_cap_bounds_the_force_and_a_new_mass_is_carried) {
    game drop = game_open(numbers, V(0, 1, 0), 3, 3, "coupling: {max_force: 2000}");
    extremes fall = game_run(&drop, 2.5);
    CHECK_AT_MOST(fall.strongest, 2000 * 1.005);
    /* The cap takes back the energy of the fall: m g (1 + d) = 2000 d. The game's steps lose up to
     * half a tick's travel on the way down, and again while it brakes. */
    double ratio = MASS * GRAVITY / (2000 - MASS * GRAVITY), lost = sqrt(2 * GRAVITY) * TICK / 2;
    CHECK_BETWEEN(fall.lowest, -ratio, -(ratio * (1 - lost) - lost));
    drop.ball.mass = 120;
    game_run(&drop, 1.5);
    CHECK_PERCENT(game_step(&drop).y, 120 * GRAVITY, 1);
    hw_world_destroy(drop.world);
}
