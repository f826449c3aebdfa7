#include "slow_link.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { IPV4 = 1 };

int64_t slow_link_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void hold(slow_link *link, held_datagram datagram) {
    datagram.due = slow_link_now() + link->delay;
    if (link->count < SLOW_LINK_DATAGRAMS)
        link->held[(link->first + link->count++) % SLOW_LINK_DATAGRAMS] = datagram;
}

void slow_link_send(void *user, const hwc_address *to, const uint8_t *bytes, size_t size) {
    held_datagram datagram = {.is_leaving = true, .other = *to, .size = size};
    if (size > sizeof datagram.bytes || to->family != IPV4) return;
    memcpy(datagram.bytes, bytes, size);
    hold(user, datagram);
}

static void pass_on(slow_link *link, hwc_client *client, int64_t until) {
    while (link->count > 0 && link->held[link->first].due <= until) {
        held_datagram datagram = link->held[link->first];
        link->first = (link->first + 1) % SLOW_LINK_DATAGRAMS;
        link->count--;
        struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(datagram.other.port)};
        memcpy(&to.sin_addr, datagram.other.bytes, sizeof to.sin_addr);
        if (datagram.is_leaving)
            (void)sendto(link->socket, datagram.bytes, datagram.size, 0, (struct sockaddr *)&to,
                         sizeof to);
        else if (client)
            hwc_receive(client, &datagram.other, datagram.bytes, datagram.size, until);
    }
}

void slow_link_pump(slow_link *link, hwc_client *client) {
    if (!link->is_open) link->socket = socket(AF_INET, SOCK_DGRAM, 0);
    link->is_open = link->socket >= 0;
    while (link->is_open) {
        held_datagram datagram = {.other.family = IPV4};
        struct sockaddr_in from = {0};
        ssize_t size = recvfrom(link->socket, datagram.bytes, sizeof datagram.bytes, MSG_DONTWAIT,
                                (struct sockaddr *)&from, &(socklen_t){sizeof from});
        if (size < 0) break;
        datagram.size = (size_t)size;
        datagram.other.port = ntohs(from.sin_port);
        memcpy(datagram.other.bytes, &from.sin_addr, sizeof from.sin_addr);
        hold(link, datagram);
    }
    pass_on(link, client, slow_link_now());
}

void slow_link_close(slow_link *link) {
    if (!link->is_open) return;
    pass_on(link, NULL, INT64_MAX);
    close(link->socket);
}
