/* The constants of Hawser's protocol, and the helpers that both ends use on its messages. */
#ifndef HAWSER_PROTO_PROTOCOL_H
#define HAWSER_PROTO_PROTOCOL_H

#include "netcode/packet.h"

#include <packet.pb.h>
#include <session.pb.h>

/* Goes up when a peer of the version before would misread something. Added fields do not count. */
#define HW_PROTOCOL_VERSION 1

/* Netcode's protocol id, "hawser" in ASCII. It never changes, so a mismatch can be explained. */
#define HW_PROTOCOL_ID 0x726573776168u

/* The key of a server that was given none. It protects nothing. */
#define HW_KNOWN_KEY ((const uint8_t *)"hawser: the key everybody knows.")

#define HW_STAMPS_PER_TICK 256
#define HW_TARGET_SLOTS 256
#define HW_PLAYER_SLOTS 8 /* of those, for all but a host */
#define HW_PINGS_PER_PONG 3
#define HW_MAX_HANDLES (1u << 23)
#define HW_MAX_COMMAND_BYTES 16384
#define HW_MAX_HOST_COMMAND_BYTES (1 << 24) /* which may hold a mesh */

/* A bytes field of any size, which points into the message that it came from or is going to. */
typedef struct hw_bytes {
    const uint8_t *data;
    size_t size;
} hw_bytes;

pb_callback_t hw_bytes_writer(const hw_bytes *bytes);
pb_callback_t hw_bytes_reader(hw_bytes *bytes);

/* A snapshot's records, by field. */
enum { HW_SPANS, HW_POSES, HW_TENSIONS, HW_RECORD_KINDS };

void hw_snapshot_write_from(hawser_Snapshot *snapshot, const hw_bytes records[HW_RECORD_KINDS]);
void hw_snapshot_read_into(hawser_Snapshot *snapshot, hw_bytes records[HW_RECORD_KINDS]);

/* Returns the size, or 0 if the message is empty or does not fit. */
size_t hw_message_encode(const pb_msgdesc_t *fields, const void *message, uint8_t *bytes,
                         size_t capacity);
bool hw_message_decode(const pb_msgdesc_t *fields, void *message, const uint8_t *bytes,
                       size_t size);

#endif
