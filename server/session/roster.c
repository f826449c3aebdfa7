#include "session/roster.h"

#include "base/memory.h"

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
    roster->revision = revision;
    roster->stale = roster->relist = false;
    return true;
}

bool hw_roster_read(const hw_roster *roster, hw_roster_reader *reader, hawser_Roster *message) {
    if (reader->known == roster->version) return false;
    if (reader->target == 0) reader->target = roster->version;
    message->listings_count = 0;
    message->version = 0;
    for (; reader->next < roster->count; reader->next++) {
        if (message->listings_count == HW_COUNT_OF(message->listings)) return true;
        const hawser_Listing *listing = &roster->listings[reader->next];
        if (listing->since > reader->known) message->listings[message->listings_count++] = *listing;
    }
    message->version = reader->target;
    *reader = (hw_roster_reader){.known = reader->target};
    return true;
}

void hw_roster_free(hw_roster *roster) {
    hw_release(NULL, roster->listings);
    *roster = (hw_roster){0};
}
