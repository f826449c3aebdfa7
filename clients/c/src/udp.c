/* The one file of the client that touches sockets and clocks. */
#include "state.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define OWN_TOKEN_LIFE 60    /* s, beyond the wait for an answer; clocks may disagree by this */
#define OWN_TOKEN_TIMEOUT 15 /* s of silence */
#define LONGEST_WAIT 0.025   /* s: keep-alives and repeats fall due without a datagram */
#define DATAGRAMS_PER_POLL 4096
#define BUFFER_BYTES (4 << 20) /* the system grants what its limit allows */

typedef struct udp_link {
    struct pollfd sockets[2]; /* for IPv4 and IPv6; -1 where there is none */
} udp_link;

typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} system_address;

static int64_t monotonic_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * HW_SECOND + now.tv_nsec;
}

static hwc_address address_of(const system_address *address) {
    bool is_v4 = address->any.sa_family == AF_INET;
    hwc_address out = {.family = is_v4 ? HW_IPV4 : HW_IPV6,
                       .port = ntohs(is_v4 ? address->v4.sin_port : address->v6.sin6_port)};
    if (is_v4)
        memcpy(out.bytes, &address->v4.sin_addr, 4);
    else
        memcpy(out.bytes, &address->v6.sin6_addr, 16);
    return out;
}

static void send_datagram(void *user, const hwc_address *to, const uint8_t *bytes, size_t size) {
    const udp_link *link = user;
    system_address target;
    bool is_v4 = to->family == HW_IPV4;
    if (is_v4) {
        target.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(to->port)};
        memcpy(&target.v4.sin_addr, to->bytes, 4);
    } else {
        target.v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(to->port)};
        memcpy(&target.v6.sin6_addr, to->bytes, 16);
    }
    int file = link->sockets[!is_v4].fd;
    if (file >= 0)
        (void)sendto(file, bytes, size, 0, &target.any,
                     is_v4 ? sizeof target.v4 : sizeof target.v6);
}

static void close_link(void *user) {
    udp_link *link = user;
    for (int index = 0; index < 2; index++)
        if (link->sockets[index].fd >= 0) close(link->sockets[index].fd);
    free(link);
}

static int open_socket(int family) {
    int file = socket(family, SOCK_DGRAM, 0);
    if (file < 0) return -1;
    (void)setsockopt(file, SOL_SOCKET, SO_RCVBUF, &(int){BUFFER_BYTES}, sizeof(int));
    if (fcntl(file, F_SETFL, O_NONBLOCK) == 0 && fcntl(file, F_SETFD, FD_CLOEXEC) == 0) return file;
    close(file);
    return -1;
}

/* It is enough that one of the token's servers can be reached. */
static hwc_status open_sockets(udp_link *link, const hw_token_terms *terms, hwc_error *error) {
    for (uint32_t server = 0; server < terms->server_count; server++) {
        bool is_v4 = terms->servers[server].family == HW_IPV4;
        int *file = &link->sockets[!is_v4].fd;
        if (*file < 0) *file = open_socket(is_v4 ? AF_INET : AF_INET6);
    }
    if (link->sockets[0].fd >= 0 || link->sockets[1].fd >= 0) return HWC_OK;
    return hwc_fail(error, HWC_IO, "cannot open a UDP socket: %s", strerror(errno));
}

static void add_server(hw_token_terms *terms, const struct addrinfo *entry, uint16_t port) {
    system_address found = {0};
    if (entry->ai_addrlen > sizeof found || terms->server_count == HW_TOKEN_MAX_SERVERS) return;
    memcpy(&found, entry->ai_addr, entry->ai_addrlen);
    hwc_address address = address_of(&found);
    hw_address *server = &terms->servers[terms->server_count++];
    *server = (hw_address){.family = address.family, .port = port};
    memcpy(server->bytes, address.bytes, sizeof server->bytes);
    /* What is sent to the wildcard is answered from loopback. */
    if (!hw_address_is_wildcard(server)) return;
    if (server->family == HW_IPV4) server->bytes[0] = 127;
    server->bytes[server->family == HW_IPV4 ? 3 : 15] = 1;
}

