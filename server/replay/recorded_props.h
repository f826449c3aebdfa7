/* The props in a recording's frames, which hold only what changed since the frame before. */
#ifndef HAWSER_REPLAY_RECORDED_PROPS_H
#define HAWSER_REPLAY_RECORDED_PROPS_H

#include "replay/capture.h"
#include "replay/shown.h"

/* What the frames so far have said. */
typedef struct hw_recorded_props {
    hw_byte_buffer list;
    hw_byte_buffer meshes; /* the ids of those that have triangles */
    hw_byte_buffer triangles, scratch;
    hw_coded_pose *poses; /* by place in the list */
    uint32_t pose_capacity;
} hw_recorded_props;

void hw_recorded_props_init(hw_recorded_props *recorded, const hw_allocator *allocator);
void hw_recorded_props_free(hw_recorded_props *recorded);

/* After a gap the same id may be another mesh. */
void hw_recorded_props_forget(hw_recorded_props *recorded);

/* Adds to a frame that has a snapshot: all, if it has a header; and otherwise the poses that
 * changed, and the list if it changed with the ropes'. False when memory runs out. */
bool hw_capture_props(hw_capture *capture, const hw_world *world, hw_recorded_props *recorded);

#endif
