#include "host/scene_file.h"

#include "base/error.h"
#include "host/whole_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static hw_status read_regular_file(const char *path, void **bytes, size_t *size, hw_error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return hw_fail(error, errno == ENOENT ? HW_NOT_FOUND : HW_IO, NULL, "cannot open %s: %s",
                       path, strerror(errno));
    }
    /* A pipe or a device could keep the loader waiting for ever. */
    if (!S_ISREG(facts.st_mode)) return hw_fail(error, HW_IO, NULL, "not a regular file");
    char *text = NULL;
    hw_status status = hw_read_whole_file(path, HW_MAX_SCENE_MESH_BYTES, &text, size, error);
    *bytes = text;
    return status;
}

static hw_status read_beside(void *user, const char *name, void **bytes, size_t *size,
                             hw_error *error) {
    const char *scene_path = user, *slash = strrchr(scene_path, '/');
    int folder_length = slash != NULL && name[0] != '/' ? (int)(slash + 1 - scene_path) : 0;
    char *path = NULL;
    if (asprintf(&path, "%.*s%s", folder_length, scene_path, name) < 0) {
        return hw_fail_memory(error);
    }
    /* As a scene from Windows has them. */
    for (char *next = path + folder_length; *next != '\0'; next++) {
        if (*next == '\\') *next = '/';
    }
    hw_status status = read_regular_file(path, bytes, size, error);
    free(path);
    return status;
}

static void release(void *user, void *bytes) {
    (void)user;
    free(bytes);
}

hw_scene_files hw_scene_files_beside(const char *path) {
    return (hw_scene_files){read_beside, release, (void *)path};
}

hw_status hw_scene_load_file(const char *path, hw_scene **scene, hw_error *error) {
    *scene = NULL;
    hw_scene_def def = hw_scene_default();
    hw_error cause;
    char *text = NULL;
    if (hw_read_whole_file(path, HW_MAX_SCENE_BYTES, &text, &def.text_size, &cause) != HW_OK) {
        return hw_fail(error, cause.status, NULL, "%s: %s", path, cause.message);
    }
    def.name = path;
    def.text = text;
    def.files = hw_scene_files_beside(path);
    hw_status status = hw_scene_load(&def, scene, error);
    free(text);
    return status;
}
