/* The rows of docs/limits.md, as numbers. */
#ifndef HAWSER_TESTS_LIMITS_PAGE_H
#define HAWSER_TESTS_LIMITS_PAGE_H

#include <stddef.h>

/* "±5" gives -5 and 5, and KiB and MiB are multiplied out. */
typedef struct stated_limit {
    char what[96];
    double values[2];
    int count;
} stated_limit;

/* Returns how many rows the page has, which must fit. */
size_t limits_page_read(stated_limit *rows, size_t capacity);

#endif
