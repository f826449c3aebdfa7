#include "tests/support/famine.h"

#include "tests/support/test.h"

#include <stdio.h>

static _Thread_local struct {
    bool is_counting, lasts, has_struck, has_ended;
    size_t granted;
    long blocks;
} famine;

static bool fails(void) {
    if (!famine.is_counting || famine.has_ended) return false;
    if (famine.has_struck) return famine.lasts;
    famine.has_struck = famine.granted-- == 0;
    return famine.has_struck;
}

static void *counted(void *block) {
    famine.blocks += block != NULL;
    return block;
}

/* The linker's --wrap chooses these names. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void real_free(void *block) __asm__("__real_free");
void *famine_malloc(size_t size) __asm__("__wrap_malloc");
void *famine_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *famine_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void famine_free(void *block) __asm__("__wrap_free");

void *famine_malloc(size_t size) {
    return fails() ? NULL : counted(real_malloc(size));
}

void *famine_calloc(size_t count, size_t size) {
    return fails() ? NULL : counted(real_calloc(count, size));
}

void *famine_realloc(void *block, size_t size) {
    if (block == NULL) return famine_malloc(size);
    return fails() ? NULL : real_realloc(block, size);
}

void famine_free(void *block) {
    famine.blocks -= block != NULL;
    real_free(block);
}

void famine_resume(void) {
    famine.is_counting = true;
}

void famine_pause(void) {
    famine.is_counting = false;
}

bool famine_has_struck(void) {
    return famine.has_struck;
}

void famine_end(void) {
    famine.has_ended = true;
}

size_t famine_each(void (*story)(void *user), void *user, bool lasts) {
    unsigned failures = CU_get_number_of_failures();
    for (size_t granted = 0;; granted++) {
        famine.is_counting = famine.has_struck = famine.has_ended = false;
        famine.lasts = lasts;
        famine.granted = granted;
        famine.blocks = 0;
        story(user);
        famine_end();
        CHECK(famine.blocks == 0);
        bool has_failed = CU_get_number_of_failures() > failures;
        if (has_failed) printf("  with allocation %zu failing\n", granted);
        if (has_failed || !famine.has_struck) return granted + 1;
    }
}
