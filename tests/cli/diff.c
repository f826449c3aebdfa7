/* hawser diff, and the self-check whose states it takes. */
#include "host/audit.h"
#include "tests/support/studio.h"
#include "tests/support/tamper.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

TEST_BOTH(cli_diff, equal_runs_are_the_same) {
    test_studio studio = studio_open(numbers);
    test_path a = studio_record(&studio, "a", "2", "--simd=scalar");
    test_path b = studio_record(&studio, "b", "3", "--record-state");
    CHECK_ENDS(RUN_HAWSER("diff", a.text, b.text), 0, "b: ticks 0 to 180", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", a.text, b.text, "--json"), 0, "{\"same\": true", NULL);

    test_path state = test_path_in(&studio.folder, "state");
    CHECK_ENDS(RUN_HAWSER("replay", b.text, "--to", "150", "--save", state.text), 0, "tick 150",
               NULL);
    CHECK_ENDS(RUN_HAWSER("diff", state.text, b.text), 0, "the same", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", state.text, a.text), 2, NULL, "no tick in common");
    CHECK_ENDS(RUN_HAWSER("diff", a.text, studio.scene.text), 2, NULL, "scene.yaml: it is not");
    studio_close(&studio);
}

static const char *text_in(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

TEST_BOTH(cli_diff, names_a_flipped_bit) {
    test_studio studio = studio_open(numbers);
    test_take take = {numbers, .last_tick = 60};
    test_path a = studio_keep(&studio, "a", tape_record(take));
    take.flip_tick = 33;
    test_path sparse = studio_keep(&studio, "sparse", tape_record(take));
    take.every_state = true;
    test_path b = studio_keep(&studio, "b", tape_record(take));

    test_process text = RUN_HAWSER("diff", a.text, b.text);
    CHECK_CONTAINS(text.out, "The arithmetic parted first");
    CHECK_CONTAINS(text.out, "At tick 33: rope \"swing\", particle 3, position");
    CHECK_ENDS(text, 1, "1 ulp apart", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", a.text, sparse.text), 1, "next checkpoints are compared", NULL);

    test_process json = RUN_HAWSER("diff", a.text, b.text, "--json");
    json_t *lines = test_json_lines(json.out), *found = json_array_get(lines, 0);
    CHECK(json.status == 1 && json_integer_value(json_object_get(found, "tick")) == 33);
    CHECK(json_integer_value(json_object_get(found, "ulps")) == 1);
    CHECK_CONTAINS(text_in(found, "cause"), "arithmetic");
    CHECK_CONTAINS(text_in(found, "field"), "position");
    CHECK_CONTAINS(text_in(json_object_get(found, "b"), "value"), ".");
    json_decref(lines);
    test_process_free(&json);
    studio_close(&studio);
}

TEST_BOTH(cli_diff, another_scene_is_other_commands) {
    test_studio studio = studio_open(numbers);
    test_path a = studio_record(&studio, "a", "1", NULL);
    test_tape scene = tape_read(studio.scene.text);
    strstr((char *)scene.bytes, "0.5], over")[2] = '6';
    test_write_file(&studio.folder, "scene.yaml", scene.bytes, scene.size);
    test_path b = studio_record(&studio, "b", "1", NULL);
    strstr((char *)scene.bytes, "length: 2")[8] = '3';
    studio_keep(&studio, "scene.yaml", scene);
    test_path c = studio_record(&studio, "c", "1", NULL);

    test_process moved = RUN_HAWSER("diff", a.text, b.text);
    CHECK_CONTAINS(moved.out, "The commands parted first, at tick 30");
    CHECK_ENDS(moved, 1, "to [0, 3, 0.6]", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", a.text, c.text), 1, "c: create_rope: name \"span\", length 3\n",
               NULL);
    studio_close(&studio);
}

TEST(cli_diff, says_when_hashes_cannot_agree) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = 9});
    test_path next = studio_keep(&studio, "next", tape_of_next_simulation_version(&tape));
    test_path a = studio_keep(&studio, "a", tape);
    test_path b =
        studio_keep(&studio, "b", tape_record((test_take){HW_NUMBERS_FIXED, .last_tick = 9}));
    CHECK_ENDS(RUN_HAWSER("diff", a.text, b.text), 1, "number types differ", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", a.text, next.text), 2, "simulation versions", NULL);
    studio_close(&studio);
}

TEST_BOTH(self_check, passes_a_sound_run_and_changes_nothing) {
    test_studio studio = studio_open(numbers);
    test_process plain = RUN_HAWSER("run", studio.scene.text, "--seconds", "2", "--numbers",
                                    studio.numbers, "--json");
    CHECK_ENDS(RUN_HAWSER("run", studio.scene.text, "--seconds", "2", "--numbers", studio.numbers,
                          "--json", "--self-check"),
               0, plain.out, "is done again on");
    test_process_free(&plain);
    studio_close(&studio);
}

enum { LOG_SIZE = 4096 };

static void keep_line(void *log, const char *line) {
    size_t used = strlen(log);
    (void)snprintf((char *)log + used, LOG_SIZE - used, "%s\n", line);
}

TEST_BOTH(self_check, catches_a_flipped_bit_and_writes_both_states) {
    test_studio studio = studio_open(numbers);
    char log[LOG_SIZE] = "";
    hw_audit_def def = {.name = "../odd name",
                        .self_check = true,
                        .mismatch_folder = studio.folder.text,
                        .log = keep_line,
                        .user = log};
    hw_world *world = take_world(numbers);
    hw_audit *audit = NULL;
    REQUIRE(hw_audit_start(world, &def, &audit, NULL) == HW_OK);
    take_build(world);
    for (int tick = 0; tick < 55; tick++, take_step(world)) CHECK(hw_audit_tick(audit));
    hw_rope_id swing = {0};
    REQUIRE(hw_rope_find(world, "swing", &swing));
    flip_position_bit(world, swing, 3);
    CHECK(!hw_audit_tick(audit));
    CHECK(hw_audit_finish(audit));
    hw_world_destroy(world);
    CHECK_CONTAINS(log, "failed at tick 55: rope \"swing\", particle 3, position");

    glob_t files;
    test_path pattern = test_path_in(&studio.folder, "___odd_name-tick55-*.hwc");
    REQUIRE(glob(pattern.text, 0, NULL, &files) == 0 && files.gl_pathc == 2);
    CHECK_ENDS(RUN_HAWSER("diff", files.gl_pathv[0], files.gl_pathv[1]), 1, "1 ulp apart", NULL);
    globfree(&files);
    studio_close(&studio);
}
