/* Bringing a world back from its note and its recording. */
#include "base/error.h"
#include "host/live.h"
#include "host/whole_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct playing {
    const hw_live *live;
    const char *path;
    hw_error refusal;
} playing;

static void take_notice(void *user, hw_notice kind, const char *message) {
    playing *self = user;
    if (kind == HW_NOTICE_DESYNC || kind == HW_NOTICE_UNVERIFIED)
        hw_fail(&self->refusal, HW_UNSUPPORTED, NULL, "%s", message);
    if (kind == HW_NOTICE_DAMAGED)
        hw_log(self->live->rules->log, self->live->note.name, "warning: %s: %s", self->path,
               message);
}

static hw_status play_from(hw_replay *replay, uint64_t tick, const playing *self, hw_error *error) {
    hw_status status = hw_replay_seek(replay, tick, error);
    while (status == HW_OK && self->refusal.status == HW_OK) status = hw_replay_next(replay, error);
    if (self->refusal.status == HW_OK) return status == HW_NOT_FOUND ? HW_OK : status;
    *error = self->refusal;
    return error->status;
}

/* From its last checkpoint, or from its start if that is damaged. */
static hw_status play_to_end(hw_replay *replay, const playing *self, hw_error *error) {
    HW_TRY(play_from(replay, UINT64_MAX, self, error));
    if (!hw_replay_world(replay)) HW_TRY(play_from(replay, 0, self, error));
    if (hw_replay_world(replay)) return HW_OK;
    return hw_fail(error, HW_DAMAGED, NULL, "its last tick cannot be reached");
}

/* A state that was saved in a pause stands, unless the recording goes beyond its tick. */
static hw_status restore_from(hw_live *live, const char *path, hw_error *error) {
    playing self = {.live = live, .path = path};
    hw_replay_def def = hw_replay_default();
    def.simd = live->rules->simd;
    def.notice = take_notice;
    def.user = &self;
    hw_disk_file file;
    hw_replay *replay = NULL;
    hw_error cause;
    hw_status status = hw_disk_file_open(&file, path, &def.source, &cause);
    if (status == HW_OK) status = hw_replay_open(&def, &replay, &cause);
    if (status == HW_OK) status = play_to_end(replay, &self, &cause);
    if (status == HW_OK &&
        !(live->is_resumed && hw_world_tick(live->world) >= hw_world_tick(hw_replay_world(replay))))
        status = hw_copy_world(hw_replay_world(replay), live->world, &cause);
    hw_replay_close(replay);
    (void)hw_disk_file_close(&file);
    return status == HW_OK ? HW_OK : hw_fail(error, status, NULL, "%s: %s", path, cause.message);
}

static void restore_pause(hw_live *live, const char *folder) {
    hw_pause_path path = hw_note_pause_path(folder, &live->note);
    char *bytes = NULL;
    size_t size = 0;
    hw_error cause;
    hw_status status = hw_read_whole_file(path.text, SIZE_MAX / 2, &bytes, &size, &cause);
    if (status == HW_OK && hw_world_restore(live->world, (const uint8_t *)bytes, size) != HW_OK)
        status = hw_fail(&cause, HW_DAMAGED, NULL, "%s", hw_world_error(live->world));
    free(bytes);
    if (status != HW_OK && status != HW_NOT_FOUND)
        hw_log(live->rules->log, live->note.name, "warning: %s: %s", path.text, cause.message);
    live->is_resumed = live->is_unsaved = status == HW_OK;
}

static hw_status restore(hw_live *live, const char *folder, const hw_note *note, hw_error *error) {
    char path[HW_MAX_PATH];
    hw_note_locate(folder, note->recording, path);
    if (hw_disk_file_is_claimed(path))
        return hw_fail(error, HW_FORBIDDEN, NULL, "another server is still writing %s", path);
    bool stays = hw_disk_is_same(folder, live->rules->audit.record_folder);
    const char *recording = note->recording;
    if (hw_note_is_unwritten(path)) {
        if (stays) live->leftover = strdup(path);
        recording = note->previous;
    }
    if (stays) hw_bundle_free(&live->bundle);
    live->note.created = note->created;
    live->note.is_paused = note->is_paused;
    for (uint32_t index = 0; index < note->winch_count; index++)
        if (!hw_note_set_winch(&live->note, note->winches[index])) return hw_fail_memory(error);
    restore_pause(live, folder);
    if (!recording) return HW_OK;

    hw_note_locate(folder, recording, path);
    HW_TRY(restore_from(live, path, error));
    live->is_resumed = true;
    live->note.recording = stays ? strdup(recording) : realpath(path, NULL);
    return live->note.recording ? HW_OK : hw_fail_memory(error);
}

hw_status hw_live_resume(hw_live_rules *rules, const char *folder, const hw_note *note,
                         hw_live **live, hw_error *error) {
    hw_bundle bundle;
    hw_live *made = NULL;
    hw_live_origin origin = {
        .name = note->name, .label = note->name, .bundle = &bundle, .numbers = &note->numbers};
    hw_status status = hw_note_read_bundle(folder, note, &bundle, error);
    if (status == HW_OK) status = hw_live_build(rules, &origin, &made, error);
    hw_bundle_free(&bundle);
    if (status == HW_OK) status = restore(made, folder, note, error);
    if (status != HW_OK) {
        hw_live_close(made);
        return status;
    }
    hw_log(rules->log, note->name, "resuming %s at tick %" PRIu64 ", with hash %016" PRIx64,
           note->name, hw_world_tick(made->world), hw_world_hash(made->world));
    *live = made;
    return HW_OK;
}

/* The winches stay noted for this tick, in case the next start is from it too. */
void hw_live_let_go(hw_live *live) {
    hw_world *world = live->world;
    for (hw_grab_id grab = {0}; hw_grab_next(world, &grab);) {
        hw_grab_info info;
        if (hw_grab_describe(world, grab, &info) == HW_OK && info.holder != 0)
            (void)hw_grab_release(world, grab);
    }
    hw_note_prune_winches(&live->note, hw_world_tick(world));
    for (uint32_t index = 0; index < live->note.winch_count; index++) {
        hw_winch_stop(world, live->note.winches[index].winch);
        live->note.winches[index].until = hw_world_tick(world);
    }
}
