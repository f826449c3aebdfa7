/* Pausing, stepping and seeking a served world, and what its observers are told of it. */
#ifndef HAWSER_SESSION_CONSOLE_H
#define HAWSER_SESSION_CONSOLE_H

#include "proto/clock.h"
#include "replay/outline.h"
#include "replay/view.h"
#include "session/winches.h"

#include <console.pb.h>
#include <hawser/scene.h>

/* What a host may do to the source of a view. Each may be NULL, and is called between ticks. */
typedef struct hw_controls {
    void *user;
    hw_status (*reset)(void *user, hw_error *error);

    /* A recording with these waits at its last tick, instead of ending. */
    hw_status (*seek)(void *user, uint64_t tick, hw_error *error);
    const hw_outline *outline;

    /* A winch has become a player's, or is so no more. It may come from within a command. */
    void (*note_winch)(void *user, hw_winch_ref winch, bool is_manned);

    bool waits_for_clients; /* no tick runs while it has none */
} hw_controls;

/* All zero runs at its own speed. */
typedef struct hw_console {
    hw_controls controls;
    bool is_paused, has_jumped, has_news;
    uint32_t steps_owed;
    double speed_above_one, tick_credit;
    char *problem;

    hw_time reported_at, spent, longest;
    uint32_t ticks_timed;
} hw_console;

/* Once a period of the tick clock, after the input: how many ticks to advance and publish. */
uint32_t hw_session_ticks_due(hw_session *session);

/* The time that one of them took. */
void hw_session_note_cost(hw_session *session, hw_time spent);

/* Clients stay, and their commands still apply. */
void hw_session_pause(hw_session *session, bool is_paused);
bool hw_session_is_paused(const hw_session *session);

/* Shown to hosts that observe, until it is replaced. NULL takes it away. */
void hw_session_show_problem(hw_session *session, const char *problem);

/* Before its world starts over: clients let go of all that they hold or steer. */
void hw_session_let_go(hw_session *session);

/* After its world has become another scene's. False if what clients were welcomed with is no longer
 * true, so that they must connect again. */
bool hw_session_change_scene(hw_session *session, hw_view view, const hw_scene *scene);

/* For the session's own files. The first tells that no tick of a live world follows this input. */
bool hw_session_stands_still(const hw_session *session);
void hw_console_take(hw_peer *peer, const hawser_Order *order);
void hw_console_report(hw_session *session);

#endif
