#include "session/roster.h"

#include "base/memory.h"
#include "replay/shown_collider.h"

#include <string.h>

static bool is_same_rope(const hawser_Listing *first, const hawser_Listing *second) {
    return first->rope.generation == second->rope.generation && first->links == second->links &&
           first->rest_length == second->rest_length && first->radius == second->radius &&
           first->start == second->start && first->end == second->end &&
           strcmp(first->name, second->name) == 0;
}

static hawser_Listing vacancy(uint32_t index) {
    return (hawser_Listing){.has_rope = true, .rope.index = index};
}

static hawser_Listing listing_of(const hw_view *view, hw_rope_id rope) {
    hawser_Listing listing = vacancy(rope.index);
    hw_rope_info info = {.size = sizeof info};
    if (view->describe(view->source, rope, &info) != HW_OK) return listing;
    listing.rope.generation = rope.generation;
    memcpy(listing.name, info.name, sizeof listing.name - 1);
    listing.links = info.links;
    listing.rest_length = info.rest_length;
    listing.radius = info.radius;
    listing.start = (hawser_End_Kind)info.start_kind;
    listing.end = (hawser_End_Kind)info.end_kind;
    return listing;
}

static void enter(hw_roster *roster, hawser_Listing listing, uint64_t version) {
    hawser_Listing *entry = &roster->listings[listing.rope.index];
    bool relisted = roster->relist && listing.rope.generation != 0;
    if (!relisted && is_same_rope(entry, &listing)) return;
    *entry = listing;
    entry->since = roster->version = version;
}

static bool extend(hw_roster *roster, size_t count) {
    if (!hw_reserve(NULL, &roster->listings, &roster->capacity, count, sizeof *roster->listings))
        return false;
    for (; roster->count < count; roster->count++)
        roster->listings[roster->count] = vacancy(roster->count);
    return true;
}

static bool is_same_collider(const hawser_ShownCollider *first,
                             const hawser_ShownCollider *second) {
    return first->generation == second->generation && first->shape == second->shape &&
           first->radius == second->radius && first->length == second->length &&
           first->size_x == second->size_x && first->size_y == second->size_y &&
           first->size_z == second->size_z && first->triangles == second->triangles &&
           strcmp(first->name, second->name) == 0;
}

static void enter_collider(hw_roster *roster, hawser_ShownCollider shown, uint64_t version) {
    hawser_ColliderListing *entry = &roster->colliders[shown.index];
    bool relisted = roster->relist && shown.generation != 0;
    if (!relisted && is_same_collider(&entry->collider, &shown)) return;
    *entry = (hawser_ColliderListing){.has_collider = true, .collider = shown, .since = version};
    roster->version = version;
}

static bool refresh_colliders(hw_roster *roster, const hw_view *view, uint64_t version) {
    uint32_t index = 0;
    for (hw_collider_id id = {0}; view->next_collider(view->source, &id); index++) {
        if (!hw_reserve(NULL, &roster->colliders, &roster->collider_capacity, (size_t)id.index + 1,
                        sizeof *roster->colliders))
            return false;
        while (roster->collider_count <= id.index)
            roster->colliders[roster->collider_count++] = (hawser_ColliderListing){0};
        for (; index < id.index; index++)
            enter_collider(roster, (hawser_ShownCollider){.index = index}, version);
        enter_collider(roster, hw_show_collider(view, id), version);
    }
    for (; index < roster->collider_count; index++)
        enter_collider(roster, (hawser_ShownCollider){.index = index}, version);
    return true;
}

bool hw_roster_refresh(hw_roster *roster, const hw_view *view) {
    uint64_t revision = view->revision(view->source), version = roster->version + 1;
    if (roster->version == 0) roster->relist = true;
    if (!roster->stale && !roster->relist && revision == roster->revision) return true;
    roster->stale = true;
    if (roster->relist) roster->version = version;

    uint32_t index = 0;
    for (hw_rope_id rope = {0}; view->next(view->source, &rope); index++) {
        if (!extend(roster, (size_t)rope.index + 1)) return false;
        for (; index < rope.index; index++) enter(roster, vacancy(index), version);
        enter(roster, listing_of(view, rope), version);
    }
    for (; index < roster->count; index++) enter(roster, vacancy(index), version);
    if (!refresh_colliders(roster, view, version)) return false;
    roster->revision = revision;
    roster->stale = roster->relist = false;
    return true;
}

bool hw_roster_read(const hw_roster *roster, hw_roster_reader *reader, hawser_Roster *message) {
    if (reader->known == roster->version) return false;
    if (reader->target == 0) reader->target = roster->version;
    message->listings_count = message->colliders_count = 0;
    message->version = 0;
    for (; reader->next < roster->count; reader->next++) {
        if (message->listings_count == HW_COUNT_OF(message->listings)) return true;
        const hawser_Listing *listing = &roster->listings[reader->next];
        if (listing->since > reader->known) message->listings[message->listings_count++] = *listing;
    }
    for (; reader->next_collider < roster->collider_count; reader->next_collider++) {
        if (message->colliders_count == HW_COUNT_OF(message->colliders)) return true;
        const hawser_ColliderListing *listing = &roster->colliders[reader->next_collider];
        if (listing->since > reader->known)
            message->colliders[message->colliders_count++] = *listing;
    }
    message->version = reader->target;
    *reader = (hw_roster_reader){.known = reader->target};
    return true;
}

void hw_roster_free(hw_roster *roster) {
    hw_release(NULL, roster->listings);
    hw_release(NULL, roster->colliders);
    *roster = (hw_roster){0};
}
