/* Where a sphere or a capsule meets another convex shape, and where any shape meets a plane. */
#include "collide/convex_parts.h"

static void meet_core_at(const hw_convex *first, double share, const hw_convex *second,
                         hw_manifold *manifold) {
    hw_segment other = convex_core(second);
    hw_vec3 centre = segment_at(convex_core(first), share);
    hw_vec3 apart = vec3_sub(centre, segment_at(other, hw_segment_nearest_point(other, centre)));
    double distance = vec3_length(apart);
    hw_vec3 normal = distance > HW_ROUNDING ? vec3_scale(apart, 1 / distance)
                                            : vec3_unit(vec3_cross(first->axes.y, second->axes.y),
                                                        vec3_aside(first->axes.y));
    manifold_add_ball(manifold, centre, first->radius, normal, distance - second->radius);
}

static void meet_rounds(const hw_convex *first, const hw_convex *second, hw_manifold *manifold) {
    hw_segment core = convex_core(first), other = convex_core(second);
    hw_interval beside = hw_segment_beside(core, other);
    if (beside.low <= beside.high) {
        meet_core_at(first, beside.low, second, manifold);
        meet_core_at(first, beside.high, second, manifold);
    }
    hw_meeting nearest[HW_MAX_MANIFOLD];
    hw_manifold nearer = {nearest, 0, hw_manifold_deepest(manifold)};
    if (manifold->count > 0) nearer.margin -= HW_ROUNDING;
    meet_core_at(first, hw_segment_nearest_segment(core, other), second, &nearer);
    if (nearer.count > 0) manifold->found[manifold->count++] = nearest[0];
}

static void clip_to_slab(hw_interval *interval, hw_segment core, const hw_convex *box, int axis) {
    double from = vec3_part(convex_local(box, core.from), axis);
    double to = vec3_part(convex_local(box, core.to), axis);
    double half = vec3_part(box->half_sizes, axis);
    hw_interval_clip(interval, from - half, to - half);
    hw_interval_clip(interval, -from - half, -to - half);
}

/* The ends of the stretch that lies over the face which looks most nearly along `outward`. */
static bool meet_face(const hw_convex *round, const hw_convex *box, hw_vec3 outward, double lowest,
                      hw_manifold *manifold) {
    hw_segment core = convex_core(round);
    int axis = hw_box_axis_along(box, outward);
    hw_vec3 normal = convex_axis(box, axis);
    if (vec3_dot(normal, outward) < 0) normal = vec3_scale(normal, -1);
    hw_interval over = {0, 1};
    clip_to_slab(&over, core, box, (axis + 1) % 3);
    clip_to_slab(&over, core, box, (axis + 2) % 3);
    for (int end = 0; end < 2 && over.low <= over.high; end++) {
        hw_vec3 centre = segment_at(core, end ? over.high : over.low);
        double height =
            vec3_dot(vec3_sub(centre, box->centre), normal) - vec3_part(box->half_sizes, axis);
        if (height >= lowest) manifold_add_ball(manifold, centre, round->radius, normal, height);
    }
    return over.low <= over.high;
}

/* The core itself is in the box, and takes the shortest way out. */
static void meet_box_from_inside(const hw_convex *round, const hw_convex *box,
                                 hw_manifold *manifold) {
    hw_separation face = separation_along(round, box, box->axes.y);
    keep_wider(&face, separation_along(round, box, box->axes.x));
    keep_wider(&face, separation_along(round, box, box->axes.z));
    hw_separation best = face;
    for (int axis = 0; axis < 3 && round->half_sizes.y > 0; axis++) {
        hw_vec3 across = vec3_cross(round->axes.y, convex_axis(box, axis));
        if (vec3_length(across) > 1e-6)
            keep_wider(&best, separation_along(round, box, vec3_unit(across, across)));
    }
    if (best.gap < face.gap + box_slop(box) && meet_face(round, box, face.normal, -1e300, manifold))
        return;
    hw_convex cleared = convex_about(box, vec3_scale(best.normal, box_slop(box) - best.gap));
    hw_segment core = convex_core(round);
    hw_vec3 centre = segment_at(core, hw_segment_nearest_box(core, &cleared));
    manifold_add_ball(manifold, centre, round->radius, best.normal, best.gap);
}

