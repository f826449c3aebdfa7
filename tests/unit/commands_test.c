/* Commands apply whole or are refused by name, and survive being encoded. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <command.pb.h>
#include <math.h>
#include <pb_decode.h>
#include <pb_encode.h>
#include <string.h>

static hw_rope_def plain_rope(void) {
    return rig_rope(5, 20, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_free((hw_vec3){1, 0, 0}));
}

static void check_refused(hw_world *world, hw_rope_def def, const char *field) {
    uint64_t hash = hw_world_hash(world);
    hw_rope_id rope = {1, 1};
    CHECK(hw_rope_create(world, &def, &rope) != HW_OK);
    CU_ASSERT_STRING_EQUAL(hw_world_error_detail(world)->field, field);
    CHECK(hw_world_hash(world) == hash && rope.generation == 0);
}

#define CHECK_REFUSED(member, value, field)                                                        \
    do {                                                                                           \
        hw_rope_def def = plain_rope();                                                            \
        def.member = value;                                                                        \
        check_refused(world, def, field);                                                          \
    } while (0)

TEST_BOTH(commands, a_senseless_rope_is_refused_by_name) {
    hw_world *world = rig_world(numbers);
    rig_add_variety(world);
    const double lengths[] = {0, -1, 1e24, NAN, INFINITY};
    for (int i = 0; i < 5; i++) {
        CHECK_REFUSED(length, lengths[i], "length");
        CHECK(strstr(hw_world_error(world), "length") != NULL);
    }
    CHECK_REFUSED(links, 0, "links");
    CHECK_REFUSED(links, 1000000000, "links");
    CHECK(strstr(hw_world_error(world), "links") != NULL);
    CHECK_REFUSED(linear_density, 0, "linear_density");
    CHECK_REFUSED(drag, -1, "drag");
    CHECK_REFUSED(stiffness, 1e-3, "stiffness");
    CHECK_REFUSED(passes, 4, "passes");
    CHECK_REFUSED(start.mass, 1, "start.mass");
    CHECK_REFUSED(end.mass, 1e8, "end.mass");
    CHECK_REFUSED(end.position.y, 3e9, "end");
    CHECK_REFUSED(velocity.z, NAN, "velocity");
    CHECK_REFUSED(via_count, 1, "via");
    CHECK_REFUSED(name, "rope.3", "name");
    CHECK_REFUSED(name, "line\nbreak", "name");
    CHECK_REFUSED(name, "\xc0\xaf", "name");
    CHECK_REFUSED(size, 0, "size");
    hw_world_destroy(world);
}

TEST_BOTH(commands, the_baseline_solvers_refuse_stiffness_by_name) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = plain_rope();
    def.stiffness = 1e4;
    for (def.solver = HW_SOLVER_XPBD; def.solver <= HW_SOLVER_VERLET; def.solver++) {
        check_refused(world, def, "stiffness");
        CHECK(strstr(hw_world_error(world), hw_solver_name(def.solver)) != NULL);
    }
    hw_world_destroy(world);
}

TEST(commands, fixed_point_refuses_what_it_cannot_resolve) {
    hw_world_def settings = rig_settings(HW_NUMBERS_FIXED);
    settings.substeps = 1000;
    hw_world *world = rig_world_from(settings);
    check_refused(world, plain_rope(), "links");
    hw_world_destroy(world);
}

TEST_BOTH(commands, wrong_moves_ticks_and_stale_ids_change_nothing) {
    const hw_vec3 place = {1, 1, 1};
    hw_world *world = rig_world(numbers);
    hw_rope_id stale = rig_add(world, plain_rope());
    CHECK(hw_rope_remove(world, stale) == HW_OK);
    hw_rope_id rope = rig_add(world, plain_rope());
    CHECK(rope.index == stale.index && rope.generation != stale.generation);

    uint64_t hash = hw_world_hash(world);
    CHECK(hw_rope_remove(world, stale) == HW_NOT_FOUND);
    CHECK(hw_pin_move(world, stale, HW_PLACE_START, place, 1) == HW_NOT_FOUND);
    CHECK(hw_pin_move(world, rope, HW_PLACE_END, place, 1) == HW_INVALID);
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, place, -1) == HW_INVALID);
    CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){NAN, 0, 0}, 1) == HW_INVALID);
    CHECK(hw_wind_set(world, (hw_wind){.gusts = -1}) == HW_INVALID);
    hw_command late = hw_command_default(HW_COMMAND_SET_WIND);
    late.as.set_wind.gusts = 1;
    late.tick = 1;
    CHECK(hw_world_apply(world, &late, NULL) == HW_INVALID);
    CHECK(hw_world_hash(world) == hash);
    hw_world_step(world);
    CHECK(hw_world_apply(world, &late, NULL) == HW_OK);
    hw_world_destroy(world);
}

TEST(commands, an_event_shows_for_the_tick_after_its_command) {
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    hw_rope_def def = plain_rope();
    def.name = "лиана";
    hw_rope_id rope = rig_add(world, def), found;
    hw_world_step(world);
    CHECK(hw_world_event_count(world) == 0);
    CHECK(hw_rope_remove(world, rope) == HW_OK && !hw_rope_find(world, def.name, &found));
    rig_add(world, def);
    hw_world_step(world);
    REQUIRE(hw_world_event_count(world) == 2);
    const hw_event *removed = hw_world_event(world, 0);
    CHECK(removed->type == HW_EVENT_REMOVED && removed->tick == 1 &&
          strcmp(removed->subject.name, def.name) == 0);
    CHECK(hw_rope_find(world, def.name, &found) &&
          hw_world_event(world, 1)->subject.generation == found.generation);
    hw_world_step(world);
    CHECK(hw_world_event_count(world) == 0);
    hw_world_destroy(world);
}

TEST(commands, a_caller_built_against_a_shorter_struct_gets_defaults) {
    hw_world *world = rig_world(HW_NUMBERS_FLOAT);
    hw_rope_def def = plain_rope();
    def.size = offsetof(hw_rope_def, via);
    def.via_count = 99;
    hw_rope_info info = {.recoveries = 77};
    CHECK(hw_rope_describe_sized(world, rig_add(world, def), &info,
                                 offsetof(hw_rope_info, solver)) == HW_OK);
    CHECK(info.links == 20 && info.recoveries == 77);
    hw_world_destroy(world);
}

TEST_BOTH(commands, encoded_commands_build_the_same_world) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    CHECK(hw_world_add_observer(world, rig_forward_encoded, twin) == HW_OK);
    rig_add_variety(world);
    CHECK(hw_rope_remove(world, (hw_rope_id){4, 1}) == HW_OK);
    CHECK(hw_world_hash(world) == hw_world_hash(twin));
    hw_world_remove_observer(world, rig_forward_encoded, twin);
    rig_add(world, plain_rope());
    CHECK(hw_rope_count(world) == hw_rope_count(twin) + 1);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST(commands, the_encoding_is_the_protobuf_that_nanopb_reads_and_writes) {
    hw_command command = hw_command_default(HW_COMMAND_MOVE_PIN);
    command.tick = UINT64_C(1) << 40;
    command.as.move_pin = (hw_move_pin){{300, 2}, HW_PLACE_ALONG, 1.25, {-1, 0, 1e-3}, .over = 7};
    uint8_t ours[128], theirs[128];
    size_t size = hw_command_encode(&command, ours, sizeof ours);

    hawser_Command message = hawser_Command_init_zero;
    pb_istream_t in = pb_istream_from_buffer(ours, size);
    REQUIRE(pb_decode(&in, hawser_Command_fields, &message));
    const hawser_MovePin *move = &message.action.move_pin;
    CHECK(message.tick == command.tick && message.which_action == hawser_Command_move_pin_tag);
    CHECK(move->rope.index == 300 && move->place == hawser_Place_PLACE_ALONG &&
          move->distance == 1.25);
    CHECK(move->to.x == -1 && move->to.z == 1e-3 && move->over == 7);
    pb_ostream_t out = pb_ostream_from_buffer(theirs, sizeof theirs);
    CHECK(pb_encode(&out, hawser_Command_fields, &message));
    CHECK(out.bytes_written == size && memcmp(ours, theirs, size) == 0);
}
