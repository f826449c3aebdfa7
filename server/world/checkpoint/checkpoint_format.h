/* A checkpoint is a signature, the Checkpoint message of checkpoint.proto, and a checksum of both.
 */
#ifndef HAWSER_WORLD_CHECKPOINT_FORMAT_H
#define HAWSER_WORLD_CHECKPOINT_FORMAT_H

#include "base/error.h"
#include "base/hash.h"
#include "base/wire.h"
#include "world/state.h"

#define HW_CHECKPOINT_SIGNATURE "HWSTATE\n"

enum { HW_CHECKPOINT_FORMAT = 1, HW_SIGNATURE_SIZE = 8, HW_CHECKSUM_SIZE = 8 };

enum {
    HW_TAG_FORMAT = 1,
    HW_TAG_SIMULATION = 2,
    HW_TAG_SETTINGS = 3,
    HW_TAG_SLOT = 4,
    HW_TAG_BODY_SLOT = 60,
    HW_TAG_PULLEY_SLOT = 61,
    HW_TAG_COLLIDER_SLOT = 5
};

enum { HW_TAG_GRAB = 40 };
enum { HW_TAG_FOLLOWER_SLOT = 50, HW_TAG_PAIR = 51 };

/* Within a slot, beside the tags of its series. */
enum { HW_TAG_ROPE = 1, HW_TAG_HOLD = 2 };

/* Within a hold, beside the tags of its own fields. */
enum { HW_TAG_GEAR = 12 };

/* Within a collider's slot. */
enum { HW_TAG_COLLIDER = 1, HW_TAG_MESH = 2 };

static inline uint64_t hw_checkpoint_checksum(const uint8_t *bytes, size_t size) {
    return hw_hash_finish(hw_hash_bytes(0, bytes, size));
}

static inline hw_status hw_checkpoint_fail(hw_error *error, const char *part) {
    return hw_fail(error, HW_DAMAGED, part, "the checkpoint is damaged: its %s is not valid", part);
}

/* One that `pulls` has a stiffness and a cap. */
bool hw_is_valid_spring(const hw_spring *spring, bool pulls);

void hw_checkpoint_write_grabs(hw_writer *writer, const hw_state *state);
hw_status hw_checkpoint_read_grabs(hw_reader message, hw_state *state,
                                   const hw_allocator *allocator, hw_error *error);

void hw_checkpoint_write_holds(hw_writer *writer, const hw_state *state, const hw_rope *rope);
/* The holds must have been reserved, and the colliders, bodies and grabs read. */
hw_status hw_checkpoint_read_holds(hw_reader slot, hw_state *state, hw_rope *rope,
                                   const hw_allocator *allocator, hw_error *error);

/* With the pulleys. The colliders must have been read. */
void hw_checkpoint_write_bodies(hw_writer *writer, const hw_state *state);
hw_status hw_checkpoint_read_bodies(hw_reader message, hw_state *state,
                                    const hw_allocator *allocator, hw_error *error);

/* With the pairs. The colliders and the ropes must have been read. */
void hw_checkpoint_write_followers(hw_writer *writer, const hw_state *state);
hw_status hw_checkpoint_read_followers(hw_reader message, hw_state *state,
                                       const hw_allocator *allocator, hw_error *error);

void hw_checkpoint_write_colliders(hw_writer *writer, const hw_state *state);
hw_status hw_checkpoint_read_colliders(hw_reader message, hw_state *state,
                                       const hw_allocator *allocator, hw_error *error);

#endif
