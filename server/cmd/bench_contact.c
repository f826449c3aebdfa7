/* The cost of ropes in contact: by itself, at ten times the size, and asleep.
 *
 * As in bench_stepping.c, the worlds take turns, and each tick counts at its fastest. */
#include "cmd/bench.h"

#include "cmd/cmd.h"
#include "cmd/drape.h"

#include <math.h>

enum { REPEATS = 2, MOST_SETTLING_TICKS = 1200 };
enum { MOVING, TENFOLD, SLEEPING, WORLD_COUNT };

typedef struct race {
    hw_world *worlds[WORLD_COUNT];
    double tick_seconds[WORLD_COUNT][DRAPE_TICKS];
    uint32_t asleep;
    uint64_t lost_contacts;
} race;

static uint32_t count_asleep(const hw_world *world, uint64_t *lost_contacts) {
    uint32_t asleep = 0;
    *lost_contacts = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        hw_rope_describe(world, rope, &info);
        asleep += info.asleep;
        *lost_contacts += info.lost_contacts;
    }
    return asleep;
}

static bool build(race *field, int which, uint32_t ropes) {
    hw_world_def def = hw_world_default();
    def.sleep = which == SLEEPING;
    hw_error error;
    hw_world_destroy(field->worlds[which]);
    if (drape_create_world(&def, ropes, &field->worlds[which], &error) == HW_OK) return true;
    cmd_fail("%s", error.message);
    return false;
}

static void settle(race *field) {
    hw_world *world = field->worlds[SLEEPING];
    while (field->asleep < hw_rope_count(world) && hw_world_tick(world) < MOST_SETTLING_TICKS) {
        hw_world_step(world);
        field->asleep = count_asleep(world, &field->lost_contacts);
    }
}

static bool run_race(race *field, uint32_t ropes) {
    if (!build(field, SLEEPING, ropes)) return false;
    settle(field);
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (!build(field, MOVING, ropes) || !build(field, TENFOLD, 10 * ropes)) return false;
        for (int turn = 0; turn < DRAPE_TICKS * WORLD_COUNT; turn++) {
            double *best = &field->tick_seconds[turn % WORLD_COUNT][turn / WORLD_COUNT];
            double start = bench_seconds();
            hw_world_step(field->worlds[turn % WORLD_COUNT]);
            *best = fmin(repeat > 0 ? *best : INFINITY, bench_seconds() - start);
        }
    }
    (void)count_asleep(field->worlds[MOVING], &field->lost_contacts);
    return true;
}

static void report(bench_run *run, const race *field) {
    double seconds[WORLD_COUNT] = {0};
    for (int which = 0; which < WORLD_COUNT; which++) {
        for (int tick = 0; tick < DRAPE_TICKS; tick++)
            seconds[which] += field->tick_seconds[which][tick];
    }
    double nanoseconds = 1e9 * seconds[MOVING] / DRAPE_TICKS / run->ropes / DRAPE_PARTICLES;
    const bench_result results[] = {
        {"drape.time", nanoseconds, "ns per particle per tick", BENCH_NO_GOAL, 0},
        {"drape.lost_contacts", (double)field->lost_contacts, "in all ticks", BENCH_AT_MOST, 0},
        {"drape.tenfold.cost", seconds[TENFOLD] / seconds[MOVING], "times as much", BENCH_AT_MOST,
         13},
        {"drape.settled.asleep", 100.0 * field->asleep / run->ropes, "% of ropes", BENCH_NO_GOAL,
         0},
        {"drape.settled.cost", 100 * seconds[SLEEPING] / seconds[MOVING], "% of moving ropes",
         BENCH_AT_MOST, 2},
    };
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++) bench_report(run, results[i]);
}

bool bench_contact(bench_run *run) {
    race field = {0};
    bool has_run = run_race(&field, run->ropes);
    if (has_run) report(run, &field);
    for (int which = 0; which < WORLD_COUNT; which++) hw_world_destroy(field.worlds[which]);
    return has_run;
}
