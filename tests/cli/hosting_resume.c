/* Killing and stopping a recording server, and bringing its worlds back. */
#include "tests/support/operator.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <hawser/hawser.h>

#include <glob.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

enum { KILLS = 4, TICK_RATE = 120, CUES = 600 };

/* Its script acts every 0.1 s, so a resumed world that lacked it would part at once. */
static test_path write_busy_scene(const test_path *folder) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    REQUIRE(out != NULL);
    fprintf(out,
            "world: {tick_rate: %d, wind: {velocity: [1, 0, 0], gusts: 2, seed: 7}}\n"
            "colliders: [{mesh: floor.obj, at: [0, 4.2, 0]}]\n" TEST_PLUMB "script:\n",
            TICK_RATE);
    for (int cue = 0; cue < CUES; cue++)
        fprintf(out,
                "  - {at: %g, move_pin: {rope: plumb, end: start, to: [%g, 5, 0], over: 0.1}}\n",
                0.1 * cue, 0.05 * (cue % 7));
    REQUIRE(fclose(out) == 0);
    test_write_text(folder, "floor.obj", "v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n");
    test_path scene = test_write_text(folder, "busy.yaml", text);
    free(text);
    return scene;
}

static glob_t find(const test_path *folder, const char *pattern) {
    glob_t files = {0};
    (void)glob(test_path_in(folder, pattern).text, 0, NULL, &files);
    return files;
}

static size_t count_files(const test_path *folder, const char *pattern) {
    glob_t files = find(folder, pattern);
    size_t count = files.gl_pathc;
    globfree(&files);
    return count;
}

/* Every tick up to the last is in some recording, with the hash of a run that was never stopped. */
static void check_against_unbroken(const test_path *kept, const test_path *unbroken,
                                   uint64_t last_tick) {
    glob_t files = find(kept, "busy-*.hwr");
    uint64_t stepped = 0;
    for (size_t index = 0; index < files.gl_pathc; index++) {
        test_tape tapes[] = {tape_read(files.gl_pathv[index]), tape_read(unbroken->text)};
        hw_replay_def first = tape_replay_def(&tapes[0]), second = tape_replay_def(&tapes[1]);
        hw_comparison comparison;
        CHECK(hw_compare(&first, &second, &comparison, &(hw_difference){0}, NULL) == HW_OK);
        CHECK(comparison.parting == HW_PARTING_NONE && !comparison.states_differ);
        stepped += comparison.ticks_compared - 1;
        tape_free(&tapes[0]);
        tape_free(&tapes[1]);
    }
    CHECK_BETWEEN((double)stepped, (double)last_tick, (double)last_tick);
    globfree(&files);
}

TEST_BOTH(hosting_resume, after_kills_at_random_moments_has_the_hashes_of_an_unbroken_run) {
    const char *given = getenv("HAWSER_SEED"), *type = hw_numbers_name(numbers);
    unsigned seed = (given ? (unsigned)strtoul(given, NULL, 10) : 1) * 2 + numbers;
    test_path folder = test_folder_create(), scene = write_busy_scene(&folder);
    test_path kept = test_folder_create(), unbroken = test_path_in(&kept, "unbroken");
    test_server server = START_HOSTING(scene.text, "--record", kept.text, "--numbers", type);
    test_path moved = test_path_in(&kept, "moved");
    REQUIRE(rename(folder.text, moved.text) == 0);
    for (int kill = 0; kill < KILLS; kill++) {
        (void)test_nap((unsigned)rand_r(&seed) % 1300);
        if (kill == KILLS - 1) AWAIT(test_world_number(&server, "busy", "tick") > 2 * TICK_RATE);
        test_server_free(&server);
        server = START_HOSTING("--resume", kept.text,
                               kill % 2 ? "--split-minutes=0.01" : "--simd=scalar");
    }
    CHECK(test_resumed_tick(&server, "busy") > 0);
    AWAIT(test_world_number(&server, "busy", "tick") > test_resumed_tick(&server, "busy") + 30);
    CHECK(test_ask(&server, "POST", "busy/pause", NULL) == 200);
    double last_tick = test_reply_number(&server, "tick");
    char seconds[32], hash[32];
    (void)snprintf(seconds, sizeof seconds, "%.6f", last_tick / TICK_RATE);
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, test_reply_hash(&server));
    test_server_stop(&server);

    CHECK_ENDS(RUN_HAWSER("run", test_path_in(&moved, "busy.yaml").text, "--seconds", seconds,
                          "--numbers", type, "--record", unbroken.text),
               0, hash, NULL);
    check_against_unbroken(&kept, &unbroken, (uint64_t)last_tick);
    test_folder_remove(&kept);
}

