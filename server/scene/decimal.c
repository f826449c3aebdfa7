#include "scene/decimal.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 100, HUGE_EXPONENT = 10000 };

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool read_exponent(const char *text, int *exponent) {
    *exponent = 0;
    if (*text != 'e' && *text != 'E') return *text == '\0';
    bool negative = *++text == '-';
    if (*text == '-' || *text == '+') text++;
    if (!is_digit(*text)) return false;
    for (int digits = 0; is_digit(*text) && digits < MAX_DIGITS; text++, digits++) {
        if (*exponent < HUGE_EXPONENT) *exponent = *exponent * 10 + (*text - '0');
    }
    if (negative) *exponent = -*exponent;
    return *text == '\0';
}

/* The decimal point is all that strtod() takes from the locale, so 1.25 goes to it as 125e-2. */
bool hw_parse_decimal(const char *text, double *value) {
    char plain[MAX_DIGITS + 32] = {*text == '-' ? '-' : '+'};
    if (*text == '-' || *text == '+') text++;

    int digits = 0, decimals = 0, exponent = 0;
    for (bool after_point = false;; text++) {
        if (*text == '.' && !after_point) {
            after_point = true;
        } else if (is_digit(*text) && digits < MAX_DIGITS) {
            plain[++digits] = *text;
            decimals += after_point;
        } else {
            break;
        }
    }
    if (digits == 0 || !read_exponent(text, &exponent)) return false;
    (void)snprintf(plain + digits + 1, sizeof plain - digits - 1, "e%d", exponent - decimals);

    /* Not hw_float_mode_enter(): on x86-64 glibc takes the mode from the x87, which that leaves. */
    fenv_t callers_mode;
    (void)fegetenv(&callers_mode);
    (void)fesetenv(FE_DFL_ENV);
    *value = strtod(plain, NULL);
    (void)fesetenv(&callers_mode);
    return true;
}

bool hw_parse_count(const char *text, uint64_t *value) {
    const char *next = text;
    uint64_t count = 0;
    for (; is_digit(*next) && next - text < MAX_DIGITS; next++) {
        unsigned digit = (unsigned)(*next - '0');
        if (count > (UINT64_MAX - digit) / 10) return false;
        count = count * 10 + digit;
    }
    if (*next != '\0' || next == text) {
        double number = 0;
        if (!hw_parse_decimal(text, &number) || number < 0 || number >= 0x1p53) return false;
        count = (uint64_t)number;
        if ((double)count != number) return false;
    }
    *value = count;
    return true;
}
