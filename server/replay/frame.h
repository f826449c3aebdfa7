/* The Frame message of recording.proto: all that is recorded of one tick. */
#ifndef HAWSER_REPLAY_FRAME_H
#define HAWSER_REPLAY_FRAME_H

#include "replay/slice.h"

typedef struct hw_frame {
    uint64_t tick, hash;
    hw_slice header, origin, early_commands, late_commands, state, ropes, snapshot, events;
    hw_slice props, triangles, poses;
} hw_frame;

/* Adds it to a list. False when memory runs out. */
bool hw_frame_add(hw_byte_buffer *list, const hw_frame *frame);

/* Takes it off a list, into which its slices then point. False if it is malformed. */
bool hw_frame_take(hw_slice *list, hw_frame *frame);

#endif
