#include "host/api.h"

#include "host/system.h"
#include "scene/words.h"

#include <inttypes.h>
#include <jansson.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define JSON_TYPE "application/json"
#define SCHEME "Bearer "

typedef enum order_kind { ACTION_DESCRIBE, ACTION_PAUSE, ACTION_RESUME, ACTION_END } order_kind;

typedef struct order {
    hw_errand errand; /* first, so that each leads to the other */
    hw_request *request;
    order_kind action;
    uint64_t tick, hash;
} order;

/* It takes `value`, which is NULL if memory ran out. */
static void reply_json(hw_request *request, int status, const char *headers, json_t *value) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(9));
    size_t size = text ? strlen(text) + 1 : 0;
    if (text) text[size - 1] = '\n';
    hw_request_reply(request, &(hw_reply){text ? status : 500, JSON_TYPE, headers, text, size});
    free(text);
    json_decref(value);
}

void hw_api_reply_error(hw_request *request, int status, const char *format, ...) {
    char message[2048], shown[sizeof message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reply_json(request, status, NULL,
               json_pack("{ss}", "error", hw_printable(message, shown, sizeof shown)));
}

static void refuse_method(hw_request *request, const char *allowed) {
    char header[64];
    (void)snprintf(header, sizeof header, "Allow: %s\r\n", allowed);
    reply_json(request, 405, header, json_pack("{ss+}", "error", "this path takes ", allowed));
}

static json_t *describe(const hw_world_facts *facts) {
    const char *state = facts->is_paused ? "paused" : "running";
    return json_pack("{ss ss sI sf si sI sb sf sf}", "name", facts->name, "state",
                     facts->is_closing ? "ended" : state, "tick", (json_int_t)facts->tick,
                     "tick_rate", facts->tick_rate, "clients", (int)facts->clients, "dropped_ticks",
                     (json_int_t)facts->dropped_ticks, "overloaded", facts->is_overloaded,
                     "cpu_seconds", hw_seconds_of(facts->processor_time), "worst_stretch",
                     facts->worst_stretch);
}

void hw_api_reply_world(hw_request *request, int status, const hw_world_facts *facts,
                        const uint64_t *hash) {
    json_t *world = describe(facts);
    if (world && hash) (void)json_object_set_new(world, "hash", json_sprintf("%016" PRIx64, *hash));
    reply_json(request, status, NULL, world);
}

static void list_worlds(const hw_server *server, hw_request *request) {
    json_t *worlds = json_array();
    bool is_whole = worlds != NULL;
    for (uint32_t index = 0; is_whole && index < hw_server_world_count(server); index++) {
        hw_world_facts facts = hw_hosted_facts(hw_server_world(server, index));
        is_whole = facts.is_closing || json_array_append_new(worlds, describe(&facts)) == 0;
    }
    reply_json(request, 200, NULL, is_whole ? json_pack("{sO}", "worlds", worlds) : NULL);
    json_decref(worlds);
}

static void run_order(hw_errand *errand, const hw_served_world *source, hw_session *session) {
    order *self = (order *)errand;
    hw_live *live = source->user;
    if (self->action == ACTION_PAUSE || self->action == ACTION_RESUME)
        hw_session_pause(session, self->action == ACTION_PAUSE);
    if (self->action == ACTION_END) {
        live->is_ended = true;
        hw_log(live->rules->log, source->name, "%s has been ended", source->name);
    }
    self->tick = hw_world_tick(source->world);
    self->hash = hw_world_hash(source->world);
}

static void finish_order(hw_errand *errand, const hw_world_facts *facts) {
    order *self = (order *)errand;
    hw_world_facts then = *facts;
    then.tick = self->tick;
    then.is_closing = self->action == ACTION_END;
    hw_api_reply_world(self->request, 200, &then, &self->hash);
    free(self);
}

static void give_order(const hw_server *server, hw_request *request, const char *name,
                       order_kind action) {
    hw_hosted *world = hw_server_find(server, name);
    if (!world || hw_hosted_facts(world).is_closing) {
        hw_api_reply_error(request, 404, "there is no world \"%s\"", name);
        return;
    }
    order *self = malloc(sizeof *self);
    if (!self) {
        hw_api_reply_error(request, 503, "out of memory");
        return;
    }
    *self = (order){{run_order, finish_order, NULL}, .request = request, .action = action};
    if (action == ACTION_END)
        hw_hosted_close(world, "the world has ended", &self->errand);
    else
        hw_hosted_send(world, &self->errand);
}

static bool is_method(const hw_request *request, const char *method) {
    return strcmp(request->method, method) == 0;
}

static void answer_for_world(hw_api *api, hw_request *request, const char *name, const char *verb) {
    const hw_server *server = hw_loop_server(api->loop);
    bool pauses = strcmp(verb, "/pause") == 0;
    if (verb[0] != '\0' && !pauses && strcmp(verb, "/resume") != 0)
        hw_api_reply_error(request, 404,
                           "after a world's name, which holds no slash, comes /pause or /resume");
    else if (verb[0] != '\0' && !is_method(request, "POST"))
        refuse_method(request, "POST");
    else if (verb[0] != '\0')
        give_order(server, request, name, pauses ? ACTION_PAUSE : ACTION_RESUME);
    else if (hw_request_reads(request))
        give_order(server, request, name, ACTION_DESCRIBE);
    else if (is_method(request, "DELETE"))
        give_order(server, request, name, ACTION_END);
    else if (is_method(request, "POST") || is_method(request, "PUT"))
        hw_api_create(api, request, name);
    else
        refuse_method(request, "GET, HEAD, POST, PUT, DELETE");
}

/* Returns what is wrong with it, or NULL. */
static const char *decode_name(const char *text, size_t size, char name[HW_MAX_NAME + 1]) {
    _Static_assert(HW_MAX_NAME == 63, "the message below");
    size_t length = 0;
    for (const char *next = text; next < text + size; next++) {
        uint8_t byte = (uint8_t)*next;
        if (*next == '%') {
            if (text + size - next < 3 || sodium_hex2bin(&byte, 1, next + 1, 2, NULL, NULL, NULL))
                return "in a world's name, two hexadecimal digits follow each %";
            next += 2;
        }
        if (byte == 0) return HW_API_NAME_RULE;
        if (byte == '/') return "a world's name holds no slash";
        if (length == HW_MAX_NAME) return "a world's name has at most 63 bytes";
        name[length++] = (char)byte;
    }
    name[length] = '\0';
    bool is_dots = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    return is_dots ? "a world's name cannot be . or .." : NULL;
}

static void answer(void *user, hw_request *request) {
    hw_api *api = user;
    const char *rest = request->path + strlen(HW_API_PATH);
    rest += rest[0] == '/';
    size_t size = strcspn(rest, "/");
    char name[HW_MAX_NAME + 1];
    const char *fault = decode_name(rest, size, name);
    if (!hw_loop_server(api->loop))
        hw_api_reply_error(request, 503, "the server is stopping");
    else if (fault)
        hw_api_reply_error(request, 400, "%s", fault);
    else if (rest[0] != '\0')
        answer_for_world(api, request, name, rest + size);
    else if (hw_request_reads(request))
        list_worlds(hw_loop_server(api->loop), request);
    else if (is_method(request, "POST"))
        hw_api_create(api, request, "");
    else
        refuse_method(request, "GET, HEAD, POST");
}

/* Of hashes, so that the time taken tells neither a prefix nor the length. */
static bool is_key(const char *given, const char *key) {
    uint8_t one[crypto_generichash_BYTES], other[sizeof one];
    (void)crypto_generichash(one, sizeof one, (const uint8_t *)given, strlen(given), NULL, 0);
    (void)crypto_generichash(other, sizeof other, (const uint8_t *)key, strlen(key), NULL, 0);
    return sodium_memcmp(one, other, sizeof one) == 0;
}

bool hw_api_admits(const hw_api *api, const hw_request *request) {
    const char *given = request->authorization;
    if (!api->def.key) return api->def.is_open;
    if (strncasecmp(given, SCHEME, strlen(SCHEME)) != 0) return false;
    given += strlen(SCHEME);
    return is_key(given + strspn(given, " "), api->def.key);
}

static bool admits(void *user, const hw_request *request, hw_reply *refusal) {
    hw_api *api = user;
    if (hw_api_admits(api, request)) return true;
    const char *text =
        api->def.key ? "{\"error\": \"send the API key, as Authorization: Bearer KEY\"}\n"
                     : "{\"error\": \"the API is off: start the server with --api-key-file\"}\n";
    *refusal = (hw_reply){api->def.key ? 401 : 403, JSON_TYPE,
                          api->def.key ? "WWW-Authenticate: Bearer\r\n" : NULL, text, strlen(text)};
    api->refusals++;
    return false;
}

hw_route hw_api_route(hw_api *api) {
    /* A page that points its own name at the server does not have the key. */
    return (hw_route){.path = HW_API_PATH,
                      .max_body = api->def.max_scene_bytes,
                      .takes_any_host = api->def.key != NULL,
                      .admits = admits,
                      .answer = answer,
                      .user = api};
}
