/* hawser serve --record and hawser replay --serve, with real clients on loopback. */
#include "replay/frame_reader.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <glob.h>
#include <hawser/client.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_POLLS = 3000 };

#define START_SERVER(studio, ...)                                                                  \
    START_HAWSER("serve", "--listen", "127.0.0.1:0", "--numbers", (studio).numbers, __VA_ARGS__)

static test_path address_of(test_process *server) {
    test_path address = {0};
    const char *found = test_await(server, "127.0.0.1:");
    REQUIRE(found != NULL);
    memcpy(address.text, found, strspn(found, "0123456789.:"));
    return address;
}

static void await_tick(hwc_client *client, uint64_t tick) {
    for (int polls = 0; hwc_get_info(client).tick < tick; polls++)
        REQUIRE(polls < MOST_POLLS && hwc_poll(client, 0.02) <= HWC_CONNECTED);
}

static hwc_client *join(test_process *server) {
    hwc_def def = hwc_default();
    hwc_client *client = NULL;
    REQUIRE(hwc_connect(&def, address_of(server).text, &client, NULL) == HWC_OK);
    await_tick(client, 1);
    return client;
}

static hwc_result move_span(hwc_client *client, hwc_vec3 to) {
    hwc_pin pin = {.place = HWC_END};
    REQUIRE(hwc_rope_find(client, "span", &pin.rope));
    hwc_result result = {.status = hwc_move_pin(client, pin, to, 0.1, NULL)};
    if (result.status != HWC_OK) return result;
    for (int polls = 0; !hwc_next_result(client, &result); polls++)
        REQUIRE(polls < MOST_POLLS && hwc_poll(client, 0.02) == HWC_CONNECTED);
    return result;
}

/* Returns how many there are. */
static size_t find_recordings(const test_studio *studio, const char *pattern, test_path *first) {
    glob_t files;
    if (glob(test_path_in(&studio->folder, pattern).text, 0, NULL, &files) != 0) return 0;
    size_t count = files.gl_pathc;
    (void)snprintf(first->text, sizeof first->text, "%s", files.gl_pathv[0]);
    globfree(&files);
    return count;
}

/* Of the one recorded move of a rope's far end; the scene's script moves only a start. */
static uint64_t tick_of_client_move(const test_tape *tape) {
    hw_replay_def def = tape_replay_def(tape);
    hw_frame_reader reader;
    uint64_t tick = UINT64_MAX;
    REQUIRE(hw_frame_reader_open(&reader, &def, NULL) == HW_OK);
    while (hw_frame_reader_next(&reader, NULL) == HW_OK) {
        for (hw_slice bytes; hw_list_take(&reader.frame.early_commands, &bytes);) {
            hw_command *command = NULL;
            REQUIRE(hw_command_decode(bytes.bytes, bytes.size, NULL, &command, NULL) == HW_OK);
            if (command->type == HW_COMMAND_MOVE_PIN &&
                command->as.move_pin.place == HW_PLACE_END) {
                CHECK(tick == UINT64_MAX && command->as.move_pin.to.y == 3.25);
                tick = command->tick;
            }
            hw_command_free(command, NULL);
        }
    }
    hw_frame_reader_free(&reader);
    return tick;
}

