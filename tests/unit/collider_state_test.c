/* Colliders are state: encoded, saved, hashed, compared and rolled back like the rest. */
#include "tests/support/solids.h"
#include "tests/support/test.h"
#include "world/checkpoint/checkpoint_format.h"

#include <checkpoint.pb.h>
#include <pb_decode.h>
#include <pb_encode.h>

typedef struct saved {
    uint8_t bytes[4096];
    size_t size;
} saved;

static saved save(const hw_world *world) {
    saved checkpoint;
    checkpoint.size = hw_world_save(world, checkpoint.bytes, sizeof checkpoint.bytes);
    REQUIRE(checkpoint.size <= sizeof checkpoint.bytes);
    return checkpoint;
}

static hw_world *fill(hw_world *world) {
    solids_add_variety(world);
    rig_run(world, 0.2);
    return world;
}

static uint64_t play_on(hw_world *world) {
    hw_collider_id mesh;
    rig_run(world, 0.2);
    REQUIRE(hw_collider_find(world, "mesh", &mesh) && hw_collider_remove(world, mesh) == HW_OK);
    hw_collider_id made = solids_add(world, solids_cube());
    CHECK(made.index == 1 && made.generation == 2);
    for (int i = 0; i < 20; i++) solids_add(world, solids_def(hw_shape_sphere(0.3), V(i, 1, 0)));
    rig_run(world, 3);
    return hw_world_hash(world);
}

TEST_BOTH(collider_state, a_checkpoint_in_mid_move_goes_on_with_the_same_bits) {
    hw_world *world = fill(rig_world(numbers)), *restored = rig_world(HW_NUMBERS_FLOAT);
    saved checkpoint = save(world);
    REQUIRE(hw_world_restore(restored, checkpoint.bytes, checkpoint.size) == HW_OK);
    saved again = save(restored);
    CHECK(again.size == checkpoint.size && memcmp(again.bytes, checkpoint.bytes, again.size) == 0);
    CHECK(hw_world_hash(restored) == hw_world_hash(world) && !hw_world_diff(world, restored, NULL));
    CHECK(solids_info(restored, (hw_collider_id){4, 1}).skipped_triangles == 1);
    CHECK(play_on(restored) == play_on(world) && !hw_world_diff(world, restored, NULL));
    hw_world_destroy(world);
    hw_world_destroy(restored);
}

TEST_BOTH(collider_state, a_savepoint_rolls_back_across_colliders_that_came_and_went) {
    rig_memory memory, other_memory;
    hw_world *world = fill(rig_counted_world(numbers, &memory));
    hw_world *other = rig_counted_world(numbers, &other_memory);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(world, &savepoint) == HW_OK);
    saved then = save(world);
    uint64_t later = play_on(world);
    CHECK(hw_savepoint_restore(savepoint, world) == HW_OK);
    saved now = save(world);
    CHECK(now.size == then.size && memcmp(now.bytes, then.bytes, now.size) == 0);
    CHECK(play_on(world) == later);
    hw_world_destroy(world);
    CHECK(hw_savepoint_restore(savepoint, other) == HW_OK);
    hw_savepoint_destroy(savepoint);
    CHECK(memory.bytes == 0 && play_on(other) == later);
    hw_world_destroy(other);
    CHECK(other_memory.bytes == 0);
}

TEST_BOTH(collider_state, moves_and_rollbacks_allocate_nothing_and_meshes_are_shared) {
    static double heights[100 * 100];
    rig_memory memory;
    hw_world *world = fill(rig_counted_world(numbers, &memory));
    hw_collider_def field = solids_def(hw_shape_height_field(50, 50), V(0, -9, 0));
    field.heights = heights;
    field.height_count = 100 * 100;
    field.columns = 100;
    solids_add(world, field);
    uint64_t seed = 8;
    hw_collider_id movers[40];
    for (int i = 0; i < 40; i++) movers[i] = solids_add(world, solids_random(&seed, 20));
    size_t bytes = memory.bytes;
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(world, &savepoint) == HW_OK);
    CHECK(memory.bytes - bytes < sizeof heights);

    size_t allocations = memory.allocations;
    for (int tick = 0; tick < 200; tick++) {
        CHECK(hw_collider_move(world, movers[tick % 40], solids_random_vector(&seed, 20), 0.5) ==
              HW_OK);
        hw_world_step(world);
        CHECK((tick % 5 != 0 ? hw_savepoint_save(savepoint, world)
                             : hw_savepoint_restore(savepoint, world)) == HW_OK);
    }
    CHECK(memory.allocations == allocations);
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(world);
    CHECK(memory.bytes == 0);
}

