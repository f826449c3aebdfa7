#include "tests/support/following.h"
#include "tests/support/test.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static hw_follower_def laden(hw_rope_id rope, double distance) {
    hw_follower_def def = following_def(rope, distance);
    def.sensor = (hw_part){.shape = hw_shape_box(V(1, 0.4, 0.6)), .position = {0.1, 0, 0}};
    def.collider = (hw_part){.shape = hw_shape_capsule(0.2, 0.05), .rotation = {1, 2, 3, 4}};
    return def;
}

/* Uses every command, and leaves an empty slot, a stranded follower, pairs and moving colliders. */
static void add_variety(hw_world *world) {
    solids_add(world, solids_def(hw_shape_plane(), V(0, 0.1, 0)));
    hw_rope_id swing =
        rig_add(world, rig_rope(2, 10, hw_end_pin(V(0, 2, 0)), hw_end_load(V(-2, 2, 0), 1)));
    hw_rope_id plumb = following_add_plumb(world, 0.3), doomed = following_add_plumb(world, 5);
    hw_follower_def def = laden(swing, 1.5);
    def.name = "lamp";
    def.snap = HW_SNAP_LINK;
    hw_follower_id lamp = following_add(world, def),
                   spare = following_add(world, laden(swing, 0.5));
    following_add(world, laden(plumb, 1.7));
    following_add(world, laden(doomed, 1));
    following_add(world, laden(swing, 1));
    REQUIRE(hw_follower_remove(world, spare) == HW_OK &&
            hw_follower_move(world, lamp, 1.8) == HW_OK);
    REQUIRE(hw_rope_set_contact_events(world, plumb, true) == HW_OK);
}

static hw_world *varied_world(hw_world *world) {
    add_variety(world);
    rig_run(world, 0.5);
    REQUIRE(hw_rope_remove(world, (hw_rope_id){2, 1}) == HW_OK);
    return world;
}

static size_t save(const hw_world *world, uint8_t **bytes) {
    size_t size = hw_world_save(world, NULL, 0);
    REQUIRE((*bytes = malloc(size)) != NULL);
    return hw_world_save(world, *bytes, size);
}

static void check_same_future(hw_world *a, hw_world *b) {
    CHECK(!hw_world_diff(a, b, NULL));
    following_log first = following_run(a, 1), second = following_run(b, 1);
    CHECK(first.count > 0 && first.count == second.count && hw_world_hash(a) == hw_world_hash(b));
    for (uint32_t i = 0; i < first.count && i < 16; i++) {
        CHECK(first.events[i].tick == second.events[i].tick);
        CHECK(hw_object_compare(&first.events[i].subject, &second.events[i].subject) == 0);
    }
}

TEST_BOTH(follower_state, survives_a_checkpoint_and_a_savepoint) {
    hw_world_def scalar = rig_settings(numbers);
    scalar.simd = HW_SIMD_SCALAR;
    hw_world *world = varied_world(rig_world(numbers)), *restored = rig_world_from(scalar),
             *copy = rig_world(numbers);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(world, &savepoint) == HW_OK);
    uint8_t *bytes;
    size_t size = save(world, &bytes);
    REQUIRE(hw_world_restore(restored, bytes, size) == HW_OK);
    check_same_future(world, restored);
    REQUIRE(hw_savepoint_restore(savepoint, copy) == HW_OK &&
            hw_world_restore(world, bytes, size) == HW_OK);
    check_same_future(world, copy);
    hw_follower_id lamp;
    CHECK(hw_follower_find(copy, "lamp", &lamp) && hw_follower_find(restored, "lamp", &lamp));
    free(bytes);
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(world);
    hw_world_destroy(restored);
    hw_world_destroy(copy);
}

