/* Reading a decimal number to the same bits under any locale and rounding mode. */
#ifndef HAWSER_SCENE_DECIMAL_H
#define HAWSER_SCENE_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

/* Takes the whole text as [+-]digits[.digits][e[+-]digits], with at most 100 digits. What is too
 * large for a double becomes infinite. */
bool hw_parse_decimal(const char *text, double *value);

/* Takes plain digits exactly, and other spellings (40.0, 1e3) where they are whole and a double
 * holds them exactly. */
bool hw_parse_count(const char *text, uint64_t *value);

#endif
