/* `hawser bench`: measures this machine through the public API. */
#include "cmd/bench.h"

#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* In the same order. */
#define PART_NAMES                                                                                 \
    "hang|million|rivals|wrecking|drape|mixed|state|recording|edits|scenery|wire|tick|crowd"
static bool (*const parts[])(bench_run *run) = {
    bench_paths,  bench_size,  bench_rivals,    bench_wrecking, bench_contact,
    bench_mixing, bench_state, bench_recording, bench_edits,    bench_scenery,
    bench_wire,   bench_tick,  bench_crowd,
};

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

static bool run_parts(bench_run *run, int only) {
    for (int i = 0; i < (int)HW_COUNT_OF(parts); i++) {
        if ((only < 0 || only == i) && !parts[i](run)) return false;
    }
    return true;
}

int bench_main(int argc, char **argv, const struct bench_rival *rival) {
    bench_run run = {.rival = rival};
    uint64_t ropes = 1000;
    bool strict = false;
    const char *path = NULL;
    int only = -1;
    const cmd_option options[] = {
        {"--ropes", "N", "ropes in each workload (default 1000)", .count = &ropes, .min = 1,
         .max = 10000},
        {"--only", PART_NAMES, "run one part", .choice = &only},
        {"--json", NULL, "print one JSON object for each result", .flag = &run.json},
        {"--save", "FILE", "write those objects to a file too", .text = &path},
        {"--strict", NULL, "exit with status 1 if a goal is missed", .flag = &strict},
    };
    const cmd_usage usage = {
        .about = "Measures this machine, and prints each result beside its goal.",
        .options = options,
        .option_count = HW_COUNT_OF(options),
    };
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;

    run.ropes = (uint32_t)ropes;
    if (path != NULL) run.saved = fopen(path, "w");
    if (path != NULL && run.saved == NULL)
        return cmd_fail("cannot write %s: %s", path, strerror(errno));
    bool has_run = run_parts(&run, only);
    if (run.saved != NULL) {
        bool has_failed = ferror(run.saved);
        if (fclose(run.saved) != 0 || has_failed) return cmd_fail("cannot write %s", path);
    }
    if (!has_run) return CMD_BAD_INPUT;
    return strict && run.missed != 0 ? CMD_CHECK_FAILED : CMD_OK;
}

int cmd_bench(int argc, char **argv) {
    return bench_main(argc, argv, NULL);
}
