/* The server's UDP socket. It is not libuv's, which does not tell which address was asked. */
#ifndef HAWSER_HOST_UDP_H
#define HAWSER_HOST_UDP_H

#include "proto/netcode/token.h"

#include <hawser/types.h>
#include <netinet/in.h>
#include <sys/socket.h>

typedef struct hw_udp {
    int file; /* -1 once closed */
    uint8_t family;
    bool can_cut; /* the system can cut one buffer into datagrams */
} hw_udp;

/* HOST:PORT. A name gives its first IPv4 address, or else its first IPv6 address. */
hw_status hw_udp_resolve(const char *text, hw_address *address, hw_error *error);

/* Fills in the port that the system chose for port 0. The IPv6 wildcard takes IPv4 too. */
hw_status hw_udp_open(hw_udp *udp, hw_address *address, hw_error *error);
void hw_udp_close(hw_udp *udp);

/* The addresses at which a bound socket is reached: for a wildcard, those of every interface. */
uint32_t hw_udp_own_addresses(const hw_address *bound, hw_address *own, uint32_t capacity);

/* `size` goes in as the capacity. False if nothing waits. */
bool hw_udp_receive(const hw_udp *udp, hw_address *from, void *bytes, size_t *size);

/* Sends from the address that `to` asked. It drops what the system cannot take at once: a queue
 * would only deliver stale state. */
void hw_udp_send(const hw_udp *udp, const hw_address *to, const uint8_t *bytes, size_t size);

/* What a message's header points to. */
typedef struct hw_udp_envelope {
    struct sockaddr_in6 address;
    struct iovec bytes;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in6_pktinfo)) +
                                          CMSG_SPACE(sizeof(uint16_t))];
} hw_udp_envelope;

/* The header for sending those bytes likewise, in datagrams of `segment` bytes. */
struct msghdr hw_udp_address_to(const hw_udp *udp, const hw_address *to, const uint8_t *bytes,
                                size_t size, size_t segment, hw_udp_envelope *envelope);

hw_address hw_udp_address_of(const struct sockaddr *address);

#endif
