/* Takes hold: judges a grab's def, finds its particle, and fastens it. */
#include "base/error.h"
#include "base/memory.h"
#include "world/edits/edits.h"
#include "world/holds.h"
#include "world/nets/nets.h"
#include "world/riders.h"
#include "world/rigging/flows.h"
#include "world/rigging/grabs.h"
#include "world/validate.h"

static const double usual_hand_speed = 15; /* m/s */
static const double beside_a_knot = 0.2;   /* links */

static hw_status check_numbers(const hw_grab_def *def, hw_error *error) {
    HW_TRY(hw_check_vector(def->offset, HW_MAX_COORDINATE, "offset", "m", error));
    HW_TRY(hw_check_range(def->reach, 0, HW_MAX_COORDINATE, "reach", "m", error));
    HW_TRY(hw_check_hold_force(def->max_force, "max_force", error));
    if (def->stiffness != 0)
        HW_TRY(hw_check_range(def->stiffness, 1e-3, 1e12, "stiffness", "N/m", error));
    HW_TRY(hw_check_range(def->damping, 0, 1e12, "damping", "N s/m", error));
    return hw_check_range(def->max_speed, 0, HW_MAX_SPEED, "max_speed", "m/s", error);
}

/* NULL if the def leaves all of the spring open. */
static const char *spring_field(const hw_grab_def *def) {
    return def->max_force != 0   ? "max_force"
           : def->stiffness != 0 ? "stiffness"
           : def->damping != 0   ? "damping"
                                 : NULL;
}

static hw_status check_support(const hw_state *state, const hw_grab_def *def, hw_error *error) {
    const hw_rope *rope = hw_state_rope(state, def->rope);
    const hw_body *body = hw_body_at(&state->bodies, def->body);
    const char *field = spring_field(def);
    if (rope != NULL && body != NULL) HW_TRY(hw_check_direct(rope, "a body's grab", error));
    if (rope != NULL && field != NULL) HW_TRY(hw_check_direct(rope, field, error));
    if (body == NULL || body->kind != HW_BODY_GAME) return HW_OK;
    if (rope == NULL) {
        return hw_fail(error, HW_UNSUPPORTED, "body",
                       "body \"%s\" is moved by the game's engine, so a hand cannot drag it",
                       body->name);
    }
    if (field == NULL) return HW_OK;
    return hw_fail(error, HW_INVALID, field, "body \"%s\" is the game's, so its coupling sets %s",
                   body->name, field);
}

static hw_status check_parties(const hw_state *state, const hw_grab_def *def, hw_error *error) {
    bool has_rope = def->rope.generation != 0, has_body = def->body.generation != 0;
    if (!has_rope && !has_body)
        return hw_fail(error, HW_INVALID, "rope", "a grab needs a rope, a body or both");
    if (has_rope) HW_TRY(hw_check_rope_id(state, def->rope, "rope", error));
    if (has_body) HW_TRY(hw_check_body_id(state, def->body, "body", error));
    if (!(has_rope && has_body) && (def->nearest || def->reach != 0)) {
        const char *field = def->nearest ? "nearest" : "reach";
        return hw_fail(error, HW_INVALID, field, "%s belongs with a body that takes a rope", field);
    }
    if (!has_body && vec3_length(def->offset) != 0)
        return hw_fail(error, HW_INVALID, "offset", "offset belongs with a body");
    HW_TRY(check_support(state, def, error));
    if (!has_rope || def->nearest || (uint32_t)def->place <= HW_PLACE_ALONG) return HW_OK;
    return hw_fail(error, HW_INVALID, "end", "a grab's place must be start, end or along");
}

/* The lowest empty slot, so that ids follow from the state alone. It may be one past the last. */
static hw_status reserve_slot(hw_world *world, uint32_t *index) {
    hw_grab_set *set = &world->state.grabs;
    for (*index = 0; *index < set->slot_count && set->slots[*index].exists;) ++*index;
    if (*index == HW_MAX_GRABS)
        return hw_fail(&world->error, HW_LIMIT, NULL, "a world holds at most %d grabs",
                       HW_MAX_GRABS);
    bool has_room = hw_events_reserve(world) &&
                    hw_gears_reserve(&world->state, 1, &world->allocator) &&
                    hw_reserve(&world->allocator, &set->slots, &set->slot_capacity, *index + 1,
                               sizeof *set->slots);
    return has_room ? HW_OK : hw_fail_memory(&world->error);
}

