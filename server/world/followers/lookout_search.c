/* Finds what is in each sensor, and what touches the ropes and bodies that ask. */
#include "base/memory.h"
#include "world/colliders/colliders.h"
#include "world/followers/figure.h"
#include "world/followers/followers.h"
#include "world/readout.h"

/* In metres. A pair ends further apart than it begins, so that a trembling one does not chatter. */
#define SENSOR_BEGINS 0
#define CONTACT_BEGINS 1e-3
#define SLACK 2e-3
#define MARGIN (CONTACT_BEGINS + SLACK)

typedef struct survey {
    hw_world *world;
    hw_figure figure; /* the one at hand */
    hw_watcher at_hand;
    bool is_read, fits;
} survey;

static bool has_contact(const hw_rope *rope) {
    return rope->collision != HW_COLLISION_NONE && rope->solver == HW_SOLVER_DIRECT &&
           !rope->paused;
}

static bool asks(const hw_figure *figure) {
    return figure->rope != NULL ? figure->rope->contact_events : figure->body->contact_events;
}

static uint32_t layers_of(const hw_figure *figure) {
    return figure->rope != NULL ? figure->rope->layers : figure->body->build.layers;
}

static uint32_t mask_of(const hw_figure *figure) {
    return figure->rope != NULL ? figure->rope->mask : figure->body->build.mask;
}

static bool share_a_body(const hw_state *state, const hw_rope *rope, const hw_rope *other) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->body != 0 && hw_rope_is_tied(state, other, hold->body, 0)) return true;
    }
    return false;
}

/* A rope comes first. What is tied together touches all the time, which is no news. */
static bool can_touch(const hw_state *state, const hw_figure *first, const hw_figure *second) {
    if (!hw_layers_meet(layers_of(first), mask_of(first), layers_of(second), mask_of(second)))
        return false;
    if (first->rope == NULL)
        return first->body->build.touches_solids && second->body->build.touches_solids;
    if (!has_contact(first->rope)) return false;
    if (second->rope == NULL)
        return !hw_rope_is_tied(state, first->rope, second->object.index + 1, 0);
    return has_contact(second->rope) &&
           (first->rope->touches_ropes || second->rope->touches_ropes) &&
           !share_a_body(state, first->rope, second->rope);
}

static bool can_touch_collider(const hw_state *state, const hw_figure *figure,
                               const hw_collider *collider) {
    const hw_follower *follower = figure->follower;
    if (follower != NULL)
        return (follower->sensor_mask & collider->layers) &&
               hw_state_follower(state, collider->follower) != follower;
    if (!hw_layers_meet(layers_of(figure), mask_of(figure), collider->layers, collider->mask))
        return false;
    const hw_rope *carrier = hw_collider_carrier(state, collider);
    if (figure->rope == NULL)
        return figure->body->build.touches_solids &&
               (carrier == NULL || !hw_rope_is_tied(state, carrier, figure->object.index + 1, 0));
    return has_contact(figure->rope) && carrier != figure->rope &&
           !hw_rope_is_tied(state, figure->rope, 0,
                            (hw_link)(collider - state->colliders.slots) + 1);
}

/* A rope keeps only a sum for each particle and each link, and a body one for all that it touches.
 */
static double force_along(const hw_state *state, const hw_figure *figure,
                          const hw_approach *approach) {
    hw_vec3 force = {0, 0, 0};
    if (figure->body != NULL) {
        force = figure->body->motion.contact_force;
    } else {
        hw_reading reading = hw_read_sums(state, figure->rope);
        for (uint32_t row = approach->part; row <= approach->part + !figure->is_beaded; row++)
            force =
                vec3_add(force, hw_reading_vector(&reading, hw_sum_cell(row, HW_SUM_ON_PARTICLE),
                                                  reading.unit.force));
        if (!figure->is_beaded)
            force = vec3_add(force, hw_reading_vector(&reading,
                                                      hw_sum_cell(approach->part, HW_SUM_ON_LINK),
                                                      reading.unit.force));
    }
    return most(vec3_dot(force, approach->meeting.normal), 0);
}

