/* Cuts, removed stretches, and the particles that they need. */
#include "tests/support/ledger.h"
#include "world/edits/draft.h"

#include <math.h>
#include <string.h>

static hw_rope_id add_swing(hw_world *world, double mass) {
    static const hw_load lamps[] = {{.distance = 1, .mass = 2}, {.distance = 4, .mass = 3}};
    hw_rope_def def = ledger_pendulum(mass);
    def.end.position = (hw_vec3){4.9, 10, 0};
    def.loads = lamps;
    def.load_count = 2;
    hw_rope_id rope = rig_add(world, def);
    rig_run(world, 0.8);
    return rope;
}

static const char *name_of(const hw_world *world, hw_rope_id rope) {
    return world->state.ropes[rope.index].name;
}

TEST_BOTH(cut, d7_in_mid_swing_keeps_length_mass_and_momentum) {
    const double distances[] = {2.5, 2.51, 2.55, 2.62, 2.74};
    for (int i = 0; i < 5; i++) {
        hw_world *world = rig_world(numbers);
        hw_rope_id rope = add_swing(world, 20), piece;
        ledger before = ledger_of(world);
        double energy = hw_world_energy(world);
        REQUIRE(hw_rope_cut(world, rope, distances[i], &piece) == HW_OK);
        ledger_check(world, before);
        CHECK_PERCENT(hw_world_energy(world), energy, 0.01);
        CHECK_NEAR(rig_info(world, rope).rest_length, distances[i], 1e-6);
        CHECK_NEAR(rig_info(world, piece).material_start, distances[i], 1e-6);
        CHECK(world->state.ropes[rope.index].inner_mass == 2);
        CHECK(hw_rope_untie(world, (hw_untie){piece, HW_PLACE_ALONG, .distance = 2}) != HW_OK);

        /* The piece, with 23 kg of load, then flies as a stone does. */
        hw_event event = {0};
        REQUIRE(hw_rope_remove(world, rope) == HW_OK);
        before = ledger_of(world);
        CHECK_PERCENT(before.mass, 23 + 0.1 * (5 - distances[i]), 1e-3);
        CHECK(ledger_run(world, 1, HW_EVENT_CUT, &event) == 1);
        CHECK(strcmp(event.subject.name, "r") == 0 && strcmp(event.other.name, "r~1") == 0);
        CHECK(event.other.index == piece.index && event.tick == 48);
        CHECK_PERCENT(ledger_of(world).momentum.x, before.momentum.x, 0.1);
        CHECK_PERCENT(ledger_of(world).momentum.y, before.momentum.y - before.mass * GRAVITY, 0.1);
        hw_world_destroy(world);
    }
}

/* Of the first rope. Returns the distance that the particle has. */
static double particle_at(hw_world *world, double distance) {
    hw_draft draft;
    uint32_t row = 0;
    REQUIRE(hw_draft_read(world, world->state.ropes, &draft) == HW_OK);
    REQUIRE(hw_draft_particle_at(&draft, distance, &row) == HW_OK);
    REQUIRE(hw_draft_commit(&draft, NULL) == HW_OK);
    distance = draft.rows[row].distance;
    hw_draft_release(&draft);
    return distance;
}

TEST_BOTH(cut, a_new_particle_gives_no_jerk_and_leaves_other_rows_alone) {
    const double distances[] = {2.505, 2.55, 2.62, 0.013};
    for (int i = 0; i < 4; i++) {
        hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
        hw_rope_id rope = add_swing(world, 100);
        add_swing(twin, 100);
        CHECK(particle_at(world, 4) == 4);
        CHECK(hw_world_hash(world) == hw_world_hash(twin));
        CHECK(particle_at(world, distances[i]) == distances[i]);
        uint32_t links = rig_info(world, rope).links;
        CHECK(links == (i < 2 ? 20 : 21));
        CHECK(rig_point(world, rope, links - 3).x == rig_point(twin, rope, 17).x);
        for (int tick = 0; tick < 20; tick++) {
            double expected = ledger_peak_pull(twin, rope, 1.0 / 60);
            CHECK_PERCENT(ledger_peak_pull(world, rope, 1.0 / 60), expected, 2);
        }
        hw_world_destroy(world);
        hw_world_destroy(twin);
    }
}

