#include "host/service.h"

#include "base/error.h"
#include "host/agones.h"
#include "host/metrics.h"
#include "host/scene_watch.h"
#include "host/system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#define CENSUS_INTERVAL (250 * HW_MILLISECOND)
#define RETENTION_INTERVAL (10 * HW_SECOND)
#define MOST_BUILDERS 4 /* beside one that is held up */

typedef struct service {
    hw_job tidying; /* first, so that each leads to the other */
    const hw_service_def *def;
    hw_api api;
    hw_route routes[3];
    hw_agones *agones;
    hw_scene_watch *watch;
    double started;
    hw_time next_census, next_tidying, last_busy;
    bool is_tidying, was_busy, was_unhealthy;
} service;

static hw_census census_of(const service *self) {
    return hw_take_census(hw_loop_server(self->api.loop), hw_time_of(self->def->stall_seconds));
}

static void reply_text(hw_request *request, int status, const char *text) {
    hw_request_reply(request,
                     &(hw_reply){.status = status, .body = text, .body_size = strlen(text)});
}

/* False once it has replied why not. */
static bool may_read(const service *self, hw_request *request) {
    if (hw_loop_server(self->api.loop)) return true;
    reply_text(request, 503, "The server is stopping.\n");
    return false;
}

static void answer_health(void *user, hw_request *request) {
    const service *self = user;
    if (!may_read(self, request)) return;
    hw_census census = census_of(self);
    bool is_healthy = hw_census_is_healthy(&census);
    char text[96] = "ok\n";
    if (census.stalled > 0)
        (void)snprintf(text, sizeof text,
                       "%sticks have stopped in %" PRIu32 " of %" PRIu32 " running worlds\n",
                       is_healthy ? "ok, but " : "", census.stalled, census.running);
    reply_text(request, is_healthy ? 200 : 503, text);
}

static void answer_metrics(void *user, hw_request *request) {
    const service *self = user;
    if (!may_read(self, request)) return;
    hw_metrics metrics = {.server = hw_loop_server(self->api.loop),
                          .census = census_of(self),
                          .started = self->started,
                          .api_refusals = self->api.refusals,
                          .recording_errors = self->def->rules->recording_errors,
                          .names_worlds = hw_api_admits(&self->api, request)};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) hw_metrics_print(out, &metrics);
    if (out && fclose(out) == 0)
        hw_request_reply(request, &(hw_reply){200, "text/plain; version=0.0.4; charset=utf-8", NULL,
                                              text, size});
    else
        reply_text(request, 503, "The server is out of memory.\n");
    free(text);
}

static void tidy(hw_job *job) {
    const hw_service_def *def = ((service *)job)->def;
    hw_retention_apply(def->retention, def->rules->audit.record_folder, def->loop.log);
}

static void end_tidying(hw_job *job) {
    service *self = (service *)job;
    self->is_tidying = false;
    self->next_tidying = hw_monotonic_now() + RETENTION_INTERVAL;
}

static void start_tidying(service *self, hw_time now) {
    hw_retention retention = self->def->retention;
    if (self->is_tidying || now < self->next_tidying || retention.seconds + retention.bytes == 0)
        return;
    self->is_tidying = true;
    self->tidying = (hw_job){.run = tidy, .done = end_tidying};
    hw_crew_hand_in(self->api.builders, &self->tidying);
}

static void report(service *self) {
    hw_census census = census_of(self);
    bool is_unhealthy = !hw_census_is_healthy(&census);
    if (is_unhealthy != self->was_unhealthy)
        hw_log(self->def->loop.log, NULL, "%s",
               is_unhealthy ? "error: ticks have stopped" : "ticks are no longer overdue");
    self->was_unhealthy = is_unhealthy;
    if (self->agones)
        hw_agones_report(self->agones, &census, hw_server_gateway(hw_loop_server(self->api.loop)));
}