/* `measured` is the figure that the approach starts from. */
static void note(survey *s, hw_pair pair, const hw_figure *measured, const hw_approach *approach) {
    hw_lookout *lookout = &s->world->lookout;
    const hw_state *state = &s->world->state;
    bool is_sensed = pair.first.kind == HW_OBJECT_FOLLOWER;
    double begins = is_sensed ? SENSOR_BEGINS : CONTACT_BEGINS, gap = approach->meeting.gap;
    if (gap >= begins + SLACK || (gap >= begins && !hw_pair_is_known(&state->followers, &pair)))
        return;
    s->fits &= hw_reserve(&s->world->allocator, &lookout->sightings, &lookout->sighting_capacity,
                          (size_t)lookout->sighting_count + 1, sizeof(hw_sighting));
    if (!s->fits) return;
    hw_sighting *seen = &lookout->sightings[lookout->sighting_count++];
    *seen = (hw_sighting){.pair = pair, .point = approach->meeting.point};
    if (measured->rope != NULL)
        seen->distance = hw_figure_distance(measured, approach->part, seen->point);
    if (is_sensed) return;
    seen->normal = approach->meeting.normal;
    seen->force = force_along(state, measured, approach);
    /* In the lower of two bodies, the ground's push hides the other's. */
    if (measured->body != NULL && pair.second.kind == HW_OBJECT_BODY) {
        hw_vec3 on_other = state->bodies.slots[pair.second.index].motion.contact_force;
        seen->force = most(seen->force, -vec3_dot(on_other, seen->normal));
    }
}

static hw_figure as_it_collides(hw_figure figure) {
    figure.is_beaded = figure.rope != NULL && figure.rope->collision == HW_COLLISION_FAST;
    figure.part_count += figure.is_beaded;
    return figure;
}

/* A rope is read only once something is near it. */
static bool read_at_hand(survey *s) {
    if (!s->is_read)
        s->fits &= hw_figure_of(&s->figure, s->world, s->at_hand.kind, s->at_hand.index,
                                &s->world->lookout.traces[0]);
    s->is_read = true;
    return s->fits;
}

static void meet_collider(void *user, const hw_solid *solid) {
    survey *s = user;
    const hw_state *state = &s->world->state;
    const hw_collider *collider = &state->colliders.slots[solid->index];
    if (!read_at_hand(s) || !can_touch_collider(state, &s->figure, collider)) return;
    hw_figure figure = as_it_collides(s->figure);
    hw_approach approach = hw_figure_approach_collider(&figure, collider, MARGIN);
    note(s, (hw_pair){figure.object, hw_collider_object(state, collider)}, &figure, &approach);
}

static void meet_sensor(survey *s, const hw_figure *sensor) {
    const hw_follower *follower = sensor->follower;
    if (!(follower->sensor_mask & layers_of(&s->figure)) ||
        (s->figure.rope != NULL &&
         s->figure.rope == hw_state_rope(&s->world->state, follower->rope)))
        return;
    hw_approach approach = hw_figure_approach(&s->figure, sensor, MARGIN);
    note(s, (hw_pair){sensor->object, s->figure.object}, &s->figure, &approach);
}

static void meet_watcher(void *user, uint32_t item) {
    survey *s = user;
    hw_lookout *lookout = &s->world->lookout;
    const hw_watcher *watcher = &lookout->watchers[item];
    if ((watcher->kind == s->at_hand.kind && watcher->index == s->at_hand.index) ||
        !hw_bounds_meet(&watcher->bounds, &s->at_hand.bounds) || !read_at_hand(s))
        return;
    hw_figure other;
    s->fits &= hw_figure_of(&other, s->world, watcher->kind, watcher->index, &lookout->traces[1]);
    if (!s->fits) return;
    if (other.follower != NULL) {
        meet_sensor(s, &other);
        return;
    }
    /* Two that both ask meet twice. */
    bool leads = hw_object_compare(&s->figure.object, &other.object) < 0;
    if (leads && asks(&s->figure)) return;
    hw_figure first = as_it_collides(leads ? s->figure : other);
    hw_figure second = as_it_collides(leads ? other : s->figure);
    if (!can_touch(&s->world->state, &first, &second)) return;
    hw_approach approach = hw_figure_approach(&first, &second, MARGIN);
    note(s, (hw_pair){first.object, second.object}, &first, &approach);
}

