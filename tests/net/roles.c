/* What a viewer, a player and a host may do. */
#include "tests/net/sim.h"
#include "tests/support/editor.h"
#include "tests/support/process.h"

#include <math.h>

#define YARD                                                                                       \
    "colliders: [{name: ground, plane: [0, 1, 0]}]\n"                                              \
    "bodies: [{name: me, sphere: 0.3, mass: 70, at: [0.5, 0.3, 0]},\n"                             \
    "         {name: you, sphere: 0.3, mass: 70, at: [-0.6, 0.3, 0]}]\n"                           \
    "ropes:\n"                                                                                     \
    "  - {name: near, links: 10, start: {pin: [0, 2, 0]}, end: {at: [0, 0.5, 0], mass: 1}}\n"      \
    "  - {name: fixed, links: 10, start: {pin: [1, 2, 1]}, end: {at: [1, 0.5, 1]}}\n"              \
    "  - {name: far, links: 10, start: {pin: [9, 2, 0]}, end: {at: [9, 0.5, 0]}}\n"                \
    "players: {grab: [near, far], cut: [near, far], reel: [near, far], push: [me], reach: 2,\n"    \
    "          max_force: 300, max_speed: 2}\n"

static void count_command(void *user, const hw_command *command) {
    (void)command;
    ++*(int *)user;
}

static void expect(test_sim *sim, hwc_client *client, hwc_status sent, hwc_status status,
                   const char *reason) {
    hwc_result result = sim_outcome(sim, client, sent);
    CHECK(result.status == status);
    CHECK_CONTAINS(result.reason, reason);
}

static hwc_client *join_player(test_sim *sim, const char *body) {
    hwc_def def = sim_def(HWC_PLAYER);
    def.body = body;
    return sim_join_as(sim, def);
}

static void expect_no_drags(test_sim *sim, hwc_client *client, const char *reason) {
    hw_collider_id ground;
    REQUIRE(hw_collider_find(sim->world, "ground", &ground));
    hwc_id collider = {HWC_COLLIDER, ground.index, ground.generation};
    hwc_pose pose = {.position = {1, 1, 1}};
    expect(sim, client, hwc_drag_pin(client, sim_start_pin(sim_rope(sim, "near")), pose.position),
           HWC_FORBIDDEN, reason);
    expect(sim, client, hwc_drag_collider(client, collider, pose), HWC_FORBIDDEN, reason);
    expect(sim, client,
           hwc_report_body(client, sim_seen_body(sim, "me"), &(hwc_body_state){.pose = pose}),
           HWC_FORBIDDEN, reason);
}

TEST_BOTH(roles, a_viewer_can_change_nothing) {
    int applied = 0;
    test_sim sim = {.numbers = numbers, .scene_text = YARD};
    sim_start(&sim);
    REQUIRE(hw_world_add_observer(sim.world, count_command, &applied) == HW_OK);
    hwc_client *viewer = sim_join_as(&sim, sim_def(HWC_VIEWER));
    for (int type = 0; type < 64; type++) {
        if (!hw_command_name((hw_command_type)type)) continue;
        hw_command command = hw_command_default((hw_command_type)type);
        expect(&sim, viewer, sim_send(viewer, &command), HWC_FORBIDDEN, "a viewer");
    }
    uint64_t hand = 0;
    expect(&sim, viewer, hwc_grab_rope(viewer, sim_seen_rope(&sim, "near"), 1, &hand),
           HWC_FORBIDDEN, "a viewer");
    expect(&sim, viewer, hwc_drag_hand(viewer, hand, (hwc_vec3){0}), HWC_FORBIDDEN, "a viewer");
    expect_no_drags(&sim, viewer, "a viewer");
    CHECK(applied == 0);
    sim_stop(&sim);
}