TEST_BOTH(cli_serve_record, keeps_a_clients_command_at_the_tick_at_which_it_applied) {
    test_studio studio = studio_open(numbers);
    test_path folder = test_path_in(&studio.folder, "new/folder"), file;
    test_process server =
        START_SERVER(studio, studio.scene.text, "--record", folder.text, "--self-check");
    hwc_client *client = join(&server);
    CHECK(move_span(client, (hwc_vec3){1e9, 0, 0}).status != HWC_OK);
    hwc_result result = move_span(client, (hwc_vec3){1, 3.25, 1});
    CHECK(result.status == HWC_OK);
    await_tick(client, result.tick + 10);
    hwc_destroy(client);
    test_finish(&server, SIGTERM);
    CHECK_ENDS(server, 0, NULL, "recording to ");

    REQUIRE(find_recordings(&studio, "new/folder/scene-*Z.hwr", &file) == 1);
    CHECK_ENDS(RUN_HAWSER("replay", file.text), 0, "verified", NULL);
    test_tape tape = tape_read(file.text);
    CHECK(tick_of_client_move(&tape) == result.tick);
    tape_free(&tape);

    char expected[64];
    (void)snprintf(expected, sizeof expected,
                   "commands parted first, at tick %llu:", (unsigned long long)result.tick);
    test_path alone = studio_record(&studio, "alone", "60", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", file.text, alone.text), 1, expected, NULL);
    studio_close(&studio);
}

static uint64_t ticks_on_disk(const char *path) {
    test_tape tape = tape_read(path);
    uint64_t ticks = tape_play(&tape, NULL).info.ticks_verified;
    tape_free(&tape);
    return ticks;
}

TEST_BOTH(cli_serve_record, a_killed_server_leaves_a_recording_that_plays) {
    test_studio studio = studio_open(numbers);
    test_path file;
    test_process server = START_SERVER(studio, studio.scene.text, "--record", studio.folder.text);
    address_of(&server);
    REQUIRE(find_recordings(&studio, "*.hwr", &file) == 1);
    for (int polls = 0; ticks_on_disk(file.text) == 0 && polls < MOST_POLLS; polls++) usleep(20000);
    CHECK(test_finish(&server, SIGKILL) == 128 + SIGKILL);
    test_process_free(&server);

    uint64_t ticks = ticks_on_disk(file.text);
    CHECK(ticks > 0);
    CHECK_ENDS(RUN_HAWSER("replay", file.text), 0, "verified, ticks 0 to ", "cut off");
    test_path unbroken = studio_record(&studio, "unbroken", "60", NULL);
    CHECK_ENDS(RUN_HAWSER("diff", file.text, unbroken.text), 0, "the same", "cut off");
    studio_close(&studio);
}

TEST(cli_serve_record, a_full_disk_is_logged_and_the_world_goes_on) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    struct rlimit before, small;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
    small = (struct rlimit){1200, before.rlim_max}; /* room for the log, but not for a chunk */
    REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
    test_process server = START_SERVER(studio, studio.scene.text, "--record", studio.folder.text);
    REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);

    REQUIRE(test_await(&server, "has stopped: File too large") != NULL);
    hwc_client *client = join(&server);
    await_tick(client, hwc_get_info(client).tick + 6);
    hwc_destroy(client);
    CHECK(test_finish(&server, SIGTERM) == 0);
    test_process_free(&server);
    studio_close(&studio);
}

TEST(cli_serve_record, file_names_are_safe_and_never_reused) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_tape text = tape_read(studio.scene.text);
    test_path first = test_write_file(&studio.folder, "-a b.yaml", text.bytes, text.size), file;
    test_path second = studio_keep(&studio, "-a*b.yaml", text);
    CHECK_ENDS(START_SERVER(studio, first.text, second.text, "--record", studio.folder.text,
                            "--seconds", "0.05"),
               0, NULL, "recording to ");
    CHECK(find_recordings(&studio, "_a_b-*.hwr", &file) == 2);

    CHECK_ENDS(START_SERVER(studio, first.text, file.text, "--record", studio.folder.text), 2, NULL,
               ".hwr:");
    CHECK(find_recordings(&studio, "*.hwr", &file) == 2);
    CHECK_ENDS(START_SERVER(studio, first.text, "--record", second.text), 2, NULL, "cannot record");
    studio_close(&studio);
}

