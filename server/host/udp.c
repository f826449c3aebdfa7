#include "host/udp.h"

#include "base/error.h"

#include <netdb.h>
#include <string.h>

#define BUFFER_BYTES (4 << 20) /* the system grants what its limit allows */

typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} system_address;

hw_address hw_udp_address_of(const struct sockaddr *address) {
    system_address copy;
    hw_address out = {.family = address->sa_family == AF_INET ? HW_IPV4 : HW_IPV6};
    if (out.family == HW_IPV4) {
        memcpy(&copy.v4, address, sizeof copy.v4);
        memcpy(out.bytes, &copy.v4.sin_addr, 4);
        out.port = ntohs(copy.v4.sin_port);
    } else {
        memcpy(&copy.v6, address, sizeof copy.v6);
        memcpy(out.bytes, &copy.v6.sin6_addr, 16);
        out.port = ntohs(copy.v6.sin6_port);
    }
    return out;
}

static system_address system_address_of(const hw_address *address) {
    system_address out;
    if (address->family == HW_IPV4) {
        out.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address->port)};
        memcpy(&out.v4.sin_addr, address->bytes, 4);
    } else {
        out.v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address->port)};
        memcpy(&out.v6.sin6_addr, address->bytes, 16);
    }
    return out;
}

hw_status hw_udp_resolve(const char *text, hw_address *address, hw_error *error) {
    char host[HW_MAX_HOST + 1];
    uint16_t port;
    const char *problem = hw_address_split(text, host, &port);
    if (problem) return hw_fail(error, HW_INVALID, NULL, "bad address \"%s\": %s", text, problem);

    struct addrinfo *found;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (failure)
        return hw_fail(error, HW_NOT_FOUND, NULL, "cannot find the host \"%s\": %s", host,
                       gai_strerror(failure));
    const struct addrinfo *chosen = found;
    for (const struct addrinfo *entry = found->ai_next; entry; entry = entry->ai_next)
        if (entry->ai_family == AF_INET && chosen->ai_family != AF_INET) chosen = entry;
    *address = hw_udp_address_of(chosen->ai_addr);
    address->port = port;
    freeaddrinfo(found);
    return HW_OK;
}

hw_status hw_udp_bind(uv_udp_t *socket, hw_address *address, hw_error *error) {
    system_address bound = system_address_of(address);
    int size = sizeof bound, failure = uv_udp_bind(socket, &bound.any, 0);
    if (!failure) failure = uv_udp_getsockname(socket, &bound.any, &size);
    if (failure)
        return hw_fail(error, HW_IO, NULL, "cannot listen on %s: %s",
                       hw_address_format(address).text, uv_strerror(failure));
    *address = hw_udp_address_of(&bound.any);
    uv_recv_buffer_size((uv_handle_t *)socket, &(int){BUFFER_BYTES});
    uv_send_buffer_size((uv_handle_t *)socket, &(int){BUFFER_BYTES});
    return HW_OK;
}

uint32_t hw_udp_own_addresses(const hw_address *bound, hw_address *own, uint32_t capacity) {
    uint32_t count = 0;
    own[count++] = *bound;
    uv_interface_address_t *interfaces;
    int interface_count;
    if (!hw_address_is_wildcard(bound) || uv_interface_addresses(&interfaces, &interface_count))
        return count;
    for (int index = 0; index < interface_count && count < capacity; index++) {
        own[count] = hw_udp_address_of((const struct sockaddr *)&interfaces[index].address);
        own[count++].port = bound->port;
    }
    uv_free_interface_addresses(interfaces, interface_count);
    return count;
}

void hw_udp_send(uv_udp_t *socket, const hw_address *to, const uint8_t *bytes, size_t size) {
    system_address target = system_address_of(to);
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    (void)uv_udp_try_send(socket, &buffer, 1, &target.any);
}
