/* Colliders are created, refused, moved and ridden as their commands say. */
#include "tests/support/solids.h"
#include "tests/support/test.h"
#include "world/colliders/colliders.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

static void check_refusal(hw_world *world, hw_status status, uint64_t hash, const char *field) {
    CHECK(status != HW_OK && hw_world_hash(world) == hash);
    CU_ASSERT_STRING_EQUAL(hw_world_error_detail(world)->field, field);
}

#define CHECK_REFUSED(call, field)                                                                 \
    do {                                                                                           \
        uint64_t hash = hw_world_hash(world);                                                      \
        check_refusal(world, call, hash, field);                                                   \
    } while (0)

#define CHECK_DEF_REFUSED(base, member, value, field)                                              \
    do {                                                                                           \
        hw_collider_def def = base;                                                                \
        def.member = value;                                                                        \
        CHECK_REFUSED(hw_collider_create(world, &def, NULL), field);                               \
    } while (0)

TEST_BOTH(colliders, a_senseless_shape_is_refused_by_name) {
    hw_world *world = rig_world(numbers);
    solids_add_variety(world);
    hw_collider_def box = solids_def(hw_shape_box(V(1, 1, 1)), V(0, 0, 0));
    const double sizes[] = {0, -1, NAN, INFINITY, 1e7};
    for (int i = 0; i < 5; i++) {
        CHECK_DEF_REFUSED(box, shape.size.y, sizes[i], "shape.size");
        CHECK_DEF_REFUSED(box, shape, hw_shape_sphere(sizes[i]), "shape.radius");
        CHECK_DEF_REFUSED(box, shape, hw_shape_capsule(sizes[i], 1), "shape.length");
    }
    CHECK_DEF_REFUSED(box, shape.kind, 0, "shape.kind");
    CHECK_DEF_REFUSED(box, shape.radius, 1, "shape.radius");
    CHECK_DEF_REFUSED(box, position.x, NAN, "position");
    CHECK_DEF_REFUSED(box, rotation.w, 0, "rotation");
    CHECK_DEF_REFUSED(box, rotation, hw_quat_from_up(V(0, 0, 0)), "rotation");
    CHECK_DEF_REFUSED(box, rotation, hw_quat_from_degrees(V(0, NAN, 0)), "rotation");
    CHECK_DEF_REFUSED(box, friction, -1, "friction");
    CHECK_DEF_REFUSED(box, name, "mesh", "name");
    CHECK_DEF_REFUSED(box, name, "a\tb", "name");
    CHECK_DEF_REFUSED(box, vertex_count, 3, "vertices");
    CHECK_DEF_REFUSED(box, size, 0, "size");
    hw_world_destroy(world);
}

TEST_BOTH(colliders, senseless_triangles_are_refused_by_name) {
    hw_world *world = rig_world(numbers);
    const hw_vec3 same[36] = {{0, 0, 0}}, broken[36] = {[35] = {0, NAN, 0}};
    CHECK_DEF_REFUSED(solids_cube(), vertex_count, 35, "indices");
    CHECK(strstr(hw_world_error(world), "indices[35]") != NULL);
    CHECK_DEF_REFUSED(solids_cube(), index_count, 35, "indices");
    CHECK_DEF_REFUSED(solids_cube(), index_count, 3 * HW_MAX_TRIANGLES + 3, "indices");
    CHECK_DEF_REFUSED(solids_cube(), indices, NULL, "indices");
    CHECK_DEF_REFUSED(solids_cube(), vertices, NULL, "vertices");
    CHECK_DEF_REFUSED(solids_cube(), vertices, broken, "vertices");
    CHECK_DEF_REFUSED(solids_cube(), vertices, same, "indices");

    uint64_t seed = 1;
    double heights[SOLIDS_HEIGHTS];
    hw_collider_def hills = solids_hills(heights, &seed);
    CHECK_DEF_REFUSED(hills, columns, 1, "columns");
    CHECK_DEF_REFUSED(hills, columns, SOLIDS_COLUMNS + 1, "heights");
    CHECK_DEF_REFUSED(hills, heights, NULL, "heights");
    CHECK_DEF_REFUSED(hills, shape.size.x, 2e-4, "shape.size");
    CHECK_DEF_REFUSED(hills, rotation, hw_quat_from_degrees(V(5, 0, 0)), "rotation");
    heights[7] = INFINITY;
    CHECK_REFUSED(hw_collider_create(world, &hills, NULL), "heights");
    hw_world_destroy(world);
}