TEST_BOTH(cut, at_a_held_end_leaves_a_stub_and_a_second_is_refused) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_swing(world, 100), piece, weight;
    ledger before = ledger_of(world);
    REQUIRE(hw_rope_cut(world, rope, 0, &piece) == HW_OK);
    CHECK_REFUSED(world, hw_rope_cut(world, rope, 0, NULL), HW_INVALID, "already ends");
    double length = rig_info(world, piece).rest_length;
    CHECK_REFUSED(world, hw_rope_cut(world, piece, 0.001, NULL), HW_INVALID, "already ends");
    REQUIRE(hw_rope_cut(world, piece, length, &weight) == HW_OK);
    CHECK_PERCENT(rig_info(world, rope).rest_length, 0.0125, 1);
    CHECK_PERCENT(rig_info(world, weight).rest_length, 0.0125, 1);
    CHECK(strcmp(name_of(world, weight), "r~2") == 0);
    CHECK_PERCENT(ledger_of(world).mass, before.mass, 1e-3);

    double energy = hw_world_energy(world);
    rig_run(world, 2);
    CHECK_AT_MOST(hw_world_energy(world), energy);
    CHECK_AT_MOST(hw_rope_length(world, rope), 0.0125 * 1.02);
    CHECK_AT_MOST(hw_rope_length(world, weight), 0.0125 * 1.02);
    CHECK(rig_failures(world, rope) + rig_failures(world, weight) == 0);
    hw_world_destroy(world);
}

TEST_BOTH(cut, bad_input_is_refused) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_swing(world, 1), piece;
    const double wrong[] = {-0.1, 5.01, NAN, INFINITY};
    for (int i = 0; i < 4; i++)
        CHECK_REFUSED(world, hw_rope_cut(world, rope, wrong[i], NULL), HW_INVALID, "from 0 to 5 m");
    for (int i = 0; i < 3; i++) {
        double spot = 4 - 1.5 * i;
        REQUIRE(hw_rope_cut(world, rope, spot, &piece) == HW_OK);
        CHECK_REFUSED(world, hw_rope_cut(world, rope, spot, NULL), HW_INVALID, "already ends");
    }
    hw_command named = hw_command_default(HW_COMMAND_CUT);
    named.as.cut = (hw_cut){.rope = rope, .distance = 0.5, .name = "r~2"};
    CHECK_REFUSED(world, hw_world_apply(world, &named, NULL), HW_INVALID, "is taken");
    named.as.cut.name = "a\nb";
    CHECK_REFUSED(world, hw_world_apply(world, &named, NULL), HW_INVALID, "control");
    CHECK_REFUSED(world, hw_rope_remove_stretch(world, rope, 0.6, 0.5, NULL), HW_INVALID, "beyond");
    REQUIRE(hw_rope_remove(world, piece) == HW_OK);
    CHECK_REFUSED(world, hw_rope_cut(world, piece, 0.5, NULL), HW_NOT_FOUND, "no rope");

    /* Filling a world for real would take gigabytes. */
    hw_state *state = &world->state, counts = *state;
    state->rope_count = HW_MAX_ROPES;
    CHECK_REFUSED(world, hw_rope_cut(world, rope, 0.5, NULL), HW_LIMIT, "at most 1000000 ropes");
    state->rope_count = counts.rope_count;
    state->particle_count = HW_MAX_PARTICLES;
    CHECK_REFUSED(world, hw_rope_cut(world, rope, 0.5, NULL), HW_LIMIT, "particles");
    state->particle_count = counts.particle_count;
    hw_world_destroy(world);
}

