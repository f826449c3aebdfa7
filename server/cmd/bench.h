/* What the parts of `hawser bench` share: the clock and the table of results. */
#ifndef HAWSER_CMD_BENCH_H
#define HAWSER_CMD_BENCH_H

#include "cmd/bench_workloads.h"

#include <stdio.h>

typedef struct bench_run {
    bool json;
    FILE *saved; /* gets the JSON too; may be NULL */
    uint32_t ropes;
    int missed;                      /* goals */
    const struct bench_rival *rival; /* may be NULL */
} bench_run;

typedef enum bench_bound { BENCH_NO_GOAL, BENCH_AT_MOST, BENCH_AT_LEAST } bench_bound;

typedef struct bench_result {
    const char *name; /* words joined by dots, as scripts see it */
    double value;
    const char *unit;
    bench_bound bound;
    double goal;
} bench_result;

void bench_report(bench_run *run, bench_result result);

/* A result that is left out of the table. */
void bench_note(const bench_run *run, bench_result result);

/* Seconds of processor time that this thread has used, and seconds that have passed. */
double bench_seconds(void);
double bench_wall_seconds(void);

typedef struct bench_memory {
    size_t bytes, peak_bytes, allocations;
} bench_memory;

hw_allocator bench_allocator(bench_memory *memory);

/* The subcommand, beside another engine if `rival` is not NULL. */
int bench_main(int argc, char **argv, const struct bench_rival *rival);

/* Each is false once it has printed why it could not run. */
bool bench_paths(bench_run *run);
bool bench_size(bench_run *run);
bool bench_rivals(bench_run *run);
bool bench_wrecking(bench_run *run);
bool bench_mixing(bench_run *run);
bool bench_state(bench_run *run);
bool bench_recording(bench_run *run);
bool bench_edits(bench_run *run);
bool bench_scenery(bench_run *run);
bool bench_contact(bench_run *run);
bool bench_wire(bench_run *run);
bool bench_tick(bench_run *run);
bool bench_crowd(bench_run *run);

#endif
