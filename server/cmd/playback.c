#include "cmd/playback.h"

#include "cmd/cmd.h"
#include "cmd/json.h"
#include "scene/words.h"

#include <inttypes.h>
#include <string.h>

#define NEAR_SECONDS 2 /* ahead, which are played sooner than sought */

static void tell(void *user, hw_notice kind, const char *message) {
    cmd_playback *playback = user;
    if (kind == HW_NOTICE_UNVERIFIED) playback->is_unverified = true;
    cmd_progress_clear(&playback->progress);
    (void)cmd_fail("%s: %s", playback->path, message);
}

static bool fail(cmd_playback *playback, const char *message) {
    int failure = playback->file.failure;
    cmd_progress_clear(&playback->progress);
    (void)cmd_fail("%s: %s%s%s", playback->path, message, failure != 0 ? ": " : "",
                   failure != 0 ? strerror(failure) : "");
    playback->has_failed = true;
    return false;
}

static bool must_stop(const cmd_playback *playback) {
    return playback->has_failed || (playback->info.desyncs > 0 && !playback->outlasts_desync);
}

static bool play_tick(cmd_playback *playback) {
    hw_error error;
    hw_status status = hw_replay_next(playback->replay, &error);
    playback->info = hw_replay_describe(playback->replay);
    if (status != HW_OK) return status != HW_NOT_FOUND && fail(playback, error.message);
    cmd_progress_show(&playback->progress,
                      (double)playback->info.bytes_read / (double)playback->def.source.size,
                      playback->info.tick);
    return !must_stop(playback);
}

static bool refuse_range(cmd_playback *playback, const char *why, uint64_t tick) {
    char message[128];
    (void)snprintf(message, sizeof message, "%s tick %" PRIu64, why, tick);
    return fail(playback, message);
}

bool cmd_playback_apply_options(cmd_playback *playback, const cmd_world_options *options,
                                hw_pool **pool) {
    hw_world_def settings = hw_world_default();
    if (!cmd_apply_world_options(options, &settings, pool)) return false;
    playback->def.simd = settings.simd;
    playback->def.jobs = settings.jobs;
    return true;
}

bool cmd_playback_open(cmd_playback *playback) {
    hw_error error;
    playback->def.notice = tell;
    playback->def.user = playback;
    if (hw_disk_file_open(&playback->file, playback->path, &playback->def.source, &error) !=
            HW_OK ||
        hw_replay_open(&playback->def, &playback->replay, &error) != HW_OK ||
        hw_replay_seek(playback->replay, playback->from, &error) != HW_OK)
        return fail(playback, error.message);

    bool has_tick = play_tick(playback);
    while (has_tick && playback->info.tick < playback->from) has_tick = play_tick(playback);
    playback->first_tick = playback->info.tick;
    if (must_stop(playback)) return false;
    if (playback->info.ticks_played == 0) return fail(playback, "not one tick can be played");
    if (!has_tick) return refuse_range(playback, "--from: it ends at", playback->info.tick);
    if (playback->info.tick > playback->to)
        return refuse_range(playback, "--to: play cannot start before", playback->info.tick);
    return true;
}

bool cmd_playback_next(cmd_playback *playback) {
    if (playback->info.tick >= playback->to || !play_tick(playback)) return false;
    return playback->info.tick <= playback->to ||
           refuse_range(playback, "--to: that tick is missing, and the next is",
                        playback->info.tick);
}

bool cmd_playback_seek(cmd_playback *playback, uint64_t tick) {
    hw_error error;
    uint64_t now = playback->info.tick;
    if (tick < now || (double)(tick - now) > NEAR_SECONDS * playback->info.tick_rate) {
        if (hw_replay_seek(playback->replay, tick, &error) != HW_OK)
            return fail(playback, error.message);
        (void)play_tick(playback);
    }
    while (playback->info.tick < tick && play_tick(playback)) continue;
    return !playback->has_failed;
}

void cmd_playback_close(cmd_playback *playback) {
    cmd_progress_clear(&playback->progress);
    hw_replay_close(playback->replay);
    (void)hw_disk_file_close(&playback->file);
    playback->replay = NULL;
}

int cmd_playback_worst_status(const cmd_playback *playback, int status) {
    if (playback->info.desyncs > 0 || status == CMD_CHECK_FAILED) return CMD_CHECK_FAILED;
    return playback->has_failed || playback->info.damaged_chunks > 0 ? CMD_BAD_INPUT : status;
}

static const char *verdict_word(const cmd_playback *playback) {
    if (playback->info.desyncs > 0) return "desync";
    if (playback->has_failed) return "refused";
    if (playback->info.damaged_chunks > 0) return "damaged";
    return playback->is_unverified ? "unverified" : "verified";
}

void cmd_playback_print_verdict(const cmd_playback *playback, FILE *out) {
    const hw_replay_info *info = &playback->info;
    char path[2 * HW_MAX_PATH];
    fprintf(out, "%s: %s", hw_printable(playback->path, path, sizeof path), verdict_word(playback));
    if (info->desyncs > 0) {
        fprintf(out, " at tick %" PRIu64, info->first_desync_tick);
    } else if (!playback->has_failed) {
        fprintf(out, ", ticks %" PRIu64 " to %" PRIu64 ", %s, last hash %016" PRIx64,
                playback->first_tick, info->tick, hw_numbers_name(info->numbers), info->hash);
        if (playback->is_unverified)
            fprintf(out, "; played from the snapshots of simulation version %" PRIu32,
                    info->simulation_version);
        if (info->damaged_chunks > 0)
            fprintf(out, "; damaged chunks: %" PRIu64 ", ticks verified: %" PRIu64,
                    info->damaged_chunks, info->ticks_verified);
        if (info->gaps > 0) fprintf(out, "; gaps: %" PRIu64, info->gaps);
        if (info->cut_off) fputs("; cut off", out);
    }
    fputc('\n', out);
    (void)fflush(out);
}

void cmd_playback_print_json_verdict(const cmd_playback *playback) {
    const hw_replay_info *info = &playback->info;
    cmd_json_open("", "file", playback->path);
    printf(", \"verdict\": \"%s\"", verdict_word(playback));
    if (info->ticks_played > 0) {
        printf(", \"simulation_version\": %" PRIu32 ", \"numbers\": \"%s\"",
               info->simulation_version, hw_numbers_name(info->numbers));
        printf(", \"first_tick\": %" PRIu64 ", \"last_tick\": %" PRIu64, playback->first_tick,
               info->tick);
        printf(", \"hash\": \"%016" PRIx64 "\", \"ticks_verified\": %" PRIu64, info->hash,
               info->ticks_verified);
        printf(", \"damaged_chunks\": %" PRIu64 ", \"gaps\": %" PRIu64 ", \"cut_off\": %s",
               info->damaged_chunks, info->gaps, info->cut_off ? "true" : "false");
    }
    fputs("}\n", stdout);
    (void)fflush(stdout);
}