/* -1 before the first. */
static double tick_on_disk(const test_path *folder, const char *pattern) {
    glob_t files = find(folder, pattern);
    REQUIRE(files.gl_pathc == 1);
    test_tape tape = tape_read(files.gl_pathv[0]);
    double tick = tape.size > 0 ? (double)tape_play(&tape, NULL).info.tick : -1;
    tape_free(&tape);
    globfree(&files);
    return tick;
}

TEST(hosting_resume, keeps_order_and_pauses_and_leaves_ended_worlds) {
    test_path kept = test_folder_create(), other = test_folder_create();
    test_server server = START_HOSTING("--resume", kept.text);
    const char *const names[] = {"z", "gone", "held", "a"};
    for (int index = 0; index < 4; index++)
        CHECK(test_ask(&server, "POST", names[index], TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "DELETE", "gone", NULL) == 200);
    AWAIT(test_world_number(&server, "held", "tick") > 0);
    CHECK(test_ask(&server, "POST", "held/pause", NULL) == 200);
    double tick = test_reply_number(&server, "tick");
    uint64_t hash = test_reply_hash(&server);
    AWAIT(tick_on_disk(&kept, "held-*") == tick);
    CHECK_ENDS(RUN_HAWSER("serve", "--resume", kept.text, "--listen=127.0.0.1:0", "--seconds=1"), 2,
               NULL, "another server is still writing");
    test_server_free(&server);

    for (int round = 0; round < 2; round++) {
        server = START_HOSTING("--resume", round ? other.text : kept.text, "--record", other.text);
        CHECK(test_world_number(&server, "held", "tick") == tick &&
              test_reply_hash(&server) == hash);
        CHECK_CONTAINS(server.body, "paused");
        CHECK(test_ask(&server, "GET", "gone", NULL) == 404);
        CHECK(test_ask(&server, "GET", "", NULL) == 200);
        CHECK(strstr(server.body, "\"z\"") != NULL &&
              strstr(server.body, "\"z\"") < strstr(server.body, "\"a\""));
        test_server_free(&server);
    }
    test_folder_remove(&kept);
    test_folder_remove(&other);
}

static uint32_t grabs_seen(hwc_client *client) {
    REQUIRE(hwc_poll(client, 0) == HWC_CONNECTED);
    return hwc_prop_count(client, HWC_GRAB);
}

