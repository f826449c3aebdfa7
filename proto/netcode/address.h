/* An IPv4 or IPv6 address with a port, and its text. */
#ifndef HAWSER_PROTO_NETCODE_ADDRESS_H
#define HAWSER_PROTO_NETCODE_ADDRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { HW_IPV4 = 1, HW_IPV6 = 2 };

#define HW_MAX_HOST 255

typedef struct hw_address {
    uint8_t family;
    uint8_t bytes[16]; /* in network order; IPv4 uses the first four */
    uint16_t port;

    /* How a datagram from there came to a server, so that replies go back the same way. These take
     * no part in comparing. */
    uint8_t asked[16]; /* the server's own address, of the same family; zero if unknown */
    uint32_t scope;    /* the interface, for an IPv6 address that is only of its link */
} hw_address;

typedef struct hw_address_text {
    char text[48];
} hw_address_text;

typedef void (*hw_send_datagram)(void *user, const hw_address *to, const uint8_t *bytes,
                                 size_t size);

bool hw_address_equal(const hw_address *first, const hw_address *second);
bool hw_address_is_loopback(const hw_address *address);
bool hw_address_is_wildcard(const hw_address *address);
hw_address_text hw_address_format(const hw_address *address);

/* Splits HOST:PORT or [HOST]:PORT. Returns NULL, or else what is wrong with the text. A host that
 * passes holds only printable ASCII. */
const char *hw_address_split(const char *text, char host[HW_MAX_HOST + 1], uint16_t *port);

#endif
