/* Writes a stepped island back into the state, and puts it to sleep once all of it is still. */
#include "solver/island/strand.h"
#include "world/batches.h"
#include "world/bounds.h"
#include "world/pins.h"
#include "world/units.h"
#include "world/world.h"

enum { MOST_COUNTED = 10000000 };

static uint32_t counted(uint32_t count, uint32_t more) {
    return count < MOST_COUNTED ? count + more : MOST_COUNTED;
}

static void count_recovery(const hw_state *state, const hw_rope *rope) {
    hw_lane lane = hw_lane_of(state, rope);
    state->type->set(lane, HW_TERM_RECOVERIES,
                     counted((uint32_t)state->type->get(lane, HW_TERM_RECOVERIES), 1));
}

/* What a winch pays out at the start goes before every other bit of the rope. */
static void store_holds(const hw_state *state, hw_rope *rope, const hw_strand *strand) {
    double at_start = 0, at_end = 0;
    HW_EACH_FASTENING(fastening, strand) {
        if (fastening->particle == 0) at_start = fastening->flowed;
        if (fastening->particle == strand->links) at_end = fastening->flowed;
    }
    rope->length += at_start - at_end;
    rope->material_start -= at_start;
    const hw_fastening *fastening = strand->fastenings;
    HW_EACH_HOLD(hold, state, rope) {
        while (fastening->slides) fastening++;
        hold->particle = fastening->particle;
        hold->distance += hw_q32_from_double(at_start - fastening->flowed);
        if (hold->particle == strand->links && at_start != at_end)
            hold->distance = hw_q32_from_double(rope->length);
        if (hold->gear != 0) *hw_hold_tackle(state, hold) = *fastening->tackle;
        fastening++;
    }
}

static void store_strand(const hw_state *state, hw_rope *rope, const hw_strand *strand,
                         uint32_t parts) {
    hw_lane to = hw_lane_of(state, rope), from = {strand->cells, 1, to.real_size};
    if (parts > 1) hw_rescale_cells(state, strand, parts);
    hw_copy_cells(to, from, HW_TERM_LINKS + 1);
    hw_set_cell_bits(to, HW_TERM_TOP_STEP, hw_cell_bits(from, HW_TERM_TOP_STEP));
    hw_copy_cells(hw_lane_from(to, HW_TERM_COUNT), hw_lane_from(from, HW_TERM_COUNT),
                  (size_t)(strand->links + 1) * HW_COLUMN_COUNT);
    hw_copy_cells(hw_sums_of(state, rope), (hw_lane){strand->sums, 1, to.real_size},
                  hw_sum_cell(strand->links + 1, 0));
    if (strand->links < rope->links)
        hw_batches_pad(state, &state->batches[rope->batch].batch, rope->lane, strand->links + 1,
                       rope->links);
    rope->retries = counted(rope->retries, parts > 1);
    uint32_t links = rope->links;
    double length = rope->length;
    rope->links = strand->links;
    store_holds(state, rope, strand);
    /* Its terms must be those that a restore would work out. */
    if (rope->links != links || rope->length != length) hw_rope_derive(state, rope);

    /* It may be alone in the next tick. */
    hw_pins_refit(state, rope);
}

void hw_body_store_motion(hw_body *body, const hw_motion *stepped) {
    hw_motion *motion = &body->motion;
    const hw_vec3 edge = {HW_WORLD_EDGE, HW_WORLD_EDGE, HW_WORLD_EDGE};
    *motion = *stepped;
    motion->centre = vec3_least(vec3_most(motion->centre, vec3_scale(edge, -1)), edge);
    motion->lost_contacts = counted(motion->lost_contacts, 0);
    /* Motion that dies away would sink into the subnormal range, where arithmetic is slow. */
    if (vec3_length(motion->velocity) < 1e-12) motion->velocity = (hw_vec3){0, 0, 0};
    if (vec3_length(motion->spin) < 1e-12) motion->spin = (hw_vec3){0, 0, 0};
}

