/* The arithmetic of placing a scene's parts, which gives the same bits on every machine. */
#ifndef HAWSER_SCENE_POSE_H
#define HAWSER_SCENE_POSE_H

#include <hawser/types.h>

#include <math.h>

static inline hw_vec3 hw_stepped(hw_vec3 from, hw_vec3 step, double times) {
    return (hw_vec3){from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

static inline double hw_separation(hw_vec3 from, hw_vec3 to) {
    hw_vec3 way = hw_stepped(to, from, -1);
    return sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
}

/* Turns by `b`, then by `a`. */
static inline hw_quat hw_composed(hw_quat a, hw_quat b) {
    return (hw_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline hw_quat hw_reversed(hw_quat rotation) {
    return (hw_quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

static inline hw_vec3 hw_turned(hw_quat rotation, hw_vec3 vector) {
    hw_quat half = hw_composed(rotation, (hw_quat){vector.x, vector.y, vector.z, 0});
    hw_quat whole = hw_composed(half, hw_reversed(rotation));
    return (hw_vec3){whole.x, whole.y, whole.z};
}

#endif
