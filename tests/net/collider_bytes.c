/* The bytes that carry colliders, at their extremes and gone wrong. */
#include "clients/c/src/state.h"
#include "proto/codec/solid.h"
#include "tests/net/random.h"
#include "tests/net/sim.h"
#include "tests/support/terrain.h"

#include <math.h>

TEST(net_colliders, the_codec_holds_the_extremes_and_takes_any_bytes) {
    uint8_t bytes[HW_PIECE_MAX_BYTES];
    double corners[9 * HW_PIECE_MAX_TRIANGLES], decoded[9 * HW_PIECE_MAX_TRIANGLES];
    for (int i = 0; i < 9 * HW_PIECE_MAX_TRIANGLES; i++) corners[i] = i % 2 ? 0x1p24 : -0x1p24;
    uint32_t count = 0;
    size_t size = hw_piece_encode(corners, HW_PIECE_MAX_TRIANGLES, bytes);
    CHECK(hw_piece_decode(bytes, size, decoded, &count) == size && count == HW_PIECE_MAX_TRIANGLES);
    CHECK(sim_worst_difference((hw_vec3 *)corners, (hwc_vec3 *)decoded, 3 * count) == 0);
    CHECK(hw_piece_decode(bytes, size - 1, decoded, &count) == 0);

    const hw_pose far = {UINT32_MAX, true, {-1e6, 1e6, 0x1p24}, {0.5, -0.5, 0.5, -0.5}};
    hw_pose pose;
    size = hw_pose_encode(&far, bytes);
    CHECK(hw_pose_decode(bytes, size, &pose) == size && pose.handle == far.handle && pose.moving);
    CHECK(pose.position[0] == -1e6 && pose.position[2] == 0x1p24 && pose.rotation[3] == -0.5);

    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        size = hw_pose_encode(&far, bytes);
        for (int i = 0; i < 3; i++) bytes[random_bits(&seed) % size] = (uint8_t)random_bits(&seed);
        if (hw_pose_decode(bytes, size, &pose) > 0)
            CHECK(fabs(pose.position[1]) <= 0x1p24 && fabs(pose.rotation[0]) <= 1);
        CHECK(hw_piece_decode(bytes, size, decoded, &count) <= size);
    }
}

static hawser_Triangles one_triangle_for(uint32_t collider) {
    hawser_Triangles message = {.handle = collider};
    message.piece.size = (pb_size_t)hw_piece_encode((const double[9]){0}, 1, message.piece.bytes);
    return message;
}

enum { SPARE_TRIANGLE, STRAY_TRIANGLE, FAR_HANDLE, FAR_INDEX, FAULT_COUNT };

static void commit_fault(hwc_client *client, int fault) {
    hawser_Triangles triangles = one_triangle_for(fault == STRAY_TRIANGLE ? 99 : 1);
    hawser_Listing listing = {
        .handle = fault == FAR_HANDLE ? UINT32_MAX : 2,
        .object = {hawser_ShownObject_Kind_COLLIDER, fault == FAR_INDEX ? UINT32_MAX : 1, 1, ""}};
    if (fault == SPARE_TRIANGLE || fault == STRAY_TRIANGLE)
        hwc_accept_triangles(client, &triangles);
    else
        hwc_accept_listing(client, &listing);
}

TEST(net_colliders, an_impossible_message_ends_the_connection_and_changes_nothing) {
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        test_sim sim = {0};
        sim_start(&sim);
        hw_collider_id hills = terrain_add(sim.world, "hills", 2, 0.1);
        hwc_client *client = sim_join(&sim);
        sim_run(&sim, 0.2);
        const hw_bytes cut_off[HW_RECORD_KINDS] = {[HW_POSES] = {(const uint8_t *)"\2\2", 2}};
        CHECK(!hwc_accept_snapshot(client, &(hawser_Snapshot){0}, cut_off) &&
              hwc_get_state(client) == HWC_CONNECTED);

        commit_fault(client, fault);
        hwc_prop_info info;
        CHECK(hwc_get_state(client) == HWC_FAILED && hwc_prop_count(client, HWC_COLLIDER) == 1);
        REQUIRE(hwc_prop_describe(client, (hwc_id){HWC_COLLIDER, 0, hills.generation}, &info));
        CHECK(info.triangles_received == 8 && info.tick < 60);
        sim_stop(&sim);
    }
}