TEST(roles, a_player_is_refused_what_the_scene_its_reach_or_its_role_forbids) {
    int applied = 0;
    test_sim sim = {.scene_text = YARD};
    sim_start(&sim);
    REQUIRE(hw_world_add_observer(sim.world, count_command, &applied) == HW_OK);
    hwc_client *me = join_player(&sim, "me"), *ghost = join_player(&sim, NULL);
    hwc_rope_id near = sim_seen_rope(&sim, "near"), far = sim_seen_rope(&sim, "far");
    hwc_rope_id fixed = sim_seen_rope(&sim, "fixed");
    expect(&sim, me, hwc_cut(me, fixed, 1, NULL), HWC_FORBIDDEN, "does not let players cut");
    expect(&sim, me, hwc_grab_rope(me, fixed, 1, NULL), HWC_FORBIDDEN, "let players grab");
    expect(&sim, me, hwc_reel(me, fixed, HWC_START, 1, NULL), HWC_FORBIDDEN, "let players reel");
    expect(&sim, me, hwc_cut(me, far, 1, NULL), HWC_FORBIDDEN, "reaches 2 m");
    expect(&sim, me, hwc_grab_rope(me, far, 1, NULL), HWC_FORBIDDEN, "reaches 2 m");
    expect(&sim, me, hwc_reel(me, far, HWC_START, 1, NULL), HWC_FORBIDDEN, "reaches 2 m");
    expect(&sim, me, hwc_hang_body(me, sim_seen_body(&sim, "you"), (hwc_vec3){0}, near, 1, NULL),
           HWC_FORBIDDEN, "its own body");
    expect(&sim, me, hwc_grab_body(me, sim_seen_body(&sim, "you"), (hwc_vec3){0}, NULL),
           HWC_FORBIDDEN, "let players grab");
    expect(&sim, me, hwc_cut(me, near, 1.49, NULL), HWC_LIMIT, "shorter than 0.02 m");
    expect_no_drags(&sim, me, "only a host");
    uint64_t seed = 1;
    for (int type = HW_COMMAND_REMOVE_STRETCH; type <= HW_COMMAND_EXPLODE; type++) {
        hw_command command = editor_command(sim.world, (hw_command_type)type, &seed);
        expect(&sim, me, sim_send(me, &command), HWC_FORBIDDEN, "only a host");
    }
    hw_command push = hw_command_default(HW_COMMAND_PUSH_BODY);
    push.as.push_body = (hw_push_body){.body = sim_body(&sim, "me"), .impulse = {1e4, 0, 0}};
    expect(&sim, me, sim_send(me, &push), HWC_FORBIDDEN, "plain force");

    /* One without a body reaches from its point of interest, which cannot jump. */
    expect(&sim, ghost, hwc_cut(ghost, near, 1, NULL), HWC_FORBIDDEN, "has neither");
    REQUIRE(hwc_set_focus(ghost, (hwc_vec3){0, 1, 0}) == HWC_OK);
    expect(&sim, ghost, hwc_cut(ghost, far, 1, NULL), HWC_FORBIDDEN, "reaches 2 m");
    REQUIRE(hwc_set_focus(ghost, (hwc_vec3){9, 1, 0}) == HWC_OK);
    sim_run(&sim, 1);
    expect(&sim, ghost, hwc_cut(ghost, far, 1, NULL), HWC_FORBIDDEN, "reaches 2 m");
    CHECK(applied == 0);
    sim_run(&sim, 3);
    expect(&sim, ghost, hwc_cut(ghost, far, 1, NULL), HWC_OK, "");
    sim_stop(&sim);
}

static hw_grab_info only_grab(const test_sim *sim) {
    hw_grab_id grab = {0};
    hw_grab_info info;
    REQUIRE(hw_grab_next(sim->world, &grab) && hw_grab_describe(sim->world, grab, &info) == HW_OK);
    return info;
}

