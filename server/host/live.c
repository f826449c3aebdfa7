#include "host/live.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The limit is lifted once the world is built: a step that went short would not replay. */
static void *allocate_within_limit(void *user, size_t size) {
    hw_live *live = user;
    if (live->memory_limit == 0) return malloc(size);
    bool fits = size <= live->memory_limit - live->memory_used;
    void *block = fits ? malloc(size) : NULL;
    live->has_hit_limit |= !fits;
    if (block) live->memory_used += size;
    return block;
}

static void release_within_limit(void *user, void *block, size_t size) {
    hw_live *live = user;
    if (live->memory_limit != 0) live->memory_used -= size;
    free(block);
}

static void warn(void *user, const char *message) {
    const hw_live *live = user;
    hw_log(live->rules->log, live->note.name, "warning: %s", message);
}

static hw_status build(hw_live *live, const hw_live_origin *origin, hw_error *error) {
    const hw_live_rules *rules = live->rules;
    hw_allocator limited = {allocate_within_limit, release_within_limit, live};
    HW_TRY(hw_bundle_load_scene(&live->bundle, origin->label, live->memory_limit ? &limited : NULL,
                                &live->scene, error));
    hw_world_def def = hw_world_default();
    hw_scene_settings(live->scene, &def);
    if (rules->numbers >= 0) def.numbers = (hw_numbers)rules->numbers;
    if (origin->numbers) def.numbers = *origin->numbers;
    def.simd = rules->simd;
    if (rules->threads > 1) {
        HW_TRY(hw_pool_create(rules->threads, &live->pool, error));
        def.jobs = hw_pool_jobs(live->pool);
    }
    live->note.numbers = def.numbers;
    HW_TRY(hw_scene_create_world(live->scene, &def, &live->world, error));
    hw_scene_warnings(live->scene, live->world, warn, live);
    return HW_OK;
}

