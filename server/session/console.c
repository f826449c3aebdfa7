#include "base/error.h"
#include "scene/words.h"
#include "session/state.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STATUS_INTERVAL (100 * HW_MILLISECOND)
#define LEAST_SPEED 0.01
#define MOST_SPEED 16.0
#define MOST_STEPS_OWED 1000

static uint64_t tick_of(const hw_session *session) {
    return session->view.tick(session->view.source);
}

static bool is_at_end(const hw_session *session) {
    const hw_outline *outline = session->console.controls.outline;
    return outline && tick_of(session) >= outline->last_tick;
}

void hw_session_pause(hw_session *session, bool is_paused) {
    hw_console *console = &session->console;
    console->has_news |= console->is_paused != is_paused;
    console->is_paused = is_paused;
    if (!is_paused) console->steps_owed = 0;
}

bool hw_session_is_paused(const hw_session *session) {
    return session->console.is_paused;
}

bool hw_session_stands_still(const hw_session *session) {
    return session->helm.world && session->console.is_paused && session->console.steps_owed == 0;
}

void hw_session_show_problem(hw_session *session, const char *problem) {
    free(session->console.problem);
    session->console.problem = problem ? strdup(problem) : NULL;
}

void hw_session_note_cost(hw_session *session, hw_time spent) {
    hw_console *console = &session->console;
    if (console->ticks_timed++ == 0) console->spent = console->longest = 0;
    console->spent += spent;
    if (spent > console->longest) console->longest = spent;
}

static uint32_t ticks_wanted(hw_console *console) {
    if (console->is_paused && console->steps_owed == 0) return 0;
    if (console->is_paused) {
        console->steps_owed--;
        return 1;
    }
    console->tick_credit += 1 + console->speed_above_one;
    double whole = floor(console->tick_credit);
    console->tick_credit -= whole;
    return (uint32_t)whole;
}

uint32_t hw_session_ticks_due(hw_session *session) {
    hw_console *console = &session->console;
    bool has_jumped = console->has_jumped;
    console->has_jumped = false;
    if (has_jumped || (console->controls.waits_for_clients && !session->peers)) return 0;
    if (is_at_end(session)) {
        hw_session_pause(session, true);
        console->steps_owed = 0;
    }
    uint32_t count = ticks_wanted(console);
    if (count == 0) { /* so that whoever joins a paused world sees it */
        hw_session_count_period(session);
        hw_follow_while_paused(session);
    }
    const hw_outline *outline = console->controls.outline;
    if (count > 0 && outline && count > outline->last_tick - tick_of(session))
        count = (uint32_t)(outline->last_tick - tick_of(session));
    return count;
}

static void start_observing(hw_peer *peer) {
    const hw_outline *outline = peer->session->console.controls.outline;
    if (outline && !peer->observes) {
        hw_peer_send(peer,
                     &(hawser_ServerMessage){.has_extent = true,
                                             .extent = {outline->first_tick, outline->last_tick}});
        for (uint32_t index = 0; index < outline->event_count; index++)
            hw_peer_send(peer, &(hawser_ServerMessage){.has_landmark = true,
                                                       .landmark = outline->events[index]});
    }
    peer->observes = true;
}

/* The tick that it lands on is shown before any other. */
static void show_jump(hw_session *session) {
    hw_session_publish(session, session->dropped_ticks);
    session->snapshot_due = session->console.has_jumped = true;
}

bool hw_session_change_scene(hw_session *session, hw_view view, const hw_scene *scene) {
    hw_player_limits old = session->limits, limits = hw_scene_player_limits(scene);
    hw_vec3 gravity = session->view.gravity;
    bool is_alike = view.tick_rate == session->view.tick_rate && view.gravity.x == gravity.x &&
                    view.gravity.y == gravity.y && view.gravity.z == gravity.z &&
                    limits.reach == old.reach && limits.max_force == old.max_force &&
                    limits.max_speed == old.max_speed && limits.hands == old.hands;
    session->view = view;
    session->scene = scene;
    session->limits = limits;
    session->helm.tick_rate = view.tick_rate;
    session->snapshot_rate = fmin(session->most_snapshot_rate, view.tick_rate);
    session->snapshot_credit = 0;
    show_jump(session);
    return is_alike;
}

static hw_status seek(hw_session *session, uint64_t tick, hw_error *error) {
    const hw_controls *controls = &session->console.controls;
    if (!controls->seek)
        return hw_fail(error, HW_UNSUPPORTED, NULL,
                       "only a recording that is served with --http can go to another time");
    if (tick < controls->outline->first_tick) tick = controls->outline->first_tick;
    if (tick > controls->outline->last_tick) tick = controls->outline->last_tick;
    hw_status status = controls->seek(controls->user, tick, error);
    show_jump(session);
    return status;
}

