/* One client's snapshot: the groups that are most overdue for it, as far as its budget goes. */
#include "base/memory.h"
#include "session/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COARSEST_GRID 3
#define FURTHEST_TIER 5
#define LONGEST_PERIOD 1.0 /* s between the snapshots of a far group */

/* A larger snapshot is spread over several ticks, and the next one waits for it. */
#define PARTS_PER_FLUSH 48

typedef struct hw_candidate {
    double urgency; /* how many of its periods it has waited */
    uint32_t leader, grid_bits;
} hw_candidate;

typedef struct packer {
    hw_peer *peer;
    hawser_Snapshot part;
    size_t size, sizes[HW_RECORD_KINDS];
    uint8_t bytes[HW_RECORD_KINDS][HW_RECORD_MAX_BYTES];
} packer;

static void end_part(packer *self, bool more) {
    hw_peer *peer = self->peer;
    hw_bytes records[HW_RECORD_KINDS];
    for (int kind = 0; kind < HW_RECORD_KINDS; kind++)
        records[kind] = (hw_bytes){self->bytes[kind], self->sizes[kind]};
    hawser_Packet *packet = &peer->session->packet;
    packet->has_snapshot = true;
    packet->snapshot = self->part;
    packet->snapshot.sequence = hw_pace_next_part(&peer->pace, peer->session->now);
    packet->snapshot.more = more;
    packet->snapshot.homed = peer->granted.homes && records[HW_SPANS].size > 0;
    hw_snapshot_write_from(&packet->snapshot, records);
    packet->has_pong = peer->owes_pong;
    hw_time held = (peer->session->now - peer->pinged_at) / 1000;
    packet->pong = (hawser_Pong){peer->ping, held > 0 ? (uint32_t)held : 0};

    uint8_t payload[sizeof(uint16_t) + HW_MAX_PAYLOAD];
    uint16_t size = (uint16_t)hw_message_encode(hawser_Packet_fields, packet, payload + sizeof size,
                                                HW_MAX_PAYLOAD);
    packet->has_snapshot = packet->has_pong = peer->owes_pong = false;
    memcpy(payload, &size, sizeof size);
    hw_pace_spend(&peer->pace, &peer->pace.snapshot_credit, size);
    if (self->part.part++ < PARTS_PER_FLUSH)
        peer->send(peer->user, payload + sizeof size, size);
    else
        (void)hw_queue_push(&peer->unsent, payload, sizeof size + size); /* or as good as lost */
    self->size = 0;
    memset(self->sizes, 0, sizeof self->sizes);
}

/* A group that fits one datagram is not split, so that no loss parts a crate from its rope. */
static size_t pack(packer *self, hw_bytes records) {
    unsigned channels = self->peer->channels;
    size_t total = 0;
    hw_record record;
    for (hw_bytes left = records; hw_record_take(&left, channels, &record);)
        total += record.head.size;
    if (total <= HW_RECORD_MAX_BYTES && self->size + total > HW_RECORD_MAX_BYTES)
        end_part(self, true);
    while (hw_record_take(&records, channels, &record)) {
        if (self->size + record.head.size > HW_RECORD_MAX_BYTES) end_part(self, true);
        size_t *used = &self->sizes[record.head.kind];
        memcpy(self->bytes[record.head.kind] + *used, record.bytes, record.head.size);
        *used += record.head.size;
        self->size += record.head.size;
    }
    return total;
}

