/* A pinned crossing has no knot, but a hold on each of its two ropes. These keep them together. */
#include "base/error.h"
#include "world/bodies/bodies.h"
#include "world/edits/let_go.h"
#include "world/nets/nets.h"
#include "world/pins.h"
#include "world/readout.h"

#include <stdio.h>
#include <string.h>

static bool lies_on_line(const hw_rope *rope, const hw_hold *hold, uint32_t line) {
    double crossings = (rope->material_start + q32_to_double(hold->distance)) / rope->weave.spacing;
    return __builtin_fabs(crossings - line) < 0.01;
}

static bool is_anchor(const hw_state *state, const hw_rope *rope, const hw_hold *hold) {
    if (hold->pulley != 0 || (hold->gear != 0 && state->gears[hold->gear - 1].grab != 0))
        return false;
    return hold->kind == HW_HOLD_PIN ||
           (hold->kind == HW_HOLD_BODY &&
            !hw_is_net(state->bodies.slots[hold->body - 1].net, rope->weave.net));
}

hw_hold *hw_net_twin_pin(const hw_state *state, const hw_hold *pin) {
    const hw_rope *own = &state->ropes[pin->rope];
    if (own->weave.net.generation == 0 || !is_anchor(state, own, pin)) return NULL;
    for (const hw_rope *rope = state->ropes; rope < state->ropes + state->slot_count; rope++) {
        if (!hw_is_net(rope->weave.net, own->weave.net) ||
            rope->weave.is_column == own->weave.is_column ||
            !lies_on_line(own, pin, rope->weave.line))
            continue;
        HW_EACH_HOLD(twin, state, rope) {
            if (twin->collider == pin->collider && twin->body == pin->body &&
                is_anchor(state, rope, twin) && lies_on_line(rope, twin, own->weave.line))
                return twin;
        }
    }
    return NULL;
}

/* It has none if its rope has been renamed, or the name is taken. */
static void name_knot(const hw_world *world, const hw_rope *row, const hw_rope *column,
                      char name[HW_MAX_NAME + 1]) {
    const char *dot = strrchr(row->name, '.');
    bool is_a_row = dot != NULL && dot - row->name > 4 && strncmp(dot - 4, ".row", 4) == 0;
    const char *stem_end = is_a_row ? dot - 4 : NULL;
    hw_body_id taken;
    if (stem_end != NULL) {
        (void)snprintf(name, HW_MAX_NAME + 1, "%.*s.%lu.%lu", (int)(stem_end - row->name),
                       row->name, (unsigned long)row->weave.line,
                       (unsigned long)column->weave.line);
    }
    if (stem_end == NULL || hw_body_find(world, name, &taken)) name[0] = '\0';
}

static void retie(hw_world *world, hw_hold *old, hw_link knot) {
    hw_state *state = &world->state;
    hw_rope *rope = &state->ropes[old->rope];
    hw_hold tie = {.kind = HW_HOLD_BODY,
                   .body = knot,
                   .particle = old->particle,
                   .distance = old->distance,
                   .load = old->load};
    if (old->kind == HW_HOLD_PIN) hw_pin_give_mass_back(state, rope, old);
    hw_hold_let_go(world, old);
    hw_holds_insert(state, rope, tie);
    hw_pins_refit(state, rope);
    rope->still_ticks = 0;
}

hw_status hw_net_unpin(hw_world *world, hw_hold *pin, hw_hold *twin) {
    hw_state *state = &world->state;
    const hw_rope *own = &state->ropes[pin->rope], *other = &state->ropes[twin->rope];
    char name[HW_MAX_NAME + 1];
    name_knot(world, own->weave.is_column ? other : own, own->weave.is_column ? own : other, name);
    hw_reading reading = hw_read_rope(state, own);
    hw_body_def def = hw_knot_default();
    def.name = name;
    def.position = vec3_add(reading.origin, hw_reading_offset(&reading, pin->particle));
    def.velocity =
        hw_reading_vector(&reading, hw_cell(pin->particle, HW_COLUMN_STEP), reading.unit.speed);
    def.gravity_scale = own->gravity_scale;
    def.layers = own->layers;
    def.mask = own->mask;
    if (!hw_events_reserve_many(world, 3)) return hw_fail_memory(&world->error);
    HW_TRY(hw_world_create_body(world, &def));

    uint32_t knot = world->created.body.index;
    state->bodies.slots[knot].net = own->weave.net;
    retie(world, pin, knot + 1);
    retie(world, twin, knot + 1);
    world->revision++;
    return HW_OK;
}
