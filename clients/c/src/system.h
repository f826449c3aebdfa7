/* The clocks, names and UDP sockets of POSIX and of Windows, behind one set of calls. */
#ifndef HAWSER_CLIENT_SYSTEM_H
#define HAWSER_CLIENT_SYSTEM_H

#include "proto/clock.h"
#include "proto/netcode/token.h"

#include <hawser/client_types.h>

#define HWC_NO_SOCKET ((intptr_t)-1)

hw_time hwc_system_now(void);
uint64_t hwc_system_unix_time(void);

/* Adds a host's addresses to the terms, while they have room. */
hwc_status hwc_system_resolve(const char *host, uint16_t port, hw_token_terms *terms,
                              hwc_error *error);

/* The socket never blocks. On failure it gives HWC_NO_SOCKET, and says why. */
intptr_t hwc_system_open(uint8_t family, hwc_error *error);
void hwc_system_close(intptr_t handle);
void hwc_system_send(intptr_t handle, const hw_address *to, const uint8_t *bytes, size_t size);

/* `size` goes in as the capacity. False if nothing waits. */
bool hwc_system_receive(intptr_t handle, hw_address *from, uint8_t *bytes, size_t *size);

/* Returns when either has a datagram, or the time is up. One may be HWC_NO_SOCKET. */
void hwc_system_wait(const intptr_t handles[2], int milliseconds);

#endif
