#include "world/followers/figure.h"

#include "collide/convex_parts.h"
#include "collide/extents.h"
#include "world/bodies/bodies.h"
#include "world/followers/followers.h"

enum { RUN_PARTS = 16 };

/* A part, and the best approach so far. */
typedef struct probe {
    hw_convex shape;
    uint32_t part;
    bool solid_below;
    hw_approach best;
} probe;

bool hw_figure_of(hw_figure *figure, const hw_world *world, hw_object_kind kind, uint32_t index,
                  hw_trace *trace) {
    const hw_state *state = &world->state;
    if (kind == HW_OBJECT_FOLLOWER) {
        const hw_follower *follower = &state->followers.slots[index];
        *figure =
            (hw_figure){hw_follower_object(state, follower), .follower = follower, .part_count = 1};
    } else if (kind == HW_OBJECT_BODY) {
        const hw_body *body = &state->bodies.slots[index];
        *figure =
            (hw_figure){hw_body_object(state, body), .body = body, .part_count = body->part_count};
    } else {
        const hw_rope *rope = &state->ropes[index];
        if (!hw_trace_read(trace, world, hw_id_of(state, rope))) return false;
        *figure = (hw_figure){hw_rope_object(state, rope), .rope = rope, .trace = trace,
                              .part_count = trace->links};
    }
    return true;
}

static hw_segment segment_of(const hw_figure *figure, uint32_t part) {
    return (hw_segment){figure->trace->points[part],
                        figure->trace->points[part + !figure->is_beaded]};
}

static hw_convex part_of(const hw_figure *figure, uint32_t part) {
    if (figure->body != NULL) {
        hw_mat3 axes = quat_axes(figure->body->motion.rotation);
        return hw_convex_placed(&figure->body->parts[part], figure->body->motion.centre, &axes);
    }
    if (figure->rope == NULL) {
        hw_convex sensor = hw_part_convex(&figure->follower->sensor);
        hw_mat3 axes = quat_axes(figure->follower->rotation);
        return hw_convex_placed(&sensor, figure->follower->position, &axes);
    }
    hw_segment link = segment_of(figure, part);
    hw_vec3 run = vec3_sub(link.to, link.from), y = vec3_unit(run, (hw_vec3){0, 1, 0});
    hw_vec3 x = vec3_aside(y);
    return (hw_convex){segment_at(link, 0.5),
                       {x, y, vec3_cross(x, y)},
                       {0, vec3_length(run) / 2, 0},
                       figure->rope->radius};
}

static uint32_t end_of_run(const hw_figure *figure, uint32_t first) {
    return figure->part_count - first < RUN_PARTS ? figure->part_count : first + RUN_PARTS;
}

static hw_bounds bounds_of(const hw_figure *figure, uint32_t first, uint32_t end, double margin) {
    hw_extents box = {{1e300, 1e300, 1e300}, {-1e300, -1e300, -1e300}};
    if (figure->rope != NULL) {
        margin += figure->rope->radius;
        for (uint32_t i = first; i < end + !figure->is_beaded; i++)
            hw_extents_include(&box, figure->trace->points[i]);
    }
    for (uint32_t i = first; figure->rope == NULL && i < end; i++) {
        hw_convex part = part_of(figure, i);
        hw_extents around = hw_extents_around(part.centre, hw_convex_extent(&part));
        box = (hw_extents){vec3_least(box.low, around.low), vec3_most(box.high, around.high)};
    }
    return hw_extents_to_bounds(hw_extents_widened(box, margin));
}

hw_bounds hw_figure_bounds(const hw_figure *figure, double margin) {
    return bounds_of(figure, 0, figure->part_count, margin);
}

static bool parts_meet(const hw_figure *figure, uint32_t first, uint32_t end,
                       const hw_bounds *bounds) {
    hw_bounds own = bounds_of(figure, first, end, 0);
    return hw_bounds_meet(&own, bounds);
}

static void keep_nearest(probe *p, const hw_meeting *found, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (found[i].gap < p->best.meeting.gap) p->best = (hw_approach){found[i], p->part};
    }
}

static void approach_run(probe *p, const hw_figure *first, uint32_t run, const hw_figure *second,
                         uint32_t other_run, double margin) {
    for (p->part = run; p->part < end_of_run(first, run); p->part++) {
        hw_bounds bounds = bounds_of(first, p->part, p->part + 1, margin);
        for (uint32_t i = other_run; i < end_of_run(second, other_run); i++) {
            if (!parts_meet(second, i, i + 1, &bounds)) continue;
            hw_convex own = part_of(first, p->part), other = part_of(second, i);
            hw_meeting found[HW_MAX_MANIFOLD];
            keep_nearest(p, found, hw_meet_convex(&own, &other, margin, found));
        }
    }
}

hw_approach hw_figure_approach(const hw_figure *first, const hw_figure *second, double margin) {
    probe p = {.best.meeting.gap = margin};
    hw_bounds whole = hw_figure_bounds(second, 0);
    for (uint32_t run = 0; run < first->part_count; run += RUN_PARTS) {
        hw_bounds bounds = bounds_of(first, run, end_of_run(first, run), margin);
        if (!hw_bounds_meet(&bounds, &whole)) continue;
        for (uint32_t other = 0; other < second->part_count; other += RUN_PARTS) {
            if (parts_meet(second, other, end_of_run(second, other), &bounds))
                approach_run(&p, first, run, second, other, margin);
        }
    }
    return p.best;
}

static void approach_triangle(void *user, const hw_triangle *triangle) {
    probe *p = user;
    hw_meeting found[HW_MAX_MANIFOLD];
    double margin = most(p->best.meeting.gap, 0);
    keep_nearest(p, found, hw_meet_triangle(&p->shape, triangle, p->solid_below, margin, found));
}

hw_approach hw_figure_approach_collider(const hw_figure *first, const hw_collider *collider,
                                        double margin) {
    probe p = {.solid_below = collider->shape.kind == HW_SHAPE_HEIGHT_FIELD,
               .best.meeting.gap = margin};
    const q32_vec3 *axes = collider->frame.axes;
    hw_convex solid = {vec3_from_q32(collider->frame.centre),
                       {vec3_from_q32(axes[0]), vec3_from_q32(axes[1]), vec3_from_q32(axes[2])},
                       vec3_from_q32(collider->half_sizes),
                       collider->shape.radius};
    bool is_plane = collider->shape.kind == HW_SHAPE_PLANE;
    for (; p.part < first->part_count; p.part++) {
        hw_bounds bounds = bounds_of(first, p.part, p.part + 1, margin);
        if (!is_plane && !hw_bounds_meet(&bounds, &collider->bounds)) continue;
        hw_meeting found[HW_MAX_MANIFOLD];
        p.shape = part_of(first, p.part);
        if (collider->mesh != NULL) {
            hw_mesh_near(collider->mesh, &bounds, approach_triangle, &p);
        } else {
            keep_nearest(&p, found,
                         is_plane
                             ? hw_meet_plane(&p.shape, solid.centre, solid.axes.y, margin, found)
                             : hw_meet_convex(&p.shape, &solid, margin, found));
        }
    }
    return p.best;
}

double hw_figure_distance(const hw_figure *figure, uint32_t part, hw_vec3 place) {
    const double *ends = &figure->trace->distances[part];
    double share = hw_segment_nearest_point(segment_of(figure, part), place);
    return ends[0] + share * (ends[!figure->is_beaded] - ends[0]);
}