static bool is_rope_still(const hw_state *state, const hw_rope *rope) {
    HW_EACH_HOLD(hold, state, rope) {
        const hw_tackle *tackle = hw_hold_tackle(state, hold);
        if (tackle == NULL || !tackle->flow.runs) continue;
        const hw_flow *flow = &tackle->flow;
        if (__builtin_fabs(flow->rate) > HW_STILL_SPEED || (flow->speed != 0 && !flow->is_blocked))
            return false;
    }
    return state->type->is_still(state, rope);
}

static bool is_body_still(const hw_body *body) {
    const hw_build *build = &body->build;
    return vec3_length(body->motion.velocity) + vec3_length(body->motion.spin) * build->reach <
               HW_STILL_SPEED &&
           vec3_length(build->force) + vec3_length(build->torque) == 0;
}

void hw_group_count_stillness(hw_world *world, const hw_group *group) {
    const hw_state *state = &world->state;
    uint32_t enough = hw_ticks_to_sleep(&state->settings), ticks = enough;
    if (enough == 0) return;
    bool is_still = true;
    HW_EACH_MEMBER(index, &world->islands, group) {
        const hw_body *body = hw_member_body(state, index);
        uint32_t own = body != NULL ? body->still_ticks : state->ropes[index].still_ticks;
        is_still &= body != NULL ? is_body_still(body) : is_rope_still(state, &state->ropes[index]);
        if (own < ticks) ticks = own;
    }
    HW_EACH_MEMBER(index, &world->islands, group) {
        hw_body *body = hw_member_body(state, index);
        if (body == NULL) {
            state->ropes[index].still_ticks = ticks;
            state->type->count_stillness(state, &state->ropes[index], is_still);
            continue;
        }
        body->still_ticks = is_still ? ticks + 1 : 0;
        if (body->still_ticks >= enough)
            body->motion.velocity = body->motion.spin = (hw_vec3){0, 0, 0};
    }
}

void hw_island_store(hw_world *world, const hw_group *group, const hw_island *island) {
    const hw_state *state = &world->state;
    uint32_t parts = island->substeps / state->settings.substeps;
    const hw_strand *strand = island->strands;
    const hw_mover *mover = island->bodies;
    HW_EACH_MEMBER(index, &world->islands, group) {
        hw_body *body = hw_member_body(state, index);
        if (body != NULL) {
            if (!mover->is_frozen) hw_body_store_motion(body, &mover->motion);
            mover++;
        } else {
            store_strand(state, &state->ropes[index], strand++, parts);
        }
    }
    hw_island_store_cables(world, group, island);
    hw_group_count_stillness(world, group);
}

void hw_island_halt_rope(const hw_state *state, const hw_rope *rope) {
    static const hw_column forgotten[] = {HW_COLUMN_TENSION, HW_COLUMN_STEP, HW_COLUMN_STEP + 1,
                                          HW_COLUMN_STEP + 2};
    hw_lane lane = hw_lane_of(state, rope);
    for (uint32_t row = 0; row <= rope->links; row++) {
        for (size_t i = 0; i < sizeof forgotten / sizeof *forgotten; i++)
            hw_set_cell_bits(lane, hw_cell(row, forgotten[i]), 0);
    }
    if (state->has_sums)
        hw_clear_cells(hw_sums_of(state, rope), 0, hw_sum_cell(rope->links + 1, 0));
    HW_EACH_HOLD(hold, state, rope) {
        if (hold->gear != 0) hw_hold_tackle(state, hold)->flow.rate = 0;
    }
    state->type->fit_to_pins(state, rope);
    count_recovery(state, rope);
}

void hw_island_halt(hw_world *world, const hw_group *group) {
    const hw_state *state = &world->state;
    HW_EACH_MEMBER(index, &world->islands, group) {
        hw_body *body = hw_member_body(state, index);
        if (body == NULL) {
            state->ropes[index].retries = counted(state->ropes[index].retries, 1);
            hw_island_halt_rope(state, &state->ropes[index]);
            continue;
        }
        body->motion.velocity = body->motion.spin = (hw_vec3){0, 0, 0};
        body->motion.recoveries = counted(body->motion.recoveries, 1);
    }
}