TEST_BOTH(colliders, ids_names_and_events_follow_them) {
    hw_world *world = rig_world(numbers);
    hw_collider_def def = solids_def(hw_shape_sphere(0.3), V(1, 2, 3));
    def.name = "ball";
    hw_collider_id stale = solids_add(world, def), found = {0};
    hw_world_step(world);
    CHECK(hw_world_event_count(world) == 0);
    uint64_t revision = hw_world_revision(world);
    CHECK(hw_collider_remove(world, stale) == HW_OK && !hw_collider_find(world, "ball", &found));
    CHECK(hw_world_revision(world) != revision && !hw_collider_next(world, &found));
    hw_collider_id ball = solids_add(world, def);
    CHECK(ball.index == stale.index && hw_world_created(world).collider.generation == 2);
    CHECK(hw_collider_remove(world, stale) == HW_NOT_FOUND);
    CHECK(hw_collider_move(world, stale, V(0, 0, 0), 1) == HW_NOT_FOUND);
    CHECK(hw_collider_next(world, &found) && found.generation == 2 &&
          hw_collider_count(world) == 1);

    hw_collider_info info = solids_info(world, ball);
    CHECK(info.shape.radius == 0.3 && info.friction == 0.5 && info.rotation.w == 1);
    CHECK(info.layers == 1 && info.mask == UINT32_MAX && info.position.z == 3 && !info.moving);
    hw_world_step(world);
    REQUIRE(hw_world_event_count(world) == 2);
    const hw_event *removed = hw_world_event(world, 0), *created = hw_world_event(world, 1);
    CHECK(removed->type == HW_EVENT_REMOVED && removed->subject.kind == HW_OBJECT_COLLIDER);
    CHECK(strcmp(removed->subject.name, "ball") == 0 && removed->other.kind == HW_OBJECT_NONE);
    CHECK(created->type == HW_EVENT_CREATED && created->subject.generation == 2);
    hw_world_destroy(world);
}

TEST(colliders, rotations_agree_with_libm) {
    uint64_t seed = 2;
    for (int i = 0; i < 300; i++) {
        hw_vec3 degrees = solids_random_vector(&seed, 2000), point = solids_random_vector(&seed, 1);
        hw_vec3 turned = solids_turn(point, V(degrees.x, 0, 0));
        turned = solids_turn(solids_turn(turned, V(0, degrees.y, 0)), V(0, 0, degrees.z));
        CHECK_VECTOR(solids_rotate(hw_quat_from_degrees(degrees), point), turned, 1e-8);
        hw_vec3 up = i == 0 ? V(0, -2, 0) : i == 1 ? V(1e-9, -1, 0) : point;
        CHECK_VECTOR(solids_rotate(hw_quat_from_up(up), V(0, vec3_length(up), 0)), up, 1e-14);
    }
}

static hw_vec3 world_place(const hw_world *world, hw_collider_id collider, hw_vec3 offset) {
    hw_collider_info info = solids_info(world, collider);
    return vec3_add(info.position, solids_rotate(info.rotation, offset));
}

TEST_BOTH(colliders, a_move_and_many_turns_go_steadily_through_ticks_and_substeps) {
    hw_world *world = rig_world(numbers);
    const hw_vec3 to = {6, -3, 1}, turn = {300, -900, 450}, tip = {1, 0, 0};
    hw_collider_id box = solids_add(world, solids_def(hw_shape_box(V(2, 1, 1)), V(0, 0, 0)));
    CHECK(hw_collider_turn(world, box, turn, 2) == HW_OK);
    CHECK(hw_collider_move(world, box, to, 1) == HW_OK);
    for (int tick = 0; tick < 125; tick++) {
        CHECK(solids_info(world, box).moving == (tick < 120));
        CHECK(hw_colliders_move(&world->state) == (tick < 120));
        for (uint32_t substep = 0; substep < 4; substep++) {
            double time = (tick + substep / 4.0) / 60;
            hw_vec3 centre = vec3_scale(to, fmin(time, 1));
            hw_vec3 x_axis = solids_turn(tip, vec3_scale(turn, fmin(time / 2, 1)));
            hw_frame frame = hw_collider_frame(&world->state, box.index, substep, 4);
            CHECK_VECTOR(vec3_from_q32(frame.centre), centre, 1e-8);
            CHECK_VECTOR(vec3_from_q32(frame.axes[0]), x_axis, 1e-8);
            CHECK_VECTOR(vec3_from_q32(frame.move), vec3_scale(to, (tick < 60) / 60.0), 1e-8);
            CHECK_VECTOR(vec3_from_q32(frame.turn), vec3_scale(turn, (tick < 120) * PI / 180 / 120),
                         1e-8);
            if (substep == 0)
                CHECK_VECTOR(world_place(world, box, tip), vec3_add(centre, x_axis), 1e-8);
        }
        hw_world_step(world);
    }
    hw_world_destroy(world);
}

