/* What a client is told reliably of the world: the list, rests, triangles and events. */
#include "base/memory.h"
#include "session/state.h"

#include <string.h>

bool hw_peer_knows(const hw_peer *peer, uint32_t handle) {
    return handle < peer->known_count &&
           peer->known[handle].listed >= peer->session->roster.things[handle].born;
}

void hw_news_begin(hw_peer *peer) {
    peer->known_count = 0;
    peer->news = peer->terrain = (hw_bookmark){0};
    peer->settled = peer->settling = 0;
    peer->has_whole_list = false;
    hw_queue_free(&peer->unsent);
    hw_peer_send(peer,
                 &(hawser_ServerMessage){.has_mark = true, .mark.epoch = peer->session->epoch});
}

static void send_listing(hw_peer *peer, uint32_t handle) {
    const hw_session *session = peer->session;
    const hw_thing *thing = &session->roster.things[handle];
    hw_known *known = &peer->known[handle];
    bool is_new = known->listed < thing->born;
    bool is_wanted = thing->end_tick == 0 &&
                     (thing->ref.kind != HW_OBJECT_GRAB || peer->channels & HW_CHANNEL_GRABS);
    if (known->listed == thing->listed || (is_new && !is_wanted)) return;
    hawser_ServerMessage message = {.has_listing = true};
    if (!hw_roster_show(&session->roster, &session->view, handle, &message.listing)) return;
    _Static_assert(sizeof message.listing.rope.home == sizeof thing->home, "a home fits");
    memcpy(message.listing.rope.home, &thing->home, sizeof thing->home);
    message.listing.rope.home_count =
        peer->granted.homes ? HW_COUNT_OF(message.listing.rope.home) : 0;
    hw_peer_send(peer, &message);
    if (is_new) *known = (hw_known){.sent_in = peer->snapshots - HW_LONG_AGO};
    known->listed = thing->listed;
}

static void send_rest(hw_peer *peer, const hw_thing *thing) {
    hw_record record;
    for (hw_bytes left = {thing->rest, thing->rest_size};
         hw_record_take(&left, peer->channels, &record);) {
        hw_bytes records[HW_RECORD_KINDS] = {0};
        records[record.head.kind] = (hw_bytes){record.bytes, record.head.size};
        hawser_ServerMessage message = {.has_rest = true, .rest.tick = thing->rest_tick};
        hw_snapshot_write_from(&message.rest, records);
        hw_peer_send(peer, &message);
    }
}

static void send_changes(hw_peer *peer) {
    const hw_roster *roster = &peer->session->roster;
    while (peer->news.version < roster->version && hw_peer_lag(peer) < HW_ROSTER_BACKLOG) {
        uint32_t handle = hw_roster_after(roster, peer->news);
        const hw_thing *thing = &roster->things[handle];
        send_listing(peer, handle);
        if (thing->rest && hw_peer_knows(peer, handle)) send_rest(peer, thing);
        peer->news = (hw_bookmark){thing->version, handle};
    }
    if (peer->has_whole_list || peer->news.version < roster->version) return;
    peer->has_whole_list = true;
    hw_peer_send(peer,
                 &(hawser_ServerMessage){.has_mark = true, .mark = {peer->session->epoch, true}});
}

static void send_triangles(hw_peer *peer) {
    const hw_session *session = peer->session;
    while (peer->terrain.version < peer->news.version && hw_peer_lag(peer) < HW_TERRAIN_BACKLOG) {
        uint32_t handle = hw_roster_after(&session->roster, peer->terrain);
        const hw_thing *thing = &session->roster.things[handle];
        if (thing->version > peer->news.version) return;
        uint32_t *next = &peer->known[handle].triangles;
        if (thing->end_tick != 0 || !hw_peer_knows(peer, handle) || *next >= thing->triangles) {
            peer->terrain = (hw_bookmark){thing->version, handle};
            continue;
        }
        hawser_ServerMessage message = {.has_triangles = true, .triangles.handle = handle};
        hawser_Triangles_piece_t *piece = &message.triangles.piece;
        piece->size = (pb_size_t)hw_show_triangles(&session->view, thing->ref, next, piece->bytes);
        if (piece->size == 0) return;
        hw_peer_send(peer, &message);
    }
}

void hw_news_send(hw_peer *peer) {
    const hw_roster *roster = &peer->session->roster;
    if (!peer->welcomed || !roster->is_fresh) return;
    if (!hw_reserve(NULL, &peer->known, &peer->known_capacity, roster->count, sizeof(hw_known))) {
        hw_peer_fail(peer, "the server is out of memory");
        return;
    }
    while (peer->known_count < roster->count) peer->known[peer->known_count++] = (hw_known){0};
    send_changes(peer);
    send_triangles(peer);
    if (peer->channel.acknowledged < peer->settling_end) return;
    peer->settled = peer->settling;
    peer->settling = peer->news.version;
    peer->settling_end = hw_reliable_end(&peer->channel);
}

static bool is_wanted(const hw_peer *peer, const hw_event *event) {
    return peer->channels & HW_CHANNEL_CONTACTS ||
           (event->type != HW_EVENT_CONTACT_BEGAN && event->type != HW_EVENT_CONTACT_ENDED);
}

static void tell_of_missed_events(hw_peer *peer) {
    if (peer->missed_events == 0) return;
    hw_peer_send(peer, &(hawser_ServerMessage){.missed_events = peer->missed_events});
    peer->missed_events = 0;
}

void hw_news_send_events(hw_peer *peer) {
    const hw_view *view = &peer->session->view;
    if (hw_peer_lag(peer) < HW_EVENT_BACKLOG) tell_of_missed_events(peer);
    for (uint32_t index = 0, count = view->event_count(view->source); index < count; index++) {
        const hw_event *event = view->event(view->source, index);
        if (!is_wanted(peer, event)) continue;
        if (hw_peer_lag(peer) >= HW_EVENT_BACKLOG)
            peer->missed_events++;
        else
            hw_peer_send(peer,
                         &(hawser_ServerMessage){.has_event = true, .event = hw_show_event(event)});
    }
}
