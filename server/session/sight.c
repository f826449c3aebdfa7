/* Aiming a cut or a grab at the bit of rope that its client saw, wherever that has gone since. */
#include "base/error.h"
#include "session/state.h"
#include "session/trail.h"

#include <math.h>

#define SLACK 1e-3 /* m */
#define MAX_PIECES 64

typedef struct aim {
    hw_rope_id *rope;
    double *distance;
} aim;

static aim aim_of(hw_command *command) {
    hw_grab_def *grab = &command->as.grab;
    if (command->type == HW_COMMAND_CUT)
        return (aim){&command->as.cut.rope, &command->as.cut.distance};
    if (command->type == HW_COMMAND_GRAB && grab->place == HW_PLACE_ALONG)
        return (aim){&grab->rope, &grab->distance};
    return (aim){0};
}

static bool take_aim(const hw_world *world, hw_rope_id rope, double material, aim at) {
    hw_rope_info info;
    if (hw_rope_describe(world, rope, &info) != HW_OK) return false;
    double distance = material - info.material_start;
    if (!(distance >= -SLACK && distance <= info.rest_length + SLACK)) return false;
    *at.rope = rope;
    *at.distance = fmin(fmax(distance, 0), info.rest_length);
    return true;
}

/* Among the rope and the pieces that were cut from it, or from those, after `tick`. */
static bool search(const hw_session *session, uint32_t handle, uint64_t tick, double material,
                   aim at) {
    const hw_thing *things = session->roster.things;
    uint32_t pieces[MAX_PIECES] = {handle}, count = 1;
    for (uint32_t index = 0; index < count; index++) {
        const hw_thing *thing = &things[pieces[index]];
        if (take_aim(session->helm.world, hw_rope_of(thing->ref), material, at)) return true;
        for (uint32_t piece = thing->heir;
             piece != 0 && count < MAX_PIECES && things[piece].parent == pieces[index] &&
             things[piece].first_tick > tick;
             piece = things[piece].sibling)
            pieces[count++] = piece;
    }
    return false;
}

hw_status hw_sight_resolve(hw_session *session, const hawser_Sight *sight, hw_command *command,
                           hw_sighting *seen, hw_error *error) {
    aim at = aim_of(command);
    if (!at.rope) return HW_OK;
    hw_ref rope = {HW_OBJECT_ROPE, at.rope->index, at.rope->generation};
    uint32_t handle = hw_roster_find(&session->roster, rope);
    if (handle == 0) return HW_OK; /* the world says what is wrong with it */

    uint64_t now = hw_world_tick(session->helm.world);
    uint64_t most = (uint64_t)fmin(HW_LOOK_BACK * session->view.tick_rate, (double)now);
    uint64_t tick = sight->tick > now ? now : sight->tick < now - most ? now - most : sight->tick;
    if (!search(session, handle, tick, sight->material, at))
        return hw_fail(error, HW_NOT_FOUND, NULL,
                       "that bit of rope has since been reeled in, cut off or burnt");
    const hw_thing *thing = &session->roster.things[handle];
    seen->exists =
        !thing->rest && hw_trail_locate(thing->trail, tick, sight->material, &seen->point);
    return HW_OK;
}
