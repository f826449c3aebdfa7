/* Reading a rope's `bending` and winches, and the script's commands for winches and grabs. */
#include "base/error.h"
#include "scene/rigging.h"

#define IN_COMMAND(member) offsetof(hw_scene_cue, command.as.member)
#define ROPE_KEY                                                                                   \
    { "rope", hw_read_name, offsetof(hw_scene_cue, rope), true }
#define GRAB_KEY                                                                                   \
    { "grab", hw_read_name, offsetof(hw_scene_cue, grab), true }

static bool has(const hw_value *map, const char *key) {
    return hw_value_find(map, key, NULL);
}

/* Refuses `key` if it is there. */
static hw_status refuse(hw_reading *reading, const hw_value *map, const char *key,
                        const char *reason) {
    hw_value culprit;
    if (!hw_value_find(map, key, &culprit)) return HW_OK;
    return hw_value_fail(&culprit, reading->error, HW_INVALID, "%s", reason);
}

hw_status hw_read_bending(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"stiffness", hw_read_number, offsetof(hw_bending, stiffness), false},
        {"damping", hw_read_number, offsetof(hw_bending, damping), false},
        {"max_angle", hw_read_positive, offsetof(hw_bending, max_angle), false},
        {"compliance", hw_read_number, offsetof(hw_bending, compliance), false},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}

static hw_status read_brake_force(hw_reading *reading, const hw_value *value, void *target) {
    HW_TRY(hw_read_number(reading, value, target));
    if (*(const double *)target >= 0) return HW_OK;
    return hw_value_expected(value, reading->error, "a force of 0 or more");
}

hw_status hw_read_winch(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"speed", hw_read_number, offsetof(hw_winch, speed), false},
        {"max_force", hw_read_positive, offsetof(hw_winch, max_force), false},
        {"acceleration", hw_read_positive, offsetof(hw_winch, acceleration), false},
        {"brake", read_brake_force, offsetof(hw_winch, max_force), false},
        {"drum", hw_read_number, offsetof(hw_winch, drum), false},
        {0},
    };
    hw_winch *winch = target;
    HW_TRY(hw_read_map(reading, value, keys, winch));
    winch->runs_out = has(value, "drum");
    if (has(value, "speed")) {
        winch->mode = HW_WINCH_REELING;
        return refuse(reading, value, "brake", "expected the key \"speed\" or \"brake\", not both");
    }
    winch->mode = has(value, "brake") ? HW_WINCH_BRAKING : HW_WINCH_LOCKED;
    HW_TRY(refuse(reading, value, "max_force", "expected the key \"speed\" beside it"));
    return refuse(reading, value, "acceleration", "expected the key \"speed\" beside it");
}

hw_status hw_read_reel(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        ROPE_KEY,
        {"end", hw_read_place, IN_COMMAND(reel.end), false},
        {"speed", hw_read_number, IN_COMMAND(reel.speed), true},
        {"max_force", hw_read_positive, IN_COMMAND(reel.max_force), false},
        {"acceleration", hw_read_positive, IN_COMMAND(reel.acceleration), false},
        {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_REEL, keys);
}

hw_status hw_read_brake(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        ROPE_KEY,
        {"end", hw_read_place, IN_COMMAND(brake.end), false},
        {"force", hw_read_number, IN_COMMAND(brake.force), true},
        {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_BRAKE, keys);
}

hw_status hw_read_lock_winch(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        ROPE_KEY,
        {"end", hw_read_place, IN_COMMAND(lock_winch.end), false},
        {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_LOCK_WINCH, keys);
}

hw_status hw_read_set_drum(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        ROPE_KEY,
        {"end", hw_read_place, IN_COMMAND(set_drum.end), false},
        {"length", hw_read_number, IN_COMMAND(set_drum.length), false},
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_SET_DRUM, keys));
    cue->command.as.set_drum.endless = !has(value, "length");
    return HW_OK;
}

static hw_status check_grab_place(hw_reading *reading, const hw_value *value, hw_grab_def *def) {
    if (!has(value, "rope")) {
        if (!has(value, "body")) {
            return hw_value_fail(value, reading->error, HW_INVALID,
                                 "expected the key \"rope\", \"body\" or both");
        }
        HW_TRY(refuse(reading, value, "end", "expected the key \"rope\" beside it"));
        return refuse(reading, value, "distance", "expected the key \"rope\" beside it");
    }
    if (!has(value, "end")) def->place = HW_PLACE_ALONG;
    def->nearest = has(value, "body") && !has(value, "end") && !has(value, "distance");
    return def->nearest ? HW_OK : hw_read_one_of(reading, value, "end", "distance");
}

hw_status hw_read_grab(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"name", hw_read_name, IN_COMMAND(grab.name), false},
        {"rope", hw_read_name, offsetof(hw_scene_cue, rope), false},
        {"end", hw_read_place, IN_COMMAND(grab.place), false},
        {"distance", hw_read_number, IN_COMMAND(grab.distance), false},
        {"body", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"offset", hw_read_vector, IN_COMMAND(grab.offset), false},
        {"reach", hw_read_positive, IN_COMMAND(grab.reach), false},
        {"max_force", hw_read_positive, IN_COMMAND(grab.max_force), false},
        {"stiffness", hw_read_positive, IN_COMMAND(grab.stiffness), false},
        {"damping", hw_read_positive, IN_COMMAND(grab.damping), false},
        {"max_speed", hw_read_positive, IN_COMMAND(grab.max_speed), false},
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_GRAB, keys));
    return check_grab_place(reading, value, &cue->command.as.grab);
}

hw_status hw_read_move_grab(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        GRAB_KEY,
        {"to", hw_read_vector, IN_COMMAND(move_grab.to), true},
        {"over", hw_read_number, IN_COMMAND(move_grab.over), false},
        {0},
    };
    return hw_read_command(reading, value, target, HW_COMMAND_MOVE_GRAB, keys);
}

hw_status hw_read_slide_grab(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        GRAB_KEY,
        {"speed", hw_read_number, IN_COMMAND(slide_grab.speed), false},
        {"max_force", hw_read_positive, IN_COMMAND(slide_grab.force), false},
        {"acceleration", hw_read_positive, IN_COMMAND(slide_grab.acceleration), false},
        {"brake", read_brake_force, IN_COMMAND(slide_grab.force), false},
        {"friction", hw_read_number, IN_COMMAND(slide_grab.friction), false},
        {0},
    };
    hw_scene_cue *cue = target;
    HW_TRY(hw_read_command(reading, value, cue, HW_COMMAND_SLIDE_GRAB, keys));
    cue->command.as.slide_grab.freely = !has(value, "speed");
    if (has(value, "brake") || !has(value, "friction"))
        HW_TRY(hw_read_one_of(reading, value, "speed", "brake"));
    if (has(value, "speed")) return HW_OK;
    return refuse(reading, value, "max_force", "expected the key \"speed\" beside it");
}

hw_status hw_read_release_grab(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {GRAB_KEY, {0}};
    return hw_read_command(reading, value, target, HW_COMMAND_RELEASE_GRAB, keys);
}
