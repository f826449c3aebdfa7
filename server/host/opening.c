#include "host/opening.h"

#include "base/error.h"
#include "host/retention.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct opened {
    const hw_opening *opening;
    hw_live_rules *rules;
    hw_notes notes;
    hw_live **worlds;
    uint32_t count;
} opened;

static const hw_named_scene *scene_named(const hw_opening *opening, const char *name) {
    for (uint32_t index = 0; index < opening->scene_count; index++)
        if (strcmp(opening->scenes[index].name, name) == 0) return &opening->scenes[index];
    return NULL;
}

static bool is_noted(const hw_notes *notes, const char *name) {
    for (uint32_t index = 0; index < notes->count; index++)
        if (strcmp(notes->items[index].name, name) == 0) return true;
    return false;
}

static hw_status check(const opened *self, hw_error *error) {
    const hw_opening *opening = self->opening;
    uint32_t count = self->notes.count;
    for (uint32_t index = 0; index < opening->scene_count; index++) {
        const hw_named_scene *scene = &opening->scenes[index];
        if (scene_named(opening, scene->name) != scene)
            return hw_fail(error, HW_INVALID, NULL, "two worlds are named \"%s\"", scene->name);
        count += !is_noted(&self->notes, scene->name);
    }
    if (count > opening->max_worlds)
        return hw_fail(error, HW_LIMIT, "--max-worlds",
                       "there are %" PRIu32 " worlds to serve, and max_worlds is %" PRIu32, count,
                       opening->max_worlds);
    if (opening->resume && !self->notes.has_folder && hw_retention_has_recordings(opening->resume))
        return hw_fail(error, HW_NOT_FOUND, "--resume",
                       "%s has recordings, but not the folder " HW_NOTES_FOLDER
                       " in which their server kept the scenes",
                       opening->resume);
    return HW_OK;
}

/* A scene of the same name would take the place of a world that failed to resume. */
static hw_status resume_worlds(opened *self, hw_error *error) {
    const hw_notes *notes = &self->notes;
    hw_log_format log = self->rules->log;
    if (notes->unreadable > 0) {
        hw_fail(error, HW_DAMAGED, "--resume", "cannot resume a world: %s",
                notes->first_fault.message);
        if (notes->count == 0 || self->opening->scene_count > 0) return HW_DAMAGED;
        hw_log(log, NULL, "error: %s (%" PRIu32 " like it)", error->message, notes->unreadable);
    }
    for (uint32_t index = 0; index < notes->count; index++) {
        const hw_note *note = &notes->items[index];
        hw_error cause;
        hw_status status = hw_live_resume(self->rules, self->opening->resume, note,
                                          &self->worlds[self->count], &cause);
        self->count += status == HW_OK;
        if (status == HW_OK) continue;
        hw_fail(error, status, "--resume", "cannot resume %s: %s", note->name, cause.message);
        bool was_last_hope = self->count == 0 && index + 1 == notes->count;
        if (status == HW_FORBIDDEN || was_last_hope || scene_named(self->opening, note->name))
            return status;
        hw_log(log, note->name, "error: %s", error->message);
    }
    return HW_OK;
}

static hw_status build_scenes(opened *self, hw_error *error) {
    for (uint32_t index = 0; index < self->opening->scene_count; index++) {
        const hw_named_scene *scene = &self->opening->scenes[index];
        if (is_noted(&self->notes, scene->name)) continue;
        hw_bundle bundle;
        hw_live_origin origin = {.name = scene->name, .label = scene->path, .bundle = &bundle};
        HW_TRY(hw_bundle_read(&bundle, scene->path, error));
        HW_TRY(hw_live_build(self->rules, &origin, &self->worlds[self->count], error));
        self->count++;
    }
    return HW_OK;
}

/* The clocks start last, so that no world is late for the building of another. */
static hw_status open_all(opened *self, hw_server *server, hw_error *error) {
    const hw_opening *opening = self->opening;
    hw_error cause;
    if (opening->resume && hw_notes_read(opening->resume, &self->notes, &cause) != HW_OK)
        return hw_fail(error, cause.status, "--resume", "%s", cause.message);
    HW_TRY(check(self, error));
    self->worlds = calloc(self->notes.count + opening->scene_count + 1, sizeof(hw_live *));
    if (!self->worlds) return hw_fail_memory(error);
    HW_TRY(resume_worlds(self, error));
    HW_TRY(build_scenes(self, error));
    for (uint32_t index = 0; index < self->count; index++)
        HW_TRY(hw_live_start_audit(self->worlds[index], error));
    for (uint32_t index = 0; index < self->count; index++)
        HW_TRY(hw_live_write_note(self->worlds[index], error));
    for (uint32_t index = 0; index < self->count; index++) {
        hw_served_world source = hw_live_source(self->worlds[index]);
        HW_TRY(hw_server_add(server, &source, error));
        self->worlds[index] = NULL;
    }
    return HW_OK;
}

hw_status hw_open_worlds(const hw_opening *opening, hw_live_rules *rules, hw_server *server,
                         hw_error *error) {
    opened self = {.opening = opening, .rules = rules};
    hw_status status = open_all(&self, server, error);
    for (uint32_t index = 0; index < self.count; index++) hw_live_close(self.worlds[index]);
    free(self.worlds);
    hw_notes_free(&self.notes);
    return status;
}
