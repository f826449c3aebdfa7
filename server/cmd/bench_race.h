/* Times several worlds in one run.
 *
 * They take turns tick by tick, so that a busy spell on the machine slows them alike. The whole run
 * is repeated, and each tick counts at its fastest. */
#ifndef HAWSER_CMD_BENCH_RACE_H
#define HAWSER_CMD_BENCH_RACE_H

#include "cmd/bench.h"

/* Another engine. It copies a world, and takes its substeps and passes. */
typedef struct bench_rival {
    const char *name;
    void *(*open)(const hw_world *model);
    void (*step)(void *copy);
    double (*stretch)(const void *copy); /* as a share of its length, of the worst rope */
    size_t (*close)(void *copy);         /* returns the bytes that it held */
} bench_rival;

typedef struct bench_entry {
    char name[48];
    const bench_workload *workload;
    hw_world_def def;
    uint32_t ropes;
    int ticks;
    const bench_rival *rival; /* NULL for Hawser */
    bool by_wall_clock;

    /* The results. */
    double nanoseconds; /* for each particle in each tick */
    double stretch;     /* per cent, of the worst rope at its worst */
    double particles, bytes, tick_allocations, lost_contacts;
    uint64_t hash;

    /* The race's own. */
    hw_world *world;
    void *copy;
    bench_memory memory;
    double tick_seconds[BENCH_MOST_TICKS];
} bench_entry;

/* With default settings, and never asleep. Its name is the workload's, a dot and `label`. */
bench_entry bench_enter(const bench_workload *workload, const char *label, uint32_t ropes);

/* False once it has printed why it could not run. */
bool bench_race(bench_entry *entries, int count, int repeats);

/* Reports a result under an entry's name. */
void bench_report_on(bench_run *run, const bench_entry *entry, bench_result result);

/* Its time, stretch and memory. With `is_judged`, the workload's stretch is a goal. */
void bench_report_entry(bench_run *run, const bench_entry *entry, bool is_judged);

#endif
