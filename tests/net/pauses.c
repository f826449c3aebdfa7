/* What clients see of a paused world, and what it keeps of their input. */
#include "tests/net/sim.h"

#include "session/rates.h"
#include "session/session.h"
#include "tests/support/process.h"

#include <math.h>

#define YARD                                                                                       \
    "colliders: [{name: ball, sphere: 0.5, at: [9, 0, 0]}]\n"                                      \
    "ropes: [{name: plumb, length: 2, links: 8, start: {pin: [0, 5, 0]}, end: {at: [0, 3, 0]}},\n" \
    "        {name: spare, length: 2, links: 8, start: {pin: [3, 5, 0]}, end: {at: [3, 3, 0]}}]\n"

typedef struct pausing {
    hw_errand errand;
    bool is_paused;
} pausing;

static void run_pausing(hw_errand *errand, const hw_served_world *source, hw_session *session) {
    (void)source;
    hw_session_pause(session, ((pausing *)errand)->is_paused);
}

static void end_pausing(hw_errand *errand, const hw_world_facts *facts) {
    CHECK(facts->is_paused == ((pausing *)errand)->is_paused);
}

static void set_paused(test_sim *sim, bool is_paused) {
    pausing order = {{run_pausing, end_pausing, NULL}, is_paused};
    hw_hosted_send(hw_server_world(sim->server, 0), &order.errand);
    sim_run(sim, 0.1);
}

/* Its rest and all that follows are of one tick. */
TEST(pauses, a_client_sees_the_cut_of_a_rope_that_was_asleep_when_it_joined) {
    test_sim sim = {.scene_text = YARD};
    sim_start(&sim);
    sim_run(&sim, 3);
    set_paused(&sim, true);
    hwc_client *host = sim_join(&sim);
    hwc_rope_id plumb = sim_seen_rope(&sim, "plumb");
    hwc_rope_info info;
    REQUIRE(hwc_rope_describe(host, plumb, &info) && info.asleep);
    REQUIRE(sim_outcome(&sim, host, hwc_cut(host, plumb, 0.5, NULL)).status == HWC_OK);
    sim_run(&sim, 0.5);
    CHECK_AT_MOST(sim_error(&sim, host), 0.001);
    set_paused(&sim, false);
    sim_run(&sim, 0.5);
    CHECK_AT_MOST(sim_final_error(&sim, host), 0.001);
    sim_stop(&sim);
}

TEST(pauses, what_is_removed_before_the_first_tick_is_no_longer_drawn) {
    test_sim sim = {.scene_text = YARD, .is_paused = true};
    sim_start(&sim);
    hwc_client *viewer = sim_join(&sim);
    REQUIRE(hw_rope_remove(sim.world, sim_rope(&sim, "spare")) == HW_OK);
    sim_run(&sim, 0.5);
    CHECK(hwc_rope_count(viewer) == 1);
    sim_stop(&sim);
}

static void count_command(void *count, const hw_command *command) {
    (void)command;
    ++*(int *)count;
}

/* A recording holds a tick's commands in memory until the tick comes. */
TEST(pauses, streams_of_targets_wait_for_the_next_tick) {
    test_sim sim = {.scene_text = YARD, .is_paused = true};
    sim_start(&sim);
    hwc_client *host = sim_join(&sim);
    hw_rope_id plumb = sim_rope(&sim, "plumb");
    hwc_id ball;
    REQUIRE(hwc_prop_find(host, HWC_COLLIDER, "ball", &ball));
    int commands = 0;
    REQUIRE(hw_world_add_observer(sim.world, count_command, &commands) == HW_OK);
    for (int frame = 1; frame <= 50; frame++) {
        hwc_pose turned = {{9, 0, 0}, {0, sin(0.01 * frame), 0, cos(0.01 * frame)}};
        hwc_drag_pin(host, sim_start_pin(plumb), (hwc_vec3){0.01 * frame, 5, 0});
        hwc_drag_collider(host, ball, turned);
        sim_run(&sim, 0.016);
    }
    sim_run(&sim, 0.5);
    CHECK(commands == 0);
    set_paused(&sim, false);
    sim_run(&sim, 2);
    hw_collider_info info;
    REQUIRE(hw_collider_describe(sim.world, (hw_collider_id){ball.index, ball.generation}, &info) ==
            HW_OK);
    CHECK_NEAR(info.rotation.y, sin(0.5), 1e-4);
    CHECK_NEAR(sim_start_of(&sim, plumb).x, 0.5, 1e-4);
    sim_stop(&sim);
}

TEST(pauses, a_player_heaps_up_no_more_than_a_burst_of_commands_and_can_still_let_go) {
    test_sim sim = {.scene_text = YARD, .is_paused = true};
    sim_start(&sim);
    hwc_client *player = sim_join_as(&sim, sim_def(HWC_PLAYER));
    uint64_t hand = 0;
    hwc_result result =
        sim_outcome(&sim, player, hwc_grab_rope(player, sim_seen_rope(&sim, "plumb"), 1, &hand));
    int applied = 0;
    for (; result.status == HWC_OK && applied < 2 * HW_COMMAND_BURST; applied++)
        result = sim_outcome(&sim, player, hwc_slide_hand(player, hand, 0, NULL));
    CHECK(applied == HW_COMMAND_BURST && result.status == HWC_LIMIT);
    CHECK_CONTAINS(result.reason, "paused");
    CHECK(sim_outcome(&sim, player, hwc_release_hand(player, hand, NULL)).status == HWC_OK);
    set_paused(&sim, false);
    result =
        sim_outcome(&sim, player, hwc_grab_rope(player, sim_seen_rope(&sim, "plumb"), 1, &hand));
    CHECK(result.status == HWC_OK);
    sim_stop(&sim);
}
