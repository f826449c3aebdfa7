/* Errors, and the structs that may grow between releases. */
#ifndef HAWSER_CLIENT_SUPPORT_H
#define HAWSER_CLIENT_SUPPORT_H

#include <hawser/client_types.h>

#define HWC_TRY(call)                                                                              \
    do {                                                                                           \
        hwc_status tried = (call);                                                                 \
        if (tried != HWC_OK) return tried;                                                         \
    } while (0)

hwc_status hwc_fail(hwc_error *error, hwc_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Fills a caller's struct of `size` bytes from this release's, which also starts with its size. */
void hwc_copy_out(void *target, size_t size, const void *source, size_t source_size);

/* The reverse: what the caller's struct lacks keeps its value in the target. False for NULL,
 * or a struct without its size. */
bool hwc_copy_in(void *target, size_t size, const void *source);

/* Grows the array that `items` points to, with zeros, until it has that index. */
bool hwc_make_slot(void *items, uint32_t *slots, uint32_t index, size_t item_size);

/* Rounds down, to within 0 and 2^63: a server may name any tick, and a cast of it may not fit. */
static inline uint64_t hwc_whole(double value) {
    return value >= 0x1p63 ? (uint64_t)1 << 63 : value > 0 ? (uint64_t)value : 0;
}

#endif
