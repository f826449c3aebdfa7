/* Runs the registered tests. Arguments select those whose "suite.name" contains one of them.
 * SHARD=2/4 runs only the second of every four of those. TIMES=1 prints what each one costs. */
#include "tests/support/test.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { MAX_TESTS = 4096 };

static struct {
    const char *suite, *name;
    void (*run)(void);
} tests[MAX_TESTS];
static int test_count;

void test_register(const char *suite, const char *name, void (*run)(void)) {
    if (test_count == MAX_TESTS) abort();
    tests[test_count].suite = suite;
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

void test_between(double value, double least, double most, const char *text, const char *file,
                  unsigned line) {
    char message[512];
    (void)snprintf(message, sizeof message, "%s is %.9g, not within [%.9g, %.9g]", text, value,
                   least, most);
    CU_assertImplementation(value >= least && value <= most, line, message, file, "", CU_FALSE);
}

static bool is_selected(int test, int argc, char **argv) {
    char full_name[256];
    (void)snprintf(full_name, sizeof full_name, "%s.%s", tests[test].suite, tests[test].name);
    for (int i = 1; i < argc; i++) {
        if (strstr(full_name, argv[i]) != NULL) return true;
    }
    return argc == 1;
}

static double processor_seconds(int who) {
    struct rusage used;
    getrusage(who, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
}

static void print_cost(CU_pTest test, CU_pSuite suite, CU_pFailureRecord failure) {
    static double before;
    double now = processor_seconds(RUSAGE_SELF) + processor_seconds(RUSAGE_CHILDREN);
    printf("%7.2f s  %s.%s%s\n", now - before, suite->pName, test->pName,
           failure != NULL ? " FAILED" : "");
    (void)fflush(stdout);
    before = now;
}

static bool read_shard(long *shard, long *shards) {
    const char *text = getenv("SHARD");
    char *rest = NULL;
    *shard = strtol(text != NULL ? text : "1/1", &rest, 10);
    *shards = *rest == '/' ? strtol(rest + 1, &rest, 10) : 0;
    return *rest == '\0' && *shard >= 1 && *shard <= *shards;
}

int main(int argc, char **argv) {
    long shard = 0, shards = 0, selected = 0;
    if (!read_shard(&shard, &shards)) {
        fputs("SHARD: expected a part and a count of parts, as 2/4\n", stderr);
        return 2;
    }
    if (CU_initialize_registry() != CUE_SUCCESS) return 2;
    for (int i = 0; i < test_count; i++) {
        if (!is_selected(i, argc, argv) || selected++ % shards != shard - 1) continue;
        CU_pSuite suite = CU_get_suite(tests[i].suite);
        if (suite == NULL) suite = CU_add_suite(tests[i].suite, NULL, NULL);
        if (CU_add_test(suite, tests[i].name, tests[i].run) == NULL) return 2;
    }
    CU_basic_set_mode(getenv("VERBOSE") != NULL ? CU_BRM_VERBOSE : CU_BRM_NORMAL);
    if (getenv("TIMES") != NULL) {
        CU_set_test_complete_handler(print_cost);
        CU_run_all_tests();
    } else if (selected >= shard) {
        CU_basic_run_tests();
    }
    if (selected == 0) fputs("No test's name holds any of those words.\n", stderr);

    /* CU_basic_run_tests() reports success even when tests fail. */
    bool passed = CU_get_number_of_failures() == 0 && selected > 0;
    CU_cleanup_registry();
    return passed ? 0 : 1;
}
