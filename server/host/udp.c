#include "host/udp.h"

#include "base/error.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/udp.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define BUFFER_BYTES (4 << 20) /* the system grants what its limit allows */
#define MAPPED_PREFIX 12       /* bytes before an IPv4 address on an IPv6 socket */

typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} system_address;

typedef union packet_info {
    size_t alignment;
    char bytes[CMSG_SPACE(sizeof(struct in6_pktinfo))];
} packet_info;

static struct in6_addr as_ipv6(uint8_t family, const uint8_t bytes[16]) {
    struct in6_addr out = {.s6_addr = {[10] = 0xff, [11] = 0xff}};
    size_t skipped = family == HW_IPV4 ? MAPPED_PREFIX : 0;
    memcpy(out.s6_addr + skipped, bytes, sizeof out - skipped);
    return out;
}

static uint8_t from_ipv6(struct in6_addr address, uint8_t bytes[16]) {
    size_t skipped = IN6_IS_ADDR_V4MAPPED(&address) ? MAPPED_PREFIX : 0;
    memcpy(bytes, address.s6_addr + skipped, sizeof address - skipped);
    return skipped ? HW_IPV4 : HW_IPV6;
}

hw_address hw_udp_address_of(const struct sockaddr *address) {
    system_address copy;
    hw_address out = {.family = HW_IPV4};
    if (address->sa_family == AF_INET) {
        memcpy(&copy.v4, address, sizeof copy.v4);
        memcpy(out.bytes, &copy.v4.sin_addr, 4);
        out.port = ntohs(copy.v4.sin_port);
    } else {
        memcpy(&copy.v6, address, sizeof copy.v6);
        out.family = from_ipv6(copy.v6.sin6_addr, out.bytes);
        out.port = ntohs(copy.v6.sin6_port);
        out.scope = copy.v6.sin6_scope_id;
    }
    return out;
}

static system_address system_address_of(const hw_udp *udp, const hw_address *address) {
    system_address out = {0};
    if (udp->family == HW_IPV4) {
        out.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address->port)};
        memcpy(&out.v4.sin_addr, address->bytes, 4);
    } else {
        out.v6 = (struct sockaddr_in6){.sin6_family = AF_INET6,
                                       .sin6_port = htons(address->port),
                                       .sin6_addr = as_ipv6(address->family, address->bytes),
                                       .sin6_scope_id = address->scope};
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

static bool set_option(const hw_udp *udp, int level, int option, int value) {
    return setsockopt(udp->file, level, option, &value, sizeof value) == 0;
}

static bool set_options(const hw_udp *udp) {
    (void)set_option(udp, SOL_SOCKET, SO_RCVBUF, BUFFER_BYTES);
    (void)set_option(udp, SOL_SOCKET, SO_SNDBUF, BUFFER_BYTES);
    if (udp->family == HW_IPV4) return set_option(udp, IPPROTO_IP, IP_PKTINFO, 1);
    return set_option(udp, IPPROTO_IPV6, IPV6_V6ONLY, 0) &&
           set_option(udp, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
}

hw_status hw_udp_open(hw_udp *udp, hw_address *address, hw_error *error) {
    udp->family = address->family;
    system_address bound = system_address_of(udp, address);
    socklen_t size = sizeof bound;
    udp->file = socket(bound.any.sa_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (udp->file >= 0 && set_options(udp) && bind(udp->file, &bound.any, size) == 0 &&
        getsockname(udp->file, &bound.any, &size) == 0) {
        *address = hw_udp_address_of(&bound.any);
        udp->can_cut = set_option(udp, IPPROTO_UDP, UDP_SEGMENT, 0);
        return HW_OK;
    }
    const char *cause = uv_strerror(uv_translate_sys_error(errno));
    hw_udp_close(udp);
    return hw_fail(error, HW_IO, "--listen", "cannot listen on %s: %s",
                   hw_address_format(address).text, cause);
}

void hw_udp_close(hw_udp *udp) {
    if (udp->file >= 0) close(udp->file);
    udp->file = -1;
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

static void note_asked(const struct cmsghdr *header, hw_address *from) {
    if (header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
        struct in_pktinfo info;
        memcpy(&info, CMSG_DATA(header), sizeof info);
        memcpy(from->asked, &info.ipi_spec_dst, 4);
    } else if (header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO) {
        struct in6_pktinfo info;
        memcpy(&info, CMSG_DATA(header), sizeof info);
        from_ipv6(info.ipi6_addr, from->asked);
    }
}

bool hw_udp_receive(const hw_udp *udp, hw_address *from, void *bytes, size_t *size) {
    system_address sender = {0};
    packet_info info;
    struct msghdr message = {.msg_name = &sender,
                             .msg_namelen = sizeof sender,
                             .msg_iov = &(struct iovec){bytes, *size},
                             .msg_iovlen = 1,
                             .msg_control = &info,
                             .msg_controllen = sizeof info};
    ssize_t received = recvmsg(udp->file, &message, 0);
    if (received < 0) return false;
    *size = (size_t)received;
    *from = hw_udp_address_of(&sender.any);
    if (CMSG_FIRSTHDR(&message)) note_asked(CMSG_FIRSTHDR(&message), from);
    return true;
}

static void attach(struct msghdr *message, int level, int type, const void *data, size_t size) {
    struct cmsghdr header = {.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    char *place = (char *)message->msg_control + message->msg_controllen;
    memcpy(place, &header, sizeof header);
    memcpy(place + CMSG_LEN(0), data, size);
    message->msg_controllen += CMSG_SPACE(size);
}

struct msghdr hw_udp_address_to(const hw_udp *udp, const hw_address *to, const uint8_t *bytes,
                                size_t size, size_t segment, hw_udp_envelope *envelope) {
    *envelope = (hw_udp_envelope){.bytes = {(void *)bytes, size}};
    system_address target = system_address_of(udp, to);
    memcpy(&envelope->address, &target, sizeof envelope->address);
    struct msghdr message = {.msg_name = &envelope->address,
                             .msg_namelen = sizeof envelope->address,
                             .msg_iov = &envelope->bytes,
                             .msg_iovlen = 1,
                             .msg_control = envelope->control};
    if (udp->family == HW_IPV4) {
        struct in_pktinfo source = {0};
        memcpy(&source.ipi_spec_dst, to->asked, 4);
        attach(&message, IPPROTO_IP, IP_PKTINFO, &source, sizeof source);
    } else {
        struct in6_pktinfo source = {.ipi6_addr = as_ipv6(to->family, to->asked)};
        attach(&message, IPPROTO_IPV6, IPV6_PKTINFO, &source, sizeof source);
    }
    if (segment < size)
        attach(&message, IPPROTO_UDP, UDP_SEGMENT, &(uint16_t){(uint16_t)segment},
               sizeof(uint16_t));
    return message;
}

void hw_udp_send(const hw_udp *udp, const hw_address *to, const uint8_t *bytes, size_t size) {
    hw_udp_envelope envelope;
    struct msghdr message = hw_udp_address_to(udp, to, bytes, size, size, &envelope);
    (void)sendmsg(udp->file, &message, 0);
}