TEST_BOTH(roles, a_players_hand_keeps_to_its_force_and_reach_and_is_its_own) {
    test_sim sim = {.numbers = numbers, .scene_text = YARD};
    sim_start(&sim);
    hwc_client *me = join_player(&sim, "me"), *you = join_player(&sim, "you");
    hw_command command = hw_command_default(HW_COMMAND_GRAB);
    command.as.grab = (hw_grab_def){.rope = sim_rope(&sim, "near"),
                                    .place = HW_PLACE_ALONG,
                                    .distance = 0.3,
                                    .holder = 5,
                                    .max_force = 1e9};
    hwc_result made = sim_outcome(&sim, me, sim_send(me, &command));
    REQUIRE(made.status == HWC_OK && made.created.kind == HWC_GRAB);
    CHECK(only_grab(&sim).holder == hwc_get_info(me).client_id);
    double most_force = 0;
    for (int frame = 0; frame < 200; frame++) {
        REQUIRE(hwc_drag_hand(me, made.request, (hwc_vec3){100, 0.3, 0}) == HWC_OK);
        sim_run(&sim, 0.016);
        hw_vec3 force = only_grab(&sim).force;
        most_force = fmax(most_force, hypot(hypot(force.x, force.y), force.z));
    }
    CHECK_PERCENT(most_force, 300, 1);
    CHECK_NEAR(only_grab(&sim).target.x, 2.5, 0.01);

    command = hw_command_default(HW_COMMAND_RELEASE_GRAB);
    command.as.release_grab.grab = (hw_grab_id){made.created.index, made.created.generation};
    expect(&sim, you, sim_send(you, &command), HWC_FORBIDDEN, "not this player's");
    hwc_rope_id near = sim_seen_rope(&sim, "near");
    expect(&sim, me, hwc_grab_rope(me, near, 0.8, NULL), HWC_OK, "");
    expect(&sim, me, hwc_grab_rope(me, near, 1.2, NULL), HWC_LIMIT, "2 hands");
    sim_stop(&sim);
}

TEST(roles, a_players_winch_keeps_to_its_speed_and_stops_when_the_player_leaves) {
    test_sim sim = {.scene_text = YARD};
    sim_start(&sim);
    hwc_client *me = join_player(&sim, "me");
    expect(&sim, me, hwc_reel(me, sim_seen_rope(&sim, "near"), HWC_START, 500, NULL), HWC_OK, "");
    hw_winch_info winch;
    REQUIRE(hw_winch_describe(sim.world, sim_rope(&sim, "near"), HW_PLACE_START, &winch) == HW_OK);
    CHECK(winch.speed == 2 && winch.max_force == 300);
    hwc_destroy(me);
    sim.clients[0].client = NULL;
    sim_run(&sim, 0.1);
    REQUIRE(hw_winch_describe(sim.world, sim_rope(&sim, "near"), HW_PLACE_START, &winch) == HW_OK);
    CHECK(winch.speed == 0);
    sim_stop(&sim);
}

static double winch_speed(const test_sim *sim, const char *rope, hw_place end) {
    hw_winch_info winch;
    REQUIRE(hw_winch_describe(sim->world, sim_rope(sim, rope), end, &winch) == HW_OK);
    return winch.speed;
}

TEST(roles, a_winch_stays_its_players_through_edits_until_another_commands_it) {
    test_sim sim = {.scene_text =
                        "ropes:\n"
                        "  - {name: r, length: 4, links: 20, start: {pin: [0, 5, 0]},\n"
                        "     end: {pin: [3, 5, 0]}, repeat: {count: 4, step: [0, 0, 1]}}\n"
                        "players: {reel: true}\n"};
    sim_start(&sim);
    hwc_client *me = join_player(&sim, NULL);
    const char *const names[] = {"r.0", "r.1", "r.2", "r.3"};
    hw_rope_id ropes[4], piece;
    for (int index = 0; index < 4; index++) {
        ropes[index] = sim_rope(&sim, names[index]);
        hwc_rope_id seen = sim_seen_rope(&sim, names[index]);
        expect(&sim, me, hwc_reel(me, seen, HWC_END, 0.1, NULL), HWC_OK, "");
    }
    REQUIRE(hw_rope_cut(sim.world, ropes[0], 1, NULL) == HW_OK);
    REQUIRE(hw_rope_cut(sim.world, ropes[1], 1, &piece) == HW_OK);
    hw_join join = {.rope = ropes[1], .end = HW_PLACE_END, .other = piece};
    REQUIRE(hw_rope_join(sim.world, join) == HW_OK);
    hw_reel scripted = {.rope = ropes[2], .end = HW_PLACE_END, .speed = 0.2};
    REQUIRE(hw_winch_reel(sim.world, scripted) == HW_OK);
    hw_set_rope frail = {.rope = ropes[3], .changes = HW_SET_BREAK_FORCE, .break_force = 0.1};
    REQUIRE(hw_rope_set(sim.world, frail) == HW_OK);
    sim_run(&sim, 0.5);
    REQUIRE(hw_rope_count(sim.world) > 5);

    hwc_destroy(me);
    sim.clients[0].client = NULL;
    sim_run(&sim, 0.1);
    CHECK(winch_speed(&sim, "r.0~1", HW_PLACE_END) == 0);
    CHECK(winch_speed(&sim, "r.1", HW_PLACE_END) == 0);
    CHECK(winch_speed(&sim, "r.2", HW_PLACE_END) == 0.2);
    int winches = 0, running = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(sim.world, &rope);) {
        hw_winch_info winch;
        if (hw_winch_describe(sim.world, rope, HW_PLACE_END, &winch) != HW_OK) continue;
        winches++;
        running += winch.speed != 0;
    }
    CHECK(winches == 4 && running == 1);
    sim_stop(&sim);
}

