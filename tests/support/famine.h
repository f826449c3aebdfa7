/* Fails each allocation in turn. The tests are linked so that the product's malloc comes here. */
#ifndef HAWSER_TESTS_FAMINE_H
#define HAWSER_TESTS_FAMINE_H

#include <stdbool.h>
#include <stddef.h>

/* Runs `story` with its first allocation failing, then its second, and so on until it gets by. If
 * the famine `lasts`, so does every later one. Checks for leaks, and returns the number of runs. */
size_t famine_each(void (*story)(void *user), void *user, bool lasts);

/* A story starts with allocations exempt: they neither count nor fail. */
void famine_resume(void);
void famine_pause(void);

bool famine_has_struck(void);

/* All later allocations of this run succeed. */
void famine_end(void);

#endif
