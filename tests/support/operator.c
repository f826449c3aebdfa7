#include "tests/support/operator.h"

#include "tests/support/test.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool test_nap(unsigned milliseconds) {
    usleep(1000 * milliseconds);
    return true;
}

static const char *after(const char *text, const char *part) {
    CHECK_CONTAINS(text, part);
    REQUIRE(strstr(text, part) != NULL);
    return strstr(text, part) + strlen(part);
}

test_server test_server_await(test_process process) {
    test_server server = {.process = process};
    (void)test_await(&server.process, "serving ");
    const char *udp = after(server.process.err, "listening on ");
    memcpy(server.udp, udp, strspn(udp, "0123456789.:"));
    const char *port = strchr(after(server.process.err, "http://"), ':');
    REQUIRE(port != NULL);
    server.http_port = (uint16_t)strtol(port + 1, NULL, 10);
    return server;
}

void test_server_free(test_server *server) {
    test_process_free(&server->process);
    free(server->body);
    server->body = NULL;
}

void test_server_stop(test_server *server) {
    CHECK(test_finish(&server->process, SIGTERM) == 0);
    test_server_free(server);
}

static FILE *connect_to(uint16_t port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int file = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(file >= 0 && connect(file, (struct sockaddr *)&address, sizeof address) == 0);
    FILE *stream = fdopen(file, "r");
    REQUIRE(stream != NULL);
    return stream;
}

FILE *test_send(const test_server *server, const char *method, const char *path, const char *body) {
    char *request = NULL;
    int size = asprintf(
        &request, "%s %s HTTP/1.1\r\nHost: localhost\r\n%s%s%sContent-Length: %zu\r\n\r\n%s",
        method, path, server->key ? "Authorization: Bearer " : "", server->key ? server->key : "",
        server->key ? "\r\n" : "", body ? strlen(body) : 0, body ? body : "");
    FILE *stream = connect_to(server->http_port);
    REQUIRE(size > 0 && send(fileno(stream), request, (size_t)size, MSG_NOSIGNAL) == size);
    free(request);
    return stream;
}

int test_request(test_server *server, const char *method, const char *path, const char *body) {
    char *reply = NULL;
    FILE *stream = test_send(server, method, path, body);
    REQUIRE(getdelim(&reply, &(size_t){0}, '\0', stream) > 0);
    server->status = (int)strtol(after(reply, "HTTP/1.1 "), NULL, 10);
    free(server->body);
    server->body = strdup(after(reply, "\r\n\r\n"));
    fclose(stream);
    free(reply);
    return server->status;
}

int test_ask(test_server *server, const char *method, const char *rest, const char *body) {
    char path[512];
    (void)snprintf(path, sizeof path, "/v1/worlds/%s", rest);
    return test_request(server, method, path, body);
}

double test_reply_number(const test_server *server, const char *key) {
    json_t *reply = json_loads(server->body, 0, NULL);
    REQUIRE(json_is_number(json_object_get(reply, key)));
    double number = json_number_value(json_object_get(reply, key));
    json_decref(reply);
    return number;
}

uint64_t test_reply_hash(const test_server *server) {
    return strtoull(after(server->body, "\"hash\": \""), NULL, 16);
}

double test_world_number(test_server *server, const char *world, const char *key) {
    REQUIRE(test_ask(server, "GET", world, NULL) == 200);
    return test_reply_number(server, key);
}

double test_reply_metric(const test_server *server, const char *series) {
    char start[256];
    (void)snprintf(start, sizeof start, "\n%s ", series);
    return strtod(after(server->body, start), NULL);
}

double test_metric(test_server *server, const char *series) {
    REQUIRE(test_request(server, "GET", "/metrics", NULL) == 200);
    return test_reply_metric(server, series);
}

double test_resumed_tick(const test_server *server, const char *world) {
    char start[128];
    (void)snprintf(start, sizeof start, "resuming %s at tick ", world);
    return strtod(after(server->process.err, start), NULL);
}

hwc_client *test_join(const test_server *server, hwc_def def, const char *world) {
    hwc_client *client = NULL;
    def.world = world;
    def.connect_timeout = 60;
    REQUIRE(hwc_connect(&def, server->udp, &client, NULL) == HWC_OK);
    for (int polls = 0; hwc_get_info(client).snapshots == 0; polls++)
        REQUIRE(polls < 30000 && hwc_poll(client, 0.02) <= HWC_CONNECTED);
    return client;
}
