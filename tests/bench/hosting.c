/* What a real `hawser serve` costs, by its own metrics. A missed goal is printed, and no failure.
 */
#include "tests/bench/hosting.h"

#include "tests/support/test.h"

#include <hawser/hawser.h>
#include <hawser/scene.h>

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SECONDS = 10, PLAYERS_A_WORLD = 4 };

typedef struct reading {
    double time, processor, ticks, dropped, sent, received, prompt, first_thread;
} reading;

/* The processor time of the thread that has the sockets. */
static double first_thread_seconds(const test_server *server) {
    char text[64];
    (void)snprintf(text, sizeof text, "/proc/%d/schedstat", (int)server->process.pid);
    FILE *file = fopen(text, "r");
    REQUIRE(file != NULL && fgets(text, sizeof text, file) != NULL);
    fclose(file);
    return 1e-9 * strtod(text, NULL);
}

static reading take_reading(test_server *server) {
    reading now = {.processor = test_metric(server, "process_cpu_seconds_total"),
                   .time = bench_now()};
    now.ticks = test_reply_metric(server, "hawser_ticks_total");
    now.dropped = test_reply_metric(server, "hawser_dropped_ticks_total");
    now.sent = test_reply_metric(server, "hawser_sent_bytes_total");
    now.received = test_reply_metric(server, "hawser_received_bytes_total");
    now.prompt = test_reply_metric(server, "hawser_tick_lateness_seconds_bucket{le=\"0.004\"}");
    now.first_thread = first_thread_seconds(server);
    return now;
}

static reading measure(test_server *server, bench_player *players, int count) {
    bench_play(players, count, 2);
    reading first = take_reading(server);
    bench_play(players, count, SECONDS);
    reading last = take_reading(server);
    return (reading){last.time - first.time,     last.processor - first.processor,
                     last.ticks - first.ticks,   last.dropped - first.dropped,
                     last.sent - first.sent,     last.received - first.received,
                     last.prompt - first.prompt, last.first_thread - first.first_thread};
}

static void report(const char *name, double value, const char *unit) {
    printf("%-36s %12.4g %s\n", name, value, unit);
}

static void report_goal(const char *name, double value, const char *unit, double most) {
    printf("%-36s %12.4g %s (goal: at most %g%s)\n", name, value, unit, most,
           value > most ? "; MISSED" : "");
}

