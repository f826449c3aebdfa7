/* The cost, memory and accuracy of stepping hanging ropes, on each SIMD path and each solver.
 *
 * The contenders take turns tick by tick, so that a busy spell on the machine slows them alike.
 * The whole run is repeated, and each tick counts at its fastest. */
#include "cmd/bench.h"

#include "cmd/cmd.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_CONTENDERS = 8,
    FLOAT_TICKS = 90,
    FIXED_TICKS = 10,
    REPEATS = 3,
    XPBD_SUBSTEPS = 128,
    XPBD_ROPES = 64
};

typedef struct contender {
    char name[32];
    hw_world_def def;
    uint32_t ropes;
    hw_world *world;
    bench_memory memory;
    double tick_seconds[FLOAT_TICKS];
    double nanoseconds, worst_stretch;
    size_t bytes, tick_allocations;
    uint64_t hash;
} contender;

typedef struct race {
    contender entries[MAX_CONTENDERS];
    int count, ticks;
} race;

static void enter(race *field, const char *group, const char *name, hw_world_def def,
                  uint32_t ropes) {
    contender *entry = &field->entries[field->count++];
    *entry = (contender){.def = def, .ropes = ropes};
    entry->def.allocator = bench_allocator(&entry->memory);
    (void)snprintf(entry->name, sizeof entry->name, "hang.%s.%s", group, name);
    for (int tick = 0; tick < field->ticks; tick++) entry->tick_seconds[tick] = INFINITY;
}

static double worst_stretch(const hw_world *world) {
    double worst = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        hw_rope_describe(world, rope, &info);
        worst = fmax(worst, 100 * (hw_rope_length(world, rope) / info.rest_length - 1));
    }
    return worst;
}

static void time_tick(contender *entry, int tick, bool measure_stretch) {
    size_t allocations = entry->memory.allocations;
    double start = bench_seconds();
    hw_world_step(entry->world);
    entry->tick_seconds[tick] = fmin(entry->tick_seconds[tick], bench_seconds() - start);
    entry->tick_allocations += entry->memory.allocations - allocations;
    if (measure_stretch)
        entry->worst_stretch = fmax(entry->worst_stretch, worst_stretch(entry->world));
}

static bool run_once(race *field, bool measure_stretch) {
    contender *first = field->entries, *end = first + field->count;
    bool built = true;
    for (contender *entry = first; entry < end; entry++) {
        entry->world = built ? bench_hang_world(entry->def, entry->ropes) : NULL;
        built = entry->world != NULL;
    }
    for (int tick = 0; built && tick < field->ticks; tick++) {
        for (contender *entry = first; entry < end; entry++)
            time_tick(entry, tick, measure_stretch);
    }
    for (contender *entry = first; entry < end && entry->world != NULL; entry++) {
        entry->bytes = entry->memory.bytes;
        entry->hash = hw_world_hash(entry->world);
        hw_world_destroy(entry->world);
    }
    return built;
}

static void report(bench_run *run, const contender *entry, bench_result result) {
    char name[96];
    (void)snprintf(name, sizeof name, "%.31s.%s", entry->name, result.name);
    result.name = name;
    bench_report(run, result);
}

static bool run_race(bench_run *run, race *field) {
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        if (!run_once(field, repeat == 0)) return false;
    }
    for (contender *entry = field->entries; entry < field->entries + field->count; entry++) {
        double seconds = 0;
        for (int tick = 0; tick < field->ticks; tick++) seconds += entry->tick_seconds[tick];
        entry->nanoseconds = 1e9 * seconds / field->ticks / entry->ropes / BENCH_HANG_PARTICLES;
        report(run, entry,
               (bench_result){"time", entry->nanoseconds, "ns per particle per tick", BENCH_NO_GOAL,
                              0});
    }
    return true;
}

static bool race_paths(bench_run *run, hw_numbers numbers) {
    bool is_float = numbers == HW_NUMBERS_FLOAT;
    race field = {.ticks = is_float ? FLOAT_TICKS : FIXED_TICKS};
    hw_world_def def = hw_world_default();
    def.numbers = numbers;
    for (def.simd = HW_SIMD_SCALAR; hw_simd_name(def.simd) != NULL; def.simd++) {
        if (hw_simd_available(def.simd))
            enter(&field, hw_numbers_name(numbers), hw_simd_name(def.simd), def, run->ropes);
    }
    if (!run_race(run, &field)) return false;

    const contender *scalar = field.entries, *widest = &field.entries[field.count - 1];
    for (const contender *entry = scalar + 1; entry <= widest; entry++) {
        if (entry->hash != scalar->hash)
            return cmd_fail("%s and %s gave different hashes", entry->name, scalar->name) == CMD_OK;
        double goal = !is_float                           ? 0
                      : entry->def.simd == HW_SIMD_AVX512 ? 10
                      : entry->def.simd == HW_SIMD_AVX2   ? 5
                                                          : 0;
        report(run, entry,
               (bench_result){"speed", scalar->nanoseconds / entry->nanoseconds, "times one lane",
                              goal > 0 ? BENCH_AT_LEAST : BENCH_NO_GOAL, goal});
    }
    double bytes = (double)widest->bytes / widest->ropes / BENCH_HANG_PARTICLES;
    report(run, widest,
           (bench_result){"stretch", widest->worst_stretch, "% at worst", BENCH_AT_MOST, 0.01});
    report(run, widest,
           (bench_result){"memory", bytes, "bytes per particle",
                          is_float ? BENCH_AT_MOST : BENCH_NO_GOAL, 128});
    report(run, widest,
           (bench_result){"allocations", (double)widest->tick_allocations, "in all ticks",
                          BENCH_AT_MOST, 0});
    return true;
}

/* Verlet at its default, and XPBD at about the substeps that it needs to be as accurate. */
static bool race_baselines(bench_run *run) {
    race field = {.ticks = FLOAT_TICKS};
    hw_world_def def = hw_world_default();
    def.solver = HW_SOLVER_VERLET;
    enter(&field, "verlet", "8_passes", def, run->ropes);
    def.solver = HW_SOLVER_XPBD;
    def.substeps = XPBD_SUBSTEPS;
    enter(&field, "xpbd", "128_substeps", def, run->ropes < XPBD_ROPES ? run->ropes : XPBD_ROPES);
    if (!run_race(run, &field)) return false;
    for (const contender *entry = field.entries; entry < field.entries + field.count; entry++) {
        report(run, entry,
               (bench_result){"stretch", entry->worst_stretch, "% at worst", BENCH_NO_GOAL, 0});
    }
    return true;
}

bool bench_stepping(bench_run *run) {
    return race_paths(run, HW_NUMBERS_FLOAT) && race_paths(run, HW_NUMBERS_FIXED) &&
           race_baselines(run);
}
