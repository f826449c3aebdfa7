/* The client's copy of the rope list. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

/* Above a world's own limits, and low enough that no size overflows. */
#define MAX_ROPE_SLOTS (1u << 22)
#define MAX_LINKS (1u << 20)

bool hwc_make_slot(void *items, uint32_t *slots, uint32_t index, size_t item_size) {
    if (index < *slots) return true;
    uint32_t wanted = index + index / 2 + 1;
    char *array;
    memcpy(&array, items, sizeof array);
    array = realloc(array, wanted * item_size);
    if (!array) return false;
    memset(array + *slots * item_size, 0, (wanted - *slots) * item_size);
    memcpy(items, &array, sizeof array);
    *slots = wanted;
    return true;
}

static bool enter(hwc_client *client, const hawser_Listing *listing) {
    if (!hwc_make_slot(&client->ropes, &client->rope_slots, listing->rope.index,
                       sizeof *client->ropes))
        return false;
    hwc_rope *rope = &client->ropes[listing->rope.index];
    if (rope->listing.since == listing->since) return true;
    client->rope_count -= rope->frames != NULL;
    free(rope->frames);
    *rope = (hwc_rope){.listing = *listing};
    if (listing->rope.generation == 0) return true;
    rope->frames = calloc(client->frame_count, hwc_frame_size(rope));
    client->rope_count += rope->frames != NULL;
    return rope->frames != NULL;
}

void hwc_accept_roster(hwc_client *client, const hawser_Roster *roster) {
    for (pb_size_t index = 0; index < roster->listings_count; index++) {
        const hawser_Listing *listing = &roster->listings[index];
        if (listing->rope.index >= MAX_ROPE_SLOTS || listing->links > MAX_LINKS)
            hwc_end(client, HWC_FAILED, "the server listed an impossible rope");
        else if (!enter(client, listing))
            hwc_end(client, HWC_FAILED, "out of memory");
    }
    for (pb_size_t index = 0; index < roster->colliders_count; index++)
        hwc_accept_collider(client, &roster->colliders[index]);
    if (roster->version) client->roster = roster->version;
}

void hwc_free_ropes(hwc_client *client) {
    for (uint32_t index = 0; index < client->rope_slots; index++) free(client->ropes[index].frames);
    free(client->ropes);
}

const hwc_rope *hwc_rope_of(const hwc_client *client, hwc_rope_id id) {
    if (id.index >= client->rope_slots) return NULL;
    const hwc_rope *rope = &client->ropes[id.index];
    return rope->frames && rope->listing.rope.generation == id.generation ? rope : NULL;
}

uint32_t hwc_rope_count(const hwc_client *client) {
    return client->rope_count;
}

bool hwc_rope_next(const hwc_client *client, hwc_rope_id *rope) {
    for (uint64_t index = rope->generation ? rope->index + 1ull : 0; index < client->rope_slots;
         index++) {
        if (!client->ropes[index].frames) continue;
        *rope = (hwc_rope_id){(uint32_t)index, client->ropes[index].listing.rope.generation};
        return true;
    }
    return false;
}

bool hwc_rope_find(const hwc_client *client, const char *name, hwc_rope_id *rope) {
    for (hwc_rope_id id = {0}; name[0] && hwc_rope_next(client, &id);) {
        if (strcmp(client->ropes[id.index].listing.name, name) != 0) continue;
        *rope = id;
        return true;
    }
    return false;
}

bool hwc_rope_describe_sized(const hwc_client *client, hwc_rope_id rope, hwc_rope_info *info,
                             size_t size) {
    const hwc_rope *found = hwc_rope_of(client, rope);
    if (!found) return false;
    const hwc_frame *newest = hwc_newest_frame(client, found);
    hwc_rope_info current = {.links = found->listing.links,
                             .rest_length = found->listing.rest_length,
                             .radius = found->listing.radius,
                             .start_pinned = found->listing.start != hawser_End_Kind_FREE,
                             .end_pinned = found->listing.end != hawser_End_Kind_FREE,
                             .has_points = newest != NULL,
                             .tick = newest ? newest->tick : 0,
                             .asleep = newest && newest->rests};
    memcpy(current.name, found->listing.name, strnlen(found->listing.name, HWC_MAX_NAME));
    hwc_copy_out(info, size, &current, sizeof current);
    return true;
}
