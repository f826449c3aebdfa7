/* A world takes memory from the caller only, and none for a tick that creates nothing. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

TEST_BOTH(memory, ticks_that_create_nothing_allocate_nothing) {
    rig_memory memory;
    hw_world *world = rig_counted_world(numbers, &memory);
    rig_add_variety(world);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(world, &savepoint) == HW_OK);
    size_t allocations = memory.allocations;
    for (int tick = 0; tick < 20; tick++) {
        CHECK(hw_pin_move(world, (hw_rope_id){0, 1}, HW_PLACE_START, (hw_vec3){0, 0.01 * tick, 0},
                          0) == HW_OK);
        hw_world_step(world);
        CHECK((tick % 3 != 0 ? hw_savepoint_save(savepoint, world)
                             : hw_savepoint_restore(savepoint, world)) == HW_OK);
    }
    CHECK(allocations > 0 && memory.allocations == allocations);
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(world);
    CHECK(memory.bytes == 0);
}
