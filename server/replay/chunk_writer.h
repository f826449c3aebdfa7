/* Gathering frames into chunks, and compressing those into a sink. */
#ifndef HAWSER_REPLAY_CHUNK_WRITER_H
#define HAWSER_REPLAY_CHUNK_WRITER_H

#include "replay/chunk.h"
#include "replay/frame.h"

#include <hawser/recording.h>

typedef struct hw_chunk_writer {
    hw_sink sink;
    struct ZSTD_CCtx_s *compressor;
    hw_byte_buffer frames, stored;
    hw_chunk_head head; /* of the chunk being gathered */
} hw_chunk_writer;

void hw_chunk_writer_init(hw_chunk_writer *writer, hw_sink sink, const hw_allocator *allocator);
void hw_chunk_writer_free(hw_chunk_writer *writer);

/* A frame with a header starts a key chunk. */
hw_status hw_chunk_writer_add(hw_chunk_writer *writer, const hw_frame *frame, hw_error *error);
hw_status hw_chunk_writer_flush(hw_chunk_writer *writer, hw_error *error);

/* `closing` may be NULL. */
hw_status hw_chunk_writer_end(hw_chunk_writer *writer, const hw_frame *closing, hw_error *error);

#endif
