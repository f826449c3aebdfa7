/* Where two boxes meet: the axis that parts them most, and their faces clipped along it. */
#include "collide/convex_parts.h"

static void meet_along(const hw_convex *first, const hw_convex *second, hw_vec3 normal,
                       hw_manifold *manifold) {
    hw_polygon own = hw_box_face(first, vec3_scale(normal, -1));
    hw_polygon other = hw_box_face(second, normal);
    manifold->count = 0;
    hw_meet_faces(&own, &other, normal, manifold);
}

/* One of the two nearest points of boxes that are apart is on an edge. */
static void meet_at_nearest(const hw_convex *first, const hw_convex *second,
                            hw_manifold *manifold) {
    hw_segment shortest = {0};
    double distance = manifold->margin;
    for (int side = 0; side < 2; side++) {
        const hw_convex *edged = side ? second : first, *solid = side ? first : second;
        for (int k = 0; k < 24; k++) {
            int corner = k / 3, step = 1 << k % 3;
            if (corner & step) continue;
            hw_segment edge = {hw_box_corner(edged, corner), hw_box_corner(edged, corner | step)};
            hw_vec3 on_edge = segment_at(edge, hw_segment_nearest_box(edge, solid));
            hw_vec3 on_solid = hw_box_nearest(solid, on_edge);
            if (vec3_distance(on_edge, on_solid) >= distance) continue;
            distance = vec3_distance(on_edge, on_solid);
            shortest = side ? (hw_segment){on_edge, on_solid} : (hw_segment){on_solid, on_edge};
        }
    }
    if (distance > HW_ROUNDING && distance < hw_manifold_deepest(manifold))
        hw_manifold_add(manifold, shortest.to,
                        vec3_scale(vec3_sub(shortest.to, shortest.from), 1 / distance), distance);
}

/* Two faces are level and overlap by a sliver at most, as when a box slides from slab to slab. */
static bool slides_past(const hw_convex *first, const hw_separation faces[6], double slop) {
    for (const hw_separation *level = faces; level < faces + 3; level++) {
        hw_vec3 own = convex_axis(first, hw_box_axis_along(first, level->normal));
        if (__builtin_fabs(level->gap) >= slop ||
            __builtin_fabs(vec3_dot(own, level->normal)) < 0.9999)
            continue;
        for (const hw_separation *side = faces; side < faces + 6; side++) {
            if (side->gap > -slop && __builtin_fabs(vec3_dot(side->normal, level->normal)) < 0.5)
                return true;
        }
    }
    return false;
}

void hw_meet_boxes(const hw_convex *first, const hw_convex *second, hw_manifold *manifold) {
    double slop = least(box_slop(first), box_slop(second));
    hw_separation faces[6], best = {.gap = -1e300};
    for (int k = 0; k < 6; k++) {
        faces[k] = separation_along(first, second, convex_axis(k < 3 ? second : first, k % 3));
        if (faces[k].gap >= manifold->margin) return;
        keep_wider(&best, faces[k]);
    }
    /* The second's face wins a near tie, so that the normal does not flicker. */
    hw_separation face = faces[0];
    keep_wider(&face, faces[1]);
    keep_wider(&face, faces[2]);
    if (best.gap > face.gap + slop) face = best;
    if (slides_past(first, faces, slop)) return;
    for (int k = 0; k < 9; k++) {
        hw_vec3 across = vec3_cross(convex_axis(first, k / 3), convex_axis(second, k % 3));
        if (vec3_dot(across, across) > 1e-12)
            keep_wider(&best, separation_along(first, second, vec3_unit(across, across)));
    }
    if (best.gap >= manifold->margin) return;
    if (face.gap >= best.gap - slop) {
        meet_along(first, second, face.normal, manifold);
        if (manifold->count > 0 && hw_manifold_deepest(manifold) <= best.gap + slop) return;
    }
    meet_along(first, second, best.normal, manifold);
    if (best.gap > 0 && (manifold->count == 0 || hw_manifold_deepest(manifold) > best.gap + slop))
        meet_at_nearest(first, second, manifold);
}
