/* The edits that part a rope: a cut, the removal of a stretch, and lighting it. */
#include "base/error.h"
#include "world/edits/edits.h"
#include "world/edits/let_go.h"
#include "world/holds.h"
#include "world/slots.h"
#include "world/validate.h"
#include "world/wake.h"

#include <stdio.h>
#include <string.h>

/* The bytes of a name before any "~N". */
static size_t stem_size(const char *name) {
    size_t size = strlen(name), stem = size;
    while (stem > 0 && name[stem - 1] >= '0' && name[stem - 1] <= '9') stem--;
    return stem > 1 && stem < size && name[stem - 1] == '~' ? stem - 1 : size;
}

static void number_name(const char *parent, uint32_t number, char name[HW_MAX_NAME + 1]) {
    char suffix[16];
    size_t suffix_size = (size_t)snprintf(suffix, sizeof suffix, "~%lu", (unsigned long)number);
    size_t size = stem_size(parent);
    if (size > HW_MAX_NAME - suffix_size) size = HW_MAX_NAME - suffix_size;
    while (((unsigned char)parent[size] & 0xc0) == 0x80) size--; /* not inside a character */
    memset(name, 0, HW_MAX_NAME + 1);
    memcpy(name, parent, size);
    memcpy(name + size, suffix, suffix_size + 1);
}

static hw_status name_piece(const hw_draft *draft, hw_draft *piece, const char *given) {
    char *name = piece->record.name;
    if (given != NULL && given[0] != '\0') return hw_name_read(name, given, &draft->world->error);
    if (draft->record.name[0] == '\0') return HW_OK;
    uint32_t number = 0;
    do {
        number_name(draft->record.name, ++number, name);
    } while (hw_state_rope_named(&draft->world->state, name) != NULL);
    return HW_OK;
}

/* A hold or a load must keep some rope on each side. So the cut gives way, and at the very spot it
 * goes beyond. A bare end within the shortest link is what `row` then gets. */
static hw_status find_spot(hw_draft *draft, double distance, const char *field, uint32_t *row) {
    const hw_draft_row *link = &draft->rows[hw_draft_link_at(draft, distance)];
    double shortest = hw_draft_shortest(draft);
    if (!hw_row_is_bare(link)) distance = most(distance, link->distance + shortest);
    if (!hw_row_is_bare(link + 1)) distance = least(distance, link[1].distance - shortest);
    distance = within(distance, link->distance, link[1].distance);
    HW_TRY(hw_draft_particle_at(draft, distance, row));
    if (hw_row_is_bare(&draft->rows[*row])) return HW_OK;
    return hw_fail(&draft->world->error, HW_LIMIT, field,
                   "rope \"%s\" has too little free length at %g m to part there",
                   draft->record.name, distance);
}

typedef struct parting {
    uint32_t last_kept, first_of_piece;
    const char *name;
    double burn; /* of the two new ends */
    hw_event event;
} parting;

static hw_status commit_both(hw_draft *draft, hw_draft *piece, parting how) {
    hw_world *world = draft->world;
    draft->record.overloaded_ticks = 0;
    HW_TRY(hw_draft_copy_tail(draft, how.first_of_piece, piece));
    HW_TRY(name_piece(draft, piece, how.name));
    hw_draft_keep(draft, 0, how.last_kept);
    draft->record.end_burn = piece->record.start_burn = how.burn;
    HW_TRY(hw_draft_commit(draft, piece));

    hw_event event = hw_edit_event(draft, how.event.type, how.last_kept);
    event.other = hw_rope_object(&world->state, hw_draft_rope(piece));
    event.force = how.event.force;
    hw_events_push(world, event);
    if (event.type != HW_EVENT_BROKE)
        world->created.rope = hw_id_of(&world->state, hw_draft_rope(piece));
    return HW_OK;
}

static hw_status split(hw_draft *draft, parting how) {
    hw_draft piece = {0};
    hw_status status = commit_both(draft, &piece, how);
    hw_draft_release(&piece);
    return status;
}

static hw_status split_at(hw_draft *draft, double distance, parting how) {
    HW_TRY(find_spot(draft, distance, "distance", &how.last_kept));
    if (how.last_kept == 0 || how.last_kept == draft->record.links) {
        return hw_fail(&draft->world->error, HW_INVALID, "distance",
                       "rope \"%s\" already ends within %.3g m of distance %g", draft->record.name,
                       hw_draft_shortest(draft), distance);
    }
    how.first_of_piece = how.last_kept;
    return split(draft, how);
}

