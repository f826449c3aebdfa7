/* What the benchmarks of a whole server share: its worlds, and its players. */
#ifndef HAWSER_TESTS_BENCH_HOSTING_H
#define HAWSER_TESTS_BENCH_HOSTING_H

#include "tests/support/operator.h"

/* 10 ropes of 21 particles at 60 Hz, which gusts keep moving. */
#define BENCH_SCENE                                                                                \
    "world: {sleep: false, wind: {velocity: [3, 0, 1], gusts: 4, seed: 1}}\n"                      \
    "ropes:\n"                                                                                     \
    "  - {name: rope, length: 4, links: 20, start: {pin: [0, 5, 0]}, end: {at: [3, 2.4, 0]},\n"    \
    "     repeat: {count: 10, step: [0, 0, 1]}}\n"

#define BENCH_MEMORY "process_resident_memory_bytes"

double bench_now(void);

typedef struct bench_name {
    char text[32];
} bench_name;

bench_name bench_world_name(int number);
void bench_create_world(test_server *server, int number);

/* It takes hold of a rope, and from then on moves its hand in a circle. */
typedef struct bench_player {
    hwc_client *client; /* NULL for none */
    int rope;
    uint64_t hand;
} bench_player;

/* Does not wait for the server. */
bench_player bench_player_join(const test_server *server, int world, int rope);

/* At 60 frames a second. */
void bench_play(bench_player *players, int count, double seconds);

#endif
