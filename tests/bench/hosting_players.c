#include "tests/bench/hosting.h"

#include "tests/support/test.h"

#include <math.h>
#include <time.h>
#include <unistd.h>

double bench_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bench_name bench_world_name(int number) {
    bench_name name;
    (void)snprintf(name.text, sizeof name.text, "w%d", number);
    return name;
}

void bench_create_world(test_server *server, int number) {
    REQUIRE(test_ask(server, "POST", bench_world_name(number).text, BENCH_SCENE) == 201);
}

bench_player bench_player_join(const test_server *server, int world, int rope) {
    bench_name name = bench_world_name(world);
    bench_player player = {.rope = rope};
    hwc_def def = hwc_default();
    def.world = name.text;
    def.role = HWC_PLAYER;
    def.connect_timeout = 60;
    REQUIRE(hwc_connect(&def, server->udp, &player.client, NULL) == HWC_OK);
    return player;
}

static void play_frame(bench_player *player, double now) {
    char name[16];
    hwc_rope_id rope;
    if (!player->client || hwc_poll(player->client, 0) != HWC_CONNECTED) return;
    for (hwc_result result = {0}; hwc_next_result(player->client, &result);)
        CHECK(result.status == HWC_OK);
    if (player->hand != 0) {
        hwc_vec3 to = {0.5 + cos(2 * now), 3 + 0.5 * sin(2 * now), player->rope};
        CHECK(hwc_drag_hand(player->client, player->hand, to) == HWC_OK);
        return;
    }
    (void)snprintf(name, sizeof name, "rope.%d", player->rope);
    if (!hwc_rope_find(player->client, name, &rope)) return;
    CHECK(hwc_set_focus(player->client, (hwc_vec3){0, 3, player->rope}) == HWC_OK);
    CHECK(hwc_grab_rope(player->client, rope, 3, &player->hand) == HWC_OK);
}

void bench_play(bench_player *players, int count, double seconds) {
    double end = bench_now() + seconds;
    for (double now; (now = bench_now()) < end;) {
        for (int index = 0; index < count; index++) play_frame(&players[index], now);
        double left = now + 1.0 / 60 - bench_now();
        if (left > 0) usleep((useconds_t)(1e6 * left));
    }
}
