/* What follows a running world tick by tick: its recording on disk, and its self-check. */
#ifndef HAWSER_HOST_AUDIT_H
#define HAWSER_HOST_AUDIT_H

#include "host/recording_thread.h"

#include <hawser/scene.h>

/* Its strings must outlive the audit. */
typedef struct hw_audit_def {
    const char *name;          /* of the world */
    const char *record_file;   /* at most one of these two */
    const char *record_folder; /* gets a new file, named after the world and the time */
    bool overwrite, record_state, self_check;
    hw_when_full when_full;
    const char *mismatch_folder; /* for the two states of a failed self-check; NULL is "." */

    /* Called on the world's thread. A line may hold any bytes that a name or a path does. */
    void (*log)(void *user, const char *line);
    void *user;
} hw_audit_def;

typedef struct hw_audit hw_audit;

/* Commands are followed from now on. Finish the audit before the world is destroyed. */
hw_status hw_audit_start(hw_world *world, const hw_audit_def *def, hw_audit **audit,
                         hw_error *error);

static inline bool hw_audit_is_wanted(const hw_audit_def *def) {
    return def->record_file != NULL || def->record_folder != NULL || def->self_check;
}

/* Replaces a world that was just built from the scene with the same, built under audit. Its ropes
 * are then recorded as commands, so a replay checks their layout too, and a diff can tell two
 * scenes from two machines. Whatever it gives is the caller's to free, even on failure. */
hw_status hw_audit_rebuild(const hw_scene *scene, hw_world **world, const hw_audit_def *def,
                           hw_audit **audit, hw_error *error);

/* The path of its recording, or NULL. `audit` may be NULL. */
const char *hw_audit_path(const hw_audit *audit);

/* Call when the world is built, and after each step. False once the self-check has failed. A
 * recording that fails is logged and stops, and the world may go on. `audit` may be NULL. */
bool hw_audit_tick(hw_audit *audit);

/* False if the recording failed at any time. `audit` may be NULL. */
bool hw_audit_finish(hw_audit *audit);

/* Finishes for a world that never ran, and removes the file that it made in `record_folder`. */
void hw_audit_abandon(hw_audit *audit);

#endif
