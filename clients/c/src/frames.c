/* Each thing's last few frames: filled from snapshots and rests, and found again by time. */
#include "proto/codec/solid.h"
#include "state.h"

#include <stdlib.h>
#include <string.h>

#define LAG_SLEW 0.5    /* the share by which a thing's time runs fast or slow as its lag changes */
#define LONGEST_LAG 2.0 /* s */
#define SOME_LOSS 0.03
#define FEW_GAPS 4

static double snapshot_ticks(const hwc_client *client) {
    return fmax(client->info.tick_rate / client->info.snapshot_rate, 1);
}

static double lag_at(const hwc_lag *lag, double tick) {
    double most = LAG_SLEW * fmax(tick - lag->since, 0);
    return lag->from + fmax(-most, fmin(most, lag->to - lag->from));
}

double hwc_drawn_tick(const hwc_client *client, const hwc_thing *thing) {
    double tick = client->info.time * client->info.tick_rate, newest = (double)client->info.tick;
    if (client->arrivals.is_last && tick > newest - 1e-3) return newest;
    return tick - lag_at(&thing->lag, tick);
}

/* By the least of its last gaps, which a lost snapshot does not change; of more where many are. */
static void note_gap(const hwc_client *client, hwc_lag *lag, uint64_t from, uint64_t to) {
    double gap = client->arrivals.thinned_at > from ? (double)(to - from) : 1;
    memmove(lag->gaps + 1, lag->gaps, sizeof lag->gaps - sizeof *lag->gaps);
    lag->gaps[0] = (uint32_t)fmin(gap, LONGEST_LAG * client->info.tick_rate);
    uint32_t least = lag->gaps[1] != 0 ? lag->gaps[0] : 0;
    for (int index = 1; index < (client->info.loss > SOME_LOSS ? HWC_GAPS : FEW_GAPS); index++)
        if (lag->gaps[index] != 0 && lag->gaps[index] < least) least = lag->gaps[index];
    double tick = client->info.time * client->info.tick_rate;
    lag->from = lag_at(lag, tick);
    lag->since = tick;
    lag->to = least > 1.5 * snapshot_ticks(client) ? least : 0;
}

static void drop_oldest(hwc_thing *thing) {
    free(thing->frames[0]);
    memmove(thing->frames, thing->frames + 1, --thing->frame_count * sizeof(hwc_frame *));
}

/* Two frames before the drawn tick are kept, to go on from when a cut ends the line. */
static void insert(const hwc_client *client, hwc_thing *thing, hwc_frame *frame) {
    const hwc_frame *newest = hwc_newest_frame(thing);
    if (newest && !newest->rests && !frame->rests && frame->tick > newest->tick)
        note_gap(client, &thing->lag, newest->tick, frame->tick);
    double drawn = client->def.newest_only ? INFINITY : hwc_drawn_tick(client, thing);
    while (thing->frame_count == HWC_MAX_FRAMES ||
           (thing->frame_count > 3 && (double)thing->frames[2]->tick < drawn))
        drop_oldest(thing);

    hwc_frame **frames = thing->frames;
    uint32_t place = thing->frame_count;
    while (place > 0 && frames[place - 1]->tick > frame->tick) place--;
    if (place > 0 && frames[place - 1]->tick == frame->tick) {
        bool keeps_old = frames[place - 1]->rests && !frame->rests;
        free(keeps_old ? frame : frames[place - 1]);
        if (!keeps_old) frames[place - 1] = frame;
        return;
    }
    memmove(frames + place + 1, frames + place,
            (thing->frame_count++ - place) * sizeof(hwc_frame *));
    frames[place] = frame;
}

/* What came with some records. */
typedef struct arrival {
    hwc_client *client;
    uint64_t tick;
    bool rests, is_homed;
} arrival;

/* NULL for a thing that is not yet listed, or that had or will have the handle at another time. */
static hwc_thing *thing_for(const arrival *with, uint32_t handle, bool is_rope) {
    hwc_thing *thing = hwc_thing_at(with->client, handle);
    if (!thing || (thing->object.id.kind == HWC_ROPE) != is_rope) return NULL;
    bool is_alive =
        with->tick >= thing->first_tick && (thing->end_tick == 0 || with->tick < thing->end_tick);
    return is_alive ? thing : NULL;
}

static hwc_frame *make_rope_frame(const arrival *with, hw_layout layout) {
    size_t count = (size_t)layout.links + 1;
    hwc_frame *frame = malloc(sizeof *frame + count * (4 * sizeof(double) + sizeof(bool)));
    if (!frame) return NULL;
    double *points = (double *)(frame + 1), *materials = points + 3 * count;
    *frame = (hwc_frame){.tick = with->tick,
                         .rests = with->rests,
                         .moving = !with->rests,
                         .missing = (uint32_t)count,
                         .cord = {layout, points, materials, (bool *)(materials + count)}};
    for (size_t point = 0; point < count; point++) materials[point] = NAN;
    return frame;
}

