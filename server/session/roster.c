#include "session/roster.h"

#include "base/memory.h"
#include "replay/fixtures.h"
#include "replay/shown.h"
#include "session/trail.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Until then a client may still be drawing what had the handle. */
#define HANDLE_REST 12.0 /* s */

void hw_roster_touch(hw_roster *roster, uint32_t handle) {
    hw_thing *things = roster->things, *thing = &things[handle];
    if (thing->version != 0) {
        *(thing->older ? &things[thing->older].newer : &roster->oldest) = thing->newer;
        *(thing->newer ? &things[thing->newer].older : &roster->newest) = thing->older;
    }
    thing->older = roster->newest;
    thing->newer = 0;
    *(roster->newest ? &things[roster->newest].newer : &roster->oldest) = handle;
    roster->newest = handle;
    thing->version = ++roster->version;
}

uint32_t hw_roster_after(const hw_roster *roster, hw_bookmark bookmark) {
    const hw_thing *things = roster->things;
    if (bookmark.version == 0) return roster->oldest;
    if (things[bookmark.handle].version == bookmark.version) return things[bookmark.handle].newer;
    uint32_t next = 0;
    for (uint32_t at = roster->newest; at && things[at].version > bookmark.version;
         at = things[at].older)
        next = at;
    return next;
}

static void relist(hw_roster *roster, uint32_t handle) {
    hw_roster_touch(roster, handle);
    roster->things[handle].listed = roster->version;
}

static void note_digest(hw_roster *roster, uint32_t handle, uint64_t digest) {
    if (roster->things[handle].listing_digest == digest) return;
    roster->things[handle].listing_digest = digest;
    relist(roster, handle);
}

static hawser_ShownRope show_rope(const hw_thing *thing, const hw_rope_info *info) {
    const hw_weave *weave = &info->weave;
    return (hawser_ShownRope){.links = thing->plain.links,
                              .rest_length = thing->plain.rest_length,
                              .radius = info->radius,
                              .start = (hawser_End_Kind)info->start_kind,
                              .end = (hawser_End_Kind)info->end_kind,
                              .has_weave = weave->net.generation != 0,
                              .weave = {weave->net.index, weave->net.generation, weave->rows,
                                        weave->columns, weave->is_column, weave->line,
                                        weave->spacing, weave->areal_density > 0},
                              .rises = info->gravity_scale < 0};
}

void hw_roster_note_rope(hw_roster *roster, const hw_view *view, uint32_t handle,
                         const hw_rope_info *info) {
    uint64_t fixtures =
        hw_digest_fixtures(view->world(view->source), hw_rope_of(roster->things[handle].ref));
    const double shown[] = {info->radius, info->start_kind, info->end_kind, info->gravity_scale < 0,
                            info->weave.net.generation};
    note_digest(roster, handle, (XXH3_64bits(shown, sizeof shown) ^ fixtures) | 1);
}

void hw_roster_note_prop(hw_roster *roster, uint32_t handle, const hw_prop *prop) {
    const hw_ref bonds[] = {prop->rope, prop->base};
    note_digest(roster, handle, XXH3_64bits(bonds, sizeof bonds) | 1);
}

bool hw_roster_show(const hw_roster *roster, const hw_view *view, uint32_t handle,
                    hawser_Listing *listing) {
    const hw_thing *thing = &roster->things[handle];
    listing->handle = handle;
    listing->end_tick = thing->end_tick;
    if (thing->end_tick != 0) return true;
    listing->first_tick = thing->first_tick;
    if (thing->ref.kind != HW_OBJECT_ROPE) return hw_show_prop(view, thing->ref, listing);

    hw_rope_info info = {.size = sizeof info};
    if (view->describe(view->source, hw_rope_of(thing->ref), &info) != HW_OK) return false;
    listing->has_object = listing->has_rope =
        hw_show_object(&listing->object, thing->ref, info.name);
    listing->rope = show_rope(thing, &info);
    hw_show_fixtures(view->world(view->source), hw_rope_of(thing->ref), &listing->rope);
    if (thing->parent && roster->things[thing->parent].born < thing->born)
        listing->parent = thing->parent;
    return true;
}

static void release_extras(hw_thing *thing) {
    free(thing->rest);
    hw_trail_free(thing->trail);
    thing->rest = NULL;
    thing->trail = NULL;
}

static void retire(hw_roster *roster, uint32_t *handle, uint64_t tick) {
    if (*handle == 0) return;
    hw_thing *thing = &roster->things[*handle];
    release_extras(thing);
    thing->end_tick = tick > 0 ? tick : 1;
    relist(roster, *handle);
    *(roster->first_gone ? &roster->things[roster->last_gone].next_gone : &roster->first_gone) =
        *handle;
    roster->last_gone = *handle;
    *handle = 0;
}

