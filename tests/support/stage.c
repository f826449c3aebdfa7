#include "tests/support/stage.h"

#include "num/vec3.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdio.h>

enum { MAX_POINTS = 512, SAMPLES_A_LINK = 40 };

hw_collider_def stage_def(hw_shape shape, hw_vec3 position, double friction) {
    hw_collider_def def = hw_collider_default();
    def.shape = shape;
    def.position = position;
    def.friction = friction;
    return def;
}

hw_collider_id stage_add(hw_world *world, hw_collider_def def) {
    hw_collider_id collider;
    hw_status status = hw_collider_create(world, &def, &collider);
    if (status != HW_OK) printf("\nrefused: %s\n", hw_world_error(world));
    REQUIRE(status == HW_OK);
    return collider;
}

hw_collider_id stage_add_bar(hw_world *world, double radius, double friction) {
    hw_collider_def def = stage_def(hw_shape_capsule(20, radius), (hw_vec3){0, 0, 0}, friction);
    def.rotation = hw_quat_from_up((hw_vec3){0, 0, 1});
    return stage_add(world, def);
}

hw_rope_def stage_loose_rope(hw_vec3 middle, hw_vec3 direction) {
    return rig_rope(5, 20, hw_end_free(vec3_advance(middle, direction, -2.5)),
                    hw_end_free(vec3_advance(middle, direction, 2.5)));
}

hw_vec3 stage_centre_of_mass(const hw_world *world, hw_rope_id rope) {
    uint32_t links = rig_info(world, rope).links;
    hw_vec3 centre = {0, 0, 0};
    for (uint32_t i = 0; i <= links; i++) {
        centre =
            vec3_advance(centre, rig_point(world, rope, i), (i % links == 0 ? 0.5 : 1.0) / links);
    }
    return centre;
}

static hw_vec3 cross(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double distance_outside(const hw_collider_info *collider, hw_vec3 point) {
    hw_vec3 axis = {-collider->rotation.x, -collider->rotation.y, -collider->rotation.z};
    hw_vec3 p = vec3_sub(point, collider->position), twice = vec3_scale(cross(axis, p), 2);
    p = vec3_add(vec3_advance(p, twice, collider->rotation.w), cross(axis, twice));

    const hw_shape *shape = &collider->shape;
    if (shape->kind == HW_SHAPE_PLANE) return p.y;
    if (shape->kind == HW_SHAPE_SPHERE) return vec3_length(p) - shape->radius;
    if (shape->kind == HW_SHAPE_CAPSULE) {
        return vec3_length((hw_vec3){p.x, fmax(fabs(p.y) - shape->length / 2, 0), p.z}) -
               shape->radius;
    }
    if (shape->kind != HW_SHAPE_BOX) return INFINITY;
    hw_vec3 beyond = vec3_advance((hw_vec3){fabs(p.x), fabs(p.y), fabs(p.z)}, shape->size, -0.5);
    return vec3_length((hw_vec3){fmax(beyond.x, 0), fmax(beyond.y, 0), fmax(beyond.z, 0)}) +
           fmin(fmax(beyond.x, fmax(beyond.y, beyond.z)), 0);
}

double stage_depth(const hw_world *world, hw_rope_id rope) {
    hw_vec3 points[MAX_POINTS];
    uint32_t count = hw_rope_points(world, rope, points, MAX_POINTS);
    REQUIRE(count > 1 && count <= MAX_POINTS);
    double deepest = -INFINITY, radius = rig_info(world, rope).radius;
    for (hw_collider_id id = {0}; hw_collider_next(world, &id);) {
        hw_collider_info collider;
        REQUIRE(hw_collider_describe(world, id, &collider) == HW_OK);
        for (uint32_t i = 0; i + 1 < count; i++) {
            hw_vec3 span = vec3_sub(points[i + 1], points[i]);
            bool is_near = distance_outside(&collider, points[i]) < vec3_length(span) + radius;
            for (int k = 0; k <= (is_near ? SAMPLES_A_LINK : 0); k++) {
                hw_vec3 point = vec3_advance(points[i], span, (double)k / SAMPLES_A_LINK);
                deepest = rig_worse(deepest, radius - distance_outside(&collider, point));
            }
        }
    }
    return deepest;
}
