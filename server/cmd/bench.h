/* What the parts of `hawser bench` share: the workload, the clock and the table of results. */
#ifndef HAWSER_CMD_BENCH_H
#define HAWSER_CMD_BENCH_H

#include <hawser/hawser.h>

typedef struct bench_run {
    bool json;
    uint32_t ropes;
    int missed; /* goals */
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

/* Seconds of processor time that this thread has used. */
double bench_seconds(void);

typedef struct bench_memory {
    size_t bytes, peak_bytes, allocations;
} bench_memory;

hw_allocator bench_allocator(bench_memory *memory);

enum { BENCH_HANG_LINKS = 40, BENCH_HANG_PARTICLES = BENCH_HANG_LINKS + 1 };

/* Ropes of 1.5 m between pins 1 m apart, let go from a V and never asleep. NULL once it has
 * printed why not. */
hw_world *bench_hang_world(hw_world_def def, uint32_t ropes);

/* Each is false once it has printed why it could not run. */
bool bench_stepping(bench_run *run);
bool bench_state(bench_run *run);
bool bench_recording(bench_run *run);
bool bench_contact(bench_run *run);

#endif
