/* Where a convex shape meets one triangle of a surface. */
#include "collide/facet.h"

static const hw_vec3 up = {0, 1, 0};

static hw_interval core_over(const hw_facet *f, hw_segment core, hw_vec3 direction, double slack) {
    hw_interval over = {0, 1};
    for (uint32_t k = 0; k < 3; k++) {
        hw_vec3 side = hw_polygon_side(&f->face, k, direction), corner = f->face.corners[k];
        hw_interval_clip(&over, vec3_dot(vec3_sub(core.from, corner), side) - slack,
                         vec3_dot(vec3_sub(core.to, corner), side) - slack);
    }
    return over;
}

static void meet_round_and_face(const hw_convex *round, const hw_facet *f, hw_manifold *manifold) {
    hw_segment core = convex_core(round);
    double from = facet_height(f, core.from), to = facet_height(f, core.to), side = 1;
    /* The slack closes the crack over an edge that is not quite flat. */
    hw_interval over = core_over(f, core, f->face.normal, HW_LEVEL * round->radius);
    double low = from + (to - from) * over.low, high = from + (to - from) * over.high;
    if (!f->solid_below) {
        side = (low * high > 0 ? low : from + to) < 0 ? -1 : 1;
    } else if (over.low > over.high ? most(from, to) < 0 : least(low, high) < 0) {
        /* Behind a steep face there may be open air, but straight below it there is not. */
        over = core_over(f, core, up, HW_ROUNDING);
    }
    for (int end = 0; end < 2 && over.low <= over.high; end++) {
        hw_vec3 centre = segment_at(core, end ? over.high : over.low);
        manifold_add_ball(manifold, centre, round->radius, vec3_scale(f->face.normal, side),
                          side * facet_height(f, centre));
    }
}

static void meet_ball_and_edge(hw_vec3 centre, double radius, const hw_facet *f, int k,
                               hw_manifold *manifold) {
    hw_segment edge = facet_edge(f, k);
    double share = hw_segment_nearest_point(edge, centre);
    hw_vec3 apart = vec3_sub(centre, segment_at(edge, share)),
            normal = vec3_unit(apart, f->face.normal);
    if (hw_facet_may_push(f, k, share, normal))
        manifold_add_ball(manifold, centre, radius, normal, vec3_length(apart));
}

static void meet_round(const hw_convex *round, const hw_facet *f, hw_manifold *manifold) {
    hw_segment core = convex_core(round);
    meet_round_and_face(round, f, manifold);
    for (int k = 0; k < 3; k++) {
        if (!facet_owns_edge(f, k)) continue;
        hw_interval beside = hw_segment_beside(core, facet_edge(f, k));
        double shares[3] = {hw_segment_nearest_segment(core, facet_edge(f, k)), beside.low,
                            beside.high};
        for (int i = 0; i < (beside.low <= beside.high ? 3 : 1); i++)
            meet_ball_and_edge(segment_at(core, shares[i]), round->radius, f, k, manifold);
    }
}

/* The widest separations of a box and a triangle. */
typedef struct separations {
    hw_separation any, allowed, face;
} separations;

static void try_direction(separations *p, const hw_convex *box, const hw_facet *f,
                          hw_vec3 direction) {
    if (f->solid_below && direction.y < 0) return;
    int top = 0;
    for (int k = 1; k < 3; k++) {
        if (vec3_dot(vec3_sub(f->face.corners[k], f->face.corners[top]), direction) > 0) top = k;
    }
    hw_separation separation = {direction, -convex_reach(box, direction) -
                                               vec3_dot(f->face.corners[top], direction)};
    keep_wider(&p->any, separation);
    if (separation.gap <= p->allowed.gap) return;
    if (hw_facet_may_push(f, top, 0, direction) ||
        hw_facet_may_push(f, (top + 2) % 3, 0.5, direction))
        p->allowed = separation;
}

static separations part_box(const hw_convex *box, const hw_facet *f, double margin) {
    double height = facet_height(f, box->centre), side = height < 0 && !f->solid_below ? -1 : 1;
    hw_separation face = {vec3_scale(f->face.normal, side),
                          side * height - convex_reach(box, f->face.normal)};
    separations p = {face, face, face};
    for (int k = 0; k < 6 && p.any.gap < margin; k++)
        try_direction(&p, box, f, vec3_scale(convex_axis(box, k / 2), k & 1 ? -1 : 1));
    for (int k = 0; k < 9 && p.any.gap < margin; k++) {
        hw_segment edge = facet_edge(f, k / 3);
        hw_vec3 run = vec3_sub(edge.to, edge.from),
                across = vec3_cross(run, convex_axis(box, k % 3));
        if (vec3_dot(across, across) < 1e-12 * vec3_dot(run, run)) continue;
        across = vec3_unit(across, across);
        try_direction(&p, box, f, across);
        try_direction(&p, box, f, vec3_scale(across, -1));
    }
    return p;
}

