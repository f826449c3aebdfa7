/* An impulse on a point of a rope or of a body. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/bodies/heft.h"
#include "world/bounds.h"
#include "world/edits/edits.h"
#include "world/validate.h"

hw_status hw_edit_strike_body(hw_world *world, const hw_impulse *blow) {
    if (blow->rope.generation != 0)
        return hw_fail(&world->error, HW_INVALID, "body", "give either rope or body, not both");
    hw_push_body push = {.body = blow->body,
                         .impulse = blow->impulse,
                         .at_offset = vec3_length(blow->offset) != 0,
                         .offset = blow->offset};
    return hw_world_push_body(world, &push);
}

/* The two particles beside the point share as a lever does. A spread adds the others by mass. */
static double weight_of(const hw_draft *draft, uint32_t row, double distance, double spread) {
    const hw_draft_row *at = &draft->rows[row];
    double beyond = distance - at->distance;
    bool has_link = beyond < 0 ? row > 0 : row < draft->record.links;
    double link = has_link ? __builtin_fabs(at[beyond < 0 ? -1 : 1].distance - at->distance) : 0;
    double width = most(most(spread, link), 1e-9);
    double share = most(1 - __builtin_fabs(beyond) / width, 0);
    return spread > 0 ? share * hw_draft_mass(draft, row) : share;
}

/* The body or the knot that holds this row, unless it is the game's; or NULL. */
static hw_body *bearer_of(const hw_draft *draft, const hw_draft_row *row) {
    const hw_state *state = &draft->world->state;
    if (row->hold == 0 || state->holds[row->hold - 1].body == 0) return NULL;
    hw_body *body = &state->bodies.slots[state->holds[row->hold - 1].body - 1];
    return body->kind != HW_BODY_GAME ? body : NULL;
}

static hw_status strike_particle(hw_draft *draft, uint32_t index, hw_vec3 impulse) {
    hw_draft_row *row = &draft->rows[index];
    hw_body *body = bearer_of(draft, row);
    if (row->pinned) return HW_OK;
    double limit = hw_rope_max_speed(&draft->world->state.settings, &draft->record);
    double mass =
        body != NULL ? hw_heft_of(&draft->world->state, body).mass : hw_draft_mass(draft, index);
    if (vec3_length(impulse) > mass * limit) {
        return hw_fail(&draft->world->error, HW_LIMIT, "impulse",
                       "impulse would add more than %g m/s to a point of rope \"%s\"; give less, "
                       "or a wider spread",
                       limit, draft->record.name);
    }
    if (body == NULL) row->step = vec3_advance(row->step, impulse, 1 / (mass * draft->unit.speed));
    return HW_OK;
}

hw_status hw_edit_strike(hw_draft *draft, const hw_impulse *blow) {
    hw_state *state = &draft->world->state;
    hw_error *error = &draft->world->error;
    double distance = blow->distance, total = 0;
    HW_TRY(hw_edit_distance(draft, blow->place, "distance", &distance));
    HW_TRY(hw_check_range(blow->spread, 0, HW_MAX_COORDINATE, "spread", "m", error));
    HW_TRY(hw_check_vector(blow->impulse, HW_MAX_PUSH, "impulse", "N s", error));
    uint32_t links = draft->record.links;
    for (uint32_t i = 0; i <= links; i++) total += weight_of(draft, i, distance, blow->spread);
    hw_vec3 each = vec3_scale(hw_in_plane(&state->settings, blow->impulse), 1 / total);
    for (uint32_t i = 0; i <= links; i++) {
        double weight = weight_of(draft, i, distance, blow->spread);
        if (weight > 0) HW_TRY(strike_particle(draft, i, vec3_scale(each, weight)));
    }
    HW_TRY(hw_draft_commit(draft, NULL));
    for (uint32_t i = 0; i <= links; i++) {
        hw_body *body = bearer_of(draft, &draft->rows[i]);
        double weight = weight_of(draft, i, distance, blow->spread);
        if (body == NULL || weight == 0) continue;
        hw_vec3 offset = vec3_from_q32(state->holds[draft->rows[i].hold - 1].offset);
        hw_heft heft = hw_heft_of(state, body);
        hw_body_kick(state, body,
                     hw_heft_kick(&heft, hw_body_arm(body, offset), vec3_scale(each, weight),
                                  (hw_vec3){0, 0, 0}));
    }
    return HW_OK;
}