static double nearest_distance(const hw_draft *draft, hw_vec3 place) {
    hw_vec3 local = hw_draft_local(draft, place);
    double nearest = 0, least_gap = __builtin_inf();
    for (const hw_draft_row *row = draft->rows; row < hw_draft_last(draft); row++) {
        hw_vec3 span = vec3_sub(row[1].position, row->position);
        double share = within(vec3_dot(vec3_sub(local, row->position), span) /
                                  most(vec3_dot(span, span), 1e-30),
                              0, 1);
        double gap = vec3_distance(local, vec3_advance(row->position, span, share));
        if (gap >= least_gap) continue;
        least_gap = gap;
        nearest = row->distance + share * (row[1].distance - row->distance);
    }
    return nearest;
}

static hw_status fail_taken(const hw_draft *draft, uint32_t row, const char *field) {
    const hw_state *state = &draft->world->state;
    const hw_hold *hold = hw_state_hold(state, draft->rows[row].hold);
    const hw_gear *gear = hold->gear != 0 ? &state->gears[hold->gear - 1] : NULL;
    const char *what = gear != NULL && gear->grab != 0          ? "another grab"
                       : gear != NULL && gear->is_winch         ? "a winch"
                       : gear != NULL && gear->tackle.flow.runs ? "a pulley"
                       : hold->kind == HW_HOLD_PIN              ? "a pin"
                       : hold->kind == HW_HOLD_BODY             ? "a tie to a body"
                                                                : "an anchor";
    return hw_fail(&draft->world->error, HW_INVALID, field,
                   "rope \"%s\" is held by %s at distance %g; take it a little further along",
                   draft->record.name, what, draft->rows[row].distance);
}

static bool is_knot_of_its_net(const hw_draft *draft, uint32_t row) {
    const hw_state *state = &draft->world->state;
    const hw_hold *hold = hw_state_hold(state, draft->rows[row].hold);
    return hold != NULL && hold->body != 0 && draft->record.length > draft->unit.length / 2 &&
           hw_is_net(state->bodies.slots[hold->body - 1].net, draft->record.weave.net);
}

static hw_status choose_row(hw_draft *draft, const hw_grab_def *def, uint32_t *row) {
    const hw_body *body = hw_body_at(&draft->world->state.bodies, def->body);
    hw_vec3 grip = body != NULL ? hw_body_point(body, def->offset) : (hw_vec3){0, 0, 0};
    double distance = def->nearest ? nearest_distance(draft, grip) : def->distance;
    if (!def->nearest) HW_TRY(hw_edit_distance(draft, def->place, "distance", &distance));
    HW_TRY(hw_draft_particle_at(draft, distance, row));
    if (is_knot_of_its_net(draft, *row)) {
        double step = beside_a_knot * draft->unit.length;
        HW_TRY(hw_draft_particle_at(
            draft, distance + (distance + step < draft->record.length ? step : -step), row));
    }
    if (draft->rows[*row].hold != 0) {
        return fail_taken(draft, *row,
                          def->nearest                   ? "nearest"
                          : def->place == HW_PLACE_ALONG ? "distance"
                                                         : "end");
    }
    if (draft->record.solver != HW_SOLVER_DIRECT) {
        draft->rows[*row].pinned = draft->rows[*row].reweigh = true;
        draft->rows[*row].step = (hw_vec3){0, 0, 0};
        return hw_check_vector(hw_draft_place(draft, *row), HW_MAX_COORDINATE, "rope", "m",
                               &draft->world->error);
    }
    double gap = vec3_distance(grip, hw_draft_place(draft, *row));
    if (def->reach == 0 || gap <= def->reach) return HW_OK;
    return hw_fail(&draft->world->error, HW_INVALID, "reach",
                   "rope \"%s\" is %g m from body \"%s\", beyond the reach of %g m",
                   draft->record.name, gap, body->name, def->reach);
}

/* The hold takes over any load that hangs there. */
static hw_hold *fasten(const hw_draft *draft, uint32_t row, const hw_grab_def *def) {
    hw_state *state = &draft->world->state;
    hw_rope *rope = hw_draft_rope(draft);
    hw_hold *hold = hw_hold_at(state, rope, row);
    if (hold == NULL) {
        q32 distance = hw_q32_from_double(draft->rows[row].distance);
        hold = hw_holds_insert(state, rope, (hw_hold){.particle = row, .distance = distance});
    }
    hw_body *body = hw_body_at(&state->bodies, def->body);
    hold->kind = body != NULL ? HW_HOLD_BODY : draft->rows[row].pinned ? HW_HOLD_PIN : HW_HOLD_HAND;
    hold->from = hold->to = vec3_to_q32(hw_draft_place(draft, row));
    hw_hold_give_gear(state, hold)->spring = hw_grab_spring(state, def, rope, body);
    if (body == NULL) return hold;
    hold->body = def->body.index + 1;
    hold->offset = vec3_to_q32(def->offset);
    hw_riders_add(state, hold);
    body->still_ticks = 0;
    return hold;
}

