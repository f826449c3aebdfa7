/* Worlds and players come and go for ten minutes, or SOAK_SECONDS, and memory must stay flat. */
#include "tests/bench/hosting.h"

#include "tests/support/test.h"

#include <glob.h>
#include <stdlib.h>

enum { WORLDS = 20, PLAYERS_A_WORLD = 2, PLAYERS = WORLDS * PLAYERS_A_WORLD, PARTS = 10 };

/* The allocator's free lists take a while to fill. */
enum { SETTLED_PART = 3 };

typedef struct soak {
    test_server server;
    bench_player players[PLAYERS];
    int oldest; /* the worlds are numbered from here on */
    unsigned seed;
} soak;

static void seat(soak *self, int world, int chair) {
    bench_player *player = &self->players[world % WORLDS * PLAYERS_A_WORLD + chair];
    hwc_destroy(player->client);
    *player = bench_player_join(&self->server, world, chair);
}

static void add_world(soak *self, int world) {
    bench_create_world(&self->server, world);
    for (int chair = 0; chair < PLAYERS_A_WORLD; chair++) seat(self, world, chair);
}

static void churn(soak *self) {
    char path[64];
    REQUIRE(test_ask(&self->server, "DELETE", bench_world_name(self->oldest).text, NULL) == 200);
    add_world(self, self->oldest++ + WORLDS);
    seat(self, self->oldest + rand_r(&self->seed) % WORLDS, 0);
    CHECK(test_ask(&self->server, "POST", "wrong", "ropes: [{length: no}]") == 422);
    int paused = self->oldest + rand_r(&self->seed) % WORLDS;
    for (int step = 0; step < 2; step++) {
        (void)snprintf(path, sizeof path, "%s/%s", bench_world_name(paused).text,
                       step == 0 ? "pause" : "resume");
        CHECK(test_ask(&self->server, "POST", path, NULL) == 200);
        bench_play(self->players, PLAYERS, 0.125);
    }
}

static size_t count_open_files(const soak *self) {
    char pattern[64];
    glob_t found;
    (void)snprintf(pattern, sizeof pattern, "/proc/%d/fd/*", (int)self->server.process.pid);
    REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(soak, memory_stays_flat) {
    const char *given = getenv("SOAK_SECONDS");
    double seconds = given ? strtod(given, NULL) : 600;
    REQUIRE(seconds >= PARTS && seconds <= 1e6);
    test_allow_seconds((unsigned)seconds + 120);
    test_path folder = test_folder_create();
    soak self = {
        .server = START_HOSTING("--record", folder.text, "--split-minutes=0.05", "--keep-mib=20"),
        .seed = 1};
    for (int world = 0; world < WORLDS; world++) add_world(&self, world);
    double began = bench_now(), memory[PARTS] = {0}, files[PARTS] = {0};
    for (int part = 0; part < PARTS; part++) {
        int samples = 0;
        for (; samples == 0 || bench_now() < began + seconds * (part + 1) / PARTS; samples++) {
            churn(&self);
            memory[part] += test_metric(&self.server, BENCH_MEMORY);
            files[part] += (double)count_open_files(&self);
        }
        memory[part] /= samples;
        files[part] /= samples;
        printf("%6.0f s  %7.2f MiB  %5.1f files  %6d worlds  %6.0f joins\n", bench_now() - began,
               memory[part] / (1 << 20), files[part], self.oldest + WORLDS,
               test_reply_metric(&self.server, "hawser_joins_total"));
        (void)fflush(stdout);
    }
    CHECK_AT_MOST(memory[PARTS - 1], 1.05 * memory[SETTLED_PART]);
    CHECK_AT_MOST(files[PARTS - 1], files[SETTLED_PART] + 2);
    CHECK(test_metric(&self.server, "hawser_recording_errors_total") == 0);
    for (int index = 0; index < PLAYERS; index++) hwc_destroy(self.players[index].client);
    test_server_stop(&self.server);
    test_folder_remove(&folder);
}