/* A face of the box is level with an outermost edge and covers a sliver of it at most, as when it
 * slides from tile to tile. */
static bool slides_past(const hw_convex *box, const hw_facet *f, bool is_apart) {
    int level_faces = 0, clear_faces = 0;
    for (int side = 0; side < 6; side++) {
        hw_vec3 outward = vec3_scale(convex_axis(box, side / 2), side & 1 ? -1 : 1);
        int level = 0, clear = 0;
        for (int k = 0; k < 3; k++) {
            double gap =
                vec3_dot(f->face.corners[k], outward) - vec3_part(box->half_sizes, side / 2);
            level += __builtin_fabs(gap) < box_slop(box);
            clear += gap > -box_slop(box);
        }
        level_faces += level >= 2 && clear == 3;
        clear_faces += clear == 3;
    }
    return level_faces > 0 && (is_apart || clear_faces > 1);
}

/* Points deeper than `lowest` are beside the surface or behind it, and not in it. */
static void meet_box_along(const hw_convex *box, const hw_facet *f, hw_vec3 normal, double lowest,
                           hw_manifold *manifold) {
    hw_polygon own = hw_box_face(box, vec3_scale(normal, -1));
    manifold->count = 0;
    hw_meet_faces(&own, &f->face, normal, manifold);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < manifold->count; i++) {
        if (manifold->found[i].gap >= lowest) manifold->found[kept++] = manifold->found[i];
    }
    manifold->count = kept;
}

static void meet_buried_box(const hw_convex *box, const hw_facet *f, hw_manifold *manifold) {
    hw_polygon under = hw_box_face(box, vec3_scale(f->face.normal, -1));
    hw_polygon_clip(&under, &f->face, up);
    for (uint32_t i = 0; i < under.count; i++)
        hw_manifold_add(manifold, under.corners[i], f->face.normal,
                        facet_height(f, under.corners[i]));
}

static void meet_box_at_nearest(const hw_convex *box, const hw_facet *f, hw_manifold *manifold) {
    for (int k = 0; k < 3; k++) {
        if (!facet_owns_edge(f, k)) continue;
        double share = hw_segment_nearest_box(facet_edge(f, k), box);
        hw_vec3 on_edge = segment_at(facet_edge(f, k), share);
        hw_vec3 on_box = hw_box_nearest(box, on_edge), apart = vec3_sub(on_box, on_edge);
        hw_vec3 normal = vec3_unit(apart, f->face.normal);
        if (hw_facet_may_push(f, k, share, normal))
            hw_manifold_add(manifold, on_box, normal, vec3_length(apart));
    }
}

static void meet_box(const hw_convex *box, const hw_facet *f, hw_manifold *manifold) {
    separations p = part_box(box, f, manifold->margin);
    double slop = box_slop(box), lowest = 4 * least(p.any.gap, 0) - slop;
    if (p.any.gap >= manifold->margin || slides_past(box, f, p.any.gap > slop)) return;
    if (f->solid_below && facet_height(f, box->centre) < 0 && p.allowed.gap < -slop) {
        meet_buried_box(box, f, manifold);
        return;
    }
    if (p.face.gap >= p.allowed.gap - slop) {
        meet_box_along(box, f, p.face.normal, lowest, manifold);
        if (manifold->count > 0 && hw_manifold_deepest(manifold) <= p.allowed.gap + slop) return;
    }
    if (p.allowed.gap > p.face.gap) meet_box_along(box, f, p.allowed.normal, lowest, manifold);
    if (p.any.gap > 0 && (manifold->count == 0 || hw_manifold_deepest(manifold) > p.any.gap + slop))
        meet_box_at_nearest(box, f, manifold);
}

uint32_t hw_meet_triangle(const hw_convex *first, const hw_triangle *triangle, bool solid_below,
                          double margin, hw_meeting found[HW_MAX_MANIFOLD]) {
    hw_convex shape = convex_about(first, first->centre);
    hw_facet f = hw_facet_about(triangle, solid_below, first->centre);
    hw_manifold manifold = {found, 0, margin};
    if (convex_is_box(&shape)) {
        meet_box(&shape, &f, &manifold);
    } else {
        meet_round(&shape, &f, &manifold);
    }
    return hw_manifold_finish(&manifold, first->centre);
}
