#include "replay/self_check.h"

#include "base/error.h"
#include "base/memory.h"
#include "replay/slice.h"

struct hw_self_check {
    hw_allocator allocator;
    hw_world *world, *twin;
    hw_byte_buffer state;
    bool is_out_of_memory;
};

/* The widest other path, for the one-lane path would hold up a server. Alone, a path is its own. */
static hw_simd other_path(hw_simd used) {
    static const hw_simd widest_first[] = {HW_SIMD_AVX512, HW_SIMD_AVX2, HW_SIMD_SSE2, HW_SIMD_NEON,
                                           HW_SIMD_SCALAR};
    for (size_t i = 0; i < HW_COUNT_OF(widest_first); i++)
        if (widest_first[i] != used && hw_simd_available(widest_first[i])) return widest_first[i];
    return used;
}

static void catch_up(hw_self_check *check) {
    while (hw_world_tick(check->twin) < hw_world_tick(check->world))
        if (hw_world_step(check->twin) != HW_OK) check->is_out_of_memory = true;
}

/* Any other refusal leaves the twin different, and so shows as a mismatch. */
static void repeat_command(void *user, const hw_command *command) {
    hw_self_check *check = user;
    catch_up(check);
    if (hw_world_apply(check->twin, command, NULL) == HW_NO_MEMORY) check->is_out_of_memory = true;
}

static hw_status restore_twin(hw_self_check *check, hw_error *error) {
    if (!hw_byte_buffer_set_state(&check->state, check->world)) return hw_fail_memory(error);
    hw_status status = hw_world_restore(check->twin, check->state.bytes, check->state.size);
    if (status == HW_OK) return HW_OK;
    return hw_fail(error, status, NULL, "cannot restore the world's own checkpoint: %s",
                   hw_world_error(check->twin));
}

static hw_status start(hw_self_check *check, const hw_world_def *settings, hw_error *error) {
    hw_world_def twin = hw_world_default();
    twin.simd = other_path(settings->simd);
    twin.allocator = settings->allocator;
    twin.jobs = settings->jobs;
    HW_TRY(hw_world_create(&twin, &check->twin, error));
    HW_TRY(restore_twin(check, error));
    hw_status status = hw_world_add_observer(check->world, repeat_command, check);
    return status == HW_OK ? HW_OK
                           : hw_fail(error, status, NULL, "%s", hw_world_error(check->world));
}

hw_status hw_self_check_create(hw_world *world, hw_self_check **check, hw_error *error) {
    *check = NULL;
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    hw_self_check *created = hw_allocate(&settings.allocator, 1, sizeof *created);
    if (created == NULL) return hw_fail_memory(error);
    created->allocator = settings.allocator;
    created->world = world;
    created->state.allocator = &created->allocator;
    hw_status status = start(created, &settings, error);
    if (status == HW_OK) *check = created;
    if (status != HW_OK) hw_self_check_destroy(created);
    return status;
}

void hw_self_check_destroy(hw_self_check *check) {
    if (check == NULL) return;
    hw_world_remove_observer(check->world, repeat_command, check);
    hw_world_destroy(check->twin);
    hw_byte_buffer_free(&check->state);
    hw_allocator allocator = check->allocator;
    hw_release(&allocator, check);
}

hw_status hw_self_check_tick(hw_self_check *check, bool *matches, hw_error *error) {
    *matches = true;
    catch_up(check);
    if (check->is_out_of_memory) return hw_fail_memory(error);
    *matches = hw_world_hash(check->twin) == hw_world_hash(check->world);
    return *matches ? restore_twin(check, error) : HW_OK;
}

const hw_world *hw_self_check_twin(const hw_self_check *check) {
    return check->twin;
}
