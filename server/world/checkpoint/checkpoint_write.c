/* Writes a world as a portable checkpoint. */
#include "world/cells.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/state_table.h"
#include "world/world.h"

#include <hawser/checkpoint.h>

static void write_series(hw_writer *writer, const hw_series *series, hw_lane lane, uint32_t links) {
    uint32_t count = hw_series_length(series, links);
    hw_write_length(writer, series->tag, count * lane.real_size);
    uint8_t *next = hw_write_space(writer, count * lane.real_size);
    if (next == NULL) return;
    for (size_t cell = 0; cell < count; cell++, next += lane.real_size) {
        /* Sizes that the compiler knows make each of these one store. */
        if (lane.real_size == sizeof(uint32_t)) {
            hw_store_little(next, hw_cell_bits(lane, cell), sizeof(uint32_t));
        } else {
            hw_store_little(next, hw_cell_bits(lane, cell), sizeof(uint64_t));
        }
    }
}

static void write_slot(hw_writer *writer, const hw_state *state, const hw_rope *rope) {
    hw_fields_write_nested(writer, HW_TAG_ROPE, hw_rope_fields, rope);
    hw_checkpoint_write_holds(writer, state, rope);
    if (rope->links == 0) return;
    for (int i = 0; i < HW_SERIES_COUNT; i++) {
        const hw_series *series = &hw_rope_series[i];
        write_series(writer, series, hw_series_of(series, state, rope), rope->links);
    }
}

size_t hw_world_save(const hw_world *world, uint8_t *bytes, size_t capacity) {
    const hw_state *state = &world->state;
    hw_writer writer = {.capacity = capacity};
    writer.bytes = bytes;
    hw_write_raw(&writer, HW_CHECKPOINT_SIGNATURE, HW_SIGNATURE_SIZE);
    hw_write_varint(&writer, HW_TAG_FORMAT, HW_CHECKPOINT_FORMAT);
    hw_write_varint(&writer, HW_TAG_SIMULATION, hw_simulation_version());
    hw_fields_write_nested(&writer, HW_TAG_SETTINGS, hw_settings_fields, &state->settings);
    for (uint32_t i = 0; i < state->slot_count; i++) {
        hw_writer measure = {0};
        write_slot(&measure, state, &state->ropes[i]);
        hw_write_length(&writer, HW_TAG_SLOT, measure.size);
        write_slot(&writer, state, &state->ropes[i]);
    }
    hw_checkpoint_write_colliders(&writer, state);
    hw_checkpoint_write_grabs(&writer, state);
    hw_checkpoint_write_bodies(&writer, state);
    hw_checkpoint_write_followers(&writer, state);
    size_t size = writer.size;
    uint8_t *checksum = hw_write_space(&writer, HW_CHECKSUM_SIZE);
    if (checksum != NULL)
        hw_store_little(checksum, hw_checkpoint_checksum(bytes, size), HW_CHECKSUM_SIZE);
    return writer.size;
}
