/* Handling text that a user typed: showing it safely, and guessing what was meant. */
#ifndef HAWSER_SCENE_WORDS_H
#define HAWSER_SCENE_WORDS_H

#include <stddef.h>

/* Copies `text` with control characters and broken UTF-8 written as \xNN, so that it cannot drive a
 * terminal or forge a log line. What does not fit becomes "...". `capacity` is at least 4. */
const char *hw_printable(const char *text, char *out, size_t capacity);

/* The capacity in which a text of that many bytes is never cut short. */
#define HW_PRINTABLE_SIZE(bytes) (4 * (bytes) + 1)

/* The bytes in the UTF-8 character that `text` starts with, or 0 if it is malformed. */
size_t hw_utf8_length(const char *text);

/* Set `typed` and zero the rest, then offer each known name. */
typedef struct hw_nearest {
    const char *typed;
    const char *best; /* NULL unless a name was near enough */
    unsigned cost;
} hw_nearest;

void hw_nearest_offer(hw_nearest *nearest, const char *name);

#endif
