#include "collide/convex_parts.h"

void hw_manifold_add(hw_manifold *manifold, hw_vec3 point, hw_vec3 normal, double gap) {
    if (!(gap < manifold->margin)) return;
    uint32_t widest = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        const hw_meeting *old = &manifold->found[i];
        hw_vec3 apart = vec3_sub(old->point, point);
        if (vec3_dot(apart, apart) < 1e-14 && vec3_dot(old->normal, normal) > 0.9999) return;
        if (old->gap > manifold->found[widest].gap) widest = i;
    }
    if (manifold->count < HW_MAX_MANIFOLD) {
        manifold->found[manifold->count++] = (hw_meeting){point, normal, gap};
    } else if (gap < manifold->found[widest].gap) {
        manifold->found[widest] = (hw_meeting){point, normal, gap};
    }
}

double hw_manifold_deepest(const hw_manifold *manifold) {
    double gap = manifold->margin;
    for (uint32_t i = 0; i < manifold->count; i++) gap = least(gap, manifold->found[i].gap);
    return gap;
}

uint32_t hw_manifold_finish(hw_manifold *manifold, hw_vec3 origin) {
    for (uint32_t i = 0; i < manifold->count; i++)
        manifold->found[i].point = vec3_add(manifold->found[i].point, origin);
    return manifold->count;
}

void hw_interval_clip(hw_interval *interval, double at_start, double at_end) {
    if (at_start > 0 && at_end > 0) {
        *interval = (hw_interval){1, 0};
    } else if (at_start > 0) {
        interval->low = most(interval->low, at_start / (at_start - at_end));
    } else if (at_end > 0) {
        interval->high = least(interval->high, at_start / (at_start - at_end));
    }
}

double hw_segment_nearest_point(hw_segment segment, hw_vec3 point) {
    hw_vec3 run = vec3_sub(segment.to, segment.from);
    double squared = vec3_dot(run, run);
    return squared > 0 ? within(vec3_dot(vec3_sub(point, segment.from), run) / squared, 0, 1) : 0;
}

double hw_segment_nearest_segment(hw_segment segment, hw_segment other) {
    hw_vec3 run = vec3_sub(segment.to, segment.from), other_run = vec3_sub(other.to, other.from);
    hw_vec3 across = vec3_cross(run, other_run);
    hw_vec3 lever = vec3_cross(vec3_sub(other.from, segment.from), other_run);
    double squared = vec3_dot(across, across);
    double share = squared > 1e-200 ? within(vec3_dot(lever, across) / squared, 0, 1) : 0;
    double on_other = hw_segment_nearest_point(other, segment_at(segment, share));
    return hw_segment_nearest_point(segment, segment_at(other, on_other));
}

hw_interval hw_segment_beside(hw_segment segment, hw_segment other) {
    hw_vec3 run = vec3_sub(segment.to, segment.from), other_run = vec3_sub(other.to, other.from);
    double along = vec3_dot(run, other_run), squared = vec3_dot(other_run, other_run);
    if (along * along <= 0.9 * squared * vec3_dot(run, run)) return (hw_interval){1, 0};
    hw_interval beside = {0, 1};
    double start = vec3_dot(vec3_sub(segment.from, other.from), other_run);
    hw_interval_clip(&beside, -start, -start - along);
    hw_interval_clip(&beside, start - squared, start + along - squared);
    return beside;
}

static hw_vec3 clamped(hw_vec3 local, hw_vec3 half) {
    return (hw_vec3){within(local.x, -half.x, half.x), within(local.y, -half.y, half.y),
                     within(local.z, -half.z, half.z)};
}

static double slope_of_distance(hw_vec3 from, hw_vec3 run, hw_vec3 half, double share) {
    hw_vec3 at = vec3_advance(from, run, share);
    return vec3_dot(vec3_sub(at, clamped(at, half)), run);
}

/* The slope of the squared distance rises, and is linear between the planes of the faces. */
double hw_segment_nearest_box(hw_segment segment, const hw_convex *box) {
    hw_vec3 from = convex_local(box, segment.from), half = box->half_sizes;
    hw_vec3 run = vec3_sub(convex_local(box, segment.to), from);
    double low = 0, at_low = slope_of_distance(from, run, half, 0);
    double high = 1, at_high = slope_of_distance(from, run, half, 1);
    if (at_low >= 0) return 0;
    if (at_high <= 0) return 1;
    for (int face = 0; face < 6; face++) {
        double speed = vec3_part(run, face / 2), plane = vec3_part(half, face / 2);
        if (speed == 0) continue;
        double share = ((face & 1 ? plane : -plane) - vec3_part(from, face / 2)) / speed;
        if (share <= low || share >= high) continue;
        double slope = slope_of_distance(from, run, half, share);
        *(slope < 0 ? &low : &high) = share;
        *(slope < 0 ? &at_low : &at_high) = slope;
    }
    return low + (high - low) * (at_low / (at_low - at_high));
}