static hw_status reset(hw_session *session, hw_error *error) {
    const hw_controls *controls = &session->console.controls;
    if (controls->seek) return seek(session, 0, error);
    if (!controls->reset) return hw_fail(error, HW_UNSUPPORTED, NULL, "this world cannot be reset");
    hw_session_let_go(session);
    HW_TRY(controls->reset(controls->user, error));
    show_jump(session);
    return HW_OK;
}

static hw_status set_speed(hw_session *session, double speed, hw_error *error) {
    if (session->helm.world)
        return hw_fail(error, HW_UNSUPPORTED, NULL, "only a recording plays at another speed");
    if (!(speed >= LEAST_SPEED && speed <= MOST_SPEED))
        return hw_fail(error, HW_INVALID, NULL, "a speed is from %g to %g", LEAST_SPEED,
                       MOST_SPEED);
    session->console.speed_above_one = speed - 1;
    return HW_OK;
}

static hw_status carry_out(hw_peer *peer, const hawser_Order *order, hw_error *error) {
    hw_session *session = peer->session;
    hw_console *console = &session->console;
    if (order->kind != hawser_Order_Kind_OBSERVE && peer->pass.role != hawser_Role_HOST)
        return hw_fail(error, HW_FORBIDDEN, NULL, "only a host can pause, reset or seek a world");
    console->has_news |= peer->pass.role == hawser_Role_HOST;
    switch (order->kind) {
    case hawser_Order_Kind_OBSERVE: start_observing(peer); return HW_OK;
    case hawser_Order_Kind_PAUSE: hw_session_pause(session, true); return HW_OK;
    case hawser_Order_Kind_PLAY:
        hw_session_pause(session, false);
        return is_at_end(session) ? reset(session, error) : HW_OK;
    case hawser_Order_Kind_STEP:
        hw_session_pause(session, true);
        console->steps_owed += console->steps_owed < MOST_STEPS_OWED;
        return HW_OK;
    case hawser_Order_Kind_RESET: return reset(session, error);
    case hawser_Order_Kind_SEEK: return seek(session, order->tick, error);
    case hawser_Order_Kind_SPEED: return set_speed(session, order->speed, error);
    default: return hw_fail(error, HW_UNSUPPORTED, NULL, "this server knows no such order");
    }
}

void hw_console_take(hw_peer *peer, const hawser_Order *order) {
    hw_error error = {0};
    hw_status status = carry_out(peer, order, &error);
    hawser_ServerMessage reply = {
        .has_result = true,
        .result = {.id = order->id, .tick = tick_of(peer->session), .status = status}};
    if (status != HW_OK) memcpy(reply.result.reason, error.message, sizeof error.message);
    hw_peer_send(peer, &reply);
}

static void describe(const hw_session *session, hawser_Status *status) {
    const hw_console *console = &session->console;
    double second = (double)HW_SECOND;
    status->tick = tick_of(session);
    status->hash = session->view.hash(session->view.source);
    status->paused = console->is_paused;
    status->speed = 1 + console->speed_above_one;
    if (console->ticks_timed > 0) {
        status->step_seconds = (double)console->spent / second / console->ticks_timed;
        status->longest_step_seconds = (double)console->longest / second;
    }
    for (const hw_peer *peer = session->peers; peer; peer = peer->next) status->clients++;
    if (!session->helm.world) return;
    hw_world_def settings = hw_world_default();
    hw_world_settings(session->helm.world, &settings);
    status->has_wind = status->wind.has_velocity = true;
    status->wind.velocity = hw_show_vector(settings.wind.velocity);
    status->wind.gusts = settings.wind.gusts;
    status->wind.seed = settings.wind.seed;
}

/* An observer that has fallen behind goes without, since the next status replaces this one. */
static bool takes_status(const hw_peer *peer) {
    return peer->observes && hw_peer_lag(peer) < HW_TERRAIN_BACKLOG;
}

static void send_statuses(const hw_session *session, hw_peer *first) {
    hawser_ServerMessage message = {.has_status = true};
    describe(session, &message.status);
    for (hw_peer *peer = first; peer; peer = peer->next) {
        const char *problem = peer->pass.role == hawser_Role_HOST ? session->console.problem : NULL;
        /* A path may hold any bytes, and most decoders refuse a string that is not UTF-8. */
        hw_printable(problem ? problem : "", message.status.problem, sizeof message.status.problem);
        if (takes_status(peer)) hw_peer_send(peer, &message);
    }
}

void hw_console_report(hw_session *session) {
    hw_console *console = &session->console;
    if (!console->has_news && session->now - console->reported_at < STATUS_INTERVAL) return;
    hw_peer *first = session->peers;
    while (first && !takes_status(first)) first = first->next;
    if (first) send_statuses(session, first);
    console->reported_at = session->now;
    console->has_news = false;
    console->ticks_timed = 0;
}
