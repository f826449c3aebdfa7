/* The benchmark's clock, and its table of results. */
#include "cmd/bench.h"

#include "cmd/json.h"

#include <time.h>

static void print_json(bench_result result, bool met) {
    printf("{\"name\": \"%s\", \"value\": ", result.name);
    cmd_json_number(stdout, result.value);
    printf(", \"unit\": \"%s\"", result.unit);
    if (result.bound != BENCH_NO_GOAL) {
        printf(", \"%s\": %g, \"met\": %s", result.bound == BENCH_AT_MOST ? "at_most" : "at_least",
               result.goal, met ? "true" : "false");
    }
    puts("}");
}

void bench_report(bench_run *run, bench_result result) {
    bool at_most = result.bound == BENCH_AT_MOST;
    bool met = result.bound == BENCH_NO_GOAL ||
               (at_most ? result.value <= result.goal : result.value >= result.goal);
    run->missed += !met;
    if (run->json) {
        print_json(result, met);
    } else if (result.bound == BENCH_NO_GOAL) {
        printf("%-36s %9.4g %s\n", result.name, result.value, result.unit);
    } else {
        printf("%-36s %9.4g %-26s goal: at %s %g, %s\n", result.name, result.value, result.unit,
               at_most ? "most" : "least", result.goal, met ? "met" : "MISSED");
    }
    fflush(stdout);
}

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
