/* The viewer's files, which the build puts into the program. */
#ifndef HAWSER_HOST_VIEWER_FILES_H
#define HAWSER_HOST_VIEWER_FILES_H

#include <stddef.h>

typedef struct hw_viewer_file {
    const char *path, *type;
    const unsigned char *bytes;
    size_t size;
} hw_viewer_file;

/* The last has no path. */
extern const hw_viewer_file hw_viewer_files[];

#endif
