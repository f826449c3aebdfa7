/* Gives a particle to each corner of the path that a straight link would cut beside a solid.
 *
 * Otherwise a rope that is led over a thin bar could start underneath it. */
#include "collide/convex_parts.h"
#include "world/layout/layout.h"
#include "world/overlap.h"

enum { MOST_TRIES = 32, LINKS_AROUND = 3 };

static double distance_to_link(const hw_particle *link, hw_vec3 point) {
    hw_segment segment = {link->position, link[1].position};
    return vec3_distance(point, segment_at(segment, hw_segment_nearest_point(segment, point)));
}

static double distance_to_rope(const hw_layout *layout, uint32_t near, hw_vec3 point) {
    uint32_t link = near > LINKS_AROUND ? near - LINKS_AROUND : 0;
    double distance = distance_to_link(&layout->particles[link], point);
    while (++link < layout->links && link <= near + LINKS_AROUND)
        distance = least(distance, distance_to_link(&layout->particles[link], point));
    return distance;
}

/* A cut of less than the radius leaves the rope's centre outside what it was led round. */
static hw_waypoint *worst_cut(const hw_state *state, const hw_rope *rope, const hw_layout *layout) {
    hw_waypoint *worst = NULL;
    double deepest = rope->radius;
    uint32_t link = 0;
    for (hw_waypoint *at = layout->path; at < layout->path + layout->path_count; at++) {
        if (at->has_particle || at->corner != HW_CORNER_MAY_BE_CUT) continue;
        while (link + 1 < layout->links && layout->particles[link + 1].distance < at->distance)
            link++;
        double cut = distance_to_rope(layout, link, at->point.position);
        if (cut > deepest &&
            hw_deepest_overlap(state, rope, hw_ball_at(at->point.position, cut + 2 * rope->radius))
                    .meeting.gap < 0) {
            deepest = cut;
            worst = at;
        }
    }
    return worst;
}

hw_status hw_layout_keep_corners(const hw_state *state, const hw_rope *rope, hw_layout *layout,
                                 const hw_rope_def *def, const hw_allocator *allocator) {
    if (rope->collision == HW_COLLISION_NONE || !hw_solids_exist(state)) return HW_OK;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        hw_waypoint *cut = worst_cut(state, rope, layout);
        if (cut == NULL) break;
        hw_error unheard;
        cut->corner = HW_CORNER_KEPT;
        hw_status status = hw_layout_divide(layout, def, allocator, &unheard);
        if (status == HW_INVALID) {
            cut->corner = HW_CORNER_GIVEN_UP;
            status = hw_layout_divide(layout, def, allocator, &unheard);
        }
        if (status != HW_OK) return status;
        hw_layout_place(layout);
    }
    return HW_OK;
}
