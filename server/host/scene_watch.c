/* Files are polled, which also sees one that an editor replaces, or that is on a network's disk. */
#include "host/scene_watch.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define POLL_INTERVAL (100 * HW_MILLISECOND)

/* All zero for a file that is not there. */
typedef struct stamp {
    int64_t seconds, nanoseconds, size, inode;
} stamp;

typedef struct watched {
    hw_errand errand; /* first, so that each leads to the other */
    const hw_named_scene *scene;
    hw_server *server;
    stamp loaded, seen;
    bool is_loading;
    double new_tick_rate; /* if clients must be welcomed again; or 0 */
} watched;

struct hw_scene_watch {
    hw_time next_poll;
    uint32_t count;
    watched files[];
};

static stamp stamp_of(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) return (stamp){0};
    return (stamp){facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec, facts.st_size,
                   (int64_t)facts.st_ino};
}

static bool is_same(stamp first, stamp second) {
    return memcmp(&first, &second, sizeof first) == 0;
}

hw_status hw_scene_watch_create(const hw_named_scene *scenes, uint32_t count,
                                hw_scene_watch **watch, hw_error *error) {
    hw_scene_watch *made = calloc(1, sizeof *made + count * sizeof(watched));
    if (!made) return hw_fail_memory(error);
    made->count = count;
    for (uint32_t index = 0; index < count; index++) {
        stamp now = stamp_of(scenes[index].path);
        made->files[index] = (watched){.scene = &scenes[index], .loaded = now, .seen = now};
    }
    *watch = made;
    return HW_OK;
}

static void reload(hw_errand *errand, const hw_served_world *source, hw_session *session) {
    watched *self = (watched *)errand;
    hw_live *live = source->user, *fresh = NULL;
    const char *path = self->scene->path;
    hw_bundle bundle;
    hw_live_origin origin = {.name = live->note.name, .label = path, .bundle = &bundle};
    hw_error error;
    hw_status status = hw_bundle_read(&bundle, path, &error);
    if (status == HW_OK) status = hw_live_build(live->rules, &origin, &fresh, &error);
    if (status == HW_OK) {
        hw_session_let_go(session);
        status = hw_live_become(live, fresh, &error);
    }
    hw_session_show_problem(session, status == HW_OK ? NULL : error.message);
    if (status != HW_OK) {
        hw_log(live->rules->log, live->note.name, "error: %s", error.message);
        return;
    }
    hw_log(live->rules->log, live->note.name, "loaded %s again", path);
    if (!hw_session_change_scene(session, live->view, live->scene))
        self->new_tick_rate = live->view.tick_rate;
}

static void end_reloading(hw_errand *errand, const hw_world_facts *facts) {
    watched *self = (watched *)errand;
    self->is_loading = false;
    if (self->new_tick_rate > 0)
        hw_hosted_reopen(hw_server_find(self->server, facts->name), self->new_tick_rate,
                         "the scene has changed");
}

/* A file is read once it has stayed as it is from one poll to the next. */
static void poll_file(watched *self, hw_server *server) {
    stamp now = stamp_of(self->scene->path);
    bool is_steady = is_same(now, self->seen);
    self->seen = now;
    if (!is_steady || is_same(now, self->loaded) || self->is_loading) return;
    hw_hosted *world = hw_server_find(server, self->scene->name);
    if (!world || hw_hosted_facts(world).is_closing) return;
    *self = (watched){.errand = {.run = reload, .done = end_reloading},
                      .scene = self->scene,
                      .server = server,
                      .loaded = now,
                      .seen = now,
                      .is_loading = true};
    hw_hosted_send(world, &self->errand);
}

void hw_scene_watch_attend(hw_scene_watch *watch, hw_server *server, hw_time now) {
    if (!watch || now < watch->next_poll) return;
    watch->next_poll = now + POLL_INTERVAL;
    for (uint32_t index = 0; index < watch->count; index++) poll_file(&watch->files[index], server);
}

void hw_scene_watch_destroy(hw_scene_watch *watch) {
    free(watch);
}