static hw_status turn_to(hw_world *world, hw_collider_id collider, hw_quat rotation, double over) {
    hw_command command = hw_command_default(HW_COMMAND_MOVE_COLLIDER);
    command.as.move_collider =
        (hw_move_collider){.collider = collider, .turns = true, .rotation = rotation, .over = over};
    return hw_world_apply(world, &command, NULL);
}

TEST_BOTH(colliders, a_rotation_is_reached_by_the_shorter_way) {
    hw_world *world = rig_world(numbers);
    hw_collider_id ball = solids_add(world, solids_def(hw_shape_sphere(1), V(0, 0, 0)));
    CHECK(turn_to(world, ball, hw_quat_from_degrees(V(0, 0, 270)), 1) == HW_OK);
    rig_run(world, 0.5);
    CHECK_VECTOR(world_place(world, ball, V(1, 0, 0)), V(sqrt(0.5), -sqrt(0.5), 0), 1e-8);
    uint64_t seed = 3;
    for (int i = 0; i < 500; i++) {
        hw_vec3 degrees = i < 4 ? V(0, (i & 2) * 90, 0) : solids_random_vector(&seed, 180);
        hw_quat target = hw_quat_from_degrees(degrees);
        CHECK(turn_to(world, ball, target, 0) == HW_OK);
        hw_world_step(world);
        CHECK_VECTOR(world_place(world, ball, V(0.6, 0, 0.8)),
                     solids_rotate(target, V(0.6, 0, 0.8)), 1e-8);
    }
    hw_world_destroy(world);
}

TEST_BOTH(colliders, moves_keep_to_the_limits_and_to_the_plane) {
    hw_world_def settings = rig_settings(numbers);
    settings.plane = HW_PLANE_XY;
    hw_world *world = rig_world_from(settings);
    hw_collider_def def = solids_def(hw_shape_capsule(2, 0.1), V(0, 0, 0.3));
    def.rotation = hw_quat_from_up(V(0, 0, 1));
    hw_collider_id bar = solids_add(world, def), mesh = solids_add(world, solids_cube());
    hw_rope_id rope = rig_add(
        world, rig_rope(3, 9, hw_end_collider(bar, V(1, 0.4, 0)), hw_end_free(V(2, 0, 0.7))));
    CHECK_REFUSED(hw_collider_move(world, mesh, V(1, 0, 0), 1), "collider");
    CHECK_REFUSED(hw_collider_move(world, bar, V(1, 0, 0), 1), "to");
    CHECK_REFUSED(hw_collider_move(world, bar, V(NAN, 0, 0.3), 1), "to");
    CHECK_REFUSED(hw_collider_move(world, bar, V(1, 0, 0.3), -1), "over");
    CHECK_REFUSED(hw_collider_turn(world, bar, V(0, 10, 0), 1), "turn");
    CHECK_REFUSED(hw_collider_turn(world, bar, V(0, 0, INFINITY), 1), "turn");
    CHECK_REFUSED(turn_to(world, bar, hw_quat_from_degrees(V(0, 0, 40)), 1), "rotation");
    double z = rig_point(world, rope, 0).z;
    CHECK(turn_to(world, bar, hw_quat_from_degrees(V(90, 0, 40)), 1) == HW_OK);
    CHECK(hw_collider_move(world, bar, V(100, 0, 0.3), 0) == HW_OK);
    hw_world_step(world);
    CHECK_BETWEEN(solids_info(world, bar).position.x, 10, HW_MAX_SPEED / 60);
    rig_run(world, 1);
    CHECK(rig_point(world, rope, 0).z == z);
    CHECK_VECTOR(rig_point(world, rope, 0), V(100 + cos(PI / 4.5), sin(PI / 4.5), 0.7), 1e-8);
    hw_world_destroy(world);
}

