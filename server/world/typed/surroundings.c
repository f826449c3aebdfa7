/* Cuts the colliders near a rope into pieces in that rope's units.
 *
 * Each piece is placed from the point nearest the rope, and worked out in Q32.32 first, so that a
 * huge or distant collider costs float no precision. */
#include "collide/pose.h"
#include "solver/pieces.h"
#include "world/colliders/colliders.h"
#include "world/sockets.h"
#include "world/typed/typed.h"

/* Link lengths to which a box's or a plane's extent is cut. */
#define FAR Q32(1e6)

/* Link lengths: the most that the half sizes of a small box add up to. */
enum { SMALL = 8 };

typedef struct survey {
    const hw_state *state;
    const hw_rope *rope;
    hw_gathering *gathering;
    q32_vec3 middle, half; /* of the bounds, in the rope's units */
    q32_vec3 world_middle;

    /* Of the collider at hand. */
    const hw_solid *solid;
    const hw_frame *frame;
    hw_surface surface;
} survey;

static real3 to_real3(q32_vec3 v) {
    return (real3){real_from_q32(v.axis[0]), real_from_q32(v.axis[1]), real_from_q32(v.axis[2])};
}

static q32_vec3 from_real3(real3 v) {
    return (q32_vec3){{real_to_q32(v.x), real_to_q32(v.y), real_to_q32(v.z)}};
}

static q32 between(q32 value, q32 low, q32 high) {
    return value < low ? low : value > high ? high : value;
}

/* How far the bounds reach from their middle along a unit vector. */
static q32 extent_along(const survey *area, q32_vec3 unit) {
    return place_dot(
        (q32_vec3){{place_abs(unit.axis[0]), place_abs(unit.axis[1]), place_abs(unit.axis[2])}},
        area->half);
}

static q32 in_links(const survey *area, q32 metres) {
    return q32_multiply(metres, area->rope->per_length);
}

static q32_vec3 place_in_links(const survey *area, q32_vec3 place) {
    return place_scale(place_sub(place, area->rope->origin), area->rope->per_length);
}

/* A box along the collider's axes, from the point of it that is nearest the bounds. */
typedef struct near_box {
    q32_vec3 origin, low, high;
    q32 clearance; /* from the bounds, along the axis where that is most */
    q32_vec3 move, spin;
} near_box;

static near_box box_near(const survey *area) {
    const hw_solid *solid = area->solid;
    near_box box = {.origin = area->middle};
    q32_vec3 from_centre = place_sub(area->world_middle, area->frame->centre);
    for (int axis = 0; axis < 3; axis++) {
        q32 high = solid->half_sizes.axis[axis], low = -high;
        if (solid->kind == HW_SHAPE_PLANE) {
            low = -Q32(1e8);
            high = axis == 1 ? 0 : -low;
        }
        /* A 2D world's box has no front or back for a rope to leave by. */
        bool faces_viewer = place_abs(area->frame->axes[axis].axis[2]) > Q32(0.999);
        q32 middle = place_dot(from_centre, area->frame->axes[axis]),
            nearest = between(middle, low, high);
        if (area->state->settings.plane == HW_PLANE_XY && solid->kind == HW_SHAPE_BOX &&
            faces_viewer && middle == nearest) {
            low = -Q32(1e8);
            high = -low;
        }
        q32 offset = in_links(area, nearest - middle),
            extent = extent_along(area, area->frame->axes[axis]);
        box.origin = place_add(box.origin, place_scale(area->frame->axes[axis], offset));
        box.low.axis[axis] = q32_clamp(in_links(area, low - nearest), FAR);
        box.high.axis[axis] = q32_clamp(in_links(area, high - nearest), FAR);
        if (place_abs(offset) - extent > box.clearance) box.clearance = place_abs(offset) - extent;
    }
    return box;
}

/* Returns the furthest that any of the box within the bounds moves in a substep. */
static q32 set_box_moving(const survey *area, near_box *box) {
    q32 share = Q32_ONE / area->gathering->substeps;
    q32_vec3 arm = place_sub(box->origin, place_in_links(area, area->frame->centre));
    box->spin = place_scale(area->frame->turn, share);
    box->move =
        place_add(place_scale(place_scale(area->frame->move, area->rope->per_length), share),
                  hw_place_cross(box->spin, arm));
    return place_span(box->move) + q32_multiply(place_span(box->spin), place_span(area->half));
}

static void add_still_plane(const survey *area) {
    q32_vec3 normal = area->frame->axes[1];
    q32 height = place_dot(place_sub(area->frame->centre, area->rope->origin), normal);
    hw_plane_piece plane = {to_real3(normal), real_from_q32(in_links(area, height)),
                            area->surface.friction, area->surface.owner};
    area->gathering->add(area->gathering, HW_PLANE, &plane);
}

static void add_block(const survey *area, const near_box *box) {
    const q32_vec3 *axes = area->frame->axes;
    bool stops_links =
        area->solid->kind != HW_SHAPE_PLANE && area->rope->collision == HW_COLLISION_ACCURATE;
    hw_block_piece block = {area->surface,
                            {to_real3(axes[0]), to_real3(axes[1]), to_real3(axes[2])},
                            to_real3(box->low),
                            to_real3(box->high),
                            stops_links ? REAL(1) : REAL(0)};
    block.surface.origin = to_real3(box->origin);
    area->gathering->add(area->gathering, HW_BLOCK, &block);
}

