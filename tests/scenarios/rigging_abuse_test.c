/* Random winch and grab commands, among cuts: the world stays whole, and its rope accounted for. */
#include "tests/support/gear.h"

#include <math.h>
#include <stdlib.h>

static uint32_t pick(uint64_t *seed, uint32_t count) {
    return (uint32_t)((rig_random(seed) + 1) / 2 * count) % count;
}

static hw_status grab_somehow(hw_world *world, uint64_t *seed, hw_rope_id rope, double distance) {
    hw_grab_def def = {.rope = rope, .place = (hw_place)pick(seed, 3), .distance = distance};
    uint32_t kind = pick(seed, 6);
    if (kind < 2) def.body = (hw_body_id){0, 1};
    if (kind == 0) def.rope = (hw_rope_id){0};
    return hw_grab_create(world, def, NULL);
}

static hw_status act(hw_world *world, uint64_t *seed) {
    hw_rope_id rope = {pick(seed, hw_rope_count(world)), 1};
    hw_place end = (hw_place)pick(seed, 2);
    hw_grab_id grab = {0};
    for (uint32_t skip = pick(seed, 4) + 1; skip > 0; skip--) (void)hw_grab_next(world, &grab);
    double speed = 4 * rig_random(seed), force = rig_random_between(seed, 1, 1000);
    double distance = 2 + 2 * rig_random(seed);
    switch (pick(seed, 13)) {
    case 0:
        return hw_winch_reel(
            world, (hw_reel){.rope = rope, .end = end, .speed = speed, .max_force = force});
    case 1: return hw_winch_brake(world, (hw_brake){.rope = rope, .end = end, .force = force});
    case 2: return hw_winch_lock(world, rope, end);
    case 3:
    case 4:
    case 5: return grab_somehow(world, seed, rope, distance);
    case 6:
    case 7:
        return hw_grab_move(world, grab, vec3_add(V(5, 3, 0), solids_random_vector(seed, 8)),
                            force / 1000);
    case 8:
        return hw_grab_slide(world, (hw_slide_grab){.grab = grab, .speed = speed, .force = force});
    case 9:
        return hw_grab_slide(world,
                             (hw_slide_grab){.grab = grab, .freely = true, .force = force / 10});
    case 10: return pick(seed, 3) == 0 ? hw_rope_cut(world, rope, distance, NULL) : HW_OK;
    default: return hw_grab_release(world, grab);
    }
}

/* In the links and on the drums. */
static double all_rope(const hw_world *world) {
    double total = 0, lengths[400];
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        uint32_t links = hw_rope_rest_lengths(world, rope, lengths, 400);
        REQUIRE(links <= 400);
        for (uint32_t i = 0; i < links; i++) total += lengths[i];
        hw_winch_info winch;
        for (hw_place end = HW_PLACE_START; end <= HW_PLACE_END; end++)
            total += hw_winch_describe(world, rope, end, &winch) == HW_OK ? winch.drum : 0;
    }
    return total;
}

static void abuse(hw_numbers numbers, uint64_t seed) {
    hw_world *world = rig_world(numbers), *twin = rig_world(numbers);
    gear_add_variety(world);
    for (uint32_t index = 1; index < 3; index++)
        CHECK(hw_winch_set_drum(world, (hw_set_drum){.rope = {index, 1}, .length = 3}) == HW_OK);
    double length = all_rope(world), fastest = 0;
    for (int round = 0; round < 40; round++) {
        uint64_t before = hw_world_hash(world);
        if (act(world, &seed) != HW_OK) CHECK(hw_world_hash(world) == before);
        REQUIRE(gear_restore(twin, world) == HW_OK);
        for (int tick = 0; tick < 5; tick++) {
            hw_world_step(world);
            if (tick == 0) hw_world_step(twin);
            if (tick == 0) CHECK(hw_world_hash(world) == hw_world_hash(twin));
        }
        for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);)
            fastest = rig_worse(fastest, rig_top_speed(world, rope));
    }
    CHECK_NEAR(all_rope(world), length, 1e-3);
    CHECK_AT_MOST(fastest, 200);
    hw_world_destroy(world);
    hw_world_destroy(twin);
}

TEST_BOTH(rigging_abuse, random_commands_lose_no_rope_and_survive_restores) {
    const char *asked = getenv("RIGGING_TRIALS");
    uint64_t seeds = asked != NULL ? strtoull(asked, NULL, 10) : 4;
    for (uint64_t seed = 0; seed < seeds; seed++) abuse(numbers, seed * 1000);
}