TEST(hosting_resume, a_client_comes_back_by_itself_and_its_old_hand_is_let_go) {
    test_path kept = test_folder_create();
    test_server server = START_HOSTING("--resume", kept.text);
    CHECK(test_ask(&server, "POST", "yard", TEST_PLUMB) == 201);
    hwc_def def = hwc_default();
    def.resume = def.wishes.grabs = true;
    def.resume_timeout = 100;
    hwc_client *client = test_join(&server, def, "yard");
    hwc_rope_id rope;
    REQUIRE(hwc_rope_find(client, "plumb", &rope));
    CHECK(hwc_grab_rope(client, rope, 0.5, &(uint64_t){0}) == HWC_OK);
    AWAIT(grabs_seen(client) == 1);

    const int signals[] = {SIGKILL, SIGTERM};
    for (uint32_t round = 0; round < 2; round++) {
        CHECK(test_ask(&server, "POST", "yard/pause", NULL) == 200);
        double tick = test_reply_number(&server, "tick");
        if (round == 0) AWAIT(tick_on_disk(&kept, "yard-*") == tick);
        CHECK(test_finish(&server.process, signals[round]) == (round ? 0 : 128 + SIGKILL));
        test_process next = START_HAWSER("serve", "--resume", kept.text, "--listen", server.udp,
                                         "--http=127.0.0.1:0");
        test_server_free(&server);
        server = test_server_await(next);
        CHECK(test_resumed_tick(&server, "yard") == tick);
        CHECK(test_ask(&server, "POST", "yard/resume", NULL) == 200);
        AWAIT(hwc_poll(client, 0) == HWC_CONNECTED && hwc_get_info(client).restarts > round &&
              (double)hwc_get_info(client).tick > tick);
        uint64_t snapshots = hwc_get_info(client).snapshots;
        AWAIT(grabs_seen(client) == 0 && hwc_get_info(client).snapshots > snapshots + 10);
    }
    hwc_destroy(client);
    test_server_stop(&server);
    test_folder_remove(&kept);
}

static void spoil(const test_path *folder, const char *pattern) {
    glob_t files = find(folder, pattern);
    REQUIRE(files.gl_pathc > 0);
    for (size_t index = 0; index < files.gl_pathc; index++) {
        FILE *file = fopen(files.gl_pathv[index], "w");
        REQUIRE(file != NULL);
        CHECK(fprintf(file, "%200s", "spoilt") > 0 && fclose(file) == 0);
    }
    globfree(&files);
}

TEST(hosting_resume, names_what_it_cannot_bring_back_and_changes_none_of_it) {
    test_path kept = test_folder_create();
    test_path first = test_write_text(&kept, "a.yaml", TEST_PLUMB);
    test_path second = test_write_text(&kept, "b.yaml", TEST_PLUMB);
#define SERVE(...) RUN_HAWSER("serve", "--listen=127.0.0.1:0", "--seconds=0.05", __VA_ARGS__)
    CHECK_ENDS(SERVE("--resume", kept.text), 2, NULL, "holds no world to resume");
    CHECK_ENDS(SERVE(first.text, second.text, "--resume", kept.text), 0, NULL, "serving b");
    CHECK_ENDS(SERVE("--resume", kept.text, "--max-worlds=1"), 2, NULL, "max_worlds is 1");
    spoil(&kept, "a-*.hwr");
    CHECK_ENDS(SERVE(first.text, "--resume", kept.text), 2, NULL, "cannot resume a: ");
    CHECK(count_files(&kept, "*.hwr") == 2);
    test_process server = SERVE("--resume", kept.text);
    CHECK_CONTAINS(server.err, "error: cannot resume a: ");
    CHECK_ENDS(server, 0, NULL, "serving b");
    spoil(&kept, ".worlds/*/world.json");
    CHECK_ENDS(SERVE("--resume", kept.text), 2, NULL, "world.json: ");
    test_path notes = test_path_in(&kept, ".worlds");
    test_folder_remove(&notes);
    CHECK_ENDS(SERVE(first.text, "--resume", kept.text), 2, NULL, "not the folder .worlds");
    test_folder_remove(&kept);
}

static void age(const test_path *folder, const char *pattern, int hours) {
    glob_t files = find(folder, pattern);
    struct timeval then = {.tv_sec = time(NULL) - 3600 * hours};
    for (size_t index = 0; index < files.gl_pathc; index++)
        CHECK(utimes(files.gl_pathv[index], (struct timeval[]){then, then}) == 0);
    globfree(&files);
}

