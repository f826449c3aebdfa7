/* The frames of a recording in order of tick, with notices of whatever is missing between them. */
#ifndef HAWSER_REPLAY_FRAME_READER_H
#define HAWSER_REPLAY_FRAME_READER_H

#include "replay/chunk_reader.h"
#include "replay/frame.h"

typedef struct hw_frame_reader {
    hw_replay_def def;
    hw_replay_info info;
    hw_vec3 gravity;
    hw_chunk_reader chunks;
    hw_chunk chunk; /* its frames shrink as they are read */

    hw_frame frame;
    bool follows;     /* the frame before this one was read, and is of the tick before */
    hw_frame closing; /* after the end: the last frame again; its state may be absent */

    bool has_tick;   /* a frame was read since the last seek */
    bool is_in_step; /* nothing was lost since that frame */
    bool is_after_end_marker, is_at_end;
} hw_frame_reader;

/* The reader must not move afterwards. Free it whether or not this fails. */
hw_status hw_frame_reader_open(hw_frame_reader *reader, const hw_replay_def *def, hw_error *error);
void hw_frame_reader_free(hw_frame_reader *reader);

/* HW_NOT_FOUND after the last frame. A frame that does not follow another has a header. */
hw_status hw_frame_reader_next(hw_frame_reader *reader, hw_error *error);
hw_status hw_frame_reader_seek(hw_frame_reader *reader, uint64_t tick, hw_error *error);

/* Names the present chunk as damaged, and passes over what lies before the next checkpoint. */
void hw_frame_reader_reject(hw_frame_reader *reader, const char *reason);

void hw_frame_reader_notify(const hw_frame_reader *reader, hw_notice kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