TEST_BOTH(colliders, pins_ride_until_their_collider_is_removed) {
    hw_world *world = rig_world(numbers);
    const hw_vec3 tip = {4, 0, 0}, middle = {2, 0, 0};
    hw_collider_id jib = solids_add(world, solids_def(hw_shape_sphere(0.1), V(0, 10, 0)));
    hw_rope_def def = rig_rope(6, 30, hw_end_collider(jib, tip), hw_end_free(V(1, 8, 0)));
    def.via = &(hw_via){hw_end_collider(jib, middle), 3};
    def.via_count = 1;
    hw_rope_id ropes[3] = {rig_add(world, def), rig_add(world, def), rig_add(world, def)};
    CHECK_REFUSED(hw_pin_move(world, ropes[0], HW_PLACE_START, tip, 1), "end");
    CHECK(hw_rope_remove(world, ropes[1]) == HW_OK);
    CHECK(hw_collider_turn(world, jib, V(0, 90, 0), 1) == HW_OK);
    CHECK(hw_collider_move(world, jib, V(0, 12, 0), 1) == HW_OK);
    hw_vec3 expected = {0, 0, 0};
    for (int tick = 1; tick <= 40; tick++) {
        hw_world_step(world);
        hw_vec3 centre = {0, 10 + tick / 30.0, 0}, turned = {0, 1.5 * tick, 0};
        expected = vec3_add(centre, solids_turn(tip, turned));
        CHECK_VECTOR(rig_point(world, ropes[0], 0), expected, 1e-8);
        CHECK_VECTOR(rig_point(world, ropes[2], 15), vec3_add(centre, solids_turn(middle, turned)),
                     1e-8);
    }
    CHECK_NEAR(vec3_length(rig_velocity(world, ropes[0], 0)), hypot(2 * PI, 2), 1e-3);
    CHECK(hw_collider_remove(world, jib) == HW_OK);
    CHECK_REFUSED(hw_rope_create(world, &def, NULL), "start.collider");
    CHECK(hw_collider_move(world, solids_add(world, solids_def(hw_shape_sphere(1), V(50, 0, 0))),
                           V(60, 0, 0), 1) == HW_OK);
    rig_run(world, 0.2);
    CHECK_VECTOR(rig_point(world, ropes[0], 0), expected, 1e-8);
    CHECK(vec3_length(rig_velocity(world, ropes[0], 0)) == 0);
    CHECK(hw_pin_move(world, ropes[0], HW_PLACE_START, V(0, 11, 0), 1) == HW_OK);
    hw_world_destroy(world);
}

TEST_BOTH(colliders, contact_settings_belong_to_the_direct_solver) {
    hw_world *world = rig_world(numbers);
    hw_rope_def def = rig_rope(1, 4, hw_end_pin(V(0, 0, 0)), hw_end_free(V(1, 0, 0)));
    hw_rope_id direct = rig_add(world, def);
    CHECK(hw_state_rope(&world->state, direct)->collision == HW_COLLISION_ACCURATE);
    def.contact_damping = 1.5;
    CHECK_REFUSED(hw_rope_create(world, &def, NULL), "contact_damping");
    for (def.solver = HW_SOLVER_XPBD; def.solver <= HW_SOLVER_VERLET; def.solver++) {
        def.contact_damping = 0.5;
        CHECK_REFUSED(hw_rope_create(world, &def, NULL), "contact_damping");
        def.contact_damping = 0;
        def.collision = HW_COLLISION_FAST;
        CHECK_REFUSED(hw_rope_create(world, &def, NULL), "collision");
        CHECK(strstr(hw_world_error(world), hw_solver_name(def.solver)) != NULL);
        def.collision = HW_COLLISION_DEFAULT;
        hw_rope_id rope = rig_add(world, def);
        CHECK(hw_state_rope(&world->state, rope)->collision == HW_COLLISION_NONE);
    }
    hw_world_destroy(world);
}

TEST_BOTH(colliders, commands_wake_the_ropes_that_they_concern) {
    hw_world *world = rig_world(numbers);
    hw_collider_def ball = solids_def(hw_shape_sphere(0.1), V(0, 0, 0));
    hw_collider_id jib = solids_add(world, ball);
    hw_rope_id id =
        rig_add(world, rig_rope(2, 4, hw_end_collider(jib, V(1, 0, 0)), hw_end_pin(V(2, 0, 0))));
    hw_rope *rope = hw_state_rope(&world->state, id);
    for (int change = 0; change < 5; change++) {
        hw_world_step(world);
        rope->still_ticks = 3;
        if (change == 0) solids_add(world, ball);
        if (change == 1) CHECK(hw_collider_remove(world, (hw_collider_id){1, 1}) == HW_OK);
        if (change == 2) CHECK(hw_wind_set(world, (hw_wind){.gusts = 1}) == HW_OK);
        if (change == 3) CHECK(hw_pin_move(world, id, HW_PLACE_END, V(2, 1, 0), 0) == HW_OK);
        if (change == 4) {
            CHECK(hw_collider_move(world, jib, V(0, 1, 0), 1) == HW_OK);
            hw_colliders_begin_tick(&world->state);
        }
        CHECK(rope->still_ticks == 0);
    }
    hw_world_destroy(world);
}
