/* Keeps track of which curves are restless, and takes those through a tick. */
#include "world/curves/curves.h"

#include "world/bodies/bodies.h"
#include "world/edits/edits.h"
#include "world/pins.h"
#include "world/state_table.h"

hw_rope *hw_state_curve(const hw_state *state, hw_rope_id id) {
    hw_rope *rope = hw_state_any_rope(state, id);
    return rope != NULL && hw_is_curve(rope) ? rope : NULL;
}

hw_rope hw_record_simulated(hw_rope record) {
    record.links = hw_link_count(&record);
    record.curve_links = 0;
    return record;
}

hw_rope hw_record_curved(hw_rope record) {
    record.curve_links = hw_link_count(&record);
    record.links = 0;
    return record;
}

void hw_curve_disturb(hw_state *state, const hw_rope *rope) {
    if (!hw_is_curve(rope)) return;
    uint32_t index = (uint32_t)(rope - state->ropes);
    state->curves.digest -= rope->digest;
    state->ropes[index].digest = 0;
    hw_marks_set(&state->curves.restless, index, true);
}

void hw_curve_enlist(hw_state *state, hw_rope *rope, bool is_curve) {
    uint32_t index = (uint32_t)(rope - state->ropes);
    if (!is_curve) hw_curve_disturb(state, rope);
    rope->digest = 0;
    rope->link_length = hw_q32_from_double(rope->unit_length);
    hw_marks_set(&state->curves.all, index, is_curve);
    hw_marks_set(&state->curves.restless, index, is_curve);
}

void hw_curves_begin_tick(hw_state *state) {
    HW_EACH_RESTLESS(index, state) {
        hw_rope *rope = &state->ropes[index];
        if (!rope->pins_move || rope->paused) continue;
        rope->pins_move = false;
        HW_EACH_HOLD(hold, state, rope) {
            if (hold->body == 0) rope->pins_move |= hw_pin_advance(hold);
            if (hold->body != 0) state->bodies.slots[hold->body - 1].still_ticks = 0;
        }
    }
}

bool hw_curve_is_at_rest(const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->duration != 0) return false;
        if (hold->body != 0 &&
            !hw_body_is_asleep(&state->settings, &state->bodies.slots[hold->body - 1]))
            return false;
    }
    return true;
}

static bool is_tied_to_a_body(const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->body != 0) return true;
    }
    return false;
}

/* In the middle of the most loaded span. If memory runs out, it is tried again in the next tick. */
static void part(hw_world *world, uint32_t index, double distance, double force) {
    hw_error last_refusal = world->error;
    hw_former_curve *former = NULL;
    hw_draft draft = {.world = world};
    uint32_t events = world->event_count;
    hw_status status = hw_curve_simulate(world, index, &former);
    if (status == HW_OK) status = hw_draft_read(world, &world->state.ropes[index], &draft);
    if (status == HW_OK)
        status = hw_edit_part(&draft, distance, (hw_event){.type = HW_EVENT_BROKE, .force = force});
    hw_draft_release(&draft);
    hw_former_curves_release(world, former, status != HW_OK);
    if (status != HW_OK) world->event_count = events;
    world->error = last_refusal;
}

static void wear(hw_world *world, uint32_t index) {
    const hw_state *state = &world->state;
    hw_rope *rope = &state->ropes[index];
    double worst = 0, middle = 0;
    HW_EACH_SPAN(hold, state, rope) {
        hw_vec3 forces[2];
        hw_curve_span_forces(state, hold, forces);
        double tension = most(vec3_length(forces[0]), vec3_length(forces[1]));
        if (tension <= worst) continue;
        worst = tension;
        middle = q32_to_double(hold->distance + hw_state_hold(state, hold->next)->distance) / 2;
    }
    if (hw_rope_bears(&state->settings, rope, worst)) return;
    part(world, index, middle, worst);
}

void hw_curves_end_tick(hw_world *world) {
    hw_state *state = &world->state;
    HW_EACH_RESTLESS(index, state) {
        hw_rope *rope = &state->ropes[index];
        if (!hw_curve_is_at_rest(state, rope)) hw_curve_reshape(state, rope);
        if (rope->break_force > 0 && !rope->paused) wear(world, index);
        rope = &state->ropes[index];
        if (!hw_is_curve(rope) || rope->pins_move || rope->overloaded_ticks != 0 ||
            is_tied_to_a_body(state, rope))
            continue;
        rope->digest = hw_hash_slot(state, index, 0);
        state->curves.digest += rope->digest;
        hw_marks_set(&state->curves.restless, index, false);
    }
}
