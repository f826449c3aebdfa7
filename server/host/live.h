/* A scene as a world that a server runs: its script, its recordings, and its note for resuming. */
#ifndef HAWSER_HOST_LIVE_H
#define HAWSER_HOST_LIVE_H

#include "host/audit.h"
#include "host/log.h"
#include "host/note.h"
#include "host/pool.h"
#include "host/server.h"
#include "host/solver_warning.h"

#include <stdatomic.h>

/* Shared by all of a server's worlds, on any thread. */
typedef struct hw_live_rules {
    int numbers; /* an hw_numbers, or -1 for each scene's */
    hw_simd simd;
    uint32_t threads;     /* that share one world's step */
    hw_audit_def audit;   /* but for its name and its log */
    double split_seconds; /* of a world's time, after which it goes on in a new recording */
    hw_log_format log;
    bool waits_for_clients;

    atomic_bool has_check_failed;
    atomic_uint recording_errors;
} hw_live_rules;

typedef struct hw_live {
    hw_live_rules *rules;
    hw_note note;
    hw_bundle bundle; /* until it is noted */
    hw_scene *scene;
    hw_world *world;
    hw_pool *pool;
    hw_audit *audit;
    hw_view view;
    hw_solver_warning warning;

    size_t memory_limit, memory_used; /* while it is built */
    bool has_hit_limit;
    bool is_resumed, is_noted;
    bool is_ended; /* for good, and so closing it removes its note */
    uint64_t split_tick;
    bool is_unsaved; /* a command has applied since the last tick, and since `saved_at` */
    bool is_note_stale;
    hw_time saved_at; /* when its state was last saved in a pause */
    char *leftover;   /* the path of a recording without a tick, which goes once no note names it */
} hw_live;

typedef struct hw_live_origin {
    const char *name;
    const char *label;         /* what messages call the scene */
    hw_bundle *bundle;         /* which it takes */
    size_t memory_limit;       /* 0 for none */
    const hw_numbers *numbers; /* whatever the rules say; may be NULL */
} hw_live_origin;

/* A world starts in three steps, so that one which fails leaves nothing behind. On a failure of the
 * first there is nothing to close. */

/* Builds it in memory. */
hw_status hw_live_build(hw_live_rules *rules, const hw_live_origin *origin, hw_live **live,
                        hw_error *error);

/* Or brings it back as the folder last recorded it. HW_FORBIDDEN if a server still records it. */
hw_status hw_live_resume(hw_live_rules *rules, const char *folder, const hw_note *note,
                         hw_live **live, hw_error *error);

/* Starts its recording and its self-check, if the rules ask for them. */
hw_status hw_live_start_audit(hw_live *live, hw_error *error);

/* From here on it is the world that resumes under its name. */
hw_status hw_live_write_note(hw_live *live, hw_error *error);

/* Its `user` is the hw_live, which its `close` closes. */
hw_served_world hw_live_source(hw_live *live);

/* Ends its recording, if it has one, and starts the next. A failure is logged. */
void hw_live_record_anew(hw_live *live);

/* Logs "error: NAME WHAT: CAUSE", and counts it among the recordings' errors. */
void hw_live_log_failure(hw_live *live, const char *what, const hw_error *error);

/* resume.c: as when its clients leave. It is recorded, since the audit has begun. */
void hw_live_let_go(hw_live *live);

/* unrecorded.c. The first two take the hw_live; the last is for a world that starts over. */
void hw_live_note_command(void *user, const hw_command *command);
void hw_live_note_winch(void *user, hw_winch_ref winch, bool is_manned);
void hw_live_save_unrecorded(hw_live *live, hw_time now);
void hw_live_forget_unrecorded(hw_live *live);

/* restart.c. On a failure the world is as it was. The first takes the hw_live, and goes back to the
 * start of its scene; the second takes the scene and the state of one just built, and closes that.
 */
hw_status hw_live_reset(void *user, hw_error *error);
hw_status hw_live_become(hw_live *live, hw_live *fresh, hw_error *error);
hw_status hw_copy_world(const hw_world *from, hw_world *to, hw_error *error);

/* `live` may be NULL. */
void hw_live_close(hw_live *live);

#endif
