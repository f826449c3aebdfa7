#include "host/audit.h"

#include "base/error.h"
#include "host/disk_file.h"
#include "replay/self_check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct hw_audit {
    hw_audit_def def;
    hw_world *world;
    hw_disk_file file;
    hw_recording_thread *recording;
    hw_self_check *self_check;
    bool is_dropping, has_recording_failed, has_check_failed;
};

__attribute__((format(printf, 2, 3))) static void say(const hw_audit *audit, const char *format,
                                                      ...) {
    char line[3 * HW_MAX_PATH];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    audit->def.log(audit->def.user, line);
}

static const char *path_name(const hw_world *world) {
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    return hw_simd_name(settings.simd);
}

static hw_status create_file(hw_audit *audit, hw_error *error) {
    const hw_audit_def *def = &audit->def;
    const char *place = def->record_file != NULL ? def->record_file : def->record_folder;
    hw_error cause;
    hw_status status = HW_OK;
    if (def->record_file != NULL) {
        status = hw_disk_file_create(&audit->file, place, def->overwrite, &cause);
    } else {
        char when[32] = "undated";
        time_t now = time(NULL);
        struct tm parts;
        if (gmtime_r(&now, &parts) != NULL)
            (void)strftime(when, sizeof when, "%Y%m%dT%H%M%SZ", &parts);
        status = hw_disk_file_create_in(&audit->file, place, def->name, when, "hwr", &cause);
    }
    if (status == HW_OK) return HW_OK;
    bool can_overwrite = status == HW_LIMIT && def->record_file != NULL;
    return hw_fail(error, status, NULL, "cannot record to %.200s: %s%s", place, cause.message,
                   can_overwrite ? "; --overwrite replaces it" : "");
}

static hw_status start_recording(hw_audit *audit, hw_error *error) {
    HW_TRY(create_file(audit, error));
    if (audit->def.record_folder != NULL) hw_disk_file_claim(&audit->file);
    hw_recorder_def def = hw_recorder_default();
    def.name = audit->def.name;
    def.every_state = audit->def.record_state;
    def.sink = hw_disk_file_sink(&audit->file);
    return hw_recording_thread_start(audit->world, &def, audit->def.when_full, &audit->recording,
                                     error);
}

static hw_status start_self_check(hw_audit *audit, hw_error *error) {
    HW_TRY(hw_self_check_create(audit->world, &audit->self_check, error));
    say(audit, "self-check of %s: each tick on %s is done again on %s", audit->def.name,
        path_name(audit->world), path_name(hw_self_check_twin(audit->self_check)));
    return HW_OK;
}

hw_status hw_audit_start(hw_world *world, const hw_audit_def *def, hw_audit **audit,
                         hw_error *error) {
    *audit = NULL;
    hw_audit *made = calloc(1, sizeof *made);
    if (made == NULL) return hw_fail_memory(error);
    made->def = *def;
    if (def->mismatch_folder == NULL) made->def.mismatch_folder = ".";
    made->world = world;
    made->file.descriptor = -1;
    hw_status status = def->self_check ? start_self_check(made, error) : HW_OK;
    if (status == HW_OK && (def->record_file != NULL || def->record_folder != NULL))
        status = start_recording(made, error);
    if (status == HW_OK) *audit = made;
    if (status != HW_OK) (void)hw_audit_finish(made);
    return status;
}

hw_status hw_audit_rebuild(const hw_scene *scene, hw_world **world, const hw_audit_def *def,
                           hw_audit **audit, hw_error *error) {
    hw_world_def used = hw_world_default(), settings = hw_world_default();
    hw_world_settings(*world, &used);
    hw_scene_settings(scene, &settings);
    settings.numbers = used.numbers;
    settings.simd = used.simd;
    settings.jobs = used.jobs;
    hw_world_destroy(*world);
    *world = NULL;
    HW_TRY(hw_world_create(&settings, world, error));
    HW_TRY(hw_audit_start(*world, def, audit, error));
    return hw_scene_populate(scene, *world, error);
}

