/* The one file of the client that touches sockets and clocks. */
#include "system.h"

#include "support.h"

#include <string.h>
#include <time.h>

#define BUFFER_BYTES (4 << 20) /* the system grants what its limit allows */

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>

typedef SOCKET system_socket;
typedef int byte_count;
#define poll WSAPoll

hw_time hwc_system_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * HW_SECOND +
           count.QuadPart % rate.QuadPart * HW_SECOND / rate.QuadPart;
}

/* Winsock counts these pairs, so the game's own use of it is not disturbed. */
static bool begin_use(void) {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

static void end_use(void) {
    WSACleanup();
}

static bool never_block(system_socket handle) {
    return ioctlsocket(handle, (long)FIONBIO, &(u_long){1}) == 0;
}

static void close_socket(system_socket handle) {
    closesocket(handle);
}

/* An earlier datagram that was turned away, or one that is too long, fails a read here. */
static bool may_read_on(void) {
    return WSAGetLastError() == WSAECONNRESET || WSAGetLastError() == WSAEMSGSIZE;
}

static void fail_to_open(hwc_error *error) {
    hwc_fail(error, HWC_IO, "cannot open a UDP socket: Winsock error %d", WSAGetLastError());
}
#else
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

typedef int system_socket;
typedef size_t byte_count;

hw_time hwc_system_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * HW_SECOND + now.tv_nsec;
}

static bool begin_use(void) {
    return true;
}

static void end_use(void) {
}

static bool never_block(system_socket handle) {
    return fcntl(handle, F_SETFL, O_NONBLOCK) == 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0;
}

static void close_socket(system_socket handle) {
    close(handle);
}

static bool may_read_on(void) {
    return errno == EINTR;
}

static void fail_to_open(hwc_error *error) {
    hwc_fail(error, HWC_IO, "cannot open a UDP socket: %s", strerror(errno));
}
#endif

typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} system_address;

uint64_t hwc_system_unix_time(void) {
    return (uint64_t)time(NULL);
}

static hw_address address_of(const system_address *address) {
    bool is_v4 = address->any.sa_family == AF_INET;
    hw_address out = {.family = is_v4 ? HW_IPV4 : HW_IPV6,
                      .port = ntohs(is_v4 ? address->v4.sin_port : address->v6.sin6_port)};
    if (is_v4)
        memcpy(out.bytes, &address->v4.sin_addr, 4);
    else
        memcpy(out.bytes, &address->v6.sin6_addr, 16);
    return out;
}

hwc_status hwc_system_resolve(const char *host, uint16_t port, hw_token_terms *terms,
                              hwc_error *error) {
    if (!begin_use()) return hwc_fail(error, HWC_IO, "the system's sockets cannot start");
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    for (const struct addrinfo *entry = found; entry; entry = entry->ai_next) {
        system_address address = {0};
        if (entry->ai_addrlen > sizeof address || terms->server_count == HW_TOKEN_MAX_SERVERS)
            continue;
        memcpy(&address, entry->ai_addr, entry->ai_addrlen);
        terms->servers[terms->server_count] = address_of(&address);
        terms->servers[terms->server_count++].port = port;
    }
    if (found) freeaddrinfo(found);
    end_use();
    if (!failure) return HWC_OK;
    return hwc_fail(error, HWC_NOT_FOUND, "cannot find the host \"%s\": %s", host,
                    gai_strerror(failure));
}

intptr_t hwc_system_open(uint8_t family, hwc_error *error) {
    if (!begin_use()) {
        fail_to_open(error);
        return HWC_NO_SOCKET;
    }
    system_socket handle = socket(family == HW_IPV4 ? AF_INET : AF_INET6, SOCK_DGRAM, 0);
    bool exists = (intptr_t)handle != HWC_NO_SOCKET;
    if (exists && never_block(handle)) {
        const int size = BUFFER_BYTES;
        (void)setsockopt(handle, SOL_SOCKET, SO_RCVBUF, (const char *)&size, sizeof size);
        return (intptr_t)handle;
    }
    fail_to_open(error);
    if (exists) close_socket(handle);
    end_use();
    return HWC_NO_SOCKET;
}

void hwc_system_close(intptr_t handle) {
    close_socket((system_socket)handle);
    end_use();
}

void hwc_system_send(intptr_t handle, const hw_address *to, const uint8_t *bytes, size_t size) {
    system_address target;
    bool is_v4 = to->family == HW_IPV4;
    if (is_v4) {
        target.v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(to->port)};
        memcpy(&target.v4.sin_addr, to->bytes, 4);
    } else {
        target.v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(to->port)};
        memcpy(&target.v6.sin6_addr, to->bytes, 16);
    }
    (void)sendto((system_socket)handle, (const char *)bytes, (byte_count)size, 0, &target.any,
                 is_v4 ? sizeof target.v4 : sizeof target.v6);
}

bool hwc_system_receive(intptr_t handle, hw_address *from, uint8_t *bytes, size_t *size) {
    system_address sender = {0};
    socklen_t sender_size = sizeof sender;
    intptr_t received = recvfrom((system_socket)handle, (char *)bytes, (byte_count)*size, 0,
                                 &sender.any, &sender_size);
    if (received < 0 && !may_read_on()) return false;
    *size = received < 0 ? 0 : (size_t)received;
    *from = address_of(&sender);
    return true;
}

void hwc_system_wait(const intptr_t handles[2], int milliseconds) {
    struct pollfd waited[2];
    unsigned count = 0;
    for (int index = 0; index < 2; index++)
        if (handles[index] != HWC_NO_SOCKET)
            waited[count++] =
                (struct pollfd){.fd = (system_socket)handles[index], .events = POLLIN};
    (void)poll(waited, count, milliseconds);
}
