/* Every command, sent through a client. */
#include "tests/net/sim.h"
#include "tests/support/editor.h"
#include "tests/support/process.h"

#include <stdlib.h>

/* Each command goes to the server through a client, and to a twin directly, at the same tick. */
typedef struct twins {
    test_sim sim;
    hw_world *twin;
    hwc_client *client;
    uint64_t applied; /* a bit for each type */
} twins;

static hw_created send_to_both(twins *self, hw_command command) {
    hwc_result result = sim_outcome(&self->sim, self->client, sim_send(self->client, &command));
    while (hw_world_tick(self->twin) < result.tick) hw_world_step(self->twin);
    CHECK((int)hw_world_apply(self->twin, &command, NULL) == (int)result.status);
    hw_created made = hw_world_created(self->twin);
    if (result.status == HWC_OK) self->applied |= (uint64_t)1 << command.type;
    return made;
}

#define SEND(kind, member, ...)                                                                    \
    send_to_both(self, (hw_command){sizeof(hw_command), HW_COMMAND_##kind, HW_TICK_NOW,            \
                                    .as.member = __VA_ARGS__})

static void send_solids(twins *self) {
    hw_collider_def ball = hw_collider_default();
    ball.shape = (hw_shape){.kind = HW_SHAPE_SPHERE, .radius = 1};
    ball.position.x = 50;
    hw_collider_id collider = SEND(CREATE_COLLIDER, create_collider, ball).collider;
    SEND(MOVE_COLLIDER, move_collider, {collider, .moves = true, .to = {51, 0, 0}, .over = 1});
    SEND(REMOVE_COLLIDER, remove_collider, {.collider = collider});
    hw_body_def def = hw_body_default();
    def.shape = ball.shape;
    def.mass = 5;
    def.position.x = 60;
    hw_body_id body = SEND(CREATE_BODY, create_body, def).body;
    SEND(PUSH_BODY, push_body, {body, .impulse = {1, 0, 0}});
    SEND(PLACE_BODY, place_body, {body, .moves = true, .position = {61, 0, 0}});
    SEND(SET_CONTACT_EVENTS, set_contact_events, {.body = body, .on = true});
    SEND(REMOVE_BODY, remove_body, {.body = body});
    def.kind = HW_BODY_GAME;
    body = SEND(CREATE_BODY, create_body, def).body;
    SEND(REPORT_BODY, report_body, {body, .position = {62, 0, 0}, .rotation.w = 1});
    hw_pulley_def pulley = hw_pulley_default();
    pulley.mount = hw_end_pin((hw_vec3){70, 0, 0});
    hw_pulley_id made = SEND(CREATE_PULLEY, create_pulley, pulley).pulley;
    SEND(REMOVE_PULLEY, remove_pulley, {.pulley = made});
    hw_net_def net = hw_net_default();
    net.rows = net.columns = 3;
    net.position.x = 80;
    net.across.x = net.down.z = 1;
    hw_net_id woven = SEND(CREATE_NET, create_net, net).net;
    SEND(REMOVE_NET, remove_net, {.net = woven});
}