static hwc_status find_servers(const char *text, hw_token_terms *terms, hwc_error *error) {
    char host[HW_MAX_HOST + 1];
    uint16_t port = 0;
    if (!text) return hwc_fail(error, HWC_INVALID, "an address or a connect token is needed");
    const char *problem = hw_address_split(text, host, &port);
    if (!problem && port == 0) problem = "no server is at port 0";
    if (problem) return hwc_fail(error, HWC_INVALID, "bad address \"%s\": %s", text, problem);

    struct addrinfo *found;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (failure)
        return hwc_fail(error, HWC_NOT_FOUND, "cannot find the host \"%s\": %s", host,
                        gai_strerror(failure));
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next)
        add_server(terms, entry, port);
    freeaddrinfo(found);
    return HWC_OK;
}

static hwc_status make_token(const hwc_def *def, const char *address, uint8_t *bytes,
                             hwc_error *error) {
    hw_token token = {.protocol_id = HW_PROTOCOL_ID,
                      .created = (uint64_t)time(NULL),
                      .terms.timeout = OWN_TOKEN_TIMEOUT};
    token.expires =
        token.created + OWN_TOKEN_LIFE + (uint64_t)fmin(fmax(def->connect_timeout, 0), UINT32_MAX);
    size_t name_size = def->world ? strlen(def->world) : 0;
    if (name_size > HWC_MAX_NAME)
        return hwc_fail(error, HWC_LIMIT, "a world's name has at most %d bytes", HWC_MAX_NAME);
    if (def->world) memcpy(token.user_data, def->world, name_size);
    hwc_status status = find_servers(address, &token.terms, error);
    if (status != HWC_OK) return status;
    if (sodium_init() < 0) return hwc_fail(error, HWC_IO, "libsodium cannot start");
    randombytes_buf(&token.client_id, sizeof token.client_id);
    if (hw_token_issue(&token, def->key ? def->key : HW_KNOWN_KEY, bytes)) return HWC_OK;
    return hwc_fail(error, HWC_NOT_FOUND, "\"%s\" has no address", address);
}

hwc_status hwc_connect(const hwc_def *def, const char *address, hwc_client **client,
                       hwc_error *error) {
    hwc_def current = hwc_current_def(def);
    uint8_t token[HWC_TOKEN_BYTES];
    bool own_token = !current.token;
    hwc_status status = own_token ? make_token(&current, address, token, error) : HWC_OK;
    if (status != HWC_OK) return status;
    if (own_token) current.token = token;

    udp_link *link = malloc(sizeof *link);
    if (!link) return hwc_fail(error, HWC_NO_MEMORY, "out of memory");
    link->sockets[0] = link->sockets[1] = (struct pollfd){.fd = -1, .events = POLLIN};
    hwc_client *made = NULL;
    status = hwc_create(&current, send_datagram, link, monotonic_now(), &made, error);
    if (status == HWC_OK) status = open_sockets(link, &made->dialer.token.terms, error);
    if (status != HWC_OK) {
        hwc_destroy(made);
        close_link(link);
        return status;
    }
    made->close_link = close_link;
    made->dialer.ask_all = own_token;
    *client = made;
    return HWC_OK;
}

static void receive_from(hwc_client *client, int file) {
    for (int count = 0; file >= 0 && count < DATAGRAMS_PER_POLL; count++) {
        uint8_t bytes[2048]; /* what is cut off here is too long for any packet anyway */
        system_address sender = {0};
        socklen_t sender_size = sizeof sender;
        ssize_t size = recvfrom(file, bytes, sizeof bytes, 0, &sender.any, &sender_size);
        if (size < 0) return;
        hwc_address from = address_of(&sender);
        hwc_receive(client, &from, bytes, (size_t)size, monotonic_now());
    }
}

/* Reading comes first, so that the game's own pause is not taken for the server's silence. */
static hwc_state exchange(hwc_client *client, const udp_link *link) {
    for (int index = 0; index < 2; index++) receive_from(client, link->sockets[index].fd);
    return hwc_update(client, monotonic_now());
}

hwc_state hwc_poll(hwc_client *client, double wait) {
    if (client->close_link != close_link || client->state > HWC_CONNECTED) return client->state;
    udp_link *link = client->link;
    uint64_t received = client->info.bytes_received;
    hwc_state state = exchange(client, link);
    if (!(wait > 0) || state > HWC_CONNECTED || client->info.bytes_received != received)
        return state;
    (void)poll(link->sockets, 2, (int)ceil(1000 * fmin(wait, LONGEST_WAIT)));
    return exchange(client, link);
}