TEST(cut, a_rope_of_the_most_links_and_the_longest_name_can_be_cut) {
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    char name[HW_MAX_NAME + 1] = "";
    for (size_t i = 0; i < 21; i++) memcpy(name + 3 * i, "\xe7\xb6\xb1", 4);
    hw_rope_def def = rig_rope(100, HW_MAX_LINKS, hw_end_pin((hw_vec3){0, 0, 0}),
                               hw_end_free((hw_vec3){100, 0, 0}));
    def.name = name;
    hw_rope_id rope = rig_add(world, def), piece;
    REQUIRE(hw_rope_cut(world, rope, 50.005, &piece) == HW_OK);
    CHECK_NEAR(rig_info(world, rope).rest_length, 50.005, 1e-9);
    memcpy(name + 60, "~1", 3);
    CHECK(strcmp(name_of(world, piece), name) == 0);
    REQUIRE(hw_rope_cut(world, piece, 20.01, &piece) == HW_OK);
    REQUIRE(hw_rope_join(world, (hw_join){rope, {1, 1}, HW_PLACE_END, .reach = 0}) == HW_OK);
    CHECK_REFUSED(world, hw_rope_join(world, (hw_join){rope, piece, HW_PLACE_END, .reach = 0}),
                  HW_LIMIT, "at most 10000 links");
    hw_world_destroy(world);
}

TEST_BOTH(cut, a_removed_stretch_takes_what_is_on_it) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = add_swing(world, 20), piece;
    hw_grab_id lost, kept;
    hw_grab_def grab = {.rope = rope, .place = HW_PLACE_ALONG, .distance = 1.5};
    REQUIRE(hw_grab_create(world, grab, &lost) == HW_OK);
    grab.distance = 3.3;
    REQUIRE(hw_grab_create(world, grab, &kept) == HW_OK);
    REQUIRE(hw_rope_remove_stretch(world, rope, 0.7, 2.1, &piece) == HW_OK);
    CHECK_NEAR(rig_info(world, rope).rest_length, 0.7, 1e-9);
    CHECK_NEAR(rig_info(world, piece).rest_length, 2.9, 1e-9);
    CHECK_PERCENT(ledger_of(world).mass, 0.36 + 23, 1e-3);
    CHECK(ledger_run(world, 0.1, HW_EVENT_UNTIED, NULL) == 2);
    hw_grab_info info;
    CHECK(hw_grab_describe(world, lost, &info) == HW_NOT_FOUND);
    REQUIRE(hw_grab_describe(world, kept, &info) == HW_OK);
    CHECK(info.rope.index == piece.index);
    CHECK_NEAR(info.distance, 1.2, 1e-6);

    hw_rope_id none;
    REQUIRE(hw_rope_remove_stretch(world, rope, 0, 0.3, &none) == HW_OK);
    CHECK(none.generation == 0 && rig_info(world, rope).start_kind == HW_END_FREE);
    CHECK_NEAR(rig_info(world, rope).material_start, 0.3, 1e-9);
    REQUIRE(hw_rope_remove_stretch(world, rope, 0, 0.4, NULL) == HW_OK);
    CHECK(hw_rope_count(world) == 1 && ledger_run(world, 0.1, HW_EVENT_STRETCH_REMOVED, NULL) == 2);
    hw_world_destroy(world);
}

TEST_BOTH(cut, an_overstretched_span_is_rigid_again_once_cut) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(
        world, rig_rope(2, 10, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){0, -2.2, 0})));
    rig_run(world, 0.2);
    REQUIRE(hw_rope_cut(world, rope, 1.9, NULL) == HW_OK);
    REQUIRE(hw_rope_tie(world, (hw_tie){rope, HW_PLACE_END, .to.mass = 100}) == HW_OK);
    rig_run(world, 4);
    CHECK_AT_MOST(rig_stretch_percent(world, rope), 0.05);
    hw_world_destroy(world);
}
