/* The worlds that the benchmark steps. */
#ifndef HAWSER_CMD_BENCH_WORKLOADS_H
#define HAWSER_CMD_BENCH_WORKLOADS_H

#include <hawser/hawser.h>

typedef struct bench_workload {
    const char *name;
    int ticks;
    double stretch; /* the most per cent that counts as accurate; 0 if none is asked for */
    hw_status (*add)(hw_world *world, uint32_t index, uint32_t ropes);
    hw_status (*edit)(hw_world *world, uint32_t ropes); /* before each tick; may be NULL */
} bench_workload;

enum { BENCH_HANG_LINKS = 40, BENCH_HANG_PARTICLES = BENCH_HANG_LINKS + 1, BENCH_MOST_TICKS = 180 };

enum { BENCH_LOAD = 1000 }; /* kg on the free end of any rope that starts at a pin */

/* docs/performance.md describes them. */
extern const bench_workload bench_hang, bench_loads, bench_balls, bench_drape, bench_mixed;
extern const bench_workload bench_drape_particles; /* with `collision: fast` */

/* NULL once it has printed why not. */
hw_world *bench_world(const bench_workload *workload, const hw_world_def *def, uint32_t ropes);

/* The same for `hang`, and never asleep. */
hw_world *bench_hang_world(hw_world_def def, uint32_t ropes);

#endif