/* A handle serves again only once no client can take its new records for the old thing's. */
static uint32_t take_handle(hw_roster *roster, const hw_view *view) {
    uint32_t handle = roster->first_gone;
    const hw_thing *gone = handle ? &roster->things[handle] : NULL;
    if (gone && gone->version <= roster->settled &&
        (double)(view->tick(view->source) - gone->end_tick) > HANDLE_REST * view->tick_rate) {
        roster->first_gone = gone->next_gone;
        return handle;
    }
    handle = roster->count > 0 ? roster->count : 1;
    if (handle == HW_MAX_HANDLES ||
        !hw_reserve(NULL, &roster->things, &roster->capacity, handle + 1, sizeof(hw_thing)))
        return 0;
    roster->things[0] = roster->things[handle] = (hw_thing){0};
    roster->count = handle + 1;
    return handle;
}

static uint32_t enter(hw_roster *roster, const hw_view *view, hw_ref ref) {
    uint32_t handle = take_handle(roster, view);
    if (handle == 0) return 0;
    hw_thing *thing = &roster->things[handle];
    *thing = (hw_thing){.ref = ref,
                        .first_tick = roster->has_begun ? view->tick(view->source) : 0,
                        .version = thing->version,
                        .older = thing->older,
                        .newer = thing->newer};
    if (ref.kind == HW_OBJECT_ROPE) {
        hw_rope_info info = {.size = sizeof info};
        (void)view->describe(view->source, hw_rope_of(ref), &info);
        thing->plain = (hw_plain_layout){info.links, info.rest_length};
        hw_cord cord;
        roster->scratch.count = 0;
        if (view->cord(view->source, hw_rope_of(ref), &roster->scratch, &cord))
            thing->home = hw_cord_home(&cord);
        hw_roster_note_rope(roster, view, handle, &info);
    } else {
        hw_prop prop = {0};
        (void)view->describe_prop(view->source, ref, &prop);
        thing->triangles = prop.triangles;
        hw_roster_note_prop(roster, handle, &prop);
    }
    thing->born = thing->version;
    return handle;
}

static bool refresh_kind(hw_roster *roster, const hw_view *view, hw_object_kind kind) {
    uint64_t tick = view->tick(view->source);
    uint32_t **handles = &roster->kinds[kind].handles, *count = &roster->kinds[kind].count;
    uint32_t index = 0;
    for (hw_ref ref = {.kind = kind}; hw_view_next(view, &ref); index++) {
        if (!hw_reserve(NULL, handles, &roster->kinds[kind].capacity, (size_t)ref.index + 1,
                        sizeof **handles))
            return false;
        while (*count <= ref.index) (*handles)[(*count)++] = 0;
        for (; index < ref.index; index++) retire(roster, *handles + index, tick);
        if (hw_roster_find(roster, ref) != 0) continue;
        retire(roster, *handles + index, tick);
        (*handles)[index] = enter(roster, view, ref);
        if ((*handles)[index] == 0) return false;
    }
    for (; index < *count; index++) retire(roster, *handles + index, tick);
    return true;
}

bool hw_roster_refresh(hw_roster *roster, const hw_view *view) {
    uint64_t revision = view->revision(view->source);
    /* Grabs come and go without a new revision. */
    if (roster->is_fresh && revision == roster->revision)
        return roster->is_fresh = refresh_kind(roster, view, HW_OBJECT_GRAB);
    roster->is_fresh = false;
    for (int kind = HW_OBJECT_ROPE; kind < HW_OBJECT_KINDS; kind++)
        if (!refresh_kind(roster, view, (hw_object_kind)kind)) return false;
    roster->revision = revision;
    return roster->is_fresh = roster->has_begun = true;
}

uint32_t hw_roster_find(const hw_roster *roster, hw_ref ref) {
    if ((unsigned)ref.kind >= HW_OBJECT_KINDS || ref.index >= roster->kinds[ref.kind].count)
        return 0;
    uint32_t handle = roster->kinds[ref.kind].handles[ref.index];
    return handle && roster->things[handle].ref.generation == ref.generation ? handle : 0;
}

static bool changes_shape(hw_event_type type) {
    return type == HW_EVENT_CUT || type == HW_EVENT_BROKE || type == HW_EVENT_STRETCH_REMOVED ||
           type == HW_EVENT_JOINED || type == HW_EVENT_LIT || type == HW_EVENT_TELEPORTED;
}

void hw_roster_note_event(hw_roster *roster, const hw_event *event) {
    uint32_t handle = hw_roster_find(roster, hw_ref_of(&event->subject));
    if (handle == 0) return;
    hw_thing *thing = &roster->things[handle];
    thing->had_event = true;
    if (!changes_shape(event->type)) return;
    thing->edited = event->tick + 1;
    uint32_t piece = hw_roster_find(roster, hw_ref_of(&event->other));
    if (piece == 0 || event->other.kind != HW_OBJECT_ROPE || roster->things[piece].parent != 0)
        return;
    roster->things[piece].parent = handle;
    roster->things[piece].sibling = thing->heir;
    thing->heir = piece;
}

void hw_roster_free(hw_roster *roster) {
    for (uint32_t handle = 1; handle < roster->count; handle++)
        release_extras(&roster->things[handle]);
    for (int kind = 0; kind < HW_OBJECT_KINDS; kind++)
        hw_release(NULL, roster->kinds[kind].handles);
    hw_cord_buffer_free(&roster->scratch);
    hw_release(NULL, roster->things);
    *roster = (hw_roster){0};
}
