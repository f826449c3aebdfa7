#include "world/batches.h"

#include "base/memory.h"
#include "world/cells.h"
#include "world/units.h"

#include <string.h>

/* Up to 8 links, then each doubling: a lane is idle for at most half of a long batch. */
static uint32_t size_class_of(uint32_t links) {
    _Static_assert(HW_MAX_LINKS <= 8 << (HW_SIZE_CLASSES - 1), "every length has a class");
    uint32_t size_class = 0;
    while (links > 8U << size_class) size_class++;
    return size_class;
}

static void pad_rows(const hw_state *state, hw_lane lane, uint32_t first, uint32_t last) {
    for (uint32_t row = first; row <= last; row++) {
        state->type->set(lane, hw_cell(row, HW_COLUMN_REST_LENGTH), 1);
        state->type->set(lane, hw_cell(row, HW_COLUMN_COMPLIANCE), 1);
    }
}

void hw_batches_pad(const hw_state *state, const hw_batch *batch, uint32_t lane, uint32_t first,
                    uint32_t last) {
    hw_lane cells = hw_lane_in(state->kernel, batch->cells, lane);
    hw_clear_cells(cells, hw_cell(first, 0), hw_cell(last + 1, 0));
    pad_rows(state, cells, first, last);
    if (batch->first_sum != 0)
        hw_clear_cells(hw_sums_in(state->kernel, batch, lane), hw_sum_cell(first, 0),
                       hw_sum_cell(last + 1, 0));
}

static void clear_lane(const hw_state *state, const hw_batch_slot *slot, uint32_t lane) {
    hw_clear_cells(hw_lane_in(state->kernel, slot->batch.cells, lane), 0, HW_TERM_COUNT);
    hw_batches_pad(state, &slot->batch, lane, 0, slot->capacity);
}

/* Moves its cells to a block with room for `links`, which is no less than it has. */
static bool rehouse(const hw_state *state, hw_batch_slot *slot, uint32_t links, bool with_sums,
                    const hw_allocator *allocator) {
    const hw_kernel *kernel = state->kernel;
    size_t width = (size_t)kernel->lanes * kernel->real_size, first_sum = hw_cell(links + 1, 0);
    size_t bytes = (first_sum + (with_sums ? hw_sum_cell(links + 1, 0) : 0)) * width;
    uint8_t *cells = hw_allocate(allocator, bytes, 1), *old = slot->batch.cells;
    if (cells == NULL) return false;

    if (old != NULL) memcpy(cells, old, hw_cell(slot->capacity + 1, 0) * width);
    if (old != NULL && with_sums && slot->batch.first_sum != 0)
        memcpy(cells + first_sum * width, old + slot->batch.first_sum * width,
               hw_sum_cell(slot->capacity + 1, 0) * width);
    hw_release(allocator, old);
    for (uint32_t lane = 0; links > slot->capacity && lane < kernel->lanes; lane++) {
        pad_rows(state, hw_lane_in(kernel, cells, lane), slot->capacity, links);
    }
    slot->batch.cells = cells;
    slot->batch.first_sum = with_sums ? first_sum : 0;
    slot->cell_bytes = bytes;
    slot->capacity = links;
    return true;
}

static bool lengthen(const hw_state *state, hw_batch_slot *slot, uint32_t links,
                     const hw_allocator *allocator) {
    return links <= slot->capacity || rehouse(state, slot, links, state->has_sums, allocator);
}

bool hw_batches_add_sums(hw_state *state, const hw_allocator *allocator) {
    for (uint32_t i = 0; !state->has_sums && i < state->batch_count; i++) {
        hw_batch_slot *slot = &state->batches[i];
        if (slot->batch.cells != NULL && slot->batch.first_sum == 0 &&
            !rehouse(state, slot, slot->capacity, true, allocator))
            return false;
    }
    state->has_sums = true;
    return true;
}

static bool suits(const hw_batch_slot *slot, const hw_rope *rope) {
    return slot->used == 0 ||
           (slot->batch.solver == rope->solver && slot->batch.passes == rope->passes);
}

static void count_links(hw_batch *batch, uint32_t links) {
    if (batch->shortest == 0 || links < batch->shortest) batch->shortest = links;
    if (links > batch->longest) batch->longest = links;
}

bool hw_batches_seat(hw_state *state, hw_rope *rope, uint32_t index,
                     const hw_allocator *allocator) {
    if (!hw_reserve(allocator, &state->batches, &state->batch_capacity, state->batch_count + 1,
                    sizeof(hw_batch_slot)))
        return false;
    hw_link *link = &state->open_batches[size_class_of(rope->links)];
    while (*link != 0 && !suits(&state->batches[*link - 1], rope))
        link = &state->batches[*link - 1].next_open;
    if (*link == 0) *link = ++state->batch_count;

    rope->batch = *link - 1;
    hw_batch_slot *slot = &state->batches[rope->batch];
    slot->size_class = size_class_of(rope->links);
    if (!lengthen(state, slot, rope->links, allocator)) return false;
    rope->lane = 0;
    while (slot->ropes[rope->lane] != 0) rope->lane++;
    /* Padding picks up leftovers from the solver, which must not reach the new rope's state. */
    clear_lane(state, slot, rope->lane);

    slot->ropes[rope->lane] = index + 1;
    slot->batch.solver = rope->solver;
    slot->batch.passes = rope->passes;
    slot->batch.substeps = hw_rope_substeps(&state->settings, rope);
    count_links(&slot->batch, rope->links);
    if (++slot->used == state->kernel->lanes) *link = slot->next_open;
    return true;
}

static void list_open(hw_state *state, uint32_t index) {
    hw_link *list = &state->open_batches[state->batches[index].size_class];
    state->batches[index].next_open = *list;
    *list = index + 1;
}

/* The empty ones come last, so that ropes fill the others first. */
void hw_batches_list_open(hw_state *state) {
    memset(state->open_batches, 0, sizeof state->open_batches);
    for (uint32_t i = state->batch_count; i-- > 0;) {
        if (state->batches[i].used == 0) list_open(state, i);
    }
    for (uint32_t i = state->batch_count; i-- > 0;) {
        if (state->batches[i].used % state->kernel->lanes != 0) list_open(state, i);
    }
}

void hw_batches_settle(const hw_state *state, hw_batch_slot *slot, const hw_allocator *allocator) {
    hw_batches_recount(state, slot);
    if (slot->used != 0) return;
    hw_release(allocator, slot->batch.cells);
    *slot = (hw_batch_slot){.next_open = slot->next_open, .size_class = slot->size_class};
}

void hw_batches_unseat(hw_state *state, const hw_rope *rope, const hw_allocator *allocator) {
    hw_batch_slot *slot = &state->batches[rope->batch];
    if (slot->used-- == state->kernel->lanes) list_open(state, rope->batch);
    slot->ropes[rope->lane] = 0;
    if (slot->used != 0) clear_lane(state, slot, rope->lane);
    hw_batches_settle(state, slot, allocator);
}

bool hw_batches_make_room(const hw_state *state, const hw_rope *rope, uint32_t links,
                          const hw_allocator *allocator) {
    hw_batch_slot *slot = &state->batches[rope->batch];
    return links <= slot->capacity || lengthen(state, slot, links + links / 8, allocator);
}

void hw_batches_recount(const hw_state *state, hw_batch_slot *slot) {
    slot->batch.shortest = slot->batch.longest = 0;
    for (uint32_t lane = 0; lane < state->kernel->lanes; lane++) {
        if (slot->ropes[lane] != 0)
            count_links(&slot->batch, state->ropes[slot->ropes[lane] - 1].links);
    }
}
