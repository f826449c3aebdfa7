#include "base/error.h"
#include "session/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A larger snapshot is spread over several ticks, and the next one waits for it. */
#define PARTS_PER_FLUSH 48

hw_status hw_session_create(const hw_session_def *def, hw_session **session, hw_error *error) {
    size_t name_size = strlen(def->name);
    if (name_size >= HW_WORLD_NAME_BYTES)
        return hw_fail(error, HW_LIMIT, "name", "a world's name has at most %d bytes: \"%s\"",
                       HW_WORLD_NAME_BYTES - 1, def->name);
    if (!(def->snapshot_rate > 0))
        return hw_fail(error, HW_INVALID, "snapshot_rate", "the snapshot rate must be above 0");
    hw_session *made = calloc(1, sizeof *made);
    if (!made) return hw_fail_memory(error);
    memcpy(made->name, def->name, name_size + 1);
    made->view = def->view;
    made->helm = (hw_helm){.world = def->world, .tick_rate = def->view.tick_rate};
    made->tick = def->view.tick(def->view.source);
    made->snapshot_rate = fmin(def->snapshot_rate, def->view.tick_rate);

    hw_status status =
        def->world ? hw_world_add_observer(def->world, hw_follow_observe, made) : HW_OK;
    if (status != HW_OK) {
        free(made);
        return hw_fail(error, status, NULL, "%s", hw_world_error(def->world));
    }
    *session = made;
    return HW_OK;
}

void hw_session_destroy(hw_session *session) {
    if (!session) return;
    if (session->helm.world)
        hw_world_remove_observer(session->helm.world, hw_follow_observe, session);
    hw_helm_free(&session->helm);
    hw_roster_free(&session->roster);
    hw_rests_free(&session->rests);
    hw_snapshot_free(&session->snapshot);
    hw_queue_free(&session->commands);
    free(session);
}

const char *hw_session_name(const hw_session *session) {
    return session->name;
}

hw_peer *hw_session_join(hw_session *session, hw_send_payload send, void *user) {
    hw_peer *peer = malloc(sizeof *peer);
    if (!peer) return NULL;
    *peer = (hw_peer){.next = session->peers, .send = send, .user = user};
    session->peers = peer;
    return peer;
}

void hw_session_leave(hw_session *session, hw_peer *peer) {
    hw_peer **link = &session->peers;
    while (*link != peer) link = &(*link)->next;
    *link = peer->next;
    hw_reliable_free(&peer->channel);
    hw_steering_let_go(&peer->steering, &session->helm);
    hw_steering_free(&peer->steering);
    free(peer);
}

void hw_session_note_stall(hw_session *session, double ticks) {
    hw_helm_note_stall(&session->helm, ticks);
}

void hw_session_apply_input(hw_session *session) {
    for (hw_peer *peer = session->peers; peer; peer = peer->next) hw_input_apply(session, peer);
}

void hw_session_publish(hw_session *session, uint64_t dropped_ticks) {
    const hw_view *view = &session->view;
    uint64_t tick = view->tick(view->source);
    /* After a restore or a seek, what clients hold of a rope's past is no longer its past. */
    bool continuous = tick == session->tick + 1;
    if (tick <= session->tick) session->roster.relist = true;
    session->tick = tick;
    session->dropped_ticks = dropped_ticks;

    for (hw_peer *peer = session->peers; peer; peer = peer->next)
        if (peer->welcomed) hw_peer_send_events(peer, view);
    hw_follow_publish(session, continuous);

    session->snapshot_credit += session->snapshot_rate;
    if (session->snapshot_credit < view->tick_rate) return;
    session->snapshot_credit -= view->tick_rate;
    session->snapshot_due = true;
}

void hw_session_finish(hw_session *session) {
    if (session->snapshot.tick != session->tick) session->snapshot_due = true;
}

static void take_snapshot(hw_session *session) {
    hw_snapshot_take(&session->snapshot, &session->view, &session->roster, &session->rests);
    session->snapshot.roster = session->roster.version;
    session->snapshot.dropped_ticks = session->dropped_ticks;
    session->parts_sent = 0;
    session->snapshot_due = false;
}

static void send_part(const hw_session *session, uint32_t part) {
    uint8_t payload[HW_MAX_PAYLOAD];
    size_t size = hw_snapshot_payload(&session->snapshot, part, payload);
    for (hw_peer *peer = session->peers; peer; peer = peer->next)
        if (peer->gets_snapshot) peer->send(peer->user, payload, size);
}

void hw_session_flush(hw_session *session, hw_time now) {
    const hw_snapshot *snapshot = &session->snapshot;
    if (!session->peers) {
        session->parts_sent = snapshot->part_count;
        return;
    }
    bool listed = hw_roster_refresh(&session->roster, &session->view);
    bool takes = listed && session->snapshot_due && session->parts_sent == snapshot->part_count;
    if (takes) take_snapshot(session);

    /* The list and the rests go first, because a snapshot is not whole without them. */
    for (hw_peer *peer = session->peers; peer; peer = peer->next) {
        hw_peer_flush(peer, session, now);
        if (takes) peer->gets_snapshot = peer->roster.known == session->roster.version;
    }
    for (int sent = 0; sent < PARTS_PER_FLUSH && session->parts_sent < snapshot->part_count; sent++)
        send_part(session, session->parts_sent++);
}
