/* A client and the transport under a server, joined in memory; and a game that uses the client. */
#ifndef HAWSER_TESTS_FUZZ_LINK_H
#define HAWSER_TESTS_FUZZ_LINK_H

#include "proto/channel/reliable.h"
#include "proto/netcode/listener.h"
#include "proto/protocol.h"
#include "session/session.h"
#include "tests/fuzz/targets/worlds.h"

#include <hawser/client.h>

#define FUZZ_UNIX_TIME 1800000000
#define FUZZ_TICK_TIME (20 * HW_MILLISECOND)

enum { FUZZ_MOST_IN_FLIGHT = 64 };

/* What one end says, as fields of an input: a Packet, a whole message of the reliable stream, or
 * that a tick passes. */
enum { FUZZ_PACKET = 1, FUZZ_MESSAGE = 2, FUZZ_TICK = 3 };

extern const hw_address fuzz_server_address, fuzz_client_address;

void fuzz_issue_token(const uint8_t user_data[HW_USER_DATA_BYTES], uint8_t bytes[HW_TOKEN_BYTES]);

/* Datagrams wait here, so that neither end is called from within itself. */
typedef struct fuzz_mail {
    uint32_t count;
    uint16_t sizes[FUZZ_MOST_IN_FLIGHT];
    uint8_t bytes[FUZZ_MOST_IN_FLIGHT][HW_MAX_DATAGRAM];
} fuzz_mail;

void fuzz_post(void *user, const hw_address *to, const uint8_t *bytes, size_t size);

typedef struct fuzz_link {
    fuzz_mail down; /* first, as the listener's `user` is also its mail */
    hw_listener *listener;
    hwc_client *client;
    hw_time now;
    hw_send_payload hear; /* what the client says */
    void *user;
    uint64_t hand;
    int frames; /* since the client connected */
} fuzz_link;

/* Set `hear` and `user` in a zeroed link first. False if memory ran out; close it either way. */
bool fuzz_link_open(fuzz_link *link);
void fuzz_link_close(fuzz_link *link);

/* An hw_send_payload that reaches the client at the next frame. */
void fuzz_link_say(void *user, const uint8_t *bytes, size_t size);

/* A tick later, the game polls, reads all that there is, and sends its next command. */
void fuzz_link_frame(fuzz_link *link);

/* Sends what a channel has to send, as Packets. */
void fuzz_channel_flush(hw_reliable *channel, hw_time now, hw_send_payload send, void *user);

/* Gives a channel a Packet, and drops the messages that it completes. */
void fuzz_channel_hear(hw_reliable *channel, hw_time now, const uint8_t *bytes, size_t size);
void fuzz_channel_write(hw_reliable *channel, hw_reader message);

/* A world of a small scene, and its session. */
typedef struct fuzz_stage {
    const hw_scene *scene;
    hw_world *world;
    hw_session *session;
} fuzz_stage;

/* False if memory ran out; close it either way. */
bool fuzz_stage_open(fuzz_stage *stage, int which);
void fuzz_stage_tick(fuzz_stage *stage, hw_time now);
void fuzz_stage_close(fuzz_stage *stage);

#endif
