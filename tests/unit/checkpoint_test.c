/* Checkpoints and savepoints hold the whole state, and the hash and the diff see all of it. */
#include "tests/support/rig.h"
#include "tests/support/solids.h"
#include "tests/support/tamper.h"
#include "tests/support/test.h"
#include "world/batches.h"
#include "world/bounds.h"
#include "world/checkpoint/checkpoint_format.h"
#include "world/state_table.h"
#include "world/world.h"

#include <checkpoint.pb.h>
#include <pb_decode.h>
#include <stdlib.h>

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static saved save(const hw_world *world) {
    saved checkpoint = {.size = hw_world_save(world, NULL, 0)};
    checkpoint.bytes = malloc(checkpoint.size);
    REQUIRE(checkpoint.bytes != NULL &&
            hw_world_save(world, checkpoint.bytes, checkpoint.size) == checkpoint.size);
    return checkpoint;
}

/* In mid-swing, with pins in mid-move and an empty slot. */
static hw_world *busy_world(hw_world_def def) {
    hw_world *world = rig_world_from(def);
    rig_add_variety(world);
    rig_run(world, 0.5);
    CHECK(hw_rope_remove(world, (hw_rope_id){2, 1}) == HW_OK);
    return world;
}

static uint64_t play_on(hw_world *world) {
    rig_run(world, 0.3);
    CHECK(hw_rope_remove(world, (hw_rope_id){7, 1}) == HW_OK);
    hw_rope_id made = rig_add(
        world, rig_rope(9, 70, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_free((hw_vec3){2, 0, 0})));
    CHECK(made.index == 2 && made.generation == 2);
    rig_run(world, 0.4);
    return hw_world_hash(world);
}

TEST_BOTH(checkpoint, a_restored_world_has_the_same_bits_from_then_on) {
    hw_world *world = busy_world(rig_settings(numbers));
    saved checkpoint = save(world);
    uint64_t then = hw_world_hash(world), later = play_on(world);

    hw_world_def other = hw_world_default();
    other.tick_rate = 7;
    for (other.simd = HW_SIMD_SCALAR; hw_simd_name(other.simd) != NULL; other.simd++) {
        if (!hw_simd_available(other.simd)) continue;
        hw_world *restored = rig_world_from(other);
        REQUIRE(hw_world_restore(restored, checkpoint.bytes, checkpoint.size) == HW_OK);
        saved again = save(restored);
        CHECK(again.size == checkpoint.size &&
              memcmp(again.bytes, checkpoint.bytes, again.size) == 0);
        CHECK(hw_world_hash(restored) == then && play_on(restored) == later);
        CHECK(!hw_world_diff(world, restored, NULL));
        free(again.bytes);
        hw_world_destroy(restored);
    }
    free(checkpoint.bytes);
    hw_world_destroy(world);
}

TEST_BOTH(checkpoint, a_savepoint_rolls_back_across_ropes_that_came_and_went) {
    hw_world *world = busy_world(rig_settings(numbers)), *other = rig_world(HW_NUMBERS_FLOAT);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(world, &savepoint) == HW_OK);
    uint64_t later = play_on(world);
    CHECK(hw_savepoint_restore(savepoint, world) == HW_OK && play_on(world) == later);
    hw_world_destroy(world);
    CHECK(hw_savepoint_restore(savepoint, other) == HW_OK && play_on(other) == later);
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(other);
}

