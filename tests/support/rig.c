#include "tests/support/rig.h"

#include "base/hash.h"
#include "num/vec3.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTICLES = 2048 };

hw_world_def rig_settings(hw_numbers numbers) {
    hw_world_def def = hw_world_default();
    def.numbers = numbers;
    def.sleep = false;
    return def;
}

hw_world *rig_world_from(hw_world_def def) {
    hw_world *world;
    REQUIRE(hw_world_create(&def, &world, NULL) == HW_OK);
    return world;
}

hw_world *rig_world(hw_numbers numbers) {
    return rig_world_from(rig_settings(numbers));
}

hw_rope_def rig_rope(double length, uint32_t links, hw_end start, hw_end end) {
    hw_rope_def def = hw_rope_default();
    def.length = length;
    def.links = links;
    def.drag = 0;
    def.start = start;
    def.end = end;
    return def;
}

hw_rope_id rig_add(hw_world *world, hw_rope_def def) {
    hw_rope_id rope;
    hw_status status = hw_rope_create(world, &def, &rope);
    if (status != HW_OK) printf("\nrefused: %s\n", hw_world_error(world));
    REQUIRE(status == HW_OK);
    return rope;
}

void rig_add_variety(hw_world *world) {
    const hw_via peg = {.point = hw_end_pin((hw_vec3){0.8, 0.2, 0})};
    const hw_load lamp = {.distance = 1.7, .mass = 2};
    for (uint32_t i = 0; i < 23; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "rope.%u", i);
        hw_vec3 far_end = {1.5, 0.1 * i - 1, 0.3};
        hw_rope_def def =
            rig_rope(2.5, 5 + i * 7 % 23, hw_end_pin((hw_vec3){0, 0, 0}),
                     i % 2 != 0 ? hw_end_pin(far_end) : hw_end_load(far_end, 20.0 * i));
        def.name = name;
        def.drag = 0.1 * (i % 3);
        def.velocity = (hw_vec3){0, 1, 0.2 * i};
        def.solver = i % 7 == 3 ? HW_SOLVER_VERLET : i % 7 == 5 ? HW_SOLVER_XPBD : HW_SOLVER_DIRECT;
        def.stiffness = i % 7 == 2 ? 5000 : 0;
        def.via = &peg;
        def.via_count = i % 4 == 1;
        def.loads = &lamp;
        def.load_count = i % 5 == 1;
        hw_rope_id rope = rig_add(world, def);
        if (i % 3 == 0)
            CHECK(hw_pin_move(world, rope, HW_PLACE_START, (hw_vec3){-9, 1, 2}, 0.3 * i + 1) ==
                  HW_OK);
    }
    CHECK(hw_wind_set(world, (hw_wind){.velocity = {3, 0, 1}, .gusts = 2, .seed = 7}) == HW_OK);
}

void rig_run(hw_world *world, double seconds) {
    hw_world_def settings = hw_world_default();
    hw_world_settings(world, &settings);
    for (long tick = lround(seconds * settings.tick_rate); tick > 0; tick--) hw_world_step(world);
}

hw_rope_info rig_info(const hw_world *world, hw_rope_id rope) {
    hw_rope_info info;
    REQUIRE(hw_rope_describe(world, rope, &info) == HW_OK);
    return info;
}

hw_vec3 rig_point(const hw_world *world, hw_rope_id rope, uint32_t particle) {
    hw_vec3 points[MAX_PARTICLES];
    REQUIRE(particle < MAX_PARTICLES &&
            hw_rope_points(world, rope, points, particle + 1) > particle);
    return points[particle];
}

hw_vec3 rig_velocity(const hw_world *world, hw_rope_id rope, uint32_t particle) {
    hw_vec3 velocities[MAX_PARTICLES];
    REQUIRE(particle < MAX_PARTICLES &&
            hw_rope_velocities(world, rope, velocities, particle + 1) > particle);
    return velocities[particle];
}

uint32_t rig_failures(const hw_world *world, hw_rope_id rope) {
    hw_rope_info info = rig_info(world, rope);
    return info.retries + info.recoveries;
}

double rig_stretch_percent(const hw_world *world, hw_rope_id rope) {
    return 100 * (hw_rope_length(world, rope) / rig_info(world, rope).rest_length - 1);
}

double rig_top_speed(const hw_world *world, hw_rope_id rope) {
    hw_vec3 velocities[MAX_PARTICLES];
    uint32_t count = hw_rope_velocities(world, rope, velocities, MAX_PARTICLES);
    REQUIRE(count > 0 && count <= MAX_PARTICLES);
    double top = 0;
    for (uint32_t i = 0; i < count; i++) top = rig_worse(top, vec3_length(velocities[i]));
    return top;
}

double rig_worse(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

double rig_random(uint64_t *seed) {
    return (double)(hw_hash_finish(++*seed) >> 11) * 0x1p-52 - 1;
}

static void *allocate_counted(void *user, size_t size) {
    rig_memory *memory = user;
    if (memory->allocations >= memory->allowed) return NULL;
    memory->allocations++;
    memory->bytes += size;
    return malloc(size);
}

static void release_counted(void *user, void *block, size_t size) {
    ((rig_memory *)user)->bytes -= size;
    free(block);
}

hw_allocator rig_allocator(rig_memory *memory) {
    *memory = (rig_memory){.allowed = SIZE_MAX};
    return (hw_allocator){allocate_counted, release_counted, memory};
}

hw_world *rig_counted_world(hw_numbers numbers, rig_memory *memory) {
    hw_world_def def = rig_settings(numbers);
    def.allocator = rig_allocator(memory);
    return rig_world_from(def);
}

double rig_random_between(uint64_t *seed, double low, double high) {
    return low * pow(high / low, (rig_random(seed) + 1) / 2);
}

hw_vec3 rig_random_direction(uint64_t *seed) {
    hw_vec3 direction;
    direction.x = rig_random(seed);
    direction.y = rig_random(seed);
    direction.z = rig_random(seed);
    return vec3_scale(direction, 1 / vec3_length(direction));
}

void rig_forward_encoded(void *twin, const hw_command *command) {
    uint8_t bytes[512];
    size_t size = hw_command_encode(command, bytes, sizeof bytes);
    REQUIRE(size <= sizeof bytes);
    for (size_t cut = 0; cut < size; cut++)
        CHECK(hw_world_apply_encoded(twin, bytes, cut, NULL) != HW_OK);
    CHECK(hw_world_apply_encoded(twin, bytes, size, NULL) == HW_OK);
}

void rig_check_difference(const hw_world *a, const hw_world *b, const char *object,
                          const char *field) {
    hw_difference difference;
    REQUIRE(hw_world_diff(a, b, &difference));
    CU_ASSERT_STRING_EQUAL(difference.object, object);
    CU_ASSERT_STRING_EQUAL(difference.field, field);
    CHECK(strcmp(difference.first, difference.second) != 0 && hw_world_hash(a) != hw_world_hash(b));
}
