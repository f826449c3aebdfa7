#include "tests/support/following.h"

#include "tests/support/test.h"

hw_follower_def following_def(hw_rope_id rope, double distance) {
    hw_follower_def def = hw_follower_default();
    def.rope = rope;
    def.distance = distance;
    return def;
}

hw_follower_id following_add(hw_world *world, hw_follower_def def) {
    hw_follower_id follower;
    REQUIRE(hw_follower_create(world, &def, &follower) == HW_OK);
    return follower;
}

hw_follower_info following_info(const hw_world *world, hw_follower_id follower) {
    hw_follower_info info;
    REQUIRE(hw_follower_describe(world, follower, &info) == HW_OK);
    return info;
}

hw_rope_id following_add_plumb(hw_world *world, double x) {
    return rig_add(world, rig_rope(2, 10, hw_end_pin(V(x, 2, 0)), hw_end_load(V(x, 0, 0), 1)));
}

hw_body_def following_body(hw_shape shape, hw_vec3 position) {
    hw_body_def def = hw_body_default();
    def.shape = shape;
    def.position = position;
    def.mass = 1;
    return def;
}

hw_body_id following_add_body(hw_world *world, hw_body_def def) {
    hw_body_id body;
    REQUIRE(hw_body_create(world, &def, &body) == HW_OK);
    return body;
}

following_log following_run(hw_world *world, double seconds) {
    following_log log = {0};
    for (int tick = 0; tick < (int)(60 * seconds + 0.5); tick++) {
        hw_world_step(world);
        for (uint32_t i = 0; i < hw_world_event_count(world); i++) {
            const hw_event *event = hw_world_event(world, i);
            if (event->type < HW_EVENT_ENTERED || event->type > HW_EVENT_CONTACT_ENDED) continue;
            if (log.count < 16) log.events[log.count] = *event;
            log.count++;
        }
    }
    return log;
}
