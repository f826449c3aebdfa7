/* Steps one of the benchmark's workloads and nothing else, for callgrind or a profiler. Prints the
 * SIMD path that it took. */
#include "cmd/bench_workloads.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int step(const bench_workload *workload, uint32_t ropes, hw_numbers numbers) {
    hw_world_def def = hw_world_default();
    def.sleep = false;
    def.numbers = numbers;
    hw_world *world = bench_world(workload, &def, ropes);
    if (world == NULL) return 2;
    bool works = true;
    for (int tick = 0; works && tick < workload->ticks; tick++) {
        works = workload->edit == NULL || workload->edit(world, ropes) == HW_OK;
        hw_world_step(world);
    }
    hw_world_settings(world, &def);
    puts(works ? hw_simd_name(def.simd) : hw_world_error(world));
    hw_world_destroy(world);
    return works ? 0 : 2;
}

int main(int argc, char **argv) {
    const bench_workload *const all[] = {&bench_hang, &bench_loads, &bench_balls, &bench_drape,
                                         &bench_mixed};
    unsigned long ropes = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    bool is_fixed = argc > 3 && strcmp(argv[3], "fixed") == 0;
    for (size_t i = 0; ropes > 0 && ropes <= HW_MAX_ROPES && i < HW_COUNT_OF(all); i++) {
        if (strcmp(argv[1], all[i]->name) == 0)
            return step(all[i], (uint32_t)ropes, is_fixed ? HW_NUMBERS_FIXED : HW_NUMBERS_FLOAT);
    }
    fputs("usage: bench-steps hang|loads|balls|drape|mixed ROPES [fixed]\n", stderr);
    return 2;
}
