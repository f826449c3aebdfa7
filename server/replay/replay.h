/* The inside of a replay, for its view and for comparing. */
#ifndef HAWSER_REPLAY_REPLAY_H
#define HAWSER_REPLAY_REPLAY_H

#include "replay/frame_reader.h"
#include "replay/picture.h"
#include "replay/view.h"

struct hw_replay {
    hw_frame_reader frames;
    hw_picture picture;
    hw_world *world;
    bool is_in_sync;   /* the world has the recorded state of the present tick */
    bool was_stepped;  /* and came by it through commands and a step, not from a checkpoint */
    bool has_given_up; /* it has said that this release cannot verify the recording */
};

/* An empty world that runs as the def says, for checkpoints to be restored into. */
hw_status hw_replay_blank_world(const hw_replay_def *def, hw_world **world, hw_error *error);

hw_view hw_view_of_replay(const hw_replay *replay);

#endif