TEST(hosting_retention, removes_old_recordings_but_none_that_a_world_needs) {
    test_path kept = test_folder_create();
    test_path scene = test_write_text(&kept, "idle.yaml", TEST_PLUMB);
    CHECK_ENDS(SERVE(scene.text, "--record", kept.text), 0, NULL, "recording to");
    test_write_text(&kept, "mine.hwr", "not a server's");
    age(&kept, "*", 9);
    static const char kibibyte[1024];
    const char *const names[] = {"a-20200101T000000Z.hwr", "b-20200101T000000Z-2.hwr",
                                 "c-20200101T000000Z.hwr"};
    for (int index = 0; index < 3; index++) {
        test_write_file(&kept, names[index], kibibyte, sizeof kibibyte);
        age(&kept, names[index], 5 - 2 * index);
    }
    test_server server = START_HOSTING("--record", kept.text, "--keep-hours=4");
    CHECK(test_await(&server.process, "removed the old recording"));
    test_server_stop(&server);
    CHECK(count_files(&kept, "a-*") == 0 && count_files(&kept, "*.hwr") == 4);

    glob_t idle = find(&kept, "idle-*.hwr");
    test_tape tape = tape_read(idle.gl_pathv[0]);
    char limit[32];
    (void)snprintf(limit, sizeof limit, "%.6f", (double)(tape.size + 1500) / (1 << 20));
    server = START_HOSTING("--record", kept.text, "--keep-mib", limit);
    CHECK(test_await(&server.process, "removed the old recording"));
    test_server_stop(&server);
    CHECK(count_files(&kept, "b-*") == 0 && count_files(&kept, "*.hwr") == 3);
    tape_free(&tape);
    globfree(&idle);
    test_folder_remove(&kept);
}

TEST(hosting_resume, watch_outlasts_a_restart) {
    test_path folder = test_folder_create(), scene = test_write_text(&folder, "a.yaml", TEST_PLUMB);
    test_server first = START_HOSTING(scene.text);
    test_process watch = START_HAWSER("watch", first.udp, "--resume", "--json", "--timeout=60");
    REQUIRE(test_await(&watch, "\"plumb\""));
    test_write_text(&folder, "a.yaml", TEST_PLUMB "bodies: [{name: newcomer, sphere: 1, mass: 1}]");
    char listen[80];
    (void)snprintf(listen, sizeof listen, "--listen=%s", first.udp);
    test_server_stop(&first);
    test_process second = START_HAWSER("serve", scene.text, listen);
    CHECK(test_await(&watch, "\"newcomer\"") != NULL);
    CHECK(test_finish(&watch, SIGTERM) == 0);
    test_process_free(&watch);
    test_process_free(&second);
    test_folder_remove(&folder);
}

TEST(hosting_resume, a_client_whose_world_has_ended_enters_no_other) {
    test_server server = START_HOSTING("--workers=1");
    CHECK(test_ask(&server, "POST", "older", TEST_PLUMB) == 201);
    CHECK(test_ask(&server, "POST", "other", TEST_PLUMB) == 201);
    hwc_def def = hwc_default();
    def.resume = true;
    hwc_client *client = test_join(&server, def, NULL);
    CHECK(test_ask(&server, "DELETE", "older", NULL) == 200);
    AWAIT(hwc_poll(client, 0) > HWC_CONNECTED || strcmp(hwc_get_info(client).world, "other") == 0);
    CHECK_CONTAINS(hwc_reason(client), "no world \"older\"");
    hwc_destroy(client);
    test_server_stop(&server);
}

static void reel(hwc_client *client, const char *name, double speed) {
    hwc_rope_id rope;
    hwc_result result;
    AWAIT(hwc_poll(client, 0) == HWC_CONNECTED && hwc_rope_find(client, name, &rope));
    CHECK(hwc_reel(client, rope, HWC_START, speed, NULL) == HWC_OK);
    AWAIT(hwc_poll(client, 0) == HWC_CONNECTED && hwc_next_result(client, &result));
    CHECK(result.status == HWC_OK);
}

static uint64_t hash_of_yard(test_server *server) {
    CHECK(test_ask(server, "GET", "yard", NULL) == 200);
    return test_reply_hash(server);
}

