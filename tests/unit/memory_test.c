/* A world takes memory from the caller only, never in a step, and survives running out. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <stdlib.h>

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

typedef struct sources {
    hw_savepoint *savepoint;
    uint8_t *bytes;
    size_t size;
} sources;

static hw_status attempt(int change, hw_world *world, const sources *from) {
    hw_rope_def def =
        rig_rope(5, 30, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){1, 0, 0}));
    if (change == 0) return hw_rope_create(world, &def, NULL);
    if (change == 1) return hw_world_restore(world, from->bytes, from->size);
    return hw_savepoint_restore(from->savepoint, world);
}

/* Fails the first allocation, then the second, and so on until the change goes through. */
static void check_each_failure(hw_numbers numbers, int change, const sources *from) {
    hw_status status = HW_NO_MEMORY;
    size_t granted = 0;
    for (; status == HW_NO_MEMORY; granted++) {
        rig_memory memory;
        hw_world *world = rig_counted_world(numbers, &memory), *twin = rig_world(numbers);
        for (int i = 0; i < 2; i++) {
            rig_add(i == 0 ? world : twin, rig_rope(5, 20, hw_end_pin((hw_vec3){0, 0, 0}),
                                                    hw_end_free((hw_vec3){4, 0, 0})));
            hw_world_step(i == 0 ? world : twin);
        }
        memory.allowed = memory.allocations + granted;
        status = attempt(change, world, from);
        if (status == HW_OK) CHECK(attempt(change, twin, from) == HW_OK);
        hw_world_step(world);
        hw_world_step(twin);
        CHECK(hw_world_hash(world) == hw_world_hash(twin));

        memory.allowed = SIZE_MAX;
        CHECK(attempt(0, world, from) == HW_OK && attempt(0, twin, from) == HW_OK);
        CHECK(hw_world_hash(world) == hw_world_hash(twin));
        hw_world_destroy(world);
        hw_world_destroy(twin);
        CHECK(memory.bytes == 0);
    }
    CHECK(status == HW_OK && granted > 3);
}

TEST_BOTH(memory, running_out_at_any_point_leaves_the_world_as_it_was) {
    hw_world *source = rig_world(numbers);
    rig_add_variety(source);
    sources from = {.size = hw_world_save(source, NULL, 0)};
    from.bytes = malloc(from.size);
    REQUIRE(from.bytes != NULL && hw_savepoint_create(source, &from.savepoint) == HW_OK);
    hw_world_save(source, from.bytes, from.size);
    for (int change = 0; change < 3; change++) check_each_failure(numbers, change, &from);
    free(from.bytes);
    hw_savepoint_destroy(from.savepoint);
    hw_world_destroy(source);
}