static void send_rigging(twins *self) {
    hw_rope_def def = hw_rope_default();
    def.length = 4;
    def.links = 8;
    def.mode = HW_MODE_CATENARY;
    def.start = hw_end_pin((hw_vec3){20, 5, 0});
    def.end = hw_end_pin((hw_vec3){23, 5, 0});
    hw_rope_id rope = SEND(CREATE_ROPE, create_rope, def).rope;
    SEND(SIMULATE, simulate, {.rope = rope});
    SEND(MOVE_PIN, move_pin, {rope, .to = {20, 6, 0}, .over = 1});
    SEND(SET_WIND, set_wind, {.velocity = {1, 0, 0}});
    SEND(REEL, reel, {rope, .speed = 1});
    SEND(BRAKE, brake, {rope, .force = 10});
    SEND(LOCK_WINCH, lock_winch, {.rope = rope});
    SEND(SET_DRUM, set_drum, {rope, .length = 3});
    hw_grab_id grab =
        SEND(GRAB, grab, {.holder = 9, .rope = rope, .place = HW_PLACE_ALONG, .distance = 2}).grab;
    SEND(MOVE_GRAB, move_grab, {grab, .to = {21, 5, 0}});
    SEND(SLIDE_GRAB, slide_grab, {grab, .speed = 0.5});
    SEND(RELEASE_GRAB, release_grab, {.grab = grab});
    hw_follower_def rider = hw_follower_default();
    rider.rope = rope;
    hw_follower_id follower = SEND(CREATE_FOLLOWER, create_follower, rider).follower;
    SEND(MOVE_FOLLOWER, move_follower, {follower, .distance = 1});
    SEND(REMOVE_FOLLOWER, remove_follower, {.follower = follower});
    hw_rope_id piece = SEND(CUT, cut, {rope, .distance = 2}).rope;
    SEND(JOIN, join, {rope, piece, .end = HW_PLACE_END, .reach = 2});
    SEND(REMOVE_ROPE, remove_rope, {.rope = rope});
}

TEST_BOTH(net_things, every_command_does_from_a_host_what_it_does_through_the_library) {
    twins both = {.sim.numbers = numbers};
    hw_world_def def = hw_world_default();
    def.numbers = numbers;
    sim_start(&both.sim);
    REQUIRE(hw_world_create(&def, &both.twin, NULL) == HW_OK);
    editor_build(both.sim.world);
    editor_build(both.twin);
    both.client = sim_join(&both.sim);
    send_solids(&both);
    send_rigging(&both);
    uint64_t seed = 1;
    for (int round = 0; round < 8; round++)
        for (int type = HW_COMMAND_CUT; type <= HW_COMMAND_EXPLODE; type++)
            if (round < 1 || !(both.applied >> type & 1))
                send_to_both(&both, editor_command(both.twin, (hw_command_type)type, &seed));
    for (int type = 0; type < 64; type++)
        if (hw_command_name((hw_command_type)type) && !(both.applied >> type & 1))
            CHECK_CONTAINS("", hw_command_name((hw_command_type)type));
    while (hw_world_tick(both.twin) < hw_world_tick(both.sim.world)) hw_world_step(both.twin);
    CHECK(hw_world_hash(both.twin) == hw_world_hash(both.sim.world));
    CHECK_AT_MOST(sim_final_error(&both.sim, both.client), 1e-3);
    hw_world_destroy(both.twin);
    sim_stop(&both.sim);
}

TEST(net_things, a_host_sends_a_height_field_of_many_datagrams_over_a_bad_link) {
    enum { SIDE = 100 };
    test_sim sim = {.faults = SIM_BAD_LINK};
    sim_start(&sim);
    hwc_client *host = sim_join(&sim);
    static double heights[SIDE * SIDE];
    for (int index = 0; index < SIDE * SIDE; index++) heights[index] = 0.01 * (index % 37);
    hw_command command = hw_command_default(HW_COMMAND_CREATE_COLLIDER);
    command.as.create_collider.shape = hw_shape_height_field(50, 50);
    command.as.create_collider.heights = heights;
    command.as.create_collider.height_count = SIDE * SIDE;
    command.as.create_collider.columns = SIDE;
    size_t size = hw_command_encode(&command, NULL, 0);
    uint8_t *bytes = malloc(size);
    REQUIRE(bytes && size > 40000);
    hw_command_encode(&command, bytes, size);
    hwc_result made = sim_outcome(&sim, host, hwc_send_command(host, bytes, size, NULL));
    free(bytes);
    hwc_prop_info info;
    sim_run(&sim, 1);
    REQUIRE(hwc_prop_describe(host, made.created, &info));
    CHECK(info.triangles == 2 * (SIDE - 1) * (SIDE - 1));
    sim_stop(&sim);
}
