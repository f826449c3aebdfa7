/* Reading chunks from bytes that may be cut off or damaged anywhere. */
#ifndef HAWSER_REPLAY_CHUNK_READER_H
#define HAWSER_REPLAY_CHUNK_READER_H

#include "replay/chunk.h"

#include <hawser/recording.h>

typedef struct hw_chunk_reader {
    hw_source source;
    uint64_t offset; /* of the next chunk */
    struct ZSTD_DCtx_s *decompressor;
    hw_byte_buffer stored, plain;
} hw_chunk_reader;

typedef enum hw_chunk_condition {
    HW_CHUNK_WHOLE,
    HW_CHUNK_BAD_BODY, /* the head is good */
    HW_CHUNK_BAD_HEAD, /* and the reader has moved on to the next good one */
    HW_CHUNK_CUT_OFF,
    HW_CHUNK_NONE /* no bytes are left */
} hw_chunk_condition;

typedef struct hw_chunk {
    hw_chunk_condition condition;
    uint64_t offset;
    hw_chunk_head head;
    hw_slice frames; /* until the reader's next chunk */
} hw_chunk;

/* Checks the preamble. Free the reader whether or not this fails. */
hw_status hw_chunk_reader_open(hw_chunk_reader *reader, hw_source source,
                               const hw_allocator *allocator, hw_error *error);
void hw_chunk_reader_free(hw_chunk_reader *reader);

/* These fail only when the source or the allocator does. */
hw_status hw_chunk_reader_next(hw_chunk_reader *reader, hw_chunk *chunk, hw_error *error);

/* Moves to the last key chunk that starts before `tick`, or else to the start. Reads only heads. */
hw_status hw_chunk_reader_seek(hw_chunk_reader *reader, uint64_t tick, hw_error *error);

#endif
