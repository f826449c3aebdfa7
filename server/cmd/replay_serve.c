#include "cmd/replay_serve.h"

#include "base/error.h"
#include "cmd/cmd.h"
#include "cmd/world_name.h"
#include "replay/replay.h"

#include <stdlib.h>

typedef struct served_recording {
    cmd_playback playback;
    cmd_world_name name;
    hw_outline outline;
    hw_pool *pool; /* its own, since recordings step at the same time */
} served_recording;

static bool advance(void *playback) {
    return cmd_playback_next(playback);
}

static hw_status seek(void *playback, uint64_t tick, hw_error *error) {
    if (cmd_playback_seek(playback, tick)) return HW_OK;
    return hw_fail(error, HW_IO, NULL, "the recording cannot be read there");
}

/* For the viewer, a recording can be scrubbed, and waits at its end. */
static bool add_timeline(served_recording *recording, hw_served_world *served) {
    cmd_playback *playback = &recording->playback;
    served->controls =
        (hw_controls){.user = playback, .seek = seek, .outline = &recording->outline};
    hw_error error;
    if (hw_outline_read(&playback->def, playback->first_tick, playback->to, &recording->outline,
                        &error) == HW_OK)
        return true;
    cmd_fail("%s: %s", playback->path, error.message);
    return false;
}

static bool open_recording(served_recording *recording, const cmd_world_options *options,
                           hw_served_world *served) {
    cmd_playback *playback = &recording->playback;
    if (!cmd_playback_apply_options(playback, options, &recording->pool)) return false;
    playback->outlasts_desync = true;
    if (!cmd_playback_open(playback)) return false;
    recording->name = cmd_world_name_of(playback->path);
    *served = (hw_served_world){.name = recording->name.text,
                                .view = hw_view_of_replay(playback->replay),
                                .advance = advance,
                                .user = playback};
    return true;
}

int cmd_replay_serve(const cmd_serving *serving, const cmd_world_options *options,
                     const cmd_playback *model, char *const *paths, uint32_t count) {
    served_recording *recordings = calloc(count, sizeof *recordings);
    hw_served_world *served = calloc(count, sizeof *served);
    if (recordings == NULL || served == NULL) {
        free(recordings);
        free(served);
        return cmd_fail("out of memory");
    }
    uint32_t tried = 0;
    bool are_open = true;
    for (; are_open && tried < count; tried++) {
        recordings[tried].playback = *model;
        recordings[tried].playback.path = paths[tried];
        are_open = open_recording(&recordings[tried], options, &served[tried]) &&
                   (!serving->http || add_timeline(&recordings[tried], &served[tried]));
    }
    int status = are_open ? cmd_serving_run(serving, served, count) : CMD_BAD_INPUT;
    bool were_served = status == CMD_OK;
    for (uint32_t i = 0; i < tried; i++) {
        cmd_playback *playback = &recordings[i].playback;
        cmd_playback_close(playback);
        hw_pool_destroy(recordings[i].pool);
        if (were_served) cmd_playback_print_verdict(playback, stdout);
        status = cmd_playback_worst_status(playback, status);
    }
    free(recordings);
    free(served);
    return status;
}
