#include "scene/words.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COMPARED = 64 };

size_t hw_utf8_length(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return 0;
    size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
    }
    bool overlong = (bytes[0] == 0xe0 && bytes[1] < 0xa0) || (bytes[0] == 0xf0 && bytes[1] < 0x90);
    bool surrogate = bytes[0] == 0xed && bytes[1] >= 0xa0;
    bool beyond_unicode = bytes[0] == 0xf4 && bytes[1] >= 0x90;
    return overlong || surrogate || beyond_unicode ? 0 : length;
}

static bool is_control(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0);
}

const char *hw_printable(const char *text, char *out, size_t capacity) {
    size_t used = 0, room_for_dots = 0;
    while (*text != '\0') {
        char piece[8] = {0};
        size_t taken = hw_utf8_length(text);
        if (taken == 0 || is_control(text)) {
            (void)snprintf(piece, sizeof piece, "\\x%02x", (unsigned char)*text);
            taken = 1;
        } else {
            memcpy(piece, text, taken);
        }
        size_t length = strlen(piece);
        if (used + length >= capacity) {
            memcpy(out + room_for_dots, "...", sizeof "...");
            return out;
        }
        memcpy(out + used, piece, length);
        used += length;
        text += taken;
        if (used + sizeof "..." <= capacity) room_for_dots = used;
    }
    out[used] = '\0';
    return out;
}

/* Case and the kind of word separator are not worth counting as mistakes. */
static size_t fold(const char *text, char *out) {
    size_t length = 0;
    for (; text[length] != '\0' && length < MAX_COMPARED; length++) {
        char letter = text[length];
        if (letter >= 'A' && letter <= 'Z') letter = (char)(letter - 'A' + 'a');
        if (letter == '-' || letter == ' ') letter = '_';
        out[length] = letter;
    }
    out[length] = '\0';
    return length;
}

static unsigned smaller(unsigned a, unsigned b) {
    return a < b ? a : b;
}

/* Insertions, deletions, substitutions and swaps of neighbours. */
static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned cost[MAX_COMPARED + 1][MAX_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned)(i + j);
                continue;
            }
            unsigned best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = smaller(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void hw_nearest_offer(hw_nearest *nearest, const char *name) {
    char typed[MAX_COMPARED + 1], known[MAX_COMPARED + 1];
    size_t typed_length = fold(nearest->typed, typed), known_length = fold(name, known);
    unsigned cost = 2 * edit_distance(typed, typed_length, known, known_length);

    /* Part of a name, as "density" is of "linear_density", ranks between one slip and two. */
    bool is_part = (typed_length > 2 && strstr(known, typed) != NULL) ||
                   (known_length > 2 && strstr(typed, known) != NULL);
    bool is_copy = known_length > typed_length && known[typed_length] == '.' &&
                   memcmp(known, typed, typed_length) == 0;
    if (is_part || is_copy) cost = smaller(cost, 3);

    /* Beyond a slip in every four letters, a guess would only mislead. */
    bool is_likely = cost <= 3 + 2 * (typed_length / 4);
    if (is_likely && (nearest->best == NULL || cost < nearest->cost)) {
        nearest->best = name;
        nearest->cost = cost;
    }
}