static hw_status attempt(int change, hw_world *world, const saved *checkpoint,
                         const hw_savepoint *savepoint) {
    uint64_t seed = 9;
    double heights[SOLIDS_HEIGHTS];
    hw_command command = hw_command_default(HW_COMMAND_CREATE_COLLIDER);
    command.as.create_collider = change == 0 ? solids_hills(heights, &seed) : solids_cube();
    uint8_t bytes[2048];
    size_t size = hw_command_encode(&command, bytes, sizeof bytes);
    REQUIRE(size <= sizeof bytes);
    if (change < 2) return hw_world_apply_encoded(world, bytes, size, NULL);
    if (change == 2) return hw_world_restore(world, checkpoint->bytes, checkpoint->size);
    return hw_savepoint_restore(savepoint, world);
}

TEST_BOTH(collider_state, running_out_at_any_point_leaves_the_world_as_it_was) {
    hw_world *source = fill(rig_world(numbers));
    saved checkpoint = save(source);
    hw_savepoint *savepoint;
    REQUIRE(hw_savepoint_create(source, &savepoint) == HW_OK);
    for (int change = 0; change < 4; change++) {
        hw_status status = HW_NO_MEMORY;
        size_t granted = 0;
        for (; status == HW_NO_MEMORY; granted++) {
            rig_memory memory;
            hw_world *world = rig_counted_world(numbers, &memory), *twin = rig_world(numbers);
            solids_add(world, solids_cube());
            solids_add(twin, solids_cube());
            memory.allowed = memory.allocations + granted;
            status = attempt(change, world, &checkpoint, savepoint);
            if (status == HW_OK) CHECK(attempt(change, twin, &checkpoint, savepoint) == HW_OK);
            CHECK(!hw_world_diff(world, twin, NULL));
            memory.allowed = SIZE_MAX;
            CHECK(attempt(change, world, &checkpoint, savepoint) == HW_OK);
            CHECK(attempt(change, twin, &checkpoint, savepoint) == HW_OK);
            hw_world_step(world);
            hw_world_step(twin);
            CHECK(hw_world_hash(world) == hw_world_hash(twin));
            hw_world_destroy(world);
            hw_world_destroy(twin);
            CHECK(memory.bytes == 0);
        }
        CHECK(status == HW_OK && granted > 10);
    }
    hw_savepoint_destroy(savepoint);
    hw_world_destroy(source);
}

TEST_BOTH(collider_state, nonsense_under_a_right_checksum_is_refused_or_steps_finitely) {
    hw_world *world = fill(rig_world(numbers));
    saved checkpoint = save(world);
    size_t size = checkpoint.size - HW_CHECKSUM_SIZE;
    int accepted = 0, refused = 0;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        checkpoint.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        hw_store_little(checkpoint.bytes + size, hw_checkpoint_checksum(checkpoint.bytes, size),
                        HW_CHECKSUM_SIZE);
        uint64_t hash = hw_world_hash(world);
        if (hw_world_restore(world, checkpoint.bytes, checkpoint.size) == HW_OK) {
            for (int tick = 0; tick < 2; tick++) hw_world_step(world);
            CHECK(__builtin_isfinite(hw_world_energy(world)));
            accepted++;
        } else {
            CHECK(hw_world_hash(world) == hash);
            refused++;
        }
        checkpoint.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    CHECK(accepted > 0 && refused > 0);
    hw_world_destroy(world);
}

