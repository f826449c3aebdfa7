/* A posted scene becomes a world. It is built on another thread, while the rest tick on. */
#include "host/api.h"

#include "scene/words.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

struct hw_api_creation {
    hw_job job; /* first, so that each leads to the other */
    hw_api_creation *next;
    hw_api *api;
    hw_request *request;
    char name[HW_MAX_NAME + 1];
    bool is_paused;
    hw_bundle bundle;

    hw_live *live;
    uint64_t hash;
    int failure; /* an HTTP status, or 0 */
    hw_error error;
};

static void build(hw_job *job) {
    hw_api_creation *self = (hw_api_creation *)job;
    hw_live_origin origin = {.name = self->name,
                             .label = self->name,
                             .bundle = &self->bundle,
                             .memory_limit = self->api->def.max_world_bytes};
    hw_status status = hw_live_build(self->api->rules, &origin, &self->live, &self->error);
    if (status != HW_OK) {
        self->failure = status == HW_NO_MEMORY ? 503 : 422;
        return;
    }
    self->live->note.is_paused = self->is_paused;
    if (hw_live_start_audit(self->live, &self->error) == HW_OK &&
        hw_live_write_note(self->live, &self->error) == HW_OK) {
        self->hash = hw_world_hash(self->live->world);
        return;
    }
    self->failure = 500;
    hw_live_close(self->live);
}

static void open_to_clients(hw_api_creation *self) {
    hw_server *server = hw_loop_server(self->api->loop);
    hw_served_world source = hw_live_source(self->live);
    if (hw_server_add(server, &source, &self->error) != HW_OK) {
        self->failure = 503;
        self->live->is_ended = true;
        hw_live_close(self->live);
        return;
    }
    hw_world_facts facts = hw_hosted_facts(hw_server_find(server, self->name));
    hw_log(self->api->rules->log, facts.name, "serving %s at %g ticks a second", facts.name,
           facts.tick_rate);
    hw_api_reply_world(self->request, 201, &facts, &self->hash);
}

static void finish(hw_job *job) {
    hw_api_creation *self = (hw_api_creation *)job, **link = &self->api->creations;
    while (*link != self) link = &(*link)->next;
    *link = self->next;
    if (!self->failure) open_to_clients(self);
    if (self->failure >= 500)
        hw_log(self->api->rules->log, self->name, "error: %s cannot start: %s", self->name,
               self->error.message);
    if (self->failure) hw_api_reply_error(self->request, self->failure, "%s", self->error.message);
    free(self);
}

static bool is_taken(const hw_api *api, const char *name) {
    for (const hw_api_creation *other = api->creations; other; other = other->next)
        if (strcmp(other->name, name) == 0) return true;
    return hw_server_find(hw_loop_server(api->loop), name) != NULL;
}

static bool is_full(const hw_api *api) {
    uint32_t count = hw_server_world_count(hw_loop_server(api->loop));
    for (const hw_api_creation *other = api->creations; other; other = other->next) count++;
    return count >= api->def.max_worlds;
}

static bool asks_for_pause(const hw_request *request) {
    return strcmp(request->query, "paused") == 0 || strcmp(request->query, "paused=true") == 0;
}

/* False once it has replied why not. */
static bool check(const hw_api *api, hw_request *request, const char *name) {
    char shown[4 * HW_MAX_NAME + 4];
    if (strcmp(hw_printable(name, shown, sizeof shown), name) != 0)
        hw_api_reply_error(request, 400, HW_API_NAME_RULE);
    else if (request->query[0] != '\0' && !asks_for_pause(request) &&
             strcmp(request->query, "paused=false") != 0)
        hw_api_reply_error(request, 400,
                           "the only query is paused=true; a name goes in the path, as " HW_API_PATH
                           "/NAME");
    else if (is_taken(api, name))
        hw_api_reply_error(request, 409, "there is a world \"%s\" already", name);
    else if (is_full(api))
        hw_api_reply_error(request, 429,
                           "the server has %" PRIu32 " worlds, which is its max_worlds",
                           api->def.max_worlds);
    else
        return true;
    return false;
}

void hw_api_create(hw_api *api, hw_request *request, const char *name) {
    char drawn[HW_MAX_NAME + 1];
    if (name[0] == '\0') {
        uint64_t number = 0;
        randombytes_buf(&number, sizeof number);
        (void)snprintf(drawn, sizeof drawn, "world-%016" PRIx64, number);
        name = drawn;
    }
    if (!check(api, request, name)) return;
    hw_api_creation *self = malloc(sizeof *self);
    char *text = self ? malloc(request->body_size + 1) : NULL;
    if (!text) {
        free(self);
        hw_api_reply_error(request, 503, "out of memory");
        return;
    }
    memcpy(text, request->body, request->body_size + 1);
    *self = (hw_api_creation){.job = {.run = build, .done = finish},
                              .next = api->creations,
                              .api = api,
                              .request = request,
                              .is_paused = asks_for_pause(request),
                              .bundle = {.text = text, .text_size = request->body_size}};
    (void)snprintf(self->name, sizeof self->name, "%s", name);
    api->creations = self;
    hw_crew_hand_in(api->builders, &self->job);
    hw_crew_tend(api->builders);
}