TEST_BOTH(follower_state, its_commands_travel_as_bytes_and_a_diff_names_it) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    REQUIRE(hw_world_add_observer(world, rig_forward_encoded, twin) == HW_OK);
    add_variety(world);
    check_same_future(world, twin);
    REQUIRE(twin->state.followers.pair_count > 0);
    twin->state.followers.pairs[0].second.generation++;
    rig_check_difference(world, twin, "pair 0", "second.generation");
    hw_follower *lamp = &twin->state.followers.slots[0], unchanged = *lamp;
    lamp->collider_rotation.x += 1;
    rig_check_difference(world, twin, "follower \"lamp\"", "collider_rotation.x");
    *lamp = unchanged;
    lamp->rotation.w *= -1;
    rig_check_difference(world, twin, "follower \"lamp\"", "rotation.w");
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST_BOTH(follower_state, a_flat_world_with_carried_colliders_can_be_restored) {
    hw_world_def settings = rig_settings(numbers);
    settings.plane = HW_PLANE_XY;
    hw_world *world = varied_world(rig_world_from(settings));
    CHECK_VECTOR(solids_rotate(following_info(world, (hw_follower_id){0, 1}).rotation, V(0, 0, 1)),
                 V(0, 0, 1), 1e-12);
    uint8_t *bytes;
    size_t size = save(world, &bytes);
    CHECK(hw_world_restore(world, bytes, size) == HW_OK);
    free(bytes);
    hw_world_destroy(world);
}

TEST(follower_state, a_damaged_record_is_refused_or_steps_safely) {
    hw_world *world = varied_world(rig_world(HW_NUMBERS_FLOAT));
    hw_writer own = {0};
    hw_checkpoint_write_followers(&own, &world->state);
    uint8_t *bytes;
    size_t size = save(world, &bytes), end = size - HW_CHECKSUM_SIZE, refused = 0;
    for (size_t at = end - own.size; at < end; at++) {
        uint8_t flip = (uint8_t)(at % 2 ? 1 : 0x40);
        bytes[at] ^= flip;
        hw_store_little(bytes + end, hw_checkpoint_checksum(bytes, end), HW_CHECKSUM_SIZE);
        uint64_t before = hw_world_hash(world);
        if (hw_world_restore(world, bytes, size) == HW_OK) {
            hw_world_step(world);
        } else {
            refused++;
            CHECK(hw_world_hash(world) == before);
        }
        bytes[at] ^= flip;
    }
    CHECK(refused > 20);
    free(bytes);
    hw_world_destroy(world);
}

static void check_refused(hw_world *world, hw_follower_def def, hw_status status,
                          const char *field) {
    uint64_t before = hw_world_hash(world);
    CHECK(hw_follower_create(world, &def, NULL) == status && hw_world_hash(world) == before);
    CU_ASSERT_STRING_EQUAL(hw_world_error_detail(world)->field, field);
}

TEST(follower_state, bad_input_is_refused_by_name_and_changes_nothing) {
    hw_world *world = varied_world(rig_world(HW_NUMBERS_FLOAT));
    hw_follower_def good = laden((hw_rope_id){0, 1}, 1),
                    defs[7] = {good, good, good, good, good, good, good};
    const char *const fields[7] = {"name",   "fraction", "snap",    "facing",
                                   "sensor", "collider", "friction"};
    defs[0].name = "lamp";
    defs[1].fraction = 0.5;
    defs[2].snap = 3;
    defs[3].facing.x = NAN;
    defs[4].sensor.shape = hw_shape_plane();
    defs[5].collider.shape.radius = -1;
    defs[6].friction = -1;
    for (int i = 0; i < 7; i++) check_refused(world, defs[i], HW_INVALID, fields[i]);
    check_refused(world, laden(good.rope, 2.01), HW_INVALID, "distance");
    check_refused(world, laden(good.rope, NAN), HW_INVALID, "distance");
    check_refused(world, laden((hw_rope_id){2, 1}, 1), HW_NOT_FOUND, "rope");
    check_refused(world, (hw_follower_def){0}, HW_INVALID, "size");
    CHECK(hw_follower_remove(world, (hw_follower_id){1, 1}) == HW_NOT_FOUND);
    CHECK(hw_follower_move(world, (hw_follower_id){3, 1}, 0) == HW_NOT_FOUND);
    CHECK(hw_body_set_contact_events(world, (hw_body_id){0, 1}, true) == HW_NOT_FOUND);
    CHECK(hw_rope_set_contact_events(world, (hw_rope_id){0}, true) == HW_INVALID);

    hw_follower_id lamp = {0, 1};
    CHECK(hw_collider_remove(world, following_info(world, lamp).collider) == HW_OK);
    CHECK(following_info(world, lamp).collider.generation == 0 &&
          hw_follower_remove(world, lamp) == HW_OK);
    hw_world_destroy(world);
}