TEST_BOTH(checkpoint, one_bit_of_any_series_changes_the_hash_and_is_named) {
    hw_world *world = busy_world(rig_settings(numbers)), *twin = busy_world(rig_settings(numbers));
    const hw_rope *rope = &twin->state.ropes[6];
    REQUIRE(hw_batches_add_sums(&twin->state, &twin->allocator));
    for (uint32_t i = 0; i < HW_SERIES_COUNT; i++) {
        const hw_series *series = &hw_rope_series[i];
        CHECK(series->index == (i < HW_ROW_SERIES ? i : i - HW_ROW_SERIES));
        hw_lane lane = hw_series_of(series, &twin->state, rope);
        size_t cell = hw_series_length(series, rope->links) - 1;
        hw_set_cell_bits(lane, cell, hw_cell_bits(lane, cell) ^ 1);
        hw_difference difference;
        CHECK(hw_world_hash(world) != hw_world_hash(twin));
        REQUIRE(hw_world_diff(world, twin, &difference));
        CHECK(strcmp(difference.field, series->name) == 0 && difference.ulps == 1);
        hw_set_cell_bits(lane, cell, hw_cell_bits(lane, cell) ^ 1);
    }
    CHECK(hw_world_hash(world) == hw_world_hash(twin));
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

/* A restored world makes room for contact sums only if it needs them. */
TEST_BOTH(checkpoint, a_world_that_lost_its_last_collider_restores_to_the_same_bits) {
    for (int touches = 0; touches < 2; touches++) {
        hw_world *world = rig_world(numbers), *restored = rig_world(numbers);
        hw_rope_id rope =
            rig_add(world, rig_rope(2, 10, hw_end_pin(V(0, 0.1, 0)), hw_end_free(V(2, 0.1, 0))));
        hw_collider_id ground =
            solids_add(world, solids_def(hw_shape_box(V(9, 2, 9)), V(0, touches ? -1 : -9, 0)));
        rig_run(world, 0.3);
        CHECK(hw_collider_remove(world, ground) == HW_OK);
        saved checkpoint = save(world);
        REQUIRE(hw_world_restore(restored, checkpoint.bytes, checkpoint.size) == HW_OK);
        CHECK(restored->state.has_sums == touches);

        hw_world *both[2] = {world, restored};
        for (int i = 0; i < 2; i++) {
            hw_rope_id piece;
            CHECK(hw_rope_cut(both[i], rope, 1.1, &piece) == HW_OK);
            rig_run(both[i], 0.2);
        }
        CHECK(hw_world_hash(world) == hw_world_hash(restored));
        free(checkpoint.bytes);
        hw_world_destroy(world);
        hw_world_destroy(restored);
    }
}

TEST_BOTH(checkpoint, loads_that_share_a_particle_may_add_up_to_more_than_one_could_be) {
    const hw_load load = {.distance = 500, .mass = HW_MAX_LOAD}, loads[] = {load, load};
    hw_rope_def def = rig_rope(1000, 10, hw_end_pin(V(0, 0, 0)), hw_end_pin(V(900, 0, 0)));
    def.linear_density = 1000;
    def.loads = loads;
    def.load_count = 2;
    hw_world *world = rig_world(numbers), *restored = rig_world(numbers);
    rig_add(world, def);
    saved checkpoint = save(world);
    CHECK(hw_world_restore(restored, checkpoint.bytes, checkpoint.size) == HW_OK);
    CHECK(hw_world_hash(world) == hw_world_hash(restored));
    free(checkpoint.bytes);
    hw_world_destroy(world);
    hw_world_destroy(restored);
}

TEST_BOTH(checkpoint, the_diff_names_the_first_object_and_field) {
    hw_world *world = busy_world(rig_settings(numbers)), *twin = busy_world(rig_settings(numbers));
    flip_position_bit(twin, (hw_rope_id){9, 1}, 3);
    rig_check_difference(world, twin, "rope \"rope.9\", particle 3", "position.y");
    CHECK(hw_pin_move(twin, (hw_rope_id){5, 1}, HW_PLACE_START, (hw_vec3){0, 1, 0}, 1) == HW_OK);
    rig_check_difference(world, twin, "rope \"rope.5\", pin 0", "to.y");
    CHECK(hw_rope_remove(twin, (hw_rope_id){1, 1}) == HW_OK);
    rig_check_difference(world, twin, "rope \"rope.1\"", "exists");
    CHECK(hw_wind_set(twin, (hw_wind){0}) == HW_OK);
    rig_check_difference(world, twin, "world", "wind.velocity.x");
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static void seal(saved checkpoint) {
    size_t size = checkpoint.size - HW_CHECKSUM_SIZE;
    hw_store_little(checkpoint.bytes + size, hw_checkpoint_checksum(checkpoint.bytes, size),
                    HW_CHECKSUM_SIZE);
}

static hw_world *small_world(hw_numbers numbers) {
    hw_world *world = rig_world(numbers);
    hw_rope_id rope = rig_add(
        world, rig_rope(3, 3, hw_end_pin((hw_vec3){0, 0, 0}), hw_end_pin((hw_vec3){2, 0, 0})));
    CHECK(hw_pin_move(world, rope, HW_PLACE_END, (hw_vec3){4, 1, 0}, 1) == HW_OK);
    rig_run(world, 0.1);
    return world;
}

TEST_BOTH(checkpoint, damage_is_refused_and_changes_nothing) {
    hw_world *world = small_world(numbers);
    saved checkpoint = save(world);
    hw_world_step(world);
    uint64_t hash = hw_world_hash(world);
    for (size_t i = 0; i < checkpoint.size; i++) {
        CHECK(hw_world_restore(world, checkpoint.bytes, i) == HW_DAMAGED);
        checkpoint.bytes[i] ^= 0x10;
        CHECK(hw_world_restore(world, checkpoint.bytes, checkpoint.size) != HW_OK);
        checkpoint.bytes[i] ^= 0x10;
    }
    checkpoint.bytes[HW_SIGNATURE_SIZE + 1]++;
    CHECK(hw_world_restore(world, checkpoint.bytes, checkpoint.size) == HW_UNSUPPORTED);
    CHECK(strstr(hw_world_error(world), "newer") != NULL && hw_world_hash(world) == hash);
    free(checkpoint.bytes);
    hw_world_destroy(world);
}

TEST_BOTH(checkpoint, nonsense_under_a_right_checksum_is_refused_or_steps_finitely) {
    hw_world *world = small_world(numbers);
    saved checkpoint = save(world);
    int accepted = 0, refused = 0;
    for (size_t bit = 0; bit < 8 * (checkpoint.size - HW_CHECKSUM_SIZE); bit++) {
        checkpoint.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        seal(checkpoint);
        if (hw_world_restore(world, checkpoint.bytes, checkpoint.size) == HW_OK) {
            for (int tick = 0; tick < 3; tick++) hw_world_step(world);
            CHECK(__builtin_isfinite(hw_world_energy(world)));
            accepted++;
        } else {
            refused++;
        }
        checkpoint.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    CHECK(accepted > 0 && refused > 0);
    free(checkpoint.bytes);
    hw_world_destroy(world);
}

static bool read_slot(pb_istream_t *stream, const pb_field_t *field, void **slot) {
    (void)field;
    return pb_decode(stream, hawser_checkpoint_Slot_fields, *slot);
}

TEST(checkpoint, nanopb_reads_it_by_its_schema) {
    hw_world *world = small_world(HW_NUMBERS_FIXED);
    saved checkpoint = save(world);
    hawser_checkpoint_Slot slot = hawser_checkpoint_Slot_init_zero;
    hawser_checkpoint_Checkpoint message = {.slots = {.funcs.decode = read_slot, .arg = &slot}};
    pb_istream_t in =
        pb_istream_from_buffer(checkpoint.bytes + HW_SIGNATURE_SIZE,
                               checkpoint.size - HW_SIGNATURE_SIZE - HW_CHECKSUM_SIZE);
    REQUIRE(pb_decode(&in, hawser_checkpoint_Checkpoint_fields, &message));
    CHECK(message.format_version == 1 && message.simulation_version == hw_simulation_version());
    CHECK(message.settings.numbers == 1 && message.settings.tick == 6 &&
          message.settings.gravity.y == -GRAVITY);
    CHECK(slot.rope.links == 3 && slot.rope.length == 3 && slot.rope.linear_density == 0.1);
    free(checkpoint.bytes);
    hw_world_destroy(world);
}
