/* Builds a fresh state from a checkpoint, trusting nothing in it, and swaps it in if it is whole.
 */
#include "base/error.h"
#include "num/environment.h"
#include "world/batches.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/curves/curves.h"
#include "world/slots.h"
#include "world/state_table.h"
#include "world/validate.h"
#include "world/world.h"

#include <hawser/checkpoint.h>

/* The parts of one slot's message. */
typedef struct slot_parts {
    hw_rope record;
    hw_reader series[HW_SERIES_COUNT];
    uint32_t hold_count;
} slot_parts;

static hw_status split_slot(hw_reader reader, slot_parts *parts, hw_error *error) {
    for (hw_wire_field field; hw_read_field(&reader, &field);) {
        if (field.tag == HW_TAG_ROPE) {
            HW_TRY(hw_fields_read(field.content, hw_rope_fields, &parts->record, NULL, error));
        }
        parts->hold_count += field.tag == HW_TAG_HOLD;
        for (int i = 0; i < HW_SERIES_COUNT; i++) {
            if (field.tag == hw_rope_series[i].tag) parts->series[i] = field.content;
        }
    }
    if (reader.damaged || parts->record.generation == 0)
        return hw_checkpoint_fail(error, "list of ropes");
    return HW_OK;
}

static hw_status check_slot(const hw_state *state, const slot_parts *parts, hw_error *error) {
    const hw_rope simulated = hw_record_simulated(parts->record), *record = &simulated;
    bool is_curve = hw_is_curve(&parts->record);
    if (is_curve && (parts->record.links != 0 || record->still_ticks != 0 ||
                     record->weave.net.generation != 0 ||
                     record->unit_length != record->length / record->links))
        return hw_checkpoint_fail(error, "catenary");
    if (is_curve) HW_TRY(hw_check_curve(record, error));
    HW_TRY(hw_check_rope(record, error));
    if (!(record->start_mass >= 0 && record->end_mass >= 0 && record->inner_mass >= 0))
        return hw_checkpoint_fail(error, "mass");
    /* A winch may have paid out more rope than its loads left room for. */
    hw_rope loads_alone = *record;
    loads_alone.length = 0;
    HW_TRY(hw_check_rope_fits(&state->settings, &loads_alone, "mass", error));
    HW_TRY(hw_check_room(state, &parts->record, error));
    if (!place_within(record->origin, Q32(HW_WORLD_EDGE)))
        return hw_checkpoint_fail(error, "origin");
    if (parts->hold_count > record->links + 1) return hw_checkpoint_fail(error, "hold");
    for (int i = 0; !is_curve && i < HW_SERIES_COUNT; i++) {
        size_t size =
            (size_t)hw_series_length(&hw_rope_series[i], record->links) * state->kernel->real_size;
        if (parts->series[i].size != size) return hw_checkpoint_fail(error, hw_rope_series[i].name);
    }
    return HW_OK;
}

static hw_status read_series(const hw_state *state, hw_lane lane, const hw_series *series,
                             hw_reader values, hw_error *error) {
    for (size_t at = 0, cell = 0; at < values.size; at += lane.real_size, cell++) {
        hw_set_cell_bits(lane, cell, hw_load_little(values.bytes + at, lane.real_size));
        double value = state->type->get(lane, cell);
        if (!(value >= series->low && value <= series->high))
            return hw_checkpoint_fail(error, series->name);
    }
    return HW_OK;
}

static bool is_all_zero(hw_reader values) {
    for (size_t at = 0; at < values.size; at++) {
        if (values.bytes[at] != 0) return false;
    }
    return true;
}

static hw_status read_slot(hw_world *world, hw_reader reader, hw_state *state) {
    hw_error *error = &world->error;
    slot_parts parts = {0};
    HW_TRY(split_slot(reader, &parts, error));
    if (state->slot_count == HW_MAX_ROPES) return hw_checkpoint_fail(error, "list of ropes");
    if (parts.record.links == 0 && !hw_is_curve(&parts.record)) {
        parts.record = (hw_rope){.generation = parts.record.generation};
    } else {
        HW_TRY(check_slot(state, &parts, error));
    }
    hw_rope *rope =
        hw_slots_fill(state, state->slot_count, parts.record, parts.hold_count, &world->allocator);
    if (rope == NULL) return hw_fail_memory(error);
    if (hw_is_curve(rope)) {
        HW_TRY(hw_checkpoint_read_holds(reader, state, rope, &world->allocator, error));
        if (hw_curve_holds_fit(state, rope, rope->curve_links)) return HW_OK;
        return hw_checkpoint_fail(error, "catenary");
    }
    if (rope->links == 0) return HW_OK;

    for (int i = 0; i < HW_SERIES_COUNT; i++) {
        const hw_series *series = &hw_rope_series[i];
        if (hw_series_is_sum(series) && !state->has_sums) {
            if (is_all_zero(parts.series[i])) continue;
            if (!hw_batches_add_sums(state, &world->allocator)) return hw_fail_memory(error);
        }
        HW_TRY(
            read_series(state, hw_series_of(series, state, rope), series, parts.series[i], error));
    }
    return hw_checkpoint_read_holds(reader, state, rope, &world->allocator, error);
}