const char *hw_audit_path(const hw_audit *audit) {
    return audit != NULL && audit->recording != NULL ? audit->file.path : NULL;
}

static void note_recording_failure(hw_audit *audit, hw_status status, const hw_error *error) {
    if (audit->has_recording_failed) return;
    audit->has_recording_failed = true;
    say(audit, "error: the recording %s has stopped: %s; it plays to its last whole chunk",
        audit->file.path, status == HW_IO ? strerror(audit->file.failure) : error->message);
}

static void record(hw_audit *audit) {
    hw_error error;
    bool was_dropped = false;
    hw_status status = hw_recording_thread_tick(audit->recording, &was_dropped, &error);
    if (status != HW_OK) {
        note_recording_failure(audit, status, &error);
    } else if (was_dropped != audit->is_dropping) {
        audit->is_dropping = was_dropped;
        say(audit, "%s %s at tick %" PRIu64,
            was_dropped ? "error: the disk cannot keep up, so ticks are left out of"
                        : "the disk has caught up, and a checkpoint resumes",
            audit->file.path, hw_world_tick(audit->world));
    }
}

static bool write_state(const hw_audit *audit, const hw_world *world, const char *role,
                        hw_disk_file *file) {
    char detail[64];
    (void)snprintf(detail, sizeof detail, "tick%" PRIu64 "-%s-%s", hw_world_tick(world), role,
                   path_name(world));
    hw_error error;
    const char *folder = audit->def.mismatch_folder;
    if (hw_disk_file_create_in(file, folder, audit->def.name, detail, "hwc", &error) == HW_OK &&
        hw_disk_file_save_world(file, world, &error) == HW_OK)
        return true;
    say(audit, "error: the state is not saved in %s: %s", folder, error.message);
    return false;
}

static void report_mismatch(const hw_audit *audit) {
    const hw_world *twin = hw_self_check_twin(audit->self_check);
    hw_difference found = {
        .object = "the world", .field = "hash", .first = "one value", .second = "another"};
    hw_difference named;
    if (hw_world_diff(audit->world, twin, &named)) found = named;
    say(audit, "self-check of %s failed at tick %" PRIu64 ": %s, %s is %s on %s, and %s on %s",
        audit->def.name, hw_world_tick(audit->world), found.object, found.field, found.first,
        path_name(audit->world), found.second, path_name(twin));
    hw_disk_file first, second;
    if (write_state(audit, audit->world, "live", &first) &&
        write_state(audit, twin, "again", &second))
        say(audit, "both states are written: hawser diff %s %s", first.path, second.path);
}

static bool check(const hw_audit *audit) {
    hw_error error;
    bool matches = false;
    if (hw_self_check_tick(audit->self_check, &matches, &error) != HW_OK) {
        say(audit, "self-check of %s failed at tick %" PRIu64 ": %s", audit->def.name,
            hw_world_tick(audit->world), error.message);
        return false;
    }
    if (!matches) report_mismatch(audit);
    return matches;
}

bool hw_audit_tick(hw_audit *audit) {
    if (audit == NULL) return true;
    if (audit->recording != NULL && !audit->has_recording_failed) record(audit);
    if (audit->self_check != NULL && !audit->has_check_failed)
        audit->has_check_failed = !check(audit);
    return !audit->has_check_failed;
}

bool hw_audit_finish(hw_audit *audit) {
    if (audit == NULL) return true;
    hw_error error = {0};
    hw_status status = HW_OK;
    if (audit->recording != NULL) status = hw_recording_thread_finish(audit->recording, &error);
    if (!hw_disk_file_close(&audit->file)) status = HW_IO;
    if (status != HW_OK) note_recording_failure(audit, status, &error);
    bool is_whole = !audit->has_recording_failed;
    hw_self_check_destroy(audit->self_check);
    free(audit);
    return is_whole;
}

void hw_audit_abandon(hw_audit *audit) {
    if (audit != NULL && audit->def.record_folder != NULL) (void)unlink(audit->file.path);
    (void)hw_audit_finish(audit);
}
