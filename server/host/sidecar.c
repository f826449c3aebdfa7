#include "host/sidecar.h"

#include "base/error.h"
#include "host/system.h"
#include "proto/channel/queue.h"

#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PATIENCE (2 * HW_SECOND)
#define MOST_REPLY_BYTES (1 << 20)

static bool await(int file, short event, hw_time deadline) {
    hw_time left = deadline - hw_monotonic_now();
    struct pollfd wanted = {.fd = file, .events = event};
    errno = ETIMEDOUT;
    return left > 0 && poll(&wanted, 1, (int)(left / HW_MILLISECOND)) > 0;
}

/* False with errno set. The reply ends in a zero. */
static bool exchange(int file, uint16_t port, const char *request, hw_queue *reply) {
    hw_time deadline = hw_monotonic_now() + PATIENCE;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (connect(file, (struct sockaddr *)&address, sizeof address) != 0 && errno != EINPROGRESS)
        return false;
    if (!await(file, POLLOUT, deadline) ||
        send(file, request, strlen(request), MSG_NOSIGNAL) != (ssize_t)strlen(request))
        return false;
    while (reply->size < MOST_REPLY_BYTES) {
        char bytes[4096];
        ssize_t size = await(file, POLLIN, deadline) ? recv(file, bytes, sizeof bytes, 0) : -1;
        if (size == 0) return hw_queue_push(reply, "", 1);
        if (size < 0 || !hw_queue_push(reply, bytes, (size_t)size)) return false;
    }
    errno = EMSGSIZE;
    return false;
}

static hw_status judge(const char *text, json_t **reply, hw_error *error) {
    const char *code = strchr(text, ' '), *body = strstr(text, "\r\n\r\n");
    if (strncmp(text, "HTTP/", strlen("HTTP/")) != 0 || !code || !body)
        return hw_fail(error, HW_IO, NULL, "the answer is not HTTP");
    long status = strtol(code, NULL, 10);
    body += strlen("\r\n\r\n");
    if (status != 200) return hw_fail(error, HW_INVALID, NULL, "%ld %.200s", status, body);
    if (reply) *reply = json_loads(body, 0, NULL);
    return HW_OK;
}

/* HTTP/1.0, so that the reply is never in chunks, and ends with its connection. */
hw_status hw_sidecar_call(uint16_t port, const char *method, const char *path, const char *body,
                          json_t **reply, hw_error *error) {
    char request[512];
    (void)snprintf(request, sizeof request,
                   "%s %s HTTP/1.0\r\nHost: localhost:%u\r\nContent-Type: application/json\r\n"
                   "Content-Length: %zu\r\nConnection: close\r\n\r\n%s",
                   method, path, port, body ? strlen(body) : 0, body ? body : "");
    hw_queue received = {0};
    int file = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    hw_status status = file >= 0 && exchange(file, port, request, &received)
                           ? judge((const char *)hw_queue_front(&received), reply, error)
                           : hw_fail(error, HW_IO, NULL, "%s", strerror(errno));
    if (file >= 0) close(file);
    hw_queue_free(&received);
    return status;
}
