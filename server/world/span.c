#include "world/span.h"

#include "num/vec3.h"

hw_span hw_span_between(hw_vec3 start, hw_vec3 end, hw_vec3 gravity) {
    double strength = vec3_length(gravity);
    hw_span span = {.start = start, .up = {0, 1, 0}};
    if (strength > 0)
        span.up = (hw_vec3){-gravity.x / strength, -gravity.y / strength, -gravity.z / strength};
    hw_vec3 chord = vec3_sub(end, start), level = vec3_across(chord, span.up);
    span.end = (hw_point2){vec3_length(level), vec3_dot(chord, span.up)};

    /* A vertical span has no plane of its own, and takes one that suits a 2D world. */
    if (span.end.x <= 1e-12 * vec3_length(chord)) {
        span.end.x = 0;
        bool up_is_x = __builtin_fabs(span.up.x) > 0.9;
        level = vec3_across(up_is_x ? (hw_vec3){0, 1, 0} : (hw_vec3){1, 0, 0}, span.up);
    }
    span.level = vec3_scale(level, 1 / vec3_length(level));
    return span;
}

hw_vec3 hw_span_point(const hw_span *span, hw_point2 point) {
    return vec3_advance(vec3_advance(span->start, span->level, point.x), span->up, point.y);
}
