/* hawser run --record, and hawser replay. */
#include "replay/chunk.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TEST_BOTH(cli_replay, prints_the_reports_that_run_did) {
    test_studio studio = studio_open(numbers);
    test_path file = studio_record(&studio, "a.hwr", "5", NULL);
    const char *const flags[][2] = {{NULL}, {"--every=7"}, {"--every=60", "--summary"}};
    for (int i = 0; i < 3; i++) {
        test_process run = RUN_HAWSER("run", studio.scene.text, "--seconds", "5", "--numbers",
                                      studio.numbers, "--json", flags[i][0], flags[i][1]);
        test_process replay = RUN_HAWSER("replay", file.text, "--simd", "scalar", "--threads", "2",
                                         "--json", flags[i][0], flags[i][1]);
        CHECK(strcmp(run.out, replay.out) == 0);
        CHECK(strchr(replay.err, '\r') == NULL);
        CHECK_ENDS(replay, 0, "\"tick\": 300", "verified, ticks 0 to 300");
        test_process_free(&run);
    }
    CHECK(unlink(studio.scene.text) == 0);
    CHECK_ENDS(RUN_HAWSER("replay", file.text), 0, "a.hwr: verified, ticks 0 to 300", NULL);
    studio_close(&studio);
}

TEST_BOTH(cli_replay, reports_recorded_events) {
    test_studio studio = studio_open(numbers);
    test_path file =
        studio_keep(&studio, "a.hwr", tape_record((test_take){numbers, .last_tick = 60}));
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--json"), 0,
               "\"type\": \"removed\", \"rope\": \"extra\"", "verified");
    studio_close(&studio);
}

TEST_BOTH(cli_replay, seeks_without_playing_what_lies_before) {
    test_studio studio = studio_open(numbers);
    test_path file = studio_record(&studio, "a.hwr", "10", NULL);
    test_process run = RUN_HAWSER("run", studio.scene.text, "--seconds", "9", "--numbers",
                                  studio.numbers, "--json");
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--from", "500", "--to", "540", "--json"), 0,
               run.out, "verified, ticks 500 to 540");
    test_process_free(&run);
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--from", "500", "--to", "540", "--verdicts"), 0,
               "\"ticks_verified\": 61,", NULL);
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--from", "601"), 2, NULL, "ends at tick 600");
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--from", "2", "--to", "1"), 2, NULL, "--from");
    studio_close(&studio);
}

TEST_BOTH(cli_replay, gives_each_file_a_verdict) {
    test_studio studio = studio_open(numbers);
    test_take take = {numbers, .last_tick = 60};
    test_tape tape = tape_record(take);
    test_path other = studio_keep(&studio, "other", tape_of_next_simulation_version(&tape));
    test_path cut = test_write_file(&studio.folder, "cut", tape.bytes, tape_chunk_offset(&tape, 3));
    tape.bytes[tape_chunk_offset(&tape, 1) + HW_CHUNK_HEAD_SIZE + 5] ^= 4;
    test_path damaged = studio_keep(&studio, "damaged", tape);
    take.flip_tick = 33;
    test_path desync = studio_keep(&studio, "desync", tape_record(take));

    CHECK_ENDS(RUN_HAWSER("replay", cut.text), 0, "verified, ticks 0 to 29", "cut off");
    CHECK_ENDS(RUN_HAWSER("replay", damaged.text), 2, "damaged, ticks 0 to 60", "chunk 1 ");
    test_path state = test_path_in(&studio.folder, "state");
    CHECK_ENDS(RUN_HAWSER("replay", damaged.text, "--to=15", "--save", state.text), 2, NULL,
               "--to: that tick is missing, and the next is tick 20");
    CHECK(access(state.text, F_OK) != 0);
    CHECK_ENDS(RUN_HAWSER("replay", desync.text), 1, "desync at tick 33", "this machine gets");
    CHECK_ENDS(RUN_HAWSER("replay", other.text), 0, "unverified, ticks 0 to 60", "snapshots");
    CHECK_ENDS(RUN_HAWSER("replay", other.text, "--json"), 0, "\"points\": [[", "not verified");

    test_process all = RUN_HAWSER("replay", "--verdicts", cut.text, desync.text, damaged.text,
                                  studio.scene.text, other.text);
    const char *const verdicts[] = {"verified", "desync", "damaged", "refused", "unverified"};
    json_t *lines = test_json_lines(all.out);
    REQUIRE(all.status == 1 && json_array_size(lines) == 5);
    for (size_t i = 0; i < 5; i++) {
        json_t *verdict = json_object_get(json_array_get(lines, i), "verdict");
        CHECK(strcmp(json_string_value(verdict), verdicts[i]) == 0);
    }
    json_decref(lines);
    test_process_free(&all);
    studio_close(&studio);
}

