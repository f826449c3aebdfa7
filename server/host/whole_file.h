/* Reading a whole file, or a pipe, into memory. */
#ifndef HAWSER_HOST_WHOLE_FILE_H
#define HAWSER_HOST_WHOLE_FILE_H

#include <hawser/types.h>

/* The caller frees `bytes`, which end in an uncounted zero. A message leaves out the path. */
hw_status hw_read_whole_file(const char *path, size_t limit, char **bytes, size_t *size,
                             hw_error *error);

#endif