static hw_status take_rope(hw_world *world, const hw_grab_def *def, hw_grab *grab) {
    hw_draft draft;
    uint32_t row = 0;
    hw_status status = hw_draft_read(world, hw_state_rope(&world->state, def->rope), &draft);
    if (status == HW_OK) status = choose_row(&draft, def, &row);
    if (status == HW_OK) status = hw_draft_commit(&draft, NULL);
    if (status == HW_OK) {
        grab->kind = def->body.generation != 0 ? HW_GRAB_BODY_ON_ROPE : HW_GRAB_HAND_ON_ROPE;
        grab->hold = hw_hold_link(&world->state, fasten(&draft, row, def));
    }
    hw_draft_release(&draft);
    return status;
}

static void take_body(hw_state *state, const hw_grab_def *def, hw_grab *grab) {
    hw_body *body = hw_body_at(&state->bodies, def->body);
    grab->kind = HW_GRAB_HAND_ON_BODY;
    grab->drag = (hw_drag){.body = def->body,
                           .offset = def->offset,
                           .hand = hw_body_point(body, def->offset),
                           .spring = hw_grab_spring(state, def, NULL, body)};
    body->still_ticks = 0;
}

/* NULL unless the def has a hand take a knot that has a rope. */
static const hw_hold *tie_to_take(const hw_state *state, const hw_grab_def *def) {
    const hw_body *body = hw_body_at(&state->bodies, def->body);
    if (body == NULL || !body->build.is_knot || def->rope.generation != 0) return NULL;
    return hw_first_rider(state, body);
}

hw_rope_id hw_rope_to_grab(const hw_state *state, const hw_grab_def *def) {
    const hw_hold *tie = tie_to_take(state, def);
    return tie != NULL ? hw_id_of(state, &state->ropes[tie->rope]) : def->rope;
}

/* A knot weighs next to nothing, so a force that is fixed for a tick could not be both firm and
 * stable on it. The hand takes the first of its ropes just beside it, where the solver has it. */
static hw_grab_def aim_beside_knot(const hw_state *state, hw_grab_def def) {
    const hw_hold *first = tie_to_take(state, &def);
    if (first == NULL) return def;
    const hw_rope *rope = &state->ropes[first->rope];
    double step = 0.3 * least(rope->unit_length, rope->length);
    def.distance = q32_to_double(first->distance) + (first->particle == rope->links ? -step : step);
    def.distance = within(def.distance, 0, rope->length);
    def.place = HW_PLACE_ALONG;
    def.rope = hw_id_of(state, rope);
    def.body = (hw_body_id){0};
    return def;
}

hw_status hw_world_grab(hw_world *world, const hw_grab_def *given) {
    hw_state *state = &world->state;
    hw_grab grab = {.exists = true,
                    .holder = given->holder,
                    .max_speed = given->max_speed != 0 ? given->max_speed : usual_hand_speed};
    hw_grab_id id = {0};
    HW_TRY(hw_name_read(grab.name, given->name, &world->error));
    HW_TRY(hw_name_check(grab.name, &world->error));
    if (hw_grab_find(world, grab.name, &id)) {
        return hw_fail(&world->error, HW_INVALID, "name", "name \"%s\" is taken by another grab",
                       grab.name);
    }
    HW_TRY(check_numbers(given, &world->error));
    HW_TRY(check_parties(state, given, &world->error));
    HW_TRY(reserve_slot(world, &id.index));

    hw_grab_def def = aim_beside_knot(state, *given);
    if (def.rope.generation != 0) {
        HW_TRY(take_rope(world, &def, &grab));
        state->gears[hw_state_hold(state, grab.hold)->gear - 1].grab = id.index + 1;
    } else {
        take_body(state, &def, &grab);
    }
    bool is_new_slot = id.index == state->grabs.slot_count;
    state->grabs.slot_count += is_new_slot;
    id.generation = hw_next_generation(is_new_slot ? 0 : state->grabs.slots[id.index].generation);
    grab.generation = id.generation;
    grab.from = grab.to = hw_grab_point(state, &grab);
    state->grabs.slots[id.index] = grab;
    hw_events_push(world, hw_grab_event(state, &state->grabs.slots[id.index], HW_EVENT_GRABBED));
    world->created.grab = id;
    return HW_OK;
}
