/* Playing frames: stepping a world through them, and holding it to the recorded hashes. */
#include "replay/replay.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void hw_replay_def_init(hw_replay_def *def, size_t size) {
    const hw_replay_def defaults = {.simd = HW_SIMD_AUTO};
    memset(def, 0, size);
    hw_copy_sized(def, size, &defaults, sizeof defaults);
}

hw_status hw_replay_blank_world(const hw_replay_def *def, hw_world **world, hw_error *error) {
    hw_world_def settings = hw_world_default();
    settings.simd = def->simd;
    settings.allocator = def->allocator;
    settings.jobs = def->jobs;
    return hw_world_create(&settings, world, error);
}

hw_status hw_replay_open(const hw_replay_def *def, hw_replay **replay, hw_error *error) {
    *replay = NULL;
    if (def == NULL || def->size == 0)
        return hw_fail(error, HW_INVALID, "size", "expected a def from hw_replay_default()");
    hw_replay *opened = hw_allocate(&def->allocator, 1, sizeof *opened);
    if (opened == NULL) return hw_fail_memory(error);
    hw_status status = hw_frame_reader_open(&opened->frames, def, error);
    hw_picture_init(&opened->picture, &opened->frames.def.allocator);
    if (status == HW_OK) status = hw_replay_blank_world(&opened->frames.def, &opened->world, error);
    if (status == HW_OK) *replay = opened;
    if (status != HW_OK) hw_replay_close(opened);
    return status;
}

void hw_replay_close(hw_replay *replay) {
    if (replay == NULL) return;
    hw_world_destroy(replay->world);
    hw_picture_free(&replay->picture);
    hw_frame_reader_free(&replay->frames);
    hw_allocator allocator = replay->frames.def.allocator;
    hw_release(&allocator, replay);
}

static void give_up_verifying(hw_replay *replay, const char *reason) {
    if (replay->has_given_up) return;
    replay->has_given_up = true;
    hw_frame_reader_notify(&replay->frames, HW_NOTICE_UNVERIFIED,
                           "%s: it plays from its snapshots, and is not verified", reason);
}

static void note_desync(hw_replay *replay, const char *detail) {
    hw_replay_info *info = &replay->frames.info;
    if (info->desyncs++ == 0) info->first_desync_tick = info->tick;
    hw_frame_reader_notify(&replay->frames, HW_NOTICE_DESYNC, "desync at tick %" PRIu64 ": %s",
                           info->tick, detail);
}

/* Names the field at fault, which takes the recorded state of this very tick. */
static void describe_field(const hw_replay *replay, char *text, size_t capacity) {
    hw_slice state = replay->frames.frame.state;
    hw_world *recorded = NULL;
    hw_difference found;
    if (state.bytes == NULL || hw_replay_blank_world(&replay->frames.def, &recorded, NULL) != HW_OK)
        return;
    if (hw_world_restore(recorded, state.bytes, state.size) == HW_OK &&
        hw_world_diff(recorded, replay->world, &found))
        (void)snprintf(text, capacity, "; %s, %s was %s and is %s", found.object, found.field,
                       found.first, found.second);
    hw_world_destroy(recorded);
}

static bool check_hash(hw_replay *replay) {
    uint64_t recorded = replay->frames.frame.hash, here = hw_world_hash(replay->world);
    if (here == recorded) return true;
    char field[400] = "", detail[512];
    describe_field(replay, field, sizeof field);
    (void)snprintf(detail, sizeof detail,
                   "the recorded hash is %016" PRIx64 ", and this machine gets %016" PRIx64 "%s",
                   recorded, here, field);
    note_desync(replay, detail);
    return false;
}

static hw_status world_failure(const hw_replay *replay, hw_status status, hw_error *error) {
    return hw_fail(error, status, NULL, "%s", hw_world_error(replay->world));
}

static hw_status restore(hw_replay *replay, hw_slice state, hw_error *error) {
    hw_status status = hw_world_restore(replay->world, state.bytes, state.size);
    if (status == HW_OK) return HW_OK;
    bool is_bad = status != HW_NO_MEMORY && status != HW_UNSUPPORTED;
    return world_failure(replay, is_bad ? HW_DAMAGED : status, error);
}

static hw_status apply_commands(hw_replay *replay, hw_slice list, hw_error *error) {
    while (list.size > 0) {
        hw_slice command;
        if (!hw_list_take(&list, &command))
            return hw_fail(error, HW_DAMAGED, NULL, "a command list is malformed");
        hw_status status = hw_world_apply_encoded(replay->world, command.bytes, command.size, NULL);
        if (status != HW_OK) return world_failure(replay, status, error);
    }
    return HW_OK;
}