TEST(roles, of_two_players_who_take_one_spot_in_one_tick_one_has_it) {
    test_sim sim = {.scene_text = YARD};
    sim_start(&sim);
    hwc_client *me = join_player(&sim, "me"), *you = join_player(&sim, "you");
    hwc_rope_id near = sim_seen_rope(&sim, "near");
    REQUIRE(hwc_grab_rope(me, near, 1, NULL) == HWC_OK);
    hwc_result yours = sim_outcome(&sim, you, hwc_grab_rope(you, near, 1, NULL));
    hwc_result mine = sim_await_result(&sim, me);
    CHECK(mine.tick == yours.tick && (mine.status == HWC_OK) != (yours.status == HWC_OK));
    CHECK(hw_grab_count(sim.world) == 1);

    REQUIRE(hwc_cut(me, near, 0.5, NULL) == HWC_OK);
    yours = sim_outcome(&sim, you, hwc_cut(you, near, 0.5, NULL));
    mine = sim_await_result(&sim, me);
    CHECK(mine.tick == yours.tick && (mine.status == HWC_OK) != (yours.status == HWC_OK));
    CHECK(hw_rope_count(sim.world) == 4);
    sim_stop(&sim);
}

TEST(roles, a_request_waits_for_its_tick_unless_that_is_past_or_far) {
    test_sim sim = {.scene_text = YARD};
    sim_start(&sim);
    hwc_client *host = sim_join(&sim);
    sim_run(&sim, 1);
    hw_command command = hw_command_default(HW_COMMAND_SET_WIND);
    uint8_t bytes[64];
    size_t size = hw_command_encode(&command, bytes, sizeof bytes);
    const int ahead[] = {30, -30, 1000};
    for (int index = 0; index < 3; index++) {
        uint64_t now = hw_world_tick(sim.world);
        hwc_status sent = hwc_send_command_at(host, now + ahead[index], 0, bytes, size, NULL);
        CHECK_NEAR((double)(sim_outcome(&sim, host, sent).tick - now), index ? 1 : 30, !!index);
    }
    sim_stop(&sim);
}

static void strike(test_sim *sim) {
    hw_command command = hw_command_default(HW_COMMAND_PUSH_BODY);
    command.as.push_body = (hw_push_body){.body = sim_body(sim, "ball"), .impulse = {1, 0, 0}};
    if (sim->next_frame / SIM_FRAME % 6 == 0)
        REQUIRE(sim_send(sim->clients[0].client, &command) == HWC_OK);
}

/* A blow each 96 ms against a drag of 2/s keeps a ball of 1 kg below 5.8 m/s. */
TEST_BOTH(roles, blows_that_a_freeze_heaps_up_do_not_strike_at_once) {
    test_sim sim = {.numbers = numbers,
                    .scene_text = "world: {gravity: [0, 0, 0]}\n"
                                  "bodies: [{name: ball, sphere: 0.1, mass: 1, drag: 2}]"};
    sim_start(&sim);
    sim_join(&sim);
    sim.each_frame = strike;
    double fastest[2] = {0};
    for (int is_after = 0; is_after < 2; is_after++) {
        for (int step = 0; step < 400; step++) {
            hw_body_info ball;
            sim_run(&sim, 0.01);
            REQUIRE(hw_body_describe(sim.world, sim_body(&sim, "ball"), &ball) == HW_OK);
            fastest[is_after] = fmax(fastest[is_after], ball.velocity.x);
        }
        sim.frozen = true;
        sim_run(&sim, 5);
        sim.frozen = false;
    }
    CHECK_BETWEEN(fastest[0], 5, 6);
    CHECK_PERCENT(fastest[1], fastest[0], 5);
    sim_stop(&sim);
}