hw_status hw_edit_part(hw_draft *draft, double distance, hw_event event) {
    return split_at(draft, distance, (parting){.event = event});
}

hw_status hw_edit_cut(hw_draft *draft, const hw_cut *cut) {
    double distance = cut->distance;
    HW_TRY(hw_edit_distance(draft, HW_PLACE_ALONG, "distance", &distance));
    return split_at(draft, distance, (parting){.name = cut->name, .event.type = HW_EVENT_CUT});
}

hw_status hw_edit_consume(hw_draft *draft, hw_event_type type) {
    hw_world *world = draft->world;
    hw_rope *rope = hw_draft_rope(draft);
    /* Each hold, the load at each end, and the rope twice. */
    if (!hw_events_reserve_many(world, hw_holds_count(&world->state, rope) + 4))
        return hw_fail_memory(&world->error);
    if (rope->start_mass > 0) hw_events_push(world, hw_edit_event(draft, HW_EVENT_UNTIED, 0));
    while (rope->first_hold != 0)
        hw_hold_let_go(world, hw_state_hold(&world->state, rope->first_hold));
    if (rope->end_mass > 0)
        hw_events_push(world, hw_edit_event(draft, HW_EVENT_UNTIED, draft->record.links));
    hw_events_push(world, hw_edit_event(draft, type, 0));
    hw_events_add(world, HW_EVENT_REMOVED, rope);
    hw_wake_near_rope(world, rope);
    hw_slots_vacate(&world->state, rope, &world->allocator);
    world->revision++;
    return HW_OK;
}

hw_status hw_edit_remove_stretch(hw_draft *draft, const hw_remove_stretch *stretch) {
    hw_error *error = &draft->world->error;
    double from = stretch->from, to = stretch->to, shortest = hw_draft_shortest(draft);
    HW_TRY(hw_edit_distance(draft, HW_PLACE_ALONG, "from", &from));
    HW_TRY(hw_edit_distance(draft, HW_PLACE_ALONG, "to", &to));
    if (to - from < 2 * shortest) {
        return hw_fail(error, HW_INVALID, "to", "to must be at least %.3g m beyond from",
                       2 * shortest);
    }
    draft->withdraws = true;
    parting how = {.name = stretch->name, .event.type = HW_EVENT_STRETCH_REMOVED};
    if (from >= shortest) HW_TRY(find_spot(draft, from, "from", &how.last_kept));
    how.first_of_piece = draft->record.links;
    if (to <= draft->record.length - shortest) {
        /* The first spot is an end now, so that the second cannot move it. */
        double load = draft->rows[how.last_kept].load;
        draft->rows[how.last_kept].load = 1;
        HW_TRY(find_spot(draft, most(to, draft->rows[how.last_kept].distance), "to",
                         &how.first_of_piece));
        draft->rows[how.last_kept].load = load;
    }
    bool keeps_start = how.last_kept > 0, keeps_end = how.first_of_piece < draft->record.links;
    if (keeps_start && keeps_end) return split(draft, how);
    if (!keeps_start && !keeps_end) return hw_edit_consume(draft, how.event.type);

    hw_draft_keep(draft, keeps_start ? 0 : how.first_of_piece,
                  keeps_start ? how.last_kept : draft->record.links);
    HW_TRY(hw_draft_commit(draft, NULL));
    hw_events_push(draft->world, hw_edit_event(draft, how.event.type, how.last_kept));
    return HW_OK;
}

hw_status hw_edit_burn(hw_draft *draft, const hw_burn *burn) {
    hw_error *error = &draft->world->error;
    double distance = burn->distance, shortest = hw_draft_shortest(draft);
    HW_TRY(hw_check_range(burn->speed, 0, HW_MAX_SPEED, "speed", "m/s", error));
    HW_TRY(hw_edit_distance(draft, burn->place, "distance", &distance));
    bool at_start = distance < draft->record.length / 2;
    if (least(distance, draft->record.length - distance) >= 2 * shortest) {
        if (burn->speed == 0)
            return hw_fail(error, HW_INVALID, "speed", "a fire is put out at an end of its rope");
        parting how = {.name = burn->name, .burn = burn->speed, .event.type = HW_EVENT_LIT};
        return split_at(draft, distance, how);
    }
    *(at_start ? &draft->record.start_burn : &draft->record.end_burn) = burn->speed;
    HW_TRY(hw_draft_commit(draft, NULL));
    hw_events_push(draft->world,
                   hw_edit_event(draft, burn->speed > 0 ? HW_EVENT_LIT : HW_EVENT_PUT_OUT,
                                 at_start ? 0 : draft->record.links));
    return HW_OK;
}
