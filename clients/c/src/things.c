/* The client's copy of the list, in which each thing comes and goes at its tick. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

/* Above a world's own limits, and low enough that no size overflows. */
#define MAX_INDEX (1u << 22)
#define MAX_TRIANGLES (1u << 24)

static void destroy(hwc_thing **place) {
    hwc_thing *thing = *place;
    if (!thing) return;
    for (uint32_t index = 0; index < thing->frame_count; index++) free(thing->frames[index]);
    for (int index = 0; index < HWC_UNFINISHED_FRAMES; index++) free(thing->unfinished[index]);
    free(thing->tensions);
    free(thing->parts);
    hw_queue_free(&thing->corners);
    free(thing);
    *place = NULL;
}

void hwc_free_things(hwc_things *things) {
    for (uint32_t handle = 0; handle < things->handle_slots; handle++)
        destroy(&things->by_handle[handle]);
    for (int kind = 0; kind < HWC_KINDS; kind++) free(things->kinds[kind].handles);
    free(things->by_handle);
    hw_queue_free(&things->gone);
    *things = (hwc_things){0};
}

hwc_thing *hwc_thing_at(const hwc_client *client, uint32_t handle) {
    return handle < client->things.handle_slots ? client->things.by_handle[handle] : NULL;
}

/* A handle that is linked to may have gone to a later thing since. */
static const hwc_thing *elder_at(const hwc_client *client, uint32_t handle, uint64_t serial) {
    const hwc_thing *elder = hwc_thing_at(client, handle);
    return elder && elder->serial < serial ? elder : NULL;
}

const hwc_thing *hwc_parent_of(const hwc_client *client, const hwc_thing *thing) {
    const hwc_thing *parent = elder_at(client, thing->parent, thing->serial);
    return parent && parent->object.id.kind == HWC_ROPE ? parent : NULL;
}

static hwc_part part_in(const hawser_ShownPart *shown) {
    hawser_Quat turn = shown->has_rotation ? shown->rotation : (hawser_Quat){.w = 1};
    return (hwc_part){.shape = shown->shape,
                      .radius = shown->radius,
                      .length = shown->length,
                      .sizes = hwc_vector_in(shown->size),
                      .pose = {hwc_vector_in(shown->position), {turn.x, turn.y, turn.z, turn.w}}};
}

static bool describe(hwc_thing *thing, const hawser_Listing *listing) {
    const hawser_ShownProp *shown = &listing->prop;
    hwc_part *parts = shown->parts_count ? malloc(shown->parts_count * sizeof *parts) : NULL;
    if (shown->parts_count && !parts) return false;
    for (pb_size_t index = 0; index < shown->parts_count; index++)
        parts[index] = part_in(&shown->parts[index]);
    free(thing->parts);
    thing->parts = parts;
    thing->rope = listing->rope;
    thing->prop = (hwc_prop_info){.variety = shown->variety,
                                  .parts = shown->parts_count,
                                  .triangles = shown->triangles,
                                  .radius = shown->radius,
                                  .holder = shown->holder,
                                  .rope = {shown->rope.index, shown->rope.generation},
                                  .base = hwc_object_in(&shown->base).id};
    return true;
}

static bool enter(hwc_client *client, const hawser_Listing *listing) {
    hwc_things *things = &client->things;
    hwc_object object = hwc_object_in(&listing->object);
    uint32_t **handles = &things->kinds[object.id.kind].handles;
    if (!hwc_make_slot(&things->by_handle, &things->handle_slots, listing->handle,
                       sizeof(hwc_thing *)) ||
        !hwc_make_slot(handles, &things->kinds[object.id.kind].slots, object.id.index,
                       sizeof **handles))
        return false;
    hwc_thing **place = &things->by_handle[listing->handle];
    if (*place && memcmp(&(*place)->object.id, &object.id, sizeof object.id) == 0)
        return describe(*place, listing);
    destroy(place);
    hwc_thing *thing = *place = calloc(1, sizeof *thing);
    if (!thing) return false;
    thing->object = object;
    thing->serial = ++things->serial;
    thing->first_tick = listing->first_tick;
    thing->parent = listing->parent;
    thing->previous = (*handles)[object.id.index];
    (*handles)[object.id.index] = listing->handle;
    const hwc_thing *parent = hwc_parent_of(client, thing);
    if (parent) thing->lag = parent->lag;
    return describe(thing, listing);
}

