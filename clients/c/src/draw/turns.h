/* Directions and rotations, for the drawing helpers. */
#ifndef HAWSER_CLIENT_DRAW_TURNS_H
#define HAWSER_CLIENT_DRAW_TURNS_H

#include "../vector.h"

#include <hawser/draw.h>

#define HWC_PI 3.14159265358979323846

static const hwc_vec3 hwc_x_axis = {1, 0, 0}, hwc_y_axis = {0, 1, 0}, hwc_z_axis = {0, 0, 1};

static inline hwc_vec3 hwc_times(hwc_vec3 vector, double scale) {
    return (hwc_vec3){scale * vector.x, scale * vector.y, scale * vector.z};
}

static inline hwc_vec3 hwc_cross(hwc_vec3 a, hwc_vec3 b) {
    return (hwc_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline hwc_vec3 hwc_unit(hwc_vec3 vector, hwc_vec3 otherwise) {
    double length = sqrt(hwc_inner(vector, vector));
    return length > 1e-9 ? hwc_times(vector, 1 / length) : otherwise;
}

static inline hwc_vec3 hwc_rotate(hwc_quat rotation, hwc_vec3 vector) {
    hwc_vec3 axis = {rotation.x, rotation.y, rotation.z};
    hwc_vec3 across = hwc_times(hwc_cross(axis, vector), 2);
    return hwc_plus(hwc_plus(vector, rotation.w, across), 1, hwc_cross(axis, across));
}

/* `first`, and then `second` about the world's axes. Neither need have unit length. */
static inline hwc_quat hwc_then(hwc_quat first, hwc_quat second) {
    hwc_vec3 a = {second.x, second.y, second.z}, b = {first.x, first.y, first.z};
    hwc_vec3 axis = hwc_plus(hwc_plus(hwc_cross(a, b), second.w, b), first.w, a);
    double w = second.w * first.w - hwc_inner(a, b);
    double scale = 1 / sqrt(hwc_inner(axis, axis) + w * w);
    return (hwc_quat){scale * axis.x, scale * axis.y, scale * axis.z, scale * w};
}

/* By the least turn that lays its z axis along a unit vector. */
static inline hwc_quat hwc_aimed(hwc_quat frame, hwc_vec3 way) {
    hwc_vec3 own = hwc_rotate(frame, hwc_z_axis);
    double w = 1 + hwc_inner(own, way);
    hwc_vec3 axis = w > 1e-12 ? hwc_cross(own, way) : hwc_rotate(frame, hwc_x_axis);
    return hwc_then(frame, (hwc_quat){axis.x, axis.y, axis.z, w});
}

/* From a point to the next. */
static inline double hwc_rest_length(hwc_line line, uint32_t link) {
    return line.materials ? line.materials[link + 1] - line.materials[link]
                          : hwc_apart(line.points[link], line.points[link + 1]);
}

static inline double hwc_first_material(hwc_line line) {
    return line.materials ? line.materials[0] : 0;
}

#endif