TEST_BOTH(collider_state, the_diff_names_the_collider_and_its_field) {
    hw_world *world = fill(rig_world(numbers)), *twin = fill(rig_world(numbers));
    CHECK(hw_collider_remove(twin, (hw_collider_id){5, 1}) == HW_OK);
    rig_check_difference(world, twin, "collider \"height_field\"", "exists");
    CHECK(hw_collider_move(twin, (hw_collider_id){3, 1}, V(-3, 0, 1), 1) == HW_OK);
    rig_check_difference(world, twin, "collider \"capsule\"", "path.to.z");
    hw_collider_def cube = solids_cube();
    solids_add(world, cube);
    hw_vec3 vertices[36];
    memcpy(vertices, cube.vertices, sizeof vertices);
    vertices[17].y += 1e-9;
    cube.vertices = vertices;
    solids_add(twin, cube);
    rig_check_difference(world, twin, "collider 1", "vertices[17].y");
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST_BOTH(collider_state, encoded_commands_build_the_same_world) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    CHECK(hw_world_add_observer(world, rig_forward_encoded, twin) == HW_OK);
    solids_add_variety(world);
    CHECK(hw_collider_count(twin) == 5 && hw_world_hash(world) == hw_world_hash(twin));
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

static bool write_unpacked(pb_ostream_t *stream, const pb_field_t *field, void *const *count) {
    for (int i = 0; i < *(const int *)*count; i++) {
        double value = i;
        if (!pb_encode_tag_for_field(stream, field) || !pb_encode_fixed64(stream, &value))
            return false;
    }
    return true;
}

TEST(collider_state, a_list_that_nanopb_writes_number_by_number_is_read) {
    hawser_Command message = {.which_action = hawser_Command_create_collider_tag};
    int count = 0;
    message.action.create_collider =
        (hawser_CreateCollider){.has_shape = true,
                                .shape.kind = hawser_Shape_Kind_MESH,
                                .mask = 6,
                                .vertices = {.funcs.encode = write_unpacked, .arg = &count}};
    for (count = 8; count <= 9; count++) {
        uint8_t bytes[256];
        pb_ostream_t out = pb_ostream_from_buffer(bytes, sizeof bytes);
        REQUIRE(pb_encode(&out, hawser_Command_fields, &message));
        hw_command *command;
        hw_status status = hw_command_decode(bytes, out.bytes_written, NULL, &command, NULL);
        CHECK(status == (count == 9 ? HW_OK : HW_DAMAGED));
        if (status != HW_OK) continue;
        const hw_collider_def *def = &command->as.create_collider;
        CHECK(def->shape.kind == HW_SHAPE_MESH && def->mask == 6 && def->vertex_count == 3);
        CHECK(def->vertices[2].y == 7);
        hw_command_free(command, NULL);
    }
}

static bool read_collider(pb_istream_t *stream, const pb_field_t *field, void **next) {
    (void)field;
    hawser_checkpoint_ColliderSlot *slot = *next;
    *next = slot + 1;
    return pb_decode(stream, hawser_checkpoint_ColliderSlot_fields, slot);
}

TEST(collider_state, nanopb_reads_a_checkpoint_by_its_schema) {
    hw_world *world = fill(rig_world(HW_NUMBERS_FIXED));
    saved checkpoint = save(world);
    hawser_checkpoint_ColliderSlot slots[6] = {0};
    hawser_checkpoint_Checkpoint message = {
        .colliders = {.funcs.decode = read_collider, .arg = slots}};
    pb_istream_t in =
        pb_istream_from_buffer(checkpoint.bytes + HW_SIGNATURE_SIZE,
                               checkpoint.size - HW_SIGNATURE_SIZE - HW_CHECKSUM_SIZE);
    REQUIRE(pb_decode(&in, hawser_checkpoint_Checkpoint_fields, &message));
    const hawser_checkpoint_Collider *box = &slots[2].collider;
    CHECK(box->shape.kind == hawser_Shape_Kind_BOX && box->shape.size.z == 3 &&
          box->friction == 0.5);
    CHECK(box->path.to.y == 4 * Q32_ONE && box->path.elapsed == 12 && box->spin.duration == 180);
    CHECK(box->rotation.w == Q32_ONE && slots[5].mesh.columns == 2);
    hw_world_destroy(world);
}