static bool has_idled(service *self, hw_time now) {
    if (self->api.creations || hw_server_world_count(hw_loop_server(self->api.loop)) > 0) {
        self->was_busy |= hw_server_world_count(hw_loop_server(self->api.loop)) > 0;
        self->last_busy = now;
    }
    double patience = self->def->idle_seconds;
    if (patience == 0 || !self->was_busy || now - self->last_busy < hw_time_of(patience))
        return false;
    hw_log(self->def->loop.log, NULL, "there has been no world for %g s", patience);
    return true;
}

static bool attend(void *user, hw_time now) {
    service *self = user;
    hw_crew_collect(self->api.builders);
    start_tidying(self, now);
    hw_scene_watch_attend(self->watch, hw_loop_server(self->api.loop), now);
    hw_crew_tend(self->api.builders);
    if (now >= self->next_census) {
        self->next_census = now + CENSUS_INTERVAL;
        report(self);
    }
    return !self->def->rules->has_check_failed && !has_idled(self, now);
}

/* Every world that is recorded keeps a file open. */
static void allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    (void)setrlimit(RLIMIT_NOFILE, &limit);
}

static hw_status start_agones(service *self, hw_error *error) {
    const hw_loop_def *loop = &self->def->loop;
    hw_agones_def def = {.port = self->def->agones_port,
                         .max_worlds = self->def->api.max_worlds,
                         .max_clients = loop->max_clients,
                         .needs_address = loop->key && !loop->public_address,
                         .log = loop->log};
    return def.port ? hw_agones_start(&def, &self->agones, error) : HW_OK;
}

static hw_route open_page(service *self, const char *path, void (*answer)(void *, hw_request *)) {
    return (hw_route){
        .path = path, .is_page = true, .takes_any_host = true, .answer = answer, .user = self};
}

static hw_status start(service *self, hw_error *error) {
    const hw_service_def *def = self->def;
    self->routes[0] = hw_api_route(&self->api);
    self->routes[1] = open_page(self, "/metrics", answer_metrics);
    self->routes[2] = open_page(self, "/healthz", answer_health);
    hw_loop_def loop = def->loop;
    loop.routes = self->routes;
    loop.route_count = sizeof self->routes / sizeof *self->routes;
    loop.attend = attend;
    loop.user = self;
    HW_TRY(hw_loop_open(&loop, &self->api.loop, error));

    hw_crew_def builders = {.threads = 1,
                            .most_threads = MOST_BUILDERS,
                            .now = hw_loop_now,
                            .wake = hw_loop_wake,
                            .user = self->api.loop};
    HW_TRY(hw_crew_create(&builders, &self->api.builders, error));
    hw_server *server = hw_loop_server(self->api.loop);
    if (def->watches)
        HW_TRY(hw_scene_watch_create(def->opening.scenes, def->opening.scene_count, &self->watch,
                                     error));
    HW_TRY(hw_open_worlds(&def->opening, def->rules, server, error));
    bool has_api = loop.http && (def->api.key || def->api.is_open);
    if (hw_server_world_count(server) == 0 && !has_api)
        return hw_fail(error, HW_NOT_FOUND, "--resume", "%s holds no world to resume",
                       def->opening.resume);
    hw_error cause;
    const char *folder = def->rules->audit.record_folder;
    if (folder && hw_notes_prepare(folder, &cause) != HW_OK)
        return hw_fail(error, cause.status, folder == def->opening.resume ? "--resume" : "--record",
                       "cannot record to %s: %s", folder, cause.message);
    return start_agones(self, error);
}

hw_status hw_service_run(const hw_service_def *def, hw_error *error) {
    service self = {
        .def = def, .api = {.def = def->api, .rules = def->rules}, .started = (double)time(NULL)};
    allow_many_files();
    hw_status status = start(&self, error);
    if (status == HW_OK) hw_loop_run(self.api.loop);
    if (self.api.builders) hw_crew_finish(self.api.builders);
    hw_crew_destroy(self.api.builders);
    hw_loop_close(self.api.loop);
    hw_scene_watch_destroy(self.watch);
    hw_agones_stop(self.agones);
    return status;
}
