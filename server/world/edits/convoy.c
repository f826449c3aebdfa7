/* The anchor's holds part each rope into runs. A run stays if one of its holds cannot move, and
 * then so do its bodies, and every run on those. */
#include "world/edits/convoy.h"

#include "base/memory.h"
#include "world/holds.h"
#include "world/nets/nets.h"
#include "world/riders.h"

enum { FOUND = 1, QUEUED = 2, STAYS = 2 };

static bool is_on_anchor(const hw_convoy *convoy, const hw_hold *hold) {
    hw_link link = hw_hold_link(convoy->state, hold);
    if (convoy->pin != 0) return link == convoy->pin || link == convoy->twin;
    return convoy->body != 0 ? hold->body == convoy->body : hold->collider == convoy->collider;
}

static bool cannot_move(const hw_convoy *convoy, const hw_hold *hold) {
    if (hold->kind == HW_HOLD_PIN)
        return !convoy->whole || hold->collider != 0 || hold->pulley != 0;
    return hold->body != 0 && ((convoy->body_flags[hold->body - 1] & STAYS) != 0 ||
                               convoy->state->bodies.slots[hold->body - 1].kind == HW_BODY_GAME);
}

static bool run_stays(const hw_convoy *convoy, const hw_hold *first) {
    for (const hw_hold *hold = first; hold != NULL && !is_on_anchor(convoy, hold);
         hold = hw_state_hold(convoy->state, hold->next)) {
        if (cannot_move(convoy, hold)) return true;
    }
    return false;
}

bool hw_convoy_takes_hold(const hw_convoy *convoy, const hw_hold *hold, bool before) {
    return is_on_anchor(convoy, hold) || (before && !run_stays(convoy, hold));
}

bool hw_convoy_takes_body(const hw_convoy *convoy, uint32_t index) {
    return convoy->body_flags[index] == FOUND;
}

static void enqueue(hw_convoy *convoy, uint32_t rope) {
    if ((convoy->rope_flags[rope] & QUEUED) != 0) return;
    convoy->rope_flags[rope] = FOUND | QUEUED;
    convoy->queue[convoy->queue_count++] = rope;
}

/* Its ropes are looked at whenever there is news of a body. */
static void mark_body(hw_convoy *convoy, hw_link body, uint8_t flags) {
    uint8_t *known = &convoy->body_flags[body - 1];
    if ((*known | flags) == *known) return;
    *known |= flags;
    HW_EACH_RIDER(hold, convoy->state, &convoy->state->bodies.slots[body - 1]) {
        enqueue(convoy, hold->rope);
    }
}

static void visit(hw_convoy *convoy, uint32_t rope) {
    bool goes = true;
    convoy->rope_flags[rope] = FOUND;
    HW_EACH_HOLD(hold, convoy->state, &convoy->state->ropes[rope]) {
        goes = hw_convoy_takes_hold(convoy, hold, goes);
        if (hold->body != 0) mark_body(convoy, hold->body, goes ? FOUND : FOUND | STAYS);
    }
}

bool hw_convoy_gather(hw_convoy *convoy, const hw_allocator *allocator) {
    const hw_state *state = convoy->state;
    convoy->queue = convoy->ropes = hw_allocate(allocator, state->slot_count, sizeof(uint32_t));
    convoy->rope_flags = hw_allocate(allocator, state->slot_count + state->bodies.slot_count, 1);
    if (convoy->ropes == NULL || convoy->rope_flags == NULL) return false;
    convoy->body_flags = convoy->rope_flags + state->slot_count;

    if (convoy->pin != 0) {
        enqueue(convoy, state->holds[convoy->pin - 1].rope);
        const hw_hold *twin = hw_net_twin_pin(state, &state->holds[convoy->pin - 1]);
        convoy->twin = twin != NULL ? hw_hold_link(state, twin) : 0;
        if (twin != NULL) enqueue(convoy, twin->rope);
    }
    if (convoy->body != 0) mark_body(convoy, convoy->body, FOUND);
    if (convoy->collider != 0) {
        HW_EACH_RIDER(hold, state, &state->colliders.slots[convoy->collider - 1]) {
            enqueue(convoy, hold->rope);
        }
    }
    while (convoy->queue_count > 0) visit(convoy, convoy->queue[--convoy->queue_count]);
    for (uint32_t i = 0; i < state->slot_count; i++) {
        if (convoy->rope_flags[i] != 0) convoy->ropes[convoy->rope_count++] = i;
    }
    return true;
}

void hw_convoy_release(hw_convoy *convoy, const hw_allocator *allocator) {
    hw_release(allocator, convoy->ropes);
    hw_release(allocator, convoy->rope_flags);
}
