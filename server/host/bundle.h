/* A scene's text with the files that it names, in memory, so that all can be kept in one folder. */
#ifndef HAWSER_HOST_BUNDLE_H
#define HAWSER_HOST_BUNDLE_H

#include <hawser/scene.h>

typedef struct hw_bundled_file {
    char *path; /* as the scene has it */
    char *bytes;
    size_t size;
} hw_bundled_file;

/* All zero is empty. It owns its bytes, which come from malloc. */
typedef struct hw_bundle {
    char *text;
    size_t text_size;
    hw_bundled_file *files;
    uint32_t file_count, file_capacity;

    /* The scene's own path, beside which the files that are missing are read. With NULL, no file on
     * this machine is. */
    const char *origin;
} hw_bundle;

/* Reads the text. `path` becomes the origin. */
hw_status hw_bundle_read(hw_bundle *bundle, const char *path, hw_error *error);

/* `name` is what messages call it. `allocator` may be NULL. */
hw_status hw_bundle_load_scene(hw_bundle *bundle, const char *name, const hw_allocator *allocator,
                               hw_scene **scene, hw_error *error);

/* The folder exists. No path from the scene becomes a path in it. */
hw_status hw_bundle_save(const hw_bundle *bundle, const char *folder, hw_error *error);
hw_status hw_bundle_restore(hw_bundle *bundle, const char *folder, hw_error *error);

void hw_bundle_free(hw_bundle *bundle);

#endif