static void meet_ball_and_box(hw_vec3 centre, double radius, const hw_convex *box,
                              hw_manifold *manifold) {
    hw_vec3 apart = vec3_sub(centre, hw_box_nearest(box, centre));
    /* A ball that is level with a face will roll onto it, and the edge ahead would bump it. */
    double height =
        __builtin_fabs(vec3_dot(apart, convex_axis(box, hw_box_axis_along(box, apart))));
    if (__builtin_fabs(height - radius) < 1e-4 * radius &&
        vec3_length(apart) > most(height, radius) + 1e-6 * radius)
        return;
    manifold_add_ball(manifold, centre, radius, vec3_unit(apart, box->axes.y), vec3_length(apart));
}

static void meet_round_and_box(const hw_convex *round, const hw_convex *box,
                               hw_manifold *manifold) {
    hw_segment core = convex_core(round);
    hw_vec3 nearest = segment_at(core, hw_segment_nearest_box(core, box));
    hw_vec3 apart = vec3_sub(nearest, hw_box_nearest(box, nearest));
    double distance = vec3_length(apart);
    if (distance - round->radius >= manifold->margin) return;
    if (distance < HW_ROUNDING) {
        meet_box_from_inside(round, box, manifold);
        return;
    }
    if (!meet_face(round, box, apart, distance - HW_ROUNDING, manifold)) {
        /* It may lie along an edge. */
        hw_interval beside = {0, 1};
        clip_to_slab(&beside, core, box, hw_box_axis_along(box, round->axes.y));
        for (int end = 0; end < 2 && beside.low <= beside.high; end++)
            meet_ball_and_box(segment_at(core, end ? beside.high : beside.low), round->radius, box,
                              manifold);
    }
    if (manifold->count == 0 ||
        distance - round->radius < hw_manifold_deepest(manifold) - HW_ROUNDING)
        meet_ball_and_box(nearest, round->radius, box, manifold);
}

static void swap_sides(hw_manifold *manifold) {
    for (hw_meeting *m = manifold->found; m < manifold->found + manifold->count; m++) {
        m->point = vec3_advance(m->point, m->normal, -m->gap);
        m->normal = vec3_scale(m->normal, -1);
    }
}

uint32_t hw_meet_convex(const hw_convex *first, const hw_convex *second, double margin,
                        hw_meeting found[HW_MAX_MANIFOLD]) {
    hw_convex a = convex_about(first, first->centre), b = convex_about(second, first->centre);
    hw_manifold manifold = {found, 0, margin};
    if (convex_is_box(&a) && convex_is_box(&b)) {
        hw_meet_boxes(&a, &b, &manifold);
    } else if (convex_is_box(&b)) {
        meet_round_and_box(&a, &b, &manifold);
    } else if (convex_is_box(&a)) {
        meet_round_and_box(&b, &a, &manifold);
        swap_sides(&manifold);
    } else {
        meet_rounds(&a, &b, &manifold);
    }
    return hw_manifold_finish(&manifold, first->centre);
}

uint32_t hw_meet_plane(const hw_convex *first, hw_vec3 on_plane, hw_vec3 normal, double margin,
                       hw_meeting found[HW_MAX_MANIFOLD]) {
    hw_convex shape = convex_about(first, first->centre);
    hw_manifold manifold = {found, 0, margin};
    double height = vec3_dot(vec3_sub(first->centre, on_plane), normal);
    if (height - convex_reach(&shape, normal) - shape.radius >= margin) return 0;
    /* Corners 0 and 2 are the ends of a core. */
    for (int k = 0; k < 8; k++) {
        if (!convex_is_box(&shape) && k != 0 && k != 2) continue;
        hw_vec3 corner = hw_box_corner(&shape, k);
        manifold_add_ball(&manifold, corner, shape.radius, normal,
                          height + vec3_dot(corner, normal));
    }
    return hw_manifold_finish(&manifold, first->centre);
}
