/* Declaring CUnit tests that register themselves, and checks that print the values at fault. */
#ifndef HAWSER_TESTS_TEST_H
#define HAWSER_TESTS_TEST_H

#include <CUnit/CUnit.h>
#include <hawser/types.h>
#include <hawser/world.h>

void test_register(const char *suite, const char *name, void (*run)(void));
void test_between(double value, double least, double most, const char *text, const char *file,
                  unsigned line);

#define TEST(suite, name)                                                                          \
    static void suite##_##name(void);                                                              \
    __attribute__((constructor)) static void register_##suite##_##name(void) {                     \
        test_register(#suite, #name, suite##_##name);                                              \
    }                                                                                              \
    static void suite##_##name(void)

/* Runs once for each number type, which the body gets as `numbers`. */
#define TEST_BOTH(suite, name)                                                                     \
    static void suite##_##name(hw_numbers numbers);                                                \
    TEST(suite, name##_in_float) {                                                                 \
        suite##_##name(HW_NUMBERS_FLOAT);                                                          \
    }                                                                                              \
    TEST(suite, name##_in_fixed) {                                                                 \
        suite##_##name(HW_NUMBERS_FIXED);                                                          \
    }                                                                                              \
    static void suite##_##name(hw_numbers numbers)

#define CHECK(condition)                                                                           \
    CU_assertImplementation(!!(condition), __LINE__, #condition, __FILE__, "", 0)

/* Ends the test on failure. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        bool required_holds = (condition);                                                         \
        CU_assertImplementation(required_holds, __LINE__, #condition, __FILE__, "", 1);            \
        if (!required_holds) __builtin_trap();                                                     \
    } while (0)

#define CHECK_BETWEEN(value, low, high) test_between(value, low, high, #value, __FILE__, __LINE__)
#define CHECK_AT_MOST(value, high) CHECK_BETWEEN(value, -1e300, high)
#define CHECK_NEAR(value, expected, margin)                                                        \
    CHECK_BETWEEN(value, (expected) - (margin), (expected) + (margin))
#define CHECK_PERCENT(value, expected, percent)                                                    \
    CHECK_NEAR(value, expected, __builtin_fabs((double)(expected)) * (percent) / 100)

#endif