/* The first command of a pause is on disk before its result leaves. A stop saves the later ones. */
TEST(hosting_resume, a_kill_or_a_stop_keeps_what_was_done_during_a_pause) {
    test_path folder = test_folder_create();
    test_server server = START_HOSTING("--resume", folder.text);
    CHECK(test_ask(&server, "POST", "yard?paused=true", TEST_PLUMB) == 201);
    uint64_t hash = test_reply_hash(&server);
    for (int stops = 0; stops < 2; stops++) {
        hwc_client *host = test_join(&server, hwc_default(), "yard");
        for (int count = 0; count <= stops; count++) reel(host, "plumb", 1 + stops + count);
        CHECK(hash_of_yard(&server) != hash);
        hash = test_reply_hash(&server);
        (stops ? test_server_stop : test_server_free)(&server);
        hwc_destroy(host);
        server = START_HOSTING("--resume", folder.text);
        CHECK(hash_of_yard(&server) == hash);
    }

    CHECK(test_ask(&server, "POST", "yard/resume", NULL) == 200);
    AWAIT(test_world_number(&server, "yard", "tick") > 0);
    test_server_stop(&server);
    server = START_HOSTING("--resume", folder.text);
    CHECK(test_resumed_tick(&server, "yard") > 0);
    test_server_stop(&server);
    glob_t files = find(&folder, "*.hwr");
    for (size_t index = 0; index < files.gl_pathc; index++)
        CHECK_ENDS(RUN_HAWSER("replay", files.gl_pathv[index]), 0, "verified", NULL);
    globfree(&files);
    test_folder_remove(&folder);
}

/* Of the start's winch, in a copy of the world. */
static double winch_speed(hwc_client *client, const char *name) {
    hw_world_def def = hw_world_default();
    hw_world *copy;
    hwc_step step;
    hw_rope_id rope;
    hw_winch_info winch;
    REQUIRE(hw_world_create(&def, &copy, NULL) == HW_OK && hwc_follow(client, true) == HWC_OK);
    AWAIT(hwc_poll(client, 0) == HWC_CONNECTED && hwc_next_step(client, &step));
    REQUIRE(hw_world_restore(copy, step.checkpoint, step.checkpoint_size) == HW_OK);
    REQUIRE(hw_rope_find(copy, name, &rope));
    REQUIRE(hw_winch_describe(copy, rope, HW_PLACE_START, &winch) == HW_OK);
    hw_world_destroy(copy);
    return winch.speed;
}

TEST(hosting_resume, stops_the_winches_of_players_and_no_others) {
    test_path folder = test_folder_create();
    test_server server = START_HOSTING("--resume", folder.text);
    CHECK(test_ask(&server, "POST", "yard",
                   "players: {reel: true}\n"
                   "ropes: [{name: r, links: 4, start: {pin: [0, 5, 0]}, end: {at: [0, 1, 0]},\n"
                   "         repeat: {count: 2, step: [1, 0, 0]}}]") == 201);
    hwc_def as_player = hwc_default();
    as_player.role = HWC_PLAYER;
    for (int stops = 0; stops < 2; stops++) {
        hwc_client *player = test_join(&server, as_player, "yard");
        hwc_client *host = test_join(&server, hwc_default(), "yard");
        reel(player, "r.0", 0.01);
        reel(player, "r.1", 0.01);
        reel(host, "r.1", 0.02);
        double tick = test_world_number(&server, "yard", "tick");
        if (!stops) AWAIT(tick_on_disk(&folder, "yard-*") >= tick);
        (stops ? test_server_stop : test_server_free)(&server);
        hwc_destroy(player);
        hwc_destroy(host);

        server = START_HOSTING("--resume", folder.text);
        for (int index = 0; index < 2; index++) {
            host = test_join(&server, hwc_default(), "yard");
            CHECK(winch_speed(host, index ? "r.1" : "r.0") == (index ? 0.02 : 0));
            hwc_destroy(host);
        }
    }
    test_server_stop(&server);
    test_folder_remove(&folder);
}
