#include "tests/support/sidecar.h"

#include "tests/support/test.h"

#include <jansson.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VARIABLE "AGONES_SDK_HTTP_PORT"
#define COUNTERS "/v1beta1/counters/"

test_sidecar sidecar_open(void) {
    test_sidecar sidecar = {.file = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                            .counters = {{"worlds", 0, 1}, {"players", 0, 1}},
                            .game_server = "{\"status\": {\"address\": \"\", \"ports\": []}}"};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    REQUIRE(bind(sidecar.file, (struct sockaddr *)&address, size) == 0 &&
            getsockname(sidecar.file, (struct sockaddr *)&address, &size) == 0);
    sidecar.port = ntohs(address.sin_port);
    char text[8];
    (void)snprintf(text, sizeof text, "%u", sidecar.port);
    setenv(VARIABLE, text, 1);
    return sidecar;
}

void sidecar_listen(const test_sidecar *sidecar) {
    REQUIRE(listen(sidecar->file, 16) == 0);
}

void sidecar_close(const test_sidecar *sidecar) {
    unsetenv(VARIABLE);
    close(sidecar->file);
}

/* Stricter than Agones, which takes a bare number too. */
static bool read_int64(const json_t *body, const char *key, long long *number) {
    const json_t *value = json_object_get(body, key);
    const char *text = json_string_value(value);
    char *end = NULL;
    if (text) *number = strtoll(text, &end, 10);
    return !value || (text && end != text && *end == '\0');
}

static int update_counter(test_sidecar *sidecar, const char *name, const json_t *body) {
    for (test_counter *counter = sidecar->counters; counter < sidecar->counters + 2; counter++) {
        if (!counter->name || strcmp(counter->name, name) != 0) continue;
        test_counter next = *counter;
        if (!read_int64(body, "count", &next.count) ||
            !read_int64(body, "capacity", &next.capacity))
            return 400;
        bool says_nothing = !json_object_get(body, "count") && !json_object_get(body, "capacity");
        if (says_nothing || next.count < 0 || next.count > next.capacity) return 500;
        *counter = next;
        return 200;
    }
    return 500;
}

static int route(test_sidecar *sidecar, const char *method, const char *path, const json_t *body) {
    int *count = strcmp(path, "/ready") == 0      ? &sidecar->readies
                 : strcmp(path, "/health") == 0   ? &sidecar->healths
                 : strcmp(path, "/shutdown") == 0 ? &sidecar->shutdowns
                                                  : NULL;
    if (strcmp(path, "/gameserver") == 0) return strcmp(method, "GET") == 0 ? 200 : 501;
    if (!count && strncmp(path, COUNTERS, strlen(COUNTERS)) != 0) return 404;
    if (strcmp(method, count ? "POST" : "PATCH") != 0) return 501;
    if (!json_is_object(body)) return 400;
    if (!count) return update_counter(sidecar, path + strlen(COUNTERS), body);
    ++*count;
    return 200;
}

static void answer(test_sidecar *sidecar, FILE *stream) {
    char line[256], method[16] = "", path[128] = "", text[512] = "", reply[1024];
    size_t length = 0;
    REQUIRE(fgets(line, sizeof line, stream) &&
            sscanf(line, "%15s %127s HTTP/1.", method, path) == 2);
    while (fgets(line, sizeof line, stream) && strcmp(line, "\r\n") != 0)
        if (strncasecmp(line, "Content-Length:", 15) == 0) length = strtoul(line + 15, NULL, 10);
    REQUIRE(length < sizeof text && fread(text, 1, length, stream) == length);
    json_t *body = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    sidecar->calls_after_shutdown += sidecar->shutdowns > 0;
    int status = route(sidecar, method, path, body);
    sidecar->refusals += status != 200;
    int size = snprintf(reply, sizeof reply, "HTTP/1.0 %d -\r\n\r\n%s", status,
                        strcmp(path, "/gameserver") == 0 ? sidecar->game_server : "{}");
    (void)send(fileno(stream), reply, (size_t)size, MSG_NOSIGNAL);
    json_decref(body);
}

test_sidecar *sidecar_serve(test_sidecar *sidecar) {
    for (int file; (file = accept4(sidecar->file, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        FILE *stream = fdopen(file, "r");
        REQUIRE(stream != NULL);
        answer(sidecar, stream);
        fclose(stream);
    }
    return sidecar;
}
