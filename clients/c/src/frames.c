/* Each rope's last few positions: filled from snapshots, and read at any time between them. */
#include "proto/codec/span.h"
#include "state.h"

#include <math.h>
#include <string.h>

static uint32_t point_count(const hwc_rope *rope) {
    return rope->listing.links + 1;
}

size_t hwc_frame_size(const hwc_rope *rope) {
    return sizeof(hwc_frame) + (size_t)point_count(rope) * sizeof(hwc_vec3);
}

static hwc_frame *frame_at(const hwc_rope *rope, uint32_t index) {
    return (void *)((char *)rope->frames + index * hwc_frame_size(rope));
}

/* The newest whole frame before `next`, or of all if that is NULL. */
static const hwc_frame *frame_before(const hwc_client *client, const hwc_rope *rope,
                                     const hwc_frame *next) {
    const hwc_frame *best = NULL;
    for (uint32_t index = 0; index < client->frame_count; index++) {
        const hwc_frame *frame = frame_at(rope, index);
        if (frame->filled != point_count(rope) || (next && frame->tick >= next->tick)) continue;
        if (!best || frame->tick > best->tick) best = frame;
    }
    return best;
}

const hwc_frame *hwc_newest_frame(const hwc_client *client, const hwc_rope *rope) {
    return frame_before(client, rope, NULL);
}

/* Takes the place of the oldest frame, but never of the newest whole one. NULL if it is too late.
 */
static hwc_frame *frame_for(const hwc_client *client, const hwc_rope *rope, uint64_t tick) {
    const hwc_frame *kept = hwc_newest_frame(client, rope);
    hwc_frame *oldest = NULL;
    for (uint32_t index = 0; index < client->frame_count; index++) {
        hwc_frame *frame = frame_at(rope, index);
        if (frame->filled > 0 && frame->tick == tick) return frame;
        if (frame != kept && (!oldest || frame->tick < oldest->tick || frame->filled == 0))
            oldest = frame;
    }
    if (!oldest || oldest->tick > tick) return NULL;
    oldest->tick = tick;
    oldest->filled = 0;
    return oldest;
}

static bool accept_span(const hwc_client *client, hwc_arrival arrival, const hw_span *span,
                        const double *points) {
    if (span->rope >= client->rope_slots) return false;
    const hwc_rope *rope = &client->ropes[span->rope];
    if (rope->listing.since > arrival.roster) return true; /* of a rope that has gone since */
    if (!rope->frames || span->first + span->count > point_count(rope)) return false;
    hwc_frame *frame = frame_for(client, rope, arrival.tick);
    if (!frame || frame->filled + span->count > point_count(rope)) return true;
    memcpy(frame->points + (size_t)3 * span->first, points, span->count * sizeof(hwc_vec3));
    frame->filled += span->count;
    frame->rests = arrival.rests;
    return true;
}

static bool accept_spans(const hwc_client *client, hwc_arrival arrival, hw_bytes spans) {
    for (size_t used = 0, size; used < spans.size; used += size) {
        hw_span span;
        double points[3 * HW_SPAN_MAX_POINTS];
        size = hw_span_decode(spans.data + used, spans.size - used, &span, points);
        if (size == 0 || !accept_span(client, arrival, &span, points)) return false;
    }
    return true;
}

static bool accept_content(const hwc_client *client, const hawser_Snapshot *snapshot) {
    hwc_arrival arrival = {snapshot->tick, snapshot->roster, false};
    const uint8_t *bytes = snapshot->spans.bytes;
    size_t size = snapshot->spans.size, poses = snapshot->pose_bytes;
    return poses <= size && hwc_accept_poses(client, arrival, (hw_bytes){bytes, poses}) &&
           accept_spans(client, arrival, (hw_bytes){bytes + poses, size - poses});
}

void hwc_accept_rest(hwc_client *client, const hawser_Rest *rest) {
    hwc_arrival arrival = {rest->tick, client->roster, true};
    if (!hwc_accept_poses(client, arrival, (hw_bytes){rest->pose.bytes, rest->pose.size}) ||
        !accept_spans(client, arrival, (hw_bytes){rest->span.bytes, rest->span.size}))
        hwc_end(client, HWC_FAILED, "the server sent an impossible resting place");
}