static bool retire(hwc_client *client, const hawser_Listing *listing) {
    hwc_thing *thing = hwc_thing_at(client, listing->handle);
    if (!thing || thing->end_tick != 0) return true;
    thing->end_tick = listing->end_tick;
    return hw_queue_push(&client->things.gone, &listing->handle, sizeof listing->handle);
}

void hwc_accept_listing(hwc_client *client, const hawser_Listing *listing) {
    uint32_t kind = (uint32_t)listing->object.kind;
    bool is_gone = listing->end_tick != 0;
    if (listing->handle == 0 || listing->handle >= HW_MAX_HANDLES ||
        listing->object.index >= MAX_INDEX || listing->rope.links > HW_CORD_MAX_LINKS ||
        listing->prop.triangles > MAX_TRIANGLES || (!is_gone && listing->object.generation == 0))
        hwc_end(client, HWC_FAILED, "the server listed an impossible thing");
    else if (!is_gone && (kind == 0 || kind >= HWC_KINDS)) /* of a later release */
        return;
    else if (!(is_gone ? retire : enter)(client, listing))
        hwc_end(client, HWC_FAILED, "out of memory");
}

static bool has_timeline(const hwc_client *client) {
    return !client->def.newest_only && client->timeline.started;
}

/* What is removed while the world is paused at tick 0 ends at 1, since 0 means that it has not. */
static bool has_gone(const hwc_client *client, const hwc_thing *thing) {
    if (thing->end_tick <= 1) return thing->end_tick == 1;
    return !has_timeline(client) || hwc_drawn_tick(client, thing) > (double)(thing->end_tick - 1);
}

static bool is_drawn(const hwc_client *client, const hwc_thing *thing) {
    bool has_come = thing->first_tick == 0 || !has_timeline(client) ||
                    hwc_drawn_tick(client, thing) > (double)(thing->first_tick - 1);
    return has_come && !has_gone(client, thing);
}

void hwc_forget_the_gone(hwc_client *client) {
    hwc_things *things = &client->things;
    for (uint32_t handle; things->gone.size > 0; hw_queue_drop(&things->gone, sizeof handle)) {
        memcpy(&handle, hw_queue_front(&things->gone), sizeof handle);
        const hwc_thing *thing = things->by_handle[handle];
        if (!thing || thing->end_tick == 0) continue;
        if (!has_gone(client, thing)) return;
        destroy(&things->by_handle[handle]);
    }
}

/* Those that have had an index, from the last one back. Start with NULL. */
static const hwc_thing *next_at(const hwc_client *client, hwc_id id, const hwc_thing *later) {
    if (id.kind >= HWC_KINDS || id.index >= client->things.kinds[id.kind].slots) return NULL;
    const hwc_thing *thing =
        later ? elder_at(client, later->previous, later->serial)
              : hwc_thing_at(client, client->things.kinds[id.kind].handles[id.index]);
    return thing && thing->object.id.kind == id.kind && thing->object.id.index == id.index ? thing
                                                                                           : NULL;
}

const hwc_thing *hwc_thing_of(const hwc_client *client, hwc_id id) {
    const hwc_thing *thing = next_at(client, id, NULL);
    while (thing && (thing->object.id.generation != id.generation || has_gone(client, thing)))
        thing = next_at(client, id, thing);
    return thing;
}

bool hwc_prop_next(const hwc_client *client, hwc_id *prop) {
    if (prop->kind >= HWC_KINDS || prop->index >= client->things.kinds[prop->kind].slots)
        return false;
    hwc_id at = {prop->kind, prop->generation ? prop->index + 1 : 0, 0};
    for (; at.index < client->things.kinds[at.kind].slots; at.index++) {
        for (const hwc_thing *thing = NULL; (thing = next_at(client, at, thing));) {
            if (!is_drawn(client, thing)) continue;
            *prop = thing->object.id;
            return true;
        }
    }
    return false;
}

uint32_t hwc_prop_count(const hwc_client *client, uint32_t kind) {
    uint32_t count = 0;
    for (hwc_id id = {.kind = kind}; hwc_prop_next(client, &id);) count++;
    return count;
}

bool hwc_prop_find(const hwc_client *client, uint32_t kind, const char *name, hwc_id *prop) {
    for (hwc_id id = {.kind = kind}; name[0] && hwc_prop_next(client, &id);) {
        const hwc_thing *thing = hwc_thing_of(client, id);
        if (thing == NULL || strcmp(thing->object.name, name) != 0) continue;
        *prop = id;
        return true;
    }
    return false;
}
