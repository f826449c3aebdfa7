/* Writes the grabs into a checkpoint, and reads them back, trusting nothing. */
#include "base/memory.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/pins.h"
#include "world/state_table.h"
#include "world/validate.h"

void hw_checkpoint_write_grabs(hw_writer *writer, const hw_state *state) {
    for (uint32_t i = 0; i < state->grabs.slot_count; i++)
        hw_fields_write_nested(writer, HW_TAG_GRAB, hw_grab_fields, &state->grabs.slots[i]);
}

static bool is_place(hw_vec3 place) {
    return hw_check_vector(place, 2 * HW_WORLD_EDGE, "", "", NULL) == HW_OK;
}

static bool is_valid(const hw_grab *grab) {
    const hw_drag *drag = &grab->drag;
    return hw_grab_kind_name(grab->kind) != NULL && hw_name_check(grab->name, NULL) == HW_OK &&
           is_place(grab->from) && is_place(grab->to) && grab->elapsed <= grab->duration &&
           grab->duration <= HW_MAX_MOVE_TICKS && grab->max_speed > 0 &&
           grab->max_speed <= HW_MAX_SPEED && is_place(drag->offset) && is_place(drag->hand) &&
           hw_check_vector(drag->force, HW_UNLIMITED, "", "", NULL) == HW_OK &&
           hw_is_valid_spring(&drag->spring, grab->kind == HW_GRAB_HAND_ON_BODY);
}

hw_status hw_checkpoint_read_grabs(hw_reader message, hw_state *state,
                                   const hw_allocator *allocator, hw_error *error) {
    hw_grab_set *set = &state->grabs;
    for (hw_wire_field field; hw_read_field(&message, &field);) {
        if (field.tag != HW_TAG_GRAB) continue;
        hw_grab grab = {0};
        HW_TRY(hw_fields_read(field.content, hw_grab_fields, &grab, NULL, error));
        if (set->slot_count == HW_MAX_GRABS || grab.generation == 0 ||
            (grab.exists && !is_valid(&grab))) {
            return hw_checkpoint_fail(error, "grab");
        }
        if (!hw_reserve(allocator, &set->slots, &set->slot_capacity, set->slot_count + 1,
                        sizeof grab))
            return hw_fail_memory(error);
        set->slots[set->slot_count++] =
            grab.exists ? grab : (hw_grab){.generation = grab.generation};
    }
    return HW_OK;
}
