/* Reading numbers from text, and showing a user's text back. */
#include "scene/words.h"
#include "scene/decimal.h"
#include "tests/support/test.h"

#include <fenv.h>
#include <string.h>

static bool reads_as(const char *text, double expected) {
    double value = 0;
    return hw_parse_decimal(text, &value) && value == expected;
}

TEST(words, decimals_round_to_nearest_in_any_mode) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TONEAREST};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        fesetround(modes[i]);
        CHECK(reads_as("0.1", 0x1.999999999999ap-4) && reads_as("0.3", 0x1.3333333333333p-2));
        CHECK(reads_as("-12.5e-1", -1.25) && reads_as("+.5", 0.5) && reads_as("010.", 10));
        CHECK(reads_as("1e-99999999999", 0));
        CHECK(fegetround() == modes[i]);
    }
}

TEST(words, only_whole_texts_are_numbers) {
    static const char *const bad[] = {"",   ".",  "-",    "1e",    "1e+", "1.2.3",
                                      "1 ", " 1", "0x10", "1_000", "nan", "inf"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        double value;
        CHECK(!hw_parse_decimal(bad[i], &value));
    }
}

TEST(words, counts_are_exact) {
    uint64_t count = 0;
    CHECK(hw_parse_count("18446744073709551615", &count) && count == UINT64_MAX);
    CHECK(hw_parse_count("4.0e1", &count) && count == 40);
    CHECK(!hw_parse_count("18446744073709551616", &count));
    CHECK(!hw_parse_count("9007199254740993.0", &count));
    CHECK(!hw_parse_count("1.5", &count) && !hw_parse_count("-1", &count));
}

TEST(words, printable_text_keeps_letters_and_escapes_controls) {
    char out[32];
    CHECK(strcmp(hw_printable("\xe7\xb6\xb1 \xc3\xa9", out, sizeof out), "\xe7\xb6\xb1 \xc3\xa9") ==
          0);
    CHECK(strcmp(hw_printable("\033[\n\xc2\x9b\xff", out, sizeof out),
                 "\\x1b[\\x0a\\xc2\\x9b\\xff") == 0);
    CHECK(strcmp(hw_printable("1234567", out, 8), "1234567") == 0);
    CHECK(strcmp(hw_printable("123\xc3\xa9xyz", out, 8), "123...") == 0);
}
