#include "replay/compare_side.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>

static hw_status blame(const hw_compare_side *side, hw_status status, hw_error *error) {
    if (status != HW_OK && error != NULL)
        (void)snprintf(error->field, sizeof error->field, "%s", side->label);
    return status;
}

static hw_status restore_source(hw_world *world, const hw_replay_def *def, hw_error *error) {
    if (def->source.size > HW_MAX_CHUNK_SIZE)
        return hw_fail(error, HW_INVALID, NULL, "it is no recording, and too large a checkpoint");
    size_t size = (size_t)def->source.size;
    uint8_t *bytes = hw_allocate(&def->allocator, size, 1);
    if (bytes == NULL) return hw_fail_memory(error);
    hw_status status = HW_IO;
    if (def->source.read(def->source.user, 0, bytes, size)) {
        status = hw_world_restore(world, bytes, size);
        if (status != HW_OK)
            hw_fail(error, status, NULL, "it is not a Hawser recording, and as a checkpoint: %s",
                    hw_world_error(world));
    } else {
        hw_fail(error, status, NULL, "cannot read it");
    }
    hw_release(&def->allocator, bytes);
    return status;
}

static hw_status open_side(hw_compare_side *side, const hw_replay_def *def, hw_error *error) {
    hw_status status = hw_replay_open(def, &side->replay, error);
    bool is_no_recording =
        status == HW_INVALID && def != NULL && def->size != 0 && def->source.read != NULL;
    if (!is_no_recording) HW_TRY(status);
    HW_TRY(hw_replay_blank_world(def, &side->restored, error));
    if (!is_no_recording) {
        side->info = hw_replay_describe(side->replay);
        return HW_OK;
    }

    HW_TRY(restore_source(side->restored, def, error));
    hw_world_def settings = hw_world_default();
    hw_world_settings(side->restored, &settings);
    side->frame.tick = side->info.tick = side->info.first_tick = hw_world_tick(side->restored);
    side->frame.hash = side->info.hash = hw_world_hash(side->restored);
    side->info.numbers = settings.numbers;
    side->info.simulation_version = hw_simulation_version();
    return HW_OK;
}

hw_status hw_compare_side_open(hw_compare_side *side, const hw_replay_def *def, const char *label,
                               hw_error *error) {
    *side = (hw_compare_side){.label = label};
    return blame(side, open_side(side, def, error), error);
}

void hw_compare_side_close(hw_compare_side *side) {
    hw_replay_close(side->replay);
    hw_world_destroy(side->restored);
}

hw_status hw_compare_side_next(hw_compare_side *side, hw_error *error) {
    if (side->replay == NULL) {
        side->has_ended = side->has_started;
        side->has_started = true;
        return HW_OK;
    }
    hw_frame_reader *frames = &side->replay->frames;
    hw_status status = side->is_simulating ? hw_replay_next(side->replay, error)
                                           : hw_frame_reader_next(frames, error);
    side->has_ended = status == HW_NOT_FOUND;
    side->info = frames->info;
    side->frame = side->has_ended ? frames->closing : frames->frame;
    side->follows = frames->follows;
    return side->has_ended ? HW_OK : blame(side, status, error);
}

hw_status hw_compare_side_simulate(hw_compare_side *side, uint64_t tick, hw_error *error) {
    side->is_simulating = true;
    side->has_started = false;
    if (side->replay != NULL) {
        side->replay->frames.def.notice = NULL; /* the first reading told of any damage */
        HW_TRY(blame(side, hw_replay_seek(side->replay, tick, error), error));
    }
    return hw_compare_side_next(side, error);
}

const hw_world *hw_compare_side_state(hw_compare_side *side) {
    if (side->replay == NULL) return side->restored;
    if (side->replay->is_in_sync) return side->replay->world;
    hw_slice state = side->frame.state;
    if (state.bytes == NULL) return NULL;
    return hw_world_restore(side->restored, state.bytes, state.size) == HW_OK ? side->restored
                                                                              : NULL;
}