TEST(cli_replay, refuses_what_is_no_recording) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_tape tape = tape_record((test_take){HW_NUMBERS_FLOAT, .last_tick = 1});
    hw_preamble_encode(HW_RECORDING_FORMAT + 1, tape.bytes);
    test_path newer = studio_keep(&studio, "newer", tape);
    test_path empty = test_write_text(&studio.folder, "em\033pty", "");
    test_path pipe = test_path_in(&studio.folder, "pipe"), none = test_path_in(&pipe, "none");
    CHECK(mkfifo(pipe.text, 0600) == 0);

    CHECK_ENDS(RUN_HAWSER("replay", newer.text), 2, NULL, "needs a newer Hawser");
    CHECK_ENDS(RUN_HAWSER("replay", studio.scene.text), 2, NULL, "not a Hawser recording");
    CHECK_ENDS(RUN_HAWSER("replay", empty.text), 2, NULL, "em\\x1bpty: it is empty");
    CHECK_ENDS(RUN_HAWSER("replay", studio.folder.text), 2, NULL, "it is a folder");
    CHECK_ENDS(RUN_HAWSER("replay", pipe.text), 2, NULL, "not a regular file");
    CHECK_ENDS(RUN_HAWSER("replay", none.text), 2, NULL, "cannot open it");
    studio_close(&studio);
}

TEST(cli_replay, draws_progress_on_a_terminal) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_path file = studio_record(&studio, "a.hwr", "1", NULL);
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    test_process replay = test_start_with_errors_to(
        (const char *const[]){"hawser", "replay", file.text, NULL}, ptsname(terminal));
    CHECK_ENDS(replay, 0, "verified", NULL);
    char drawn[256] = "";
    CHECK(read(terminal, drawn, sizeof drawn - 1) > 0);
    CHECK_CONTAINS(drawn, "% tick 0");
    close(terminal);
    studio_close(&studio);
}

TEST(cli_record, never_overwrites_unasked) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_path file = test_write_text(&studio.folder, "a.hwr", "precious");
    CHECK_ENDS(RUN_HAWSER("run", studio.scene.text, "--seconds", "1", "--record", file.text), 2,
               NULL, "exists already; --overwrite");
    CHECK_ENDS(RUN_HAWSER("run", file.text, "--seconds", "1", "--record", file.text, "--overwrite"),
               2, NULL, "a.hwr:1:1");
    test_tape kept = tape_read(file.text);
    CHECK(kept.size == 8 && memcmp(kept.bytes, "precious", 8) == 0);
    tape_free(&kept);

    studio_record(&studio, "a.hwr", "1", "--overwrite");
    CHECK_ENDS(RUN_HAWSER("replay", file.text), 0, "verified", NULL);
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--save", file.text), 2, NULL, "exists already");
    CHECK_ENDS(RUN_HAWSER("run", studio.scene.text, "--seconds", "1", "--record-state"), 2, NULL,
               "needs --record");
    studio_close(&studio);
}

