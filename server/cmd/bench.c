/* `hawser bench`: measures this machine through the public API. */
#include "cmd/bench.h"

#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/options.h"

#include <math.h>
#include <stdlib.h>

enum { ONLY_HANG, ONLY_DRAPE };

static void *allocate_counted(void *user, size_t size) {
    bench_memory *memory = user;
    void *block = malloc(size);
    if (block == NULL) return NULL;
    memory->allocations++;
    memory->bytes += size;
    if (memory->bytes > memory->peak_bytes) memory->peak_bytes = memory->bytes;
    return block;
}

static void release_counted(void *user, void *block, size_t size) {
    ((bench_memory *)user)->bytes -= size;
    free(block);
}

hw_allocator bench_allocator(bench_memory *memory) {
    return (hw_allocator){allocate_counted, release_counted, memory};
}

static hw_status add_hanging_rope(hw_world *world, uint32_t index) {
    /* Each faces another way, so that no axis is idle and no two ropes have the same numbers. */
    hw_vec3 start = {2.0 * (index & 127), 0, 2.0 * (index >> 7)};
    double x = cos(index), z = sin(index);
    hw_via bottom = {.point =
                         hw_end_free((hw_vec3){start.x + x / 2, -sqrt(0.3125), start.z + z / 2})};
    hw_rope_def def = hw_rope_default();
    def.length = 1.5;
    def.links = BENCH_HANG_LINKS;
    def.start = hw_end_pin(start);
    def.end = hw_end_pin((hw_vec3){start.x + x, 0, start.z + z});
    def.via = &bottom;
    def.via_count = 1;
    return hw_rope_create(world, &def, NULL);
}

hw_world *bench_hang_world(hw_world_def def, uint32_t ropes) {
    hw_world *world;
    hw_error error;
    def.sleep = false;
    if (hw_world_create(&def, &world, &error) != HW_OK) {
        cmd_fail("%s", error.message);
        return NULL;
    }
    for (uint32_t i = 0; i < ropes; i++) {
        if (add_hanging_rope(world, i) == HW_OK) continue;
        cmd_fail("%s", hw_world_error(world));
        hw_world_destroy(world);
        return NULL;
    }
    return world;
}

int cmd_bench(int argc, char **argv) {
    bench_run run = {0};
    uint64_t ropes = 1000;
    bool strict = false;
    int only = -1;
    const cmd_option options[] = {
        {"--ropes", "N", "ropes in the workload (default 1000)", .count = &ropes, .min = 1,
         .max = 100000},
        {"--only", "hang|drape", "run one workload", .choice = &only},
        {"--json", NULL, "print one JSON object for each result", .flag = &run.json},
        {"--strict", NULL, "exit with status 1 if a goal is missed", .flag = &strict},
    };
    const cmd_usage usage = {
        .about = "Measures this machine, on one core, with ropes that hang between two pins, "
                 "and ropes that drape over colliders.",
        .options = options,
        .option_count = HW_COUNT_OF(options),
    };
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;

    run.ropes = (uint32_t)ropes;
    if (only != ONLY_DRAPE && !(bench_stepping(&run) && bench_state(&run) && bench_recording(&run)))
        return CMD_BAD_INPUT;
    if (only != ONLY_HANG && !bench_contact(&run)) return CMD_BAD_INPUT;
    return strict && run.missed != 0 ? CMD_CHECK_FAILED : CMD_OK;
}
