/* A client over the system's own UDP sockets and clock. */
#include "issue.h"
#include "state.h"
#include "system.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>

#define LONGEST_WAIT 0.025 /* s: keep-alives and repeats fall due without a datagram */
#define DATAGRAMS_PER_POLL 4096

typedef struct udp_link {
    intptr_t sockets[2]; /* for IPv4 and IPv6 */
    hwc_issuer issuer;   /* of a client that makes its own tokens */
} udp_link;

static intptr_t socket_for(udp_link *link, uint8_t family, hwc_error *error) {
    intptr_t *handle = &link->sockets[family != HW_IPV4];
    if (*handle == HWC_NO_SOCKET) *handle = hwc_system_open(family, error);
    return *handle;
}

static void send_datagram(void *link, const hwc_address *to, const uint8_t *bytes, size_t size) {
    intptr_t handle = socket_for(link, to->family, NULL);
    hw_address target = hwc_inner_address(to);
    if (handle != HWC_NO_SOCKET) hwc_system_send(handle, &target, bytes, size);
}

static void close_link(void *user) {
    udp_link *link = user;
    for (int index = 0; index < 2; index++)
        if (link->sockets[index] != HWC_NO_SOCKET) hwc_system_close(link->sockets[index]);
    sodium_memzero(link, sizeof *link);
    free(link);
}

/* It is enough that one of the token's servers can be reached. */
static hwc_status open_sockets(udp_link *link, const hw_token_terms *terms, hwc_error *error) {
    for (uint32_t server = 0; server < terms->server_count; server++)
        if (socket_for(link, terms->servers[server].family, error) != HWC_NO_SOCKET) return HWC_OK;
    return HWC_IO;
}

/* It names the world that the client was in, since the server's first may now be another. */
static bool renew_token(void *user, uint8_t *token) {
    const hwc_client *client = user;
    udp_link *link = client->connection.link;
    hwc_issuer_name_world(&link->issuer, client->info.world);
    hwc_issuer_issue(&link->issuer, token);
    return true;
}

/* The token outlives the wait for an answer, so that clocks may disagree. */
static hwc_status prepare_own_tokens(udp_link *link, const hwc_def *def, const char *address,
                                     hwc_error *error) {
    if (!address) return hwc_fail(error, HWC_INVALID, "an address or a connect token is needed");
    hwc_token_def terms = hwc_token_default();
    terms.role = def->role;
    terms.world = def->world;
    terms.body = def->body;
    terms.servers = &address;
    terms.server_count = 1;
    terms.life += (uint32_t)fmin(fmax(def->connect_timeout, 0), INT32_MAX);
    return hwc_issuer_prepare(&link->issuer, &terms, def->key, error);
}

static hwc_status dial(udp_link *link, hwc_def def, const char *address, hwc_client **made,
                       hwc_error *error) {
    uint8_t token[HWC_TOKEN_BYTES];
    bool own_token = !def.token;
    if (own_token) {
        HWC_TRY(prepare_own_tokens(link, &def, address, error));
        hwc_issuer_issue(&link->issuer, token);
        def.token = token;
    }
    HWC_TRY(hwc_create(&def, send_datagram, link, hwc_system_now(), made, error));
    hwc_connection *connection = &(*made)->connection;
    connection->dialer.ask_all = own_token;
    if (own_token && def.resume && !def.fresh_token) {
        connection->fresh_token = renew_token;
        connection->token_user = *made;
    }
    return open_sockets(link, &connection->dialer.token.terms, error);
}

hwc_status hwc_connect(const hwc_def *def, const char *address, hwc_client **client,
                       hwc_error *error) {
    hwc_def current;
    HWC_TRY(hwc_read_def(def, &current, error));
    udp_link *link = malloc(sizeof *link);
    if (!link) return hwc_fail(error, HWC_NO_MEMORY, "out of memory");
    link->sockets[0] = link->sockets[1] = HWC_NO_SOCKET;
    hwc_client *made = NULL;
    hwc_status status = dial(link, current, address, &made, error);
    if (status != HWC_OK) {
        hwc_destroy(made);
        close_link(link);
        return status;
    }
    made->connection.close_link = close_link;
    *client = made;
    return HWC_OK;
}

static void receive_from(hwc_client *client, intptr_t handle) {
    for (int count = 0; handle != HWC_NO_SOCKET && count < DATAGRAMS_PER_POLL; count++) {
        uint8_t bytes[2048]; /* what is cut off here is too long for any packet anyway */
        size_t size = sizeof bytes;
        hw_address sender;
        if (!hwc_system_receive(handle, &sender, bytes, &size)) return;
        hwc_address from = hwc_outer_address(&sender);
        if (size > 0) hwc_receive(client, &from, bytes, size, hwc_system_now());
    }
}

/* Reading comes first, so that the game's own pause is not taken for the server's silence. */
static hwc_state exchange(hwc_client *client, const udp_link *link) {
    for (int index = 0; index < 2; index++) receive_from(client, link->sockets[index]);
    return hwc_update(client, hwc_system_now());
}

hwc_state hwc_poll(hwc_client *client, double wait) {
    if (client->connection.close_link != close_link || client->state > HWC_CONNECTED)
        return client->state;
    const udp_link *link = client->connection.link;
    uint64_t received = client->info.bytes_received;
    hwc_state state = exchange(client, link);
    if (!(wait > 0) || state > HWC_CONNECTED || client->info.bytes_received != received)
        return state;
    hwc_system_wait(link->sockets, (int)ceil(1000 * fmin(wait, LONGEST_WAIT)));
    return exchange(client, link);
}