static bool take_in_hand(survey *s, hw_object_kind kind, uint32_t index) {
    hw_world *world = s->world;
    uint64_t tick = world->state.settings.tick;
    s->fits &= hw_reserve(&world->allocator, &world->lookout.ropes, &world->lookout.rope_capacity,
                          world->state.slot_count, sizeof(hw_rope_bounds));
    if (!s->fits) return false;
    hw_rope_bounds *known = kind == HW_OBJECT_ROPE ? &world->lookout.ropes[index] : NULL;
    bool sleeps = known != NULL && hw_rope_is_asleep(&world->state.ropes[index]);
    s->at_hand = (hw_watcher){.kind = kind, .index = index};
    s->is_read = false;
    if (sleeps && known->next_tick != 0 && known->next_tick >= tick &&
        known->revision == world->revision) {
        s->at_hand.bounds = known->bounds;
    } else if (read_at_hand(s)) {
        s->at_hand.bounds = hw_figure_bounds(&s->figure, MARGIN);
    }
    if (known != NULL)
        *known =
            (hw_rope_bounds){s->at_hand.bounds, sleeps && s->fits ? tick + 1 : 0, world->revision};
    return s->fits;
}

static void add_watcher(survey *s, hw_object_kind kind, uint32_t index) {
    hw_lookout *lookout = &s->world->lookout;
    s->fits &= hw_reserve(&s->world->allocator, &lookout->watchers, &lookout->watcher_capacity,
                          (size_t)lookout->watcher_count + 1, sizeof(hw_watcher));
    if (!s->fits || !take_in_hand(s, kind, index)) return;
    lookout->watchers[lookout->watcher_count++] = s->at_hand;
    hw_colliders_near(&s->world->state, &s->at_hand.bounds, meet_collider, s);
}

static void add_watchers(survey *s) {
    const hw_state *state = &s->world->state;
    for (uint32_t i = 0; i < state->followers.slot_count; i++) {
        if (state->followers.slots[i].sensor.shape.kind != 0) add_watcher(s, HW_OBJECT_FOLLOWER, i);
    }
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (state->ropes[i].contact_events) add_watcher(s, HW_OBJECT_ROPE, i);
    }
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        const hw_body *body = &state->bodies.slots[i];
        if (body->contact_events && body->part_count != 0) add_watcher(s, HW_OBJECT_BODY, i);
    }
}

static hw_bounds bounds_of_watcher(void *user, uint32_t item) {
    return ((const hw_lookout *)user)->watchers[item].bounds;
}

bool hw_lookout_search(hw_world *world) {
    hw_state *state = &world->state;
    hw_lookout *lookout = &world->lookout;
    survey s = {.world = world, .fits = true};
    lookout->watcher_count = lookout->sighting_count = 0;
    add_watchers(&s);
    if (!s.fits) return false;
    state->followers.may_be_watched = lookout->watcher_count != 0;
    if (lookout->watcher_count == 0) return true;
    if (!hw_tree_reserve(&lookout->tree, lookout->watcher_count, &world->allocator)) return false;
    hw_tree_build(&lookout->tree, lookout->watcher_count, bounds_of_watcher, lookout);
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (state->ropes[i].links != 0 && take_in_hand(&s, HW_OBJECT_ROPE, i))
            hw_tree_near(&lookout->tree, &s.at_hand.bounds, meet_watcher, &s);
    }
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        if (state->bodies.slots[i].part_count != 0 && take_in_hand(&s, HW_OBJECT_BODY, i))
            hw_tree_near(&lookout->tree, &s.at_hand.bounds, meet_watcher, &s);
    }
    return s.fits;
}
