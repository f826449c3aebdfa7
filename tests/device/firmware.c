/* A world on a microcontroller: ropes swing, drag on the ground, hoist a crate and are cut,
 * all in one static block. The host builds this too, and must print the same hashes. */
#include <hawser/hawser.h>

#include <stdio.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 960 * 1024, STACK_BYTES = 48 * 1024, TICKS = 90 };

static uint8_t block[BLOCK_BYTES];

static void check(const hw_world *world, hw_status status) {
    if (status == HW_OK) return;
    puts(hw_world_error(world));
    exit(1);
}

static hw_rope_id add_rope(hw_world *world, hw_end end, hw_collision collision) {
    hw_rope_def def = hw_rope_default();
    def.collision = collision;
    def.length = 2;
    def.links = 20;
    def.start = hw_end_pin((hw_vec3){0, 2.1, 0});
    def.end = end;
    hw_rope_id rope;
    check(world, hw_rope_create(world, &def, &rope));
    return rope;
}

static void add_ground(hw_world *world) {
    hw_collider_def def = hw_collider_default();
    def.shape = hw_shape_plane();
    def.position.y = 0.2;
    check(world, hw_collider_create(world, &def, NULL));
}

static void step(hw_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) check(world, hw_world_step(world));
}

static void swing(hw_world *world) {
    add_rope(world, hw_end_load((hw_vec3){2, 2.1, 0}, 1), HW_COLLISION_ACCURATE);
    step(world, TICKS);
}

static void swing_on_ground(hw_world *world) {
    add_rope(world, hw_end_load((hw_vec3){2, 2.1, 0}, 1), HW_COLLISION_ACCURATE);
    add_ground(world);
    step(world, TICKS);
}

static hw_rope_id hang_crate(hw_world *world, hw_collision collision) {
    hw_body_def def = hw_body_default();
    def.shape = hw_shape_box((hw_vec3){0.3, 0.3, 0.3});
    def.mass = 10;
    def.position = (hw_vec3){1.6, 0.75, 0};
    hw_body_id crate;
    check(world, hw_body_create(world, &def, &crate));
    return add_rope(world, hw_end_body(crate, (hw_vec3){0, 0.15, 0}), collision);
}

static void drop_crate(hw_world *world) {
    hang_crate(world, HW_COLLISION_ACCURATE);
    add_ground(world);
    step(world, TICKS);
}

static void hoist_and_cut(hw_world *world) {
    hw_rope_id rope = hang_crate(world, HW_COLLISION_NONE);
    check(world, hw_winch_reel(world, (hw_reel){.rope = rope, .speed = -0.2}));
    step(world, TICKS / 2);
    check(world, hw_rope_cut(world, rope, 1, NULL));
    step(world, TICKS / 2);
}

#ifdef __PICOLIBC__
enum { PAINT = 0xa5, MARGIN = 64 };

/* The stack grows down from here, and no interrupt uses it. */
static size_t stack_for(void (*play)(hw_world *), hw_world *world) {
    volatile uint8_t *top = __builtin_frame_address(0), *at = top - STACK_BYTES;
    while (at < top - MARGIN) *at++ = PAINT;
    play(world);
    for (at = top - STACK_BYTES; *at == PAINT;) at++;
    return (size_t)(top - at);
}
#else
static size_t stack_for(void (*play)(hw_world *), hw_world *world) {
    play(world);
    return 0;
}
#endif

static bool runs(const char *name, void (*play)(hw_world *)) {
    hw_world_def def = hw_world_default();
    def.numbers = HW_NUMBERS_FIXED;
    def.simd = HW_SIMD_SCALAR;
    if (hw_block_allocator(block, sizeof block, &def.allocator) != HW_OK) return false;
    hw_world *world;
    hw_error error;
    if (hw_world_create(&def, &world, &error) != HW_OK) return puts(error.message), false;

    size_t stack = stack_for(play, world);
    uint64_t hash = hw_world_hash(world);
    hw_block_usage usage = hw_block_measure(&def.allocator);
    printf("%s: hash %016llx; block %zu bytes, stack %zu bytes\n", name, (unsigned long long)hash,
           usage.needed, stack);
    hw_world_destroy(world);
    return usage.refusals == 0 && stack < STACK_BYTES;
}

#ifdef __PICOLIBC__
static bool refuses_what_was_left_out(void) {
    hw_world_def def = hw_world_default();
    hw_world *world;
    if (hw_world_create(&def, &world, NULL) != HW_UNSUPPORTED) return false;
    def.numbers = HW_NUMBERS_FIXED;
    return hw_world_create(&def, &world, NULL) == HW_NO_MEMORY;
}
#endif

int main(void) {
    bool passed = runs("a rope of 20 links with a load", swing) &&
                  runs("the same, dragging on the ground", swing_on_ground) &&
                  runs("a crate on a winch, then cut, with no collision", hoist_and_cut) &&
                  runs("a crate on a rope, striking the ground", drop_crate);
#ifdef __PICOLIBC__
    passed = passed && refuses_what_was_left_out();
#endif
    return passed ? 0 : 1;
}
