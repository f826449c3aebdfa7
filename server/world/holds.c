#include "world/holds.h"

#include "base/memory.h"
#include "world/riders.h"

bool hw_holds_reserve(hw_state *state, uint32_t count, const hw_allocator *allocator) {
    return hw_reserve(allocator, &state->holds, &state->hold_capacity,
                      (size_t)state->hold_count + count, sizeof(hw_hold));
}

bool hw_gears_reserve(hw_state *state, uint32_t count, const hw_allocator *allocator) {
    return hw_reserve(allocator, &state->gears, &state->gear_capacity,
                      (size_t)state->gear_count + count, sizeof(hw_gear));
}

uint32_t hw_holds_count(const hw_state *state, const hw_rope *rope) {
    uint32_t count = 0;
    HW_EACH_HOLD(hold, state, rope) count++;
    return count;
}

hw_hold *hw_hold_at(const hw_state *state, const hw_rope *rope, uint32_t particle) {
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->particle >= particle) return hold->particle == particle ? hold : NULL;
    }
    return NULL;
}

hw_hold *hw_end_hold_of(const hw_state *state, const hw_rope *rope, hw_place end) {
    bool at_start = end == HW_PLACE_START;
    hw_hold *hold = hw_state_hold(state, at_start ? rope->first_hold : rope->last_hold);
    return hold != NULL && hold->particle == (at_start ? 0 : hw_link_count(rope)) ? hold : NULL;
}

/* Always summed from the start, so that the same loads give the same bits. */
static void recount_loads(const hw_state *state, hw_rope *rope) {
    rope->inner_mass = 0;
    HW_EACH_HOLD(hold, state, rope) rope->inner_mass += hold->load;
}

/* The link that leads from a hold, or from the rope for 0, to the next. */
static hw_link *link_after(hw_state *state, hw_rope *rope, hw_link before) {
    return before != 0 ? &state->holds[before - 1].next : &rope->first_hold;
}

static hw_link link_before(const hw_state *state, const hw_hold *hold) {
    hw_link before = 0;
    HW_EACH_HOLD(other, state, &state->ropes[hold->rope]) {
        if (other == hold) break;
        before = hw_hold_link(state, other);
    }
    return before;
}

static hw_link last_before(const hw_state *state, const hw_rope *rope, uint32_t particle) {
    const hw_hold *last = hw_state_hold(state, rope->last_hold);
    if (last == NULL || last->particle < particle) return rope->last_hold;
    hw_link before = 0;
    HW_EACH_HOLD(other, state, rope) {
        if (other->particle >= particle) break;
        before = hw_hold_link(state, other);
    }
    return before;
}

void hw_holds_enlist(hw_state *state, hw_rope *rope, hw_hold *hold) {
    hw_link *place = link_after(state, rope, last_before(state, rope, hold->particle));
    hold->rope = (uint32_t)(rope - state->ropes);
    hold->next = *place;
    *place = hw_hold_link(state, hold);
    rope->pins_move |= hold->duration != 0;
    if (hold->next == 0) {
        rope->inner_mass = (rope->last_hold != 0 ? rope->inner_mass : 0) + hold->load;
        rope->last_hold = *place;
    } else if (hold->load != 0) {
        recount_loads(state, rope);
    }
}

static void delist(hw_state *state, const hw_hold *hold) {
    hw_rope *rope = &state->ropes[hold->rope];
    hw_link before = link_before(state, hold);
    *link_after(state, rope, before) = hold->next;
    if (hold->next == 0) rope->last_hold = before;
    if (hold->load != 0) recount_loads(state, rope);
    if (hold->duration == 0) return;
    /* It must be what a restore would work out. */
    rope->pins_move = false;
    HW_EACH_HOLD(other, state, rope) rope->pins_move |= other->duration != 0;
}

hw_hold *hw_holds_insert(hw_state *state, hw_rope *rope, hw_hold hold) {
    hw_link link = state->spare_holds;
    if (link != 0) {
        state->spare_holds = state->holds[link - 1].next;
    } else {
        link = ++state->hold_count;
    }
    hw_hold *stored = &state->holds[link - 1];
    *stored = hold;
    stored->gear = 0;
    hw_holds_enlist(state, rope, stored);
    hw_riders_add(state, stored);
    return stored;
}

void hw_holds_remove(hw_state *state, hw_hold *hold) {
    delist(state, hold);
    hw_riders_remove(state, hold);
    hw_hold_drop_gear(state, hold);
    hold->next = state->spare_holds;
    state->spare_holds = hw_hold_link(state, hold);
}

void hw_holds_unfasten(hw_state *state, hw_hold *hold) {
    hw_rope *rope = &state->ropes[hold->rope];
    hw_hold load = {.kind = HW_HOLD_LOAD,
                    .particle = hold->particle,
                    .distance = hold->distance,
                    .load = hold->load};
    hw_holds_remove(state, hold);
    if (load.load > 0) hw_holds_insert(state, rope, load);
}

void hw_holds_drop(hw_state *state, hw_rope *rope) {
    /* Or each removal would go through those that are left. */
    HW_EACH_HOLD(hold, state, rope) {
        hold->load = 0;
        hold->duration = 0;
    }
    rope->inner_mass = 0;
    while (rope->first_hold != 0) hw_holds_remove(state, hw_state_hold(state, rope->first_hold));
}

void hw_hold_reverse_flow(const hw_state *state, const hw_hold *hold) {
    if (hold->gear == 0) return;
    hw_flow *flow = &hw_hold_tackle(state, hold)->flow;
    flow->speed = 0 - flow->speed;
    flow->driven_rate = 0 - flow->driven_rate;
    flow->rate = 0 - flow->rate;
}

hw_tackle *hw_hold_give_gear(hw_state *state, hw_hold *hold) {
    if (hold->gear != 0) return hw_hold_tackle(state, hold);
    hold->gear = state->spare_gears;
    if (hold->gear != 0) {
        state->spare_gears = state->gears[hold->gear - 1].next_spare;
    } else {
        hold->gear = ++state->gear_count;
    }
    state->gears[hold->gear - 1] = (hw_gear){0};
    return hw_hold_tackle(state, hold);
}

void hw_hold_drop_gear(hw_state *state, hw_hold *hold) {
    if (hold->gear == 0) return;
    hw_link grab = state->gears[hold->gear - 1].grab;
    if (grab != 0) state->grabs.slots[grab - 1].hold = 0;
    state->gears[hold->gear - 1] = (hw_gear){.next_spare = state->spare_gears};
    state->spare_gears = hold->gear;
    hold->gear = 0;
}