hw_status hw_live_build(hw_live_rules *rules, const hw_live_origin *origin, hw_live **live,
                        hw_error *error) {
    hw_live *made = malloc(sizeof *made);
    if (!made) {
        hw_bundle_free(origin->bundle);
        return hw_fail_memory(error);
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *made = (hw_live){.rules = rules,
                      .note.created = (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000,
                      .bundle = *origin->bundle,
                      .warning = {.world = made->note.name, .log = rules->log},
                      .memory_limit = origin->memory_limit};
    *origin->bundle = (hw_bundle){0};
    (void)snprintf(made->note.name, sizeof made->note.name, "%s", origin->name);
    hw_status status = build(made, origin, error);
    if (made->has_hit_limit)
        status = hw_fail(error, HW_LIMIT, NULL,
                         "%s: the world needs more than %zu MiB, which is this server's "
                         "max_world_mib",
                         origin->label, origin->memory_limit >> 20);
    made->memory_limit = 0;
    if (status == HW_OK)
        *live = made;
    else
        hw_live_close(made);
    return status;
}

static void log_audit(void *user, const char *line) {
    const hw_live *live = user;
    if (strncmp(line, "error: ", strlen("error: ")) == 0) live->rules->recording_errors++;
    hw_log(live->rules->log, live->note.name, "%s", line);
}

void hw_live_log_failure(hw_live *live, const char *what, const hw_error *error) {
    char line[sizeof error->message + 160];
    (void)snprintf(line, sizeof line, "error: %s %s: %s", live->note.name, what, error->message);
    log_audit(live, line);
}

static void plan_split(hw_live *live) {
    double ticks = live->rules->split_seconds * hw_view_of_world(live->world).tick_rate;
    bool splits = live->rules->audit.record_folder && ticks > 0;
    live->split_tick = splits ? hw_world_tick(live->world) + (uint64_t)ceil(ticks) : UINT64_MAX;
}

static hw_status start_audit(hw_live *live, bool rebuilds, hw_error *error) {
    hw_audit_def def = live->rules->audit;
    def.name = live->note.name;
    def.log = log_audit;
    def.user = live;
    plan_split(live);
    if (!hw_audit_is_wanted(&def)) return HW_OK;
    HW_TRY(rebuilds ? hw_audit_rebuild(live->scene, &live->world, &def, &live->audit, error)
                    : hw_audit_start(live->world, &def, &live->audit, error));
    if (!hw_audit_tick(live->audit)) live->rules->has_check_failed = true;
    return HW_OK;
}

hw_status hw_live_start_audit(hw_live *live, hw_error *error) {
    HW_TRY(start_audit(live, !live->is_resumed, error));
    if (live->is_resumed)
        hw_live_let_go(live);
    else
        live->note.winch_count = 0;
    return HW_OK;
}

hw_status hw_live_write_note(hw_live *live, hw_error *error) {
    const char *path = hw_audit_path(live->audit);
    if (path) {
        char *recording = strdup(strrchr(path, '/') + 1);
        if (!recording) return hw_fail_memory(error);
        free(live->note.previous);
        live->note.previous = live->note.recording;
        live->note.recording = recording;
        HW_TRY(hw_note_write(live->rules->audit.record_folder, &live->note,
                             live->bundle.text ? &live->bundle : NULL, error));
        live->is_noted = true;
        hw_log(live->rules->log, live->note.name, "recording to %s", path);
    }
    if (live->leftover) (void)unlink(live->leftover);
    free(live->leftover);
    live->leftover = NULL;
    hw_bundle_free(&live->bundle);
    return HW_OK;
}

/* The new recording starts with the tick at which the old one ends. */
void hw_live_record_anew(hw_live *live) {
    hw_error error;
    (void)hw_audit_finish(live->audit);
    live->audit = NULL;
    if (start_audit(live, false, &error) != HW_OK || hw_live_write_note(live, &error) != HW_OK)
        hw_live_log_failure(live, "cannot go on in a new recording", &error);
}

static bool advance(void *user) {
    hw_live *live = user;
    if (live->rules->has_check_failed) return false;
    hw_error error;
    if (hw_scene_apply_script(live->scene, live->world, &error) != HW_OK)
        hw_log(live->rules->log, live->note.name, "%s", error.message);
    if (hw_world_step(live->world) != HW_OK)
        hw_log(live->rules->log, live->note.name, "%s", hw_world_error(live->world));
    live->is_unsaved = false;
    hw_solver_warning_tick(&live->warning, &live->view);
    if (!hw_audit_tick(live->audit))
        live->rules->has_check_failed = true;
    else if (hw_world_tick(live->world) >= live->split_tick)
        hw_live_record_anew(live);
    return true;
}

static void after_turn(void *user, bool is_paused, hw_time now) {
    hw_live *live = user;
    if (is_paused != live->note.is_paused) {
        live->note.is_paused = is_paused;
        live->is_note_stale = true;
        hw_log(live->rules->log, live->note.name, "%s %s", live->note.name,
               is_paused ? "is paused" : "goes on");
    }
    hw_live_save_unrecorded(live, now);
}

static void close_source(void *user) {
    hw_live *live = user;
    if (!live->is_ended) hw_live_save_unrecorded(live, INT64_MAX);
    hw_live_close(live);
}

hw_served_world hw_live_source(hw_live *live) {
    (void)hw_world_add_observer(live->world, hw_live_note_command, live);
    live->view = hw_view_of_world(live->world);
    return (hw_served_world){.name = live->note.name,
                             .view = live->view,
                             .world = live->world,
                             .advance = advance,
                             .user = live,
                             .scene = live->scene,
                             .controls = {.user = live,
                                          .reset = hw_live_reset,
                                          .note_winch = hw_live_note_winch,
                                          .waits_for_clients = live->rules->waits_for_clients},
                             .is_paused = live->note.is_paused,
                             .after_turn = after_turn,
                             .close = close_source};
}

void hw_live_close(hw_live *live) {
    if (!live) return;
    hw_error error;
    if (live->view.source) hw_solver_warning_check(&live->warning, &live->view);
    if (live->is_noted)
        (void)hw_audit_finish(live->audit);
    else
        hw_audit_abandon(live->audit);
    if (live->is_noted && live->is_ended &&
        hw_note_remove(live->rules->audit.record_folder, live->note.name, &error) != HW_OK)
        hw_live_log_failure(live, "has ended, but would resume", &error);
    if (live->world) hw_world_destroy(live->world);
    hw_pool_destroy(live->pool);
    hw_scene_destroy(live->scene);
    hw_bundle_free(&live->bundle);
    hw_note_free(&live->note);
    free(live->leftover);
    free(live);
}
