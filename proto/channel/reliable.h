/* Messages of any size, delivered once and in order over packets that may be lost.
 *
 * Messages are joined into a stream, each after its length, and the stream is cut into numbered
 * chunks. The window moves only as the receiver's owner reads, so a sender cannot fill its memory.
 */
#ifndef HAWSER_PROTO_CHANNEL_RELIABLE_H
#define HAWSER_PROTO_CHANNEL_RELIABLE_H

#include "proto/clock.h"
#include "queue.h"

#include <packet.pb.h>

#define HW_WINDOW 64 /* chunks under way */

typedef struct hw_flight {
    uint64_t offset; /* in the stream */
    hw_time sent_at;
    uint16_t size, tries;
    bool arrived;
} hw_flight;

/* All zero is a new channel. Counters have 64 bits, and do not wrap. */
typedef struct hw_reliable {
    hw_queue outbox;        /* the stream, from `acknowledged` on */
    uint64_t acknowledged;  /* bytes of the stream that the other end has read */
    uint64_t cut;           /* bytes of the stream that are in chunks */
    uint64_t oldest, fresh; /* the chunks under way are from `oldest` up to `fresh` */
    hw_flight flights[HW_WINDOW];
    hw_time round_trip; /* 0 until measured */
    bool is_lossless;   /* the transport is reliable itself, so nothing is sent again */

    uint64_t expected; /* the first chunk that is not yet in the inbox */
    hawser_Chunk *held[HW_WINDOW];
    hw_queue inbox;
    size_t lent; /* bytes at the inbox's front that the last read gave out */
    bool owes_ack;
} hw_reliable;

typedef enum hw_read {
    HW_READ_NOTHING,
    HW_READ_MESSAGE,
    HW_READ_TOO_LARGE,
    HW_READ_NO_MEMORY
} hw_read;

void hw_reliable_free(hw_reliable *channel);

/* Queues a message, and returns where to write it: NULL when memory runs out. */
uint8_t *hw_reliable_reserve(hw_reliable *channel, size_t size);

/* Queues a nanopb message, whole or not at all. */
bool hw_reliable_write(hw_reliable *channel, const pb_msgdesc_t *fields, const void *message);

/* Where the stream ends, in bytes. Less `acknowledged`, that is what waits. */
static inline uint64_t hw_reliable_end(const hw_reliable *channel) {
    return channel->acknowledged + channel->outbox.size;
}

/* Adds an acknowledgement and a chunk to a packet, where either is due. False if neither is. */
bool hw_reliable_fill(hw_reliable *channel, hw_time now, hawser_Packet *packet);

/* The same, but with no chunk. */
bool hw_reliable_fill_ack(hw_reliable *channel, hawser_Packet *packet);

/* False for a packet that no sound peer sends, which changes nothing. */
bool hw_reliable_accept(hw_reliable *channel, hw_time now, const hawser_Packet *packet);

/* The bytes last until the next read. A message beyond `limit` or memory ends the channel's use. */
hw_read hw_reliable_read(hw_reliable *channel, size_t limit, const uint8_t **bytes, size_t *size);

/* The next read gives the last message again. */
static inline void hw_reliable_unread(hw_reliable *channel) {
    channel->lent = 0;
}

#endif
