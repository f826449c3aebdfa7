#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

hwc_status hwc_fail(hwc_error *error, hwc_status status, const char *format, ...) {
    if (!error) return status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

void hwc_copy_out(void *target, size_t size, const void *source, size_t source_size) {
    uint32_t recorded = (uint32_t)size;
    memset(target, 0, size);
    memcpy(target, source, size < source_size ? size : source_size);
    if (size >= sizeof recorded) memcpy(target, &recorded, sizeof recorded);
}

bool hwc_copy_in(void *target, size_t size, const void *source) {
    uint32_t given = 0, own = (uint32_t)size;
    if (source) memcpy(&given, source, sizeof given);
    if (given == 0) return false;
    memcpy(target, source, given < size ? given : size);
    memcpy(target, &own, sizeof own);
    return true;
}

bool hwc_make_slot(void *items, uint32_t *slots, uint32_t index, size_t item_size) {
    if (index < *slots) return true;
    uint32_t wanted = index + index / 2 + 1;
    if (wanted > SIZE_MAX / item_size) return false;
    char *array;
    memcpy(&array, items, sizeof array);
    array = realloc(array, wanted * item_size);
    if (!array) return false;
    memset(array + *slots * item_size, 0, (wanted - *slots) * item_size);
    memcpy(items, &array, sizeof array);
    *slots = wanted;
    return true;
}