static hw_status step_to_frame(hw_replay *replay, hw_error *error) {
    const hw_frame *frame = &replay->frames.frame;
    if (frame->origin.bytes != NULL) HW_TRY(restore(replay, frame->origin, error));
    HW_TRY(apply_commands(replay, frame->early_commands, error));
    if (hw_world_tick(replay->world) < frame->tick && hw_world_step(replay->world) != HW_OK)
        return world_failure(replay, HW_NO_MEMORY, error);
    return apply_commands(replay, frame->late_commands, error);
}

/* Every recorded command applied once, so a world that refuses one has parted from that one. */
static hw_status verify_step(hw_replay *replay, hw_error *error) {
    hw_status status = step_to_frame(replay, error);
    if (status == HW_DAMAGED || status == HW_NO_MEMORY || status == HW_UNSUPPORTED) return status;
    if (status != HW_OK) {
        char detail[512];
        (void)snprintf(detail, sizeof detail, "a recorded command is refused: %s", error->message);
        note_desync(replay, detail);
    }
    replay->is_in_sync = replay->was_stepped = status == HW_OK && check_hash(replay);
    replay->frames.info.ticks_verified += replay->is_in_sync;
    return HW_OK;
}

static hw_status simulate(hw_replay *replay, bool can_step, hw_error *error) {
    const hw_frame *frame = &replay->frames.frame;
    uint32_t version = replay->frames.info.simulation_version;
    if (version != hw_simulation_version())
        return hw_fail(error, HW_UNSUPPORTED, NULL,
                       "it was recorded with simulation version %u, and this is version %u",
                       version, hw_simulation_version());
    if (can_step) HW_TRY(verify_step(replay, error));
    if (replay->is_in_sync || frame->state.bytes == NULL) return HW_OK;

    HW_TRY(restore(replay, frame->state, error));
    if (hw_world_hash(replay->world) != frame->hash || hw_world_tick(replay->world) != frame->tick)
        return hw_fail(error, HW_DAMAGED, NULL, "a checkpoint does not match its tick's hash");
    replay->is_in_sync = true;
    replay->frames.info.ticks_verified += !can_step;
    return HW_OK;
}

static hw_status play_frame(hw_replay *replay, hw_error *error) {
    const hw_frame_reader *frames = &replay->frames;
    bool can_step = (replay->is_in_sync && frames->follows) || frames->frame.origin.bytes != NULL;
    replay->is_in_sync = replay->was_stepped = false;
    HW_TRY(hw_picture_update(&replay->picture, &frames->frame, error));
    hw_status status = simulate(replay, can_step, error);
    if (status == HW_UNSUPPORTED) give_up_verifying(replay, error->message);
    if (status != HW_UNSUPPORTED) HW_TRY(status);
    return replay->is_in_sync
               ? HW_OK
               : hw_picture_decode_points(&replay->picture, replay->frames.gravity, error);
}

/* The last tick seldom has a snapshot of its own, but the end marker brings one. */
static void show_closing_snapshot(hw_replay *replay) {
    hw_frame *closing = &replay->frames.closing;
    if (replay->is_in_sync || closing->snapshot.bytes == NULL) return;
    const hw_frame points = {
        .tick = closing->tick, .snapshot = closing->snapshot, .poses = closing->poses};
    uint32_t event_count = replay->picture.event_count;
    if (hw_picture_update(&replay->picture, &points, NULL) == HW_OK &&
        hw_picture_decode_points(&replay->picture, replay->frames.gravity, NULL) == HW_OK)
        replay->picture.event_count = event_count;
}

hw_status hw_replay_next(hw_replay *replay, hw_error *error) {
    hw_error failure;
    hw_status status = HW_DAMAGED;
    while (status == HW_DAMAGED) {
        status = hw_frame_reader_next(&replay->frames, &failure);
        if (status == HW_OK) status = play_frame(replay, &failure);
        if (status == HW_DAMAGED) hw_frame_reader_reject(&replay->frames, failure.message);
    }
    if (status == HW_NOT_FOUND) show_closing_snapshot(replay);
    replay->frames.info.ticks_played += status == HW_OK;
    if (status != HW_OK && error != NULL) *error = failure;
    return status;
}

hw_status hw_replay_seek(hw_replay *replay, uint64_t tick, hw_error *error) {
    return hw_frame_reader_seek(&replay->frames, tick, error);
}

void hw_replay_describe_sized(const hw_replay *replay, hw_replay_info *info, size_t size) {
    hw_replay_info whole = replay->frames.info;
    whole.snapshot_tick = replay->picture.snapshot_tick;
    memset(info, 0, size);
    hw_copy_sized(info, size, &whole, sizeof whole);
}

const hw_world *hw_replay_world(const hw_replay *replay) {
    return replay->is_in_sync ? replay->world : NULL;
}
