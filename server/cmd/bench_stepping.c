/* Hanging ropes on each SIMD path and in a large world, and other workloads against them. */
#include "cmd/bench_race.h"

#include "base/memory.h"
#include "cmd/cmd.h"
#include "host/pool.h"

enum { MOST_PATHS = 4, SHORT_RUN = 30, LARGE_FACTOR = 25 };

static bool have_one_hash(const bench_entry *a, const bench_entry *b) {
    return a->hash == b->hash ||
           cmd_fail("%s and %s gave different hashes", a->name, b->name) == CMD_OK;
}

static void report_cost(bench_run *run, const bench_entry *entry, const bench_entry *against,
                        const char *unit, double goal) {
    bench_report_on(run, entry,
                    (bench_result){"cost", entry->nanoseconds / against->nanoseconds, unit,
                                   BENCH_AT_MOST, goal});
}

static bool race_paths(bench_run *run, hw_numbers numbers) {
    bool is_float = numbers == HW_NUMBERS_FLOAT;
    bench_entry entries[MOST_PATHS + 1];
    int count = 0;
    for (hw_simd simd = HW_SIMD_SCALAR; hw_simd_name(simd) != NULL; simd++) {
        if (!hw_simd_available(simd)) continue;
        char label[24];
        (void)snprintf(label, sizeof label, "%s.%s", hw_numbers_name(numbers), hw_simd_name(simd));
        bench_entry *entry = &entries[count++];
        *entry = bench_enter(&bench_hang, label, run->ropes);
        entry->def.numbers = numbers;
        entry->def.simd = simd;
        if (!is_float) entry->ticks = SHORT_RUN;
    }
    if (count == 0) return true;
    const bench_entry *scalar = entries, *widest = &entries[count - 1];
    entries[count] = bench_enter(&bench_hang, "float", run->ropes);
    entries[count].ticks = SHORT_RUN;
    if (!bench_race(entries, count + !is_float, is_float ? 3 : 2)) return false;

    for (const bench_entry *entry = scalar; entry <= widest; entry++) {
        if (!have_one_hash(entry, scalar)) return false;
        bench_report_entry(run, entry, entry == widest);
        hw_simd simd = entry->def.simd;
        double goal = !is_float ? 0 : simd == HW_SIMD_AVX512 ? 12 : simd == HW_SIMD_AVX2 ? 6 : 0;
        if (entry == scalar) continue;
        bench_report_on(run, entry,
                        (bench_result){"speed", scalar->nanoseconds / entry->nanoseconds,
                                       "times one lane", goal > 0 ? BENCH_AT_LEAST : BENCH_NO_GOAL,
                                       goal});
    }
    if (!is_float) report_cost(run, widest, &entries[count], "times float", 12);
    bench_report_on(
        run, widest,
        (bench_result){"allocations", widest->tick_allocations, "in all ticks", BENCH_AT_MOST, 0});
    return true;
}

bool bench_paths(bench_run *run) {
    return race_paths(run, HW_NUMBERS_FLOAT) && race_paths(run, HW_NUMBERS_FIXED);
}

static void report_large(bench_run *run, const bench_entry *large, const bench_entry *small) {
    double tick = large->nanoseconds * large->particles / 1e6;
    bool should_fit = hw_simd_available(HW_SIMD_AVX512);
    const bench_result results[] = {
        {"time", large->nanoseconds, "ns per particle per tick", BENCH_NO_GOAL, 0},
        {"memory", large->bytes / large->particles, "bytes per particle", BENCH_AT_MOST, 96},
        {"tick", tick, "ms", should_fit ? BENCH_AT_MOST : BENCH_NO_GOAL, 16.67},
    };
    for (size_t i = 0; i < HW_COUNT_OF(results); i++) bench_report_on(run, large, results[i]);
    report_cost(run, large, small, "times hang's", 1.3);
}

/* The small world runs by itself, or the large ones would push it out of the cache. */
bool bench_size(bench_run *run) {
    hw_pool *pool;
    hw_error error;
    if (hw_pool_create(2, &pool, &error) != HW_OK) return cmd_fail("%s", error.message) == CMD_OK;
    enum { SMALL, LARGE, ONE_THREAD, TWO_THREADS };
    bench_entry entries[] = {
        bench_enter(&bench_hang, "small", run->ropes),
        bench_enter(&bench_hang, "million", LARGE_FACTOR * run->ropes),
        bench_enter(&bench_hang, "one_thread", LARGE_FACTOR * run->ropes),
        bench_enter(&bench_hang, "two_threads", LARGE_FACTOR * run->ropes),
    };
    for (int i = ONE_THREAD; i <= TWO_THREADS; i++) {
        entries[i].ticks = SHORT_RUN;
        entries[i].by_wall_clock = true;
    }
    entries[TWO_THREADS].def.jobs = hw_pool_jobs(pool);
    bool has_run = bench_race(&entries[SMALL], 1, 2) && bench_race(&entries[LARGE], 1, 2) &&
                   bench_race(&entries[ONE_THREAD], 2, 2);
    hw_pool_destroy(pool);
    if (!has_run || !have_one_hash(&entries[ONE_THREAD], &entries[TWO_THREADS])) return false;
    report_large(run, &entries[LARGE], &entries[SMALL]);
    double speed = entries[ONE_THREAD].nanoseconds / entries[TWO_THREADS].nanoseconds;
    bench_report_on(run, &entries[TWO_THREADS],
                    (bench_result){"speed", speed, "times one thread", BENCH_AT_LEAST, 1.7});
    return true;
}

static bool race_against_hang(bench_run *run, const bench_workload *workload, double goal) {
    bench_entry entries[] = {bench_enter(workload, "float", run->ropes),
                             bench_enter(&bench_hang, "float", run->ropes)};
    if (!bench_race(entries, 2, 2)) return false;
    bench_report_entry(run, entries, true);
    report_cost(run, entries, &entries[1], "times hang's", goal);
    return true;
}

bool bench_wrecking(bench_run *run) {
    return race_against_hang(run, &bench_loads, 2) && race_against_hang(run, &bench_balls, 3);
}

bool bench_mixing(bench_run *run) {
    return race_against_hang(run, &bench_mixed, 2);
}
