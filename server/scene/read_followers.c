/* Reading the `followers` section, and the script's commands that go with it. */
#include "scene/followers.h"

#include "base/error.h"
#include "scene/entries.h"

#define IN_SOLID(member) offsetof(hw_scene_collider, def.member)
#define IN_FOLLOWER(member) offsetof(hw_scene_follower, member)
#define IN_COMMAND(member) offsetof(hw_scene_cue, command.as.member)

/* A sensor takes all but the first two. */
static const hw_key solid_keys[] = {
    {"friction", hw_read_number, IN_SOLID(friction), false},
    {"layers", hw_read_layers, IN_SOLID(layers), false},
    {"mask", hw_read_layers, IN_SOLID(mask), false},
    {"at", hw_read_vector, IN_SOLID(position), false},
    {"rotation", hw_read_orientation, IN_SOLID(rotation), false},
    {"sphere", hw_read_sphere, 0, false},
    {"box", hw_read_box, 0, false},
    {"capsule", hw_read_capsule, 0, false},
    {0},
};

static hw_status read_sensor(hw_reading *reading, const hw_value *value, void *target) {
    hw_follower_def *def = target;
    hw_collider_def read;
    HW_TRY(hw_read_part(reading, value, solid_keys + 2, &def->sensor, &read));
    def->sensor_mask = read.mask;
    return HW_OK;
}

static hw_status read_collider(hw_reading *reading, const hw_value *value, void *target) {
    hw_follower_def *def = target;
    hw_collider_def read;
    HW_TRY(hw_read_part(reading, value, solid_keys, &def->collider, &read));
    def->friction = read.friction;
    def->layers = read.layers;
    def->mask = read.mask;
    return HW_OK;
}

static hw_status read_snap(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"none", "particle", "link", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_snap *)target = (hw_snap)index;
    return HW_OK;
}

static hw_status read_repeat_along(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"count", hw_read_positive_count, offsetof(hw_scene_repeat, count), true},
        {"step", hw_read_number, offsetof(hw_scene_repeat, step.x), true},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}

static hw_status read_follower(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"name", hw_read_name, IN_FOLLOWER(entry.name), false},
        {"rope", hw_read_name, IN_FOLLOWER(rope), true},
        {"distance", hw_read_number, IN_FOLLOWER(def.distance), false},
        {"fraction", hw_read_number, IN_FOLLOWER(def.fraction), false},
        {"snap", read_snap, IN_FOLLOWER(def.snap), false},
        {"facing", hw_read_triple, IN_FOLLOWER(def.facing), false},
        {"sensor", read_sensor, IN_FOLLOWER(def), false},
        {"collider", read_collider, IN_FOLLOWER(def), false},
        {"repeat", read_repeat_along, IN_FOLLOWER(entry.repeat), false},
        {0},
    };
    hw_scene_follower *follower = target;
    *follower = (hw_scene_follower){.entry = {.value = *value, .noun = "follower"},
                                    .def = hw_follower_default()};
    HW_TRY(hw_read_map(reading, value, keys, follower));
    HW_TRY(hw_read_one_of(reading, value, "distance", "fraction"));
    HW_TRY(hw_count(reading, &follower->entry, HW_TOTAL_FOLLOWERS, 1));
    HW_TRY(hw_count(reading, &follower->entry, HW_TOTAL_COLLIDERS,
                    follower->def.collider.shape.kind != 0));
    return hw_entry_enlist(reading->scene, &follower->entry, reading->error);
}

hw_status hw_read_followers(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    return hw_read_list(reading, value, read_follower, sizeof(hw_scene_follower), &scene->followers,
                        &scene->follower_count);
}

hw_status hw_read_move_follower(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"follower", hw_read_name, offsetof(hw_scene_cue, follower), true},
        {"distance", hw_read_number, IN_COMMAND(move_follower.distance), false},
        {"fraction", hw_read_number, IN_COMMAND(move_follower.fraction), false},
        {0},
    };
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_MOVE_FOLLOWER, keys));
    return hw_read_one_of(reading, value, "distance", "fraction");
}

hw_status hw_read_set_contact_events(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"rope", hw_read_name, offsetof(hw_scene_cue, rope), false},
        {"body", hw_read_name, offsetof(hw_scene_cue, body), false},
        {"on", hw_read_bool, IN_COMMAND(set_contact_events.on), true},
        {0},
    };
    HW_TRY(hw_read_command(reading, value, target, HW_COMMAND_SET_CONTACT_EVENTS, keys));
    return hw_read_one_of(reading, value, "rope", "body");
}