static void *allocate_counted(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void release_counted(void *held, void *block, size_t size) {
    *(size_t *)held -= size;
    free(block);
}

/* Of the same world as a game would embed it. */
static double bare_world_bytes(void) {
    size_t held = 0;
    hw_scene_def def = hw_scene_default();
    def.text = BENCH_SCENE;
    def.text_size = strlen(BENCH_SCENE);
    hw_scene *scene = NULL;
    hw_world *world = NULL;
    REQUIRE(hw_scene_load(&def, &scene, NULL) == HW_OK);
    hw_world_def settings = hw_world_default();
    hw_scene_settings(scene, &settings);
    settings.allocator = (hw_allocator){allocate_counted, release_counted, &held};
    REQUIRE(hw_scene_create_world(scene, &settings, &world, NULL) == HW_OK);
    hw_world_step(world);
    double bytes = (double)held;
    hw_world_destroy(world);
    hw_scene_destroy(scene);
    return bytes;
}

/* Returns the server's memory before them. */
static double create_worlds(test_server *server, int count) {
    double before = test_metric(server, BENCH_MEMORY);
    for (int number = 0; number < count; number++) bench_create_world(server, number);
    return before;
}

TEST(bench, a_thousand_worlds) {
    enum { WORLDS = 1000 };
    test_server server = START_HOSTING("--max-worlds=1000");
    double empty = create_worlds(&server, WORLDS);
    reading used = measure(&server, NULL, 0);
    double each = (test_metric(&server, BENCH_MEMORY) - empty) / WORLDS;
    report("hosting.worlds.ticks", used.ticks / used.time / WORLDS, "a second in each of 1,000");
    report_goal("hosting.worlds.dropped", test_reply_metric(&server, "hawser_dropped_ticks_total"),
                "ticks", 0);
    report("hosting.worlds.within_4_ms", 100 * used.prompt / used.ticks, "% of ticks");
    report("hosting.worlds.tick", 1e6 * used.processor / used.ticks, "us of processor time");
    report("hosting.worlds.memory", each / 1024, "KiB a world");
    report_goal("hosting.worlds.overhead", (each - bare_world_bytes()) / 1024, "KiB a world", 256);
    test_server_stop(&server);
}

TEST(bench, overloaded_neighbours) {
    enum { WORLDS = 100, HEAVY = 4 };
    test_server server = START_HOSTING("--max-world-mib=1024");
    for (int number = 0; number < HEAVY; number++)
        REQUIRE(test_ask(&server, "POST", "",
                         "world: {sleep: false, substeps: 32}\n"
                         "ropes: [{name: r, length: 4, links: 40, start: {pin: [0, 5, 0]},\n"
                         "         end: {at: [4, 5, 0]}, repeat: {count: 8000}}]") == 201);
    (void)create_worlds(&server, WORLDS);
    (void)measure(&server, NULL, 0);
    double all = test_reply_metric(&server, "hawser_dropped_ticks_total"), dropped = 0;
    for (int number = 0; number < WORLDS; number++) {
        char series[96];
        (void)snprintf(series, sizeof series, "hawser_world_dropped_ticks_total{world=\"%s\"}",
                       bench_world_name(number).text);
        dropped += test_reply_metric(&server, series);
    }
    report("hosting.overload.heavy", all - dropped, "ticks dropped by 4 overloaded worlds");
    report_goal("hosting.overload.neighbours", dropped, "ticks dropped by 100 others", 0);
    test_server_stop(&server);
}

static double bytes_in(const test_path *folder) {
    glob_t files;
    double bytes = 0;
    REQUIRE(glob(test_path_in(folder, "*.hwr").text, 0, NULL, &files) == 0);
    for (size_t index = 0; index < files.gl_pathc; index++) {
        struct stat facts;
        REQUIRE(stat(files.gl_pathv[index], &facts) == 0);
        bytes += (double)facts.st_size;
    }
    globfree(&files);
    return bytes;
}

TEST(bench, recorded_worlds_with_players) {
    enum { WORLDS = 50, PLAYERS = WORLDS * PLAYERS_A_WORLD };
    test_path folder = test_folder_create();
    test_server server = START_HOSTING("--record", folder.text, "--max-clients=1000");
    double empty = create_worlds(&server, WORLDS);
    bench_player players[PLAYERS];
    for (int index = 0; index < PLAYERS; index++)
        players[index] =
            bench_player_join(&server, index / PLAYERS_A_WORLD, index % PLAYERS_A_WORLD);
    reading used = measure(&server, players, PLAYERS);
    CHECK(test_metric(&server, "hawser_clients") == PLAYERS);

    /* By the worlds' own time, so that a machine which drops ticks does not look cheap. */
    double played = used.ticks / 60 * PLAYERS_A_WORLD;
    report("hosting.players.dropped", used.dropped, "ticks");
    report("hosting.players.processor", 1e3 * used.processor / played, "cores for 1,000 players");
    report("hosting.players.socket_thread", 1e3 * used.first_thread / played, "of those cores");
    report("hosting.players.memory",
           (test_reply_metric(&server, BENCH_MEMORY) - empty) / PLAYERS / 1024, "KiB a player");
    report("hosting.players.down", 8e-3 * used.sent / played, "kbit/s a player");
    report("hosting.players.up", 8e-3 * used.received / played, "kbit/s a player");
    report("hosting.players.disk",
           bytes_in(&folder) / (test_reply_metric(&server, "hawser_ticks_total") / 60) / 1024,
           "KiB/s a world");

    double reached[WORLDS], lost = 0;
    for (int number = 0; number < WORLDS; number++)
        reached[number] = test_world_number(&server, bench_world_name(number).text, "tick");
    test_server_free(&server);
    double began = bench_now();
    server = START_HOSTING("--resume", folder.text);
    report("hosting.players.resume", 1e3 * (bench_now() - began) / WORLDS, "ms a world");
    for (int number = 0; number < WORLDS; number++)
        lost =
            fmax(lost, reached[number] - test_resumed_tick(&server, bench_world_name(number).text));
    report_goal("hosting.players.lost", lost / 60, "s at a kill, in the worst world", 1);
    for (int index = 0; index < PLAYERS; index++) hwc_destroy(players[index].client);
    test_server_stop(&server);
    test_folder_remove(&folder);
}
