/* The client's copy of the collider list, with the triangles of meshes and height fields. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

/* Above a world's own limits, and low enough that no size overflows. */
#define MAX_COLLIDER_SLOTS (1u << 22)
#define MAX_TRIANGLES (1u << 24)

#define TRIANGLE_BYTES (3 * sizeof(hwc_vec3))

static void vacate(hwc_collider *collider) {
    free(collider->keys);
    hw_queue_free(&collider->corners);
}

static bool enter(hwc_client *client, const hawser_ColliderListing *listing) {
    if (!hwc_make_slot(&client->colliders, &client->collider_slots, listing->collider.index,
                       sizeof *client->colliders))
        return false;
    hwc_collider *collider = &client->colliders[listing->collider.index];
    if (collider->listing.since == listing->since) return true;
    client->collider_count -= collider->keys != NULL;
    vacate(collider);
    *collider = (hwc_collider){.listing = *listing};
    if (listing->collider.generation == 0) return true;
    collider->keys = calloc(client->frame_count, sizeof *collider->keys);
    client->collider_count += collider->keys != NULL;
    return collider->keys != NULL;
}

void hwc_accept_collider(hwc_client *client, const hawser_ColliderListing *listing) {
    if (listing->collider.index >= MAX_COLLIDER_SLOTS ||
        listing->collider.triangles > MAX_TRIANGLES)
        hwc_end(client, HWC_FAILED, "the server listed an impossible collider");
    else if (!enter(client, listing))
        hwc_end(client, HWC_FAILED, "out of memory");
}

static uint32_t triangles_held(const hwc_collider *collider) {
    return (uint32_t)(collider->corners.size / TRIANGLE_BYTES);
}

void hwc_accept_triangles(hwc_client *client, const hawser_Triangles *message) {
    double corners[9 * HW_PIECE_MAX_TRIANGLES];
    uint32_t count = 0;
    hwc_collider *collider =
        message->collider < client->collider_slots ? &client->colliders[message->collider] : NULL;
    if (!collider || !hw_piece_decode(message->piece.bytes, message->piece.size, corners, &count) ||
        triangles_held(collider) + count > collider->listing.collider.triangles)
        hwc_end(client, HWC_FAILED, "the server sent impossible triangles");
    else if (!hw_queue_push(&collider->corners, corners, count * TRIANGLE_BYTES))
        hwc_end(client, HWC_FAILED, "out of memory");
}

void hwc_free_colliders(hwc_client *client) {
    for (uint32_t index = 0; index < client->collider_slots; index++)
        vacate(&client->colliders[index]);
    free(client->colliders);
}

const hwc_collider *hwc_collider_of(const hwc_client *client, hwc_collider_id id) {
    if (id.index >= client->collider_slots) return NULL;
    const hwc_collider *collider = &client->colliders[id.index];
    return collider->keys && collider->listing.collider.generation == id.generation ? collider
                                                                                    : NULL;
}

uint32_t hwc_collider_count(const hwc_client *client) {
    return client->collider_count;
}

bool hwc_collider_next(const hwc_client *client, hwc_collider_id *collider) {
    for (uint64_t index = collider->generation ? collider->index + 1ull : 0;
         index < client->collider_slots; index++) {
        const hwc_collider *slot = &client->colliders[index];
        if (!slot->keys) continue;
        *collider = (hwc_collider_id){(uint32_t)index, slot->listing.collider.generation};
        return true;
    }
    return false;
}

bool hwc_collider_find(const hwc_client *client, const char *name, hwc_collider_id *collider) {
    for (hwc_collider_id id = {0}; name[0] && hwc_collider_next(client, &id);) {
        if (strcmp(client->colliders[id.index].listing.collider.name, name) != 0) continue;
        *collider = id;
        return true;
    }
    return false;
}

bool hwc_collider_describe_sized(const hwc_client *client, hwc_collider_id collider,
                                 hwc_collider_info *info, size_t size) {
    const hwc_collider *found = hwc_collider_of(client, collider);
    if (!found) return false;
    const hawser_ShownCollider *shown = &found->listing.collider;
    const hwc_key *newest = found->key_count > 0 ? &found->keys[found->key_count - 1] : NULL;
    hwc_collider_info current = {.shape = shown->shape,
                                 .radius = shown->radius,
                                 .length = shown->length,
                                 .sizes = {shown->size_x, shown->size_y, shown->size_z},
                                 .triangles = shown->triangles,
                                 .triangles_received = triangles_held(found),
                                 .has_pose = newest != NULL,
                                 .at_rest = newest && newest->rests,
                                 .tick = newest ? newest->tick : 0};
    memcpy(current.name, shown->name, strnlen(shown->name, HWC_MAX_NAME));
    hwc_copy_out(info, size, &current, sizeof current);
    return true;
}

uint32_t hwc_collider_triangles(const hwc_client *client, hwc_collider_id collider, uint32_t first,
                                hwc_vec3 *corners, uint32_t capacity) {
    const hwc_collider *found = hwc_collider_of(client, collider);
    if (!found || first >= triangles_held(found) || capacity == 0) return 0;
    uint32_t left = triangles_held(found) - first, count = left < capacity ? left : capacity;
    memcpy(corners, hw_queue_front(&found->corners) + first * TRIANGLE_BYTES,
           count * TRIANGLE_BYTES);
    return count;
}