TEST(cli_record, is_finished_when_the_reader_of_the_reports_leaves) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_path file = test_path_in(&studio.folder, "a.hwr"),
              pipe = test_path_in(&studio.folder, "p");
    REQUIRE(mkfifo(pipe.text, 0600) == 0);
    test_process run =
        test_start((const char *const[]){"hawser", "run", studio.scene.text, "--seconds=1e6",
                                         "--every=1", "--record", file.text, NULL},
                   pipe.text);
    close(open(pipe.text, O_RDONLY | O_CLOEXEC));
    CHECK_ENDS(run, 2, NULL, "cannot write to standard output");
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--verdicts"), 0, "\"cut_off\": false", NULL);
    studio_close(&studio);
}

TEST(cli_record, does_not_get_the_reports_when_standard_output_is_closed) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_path file = test_path_in(&studio.folder, "a.hwr");
    test_process run =
        test_start((const char *const[]){"hawser", "run", studio.scene.text, "--seconds=1",
                                         "--every=1", "--record", file.text, NULL},
                   "");
    CHECK_ENDS(run, 2, NULL, "cannot write to standard output");
    CHECK_ENDS(RUN_HAWSER("replay", file.text), 0, "verified", NULL);
    studio_close(&studio);
}

TEST_BOTH(cli_record, a_full_disk_stops_the_recording_and_not_the_world) {
    test_studio studio = studio_open(numbers);
    CHECK_ENDS(RUN_HAWSER("run", studio.scene.text, "--seconds", "30", "--numbers", studio.numbers,
                          "--record", "/dev/full", "--overwrite"),
               2, "tick 1800", "has stopped: No space left on device");

    /* The child inherits the limit, and SIGXFSZ with its default action, which is to end it. */
    test_path file = test_path_in(&studio.folder, "a.hwr");
    struct rlimit before, small;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
    small = (struct rlimit){10000, before.rlim_max};
    REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
    test_process run = START_HAWSER("run", studio.scene.text, "--seconds", "30", "--numbers",
                                    studio.numbers, "--record", file.text);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);
    CHECK_ENDS(run, 2, "tick 1800", "has stopped: File too large");
    CHECK_ENDS(RUN_HAWSER("replay", file.text), 0, "verified, ticks 0 to ", "cut off");
    studio_close(&studio);
}

TEST(cli_replay, reports_a_holder_with_all_its_digits) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_tape tape = {0};
    hw_recorder_def def = take_recorder_def(&tape);
    hw_world *world = take_world(HW_NUMBERS_FLOAT);
    take_build(world);
    hw_grab_def grab = {.place = HW_PLACE_ALONG, .distance = 0.5, .holder = UINT64_MAX};
    REQUIRE(hw_rope_find(world, "swing", &grab.rope) && hw_grab_create(world, grab, NULL) == HW_OK);
    hw_recorder *recorder = NULL;
    REQUIRE(hw_recorder_create(world, &def, &recorder, NULL) == HW_OK);
    CHECK(hw_recorder_record(recorder, NULL) == HW_OK &&
          hw_recorder_finish(recorder, NULL) == HW_OK);
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    test_path file = studio_keep(&studio, "a.hwr", tape);
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--json"), 0, "\"holder\": \"18446744073709551615\"",
               "verified");
    studio_close(&studio);
}

TEST(cli_replay, gives_no_velocity_where_snapshots_hold_none) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_write_text(&studio.folder, "scene.yaml", "bodies: [{name: stone, sphere: 1, mass: 1}]");
    test_tape own = tape_read(studio_record(&studio, "own", "0.1", NULL).text);
    test_path other = studio_keep(&studio, "other", tape_of_next_simulation_version(&own));
    test_process replay = RUN_HAWSER("replay", other.text, "--json");
    CHECK(strstr(replay.out, "velocity") == NULL);
    CHECK_ENDS(replay, 0, "\"stone\", \"position\": [0, -0.0", "unverified");
    tape_free(&own);
    studio_close(&studio);
}
