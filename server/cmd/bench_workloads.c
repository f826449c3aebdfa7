/* Each rope faces another way, so that no axis is idle and no two ropes have the same numbers. */
#include "cmd/bench_workloads.h"

#include "base/error.h"
#include "cmd/cmd.h"

#include <math.h>

static hw_vec3 place_on_grid(uint32_t index, double spacing) {
    return (hw_vec3){spacing * (index & 127), 0, spacing * (index >> 7)};
}

static hw_status add_v(hw_world *world, uint32_t index, uint32_t links, double span) {
    hw_vec3 start = place_on_grid(index, 2 * span);
    double x = span * cos(index), z = span * sin(index), depth = span * sqrt(0.3125);
    hw_via bottom = {.point = hw_end_free((hw_vec3){start.x + x / 2, -depth, start.z + z / 2})};
    hw_rope_def def = hw_rope_default();
    def.length = 1.5 * span;
    def.links = links;
    def.start = hw_end_pin(start);
    def.end = hw_end_pin((hw_vec3){start.x + x, 0, start.z + z});
    def.via = &bottom;
    def.via_count = 1;
    return hw_rope_create(world, &def, NULL);
}

static hw_status add_hanging(hw_world *world, uint32_t index, uint32_t ropes) {
    (void)ropes;
    return add_v(world, index, BENCH_HANG_LINKS, 1);
}

static hw_rope_def wrecker(uint32_t index) {
    hw_vec3 start = place_on_grid(index, 12);
    hw_rope_def def = hw_rope_default();
    def.length = 5;
    def.links = 50;
    def.start = hw_end_pin(start);
    def.end =
        hw_end_load((hw_vec3){start.x + 5 * cos(index), 0, start.z + 5 * sin(index)}, BENCH_LOAD);
    return def;
}

static hw_status add_load(hw_world *world, uint32_t index, uint32_t ropes) {
    (void)ropes;
    hw_rope_def def = wrecker(index);
    return hw_rope_create(world, &def, NULL);
}

/* The rope is tied to the ball's surface, and so turns it. */
static hw_status add_ball(hw_world *world, uint32_t index, uint32_t ropes) {
    (void)ropes;
    hw_rope_def def = wrecker(index);
    hw_body_def ball = hw_body_default();
    ball.shape = hw_shape_sphere(0.3);
    ball.mass = def.end.mass;
    hw_vec3 arm = {-0.3 * cos(index), 0, -0.3 * sin(index)};
    ball.position = (hw_vec3){def.end.position.x - arm.x, 0, def.end.position.z - arm.z};
    hw_body_id body;
    HW_TRY(hw_body_create(world, &ball, &body));
    def.end = hw_end_body(body, arm);
    return hw_rope_create(world, &def, NULL);
}

/* Headings, heights and offsets all differ, so that neighbours in a batch touch at other times. */
static hw_status add_over_collider(hw_world *world, uint32_t index, uint32_t ropes,
                                   hw_collision collision) {
    hw_collider_def collider = hw_collider_default();
    hw_collider_id created;
    collider.shape = hw_shape_plane();
    if (index == 0) HW_TRY(hw_collider_create(world, &collider, &created));

    uint32_t columns = (uint32_t)ceil(sqrt(ropes)), row = index / columns;
    hw_vec3 centre = {3.0 * (index % columns), 0.2, 3.0 * row};
    collider.shape = index % 2 == 0 ? hw_shape_sphere(0.3) : hw_shape_box((hw_vec3){0.6, 0.4, 0.6});
    collider.position = centre;
    collider.rotation = hw_quat_from_degrees((hw_vec3){0, 37.0 * (index % 90), 0});
    HW_TRY(hw_collider_create(world, &collider, &created));

    double x = cos(index), z = sin(index), height = 0.9 + 0.2 * sin(3.0 * index);
    centre.x += 0.1 * cos(5.0 * index);
    centre.z += 0.1 * sin(7.0 * index);
    hw_rope_def rope = hw_rope_default();
    rope.length = 2;
    rope.links = 10;
    rope.collision = collision;
    rope.start = hw_end_free((hw_vec3){centre.x - x, height, centre.z - z});
    rope.end = hw_end_free((hw_vec3){centre.x + x, height, centre.z + z});
    return hw_rope_create(world, &rope, NULL);
}

static hw_status add_draped(hw_world *world, uint32_t index, uint32_t ropes) {
    return add_over_collider(world, index, ropes, HW_COLLISION_DEFAULT);
}

static hw_status add_draped_particles(hw_world *world, uint32_t index, uint32_t ropes) {
    return add_over_collider(world, index, ropes, HW_COLLISION_FAST);
}

/* Every length from 2 to 200 links comes equally often, in a scattered order. */
static hw_status add_mixed(hw_world *world, uint32_t index, uint32_t ropes) {
    (void)ropes;
    uint32_t links = 2 + index * 73 % 199;
    return add_v(world, index, links, 0.05 * links);
}

/* In turn, one rope in 500 is cut in two, and as many are removed and made. */
static hw_status cut_and_create(hw_world *world, uint32_t ropes) {
    uint32_t edits = (ropes + 499) / 500, first = (uint32_t)hw_world_tick(world) * edits;
    hw_rope_id rope = {0};
    for (uint32_t i = 0; i < 2 * first % ropes; i++) (void)hw_rope_next(world, &rope);
    for (uint32_t i = 0; i < 2 * edits && hw_rope_next(world, &rope); i++) {
        if (i % 2 == 0) {
            HW_TRY(hw_rope_remove(world, rope));
            HW_TRY(add_mixed(world, ropes + first + i / 2, ropes));
        } else {
            hw_rope_info info;
            hw_rope_describe(world, rope, &info);
            if (info.links > 1) HW_TRY(hw_rope_cut(world, rope, 0.43 * info.rest_length, NULL));
        }
    }
    return HW_OK;
}

const bench_workload bench_hang = {"hang", 90, 0.01, add_hanging, NULL};
const bench_workload bench_loads = {"loads", 120, 0.1, add_load, NULL};
const bench_workload bench_balls = {"balls", 120, 0.1, add_ball, NULL};
const bench_workload bench_drape = {"drape", BENCH_MOST_TICKS, 0, add_draped, NULL};
const bench_workload bench_drape_particles = {"drape", BENCH_MOST_TICKS, 0, add_draped_particles,
                                              NULL};
const bench_workload bench_mixed = {"mixed", 90, 0, add_mixed, cut_and_create};

hw_world *bench_world(const bench_workload *workload, const hw_world_def *def, uint32_t ropes) {
    hw_world *world;
    hw_error error;
    if (hw_world_create(def, &world, &error) != HW_OK) {
        cmd_fail("%s", error.message);
        return NULL;
    }
    for (uint32_t i = 0; i < ropes; i++) {
        if (workload->add(world, i, ropes) == HW_OK) continue;
        cmd_fail("%s", hw_world_error(world));
        hw_world_destroy(world);
        return NULL;
    }
    return world;
}

hw_world *bench_hang_world(hw_world_def def, uint32_t ropes) {
    def.sleep = false;
    return bench_world(&bench_hang, &def, ropes);
}
