/* A checkpoint is a signature, the Checkpoint message of checkpoint.proto, and a checksum of both.
 */
#ifndef HAWSER_WORLD_CHECKPOINT_FORMAT_H
#define HAWSER_WORLD_CHECKPOINT_FORMAT_H

#include "base/hash.h"

#define HW_CHECKPOINT_SIGNATURE "HWSTATE\n"

enum { HW_CHECKPOINT_FORMAT = 1, HW_SIGNATURE_SIZE = 8, HW_CHECKSUM_SIZE = 8 };

enum { HW_TAG_FORMAT = 1, HW_TAG_SIMULATION = 2, HW_TAG_SETTINGS = 3, HW_TAG_SLOT = 4 };

/* Within a slot, beside the tags of its series. */
enum { HW_TAG_ROPE = 1, HW_TAG_PIN = 2 };

static inline uint64_t hw_checkpoint_checksum(const uint8_t *bytes, size_t size) {
    return hw_hash_finish(hw_hash_bytes(0, bytes, size));
}

#endif
