/* Bodies and pulleys in checkpoints, savepoints, the hash, the diff and encoded commands. */
#include "base/hash.h"
#include "tests/support/yard.h"
#include "world/checkpoint/checkpoint_format.h"

#include <math.h>
#include <string.h>

typedef struct saved {
    uint8_t bytes[32768];
    size_t size;
} saved;

static void save(const hw_world *world, saved *into) {
    into->size = hw_world_save(world, into->bytes, sizeof into->bytes);
    REQUIRE(into->size <= sizeof into->bytes);
}

static uint64_t play_on(hw_world *world) {
    hw_report_body report = {.body = yard_body_id(world, "player"),
                             .position = {8, 2, 0},
                             .rotation.w = 1,
                             .mass = 70,
                             .lateness = 5};
    hw_place_body place = {.body = yard_body_id(world, "ball"), .sets_velocity = true};
    CHECK(hw_body_report(world, report) == HW_OK && hw_body_place(world, place) == HW_OK);
    rig_run(world, 0.2);
    CHECK(hw_body_remove(world, yard_body_id(world, "ring")) == HW_OK);
    CHECK(hw_pulley_remove(world, yard_pulley_id(world, "top")) == HW_OK);
    rig_run(world, 0.1);
    return hw_world_hash(world);
}

static hw_world *in_mid_contact(hw_world *world) {
    rig_run(yard_add_variety(world), 0.3);
    return world;
}

TEST_BOTH(body_state, a_checkpoint_and_a_savepoint_in_mid_contact_give_the_same_bits) {
    hw_world *world = in_mid_contact(rig_world(numbers)), *restored = rig_world(numbers);
    CHECK(yard_body(world, "crate").contact_force.y > 0);
    static saved then, again;
    save(world, &then);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(world, &savepoint) == HW_OK);
    REQUIRE(hw_world_restore(restored, then.bytes, then.size) == HW_OK);
    CHECK(!hw_world_diff(world, restored, NULL));

    uint64_t later = play_on(world);
    CHECK(play_on(restored) == later);
    hw_world_destroy(world);
    CHECK(hw_savepoint_restore(savepoint, restored) == HW_OK);
    hw_savepoint_destroy(savepoint);
    save(restored, &again);
    CHECK(again.size == then.size && memcmp(again.bytes, then.bytes, then.size) == 0);
    CHECK(play_on(restored) == later);
    hw_world_destroy(restored);
}

static void run_backward(void *user, hw_task task, void *context, uint32_t count) {
    (void)user;
    while (count-- > 0) task(context, count);
}

TEST_BOTH(body_state, every_lane_width_and_number_of_workers_gives_one_hash) {
    uint64_t expected = 0;
    hw_world_def def = rig_settings(numbers);
    for (def.simd = HW_SIMD_SCALAR; hw_simd_name(def.simd) != NULL; def.simd++) {
        if (!hw_simd_available(def.simd)) continue;
        if (def.simd != HW_SIMD_SCALAR) def.jobs = (hw_jobs){run_backward, NULL, def.simd};
        hw_world *world = in_mid_contact(rig_world_from(def));
        uint64_t hash = play_on(world);
        if (def.simd == HW_SIMD_SCALAR) expected = hash;
        CHECK(hash == expected);
        hw_world_destroy(world);
    }
}

TEST_BOTH(body_state, encoded_commands_build_the_same_world) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    CHECK(hw_world_add_observer(world, rig_forward_encoded, twin) == HW_OK);
    yard_add_variety(world);
    hw_place_body place = {.body = yard_body_id(world, "ball"),
                           true,
                           true,
                           true,
                           true,
                           {1, 2, 3},
                           {1, 2, 3, 4},
                           {4, 5, 6},
                           {7, 8, 9}};
    CHECK(hw_body_place(world, place) == HW_OK);
    CHECK(hw_pulley_remove(world, yard_pulley_id(world, "top")) == HW_OK);
    CHECK(hw_world_hash(world) == hw_world_hash(twin));
    hw_world_remove_observer(world, rig_forward_encoded, twin);

    hw_push_body push = {.body = place.body, .impulse = {0, 1e-9, 0}};
    CHECK(hw_body_push(world, push) == HW_OK);
    rig_check_difference(world, twin, "body \"ball\"", "motion.velocity.y");
    CHECK(hw_pulley_remove(twin, yard_pulley_id(twin, "block")) == HW_OK);
    rig_check_difference(world, twin, "pulley \"block\"", "exists");
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

