#include "host/agones.h"

#include "base/error.h"
#include "host/sidecar.h"
#include "host/system.h"
#include "host/udp.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HEALTH_INTERVAL HW_SECOND
#define COUNT_INTERVAL (30 * HW_SECOND) /* mends a count that an unused allocation has raised */
#define MOST_ADDRESSES 8
#define PORT_NAME "game"

typedef struct agones_counter {
    const char *name;
    uint32_t capacity, sent;
    hw_time next;
    bool has_failed;
} agones_counter;

struct hw_agones {
    hw_agones_def def;
    pthread_t thread;

    /* The thread's. */
    bool is_ready, has_address, is_unheard;
    hw_time next_health;
    agones_counter worlds, players;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t has_news;
    hw_census census;
    bool has_report, is_stopping;
    hw_address addresses[MOST_ADDRESSES]; /* until the gateway has them */
    uint32_t address_count;
};

/* Some releases refuse an empty body. */
static bool post(hw_agones *self, const char *path) {
    hw_error error;
    bool is_heard = hw_sidecar_call(self->def.port, "POST", path, "{}", NULL, &error) == HW_OK;
    if (!is_heard && !self->is_unheard)
        hw_log(self->def.log, NULL, "warning: Agones did not take %s on port %u: %s", path,
               self->def.port, error.message);
    self->is_unheard = !is_heard;
    return is_heard;
}

static json_int_t port_in(const json_t *ports) {
    const json_t *chosen = json_array_get(ports, 0);
    for (size_t index = 0; index < json_array_size(ports); index++) {
        const char *name = json_string_value(json_object_get(json_array_get(ports, index), "name"));
        if (name && strcmp(name, PORT_NAME) == 0) chosen = json_array_get(ports, index);
    }
    return json_integer_value(json_object_get(chosen, "port"));
}

static void add_address(hw_agones *self, const json_t *holder, json_int_t port) {
    const char *host = json_string_value(json_object_get(holder, "address"));
    char text[HW_MAX_HOST + 32];
    hw_address address;
    if (!host || port <= 0) return;
    bool is_ipv6 = strchr(host, ':') != NULL;
    (void)snprintf(text, sizeof text, "%s%s%s:%" JSON_INTEGER_FORMAT, is_ipv6 ? "[" : "", host,
                   is_ipv6 ? "]" : "", port);
    if (hw_udp_resolve(text, &address, NULL) != HW_OK) return;
    pthread_mutex_lock(&self->lock);
    if (self->address_count < MOST_ADDRESSES) self->addresses[self->address_count++] = address;
    pthread_mutex_unlock(&self->lock);
    self->has_address = true;
}

static void learn_addresses(hw_agones *self) {
    json_t *reply = NULL;
    if (hw_sidecar_call(self->def.port, "GET", "/gameserver", NULL, &reply, NULL) != HW_OK) return;
    const json_t *status = json_object_get(reply, "status");
    const json_t *others = json_object_get(status, "addresses");
    json_int_t port = port_in(json_object_get(status, "ports"));
    add_address(self, status, port);
    for (size_t index = 0; self->has_address && index < json_array_size(others); index++) {
        const json_t *other = json_array_get(others, index);
        const char *type = json_string_value(json_object_get(other, "type"));
        bool is_node = type && (strcmp(type, "ExternalIP") == 0 || strcmp(type, "InternalIP") == 0);
        if (is_node &&
            !json_equal(json_object_get(other, "address"), json_object_get(status, "address")))
            add_address(self, other, port);
    }
    json_decref(reply);
}

/* Agones refuses a count above the capacity, and its 64-bit numbers are strings. */
static void send_count(hw_agones *self, agones_counter *counter, uint32_t count, hw_time now) {
    if (count > counter->capacity) count = counter->capacity;
    if (count == counter->sent && now < counter->next) return;
    char path[64], body[80];
    hw_error error;
    (void)snprintf(path, sizeof path, "/v1beta1/counters/%s", counter->name);
    (void)snprintf(body, sizeof body, "{\"count\": \"%" PRIu32 "\", \"capacity\": \"%" PRIu32 "\"}",
                   count, counter->capacity);
    hw_status status = hw_sidecar_call(self->def.port, "PATCH", path, body, NULL, &error);
    if (status == HW_IO) return;
    if (status != HW_OK && !counter->has_failed)
        hw_log(self->def.log, NULL, "warning: Agones refuses the counter \"%s\": %s", counter->name,
               error.message);
    counter->has_failed = status != HW_OK;
    counter->sent = count;
    counter->next = now + COUNT_INTERVAL;
}

/* Counts go before Ready, since an allocation may follow that at once. */
static void pass_on(hw_agones *self, const hw_census *census) {
    hw_time now = hw_monotonic_now();
    bool is_due = now >= self->next_health;
    if (is_due) self->next_health = now + HEALTH_INTERVAL;
    if (is_due && self->def.needs_address && !self->has_address) learn_addresses(self);
    send_count(self, &self->worlds, census->running + census->paused, now);
    send_count(self, &self->players, census->clients, now);
    if (!self->is_ready && post(self, "/ready")) {
        self->is_ready = true;
        hw_log(self->def.log, NULL, "told Agones that the server is ready");
    }
    if (is_due && hw_census_is_healthy(census)) (void)post(self, "/health");
}

static void *speak(void *user) {
    hw_agones *self = user;
    pthread_mutex_lock(&self->lock);
    while (!self->is_stopping) {
        if (!self->has_report) {
            pthread_cond_wait(&self->has_news, &self->lock);
            continue;
        }
        hw_census census = self->census;
        self->has_report = false;
        pthread_mutex_unlock(&self->lock);
        pass_on(self, &census);
        pthread_mutex_lock(&self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    if (post(self, "/shutdown")) hw_log(self->def.log, NULL, "told Agones of the shutdown");
    return NULL;
}

static void destroy(hw_agones *self) {
    pthread_cond_destroy(&self->has_news);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

hw_status hw_agones_start(const hw_agones_def *def, hw_agones **agones, hw_error *error) {
    hw_agones *self = malloc(sizeof *self);
    if (!self) return hw_fail_memory(error);
    *self = (hw_agones){.def = *def,
                        .worlds = {.name = "worlds", .capacity = def->max_worlds},
                        .players = {.name = "players", .capacity = def->max_clients},
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .has_news = PTHREAD_COND_INITIALIZER};
    hw_status status = hw_thread_start(&self->thread, speak, self, error);
    if (status == HW_OK)
        *agones = self;
    else
        destroy(self);
    return status;
}

void hw_agones_report(hw_agones *agones, const hw_census *census, hw_gateway *gateway) {
    pthread_mutex_lock(&agones->lock);
    agones->census = *census;
    agones->has_report = true;
    for (uint32_t index = 0; index < agones->address_count; index++) {
        hw_gateway_add_address(gateway, &agones->addresses[index]);
        hw_log(agones->def.log, NULL, "tokens may name %s",
               hw_address_format(&agones->addresses[index]).text);
    }
    agones->address_count = 0;
    pthread_cond_signal(&agones->has_news);
    pthread_mutex_unlock(&agones->lock);
}

void hw_agones_stop(hw_agones *agones) {
    if (!agones) return;
    pthread_mutex_lock(&agones->lock);
    agones->is_stopping = true;
    pthread_cond_signal(&agones->has_news);
    pthread_mutex_unlock(&agones->lock);
    pthread_join(agones->thread, NULL);
    destroy(agones);
}