static void report_newest(hwc_client *client) {
    if (!client->newest.exists || client->newest.reported) return;
    client->newest.reported = true;
    client->info.snapshots++;
    if (client->def.on_snapshot) client->def.on_snapshot(client->def.user, client);
}

/* A world that goes back in time lists its ropes afresh, so the list's version comes first. */
static bool is_newer(const hwc_client *client, const hawser_Snapshot *snapshot) {
    if (snapshot->roster != client->newest.roster) return snapshot->roster > client->newest.roster;
    return snapshot->tick > client->info.tick;
}

static void begin_newest(hwc_client *client, const hawser_Snapshot *snapshot) {
    report_newest(client);
    bool broken = client->newest.broken || snapshot->tick <= client->info.tick ||
                  snapshot->dropped_ticks != client->info.dropped_ticks;
    client->newest =
        (hwc_newest){.exists = true, .fresh = true, .broken = broken, .roster = snapshot->roster};
    client->info.tick = snapshot->tick;
    client->info.dropped_ticks = snapshot->dropped_ticks;
}

bool hwc_accept_snapshot(hwc_client *client, const hawser_Snapshot *snapshot) {
    /* It can overtake the list that it refers to. */
    if (client->state != HWC_CONNECTED || snapshot->roster > client->roster) return true;
    if (is_newer(client, snapshot)) begin_newest(client, snapshot);
    if (!accept_content(client, snapshot)) return false;
    bool is_newest =
        snapshot->roster == client->newest.roster && snapshot->tick == client->info.tick;
    if (is_newest && ++client->newest.parts > snapshot->last_part) report_newest(client);
    return true;
}

double hwc_drawn_tick(const hwc_client *client, uint64_t newest, bool may_extrapolate) {
    double rate = client->info.tick_rate, beyond = may_extrapolate ? HWC_MAX_EXTRAPOLATION : 0;
    return fmin(client->info.time * rate, (double)newest + beyond * rate);
}

/* What rested was still there at the snapshot before the one that shows it moved. */
double hwc_share_between(const hwc_client *client, uint64_t earlier, bool rested, uint64_t later,
                         double tick) {
    double ticks = (double)(later - earlier);
    if (rested) ticks = fmin(ticks, fmax(client->info.tick_rate / client->info.snapshot_rate, 1));
    return fmax(1 - ((double)later - tick) / ticks, 0);
}

static uint32_t blend(const hwc_rope *rope, const hwc_frame *from, const hwc_frame *to,
                      double share, hwc_vec3 *out, uint32_t capacity) {
    for (size_t point = 0; point < point_count(rope) && point < capacity; point++) {
        const double *start = from->points + 3 * point, *end = to->points + 3 * point;
        out[point] = (hwc_vec3){start[0] + share * (end[0] - start[0]),
                                start[1] + share * (end[1] - start[1]),
                                start[2] + share * (end[2] - start[2])};
    }
    return point_count(rope);
}

uint32_t hwc_rope_newest(const hwc_client *client, hwc_rope_id rope, hwc_vec3 *out,
                         uint32_t capacity) {
    const hwc_rope *found = hwc_rope_of(client, rope);
    const hwc_frame *newest = found ? hwc_newest_frame(client, found) : NULL;
    return newest ? blend(found, newest, newest, 0, out, capacity) : 0;
}

uint32_t hwc_rope_points(const hwc_client *client, hwc_rope_id rope, hwc_vec3 *out,
                         uint32_t capacity) {
    const hwc_rope *found = hwc_rope_of(client, rope);
    const hwc_frame *later = found ? hwc_newest_frame(client, found) : NULL;
    if (!later) return 0;
    double tick = hwc_drawn_tick(client, later->tick, !later->rests);
    const hwc_frame *earlier = frame_before(client, found, later);
    while (earlier && (double)earlier->tick > tick) {
        later = earlier;
        earlier = frame_before(client, found, later);
    }
    if (!earlier) return blend(found, later, later, 0, out, capacity);
    double share = hwc_share_between(client, earlier->tick, earlier->rests, later->tick, tick);
    return blend(found, earlier, later, share, out, capacity);
}
