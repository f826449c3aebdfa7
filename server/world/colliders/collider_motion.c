#include "world/colliders/collider_motion.h"

static q32 degrees_after(const hw_collider_spin *spin, uint32_t more_ticks) {
    if (spin->duration == 0) return 0;
    return hw_share_of(spin->degrees, spin->elapsed + more_ticks, spin->duration);
}

static hw_rotation turned_by(const hw_collider *collider, q32 degrees) {
    if (degrees == 0) return collider->rotation;
    return hw_rotation_then(collider->rotation, hw_rotation_about(collider->spin.axis, degrees));
}

hw_rotation hw_collider_rotation(const hw_collider *collider) {
    return turned_by(collider, degrees_after(&collider->spin, 0));
}

static hw_bounds swept_bounds(const hw_collider *collider, q32 radians) {
    const hw_frame *frame = &collider->frame;
    hw_bounds bounds = {frame->centre, frame->centre};
    hw_bounds_include(&bounds, place_add(frame->centre, frame->move));
    /* While it turns, a corner goes no further than its arc, and stays on its sphere. */
    q32 reach = radians != 0 ? hw_q32_distance((q32_vec3){{0}}, collider->half_sizes) : 0;
    q32 rounding = 4 + (place_span(collider->half_sizes) >> 28);
    for (int axis = 0; axis < 3; axis++) {
        q32 extent = q32_multiply(reach, radians);
        for (int own = 0; own < 3; own++) {
            extent += q32_multiply(place_abs(frame->axes[own].axis[axis]),
                                   collider->half_sizes.axis[own]);
        }
        if (radians != 0 && extent > reach) extent = reach;
        bounds.low.axis[axis] -= extent + collider->radius + rounding;
        bounds.high.axis[axis] += extent + collider->radius + rounding;
    }
    return bounds;
}

void hw_collider_plan_tick(hw_collider *collider) {
    const hw_collider_path *path = &collider->path;
    const hw_collider_spin *spin = &collider->spin;
    hw_frame *frame = &collider->frame;
    uint32_t next = path->elapsed + (path->duration != 0);
    frame->centre = hw_place_between(path->from, path->to, path->elapsed, path->duration);
    frame->move =
        place_sub(hw_place_between(path->from, path->to, next, path->duration), frame->centre);
    q32 radians =
        q32_multiply(degrees_after(spin, 1) - degrees_after(spin, 0), Q32(HW_RADIANS_PER_DEGREE));
    frame->turn = place_scale(spin->axis, radians);
    hw_rotation_axes(hw_collider_rotation(collider), frame->axes);
    collider->bounds = swept_bounds(collider, radians);
}

hw_frame hw_collider_frame_at(const hw_collider *collider, uint32_t part, uint32_t parts) {
    hw_frame frame = collider->frame;
    frame.centre = hw_place_between(frame.centre, place_add(frame.centre, frame.move), part, parts);
    if (collider->spin.duration != 0) {
        q32 start = degrees_after(&collider->spin, 0), end = degrees_after(&collider->spin, 1);
        hw_rotation_axes(turned_by(collider, start + hw_share_of(end - start, part, parts)),
                         frame.axes);
    }
    return frame;
}

void hw_collider_advance(hw_collider *collider) {
    hw_collider_path *path = &collider->path;
    hw_collider_spin *spin = &collider->spin;
    if (path->duration != 0 && ++path->elapsed == path->duration) {
        *path = (hw_collider_path){.from = path->to, .to = path->to};
    }
    if (spin->duration != 0 && ++spin->elapsed == spin->duration) {
        collider->rotation = hw_collider_rotation(collider);
        *spin = (hw_collider_spin){0};
    }
}