TEST(follower_state, without_memory_nothing_is_half_made_and_events_wait) {
    rig_memory memory = {.allowed = SIZE_MAX};
    hw_world *world = rig_counted_world(HW_NUMBERS_FLOAT, &memory);
    hw_follower_def def = laden(following_add_plumb(world, 0), 1);
    following_add_plumb(world, 0.25);
    uint64_t before = hw_world_hash(world);
    hw_status status = HW_NO_MEMORY;
    for (size_t extra = 0; status == HW_NO_MEMORY; extra++) {
        CHECK(hw_world_hash(world) == before);
        memory.allowed = memory.allocations + extra;
        status = hw_follower_create(world, &def, NULL);
    }
    uint32_t events = 0;
    for (int tick = 0; tick < 30; tick++) {
        memory.allowed = memory.allocations + (size_t)tick / 2;
        events += following_run(world, 1.0 / 60).count;
    }
    CHECK(status == HW_OK && events == 1);
    size_t allocations = memory.allocations;
    rig_run(world, 0.5);
    CHECK(memory.allocations == allocations);
    hw_world_destroy(world);
    CHECK(memory.bytes == 0);
}

static void edit_at_random(hw_world *world, uint64_t *seed) {
    hw_follower_id follower = {(uint32_t)(12 * fabs(rig_random(seed))), 1};
    hw_follower_info info;
    if (hw_follower_describe(world, follower, &info) != HW_OK || info.rope.generation == 0) return;
    hw_rope_id rope = info.rope, piece;
    double choice = rig_random(seed),
           distance = fabs(rig_random(seed)) * rig_info(world, rope).rest_length;
    if (choice < -0.5) {
        (void)hw_rope_set(
            world,
            (hw_set_rope){.rope = rope, .changes = HW_SET_LINKS, .links = 5 + follower.index});
    } else if (choice > 0.9) {
        (void)hw_rope_remove_stretch(world, rope, distance, distance + 0.2, NULL);
    } else if (hw_rope_cut(world, rope, distance, &piece) == HW_OK && choice < 0.7) {
        (void)hw_rope_join(world,
                           (hw_join){.rope = piece, .other = rope, .other_end = HW_PLACE_END});
    }
}

TEST_BOTH(follower_state, no_run_of_edits_moves_a_follower_or_spoils_a_checkpoint) {
    hw_world_def settings = rig_settings(numbers);
    settings.gravity = V(0, 0, 0);
    hw_world *world = rig_world_from(settings), *twin = rig_world(numbers);
    hw_rope_id rope =
        rig_add(world, rig_rope(12, 60, hw_end_free(V(0, 0, 0)), hw_end_free(V(12, 0, 0))));
    for (int i = 0; i < 12; i++) following_add(world, following_def(rope, i + 0.5));
    uint64_t seed = 3;
    for (int round = 0; round < 100; round++) {
        edit_at_random(world, &seed);
        uint8_t *bytes;
        size_t size = save(world, &bytes);
        REQUIRE(hw_world_restore(twin, bytes, size) == HW_OK);
        free(bytes);
        hw_world_step(world);
        hw_world_step(twin);
        CHECK(hw_world_hash(world) == hw_world_hash(twin));
        for (hw_follower_id id = {0}; hw_follower_next(world, &id);)
            CHECK_VECTOR(following_info(world, id).position, V(id.index + 0.5, 0, 0), 1e-3);
    }
    CHECK(hw_follower_count(world) > 4 && hw_rope_count(world) > 4);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}
