/* Starting a live world over in place, so that its clients stay. */
#include "base/error.h"
#include "host/live.h"
#include "replay/slice.h"

hw_status hw_copy_world(const hw_world *from, hw_world *to, hw_error *error) {
    hw_byte_buffer state = {0};
    hw_status status = hw_byte_buffer_set_state(&state, from) ? HW_OK : hw_fail_memory(error);
    if (status == HW_OK && hw_world_restore(to, state.bytes, state.size) != HW_OK)
        status = hw_fail(error, HW_DAMAGED, NULL, "%s", hw_world_error(to));
    hw_byte_buffer_free(&state);
    return status;
}

/* A recording's ticks only rise, so the old one ends here, and the caller begins another. */
static hw_status take_state(hw_live *live, const hw_world *fresh, hw_error *error) {
    (void)hw_audit_finish(live->audit);
    live->audit = NULL;
    HW_TRY(hw_copy_world(fresh, live->world, error));
    hw_live_forget_unrecorded(live);
    live->view = hw_view_of_world(live->world);
    live->warning.is_given = false;
    return HW_OK;
}

hw_status hw_live_reset(void *user, hw_error *error) {
    hw_live *live = user;
    hw_world_def def = hw_world_default();
    hw_scene_settings(live->scene, &def);
    def.numbers = live->note.numbers;
    def.simd = live->rules->simd;
    hw_world *fresh = NULL;
    HW_TRY(hw_scene_create_world(live->scene, &def, &fresh, error));
    hw_status status = take_state(live, fresh, error);
    hw_world_destroy(fresh);
    hw_live_record_anew(live);
    if (status == HW_OK) hw_log(live->rules->log, live->note.name, "%s was reset", live->note.name);
    return status;
}

hw_status hw_live_become(hw_live *live, hw_live *fresh, hw_error *error) {
    hw_status status = take_state(live, fresh->world, error);
    if (status == HW_OK) {
        hw_scene *old_scene = live->scene;
        hw_bundle old_bundle = live->bundle;
        live->scene = fresh->scene;
        live->bundle = fresh->bundle;
        fresh->scene = old_scene;
        fresh->bundle = old_bundle;
        live->note.numbers = fresh->note.numbers;
    }
    hw_live_close(fresh);
    hw_live_record_anew(live);
    return status;
}
