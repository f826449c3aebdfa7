#include "session/survey.h"

#include "base/memory.h"
#include "session/trail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* What is awake but does not move is sent for this long, so that a late rest causes no overshoot.
 */
#define STILL_TIME 0.25     /* s */
#define EDIT_MEMORY 3.0     /* s: longer than any gap between a thing's snapshots */
#define STILL_STEPS 128     /* to a step of the grid: movements below one of these are not seen */
#define RECHECK_INTERVAL 16 /* surveys */

typedef struct surveyor {
    hw_survey *survey;
    hw_roster *roster;
    const hw_view *view;
    uint32_t mover; /* whose ties are being visited */
} surveyor;

static uint64_t mix(uint64_t digest, double value) {
    return (digest ^ (digest >> 29)) * 0x9e3779b97f4a7c15u + (uint64_t)(int64_t)value;
}

static double least(double first, double second) {
    return first < second ? first : second;
}

static double most(double first, double second) {
    return first > second ? first : second;
}

/* It finds the bounds in the same pass. */
static uint64_t digest_shape(const hw_survey *survey, const hw_cord *cord, hw_bounds *bounds) {
    double scale = (double)((uint64_t)STILL_STEPS << survey->rest_grid);
    uint32_t links = cord->layout.links;
    uint64_t digest = mix(mix(survey->rest_grid, links), cord->layout.is_curve);
    digest = mix(digest, survey->channels & HW_CHANNEL_TENSION);
    const hw_vec3 *points = (const hw_vec3 *)cord->points;
    hw_vec3 low = points[0], high = low;
    for (const hw_vec3 *at = points; at <= points + links; at++) {
        digest = mix(digest, at->x * scale) +
                 (uint64_t)(int64_t)(at->y * scale) * 0xbf58476d1ce4e5b9u +
                 (uint64_t)(int64_t)(at->z * scale) * 0x94d049bb133111ebu;
        low = (hw_vec3){least(low.x, at->x), least(low.y, at->y), least(low.z, at->z)};
        high = (hw_vec3){most(high.x, at->x), most(high.y, at->y), most(high.z, at->z)};
    }
    *bounds = (hw_bounds){low, high};
    return mix(mix(digest, cord->materials[0] * scale), cord->materials[links] * scale);
}

static uint64_t digest_forces(const hw_survey *survey, uint64_t digest, const hw_rope_info *info) {
    if (!(survey->channels & HW_CHANNEL_TENSION)) return digest;
    const hw_vec3 zero = {0};
    double force = hw_distance(info->start_force, zero) + hw_distance(info->end_force, zero);
    return mix(digest, 128 * log2(1 + force));
}

static bool lay_to_rest(const surveyor *self, const hw_mover *mover) {
    hw_survey *survey = self->survey;
    hw_thing *thing = &self->roster->things[mover->handle];
    if (hw_survey_encode(survey, self->roster, self->view, mover, survey->rest_grid, false,
                         HW_CHANNEL_TENSION))
        thing->rest = malloc(survey->codes.size);
    if (thing->rest) {
        memcpy(thing->rest, hw_queue_front(&survey->codes), survey->codes.size);
        thing->rest_size = (uint32_t)survey->codes.size;
        thing->rest_tick = survey->tick;
        hw_roster_touch(self->roster, mover->handle);
    }
    hw_queue_drop(&survey->codes, survey->codes.size);
    return thing->rest != NULL;
}

/* Digests are compared because a thing may wake and sleep again between two surveys. */
static bool rests(const surveyor *self, const hw_mover *mover, uint64_t digest, bool asleep) {
    hw_thing *thing = &self->roster->things[mover->handle];
    /* In a pause only another rest replaces one, since a snapshot of its tick may be the older. */
    asleep |= thing->rest && thing->rest_tick == self->survey->tick;
    if (!thing->is_surveyed || thing->state_digest != digest) {
        free(thing->rest);
        thing->rest = NULL;
        thing->state_digest = digest;
        thing->still_since = self->survey->tick;
        thing->is_surveyed = true;
    }
    if (thing->rest) return true;
    double still = (double)(self->survey->tick - thing->still_since) / self->view->tick_rate;
    return (asleep || still >= STILL_TIME) && lay_to_rest(self, mover);
}

static bool add_mover(const surveyor *self, hw_mover *mover) {
    hw_survey *survey = self->survey;
    if (!hw_reserve(NULL, &survey->movers, &survey->mover_capacity, survey->mover_count + 1,
                    sizeof *mover))
        return false;
    mover->leader = survey->mover_count;
    survey->movers[survey->mover_count++] = *mover;
    self->roster->things[mover->handle].mover = survey->mover_count;
    return true;
}

