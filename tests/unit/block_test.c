#include "tests/net/random.h"
#include "tests/support/test.h"

#include <hawser/hawser.h>

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 20, PIECES = 64 };

typedef struct piece {
    uint8_t *bytes;
    size_t size;
} piece;

static bool holds_only(piece self, uint8_t mark) {
    for (size_t i = 0; i < self.size; i++) {
        if (self.bytes[i] != mark) return false;
    }
    return true;
}

TEST(block, pieces_never_overlap_and_gaps_close) {
    enum { SIZE = 20001 };
    uint8_t *memory = malloc(SIZE + 1), *block = memory + 1;
    hw_allocator heap;
    CU_ASSERT_EQUAL(hw_block_allocator(block, SIZE, &heap), HW_OK);
    size_t empty = hw_block_measure(&heap).used;

    piece pieces[PIECES] = {0};
    uint64_t seed = 1;
    bool sound = true;
    for (int turn = 0; turn < 20000 + PIECES; turn++) {
        uint8_t mark = (uint8_t)((turn < 20000 ? random_bits(&seed) : (uint64_t)turn) % PIECES);
        piece *one = &pieces[mark];
        if (one->bytes != NULL) {
            sound &= holds_only(*one, mark);
            heap.release(heap.user, one->bytes, one->size);
            one->bytes = NULL;
        } else if (turn < 20000) {
            one->size = random_bits(&seed) % 1200;
            one->bytes = heap.allocate(heap.user, one->size);
            if (one->bytes == NULL) continue;
            sound &= (uintptr_t)one->bytes % alignof(max_align_t) == 0;
            sound &= one->bytes >= block && one->bytes + one->size <= block + SIZE;
            memset(one->bytes, mark, one->size);
        }
    }
    CHECK(sound);
    CHECK(hw_block_measure(&heap).refusals > 0);
    CU_ASSERT_EQUAL(hw_block_measure(&heap).used, empty);
    CU_ASSERT_PTR_NULL(heap.allocate(heap.user, SIZE_MAX));
    CU_ASSERT_PTR_NOT_NULL(heap.allocate(heap.user, SIZE - empty - alignof(max_align_t)));
    free(memory);
}

TEST(block, refuses_no_block_and_a_tiny_one) {
    uint8_t block[16];
    hw_allocator heap = {0};
    CU_ASSERT_EQUAL(hw_block_allocator(NULL, 1000, &heap), HW_INVALID);
    CU_ASSERT_EQUAL(hw_block_allocator(block, sizeof block, &heap), HW_LIMIT);
    CU_ASSERT_EQUAL(hw_block_measure(&heap).needed, 0);
}

/* Returns the hash, or 0 if a command was refused for lack of memory. */
static uint64_t drop_ropes(hw_numbers numbers, hw_allocator allocator) {
    hw_world_def settings = hw_world_default();
    settings.numbers = numbers;
    settings.allocator = allocator;
    settings.simd = HW_SIMD_SCALAR;
    hw_world *world = NULL;
    hw_status status = hw_world_create(&settings, &world, NULL);
    hw_collider_def ground = hw_collider_default();
    ground.shape = hw_shape_plane();
    if (status == HW_OK) status = hw_collider_create(world, &ground, NULL);
    for (uint32_t i = 0; i < 3 && status == HW_OK; i++) {
        hw_rope_def def = hw_rope_default();
        def.length = 2;
        def.links = 10 + 5 * i;
        def.start = hw_end_pin((hw_vec3){0, 0.3, i});
        def.end = hw_end_free((hw_vec3){2, 0.3, i});
        hw_rope_id rope;
        status = hw_rope_create(world, &def, &rope);
        for (int tick = 0; tick < 10; tick++) hw_world_step(world);
        if (status == HW_OK) status = hw_rope_cut(world, rope, 1, NULL);
    }
    CHECK(status == HW_OK || status == HW_NO_MEMORY);
    uint64_t hash = status == HW_OK ? hw_world_hash(world) : 0;
    hw_world_destroy(world);
    return hash;
}

TEST_BOTH(block, a_world_needs_what_is_measured_and_no_less) {
    uint8_t *block = malloc(BLOCK_BYTES);
    uint64_t expected = drop_ropes(numbers, (hw_allocator){0});
    hw_allocator heap;
    hw_block_allocator(block, BLOCK_BYTES, &heap);
    size_t empty = hw_block_measure(&heap).used;
    CU_ASSERT_EQUAL(drop_ropes(numbers, heap), expected);
    size_t needed = hw_block_measure(&heap).needed;

    for (size_t eighths = 8; eighths > 0; eighths--) {
        hw_block_allocator(block, needed * eighths / 8, &heap);
        uint64_t hash = drop_ropes(numbers, heap);
        CU_ASSERT_EQUAL(hw_block_measure(&heap).refusals == 0, eighths == 8);
        CU_ASSERT_EQUAL(hw_block_measure(&heap).used, empty);
        if (eighths == 8) CU_ASSERT_EQUAL(hash, expected);
    }
    free(block);
}
