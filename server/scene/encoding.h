/* Text as editors save it, brought to UTF-8. */
#ifndef HAWSER_SCENE_ENCODING_H
#define HAWSER_SCENE_ENCODING_H

#include <hawser/types.h>

/* UTF-8 without a byte-order mark. It may be malformed, and need not end with a zero. */
typedef struct hw_text {
    const char *bytes;
    size_t size;
    char *copy; /* if not NULL, it is `bytes`: release it */
} hw_text;

/* Takes UTF-8, UTF-16 or UTF-32, with a byte-order mark or starting in ASCII. A broken character
 * becomes the byte 0xff. UTF-8 is not copied. False when memory runs out. */
bool hw_text_decode(const void *bytes, size_t size, const hw_allocator *allocator, hw_text *text);

static inline uint32_t hw_join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

#endif
