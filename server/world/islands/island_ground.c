/* Finds where a part of a body meets the colliders near it. */
#include "world/colliders/colliders.h"
#include "world/followers/followers.h"
#include "world/islands/islands.h"

typedef struct ground_survey {
    hw_ground_search *search;
    const hw_solid *solid;
    hw_vec3 centre, move, turn; /* of the collider, in this substep */
} ground_survey;

static void add_meetings(const ground_survey *survey, const hw_meeting *found, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hw_vec3 swing = vec3_cross(survey->turn, vec3_sub(found[i].point, survey->centre));
        hw_ground ground = {found[i], vec3_add(survey->move, swing),
                            q32_to_double(survey->solid->root_friction)};
        survey->search->add(survey->search, &ground);
    }
}

static void meet_triangle(void *user, const hw_triangle *triangle) {
    const ground_survey *survey = user;
    hw_meeting found[HW_MAX_MANIFOLD];
    bool is_ground = survey->solid->kind == HW_SHAPE_HEIGHT_FIELD;
    add_meetings(survey, found,
                 hw_meet_triangle(&survey->search->part, triangle, is_ground,
                                  survey->search->margin, found));
}

static void meet_solid(ground_survey *survey, const hw_frame *frame) {
    const hw_ground_search *search = survey->search;
    const hw_solid *solid = survey->solid;
    hw_convex shape = {
        survey->centre,
        {vec3_from_q32(frame->axes[0]), vec3_from_q32(frame->axes[1]),
         vec3_from_q32(frame->axes[2])},
        vec3_from_q32(solid->half_sizes),
        q32_to_double(solid->radius),
    };
    double arm = vec3_distance(search->part.centre, survey->centre) + search->body->build->reach;
    double margin = search->margin + vec3_length(survey->move) + vec3_length(survey->turn) * arm;
    hw_meeting found[HW_MAX_MANIFOLD];
    add_meetings(survey, found,
                 solid->kind == HW_SHAPE_PLANE
                     ? hw_meet_plane(&search->part, shape.centre, shape.axes.y, margin, found)
                     : hw_meet_convex(&search->part, &shape, margin, found));
}

void hw_island_find_ground(const void *user, hw_ground_search *search) {
    const hw_state *state = user;
    hw_extents box = hw_extents_around(search->part.centre, hw_convex_extent(&search->part));
    hw_bounds bounds = hw_extents_to_bounds(hw_extents_widened(box, search->margin));
    hw_solid_list near;
    hw_colliders_list(state, &bounds, search->body->build->layers, search->body->build->mask, NULL,
                      &near);
    search->left_out = near.left_out;
    for (const hw_solid *solid = near.solids; solid < near.solids + near.count; solid++) {
        if (solid->carrier != NULL &&
            hw_rope_is_tied(state, solid->carrier, search->body->index + 1, 0))
            continue;
        hw_frame frame = hw_collider_frame(state, solid->index, search->substep, search->substeps);
        double share = 1.0 / search->substeps;
        ground_survey survey = {search, solid, vec3_from_q32(frame.centre),
                                vec3_scale(vec3_from_q32(frame.move), share),
                                vec3_scale(vec3_from_q32(frame.turn), share)};
        if (hw_shape_has_triangles(solid->kind)) {
            hw_triangles_near(state, solid->index, &bounds, meet_triangle, &survey);
        } else {
            meet_solid(&survey, &frame);
        }
    }
}
