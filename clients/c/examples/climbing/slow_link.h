/* The game's own transport: a UDP socket that holds each datagram back, as a long way would. */
#ifndef CLIMBING_SLOW_LINK_H
#define CLIMBING_SLOW_LINK_H

#include <hawser/client.h>

enum { SLOW_LINK_DATAGRAMS = 512 };

typedef struct held_datagram {
    int64_t due;
    bool is_leaving;
    hwc_address other;
    size_t size;
    uint8_t bytes[1280];
} held_datagram;

/* Zero it, and set the delay, in nanoseconds each way. */
typedef struct slow_link {
    int64_t delay;
    bool is_open;
    int socket;
    held_datagram held[SLOW_LINK_DATAGRAMS];
    size_t first, count;
} slow_link;

int64_t slow_link_now(void);

/* An hwc_send, whose `user` is the link. */
void slow_link_send(void *user, const hwc_address *to, const uint8_t *bytes, size_t size);

/* Passes on what is due, each way. */
void slow_link_pump(slow_link *link, hwc_client *client);

/* Sends what is still held. */
void slow_link_close(slow_link *link);

#endif
