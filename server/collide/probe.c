#include "collide/probe.h"

#include "num/vec3.h"

static const hw_touch miss = {.distance = HW_MISS};

/* m: far above rounding, so that culling never decides between two hits. */
static const double margin = 1e-6;

typedef struct ray_span {
    double enter, leave;
    int axis; /* that it enters by */
} ray_span;

/* Narrows the span to where one coordinate of the ray is from `low` to `high`. */
static void clip(ray_span *span, int axis, double low, double high, double rate) {
    if (rate == 0) {
        if (low > 0 || high < 0) span->leave = -HW_MISS;
        return;
    }
    double enter = (rate > 0 ? low : high) / rate;
    span->leave = least(span->leave, (rate > 0 ? high : low) / rate);
    if (enter <= span->enter) return;
    span->enter = enter;
    span->axis = axis;
}

double hw_probe_extents(const hw_probe *probe, const hw_extents *box) {
    const hw_vec3 pad = {margin, margin, margin};
    hw_vec3 low = vec3_sub(vec3_sub(box->low, probe->origin), pad);
    hw_vec3 high = vec3_add(vec3_sub(box->high, probe->origin), pad);
    if (probe->is_ray) {
        ray_span span = {0, HW_MISS, 0};
        clip(&span, 0, low.x, high.x, probe->direction.x);
        clip(&span, 1, low.y, high.y, probe->direction.y);
        clip(&span, 2, low.z, high.z, probe->direction.z);
        return span.enter <= span.leave ? span.enter : HW_MISS;
    }
    hw_vec3 gap = {most(most(low.x, -high.x), 0), most(most(low.y, -high.y), 0),
                   most(most(low.z, -high.z), 0)};
    return vec3_dot(gap, gap) > 0 ? vec3_length(gap) : -HW_MISS;
}

double hw_probe_bounds(const hw_probe *probe, const hw_bounds *bounds) {
    return hw_probe_extents(probe,
                            &(hw_extents){vec3_from_q32(bounds->low), vec3_from_q32(bounds->high)});
}

hw_touch hw_touch_inside(const hw_probe *probe) {
    return (hw_touch){.normal = vec3_scale(probe->direction, -1)};
}

hw_touch hw_probe_plane(const hw_probe *probe, const hw_frame *frame) {
    hw_vec3 normal = vec3_from_q32(frame->axes[1]);
    double height = vec3_dot(normal, vec3_sub(probe->origin, vec3_from_q32(frame->centre)));
    if (!probe->is_ray) return (hw_touch){.distance = height, .normal = normal};
    if (height <= 0) return hw_touch_inside(probe);
    double descent = -vec3_dot(normal, probe->direction);
    return descent > 0 ? (hw_touch){.distance = height / descent, .normal = normal} : miss;
}

hw_touch hw_probe_box(const hw_probe *probe, const hw_frame *frame, q32_vec3 half_sizes) {
    hw_vec3 offset = vec3_sub(probe->origin, vec3_from_q32(frame->centre)), outside = {0, 0, 0};
    hw_touch nearest_face = {.distance = -HW_MISS};
    ray_span span = {0, HW_MISS, -1};
    for (int axis = 0; axis < 3; axis++) {
        hw_vec3 unit = vec3_from_q32(frame->axes[axis]);
        double half = q32_to_double(half_sizes.axis[axis]), place = vec3_dot(unit, offset);
        clip(&span, axis, -half - place, half - place, vec3_dot(unit, probe->direction));
        hw_touch face = {.distance = __builtin_fabs(place) - half,
                         .normal = vec3_scale(unit, place < 0 ? -1 : 1)};
        if (face.distance > nearest_face.distance) nearest_face = face;
        outside = vec3_advance(outside, face.normal, most(face.distance, 0));
    }
    if (probe->is_ray) {
        if (span.enter > span.leave) return miss;
        if (span.axis < 0) return hw_touch_inside(probe);
        hw_vec3 unit = vec3_from_q32(frame->axes[span.axis]);
        return (hw_touch){.distance = span.enter,
                          .normal =
                              vec3_scale(unit, vec3_dot(unit, probe->direction) > 0 ? -1 : 1)};
    }
    double distance = vec3_length(outside);
    if (distance == 0) return nearest_face;
    return (hw_touch){.distance = distance, .normal = vec3_scale(outside, 1 / distance)};
}

/* Any unit vector across the line, for a point that is on it. */
static hw_vec3 direction_across(hw_vec3 line) {
    hw_vec3 across = {line.y, -line.x, 0};
    double length = vec3_length(across);
    return length > 0 ? vec3_scale(across, 1 / length) : (hw_vec3){0, 1, 0};
}

/* The point is measured from the capsule's start. */
static hw_touch nearest_on_capsule(hw_vec3 point, hw_vec3 line, double radius) {
    double square = vec3_dot(line, line);
    double share = square > 0 ? least(most(vec3_dot(point, line) / square, 0), 1) : 0;
    hw_vec3 away = vec3_advance(point, line, -share);
    double distance = vec3_length(away);
    return (hw_touch){.distance = distance - radius,
                      .normal = distance > 1e-12 ? vec3_scale(away, 1 / distance)
                                                 : direction_across(line),
                      .share = share};
}

/* When start + rate * t comes within the radius of zero. Going by the nearest approach keeps the
 * digits of a small radius that is far away. */
static double enters_sphere(hw_vec3 start, hw_vec3 rate, double radius) {
    double square = vec3_dot(rate, rate);
    if (square < 1e-24) return HW_MISS;
    double nearest_at = -vec3_dot(start, rate) / square;
    hw_vec3 nearest = vec3_advance(start, rate, nearest_at);
    double room = radius * radius - vec3_dot(nearest, nearest);
    if (room < 0 || nearest_at < 0) return HW_MISS;
    return most(nearest_at - __builtin_sqrt(room / square), 0);
}

static double enters_side(hw_vec3 start, hw_vec3 direction, hw_vec3 line, double radius) {
    double square = vec3_dot(line, line);
    if (square == 0) return HW_MISS;
    double share = vec3_dot(start, line) / square, rate = vec3_dot(direction, line) / square;
    double distance = enters_sphere(vec3_advance(start, line, -share),
                                    vec3_advance(direction, line, -rate), radius);
    if (distance == HW_MISS) return HW_MISS;
    share += rate * distance;
    return share >= 0 && share <= 1 ? distance : HW_MISS;
}

hw_touch hw_probe_capsule(const hw_probe *probe, hw_vec3 start, hw_vec3 end, double radius) {
    hw_vec3 origin = vec3_sub(probe->origin, start), line = vec3_sub(end, start);
    hw_touch touch = nearest_on_capsule(origin, line, radius);
    if (!probe->is_ray) return touch;
    if (touch.distance <= 0) {
        return (hw_touch){.normal = hw_touch_inside(probe).normal, .share = touch.share};
    }
    double distance = least(enters_sphere(origin, probe->direction, radius),
                            enters_sphere(vec3_sub(origin, line), probe->direction, radius));
    distance = least(distance, enters_side(origin, probe->direction, line, radius));
    if (distance == HW_MISS) return miss;
    touch = nearest_on_capsule(vec3_advance(origin, probe->direction, distance), line, radius);
    touch.distance = distance;
    return touch;
}
