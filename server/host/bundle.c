#include "host/bundle.h"

#include "base/error.h"
#include "base/memory.h"
#include "host/disk_file.h"
#include "host/scene_file.h"
#include "host/whole_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCENE_FILE "scene.yaml"

typedef struct path_text {
    char text[HW_MAX_PATH + 64];
} path_text;

static path_text scene_path(const char *folder) {
    path_text path;
    (void)snprintf(path.text, sizeof path.text, "%s/" SCENE_FILE, folder);
    return path;
}

/* Each file is kept as a pair: N.data, and N.path with what the scene calls it. */
static path_text file_path(const char *folder, uint32_t number, const char *extension) {
    path_text path;
    (void)snprintf(path.text, sizeof path.text, "%s/%" PRIu32 ".%s", folder, number, extension);
    return path;
}

static hw_status read_part(const char *path, size_t limit, char **bytes, size_t *size,
                           hw_error *error) {
    hw_error cause;
    if (hw_read_whole_file(path, limit, bytes, size, &cause) == HW_OK) return HW_OK;
    return hw_fail(error, cause.status, NULL, "%s: %s", path, cause.message);
}

static hw_status write_part(const char *path, const char *bytes, size_t size, hw_error *error) {
    hw_error cause;
    if (hw_disk_replace(path, bytes, size, &cause) == HW_OK) return HW_OK;
    return hw_fail(error, cause.status, NULL, "%s: %s", path, cause.message);
}

hw_status hw_bundle_read(hw_bundle *bundle, const char *path, hw_error *error) {
    *bundle = (hw_bundle){.origin = path};
    return read_part(path, HW_MAX_SCENE_BYTES, &bundle->text, &bundle->text_size, error);
}

static hw_bundled_file *add_file(hw_bundle *bundle) {
    if (!hw_reserve(NULL, &bundle->files, &bundle->file_capacity, bundle->file_count + 1,
                    sizeof *bundle->files))
        return NULL;
    bundle->files[bundle->file_count] = (hw_bundled_file){0};
    return &bundle->files[bundle->file_count++];
}

static hw_status provide(void *user, const char *path, void **bytes, size_t *size,
                         hw_error *error) {
    hw_bundle *bundle = user;
    for (uint32_t index = 0; index < bundle->file_count; index++) {
        if (strcmp(bundle->files[index].path, path) != 0) continue;
        *bytes = bundle->files[index].bytes;
        *size = bundle->files[index].size;
        return HW_OK;
    }
    if (!bundle->origin)
        return hw_fail(error, HW_FORBIDDEN, NULL,
                       "this scene may not read the server's files; write the mesh into it, as "
                       "{vertices, triangles}");
    hw_scene_files beside = hw_scene_files_beside(bundle->origin);
    HW_TRY(beside.read(beside.user, path, bytes, size, error));
    char *copy = strdup(path);
    hw_bundled_file *file = copy ? add_file(bundle) : NULL;
    if (file) {
        *file = (hw_bundled_file){copy, *bytes, *size};
        return HW_OK;
    }
    free(copy);
    free(*bytes);
    return hw_fail_memory(error);
}

hw_status hw_bundle_load_scene(hw_bundle *bundle, const char *name, const hw_allocator *allocator,
                               hw_scene **scene, hw_error *error) {
    hw_scene_def def = hw_scene_default();
    def.name = name;
    def.text = bundle->text;
    def.text_size = bundle->text_size;
    def.files = (hw_scene_files){.read = provide, .user = bundle};
    if (allocator) def.allocator = *allocator;
    return hw_scene_load(&def, scene, error);
}

hw_status hw_bundle_save(const hw_bundle *bundle, const char *folder, hw_error *error) {
    for (uint32_t index = 0; index < bundle->file_count; index++) {
        const hw_bundled_file *file = &bundle->files[index];
        HW_TRY(write_part(file_path(folder, index, "data").text, file->bytes, file->size, error));
        HW_TRY(write_part(file_path(folder, index, "path").text, file->path, strlen(file->path),
                          error));
    }
    return write_part(scene_path(folder).text, bundle->text, bundle->text_size, error);
}

hw_status hw_bundle_restore(hw_bundle *bundle, const char *folder, hw_error *error) {
    *bundle = (hw_bundle){0};
    for (uint32_t index = 0; access(file_path(folder, index, "path").text, F_OK) == 0; index++) {
        hw_bundled_file *file = add_file(bundle);
        size_t size = 0;
        if (!file) return hw_fail_memory(error);
        HW_TRY(read_part(file_path(folder, index, "path").text, HW_MAX_SCENE_BYTES, &file->path,
                         &size, error));
        HW_TRY(read_part(file_path(folder, index, "data").text, HW_MAX_SCENE_MESH_BYTES,
                         &file->bytes, &file->size, error));
    }
    return read_part(scene_path(folder).text, HW_MAX_SCENE_BYTES, &bundle->text, &bundle->text_size,
                     error);
}

void hw_bundle_free(hw_bundle *bundle) {
    for (uint32_t index = 0; index < bundle->file_count; index++) {
        free(bundle->files[index].path);
        free(bundle->files[index].bytes);
    }
    hw_release(NULL, bundle->files);
    free(bundle->text);
    *bundle = (hw_bundle){0};
}
