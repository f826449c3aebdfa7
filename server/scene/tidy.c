#include "scene/tidy.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE_SIZE = 6, PAIR_SIZE = 2 * ESCAPE_SIZE, LONG_ESCAPE_SIZE = 10 };

static bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

/* Tabs indent nothing on a line that is blank or only a comment. */
static void clear_idle_tabs(char *next, const char *end) {
    while (next < end) {
        char *start = next;
        while (next < end && (*next == ' ' || *next == '\t')) next++;
        if (next == end || *next == '#' || ends_line(*next)) memset(start, ' ', next - start);
        while (next < end && !ends_line(*next++)) continue;
    }
}

static bool is_json(const hw_text *text) {
    size_t i = 0;
    while (i < text->size && text->bytes[i] != '\0' && strchr(" \t\r\n", text->bytes[i]) != NULL)
        i++;
    return i < text->size && text->bytes[i] == '{';
}

/* The number in \uXXXX, or else 0. */
static uint32_t escaped_unit(const char *escape) {
    char digits[5] = {0};
    memcpy(digits, escape + 2, 4);
    bool is_escape = memcmp(escape, "\\u", 2) == 0 && strspn(digits, "0123456789abcdefABCDEF") == 4;
    return is_escape ? (uint32_t)strtoul(digits, NULL, 16) : 0;
}

/* JSON writes a character beyond U+FFFF as two escapes, and YAML as one. The bytes that this saves
 * become spaces after the string. */
static void join_escapes(char *next, const char *end) {
    char *out = next;
    while (next < end) {
        uint32_t high = *next == '\\' && end - next >= PAIR_SIZE ? escaped_unit(next) : 0;
        uint32_t low = high >> 10 == 0xd800 >> 10 ? escaped_unit(next + ESCAPE_SIZE) : 0;
        if (low >> 10 == 0xdc00 >> 10) {
            (void)snprintf(out, PAIR_SIZE, "\\U%08x", (unsigned)hw_join_surrogates(high, low));
            out += LONG_ESCAPE_SIZE;
            next += PAIR_SIZE;
            continue;
        }
        char letter = *out++ = *next++;
        if (letter == '\\' && next < end) *out++ = *next++;
        while (letter == '"' && out < next) *out++ = ' ';
    }
    while (out < end) *out++ = ' ';
}

bool hw_text_tidy(hw_text *text, const hw_allocator *allocator) {
    bool has_tabs = memchr(text->bytes, '\t', text->size) != NULL;
    bool has_escapes = is_json(text) && memchr(text->bytes, '\\', text->size) != NULL;
    if (!has_tabs && !has_escapes) return true;
    if (text->copy == NULL) {
        text->copy = hw_allocate(allocator, text->size, 1);
        if (text->copy == NULL) return false;
        text->bytes = memcpy(text->copy, text->bytes, text->size);
    }
    if (has_tabs) clear_idle_tabs(text->copy, text->copy + text->size);
    if (has_escapes) join_escapes(text->copy, text->copy + text->size);
    return true;
}
