/* The little that the client does with vectors. */
#ifndef HAWSER_CLIENT_VECTOR_H
#define HAWSER_CLIENT_VECTOR_H

#include <command.pb.h>
#include <hawser/client_types.h>
#include <math.h>

static inline hwc_vec3 hwc_plus(hwc_vec3 base, double scale, hwc_vec3 added) {
    return (hwc_vec3){base.x + scale * added.x, base.y + scale * added.y, base.z + scale * added.z};
}

static inline hwc_vec3 hwc_minus(hwc_vec3 to, hwc_vec3 from) {
    return hwc_plus(to, -1, from);
}

static inline hwc_vec3 hwc_mix(hwc_vec3 from, hwc_vec3 to, double share) {
    return hwc_plus(from, share, hwc_minus(to, from));
}

static inline double hwc_inner(hwc_vec3 a, hwc_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double hwc_apart(hwc_vec3 a, hwc_vec3 b) {
    return sqrt(hwc_inner(hwc_minus(a, b), hwc_minus(a, b)));
}

static inline bool hwc_is_finite(hwc_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline hwc_vec3 hwc_vector_in(hawser_Vec3 vector) {
    return (hwc_vec3){vector.x, vector.y, vector.z};
}

static inline hawser_Vec3 hwc_vector_out(hwc_vec3 vector) {
    return (hawser_Vec3){vector.x, vector.y, vector.z};
}

#endif