/* One that is small and still can be placed from its centre, which is much less work. */
static bool add_small_block(survey *area) {
    const hw_solid *solid = area->solid;
    if (solid->moves || area->state->settings.plane == HW_PLANE_XY ||
        place_span(solid->half_sizes) > SMALL * area->rope->link_length)
        return false;
    near_box box;
    box.origin = place_in_links(area, area->frame->centre);
    box.high = place_scale(solid->half_sizes, area->rope->per_length);
    box.low = place_sub((q32_vec3){{0, 0, 0}}, box.high);
    area->surface.radius = real_from_q32(in_links(area, solid->radius));
    add_block(area, &box);
    return true;
}

static void add_convex(survey *area) {
    near_box box = box_near(area);
    q32 radius = in_links(area, area->solid->radius);
    q32 reach = radius + (area->solid->moves ? set_box_moving(area, &box) : 0);
    if (box.clearance > reach) return;
    area->surface.move = to_real3(box.move);
    area->surface.spin = to_real3(box.spin);
    area->surface.radius = real_from_q32(radius);
    add_block(area, &box);
}

static void add_triangle_edge(const survey *area, q32_vec3 start, q32_vec3 direction, q32 length) {
    q32 middle = place_dot(place_sub(area->middle, start), direction),
        extent = extent_along(area, direction);
    q32 from = between(middle - extent, 0, length), to = between(middle + extent, 0, length);
    if (from == to) return;
    hw_edge_piece edge = {
        .surface = area->surface,
        .direction = to_real3(direction),
        .length = real_from_q32(to - from),
        .stops_particles = REAL(1),
        .stops_links = area->rope->collision == HW_COLLISION_ACCURATE ? REAL(1) : REAL(0),
    };
    edge.surface.origin = to_real3(place_add(start, place_scale(direction, from)));
    area->gathering->add(area->gathering, HW_EDGE, &edge);
}

static void add_triangle(void *user, const hw_triangle *triangle) {
    const survey *area = user;
    bool is_ground = area->solid->kind == HW_SHAPE_HEIGHT_FIELD;
    q32_vec3 corners[3], directions[3];
    q32 lengths[3];
    for (int k = 0; k < 3; k++) corners[k] = place_in_links(area, triangle->corners[k]);
    q32 height = place_dot(place_sub(area->middle, corners[0]), triangle->normal),
        extent = extent_along(area, triangle->normal);
    if (height > extent || (!is_ground && height < -extent)) return;

    hw_face_piece face = {
        .normal = to_real3(triangle->normal),
        .height = real_from_q32(place_dot(corners[0], triangle->normal)),
        .solid_below = is_ground ? REAL(1) : REAL(0),
        .friction = area->surface.friction,
    };
    for (int k = 0; k < 3; k++) {
        lengths[k] = hw_q32_distance(corners[k], corners[(k + 1) % 3]);
        directions[k] = place_scale(place_sub(corners[(k + 1) % 3], corners[k]),
                                    hw_q32_divide(Q32_ONE, lengths[k]));
        /* Upright sides leave no gap under the ground. */
        q32_vec3 outward =
            hw_place_cross(directions[k], is_ground ? area->frame->axes[1] : triangle->normal);
        if (place_dot(place_sub(area->middle, corners[k]), outward) > extent_along(area, outward))
            return;
        face.outward[k] = to_real3(outward);
        face.sides[k] = real_from_q32(place_dot(corners[k], outward));
    }
    area->gathering->add(area->gathering, HW_FACE, &face);
    for (int k = 0; k < 3; k++) {
        if (triangle->sharp_edges >> k & 1)
            add_triangle_edge(area, corners[k], directions[k], lengths[k]);
    }
}

void TYPED(gather)(const hw_state *state, hw_gathering *gathering, const hw_rope *rope) {
    survey area;
    area.state = state;
    area.rope = rope;
    area.gathering = gathering;
    q32_vec3 low = from_real3(gathering->low), high = from_real3(gathering->high);
    for (int axis = 0; axis < 3; axis++) {
        area.half.axis[axis] =
            (q32_clamp(high.axis[axis], Q32(1e7)) - q32_clamp(low.axis[axis], Q32(1e7))) / 2;
        area.middle.axis[axis] = q32_clamp(low.axis[axis], Q32(1e7)) + area.half.axis[axis];
    }
    area.world_middle = place_add(rope->origin, place_scale(area.middle, rope->link_length));
    q32_vec3 world_half = place_scale(area.half, rope->link_length);
    hw_bounds bounds = {place_sub(area.world_middle, world_half),
                        place_add(area.world_middle, world_half)};
    hw_solid_list near;
    hw_colliders_list(state, &bounds, rope->layers, rope->mask, rope, &near);
    gathering->left_out += near.left_out;

    for (area.solid = near.solids; area.solid < near.solids + near.count; area.solid++) {
        const hw_solid *solid = area.solid;
        gathering->moving |= solid->moves;
        if (rope->first_hold != 0 && hw_meets_socket(state, rope, solid, &bounds)) {
            gathering->left_out += !gathering->is_one_link;
            continue;
        }
        hw_frame moved;
        area.frame = &state->colliders.slots[solid->index].frame;
        if (solid->moves) {
            moved = hw_collider_frame(state, solid->index, gathering->substep, gathering->substeps);
            area.frame = &moved;
        }
        area.surface = (hw_surface){
            .friction = real_from_q32(q32_multiply(solid->root_friction, rope->root_friction)),
            .owner = real_from_q32(solid->index * Q32_ONE),
        };
        if (hw_shape_has_triangles(solid->kind)) {
            hw_triangles_near(state, solid->index, &bounds, add_triangle, &area);
        } else if (solid->kind == HW_SHAPE_PLANE && !solid->moves) {
            add_still_plane(&area);
        } else if (solid->kind == HW_SHAPE_PLANE || !add_small_block(&area)) {
            add_convex(&area);
        }
    }
}
