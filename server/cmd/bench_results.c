/* The benchmark's clocks, and its table of results. */
#include "cmd/bench.h"

#include "cmd/json.h"
#include "host/system.h"

static bool is_met(bench_result result) {
    return result.bound == BENCH_NO_GOAL ||
           (result.bound == BENCH_AT_MOST ? result.value <= result.goal
                                          : result.value >= result.goal);
}

static void write_json(FILE *out, bench_result result) {
    fprintf(out, "{\"name\": \"%s\", \"value\": ", result.name);
    cmd_json_number(out, result.value);
    fprintf(out, ", \"unit\": \"%s\"", result.unit);
    if (result.bound != BENCH_NO_GOAL) {
        fprintf(out, ", \"%s\": %g, \"met\": %s",
                result.bound == BENCH_AT_MOST ? "at_most" : "at_least", result.goal,
                is_met(result) ? "true" : "false");
    }
    fputs("}\n", out);
}

void bench_note(const bench_run *run, bench_result result) {
    if (run->json) write_json(stdout, result);
    if (run->saved != NULL) write_json(run->saved, result);
}

void bench_report(bench_run *run, bench_result result) {
    run->missed += !is_met(result);
    bench_note(run, result);
    if (!run->json && result.bound == BENCH_NO_GOAL) {
        printf("%-36s %9.4g %s\n", result.name, result.value, result.unit);
    } else if (!run->json) {
        printf("%-36s %9.4g %-26s goal: at %s %g, %s\n", result.name, result.value, result.unit,
               result.bound == BENCH_AT_MOST ? "most" : "least", result.goal,
               is_met(result) ? "met" : "MISSED");
    }
    fflush(stdout);
}

double bench_seconds(void) {
    return hw_seconds_of(hw_thread_time());
}

double bench_wall_seconds(void) {
    return hw_seconds_of(hw_monotonic_now());
}
