/* Keeps on disk what a world needs in order to resume, and its recording does not hold.
 *
 * A command is recorded with its tick, which a paused world does not reach. And no recording says
 * who sent a command, and so which winches must stop when the players are gone. */
#include "base/error.h"
#include "host/live.h"
#include "replay/slice.h"

#include <unistd.h>

#define SAVE_INTERVAL (500 * HW_MILLISECOND)
#define LONGEST_LAG 60.0 /* s by which a recording is taken to be behind its world, at most */

void hw_live_note_command(void *user, const hw_command *command) {
    (void)command;
    ((hw_live *)user)->is_unsaved = true;
}

void hw_live_note_winch(void *user, hw_winch_ref winch, bool is_manned) {
    hw_live *live = user;
    if (!live->is_noted) return;
    uint64_t tick = hw_world_tick(live->world),
             lag = (uint64_t)(LONGEST_LAG * live->view.tick_rate);
    hw_note_prune_winches(&live->note, tick > lag ? tick - lag : 0);
    live->is_note_stale = true;
    if (!hw_note_set_winch(&live->note,
                           (hw_noted_winch){winch, is_manned ? HW_STILL_MANNED : tick}))
        hw_live_log_failure(live, "will not resume as it is",
                            &(hw_error){.message = "out of memory"});
}

static hw_status save_pause(hw_live *live, hw_error *error) {
    hw_pause_path path = hw_note_pause_path(live->rules->audit.record_folder, &live->note);
    hw_byte_buffer state = {0};
    hw_status status = hw_byte_buffer_set_state(&state, live->world)
                           ? hw_disk_replace(path.text, state.bytes, state.size, error)
                           : hw_fail_memory(error);
    hw_byte_buffer_free(&state);
    HW_TRY(status);

    /* That state holds the commands that took winches from their players. */
    uint32_t count = live->note.winch_count;
    hw_note_prune_winches(&live->note, HW_STILL_MANNED);
    live->is_note_stale |= live->note.winch_count != count;
    return HW_OK;
}

void hw_live_save_unrecorded(hw_live *live, hw_time now) {
    if (!live->is_noted) return;
    hw_error error;
    if (live->note.is_paused && live->is_unsaved && now - SAVE_INTERVAL >= live->saved_at) {
        live->is_unsaved = false;
        live->saved_at = now;
        if (save_pause(live, &error) != HW_OK)
            hw_live_log_failure(live, "will resume without what was done in its pause", &error);
    }
    if (!live->is_note_stale) return;
    live->is_note_stale = false;
    if (hw_note_write(live->rules->audit.record_folder, &live->note, NULL, &error) != HW_OK)
        hw_live_log_failure(live, "will not resume as it is", &error);
}

void hw_live_forget_unrecorded(hw_live *live) {
    if (!live->is_noted) return;
    (void)unlink(hw_note_pause_path(live->rules->audit.record_folder, &live->note).text);
    live->note.winch_count = 0;
    live->is_unsaved = false;
}