static hw_vec3 placed(const hw_convex *box, hw_vec3 local) {
    return vec3_add(box->centre, mat3_apply_transposed(&box->axes, local));
}

hw_vec3 hw_box_nearest(const hw_convex *box, hw_vec3 point) {
    hw_vec3 local = convex_local(box, point);
    hw_vec3 outside = vec3_sub(local, clamped(local, box->half_sizes));
    return vec3_sub(point, mat3_apply_transposed(&box->axes, outside));
}

hw_vec3 hw_box_corner(const hw_convex *box, int corner) {
    hw_vec3 half = box->half_sizes;
    return placed(box, (hw_vec3){corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                                 corner & 4 ? half.z : -half.z});
}

int hw_box_axis_along(const hw_convex *box, hw_vec3 direction) {
    hw_vec3 along = mat3_apply(&box->axes, direction);
    double x = __builtin_fabs(along.x), y = __builtin_fabs(along.y), z = __builtin_fabs(along.z);
    return y >= x && y >= z ? 1 : x >= z ? 0 : 2;
}

hw_polygon hw_box_face(const hw_convex *box, hw_vec3 direction) {
    int axis = hw_box_axis_along(box, direction);
    bool is_upper = vec3_dot(convex_axis(box, axis), direction) > 0;
    int base = is_upper << axis, u = 1 << (axis + 1) % 3, v = 1 << (axis + 2) % 3;
    return (hw_polygon){{hw_box_corner(box, base), hw_box_corner(box, base | u),
                         hw_box_corner(box, base | u | v), hw_box_corner(box, base | v)},
                        vec3_scale(convex_axis(box, axis), is_upper ? 1 : -1),
                        4};
}

hw_vec3 hw_polygon_side(const hw_polygon *polygon, uint32_t k, hw_vec3 direction) {
    hw_vec3 start = polygon->corners[k];
    hw_vec3 edge = vec3_sub(polygon->corners[(k + 1) % polygon->count], start);
    hw_vec3 inner = vec3_sub(polygon->corners[(k + 2) % polygon->count], start);
    hw_vec3 side = vec3_unit(vec3_cross(edge, direction), polygon->normal);
    return vec3_dot(side, inner) > 0 ? vec3_scale(side, -1) : side;
}

/* A corner that is outside only by rounding stays, so that equal faces keep their four corners. */
static void clip_by_plane(hw_polygon *polygon, hw_vec3 on_plane, hw_vec3 outward) {
    const hw_polygon whole = *polygon;
    double heights[HW_MAX_MANIFOLD];
    for (uint32_t i = 0; i < whole.count; i++) {
        heights[i] = vec3_dot(vec3_sub(whole.corners[i], on_plane), outward);
        if (__builtin_fabs(heights[i]) < HW_ROUNDING) heights[i] = 0;
    }
    polygon->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        uint32_t next = i + 1 < whole.count ? i + 1 : 0;
        if (heights[i] <= 0 && polygon->count < HW_MAX_MANIFOLD)
            polygon->corners[polygon->count++] = whole.corners[i];
        if (heights[i] * heights[next] < 0 && polygon->count < HW_MAX_MANIFOLD)
            polygon->corners[polygon->count++] = vec3_between(
                whole.corners[i], whole.corners[next], heights[i] / (heights[i] - heights[next]));
    }
}

void hw_polygon_clip(hw_polygon *polygon, const hw_polygon *outline, hw_vec3 direction) {
    for (uint32_t k = 0; k < outline->count && polygon->count > 0; k++)
        clip_by_plane(polygon, outline->corners[k], hw_polygon_side(outline, k, direction));
}

/* The face that is squarer to the normal is the outline, since the other may be seen edge on. */
void hw_meet_faces(const hw_polygon *first, const hw_polygon *second, hw_vec3 normal,
                   hw_manifold *manifold) {
    bool first_is_outline = __builtin_fabs(vec3_dot(first->normal, normal)) >
                            __builtin_fabs(vec3_dot(second->normal, normal));
    const hw_polygon *outline = first_is_outline ? first : second;
    hw_polygon overlap = first_is_outline ? *second : *first;
    hw_polygon_clip(&overlap, outline, normal);
    double slant = vec3_dot(outline->normal, normal);
    for (uint32_t i = 0; i < overlap.count; i++) {
        hw_vec3 corner = overlap.corners[i];
        double height = vec3_dot(vec3_sub(corner, outline->corners[0]), outline->normal) / slant;
        if (first_is_outline) corner = vec3_advance(corner, normal, -height);
        hw_manifold_add(manifold, corner, normal, first_is_outline ? -height : height);
    }
}
