/* Turns the pairs that a tick finds into events, by comparing them with those of the tick before.
 */
#include "world/followers/lookout.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/validate.h"
#include "world/world.h"

void hw_lookout_release(hw_lookout *lookout, const hw_allocator *allocator) {
    for (int i = 0; i < 2; i++) hw_trace_release(&lookout->traces[i], allocator);
    hw_tree_release(&lookout->tree, allocator);
    hw_release(allocator, lookout->watchers);
    hw_release(allocator, lookout->ropes);
    hw_release(allocator, lookout->sightings);
}

hw_status hw_world_set_contact_events(hw_world *world, const hw_set_contact_events *change) {
    hw_state *state = &world->state;
    if ((change->rope.generation != 0) == (change->body.generation != 0))
        return hw_fail(&world->error, HW_INVALID, "rope", "give either a rope or a body");
    if (change->rope.generation != 0) {
        HW_TRY(hw_check_rope_id(state, change->rope, "rope", &world->error));
        state->ropes[change->rope.index].contact_events = change->on;
    } else {
        HW_TRY(hw_check_body_id(state, change->body, "body", &world->error));
        state->bodies.slots[change->body.index].contact_events = change->on;
    }
    state->followers.may_be_watched |= change->on;
    return HW_OK;
}

bool hw_pair_is_known(const hw_follower_set *set, const hw_pair *pair) {
    for (uint32_t low = 0, high = set->pair_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = hw_pair_compare(&set->pairs[middle], pair);
        if (order == 0) return true;
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    return false;
}

static void sift_down(hw_sighting *heap, uint32_t parent, uint32_t count) {
    hw_sighting sinking = heap[parent];
    for (uint32_t child; (child = 2 * parent + 1) < count; parent = child) {
        child += child + 1 < count && hw_pair_compare(&heap[child].pair, &heap[child + 1].pair) < 0;
        if (hw_pair_compare(&sinking.pair, &heap[child].pair) >= 0) break;
        heap[parent] = heap[child];
    }
    heap[parent] = sinking;
}

static void sort(hw_sighting *sightings, uint32_t count) {
    for (uint32_t i = count / 2; i-- > 0;) sift_down(sightings, i, count);
    while (count-- > 1) {
        hw_sighting last = sightings[0];
        sightings[0] = sightings[count];
        sightings[count] = last;
        sift_down(sightings, 0, count);
    }
}

static void announce(hw_world *world, const hw_sighting *seen, bool begins) {
    const hw_pair *pair = &seen->pair;
    hw_event event = {.type = begins ? HW_EVENT_CONTACT_BEGAN : HW_EVENT_CONTACT_ENDED,
                      .subject = pair->first,
                      .other = pair->second,
                      .distance = seen->distance,
                      .point = seen->point,
                      .normal = seen->normal,
                      .force = seen->force};
    if (pair->first.kind == HW_OBJECT_FOLLOWER) {
        event.type = begins ? HW_EVENT_ENTERED : HW_EVENT_LEFT;
        event.subject = pair->second;
        event.other = pair->first;
    }
    hw_events_push(world, event);
}

/* Goes through both sorted lists, and counts what only one has. */
static size_t compare(hw_world *world, bool announces) {
    const hw_follower_set *set = &world->state.followers;
    const hw_lookout *lookout = &world->lookout;
    size_t changes = 0;
    for (uint32_t old = 0, now = 0; old < set->pair_count || now < lookout->sighting_count;) {
        int order = old == set->pair_count ? 1
                    : now == lookout->sighting_count
                        ? -1
                        : hw_pair_compare(&set->pairs[old], &lookout->sightings[now].pair);
        if (announces && order < 0) announce(world, &(hw_sighting){.pair = set->pairs[old]}, false);
        if (announces && order > 0) announce(world, &lookout->sightings[now], true);
        changes += order != 0;
        old += order <= 0;
        now += order >= 0;
    }
    return changes;
}

static void announce_changes(hw_world *world) {
    hw_follower_set *set = &world->state.followers;
    hw_lookout *lookout = &world->lookout;
    sort(lookout->sightings, lookout->sighting_count);
    size_t changes = compare(world, false);
    if (changes == 0 || !hw_events_reserve_many(world, changes) ||
        !hw_reserve(&world->allocator, &set->pairs, &set->pair_capacity, lookout->sighting_count,
                    sizeof(hw_pair)))
        return;
    compare(world, true);
    set->pair_count = lookout->sighting_count;
    for (uint32_t i = 0; i < set->pair_count; i++) set->pairs[i] = lookout->sightings[i].pair;
}

void hw_lookout_end_tick(hw_world *world) {
    const hw_follower_set *set = &world->state.followers;
    if ((set->may_be_watched || set->pair_count != 0) && hw_lookout_search(world))
        announce_changes(world);
}
