/* One convex shape: its size and its mass. */
#include "collide/convex_parts.h"

#define PI 3.14159265358979323846

hw_vec3 hw_convex_extent(const hw_convex *shape) {
    return (hw_vec3){convex_reach(shape, (hw_vec3){1, 0, 0}) + shape->radius,
                     convex_reach(shape, (hw_vec3){0, 1, 0}) + shape->radius,
                     convex_reach(shape, (hw_vec3){0, 0, 1}) + shape->radius};
}

double hw_convex_distance(const hw_convex *shape, hw_vec3 point) {
    hw_vec3 local = convex_local(shape, point);
    hw_vec3 beyond = vec3_sub(
        (hw_vec3){__builtin_fabs(local.x), __builtin_fabs(local.y), __builtin_fabs(local.z)},
        shape->half_sizes);
    hw_vec3 outside = {most(beyond.x, 0), most(beyond.y, 0), most(beyond.z, 0)};
    double inside = least(most(beyond.x, most(beyond.y, beyond.z)), 0);
    return vec3_length(outside) + inside - shape->radius;
}

static double volume_of(const hw_convex *part) {
    hw_vec3 half = part->half_sizes;
    if (convex_is_box(part)) return 8 * half.x * half.y * half.z;
    return PI * part->radius * part->radius * (2 * half.y + 4 * part->radius / 3);
}

/* The mean squares of the coordinates along its own axes. */
static hw_vec3 spread_of(const hw_convex *part) {
    hw_vec3 half = part->half_sizes;
    if (convex_is_box(part))
        return (hw_vec3){half.x * half.x / 3, half.y * half.y / 3, half.z * half.z / 3};
    double radius = part->radius, squared = radius * radius;
    double tube = half.y / (half.y + 2 * radius / 3), caps = 1 - tube;
    double across = tube * squared / 4 + caps * squared / 5;
    double in_caps = half.y * half.y + 0.75 * half.y * radius + squared / 5;
    return (hw_vec3){across, tube * half.y * half.y / 3 + caps * in_caps, across};
}

static hw_mat3 inertia_about(const hw_convex *part, hw_vec3 centre) {
    hw_vec3 spread = spread_of(part), offset = vec3_sub(part->centre, centre);
    hw_mat3 moments = mat3_outer(offset, offset);
    for (int k = 0; k < 3; k++) {
        hw_vec3 axis = convex_axis(part, k);
        moments = mat3_add(moments, mat3_scale(mat3_outer(axis, axis), vec3_part(spread, k)));
    }
    hw_mat3 inertia = mat3_scale(moments, -1);
    inertia.x.x = moments.y.y + moments.z.z;
    inertia.y.y = moments.x.x + moments.z.z;
    inertia.z.z = moments.x.x + moments.y.y;
    return inertia;
}

hw_mass_shares hw_convex_mass(const hw_convex *parts, uint32_t count) {
    hw_mass_shares whole = {0};
    double volume = 0;
    for (uint32_t i = 0; i < count; i++) volume += volume_of(&parts[i]);
    if (!(volume > 0)) return whole;
    for (uint32_t i = 0; i < count; i++)
        whole.centre = vec3_advance(whole.centre, parts[i].centre, volume_of(&parts[i]) / volume);
    for (const hw_convex *part = parts; part < parts + count; part++) {
        hw_mat3 share = mat3_scale(inertia_about(part, whole.centre), volume_of(part) / volume);
        whole.inertia = mat3_add(whole.inertia, share);
        for (int corner = 0; corner < 8; corner++) {
            double distance = vec3_distance(hw_box_corner(part, corner), whole.centre);
            whole.reach = most(whole.reach, distance + part->radius);
        }
    }
    return whole;
}
