/* Runs the registered tests. Arguments select those whose "suite.name" contains one of them. */
#include "tests/support/test.h"

#include <CUnit/Basic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

int main(int argc, char **argv) {
    if (CU_initialize_registry() != CUE_SUCCESS) return 2;
    for (int i = 0; i < test_count; i++) {
        if (!is_selected(i, argc, argv)) continue;
        CU_pSuite suite = CU_get_suite(tests[i].suite);
        if (suite == NULL) suite = CU_add_suite(tests[i].suite, NULL, NULL);
        if (CU_add_test(suite, tests[i].name, tests[i].run) == NULL) return 2;
    }
    CU_basic_set_mode(getenv("VERBOSE") != NULL ? CU_BRM_VERBOSE : CU_BRM_NORMAL);
    CU_basic_run_tests();

    /* CU_basic_run_tests() reports success even when tests fail. */
    bool passed = CU_get_number_of_failures() == 0 && CU_get_number_of_tests_run() > 0;
    CU_cleanup_registry();
    return passed ? 0 : 1;
}