static bool survey_rope(const surveyor *self, uint32_t handle) {
    hw_survey *survey = self->survey;
    const hw_view *view = self->view;
    hw_thing *thing = &self->roster->things[handle];
    uint64_t stamp = hw_view_rest_stamp(view, hw_rope_of(thing->ref));
    if (stamp != 0) stamp = mix(mix(stamp, survey->rest_grid), survey->channels);
    if (stamp != 0 && stamp == thing->rest_stamp && thing->rest) return true;
    thing->had_event |= stamp != thing->rest_stamp;
    thing->rest_stamp = stamp;
    hw_rope_info info = {.size = sizeof info};
    hw_mover mover = {.handle = handle, .first_point = survey->cords.count};
    hw_cord cord;
    if (!view->cord(view->source, hw_rope_of(thing->ref), &survey->cords, &cord))
        return view->describe(view->source, hw_rope_of(thing->ref), &info) != HW_OK;

    /* Describing costs the most, and without a movement or an event only forces can change. */
    uint64_t shape = digest_shape(survey, &cord, &mover.bounds);
    bool is_unchanged = thing->rest && shape == thing->shape_digest && !thing->had_event &&
                        (handle + survey->count) % RECHECK_INTERVAL != 0;
    thing->shape_digest = shape;
    thing->had_event = false;
    if (is_unchanged || view->describe(view->source, hw_rope_of(thing->ref), &info) != HW_OK) {
        survey->cords.count = mover.first_point;
        return true;
    }
    hw_roster_note_rope(self->roster, view, handle, &info);
    mover.layout = cord.layout;
    uint64_t age = survey->tick - thing->edited + 1;
    if (thing->edited != 0 && (double)age < EDIT_MEMORY * view->tick_rate)
        mover.layout.edit_age = (uint32_t)age;
    if (rests(self, &mover, digest_forces(survey, shape, &info), info.asleep)) {
        survey->cords.count = mover.first_point;
        return true;
    }
    if (survey->keeps_trails && !cord.layout.is_curve)
        hw_trail_add(&thing->trail, &cord, survey->tick, view->tick_rate);
    return add_mover(self, &mover);
}

/* A game that moves a collider a tick at a time never leaves it `moving`, so that is believed only
 * at first sight. */
static bool survey_prop(const surveyor *self, uint32_t handle) {
    const hw_thing *thing = &self->roster->things[handle];
    hw_prop prop;
    if (!self->view->describe_prop(self->view->source, thing->ref, &prop)) return true;
    hw_roster_note_prop(self->roster, handle, &prop);
    hw_mover mover = {.handle = handle,
                      .bounds = {prop.position, prop.position},
                      .pose = hw_show_pose(&prop, handle),
                      .bonds = {prop.rope, prop.base}};
    bool asleep = prop.asleep || (!thing->is_surveyed && !prop.moving);
    return rests(self, &mover, XXH3_64bits(&mover.pose, sizeof mover.pose), asleep) ||
           add_mover(self, &mover);
}

static uint32_t leader_of(hw_mover *movers, uint32_t mover) {
    while (movers[mover].leader != mover)
        mover = movers[mover].leader = movers[movers[mover].leader].leader;
    return mover;
}

static void unite(void *user, hw_ref base) {
    const surveyor *self = user;
    hw_mover *movers = self->survey->movers;
    uint32_t handle = hw_roster_find(self->roster, base);
    if (handle == 0 || self->roster->things[handle].mover == 0) return;
    uint32_t first = leader_of(movers, self->mover);
    uint32_t second = leader_of(movers, self->roster->things[handle].mover - 1);
    movers[first > second ? first : second].leader = first > second ? second : first;
}

static bool form_groups(surveyor *self) {
    hw_survey *survey = self->survey;
    hw_mover *movers = survey->movers;
    for (self->mover = 0; self->mover < survey->mover_count; self->mover++) {
        const hw_mover *mover = &movers[self->mover];
        hw_ref ref = self->roster->things[mover->handle].ref;
        if (ref.kind == HW_OBJECT_ROPE)
            self->view->ties(self->view->source, hw_rope_of(ref), unite, self);
        for (int bond = 0; bond < 2; bond++) unite(self, mover->bonds[bond]);
    }
    if (!hw_reserve(NULL, &survey->leaders, &survey->group_capacity, survey->mover_count,
                    sizeof *survey->leaders))
        return false;
    for (uint32_t mover = 0; mover < survey->mover_count; mover++) {
        uint32_t leader = leader_of(movers, mover);
        if (leader == mover) {
            survey->leaders[survey->group_count++] = mover;
            continue;
        }
        movers[mover].next = movers[leader].next;
        movers[leader].next = mover;
        hw_bounds_include(&movers[leader].bounds, movers[mover].bounds.low);
        hw_bounds_include(&movers[leader].bounds, movers[mover].bounds.high);
    }
    return true;
}

static bool survey_all(const surveyor *self, bool grabs) {
    for (uint32_t handle = 1; handle < self->roster->count; handle++) {
        hw_thing *thing = &self->roster->things[handle];
        if ((thing->ref.kind == HW_OBJECT_GRAB) != grabs) continue;
        thing->mover = 0;
        if (thing->end_tick == 0 &&
            !(thing->ref.kind == HW_OBJECT_ROPE ? survey_rope : survey_prop)(self, handle))
            return false;
    }
    return true;
}

/* Grabs come last, so that none leads a group: a client that is not told of grabs would miss it. */
bool hw_survey_take(hw_survey *survey, hw_roster *roster, const hw_view *view) {
    surveyor self = {survey, roster, view, 0};
    survey->tick = view->tick(view->source);
    survey->count++;
    survey->mover_count = survey->group_count = survey->cords.count = 0;
    hw_queue_drop(&survey->codes, survey->codes.size);
    return survey_all(&self, false) && survey_all(&self, true) && form_groups(&self);
}

void hw_survey_free(hw_survey *survey) {
    hw_release(NULL, survey->movers);
    hw_release(NULL, survey->leaders);
    hw_release(NULL, survey->tensions);
    hw_cord_buffer_free(&survey->cords);
    hw_queue_free(&survey->codes);
}
