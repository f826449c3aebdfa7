/* A rope or a prop as the client knows it: its listing, and its last few frames. */
#ifndef HAWSER_CLIENT_THING_H
#define HAWSER_CLIENT_THING_H

#include "proto/channel/queue.h"
#include "proto/codec/cord.h"

#include <hawser/client.h>
#include <shown.pb.h>

#define HWC_MAX_FRAMES 32
#define HWC_UNFINISHED_FRAMES 4
#define HWC_GAPS 8

/* A thing at one tick. A rope's arrays follow it in the same block. */
typedef struct hwc_frame {
    uint64_t tick;
    bool rests;       /* it stays so from then on */
    bool moving;      /* it may be extrapolated */
    uint32_t missing; /* points that have not yet arrived */
    hw_cord cord;
    hwc_pose pose;
} hwc_frame;

/* How many ticks behind the rest a thing is drawn, because it comes less often. */
typedef struct hwc_lag {
    double from, to, since;  /* it began to go from one to the other at that tick */
    uint32_t gaps[HWC_GAPS]; /* between its last frames, newest first */
} hwc_lag;

typedef struct hwc_thing {
    hwc_object object;
    uint64_t serial; /* rises with each new thing */
    uint64_t first_tick, end_tick;
    uint32_t parent;   /* a handle, as is the next */
    uint32_t previous; /* that had its index before, and may still be drawn */

    hwc_frame *frames[HWC_MAX_FRAMES]; /* by tick */
    uint32_t frame_count;
    hwc_lag lag;

    hawser_ShownRope rope;
    hwc_frame *unfinished[HWC_UNFINISHED_FRAMES];
    double *tensions;
    uint32_t tension_count;
    uint64_t tension_tick;

    hwc_prop_info prop;
    hwc_part *parts;
    hw_queue corners; /* of the triangles that have arrived */
} hwc_thing;

enum { HWC_KINDS = HWC_FOLLOWER + 1 };

/* All zero is empty. */
typedef struct hwc_things {
    hwc_thing **by_handle;
    uint32_t handle_slots;
    struct {
        uint32_t *handles; /* by index: of the last to have had it */
        uint32_t slots;
    } kinds[HWC_KINDS];
    hw_queue gone; /* handles, in the order in which they went */
    uint64_t serial;
    uint32_t epoch;
    bool is_whole;
} hwc_things;

static inline const hwc_frame *hwc_newest_frame(const hwc_thing *thing) {
    return thing->frame_count > 0 ? thing->frames[thing->frame_count - 1] : NULL;
}

#endif
