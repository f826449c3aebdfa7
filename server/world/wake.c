#include "world/wake.h"

#include "world/followers/followers.h"
#include "world/readout.h"

/* m: more than the gap across which one thing can rest on another. */
static const double touching_gap = 0.1;

static bool rope_may_reach(const hw_state *state, const hw_rope *rope, hw_vec3 centre,
                           double radius) {
    hw_reading reading = hw_read_rope(state, rope);
    for (uint32_t row = 0; row < rope->links; row++) {
        hw_vec3 offset = hw_reading_offset(&reading, row);
        double gap =
            vec3_distance(vec3_add(reading.origin, offset), centre) - radius - rope->radius;
        if (gap <= vec3_distance(offset, hw_reading_offset(&reading, row + 1))) return true;
        if (rope->stiffness == 0 && gap > 2 * rope->length) return false;
    }
    return false;
}

void hw_wake_near(hw_state *state, hw_vec3 centre, double radius) {
    if (!state->settings.sleep || !state->settings.has_stepped) return;
    radius += touching_gap;
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        hw_body *body = &state->bodies.slots[i];
        if (body->still_ticks != 0 &&
            vec3_distance(body->motion.centre, centre) <= radius + body->build.reach)
            body->still_ticks = 0;
    }
    for (uint32_t i = 0; i < state->slot_count; i++) {
        hw_rope *rope = &state->ropes[i];
        if (rope->still_ticks != 0 && rope_may_reach(state, rope, centre, radius))
            rope->still_ticks = 0;
    }
}

void hw_wake_near_follower(hw_state *state, const hw_follower *follower) {
    const hw_collider *collider = hw_collider_at(&state->colliders, follower->collider);
    if (collider != NULL)
        hw_wake_near(state, vec3_from_q32(collider->frame.centre), hw_collider_reach(collider));
}

static void wake_bodies_on(hw_state *state, const hw_rope *rope) {
    for (uint32_t i = 0; i < state->bodies.slot_count; i++) {
        hw_body *body = &state->bodies.slots[i];
        if (body->still_ticks != 0 &&
            rope_may_reach(state, rope, body->motion.centre, body->build.reach + touching_gap))
            body->still_ticks = 0;
    }
}

/* Returns whether any rope asks to touch others. */
static bool wake_ropes_on(hw_state *state, const hw_rope *rope) {
    hw_extents box = hw_extents_widened(state->type->sweep(state, rope, 0), touching_gap);
    bool any_touches = false;
    for (hw_rope *other = state->ropes; other < state->ropes + state->slot_count; other++) {
        any_touches |= other->touches_ropes;
        if (other->still_ticks == 0 || !(other->touches_ropes || rope->touches_ropes)) continue;
        hw_extents own = state->type->sweep(state, other, 0);
        if (hw_extents_meet(&own, &box)) other->still_ticks = 0;
    }
    return any_touches;
}

void hw_wake_near_rope(hw_world *world, const hw_rope *rope) {
    hw_state *state = &world->state;
    if (!state->settings.sleep || !state->settings.has_stepped) return;
    for (const hw_follower *follower = hw_state_follower(state, rope->first_follower);
         follower != NULL; follower = hw_state_follower(state, follower->next_on_rope))
        hw_wake_near_follower(state, follower);
    if (hw_is_curve(rope)) return;
    wake_bodies_on(state, rope);
    if (world->ropes_may_touch) world->ropes_may_touch = wake_ropes_on(state, rope);
}
