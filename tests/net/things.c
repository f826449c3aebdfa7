/* Every kind of thing, as clients come to see it. */
#include "tests/net/sim.h"

#include <glob.h>
#include <math.h>
#include <string.h>

static hwc_client *join_with_grabs(test_sim *sim) {
    hwc_def def = hwc_default();
    def.wishes.grabs = def.wishes.contacts = true;
    return sim_join_as(sim, def);
}

static void check_materials(const test_sim *sim, const hwc_client *client) {
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);) {
        double lengths[512], seen[513];
        hw_rope_info info;
        REQUIRE(hw_rope_describe(sim->world, rope, &info) == HW_OK && info.links <= 512);
        if (info.mode == HW_MODE_CATENARY) continue;
        hw_rope_rest_lengths(sim->world, rope, lengths, 512);
        REQUIRE(hwc_rope_materials(client, sim_start_pin(rope).rope, seen, 513) == info.links + 1);
        double material = info.material_start, worst = 0;
        for (uint32_t link = 0; link < info.links; link++)
            worst = fmax(worst, fabs(seen[link + 1] - (material += lengths[link])));
        CHECK_AT_MOST(worst, 1e-4);
    }
}

#define RIG                                                                                        \
    "colliders: [{name: ground, plane: [0, 1, 0]}, {name: jib, box: [4, 0.2, 0.2], at: [0, 7, "    \
    "0]}]\n"                                                                                       \
    "bodies: [{name: crate, box: [1, 1, 1], mass: 50, at: [1, 2, 0], drag: 0.5}]\n"                \
    "pulleys: [{name: head, collider: jib, offset: [1, -0.3, 0]}]\n"                               \
    "ropes:\n"                                                                                     \
    "  - {name: hoist, links: 24, start: {collider: jib, offset: [-1, -0.3, 0]},\n"                \
    "     via: [{pulley: head}], end: {body: crate, offset: [0, 0.5, 0]}}\n"                       \
    "  - {name: span, length: 4, links: 20, start: {pin: [0, 5, 3]}, end: {pin: [3, 5, 3]}}\n"     \
    "  - {name: left, length: 2, links: 10, start: {pin: [0, 5, 5]}, end: {at: [0, 3, 5]}}\n"      \
    "  - {name: right, length: 2, links: 10, start: {pin: [0.3, 5, 5]}, end: {at: [0.3, 3, 5]}}\n"

TEST_BOTH(net_things, a_client_that_joins_after_cuts_joins_and_reeling_sees_what_the_others_see) {
    test_sim sim = {.numbers = numbers,
                    .faults = SIM_BAD_LINK,
                    .scene_text = RIG
                    "script:\n"
                    "  - {at: 1, reel: {rope: hoist, speed: -0.7}}\n"
                    "  - {at: 1.2, move: {collider: jib, turn: [0, 40, 0], over: 5}}\n"
                    "  - {at: 1.5, cut: {rope: span, distance: 1.3}}\n"
                    "  - {at: 2, join: {rope: left, end: end, other: right, other_end: end}}\n"
                    "  - {at: 2.5, grab: {name: hand, rope: left, distance: 1}}\n"};
    sim_start(&sim);
    hwc_client *early = join_with_grabs(&sim);
    sim_run(&sim, 3);
    hwc_client *late = join_with_grabs(&sim);
    sim_run(&sim, 1);
    CHECK(hwc_rope_count(late) == 4 && hwc_prop_count(late, HWC_GRAB) == 1);
    CHECK_AT_MOST(sim_final_error(&sim, early), 1e-3);
    CHECK_AT_MOST(sim_final_error(&sim, late), 1e-3);
    check_materials(&sim, early);
    check_materials(&sim, late);
    sim_stop(&sim);
}

TEST(net_things, every_example_scene_reaches_an_early_and_a_late_client) {
    glob_t found;
    REQUIRE(glob("configs/scenes/*.yaml", 0, NULL, &found) == 0 && found.gl_pathc > 10);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        const char *text = sim_read_scene(found.gl_pathv[index]);
        if (strstr(text, ".obj")) continue;
        test_sim sim = {.scene_text = text, .seed = index};
        sim_start(&sim);
        hwc_client *early = join_with_grabs(&sim);
        sim_run(&sim, 1.7);
        hwc_client *late = join_with_grabs(&sim);
        CHECK_AT_MOST(sim_final_error(&sim, early), 1e-3);
        CHECK_AT_MOST(sim_final_error(&sim, late), 1e-3);
        check_materials(&sim, late);
        sim_stop(&sim);
    }
    globfree(&found);
}

