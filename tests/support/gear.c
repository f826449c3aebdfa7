#include "tests/support/gear.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

opened_scene gear_open(hw_numbers numbers, const char *world, const char *format, ...) {
    char text[4096];
    int used = snprintf(text, sizeof text, "world: {numbers: %s%s%s}\n", hw_numbers_name(numbers),
                        strstr(world, "sleep") != NULL ? "" : ", sleep: false", world);
    va_list arguments;
    va_start(arguments, format);
    used += vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    va_end(arguments);
    REQUIRE((size_t)used < sizeof text);
    return scene_open(text);
}

void gear_run_to(opened_scene *scene, double seconds) {
    scene_step_to(scene, (uint64_t)lround(60 * seconds));
}

bool gear_tick_until(opened_scene *scene, double seconds) {
    uint64_t tick = hw_world_tick(scene->world);
    if (tick >= (uint64_t)lround(60 * seconds)) return false;
    scene_step_to(scene, tick + 1);
    return true;
}

hw_rope_id gear_rope(const hw_world *world, const char *name) {
    hw_rope_id rope;
    REQUIRE(hw_rope_find(world, name, &rope));
    return rope;
}

hw_body_id gear_body_id(const hw_world *world, const char *name) {
    hw_body_id body;
    REQUIRE(hw_body_find(world, name, &body));
    return body;
}

hw_body_info gear_body(const hw_world *world, const char *name) {
    hw_body_info info;
    REQUIRE(hw_body_describe(world, gear_body_id(world, name), &info) == HW_OK);
    return info;
}

hw_grab_info gear_grab(const hw_world *world, const char *name) {
    hw_grab_id grab;
    hw_grab_info info;
    REQUIRE(hw_grab_find(world, name, &grab) && hw_grab_describe(world, grab, &info) == HW_OK);
    return info;
}

hw_winch_info gear_winch(const hw_world *world, hw_rope_id rope, hw_place end) {
    hw_winch_info info;
    REQUIRE(hw_winch_describe(world, rope, end, &info) == HW_OK);
    return info;
}

hw_vec3 gear_end(const hw_world *world, hw_rope_id rope) {
    return rig_point(world, rope, rig_info(world, rope).links);
}

hw_vec3 gear_end_velocity(const hw_world *world, hw_rope_id rope) {
    return rig_velocity(world, rope, rig_info(world, rope).links);
}

uint32_t gear_events(const hw_world *world, hw_event_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < hw_world_event_count(world); i++)
        count += hw_world_event(world, i)->type == type;
    return count;
}

hw_status gear_restore(hw_world *twin, const hw_world *world) {
    size_t size = hw_world_save(world, NULL, 0);
    uint8_t *bytes = malloc(size);
    REQUIRE(bytes != NULL && hw_world_save(world, bytes, size) == size);
    hw_status status = hw_world_restore(twin, bytes, size);
    free(bytes);
    return status;
}

static hw_grab_id take(hw_world *world, hw_grab_def def) {
    hw_grab_id grab;
    REQUIRE(hw_grab_create(world, def, &grab) == HW_OK);
    return grab;
}

static void add_winches(hw_world *world) {
    hw_rope_def def = rig_rope(3, 12, hw_end_pin(V(0, 5, 0)), hw_end_load(V(2, 3, 0.5), 20));
    def.name = "hoist";
    def.winch = (hw_winch){.mode = HW_WINCH_BRAKING, .max_force = 9, .runs_out = true, .drum = 4};
    def.bending = (hw_bending){.stiffness = 0.1, .damping = 0.01, .max_angle = 60, .compliance = 1};
    def.gravity_scale = 0.9;
    def.drag_coefficient = 1;
    def.touches_ropes = def.touches_itself = true;
    hw_rope_id hoist = rig_add(world, def);
    CHECK(hw_winch_lock(world, hoist, HW_PLACE_START) == HW_OK);
    CHECK(hw_winch_reel(world, (hw_reel){.rope = hoist, .speed = -1, .max_force = 900}) == HW_OK);

    const hw_load lamp = {.distance = 1.5, .mass = 3};
    def = rig_rope(3, 10, hw_end_pin(V(5, 5, 0)), hw_end_pin(V(7, 5, 0)));
    def.name = "line";
    def.loads = &lamp;
    def.load_count = 1;
    hw_rope_id line = rig_add(world, def);
    CHECK(hw_winch_brake(world, (hw_brake){.rope = line, .end = HW_PLACE_END, .force = 5}) ==
          HW_OK);
    CHECK(hw_winch_set_drum(
              world, (hw_set_drum){.rope = line, .end = HW_PLACE_END, .length = 0.6}) == HW_OK);
    hw_grab_id hand = take(
        world,
        (hw_grab_def){
            .name = "hand", .holder = 7, .rope = line, .place = HW_PLACE_ALONG, .distance = 1.5});
    CHECK(hw_grab_move(world, hand, V(6, 2, 1), 1) == HW_OK);
}

void gear_add_variety(hw_world *world) {
    add_winches(world);
    hw_body_def def = hw_body_default();
    def.name = "ape";
    def.shape = (hw_shape){.kind = HW_SHAPE_SPHERE, .radius = 0.2};
    def.mass = 30;
    def.position = V(10.3, 2, 0);
    hw_body_id ape;
    REQUIRE(hw_body_create(world, &def, &ape) == HW_OK);
    hw_rope_id vine =
        rig_add(world, rig_rope(4, 14, hw_end_pin(V(10, 5, 0)), hw_end_free(V(10, 1, 0))));
    hw_grab_id spare = take(world, (hw_grab_def){.rope = vine, .place = HW_PLACE_END});
    hw_grab_id paw = take(
        world,
        (hw_grab_def){
            .name = "paw", .rope = vine, .nearest = true, .body = ape, .offset = {-0.25, 0.1, 0}});
    hw_grab_id tug = take(world, (hw_grab_def){.name = "tug", .body = ape, .max_force = 80});
    CHECK(hw_grab_release(world, spare) == HW_OK);
    CHECK(hw_grab_slide(world, (hw_slide_grab){.grab = paw, .speed = -0.8}) == HW_OK);
    CHECK(hw_grab_move(world, tug, V(13, 3, 1), 1.5) == HW_OK);
}