/* Its own place among the unfinished frames, or else the oldest one's. A rest is never put out. */
static hwc_frame **place_for(const arrival *with, hwc_thing *rope, hw_layout layout) {
    hwc_frame **places = rope->unfinished, **chosen = places + !with->rests;
    for (int index = 1; !with->rests && index < HWC_UNFINISHED_FRAMES; index++) {
        if (places[index] && places[index]->tick == with->tick) {
            chosen = places + index;
            break;
        }
        if (*chosen && (!places[index] || places[index]->tick < (*chosen)->tick))
            chosen = places + index;
    }
    if (*chosen && (*chosen)->tick == with->tick && (*chosen)->cord.layout.links == layout.links)
        return chosen;
    free(*chosen);
    *chosen = make_rope_frame(with, layout);
    return chosen;
}

static size_t accept_span(const arrival *with, const uint8_t *bytes, size_t size) {
    hw_cord_piece piece;
    hwc_thing *rope = thing_for(with, hw_span_label(bytes, size) / 2, true);
    hw_home home = {0};
    if (rope) memcpy(&home, rope->rope.home, sizeof home);
    size = hw_cord_decode_homed(bytes, size, with->is_homed ? &home : NULL, &piece);
    if (!rope || size == 0) return size;
    hw_plain_layout plain = {rope->rope.links, rope->rope.rest_length};
    if (!piece.has_layout && !hw_cord_piece_assume(&piece, plain)) return 0;
    hwc_frame **place = place_for(with, rope, piece.layout), *frame = *place;
    if (!frame) {
        hwc_end(with->client, HWC_FAILED, "out of memory");
        return size;
    }
    for (uint32_t point = 0; point < piece.count; point++)
        frame->missing -=
            isnan(frame->cord.materials[piece.first + point]) && !isnan(piece.materials[point]);
    hw_cord_piece_place(&piece, &frame->cord);
    if (frame->missing > 0) return size;
    *place = NULL;
    insert(with->client, rope, frame);
    return size;
}

static size_t accept_pose(const arrival *with, const uint8_t *bytes, size_t size) {
    hw_pose pose;
    size = hw_pose_decode(bytes, size, &pose);
    hwc_thing *prop = size > 0 ? thing_for(with, pose.handle, false) : NULL;
    if (!prop) return size;
    hwc_frame *frame = malloc(sizeof *frame);
    if (!frame) {
        hwc_end(with->client, HWC_FAILED, "out of memory");
        return size;
    }
    *frame = (hwc_frame){.tick = with->tick, .rests = with->rests};
    frame->moving = pose.moving && !with->rests;
    memcpy(&frame->pose.position, pose.position, sizeof pose.position);
    memcpy(&frame->pose.rotation, pose.rotation, sizeof pose.rotation);
    insert(with->client, prop, frame);
    return size;
}

static size_t accept_tensions(const arrival *with, const uint8_t *bytes, size_t size) {
    hw_tensions part;
    size = hw_tensions_decode(bytes, size, &part);
    hwc_thing *rope = size > 0 ? thing_for(with, part.handle, true) : NULL;
    if (!rope || with->tick < rope->tension_tick) return size;
    if (rope->tension_count != part.total) {
        free(rope->tensions);
        rope->tensions = calloc(part.total, sizeof(double));
        rope->tension_count = rope->tensions ? part.total : 0;
    }
    if (rope->tensions)
        memcpy(rope->tensions + part.first, part.newtons, part.count * sizeof(double));
    rope->tension_tick = with->tick;
    return size;
}

bool hwc_accept_records(hwc_client *client, const hawser_Snapshot *snapshot,
                        const hw_bytes *records, bool rests) {
    size_t (*const accept[])(const arrival *, const uint8_t *, size_t) = {
        [HW_SPANS] = accept_span, [HW_POSES] = accept_pose, [HW_TENSIONS] = accept_tensions};
    const arrival with = {client, snapshot->tick, rests, snapshot->homed};
    for (int kind = 0; kind < HW_RECORD_KINDS; kind++) {
        for (size_t used = 0, size; used < records[kind].size; used += size) {
            size = accept[kind](&with, records[kind].data + used, records[kind].size - used);
            if (size == 0) return false;
        }
    }
    return true;
}

bool hwc_find_between(const hwc_client *client, const hwc_thing *thing, hwc_between *between) {
    const hwc_frame *newest = hwc_newest_frame(thing);
    if (!newest) return false;
    *between = (hwc_between){.later = newest, .tick = (double)newest->tick, .share = 1};
    if (client->def.newest_only || !client->timeline.started) return true;
    double beyond = newest->moving ? HWC_MAX_EXTRAPOLATION * client->info.tick_rate : 0;
    between->tick = fmin(hwc_drawn_tick(client, thing), (double)newest->tick + beyond);
    uint32_t later = thing->frame_count - 1;
    while (later > 0 && (double)thing->frames[later - 1]->tick > between->tick) later--;
    between->later = thing->frames[later];
    if (later == 0) return true;
    between->earlier = thing->frames[later - 1];
    between->before = later > 1 ? thing->frames[later - 2] : NULL;

    /* What rested was still there at the snapshot before the one that shows it moved. */
    double ticks = (double)(between->later->tick - between->earlier->tick);
    if (between->earlier->rests) ticks = fmin(ticks, fmax(snapshot_ticks(client), thing->lag.to));
    between->share = fmax(1 - ((double)between->later->tick - between->tick) / ticks, 0);
    return true;
}