static uint64_t bytes_in_a_second(test_sim *sim) {
    uint64_t before = sim->clients[0].down.bytes;
    sim_run(sim, 1);
    return sim->clients[0].down.bytes - before;
}

TEST_BOTH(net_things, catenaries_cost_nothing_at_rest_and_only_their_ends_in_motion) {
    test_sim empty = {0},
             sim = {.numbers = numbers,
                    .scene_text = "ropes: [{name: wire, mode: catenary, length: 12.5, "
                                  "links: 200, start: {pin: [0, 8, 0]}, end: {pin: "
                                  "[12, 9, 0]}, repeat: {count: 300, step: [0, 0, 1]}}]"};
    sim_start(&empty);
    sim_start(&sim);
    sim_join(&empty);
    hwc_client *client = sim_join(&sim);
    sim_run(&empty, 1);
    sim_run(&sim, 1);
    double idle = (double)bytes_in_a_second(&empty);
    CHECK_PERCENT((double)bytes_in_a_second(&sim), idle, 5);
    CHECK_AT_MOST(sim_error(&sim, client), 1e-3);

    hw_rope_id wire = sim_rope(&sim, "wire.7");
    hwc_rope_info info;
    REQUIRE(hw_pin_move(sim.world, wire, HW_PLACE_END, (hw_vec3){9, 7, 8}, 1.5) == HW_OK);
    CHECK_BETWEEN(((double)bytes_in_a_second(&sim) - idle) / 20, 5, 40);
    sim_run(&sim, 1.5);
    CHECK_AT_MOST(sim_error(&sim, client), 1e-3);
    CHECK(hwc_rope_describe(client, sim_seen_rope(&sim, "wire.7"), &info) && info.is_catenary);

    hwc_status sent = hwc_cut(client, sim_seen_rope(&sim, "wire.7"), 5, NULL);
    CHECK(sim_outcome(&sim, client, sent).status == HWC_OK);
    CHECK_AT_MOST(sim_final_error(&sim, client), 1e-3);
    CHECK(hwc_rope_describe(client, sim_seen_rope(&sim, "wire.7"), &info) && !info.is_catenary);
    sim_stop(&sim);
    sim_stop(&empty);
}

static int count_contacts(hwc_client *client) {
    int count = 0;
    for (hwc_event event; hwc_next_event(client, &event);)
        count += event.type == HWC_EVENT_CONTACT_BEGAN && !strcmp(event.other.name, "ground");
    return count;
}

TEST_BOTH(net_things, contact_events_go_only_to_those_who_wish_for_them) {
    test_sim sim = {.numbers = numbers,
                    .scene_text =
                        "colliders: [{name: ground, plane: [0, 1, 0]}]\n"
                        "bodies: [{sphere: 0.2, mass: 1, at: [0, 3, 0], contact_events: true}]"};
    sim_start(&sim);
    hwc_client *curious = join_with_grabs(&sim), *other = sim_join(&sim);
    sim_run(&sim, 2);
    CHECK(count_contacts(curious) == 1 && count_contacts(other) == 0);
    sim_stop(&sim);
}

TEST_BOTH(net_things, others_see_who_holds_a_rope_for_as_long_as_it_is_held) {
    test_sim sim = {.numbers = numbers, .scene_text = RIG};
    sim_start(&sim);
    hwc_client *watcher = join_with_grabs(&sim), *player = sim_join_as(&sim, sim_def(HWC_PLAYER));
    hwc_result made =
        sim_outcome(&sim, player, hwc_grab_rope(player, sim_seen_rope(&sim, "span"), 2, NULL));
    sim_run(&sim, 0.3);
    hwc_prop_info grab;
    REQUIRE(hwc_prop_describe(watcher, made.created, &grab));
    CHECK(grab.has_pose && grab.holder == hwc_get_info(player).client_id);
    CHECK(hwc_prop_count(player, HWC_GRAB) == 0);
    REQUIRE(hwc_release_hand(player, made.request, NULL) == HWC_OK);
    sim_run(&sim, 0.3);
    CHECK(hwc_prop_count(watcher, HWC_GRAB) == 0);
    sim_stop(&sim);
}
