/* The cost of ropes in contact: by itself, at ten times the size, and asleep.
 *
 * The worlds take turns tick by tick, so that a busy spell on the machine slows them alike. */
#include "cmd/bench.h"

#include "cmd/cmd.h"
#include "cmd/drape.h"

#include <math.h>

/* The large world runs for the first second only, in which the ropes fall and land. */
enum { TENFOLD_TICKS = 60, MOST_SETTLING_TICKS = 600 };
enum { MOVING, TENFOLD, SLEEPING, WORLD_COUNT };

typedef struct race {
    hw_world *worlds[WORLD_COUNT];
    double seconds[WORLD_COUNT];
    double tenfold_cost;
} race;

typedef struct tally {
    uint64_t asleep, lost_contacts;
} tally;

static tally count(const hw_world *world) {
    tally sum = {0};
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        hw_rope_describe(world, rope, &info);
        sum.asleep += info.asleep;
        sum.lost_contacts += info.lost_contacts;
    }
    return sum;
}

static bool build(race *field, int which, uint32_t ropes) {
    hw_world_def def = hw_world_default();
    def.sleep = which == SLEEPING;
    hw_error error;
    if (drape_create_world(&def, ropes, &field->worlds[which], &error) == HW_OK) return true;
    cmd_fail("%s", error.message);
    return false;
}

/* Ropes that still move at the end are removed, so that only sleepers are timed. */
static void settle(hw_world *world) {
    while (count(world).asleep < hw_rope_count(world) && hw_world_tick(world) < MOST_SETTLING_TICKS)
        hw_world_step(world);
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        hw_rope_describe(world, rope, &info);
        if (!info.asleep) (void)hw_rope_remove(world, rope);
    }
    hw_world_step(world);
}

static void time_tick(race *field, int which) {
    double start = bench_seconds();
    hw_world_step(field->worlds[which]);
    field->seconds[which] += bench_seconds() - start;
}

static void run_race(race *field) {
    settle(field->worlds[SLEEPING]);
    for (int tick = 0; tick < DRAPE_TICKS; tick++) {
        time_tick(field, MOVING);
        time_tick(field, SLEEPING);
        if (tick >= TENFOLD_TICKS) continue;
        time_tick(field, TENFOLD);
        field->tenfold_cost = field->seconds[TENFOLD] / field->seconds[MOVING];
    }
}

static void report(bench_run *run, const race *field) {
    double sleepers = (double)count(field->worlds[SLEEPING]).asleep;
    double lost_contacts = (double)count(field->worlds[MOVING]).lost_contacts;
    double moving_rope = field->seconds[MOVING] / run->ropes;
    double sleeping_rope = sleepers > 0 ? field->seconds[SLEEPING] / sleepers : INFINITY;
    const bench_result results[] = {
        {"drape.time", 1e9 * moving_rope / DRAPE_TICKS / DRAPE_PARTICLES,
         "ns per particle per tick", BENCH_NO_GOAL, 0},
        {"drape.lost_contacts", lost_contacts, "in all ticks", BENCH_AT_MOST, 0},
        {"drape.tenfold.cost", field->tenfold_cost, "times as much", BENCH_AT_MOST, 13},
        {"drape.asleep.share", 100 * sleepers / run->ropes, "% of ropes within 10 s", BENCH_NO_GOAL,
         0},
        {"drape.asleep.cost", 100 * sleeping_rope / moving_rope, "% of a moving rope",
         BENCH_AT_MOST, 2},
    };
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++) bench_report(run, results[i]);
}

bool bench_contact(bench_run *run) {
    race field = {0};
    bool is_built = build(&field, MOVING, run->ropes) && build(&field, TENFOLD, 10 * run->ropes) &&
                    build(&field, SLEEPING, run->ropes);
    if (is_built) {
        run_race(&field);
        report(run, &field);
    }
    for (int which = 0; which < WORLD_COUNT; which++) hw_world_destroy(field.worlds[which]);
    return is_built;
}