static hw_status read_settings(hw_reader reader, hw_settings *settings, hw_error *error) {
    for (hw_wire_field field; hw_read_field(&reader, &field);) {
        if (field.tag != HW_TAG_SETTINGS) continue;
        HW_TRY(hw_fields_read(field.content, hw_settings_fields, settings, NULL, error));
    }
    return reader.damaged ? hw_checkpoint_fail(error, "message")
                          : hw_check_settings(settings, error);
}

/* The format comes first, so that a newer one is named as such even if its checksum changes. */
static hw_status open_message(const uint8_t *bytes, size_t size, hw_reader *message,
                              hw_error *error) {
    if (size < HW_SIGNATURE_SIZE + HW_CHECKSUM_SIZE ||
        memcmp(bytes, HW_CHECKPOINT_SIGNATURE, HW_SIGNATURE_SIZE) != 0) {
        return hw_fail(error, HW_DAMAGED, NULL, "this is not a Hawser checkpoint");
    }
    size -= HW_CHECKSUM_SIZE;
    *message = (hw_reader){.bytes = bytes + HW_SIGNATURE_SIZE, .size = size - HW_SIGNATURE_SIZE};
    hw_wire_field format;
    if (!hw_read_field(message, &format) || format.tag != HW_TAG_FORMAT || format.value == 0)
        return hw_checkpoint_fail(error, "format");
    if (format.value > HW_CHECKPOINT_FORMAT) {
        return hw_fail(error, HW_UNSUPPORTED, NULL,
                       "the checkpoint has format %llu, which is newer than the %d of this release",
                       (unsigned long long)format.value, HW_CHECKPOINT_FORMAT);
    }
    if (hw_load_little(bytes + size, HW_CHECKSUM_SIZE) != hw_checkpoint_checksum(bytes, size)) {
        return hw_fail(error, HW_DAMAGED, NULL,
                       "the checkpoint is cut off or damaged: its checksum is wrong");
    }
    return HW_OK;
}

static hw_status read_state(hw_world *world, const uint8_t *bytes, size_t size, hw_state *state) {
    hw_reader message = {0};
    HW_TRY(open_message(bytes, size, &message, &world->error));
    HW_TRY(read_settings(message, &state->settings, &world->error));
    hw_state_bind(state, world->simd);
    HW_TRY(hw_checkpoint_read_grabs(message, state, &world->allocator, &world->error));
    HW_TRY(hw_checkpoint_read_colliders(message, state, &world->allocator, &world->error));
    HW_TRY(hw_checkpoint_read_bodies(message, state, &world->allocator, &world->error));
    state->has_sums = state->colliders.count != 0;
    const hw_reader whole = message;
    for (hw_wire_field field; hw_read_field(&message, &field);) {
        if (field.tag == HW_TAG_SLOT) HW_TRY(read_slot(world, field.content, state));
    }
    HW_TRY(hw_checkpoint_read_followers(whole, state, &world->allocator, &world->error));
    if (!hw_world_reserve_scratch(world, state->kernel, state->most_links,
                                  state->colliders.count != 0))
        return hw_fail_memory(&world->error);
    return HW_OK;
}

hw_status hw_world_restore(hw_world *world, const uint8_t *bytes, size_t size) {
    hw_state fresh = {0};
    hw_float_mode mode = hw_float_mode_enter();
    hw_status status = read_state(world, bytes, size, &fresh);
    hw_float_mode_leave(mode);
    hw_state_release(status == HW_OK ? &world->state : &fresh, &world->allocator);
    HW_TRY(status);
    world->state = fresh;
    hw_world_note_restore(world);
    return HW_OK;
}
