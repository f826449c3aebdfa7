/* The framing of a recording: a preamble, then checksummed chunks that each decompress alone. */
#ifndef HAWSER_REPLAY_CHUNK_H
#define HAWSER_REPLAY_CHUNK_H

#include "replay/slice.h"

enum {
    HW_PREAMBLE_SIZE = 16,
    HW_CHUNK_HEAD_SIZE = 48,
    HW_MAX_CHUNK_SIZE = 1 << 30 /* decompressed */
};

typedef enum hw_chunk_kind {
    HW_CHUNK_KEY = 1,  /* play can start at its first frame */
    HW_CHUNK_MORE = 2, /* it goes on from the chunk before */
    HW_CHUNK_END = 3   /* it may repeat the last frame, with its state and a snapshot */
} hw_chunk_kind;

typedef struct hw_chunk_head {
    hw_chunk_kind kind;
    uint32_t number; /* from 0 */
    uint32_t plain_size, stored_size;
    uint64_t first_tick, last_tick;
    uint64_t checksum; /* of the stored bytes */
} hw_chunk_head;

void hw_preamble_encode(uint32_t format_version, uint8_t bytes[HW_PREAMBLE_SIZE]);

/* `start` is the first HW_PREAMBLE_SIZE bytes, or all that there are. HW_INVALID means that they
 * are no recording. */
hw_status hw_preamble_check(hw_slice start, hw_error *error);

void hw_chunk_head_encode(const hw_chunk_head *head, uint8_t bytes[HW_CHUNK_HEAD_SIZE]);

/* False unless the marker, the head's own checksum and every bound hold. */
bool hw_chunk_head_decode(const uint8_t bytes[HW_CHUNK_HEAD_SIZE], hw_chunk_head *head);

uint64_t hw_chunk_checksum(hw_slice stored);

#endif
