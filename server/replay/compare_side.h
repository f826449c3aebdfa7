/* One of the two things being compared: a recording, or a checkpoint as a recording of one tick. */
#ifndef HAWSER_REPLAY_COMPARE_SIDE_H
#define HAWSER_REPLAY_COMPARE_SIDE_H

#include "replay/replay.h"

typedef struct hw_compare_side {
    const char *label;  /* "first" or "second" */
    hw_replay *replay;  /* NULL for a checkpoint */
    hw_world *restored; /* the checkpoint, or a recorded state that the replay did not take */
    hw_replay_info info;
    hw_frame frame;
    bool follows, is_simulating, has_started, has_ended;
} hw_compare_side;

/* Close it whether or not this fails. Errors carry the label as their field. */
hw_status hw_compare_side_open(hw_compare_side *side, const hw_replay_def *def, const char *label,
                               hw_error *error);
void hw_compare_side_close(hw_compare_side *side);

/* Moves to the next frame, or sets `has_ended` and keeps the last tick. */
hw_status hw_compare_side_next(hw_compare_side *side, hw_error *error);

/* Until now it only read frames. This goes back to before `tick`, to step a world from there. */
hw_status hw_compare_side_simulate(hw_compare_side *side, uint64_t tick, hw_error *error);

/* The recorded state of the present tick, or NULL if this machine cannot come by it. */
const hw_world *hw_compare_side_state(hw_compare_side *side);

#endif