static double outside(double value, double low, double high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

/* 0 within the radius, and one more for each doubling of the distance. */
static uint32_t tier_of(const hw_peer *peer, const hw_bounds *bounds) {
    if (!peer->has_focus || peer->granted.radius == 0 || peer->session->has_finished) return 0;
    double x = outside(peer->focus.x, bounds->low.x, bounds->high.x);
    double y = outside(peer->focus.y, bounds->low.y, bounds->high.y);
    double z = outside(peer->focus.z, bounds->low.z, bounds->high.z);
    double square = x * x + y * y + z * z, edge = peer->granted.radius * peer->granted.radius;
    uint32_t tier = 0;
    for (; square > edge && tier < FURTHEST_TIER; tier++) edge *= 4;
    return tier;
}

static uint32_t find_candidates(const hw_peer *peer, hw_candidate *candidates, bool *has_far) {
    const hw_session *session = peer->session;
    const hw_survey *survey = &session->survey;
    double longest = fmax(floor(LONGEST_PERIOD * peer->granted.snapshot_rate), 1);
    uint32_t count = 0;
    for (uint32_t group = 0; group < survey->group_count; group++) {
        const hw_mover *leader = &survey->movers[survey->leaders[group]];
        if (!hw_peer_knows(peer, leader->handle)) continue;
        uint32_t tier = tier_of(peer, &leader->bounds);
        *has_far |= tier > 0;
        double waited = (uint32_t)(peer->snapshots - peer->known[leader->handle].sent_in);
        double urgency = waited / fmin(1u << tier, longest);
        uint32_t coarser = tier > 0 ? tier + 1 : 0;
        uint32_t grid_bits =
            peer->grid_bits > COARSEST_GRID + coarser ? peer->grid_bits - coarser : COARSEST_GRID;
        if (urgency >= 1)
            candidates[count++] = (hw_candidate){urgency, survey->leaders[group], grid_bits};
    }
    return count;
}

static int by_urgency(const void *first, const void *second) {
    const hw_candidate *a = first, *b = second;
    if (a->urgency != b->urgency) return a->urgency > b->urgency ? -1 : 1;
    return a->leader < b->leader ? -1 : 1;
}

static void pack_groups(packer *self) {
    hw_peer *peer = self->peer;
    hw_session *session = peer->session;
    hw_pace *pace = &peer->pace;
    if (!hw_reserve(NULL, &session->candidates, &session->candidate_capacity,
                    session->survey.group_count, sizeof(hw_candidate)))
        return;
    hw_candidate *candidates = session->candidates;
    self->part.thinned = peer->fell_short;
    uint32_t count = find_candidates(peer, candidates, &self->part.thinned), sent = 0;
    if (peer->fell_short && count > 1) qsort(candidates, count, sizeof *candidates, by_urgency);
    size_t size = 0;
    for (; sent < count && pace->snapshot_credit > (double)self->size; sent++) {
        uint32_t leader = candidates[sent].leader;
        size +=
            pack(self, hw_survey_records(&session->survey, &session->roster, &session->view, leader,
                                         candidates[sent].grid_bits, peer->granted.homes));
        peer->known[session->survey.movers[leader].handle].sent_in = peer->snapshots;
    }
    peer->fell_short = sent < count;
    if (sent == 0) return;
    double payload = (double)size * count / sent;
    double demand = payload + HW_PACKET_OVERHEAD * ceil(payload / HW_RECORD_MAX_BYTES);
    pace->demand += (demand / pace->interval - pace->demand) / 4;
}

void hw_snapshot_send(hw_peer *peer) {
    const hw_session *session = peer->session;
    packer self;
    self.peer = peer;
    self.part = (hawser_Snapshot){.tick = session->survey.tick,
                                  .dropped_ticks = session->dropped_ticks,
                                  .epoch = session->epoch,
                                  .last = session->has_finished || hw_session_is_paused(session)};
    self.size = 0;
    memset(self.sizes, 0, sizeof self.sizes);
    peer->snapshots++;
    if (!hw_pace_is_stalled(&peer->pace, session->now)) pack_groups(&self);
    end_part(&self, false);
}

void hw_snapshot_send_more(hw_peer *peer) {
    for (int sent = 0; sent < PARTS_PER_FLUSH && peer->unsent.size > 0; sent++) {
        uint16_t size;
        memcpy(&size, hw_queue_front(&peer->unsent), sizeof size);
        peer->send(peer->user, hw_queue_front(&peer->unsent) + sizeof size, size);
        hw_queue_drop(&peer->unsent, sizeof size + size);
    }
}
