#include "base/error.h"
#include "base/memory.h"
#include "session/state.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* No later snapshot makes up for the loss of the last, so that goes several times; and more often
 * still to a client whose budget takes only a part of it. */
#define LAST_COPIES 4
#define LAST_WORDS 40
#define WISH_MEMORY (60 * HW_SECOND)

static void observe(void *user, const hw_command *command) {
    hw_session *session = user;
    hw_follow_note_command(session, command);
    hw_winches_note_command(session, command, session->sender);
}

hw_status hw_session_create(const hw_session_def *def, hw_session **session, hw_error *error) {
    size_t name_size = strlen(def->name);
    if (name_size >= HW_PASS_NAME_BYTES)
        return hw_fail(error, HW_LIMIT, "name", "a world's name has at most %d bytes: \"%s\"",
                       HW_PASS_NAME_BYTES - 1, def->name);
    if (!(def->snapshot_rate > 0))
        return hw_fail(error, HW_INVALID, "snapshot_rate", "the snapshot rate must be above 0");
    hw_session *made = calloc(1, sizeof *made);
    if (!made) return hw_fail_memory(error);
    memcpy(made->name, def->name, name_size + 1);
    made->view = def->view;
    made->console.controls = def->controls;
    made->helm = (hw_helm){.world = def->world, .tick_rate = def->view.tick_rate};
    made->scene = def->scene;
    made->limits = hw_scene_player_limits(def->scene);
    made->tick = def->view.tick(def->view.source);
    made->most_snapshot_rate = def->snapshot_rate;
    made->snapshot_rate = fmin(def->snapshot_rate, def->view.tick_rate);
    made->budget = def->budget > 0 ? fmax(def->budget, HW_LEAST_BUDGET) : HW_DEFAULT_BUDGET;

    hw_status status = def->world ? hw_world_add_observer(def->world, observe, made) : HW_OK;
    if (status != HW_OK) {
        free(made);
        return hw_fail(error, status, NULL, "%s", hw_world_error(def->world));
    }
    *session = made;
    return HW_OK;
}

void hw_session_destroy(hw_session *session) {
    if (!session) return;
    if (session->helm.world) hw_world_remove_observer(session->helm.world, observe, session);
    hw_helm_free(&session->helm);
    hw_roster_free(&session->roster);
    hw_survey_free(&session->survey);
    hw_cord_buffer_free(&session->cord);
    hw_release(NULL, session->candidates);
    hw_release(NULL, session->winches);
    hw_queue_free(&session->commands);
    hw_session_show_problem(session, NULL);
    free(session);
}

const char *hw_session_name(const hw_session *session) {
    return session->name;
}

hw_peer *hw_session_join(hw_session *session, const hw_pass *pass, bool is_lossless,
                         hw_send_payload send, void *user) {
    hw_peer *peer = malloc(sizeof *peer);
    if (!peer) return NULL;
    *peer = (hw_peer){.next = session->peers,
                      .session = session,
                      .send = send,
                      .user = user,
                      .pass = *pass,
                      .channel.is_lossless = is_lossless,
                      .flushed_at = session->now};
    while (peer->visit == 0) randombytes_buf(&peer->visit, sizeof peer->visit);
    hw_grant_wishes(peer, &(hawser_Wishes){0});
    session->peers = peer;
    return peer;
}

static void let_go(hw_peer *peer) {
    hw_grips_let_go(peer);
    hw_winches_let_go(peer->session, peer);
    hw_steering_let_go(&peer->steering, &peer->session->helm);
    hw_steering_free(&peer->steering);
    hw_targets_free(peer);
    peer->steering = (hw_steering){0};
    peer->feeds = NULL;
    peer->feed_count = peer->feed_capacity = 0;
}

void hw_session_let_go(hw_session *session) {
    for (hw_peer *peer = session->peers; peer; peer = peer->next) let_go(peer);
}

void hw_session_leave(hw_session *session, hw_peer *peer) {
    hw_peer **link = &session->peers;
    while (*link != peer) link = &(*link)->next;
    *link = peer->next;
    let_go(peer);
    hw_reliable_free(&peer->channel);
    hw_queue_free(&peer->unsent);
    hw_release(NULL, peer->known);
    free(peer);
}

void hw_session_note_stall(hw_session *session, double ticks) {
    hw_helm_note_stall(&session->helm, ticks);
    for (hw_peer *peer = session->peers; peer; peer = peer->next)
        hw_blows_note_stall(&peer->blows, ticks, session->view.tick_rate);
}

