#include "cmd/crowd.h"

#include "host/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define FRAME (HW_SECOND / 60)
#define SHIFTS 8  /* in a frame, so that the clients do not all send at one instant */
#define SWING 0.3 /* m */

typedef struct member {
    hwc_client *client;
    hwc_info start;
    uint64_t hand;
    hwc_vec3 home;
    bool holds;
} member;

typedef struct crowd {
    const cmd_crowd_def *def;
    member *members;
    hw_time next_shift;
} crowd;

/* Each player has a rope of its own while they last, and then another spot on one. */
static void take_hold(member *player, uint32_t index) {
    uint32_t ropes = hwc_rope_count(player->client);
    hwc_rope_id rope = {0};
    hwc_rope_info info;
    if (ropes == 0) return;
    for (uint32_t skip = 0; skip <= index % ropes; skip++) hwc_rope_next(player->client, &rope);
    if (!hwc_rope_describe(player->client, rope, &info) || !info.has_points) return;
    hwc_vec3 *points = malloc((info.links + 1) * sizeof *points);
    if (!points) return;
    uint32_t turn = index / ropes;
    double share = 0.1 + 0.8 * fmod(0.5 + 0.618 * turn, 1);
    hwc_rope_points(player->client, rope, points, info.links + 1);
    player->home = points[(uint32_t)(share * info.links)];
    free(points);
    (void)hwc_set_focus(player->client, player->home);
    (void)hwc_grab_rope(player->client, rope, share * info.rest_length, &player->hand);
}

static void play(member *player, uint32_t index, double time) {
    for (hwc_result result; hwc_next_result(player->client, &result);)
        if (result.request == player->hand) player->holds = result.status == HWC_OK;
    if (player->hand == 0) take_hold(player, index);
    hwc_vec3 to = player->home;
    to.z += SWING * sin(3 * time + index);
    if (player->holds) (void)hwc_drag_hand(player->client, player->hand, to);
}

/* Returns how many clients still wait for their first snapshot. */
static uint32_t run_frame(crowd *self) {
    uint32_t waiting = 0;
    for (uint32_t shift = 0; shift < SHIFTS; shift++) {
        for (uint32_t index = shift; index < self->def->clients; index += SHIFTS) {
            member *one = &self->members[index];
            if (hwc_poll(one->client, 0) > HWC_CONNECTED) continue;
            waiting += hwc_get_info(one->client).snapshots == 0;
            for (hwc_event event; hwc_next_event(one->client, &event);) continue;
            if (index < self->def->players) play(one, index, hw_seconds_of(self->next_shift));
        }
        hw_time now = hw_monotonic_now();
        self->next_shift =
            (self->next_shift > now - FRAME ? self->next_shift : now) + FRAME / SHIFTS;
        struct timespec until = {self->next_shift / HW_SECOND, self->next_shift % HW_SECOND};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
    }
    return waiting;
}

static void sum_up(const crowd *self, double seconds, cmd_crowd_result *result) {
    result->least_snapshot_rate = INFINITY;
    for (const member *one = self->members; one < self->members + self->def->clients; one++) {
        hwc_info info = hwc_get_info(one->client);
        double rate = (double)(info.snapshots - one->start.snapshots) / seconds;
        double share = 1.0 / self->def->clients;
        bool is_connected = hwc_get_state(one->client) == HWC_CONNECTED && info.snapshots > 0;
        if (!is_connected && !result->reason.message[0])
            snprintf(result->reason.message, sizeof result->reason.message, "%s",
                     hwc_get_state(one->client) > HWC_CONNECTED ? hwc_reason(one->client)
                                                                : "no snapshot came in time");
        result->connected += is_connected;
        result->holding += one->holds;
        result->snapshot_rate += share * rate;
        result->least_snapshot_rate = fmin(result->least_snapshot_rate, rate);
        result->bytes_down +=
            share * (double)(info.bytes_received - one->start.bytes_received) / seconds;
        result->bytes_up += share * (double)(info.bytes_sent - one->start.bytes_sent) / seconds;
        result->round_trip += share * info.round_trip;
        result->loss += share * info.loss;
        uint64_t dropped = info.dropped_ticks - one->start.dropped_ticks;
        if (is_connected && dropped > result->dropped_ticks) result->dropped_ticks = dropped;
    }
}

static bool run(crowd *self, cmd_crowd_result *result) {
    const cmd_crowd_def *def = self->def;
    hw_address_text address = hw_address_format(&def->server);
    for (uint32_t index = 0; index < def->clients; index++) {
        hwc_def client = def->client;
        client.role = index < def->players ? HWC_PLAYER : HWC_VIEWER;
        if (hwc_connect(&client, address.text, &self->members[index].client, &result->reason) !=
            HWC_OK)
            return false;
    }
    hw_time deadline = hw_monotonic_now() + hw_time_of(2 * def->client.connect_timeout);
    while (run_frame(self) > 0 && hw_monotonic_now() < deadline) continue;
    bool has_any = false;
    for (member *one = self->members; one < self->members + def->clients; one++) {
        one->start = hwc_get_info(one->client);
        has_any |= one->start.snapshots > 0;
    }
    if (def->begin) def->begin(def->user);
    hw_time start = hw_monotonic_now();
    while (has_any && hw_monotonic_now() - start < hw_time_of(def->seconds)) run_frame(self);
    sum_up(self, hw_seconds_of(hw_monotonic_now() - start + 1), result);
    return has_any;
}

bool cmd_crowd_run(const cmd_crowd_def *def, cmd_crowd_result *result) {
    *result = (cmd_crowd_result){0};
    bool is_near = hw_address_is_loopback(&def->server);
    crowd self = {.def = def, .members = is_near ? calloc(def->clients, sizeof(member)) : NULL};
    if (!self.members) {
        snprintf(result->reason.message, sizeof result->reason.message, "%s",
                 is_near ? "out of memory" : "only a server on loopback can be loaded");
        return false;
    }
    bool has_run = run(&self, result);
    for (uint32_t index = 0; index < def->clients; index++) hwc_destroy(self.members[index].client);
    free(self.members);
    return has_run;
}