#define TWO_SPHERES "bodies: [{mass: 1, parts: [{sphere: 1}, {sphere: %d}]}]"

TEST(body_state, the_diff_names_a_part) {
    hw_world *first = yard_open(HW_NUMBERS_FLOAT, TWO_SPHERES, 1);
    hw_world *second = yard_open(HW_NUMBERS_FLOAT, TWO_SPHERES, 2);
    rig_check_difference(first, second, "body \"body#0\"", "shapes[1].shape.radius");
    hw_world_destroy(first);
    hw_world_destroy(second);
}

/* The checksum is made good again, so that the values themselves are judged. */
TEST(body_state, a_damaged_checkpoint_is_refused_or_steps_safely) {
    hw_world *world = in_mid_contact(rig_world(HW_NUMBERS_FLOAT));
    static saved whole, damaged;
    save(world, &whole);
    size_t end = whole.size - HW_CHECKSUM_SIZE, start = end;
    while (start > 0 && memcmp(whole.bytes + start, "crate", 5) != 0) start--;
    REQUIRE(start > 0);
    uint32_t refused = 0;
    for (size_t at = start; at < end; at += 3) {
        damaged = whole;
        damaged.bytes[at] ^= (uint8_t)(0x41 << at % 2);
        hw_store_little(damaged.bytes + end, hw_checkpoint_checksum(damaged.bytes, end),
                        HW_CHECKSUM_SIZE);
        uint64_t hash = hw_world_hash(world);
        if (hw_world_restore(world, damaged.bytes, damaged.size) == HW_OK) {
            hw_world_step(world);
            CHECK(isfinite(hw_world_energy(world)));
        } else {
            refused++;
            CHECK(hw_world_hash(world) == hash);
        }
    }
    CHECK(refused > 20);
    hw_world_destroy(world);
}

static hw_status attempt(int change, hw_world *world, const saved *checkpoint,
                         const hw_savepoint *savepoint) {
    hw_body_def body = hw_body_default();
    body.kind = HW_BODY_GAME;
    body.name = "new";
    body.shape = hw_shape_sphere(1);
    body.mass = 1;
    hw_pulley_def pulley = hw_pulley_default();
    if (change == 0) return hw_body_create(world, &body, NULL);
    if (change == 1) return hw_pulley_create(world, &pulley, NULL);
    if (change == 2) return hw_world_restore(world, checkpoint->bytes, checkpoint->size);
    return hw_savepoint_restore(savepoint, world);
}

TEST(body_state, running_out_at_any_point_leaves_the_world_as_it_was) {
    const char *scene = "bodies: [{box: [1, 2, 3], mass: 1, at: [5, 0, 0]}]";
    hw_world *source = yard_add_variety(rig_world(HW_NUMBERS_FLOAT));
    static saved checkpoint;
    save(source, &checkpoint);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(source, &savepoint) == HW_OK);
    for (int change = 0; change < 4; change++) {
        hw_status status = HW_NO_MEMORY;
        size_t granted = 0;
        for (; status == HW_NO_MEMORY; granted++) {
            rig_memory memory;
            hw_world *world = rig_counted_world(HW_NUMBERS_FLOAT, &memory);
            yard_populate(world, scene);
            uint64_t hash = hw_world_hash(world);
            memory.allowed = memory.allocations + granted;
            status = attempt(change, world, &checkpoint, savepoint);
            CHECK((hw_world_hash(world) == hash) == (status == HW_NO_MEMORY));
            hw_world_destroy(world);
            CHECK(memory.bytes == 0);
        }
        CHECK(status == HW_OK && granted > 1);
    }
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(source);
}