static void check_served(const test_path *file, const test_tape *truth, const char *verdict) {
    test_process server =
        START_HAWSER("replay", file->text, "--serve", "--listen", "127.0.0.1:0", "--from", "60");
    hwc_client *client = join(&server);
    CHECK(!hwc_get_info(client).live);
    CHECK(move_span(client, (hwc_vec3){1, 3.25, 1}).status != HWC_OK);
    await_tick(client, hwc_get_info(client).tick + 6);
    hwc_rope_id rope = {0};
    hwc_rope_info seen = {0};
    hwc_vec3 points[9];
    REQUIRE(hwc_rope_find(client, "swing", &rope) && hwc_rope_describe(client, rope, &seen));
    REQUIRE(hwc_rope_newest(client, rope, points, 9) == 9 && seen.tick >= 60);
    hwc_destroy(client);
    CHECK(test_finish(&server, SIGTERM) == 0);
    CHECK_CONTAINS(server.out, verdict);
    test_process_free(&server);

    hw_replay_def def = tape_replay_def(truth);
    hw_replay *replay = NULL;
    hw_vec3 real[9];
    REQUIRE(hw_replay_open(&def, &replay, NULL) == HW_OK);
    while (hw_replay_describe(replay).tick < seen.tick)
        REQUIRE(hw_replay_next(replay, NULL) == HW_OK);
    REQUIRE(hw_replay_rope_points(replay, (hw_rope_id){rope.index, rope.generation}, real, 9) == 9);
    for (int i = 0; i < 9; i++) {
        CHECK_NEAR(points[i].x, real[i].x, 0.001);
        CHECK_NEAR(points[i].y, real[i].y, 0.001);
        CHECK_NEAR(points[i].z, real[i].z, 0.001);
    }
    hw_replay_close(replay);
}

TEST_BOTH(cli_replay_serve, shows_a_recording_of_any_simulation_version_to_a_client) {
    test_studio studio = studio_open(numbers);
    test_path own = studio_record(&studio, "own", "60", NULL);
    test_tape tape = tape_read(own.text);
    test_path other = studio_keep(&studio, "other", tape_of_next_simulation_version(&tape));
    check_served(&own, &tape, "own: verified");
    check_served(&other, &tape, "other: unverified");
    tape_free(&tape);
    studio_close(&studio);
}

/* Their ticks overlap, since each takes longer than its period. */
TEST(cli_replay_serve, recordings_that_play_side_by_side_have_threads_of_their_own) {
    test_path folder = test_folder_create(), files[3];
    test_path scene = test_write_text(
        &folder, "many.yaml",
        "world: {sleep: false, tick_rate: 10000}\n"
        "ropes: [{name: r, length: 4, links: 20, start: {pin: [0, 5, 0]}, end: {at: [4, 5, 0]},\n"
        "         repeat: {count: 128}}]");
    for (int index = 0; index < 3; index++) {
        files[index] = test_path_in(&folder, (const char *[]){"a", "b", "c"}[index]);
        CHECK_ENDS(RUN_HAWSER("run", scene.text, "--seconds=0.006", "--record", files[index].text),
                   0, "tick 60", NULL);
    }
    CHECK_ENDS(RUN_HAWSER("replay", files[0].text, files[1].text, files[2].text, "--serve",
                          "--listen=127.0.0.1:0", "--threads=2", "--workers=3"),
               0, "c: verified", "ticks 180,");
    test_folder_remove(&folder);
}

TEST(cli_replay_serve, stops_at_the_end_and_tells_of_a_desync) {
    test_studio studio = studio_open(HW_NUMBERS_FLOAT);
    test_take take = {HW_NUMBERS_FLOAT, .last_tick = 12, .flip_tick = 5};
    test_path file = studio_keep(&studio, "a", tape_record(take));
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--serve", "--listen", "127.0.0.1:0"), 1,
               "desync at tick 5", "ticks 12,");
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--listen", "127.0.0.1:0"), 2, NULL,
               "needs --serve");
    CHECK_ENDS(RUN_HAWSER("replay", file.text, "--workers=2"), 2, NULL,
               "--workers: it needs --serve");
    studio_close(&studio);
}