void hw_session_apply_input(hw_session *session, hw_time now) {
    session->now = now;
    for (hw_peer *peer = session->peers; peer; peer = peer->next) hw_input_apply(peer);
}

/* After a restore or a seek, what clients hold of a rope's past is no longer its past. */
static void begin_epoch(hw_session *session) {
    hw_roster_free(&session->roster);
    session->epoch++;
    for (hw_peer *peer = session->peers; peer; peer = peer->next)
        if (peer->welcomed) hw_news_begin(peer);
}

static void refresh_roster(hw_session *session) {
    hw_roster *roster = &session->roster;
    roster->settled = roster->version;
    for (const hw_peer *peer = session->peers; peer; peer = peer->next)
        if (peer->welcomed && peer->settled < roster->settled) roster->settled = peer->settled;
    (void)hw_roster_refresh(roster, &session->view);
}

static void publish_events(hw_session *session) {
    const hw_view *view = &session->view;
    uint32_t count = view->event_count(view->source);
    refresh_roster(session);
    for (uint32_t index = 0; index < count; index++) {
        const hw_event *event = view->event(view->source, index);
        hw_roster_note_event(&session->roster, event);
        hw_winches_note_event(session, event);
    }
    for (hw_peer *peer = session->peers; peer; peer = peer->next) {
        if (count > 0) hw_news_send(peer); /* so that an event's objects are listed before it */
        if (peer->welcomed) hw_news_send_events(peer);
    }
}

void hw_session_count_period(hw_session *session) {
    session->snapshot_credit += session->snapshot_rate;
    if (session->snapshot_credit < session->view.tick_rate) return;
    session->snapshot_credit -= session->view.tick_rate;
    session->snapshot_due = true;
}

void hw_session_publish(hw_session *session, uint64_t dropped_ticks) {
    const hw_view *view = &session->view;
    uint64_t tick = view->tick(view->source);
    bool continuous = tick == session->tick + 1;
    session->tick = tick;
    session->dropped_ticks = dropped_ticks;
    for (hw_peer *peer = session->peers; peer; peer = peer->next) peer->commands_in_tick = 0;
    if (!continuous) begin_epoch(session);
    if (session->peers)
        publish_events(session);
    else
        hw_roster_free(&session->roster);
    hw_follow_publish(session, continuous);
    session->has_news_of_tick = true;
    hw_session_count_period(session);
}

void hw_session_finish(hw_session *session) {
    session->has_finished = true;
    session->last_words = LAST_WORDS;
}

/* A change here sends every rest to every client again. So what was asked for is kept for a while,
 * and no client can make that happen often. */
static void note_wishes(hw_session *session) {
    hw_survey *survey = &session->survey;
    unsigned channels = 0;
    uint32_t grid = HW_GRID_BITS_DEFAULT;
    survey->keeps_trails = false;
    for (const hw_peer *peer = session->peers; peer; peer = peer->next) {
        channels |= peer->channels;
        if (peer->grid_bits > grid) grid = peer->grid_bits;
        survey->keeps_trails |= peer->pass.role == hawser_Role_PLAYER && session->limits.reach > 0;
    }
    if (session->now - session->wishes_noted_at > WISH_MEMORY) {
        session->wishes_noted_at = session->now;
        survey->channels = survey->rest_grid = 0;
    }
    survey->channels |= channels;
    if (grid > survey->rest_grid) survey->rest_grid = grid;
}

static bool take_survey(hw_session *session) {
    note_wishes(session);
    session->snapshot_due = false;
    session->last_words -= session->last_words > 0;
    return hw_survey_take(&session->survey, &session->roster, &session->view);
}

void hw_session_flush(hw_session *session, hw_time now) {
    session->now = now;
    if (!session->peers) return;
    refresh_roster(session);
    bool is_due = session->snapshot_due || session->last_words > 0;
    bool is_surveyed = is_due && session->roster.is_fresh && take_survey(session);
    hw_console_report(session);

    /* The list and the rests go first, because a snapshot is not whole without them. */
    for (hw_peer *peer = session->peers; peer; peer = peer->next) {
        hw_peer_flush(peer);
        bool is_its_turn = session->has_finished
                               ? session->last_words >= LAST_WORDS - LAST_COPIES || peer->fell_short
                               : session->survey.count % peer->surveys_per_snapshot == 0;
        if (peer->unsent.size > 0)
            hw_snapshot_send_more(peer);
        else if (is_surveyed && is_its_turn && peer->welcomed)
            hw_snapshot_send(peer);
    }
    session->has_news_of_tick = false;
}
