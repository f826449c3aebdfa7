/* What is copied out of a world in one tick, so that another thread can code it. */
#ifndef HAWSER_REPLAY_CAPTURE_H
#define HAWSER_REPLAY_CAPTURE_H

#include "replay/frame.h"
#include "replay/recorded_points.h"

#include <hawser/recording.h>

struct hw_capture {
    hw_allocator allocator;
    hw_frame frame; /* its slices point into the buffers below; it has no snapshot yet */
    bool has_frame, has_points, ends_chunk, ends_recording;
    hw_byte_buffer origin, early_commands, late_commands, state, ropes, events;
    hw_byte_buffer props, triangles, poses;
    hw_point_set points;
};

hw_capture *hw_capture_allocate(const hw_allocator *allocator);

/* Starts a frame with the world's tick and hash. */
void hw_capture_begin(hw_capture *capture, const hw_world *world);

/* Each adds to the frame, and gives false when memory runs out. */
bool hw_capture_state(hw_capture *capture, const hw_world *world, size_t likely_size);
bool hw_capture_ropes(hw_capture *capture, const hw_world *world);
bool hw_capture_points(hw_capture *capture, const hw_world *world);
bool hw_capture_events(hw_capture *capture, const hw_world *world);

#endif
