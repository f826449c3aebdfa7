#include "tests/support/following.h"
#include "tests/support/test.h"

/* Without friction nothing may slow it, wherever a substep happens to end. */
TEST_BOTH(sliding, a_body_crosses_the_seams_of_a_floor_of_slabs_or_meshes) {
    for (int kind = 0; kind < 3; kind++) {
        hw_world *world = rig_world(numbers);
        for (int tile = 0; tile < 4; tile++) {
            hw_collider_def def =
                kind == 2 ? solids_cube() : solids_def(hw_shape_box(V(2, 2, 2)), V(0, 0, 0));
            def.position = V(2 * tile, -1, 0);
            def.friction = 0;
            solids_add(world, def);
        }
        hw_body_def def = following_body(
            kind == 1 ? hw_shape_sphere(0.5) : hw_shape_box(V(1, 1, 1)), V(0, 0.5, 0));
        def.velocity = V(5, 0, 0);
        hw_body_id body = following_add_body(world, def);
        rig_run(world, 1.2);
        hw_body_info info;
        REQUIRE(hw_body_describe(world, body, &info) == HW_OK);
        CHECK_VECTOR(info.velocity, V(5, 0, 0), 1e-3);
        CHECK_VECTOR(info.position, V(6, 0.5, 0), 1e-3);
        hw_world_destroy(world);
    }
}
