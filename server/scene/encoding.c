#include "scene/encoding.h"

#include "base/memory.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, BROKEN = 0x110000 };

typedef struct source {
    const uint8_t *next, *end;
    size_t width; /* of a code unit */
    bool is_big_endian;
} source;

static uint32_t take_unit(source *from) {
    if ((size_t)(from->end - from->next) < from->width) {
        from->next = from->end;
        return BROKEN;
    }
    uint32_t unit = 0;
    for (size_t i = 0; i < from->width; i++)
        unit = unit << 8 | from->next[from->is_big_endian ? i : from->width - 1 - i];
    from->next += from->width;
    return unit;
}

static uint32_t take_character(source *from) {
    uint32_t high = take_unit(from);
    if (high < 0xd800 || high > 0xdfff) return high;
    source ahead = *from;
    uint32_t low = take_unit(&ahead);
    if (high > 0xdbff || low < 0xdc00 || low > 0xdfff) return BROKEN;
    *from = ahead;
    return hw_join_surrogates(high, low);
}

static size_t put_character(uint32_t character, char *out) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (character >= BROKEN) {
        *out = '\xff';
        return 1;
    }
    size_t following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    out[0] = (char)(leads[following] | character >> 6 * following);
    for (size_t i = 1; i <= following; i++)
        out[i] = (char)(0x80 | (character >> 6 * (following - i) & 0x3f));
    return following + 1;
}

/* Only measures if `out` is NULL. */
static size_t convert(source from, char *out) {
    size_t size = 0;
    for (char unused[4]; from.next < from.end;)
        size += put_character(take_character(&from), out != NULL ? out + size : unused);
    return size;
}

static bool find_wide_form(const uint8_t *bytes, size_t size, source *found) {
    for (int form = 0; form < 4; form++) {
        source after = *found = (source){bytes, bytes + size, form < 2 ? 4 : 2, form % 2 != 0};
        uint32_t first = take_unit(&after);
        if (first == BYTE_ORDER_MARK) *found = after;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) return true;
    }
    return false;
}

bool hw_text_decode(const void *bytes, size_t size, const hw_allocator *allocator, hw_text *text) {
    *text = (hw_text){size > 0 ? bytes : "", size, NULL};
    source wide;
    if (size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0) {
        text->bytes += 3;
        text->size -= 3;
    } else if (size > 0 && find_wide_form(bytes, size, &wide)) {
        text->size = convert(wide, NULL);
        text->bytes = text->copy = hw_allocate(allocator, text->size, 1);
        if (text->copy == NULL) return false;
        convert(wide, text->copy);
    }
    return true;
}
