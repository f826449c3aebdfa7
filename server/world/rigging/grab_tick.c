/* Takes each hand towards where it has been sent.
 *
 * A hand has a top speed, because a capped force alone would wind a light rope up to any speed over
 * a long jump. It also stays near what it holds, so that it answers at once when it is sent back.
 */
#include "num/vec3.h"
#include "world/bodies/bodies.h"
#include "world/pins.h"
#include "world/readout.h"
#include "world/rigging/flows.h"
#include "world/rigging/grabs.h"
#include "world/units.h"

/* m. A hand that strains at what it cannot move creeps by less, and lets it sleep. */
static const double least_move = 1e-6;

static hw_vec3 no_further(hw_vec3 from, hw_vec3 to, double reach) {
    double way = vec3_distance(from, to);
    return way > reach ? vec3_between(from, to, reach / way) : to;
}

/* Gives the hand's place at the tick's end. It may first draw the hand itself in. */
static hw_vec3 follow(const hw_state *state, const hw_grab *grab, double speed, double full_stretch,
                      hw_vec3 *hand) {
    double stride = speed / state->settings.tick_rate, leash = full_stretch + 2 * stride;
    hw_vec3 point = hw_grab_point(state, grab);
    *hand = no_further(point, *hand, leash + stride);
    hw_vec3 next = no_further(point, no_further(*hand, hw_grab_target(grab), stride), leash);
    return vec3_distance(next, *hand) < least_move ? *hand : next;
}

/* A hand that is a pin has no cap on its force, so it stops where the rope to another pin does. */
static hw_vec3 within_reach(const hw_state *state, const hw_hold *hold, hw_vec3 hand,
                            hw_vec3 next) {
    const hw_rope *rope = &state->ropes[hold->rope];
    next = no_further(hand, next,
                      hw_rope_max_speed(&state->settings, rope) / state->settings.tick_rate);
    HW_EACH_PIN(pin, state, rope) {
        if (pin == hold) continue;
        double length = __builtin_fabs(q32_to_double(pin->distance - hold->distance));
        next = no_further(vec3_from_q32(hw_pin_place(pin)), next, length);
    }
    return vec3_distance(next, hand) < least_move ? hand : next;
}

/* A pull across a taut rope is multiplied, so a cap alone cannot keep it whole. The hand stops
 * pulling, and goes with the rope in every other direction. */
static hw_vec3 give_way(const hw_state *state, const hw_grab *grab, const hw_hold *hold,
                        hw_vec3 *hand) {
    hw_reading reading = hw_read_rope(state, &state->ropes[hold->rope]);
    *hand = hw_grab_point(state, grab);
    hw_vec3 velocity =
        hw_reading_vector(&reading, hw_cell(hold->particle, HW_COLUMN_STEP), reading.unit.speed);
    hw_vec3 way = vec3_unit(vec3_sub(hw_grab_target(grab), *hand), (hw_vec3){0, 0, 0});
    velocity = vec3_advance(velocity, way, -most(vec3_dot(velocity, way), 0));
    return vec3_advance(*hand, velocity, 1 / state->settings.tick_rate);
}

static void move_on_rope(hw_state *state, const hw_grab *grab) {
    hw_hold *hold = hw_state_hold(state, grab->hold);
    hw_rope *rope = &state->ropes[hold->rope];
    if (rope->paused) return;
    const hw_spring *spring = &hw_hold_tackle(state, hold)->spring;
    hw_vec3 before = vec3_from_q32(hw_pin_place(hold)), hand = before;
    bool is_careful = hold->kind == HW_HOLD_HAND && hw_hand_is_careful(rope, spring);
    double speed =
        is_careful ? least(grab->max_speed, hw_careful_speed(state, rope)) : grab->max_speed;
    hw_vec3 next = follow(state, grab, speed, spring->max_force / spring->stiffness, &hand);
    if (is_careful && rope->overloaded_ticks != 0) next = give_way(state, grab, hold, &hand);
    if (hold->kind == HW_HOLD_PIN) next = within_reach(state, hold, hand, next);
    if (vec3_distance(next, before) == 0) return;
    hold->from = vec3_to_q32(hand);
    hold->to = vec3_to_q32(next);
    hold->elapsed = 0;
    hold->duration = 1;
    rope->pins_move = true;
    rope->still_ticks = 0;
}

static void move_on_body(hw_state *state, hw_grab *grab) {
    hw_drag *drag = &grab->drag;
    hw_body *body = hw_body_at(&state->bodies, drag->body);
    hw_vec3 before = drag->hand;
    hw_vec3 next = follow(state, grab, grab->max_speed,
                          hw_drag_full_stretch(&state->settings, drag, body), &drag->hand);
    if (vec3_distance(next, before) != 0) body->still_ticks = 0;
    hw_drag_body(&state->settings, drag, body, next);
}

/* A cut can leave a sliding grab at the very end, where its flow would act as a winch. */
static void grip_at_end(hw_state *state, hw_hold *hold) {
    bool is_at_end = hold->particle == 0 || hold->particle == state->ropes[hold->rope].links;
    if (is_at_end && hw_hold_tackle(state, hold)->flow.runs) hw_flow_lock(state, hold);
}

void hw_grabs_begin_tick(hw_state *state) {
    for (uint32_t i = 0; i < state->grabs.slot_count; i++) {
        hw_grab *grab = &state->grabs.slots[i];
        if (!hw_grab_holds(state, grab)) continue;
        if (grab->elapsed < grab->duration) grab->elapsed++;
        if (grab->hold != 0) grip_at_end(state, hw_state_hold(state, grab->hold));
        if (grab->kind == HW_GRAB_HAND_ON_ROPE) move_on_rope(state, grab);
        if (grab->kind == HW_GRAB_HAND_ON_BODY) move_on_body(state, grab);
    }
}

void hw_grabs_end_tick(hw_world *world) {
    hw_state *state = &world->state;
    for (uint32_t i = 0; i < state->grabs.slot_count; i++) {
        hw_grab *grab = &state->grabs.slots[i];
        hw_body *dragged = hw_body_at(&state->bodies, grab->drag.body);
        if (dragged != NULL) hw_body_plan_tick(&state->settings, dragged);
        if (!grab->exists || hw_grab_holds(state, grab) || !hw_events_reserve(world)) continue;
        hw_events_push(world, hw_grab_event(state, grab, HW_EVENT_RELEASED));
        if (grab->hold != 0) hw_hold_drop_gear(state, hw_state_hold(state, grab->hold));
        *grab = (hw_grab){.generation = grab->generation};
    }
}
