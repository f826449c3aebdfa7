/* Writes a rope's holds into a checkpoint, and reads them back, trusting nothing. */
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/pins.h"
#include "world/state_table.h"

/* Of a rope's length or its loads: what sums in another order may differ by. */
static const double rounding = 1e-6;

static void write_hold(hw_writer *writer, const hw_state *state, const hw_hold *hold) {
    hw_fields_write(writer, hw_hold_fields, hold);
    if (hold->gear != 0)
        hw_fields_write_nested(writer, HW_TAG_GEAR, hw_gear_fields, &state->gears[hold->gear - 1]);
}

void hw_checkpoint_write_holds(hw_writer *writer, const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) {
        hw_writer measure = {0};
        write_hold(&measure, state, hold);
        hw_write_length(writer, HW_TAG_HOLD, measure.size);
        write_hold(writer, state, hold);
    }
}

static bool is_within(double value, double limit) {
    return value >= -limit && value <= limit;
}

static bool is_amount(double value) {
    return value >= 0 && value <= HW_UNLIMITED;
}

static bool is_valid_flow(const hw_flow *flow) {
    return is_within(flow->speed, HW_MAX_SPEED) && is_within(flow->driven_rate, HW_UNLIMITED) &&
           is_within(flow->rate, HW_UNLIMITED) && is_amount(flow->acceleration) &&
           is_amount(flow->max_force) && is_amount(flow->friction) && is_amount(flow->drum + 1);
}

static bool is_valid_range(const hw_angle_range *range) {
    return is_within(range->low, HW_UNLIMITED) && is_within(range->high, HW_UNLIMITED) &&
           range->low <= range->high;
}

static bool is_valid_swivel(const hw_swivel *swivel) {
    hw_quat frame = swivel->frame;
    double square = frame.x * frame.x + frame.y * frame.y + frame.z * frame.z + frame.w * frame.w;
    bool needs_frame = swivel->clamped || swivel->swing_x.on || swivel->swing_z.on;
    return (is_within(square - 1, rounding) || (square == 0 && !needs_frame)) &&
           is_valid_range(&swivel->swing_x) && is_valid_range(&swivel->swing_z) &&
           is_valid_range(&swivel->twist) && is_within(swivel->twisted, HW_UNLIMITED);
}

bool hw_is_valid_spring(const hw_spring *spring, bool pulls) {
    return is_amount(spring->stiffness) && is_amount(spring->damping) &&
           is_amount(spring->max_force) &&
           (!pulls || (spring->stiffness > 0 && spring->max_force > 0));
}

static bool is_valid_gear(const hw_state *state, const hw_gear *gear) {
    const hw_tackle *tackle = &gear->tackle;
    if (gear->grab > state->grabs.slot_count) return false;
    const hw_grab *grab = gear->grab != 0 ? &state->grabs.slots[gear->grab - 1] : NULL;
    if (grab != NULL && (!grab->exists || grab->kind == HW_GRAB_HAND_ON_BODY || grab->hold != 0))
        return false;
    return is_valid_flow(&tackle->flow) && is_valid_swivel(&tackle->swivel) &&
           hw_is_valid_spring(&tackle->spring, grab != NULL) &&
           is_within(vec3_length(tackle->force), HW_UNLIMITED);
}

static bool has_valid_seat(const hw_state *state, const hw_hold *hold) {
    if ((hold->kind == HW_HOLD_BODY) != (hold->body != 0)) return false;
    if (hold->pulley > state->pulleys.slot_count ||
        (hold->pulley != 0 && !state->pulleys.slots[hold->pulley - 1].exists))
        return false;
    if (hold->collider == 0 && hold->body == 0) return place_within(hold->offset, 0);
    if (!place_within(hold->offset, Q32(HW_MAX_COORDINATE))) return false;
    if (hold->collider == 0)
        return hold->body <= state->bodies.slot_count && state->bodies.slots[hold->body - 1].exists;
    return hold->kind == HW_HOLD_PIN && hold->collider <= state->colliders.slot_count &&
           state->colliders.slots[hold->collider - 1].shape.kind != 0;
}

static bool has_valid_path(const hw_hold *hold) {
    const q32 limit = hold->kind == HW_HOLD_PIN ? Q32(HW_MAX_COORDINATE + 1) : Q32(HW_WORLD_EDGE);
    return place_within(hold->from, limit) && place_within(hold->to, limit) &&
           hold->elapsed <= hold->duration && hold->duration <= HW_MAX_MOVE_TICKS;
}

static bool fits_rope(const hw_state *state, const hw_rope *rope, const hw_hold *hold) {
    const hw_hold *before = hw_state_hold(state, rope->last_hold);
    bool in_order =
        before == NULL || (hold->particle > before->particle && hold->distance > before->distance);
    bool is_inner = hold->particle > 0 && hold->particle < rope->links;
    return in_order && is_amount(hold->pull) && hold->particle <= hw_link_count(rope) &&
           hold->distance >= 0 &&
           q32_to_double(hold->distance) <= rope->length * (1 + rounding) + rounding &&
           (is_inner ? is_amount(hold->load) : hold->load == 0);
}

static hw_status read_hold(hw_reader reader, hw_state *state, hw_rope *rope,
                           const hw_allocator *allocator, hw_error *error) {
    hw_hold hold = {0};
    hw_gear gear = {0};
    bool has_gear = false;
    HW_TRY(hw_fields_read(reader, hw_hold_fields, &hold, NULL, error));
    for (hw_wire_field field; hw_read_field(&reader, &field);) {
        if (field.tag != HW_TAG_GEAR) continue;
        has_gear = true;
        HW_TRY(hw_fields_read(field.content, hw_gear_fields, &gear, NULL, error));
    }
    if ((uint32_t)hold.kind > HW_HOLD_LOAD || !fits_rope(state, rope, &hold) ||
        !has_valid_path(&hold) || !has_valid_seat(state, &hold)) {
        return hw_checkpoint_fail(error, "hold");
    }
    if (!is_valid_gear(state, &gear) || (hold.kind == HW_HOLD_HAND && !has_gear))
        return hw_checkpoint_fail(error, "gear");
    if (has_gear && !hw_gears_reserve(state, 1, allocator)) return hw_fail_memory(error);

    hw_hold *stored = hw_holds_insert(state, rope, hold);
    if (!has_gear) return HW_OK;
    hw_hold_give_gear(state, stored);
    state->gears[stored->gear - 1] = gear;
    if (gear.grab != 0) state->grabs.slots[gear.grab - 1].hold = hw_hold_link(state, stored);
    return HW_OK;
}

hw_status hw_checkpoint_read_holds(hw_reader slot, hw_state *state, hw_rope *rope,
                                   const hw_allocator *allocator, hw_error *error) {
    double stated_mass = rope->inner_mass;
    rope->inner_mass = 0;
    for (hw_wire_field field; hw_read_field(&slot, &field);) {
        if (field.tag == HW_TAG_HOLD)
            HW_TRY(read_hold(field.content, state, rope, allocator, error));
    }
    if (!is_within(rope->inner_mass - stated_mass, rounding * stated_mass))
        return hw_checkpoint_fail(error, "mass");
    rope->inner_mass = stated_mass;
    return HW_OK;
}
