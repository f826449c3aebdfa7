#include "host/whole_file.h"

#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_CAPACITY = 65536 };

static hw_status fail_size(size_t limit, hw_error *error) {
    return hw_fail(error, HW_LIMIT, NULL, "larger than the limit of %zu bytes", limit);
}

static hw_status read_to_end(FILE *file, size_t limit, char **bytes, size_t *size,
                             hw_error *error) {
    struct stat facts;
    if (fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) &&
        (uint64_t)facts.st_size > limit)
        return fail_size(limit, error);
    for (size_t capacity = FIRST_CAPACITY;; capacity *= 2) {
        if (capacity > limit) capacity = limit + 1;
        char *grown = realloc(*bytes, capacity);
        if (grown == NULL) return hw_fail_memory(error);
        *bytes = grown;

        *size += fread(grown + *size, 1, capacity - *size, file);
        if (ferror(file)) return hw_fail(error, HW_IO, NULL, "cannot read: %s", strerror(errno));
        if (*size > limit) return fail_size(limit, error);
        if (*size < capacity) {
            grown[*size] = '\0';
            return HW_OK;
        }
    }
}

hw_status hw_read_whole_file(const char *path, size_t limit, char **bytes, size_t *size,
                             hw_error *error) {
    *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return hw_fail(error, errno == ENOENT ? HW_NOT_FOUND : HW_IO, NULL, "cannot open: %s",
                       strerror(errno));
    }
    hw_status status = read_to_end(file, limit, bytes, size, error);
    (void)fclose(file);
    if (status != HW_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return status;
}
