/* Choosing and binding the server's UDP address, and converting addresses for the system. */
#ifndef HAWSER_HOST_UDP_H
#define HAWSER_HOST_UDP_H

#include "proto/netcode/token.h"

#include <hawser/types.h>
#include <uv.h>

/* HOST:PORT. A name gives its first IPv4 address, or else its first IPv6 address. */
hw_status hw_udp_resolve(const char *text, hw_address *address, hw_error *error);

/* Binds an initialised handle, and fills in the port that the system chose for port 0. */
hw_status hw_udp_bind(uv_udp_t *socket, hw_address *address, hw_error *error);

/* The addresses at which a bound socket is reached: for a wildcard, those of every interface. */
uint32_t hw_udp_own_addresses(const hw_address *bound, hw_address *own, uint32_t capacity);

/* Drops what the system cannot take at once: a queue would only deliver stale state. */
void hw_udp_send(uv_udp_t *socket, const hw_address *to, const uint8_t *bytes, size_t size);

hw_address hw_udp_address_of(const struct sockaddr *address);

#endif
