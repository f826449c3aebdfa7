/* Writes a checkpoint's followers and pairs, and reads them back, trusting nothing. */
#include "base/memory.h"
#include "world/bodies/body_check.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/followers/follower_table.h"
#include "world/followers/followers.h"

void hw_checkpoint_write_followers(hw_writer *writer, const hw_state *state) {
    const hw_follower_set *set = &state->followers;
    for (uint32_t i = 0; i < set->slot_count; i++)
        hw_fields_write_nested(writer, HW_TAG_FOLLOWER_SLOT, hw_follower_fields, &set->slots[i]);
    for (uint32_t i = 0; i < set->pair_count; i++)
        hw_fields_write_nested(writer, HW_TAG_PAIR, hw_pair_fields, &set->pairs[i]);
}

static bool has_valid_place(const hw_state *state, const hw_follower *record) {
    return (record->rope.generation == 0 || hw_state_any_rope(state, record->rope) != NULL) &&
           __builtin_fabs(record->material) < 1e30 && vec3_length(record->position) < 1e30 &&
           vec3_length(record->velocity) < 1e30 && hw_quat_is_unit(record->rotation);
}

static bool can_carry(const hw_follower *record, const hw_collider *collider) {
    return collider != NULL && collider->follower == 0 && collider->mesh == NULL &&
           collider->shape.kind != HW_SHAPE_PLANE && hw_quat_is_unit(record->collider_rotation) &&
           vec3_length(record->collider_offset) <= 2 * HW_MAX_BODY_SIZE;
}

static hw_status read_follower(hw_reader reader, hw_state *state, const hw_allocator *allocator,
                               hw_error *error) {
    hw_follower_set *set = &state->followers;
    hw_follower record = {0};
    HW_TRY(hw_fields_read(reader, hw_follower_fields, &record, NULL, error));
    if (record.generation == 0 || set->slot_count == HW_MAX_FOLLOWERS)
        return hw_checkpoint_fail(error, "list of followers");
    if (record.exists) {
        HW_TRY(hw_check_follower(state, &record, error));
        if (!has_valid_place(state, &record)) return hw_checkpoint_fail(error, "follower's place");
    }
    if (!hw_follower_set_reserve(set, allocator)) return hw_fail_memory(error);
    hw_follower *follower = hw_follower_set_fill(set, set->slot_count, &record);
    if (follower->rope.generation != 0) hw_follower_mount(state, follower);
    if (follower->collider.generation == 0) return HW_OK;
    hw_collider *collider = hw_collider_at(&state->colliders, follower->collider);
    if (!can_carry(follower, collider)) return hw_checkpoint_fail(error, "follower's collider");
    collider->follower = set->slot_count;
    return HW_OK;
}

/* What it names may be gone: the next step then ends the pair. */
static bool is_valid_object(const hw_object *object, bool may_be_follower) {
    hw_object_kind kind = object->kind;
    return (kind == HW_OBJECT_ROPE || kind == HW_OBJECT_COLLIDER || kind == HW_OBJECT_BODY ||
            (kind == HW_OBJECT_FOLLOWER && may_be_follower)) &&
           hw_name_check(object->name, NULL) == HW_OK;
}

static hw_status read_pair(hw_reader reader, hw_follower_set *set, const hw_allocator *allocator,
                           hw_error *error) {
    hw_pair pair = {0};
    HW_TRY(hw_fields_read(reader, hw_pair_fields, &pair, NULL, error));
    if (!is_valid_object(&pair.first, true) || !is_valid_object(&pair.second, false) ||
        (set->pair_count > 0 && hw_pair_compare(&set->pairs[set->pair_count - 1], &pair) >= 0))
        return hw_checkpoint_fail(error, "list of pairs");
    if (!hw_reserve(allocator, &set->pairs, &set->pair_capacity, (size_t)set->pair_count + 1,
                    sizeof pair))
        return hw_fail_memory(error);
    set->pairs[set->pair_count++] = pair;
    return HW_OK;
}

hw_status hw_checkpoint_read_followers(hw_reader message, hw_state *state,
                                       const hw_allocator *allocator, hw_error *error) {
    state->followers.may_be_watched = true;
    for (hw_wire_field field; hw_read_field(&message, &field);) {
        if (field.tag == HW_TAG_FOLLOWER_SLOT)
            HW_TRY(read_follower(field.content, state, allocator, error));
        if (field.tag == HW_TAG_PAIR)
            HW_TRY(read_pair(field.content, &state->followers, allocator, error));
    }
    return HW_OK;
}
