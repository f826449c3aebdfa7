/* What follows a running world tick by tick: its recording on disk, and its self-check. */
#ifndef HAWSER_HOST_AUDIT_H
#define HAWSER_HOST_AUDIT_H

#include "host/recording_thread.h"

/* Its strings must outlive the audit. */
typedef struct hw_audit_def {
    const char *name;          /* of the world */
    const char *record_file;   /* at most one of these two */
    const char *record_folder; /* gets a new file, named after the world and the time */
    bool overwrite, record_state, self_check;
    hw_when_full when_full;
    const char *mismatch_folder; /* for the two states of a failed self-check */

    /* Called on the world's thread. A line may hold any bytes that a name or a path does. */
    void (*log)(void *user, const char *line);
    void *user;
} hw_audit_def;

typedef struct hw_audit hw_audit;

/* Commands are followed from now on. Finish the audit before the world is destroyed. */
hw_status hw_audit_start(hw_world *world, const hw_audit_def *def, hw_audit **audit,
                         hw_error *error);

/* Call when the world is built, and after each step. False once the self-check has failed. A
 * recording that fails is logged and stops, and the world may go on. `audit` may be NULL. */
bool hw_audit_tick(hw_audit *audit);

/* False if the recording failed at any time. `audit` may be NULL. */
bool hw_audit_finish(hw_audit *audit);

/* Finishes for a world that never ran, and removes the file that it made in `record_folder`. */
void hw_audit_abandon(hw_audit *audit);

#endif
