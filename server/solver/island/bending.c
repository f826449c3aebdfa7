/* Rows that resist a change of angle: between links, and between a rope's end and its hold. */
#include "proto/curve/elementary.h"
#include "solver/island/strand.h"

/* Radians by which a limit may be crossed, and the share of an excess that a substep undoes. */
static const double angle_slop = 1e-3, easing = 0.2;

/* A unit vector that turns with a link, or else with a hold's frame. */
typedef struct heading {
    hw_vec3 unit;
    hw_bead *link;
    double sign; /* -1 if it points against its link */
    const hw_fastening *frame;
} heading;

static void add_turn(const hw_island *island, hw_gauge *gauge, const hw_fastening *frame,
                     hw_vec3 axis) {
    if (frame->body != NULL) hw_gauge_add_node(gauge, frame->body->turn_node, axis);
    gauge->fixed += vec3_dot(frame->turn, axis) / island->substeps;
}

/* Adds the heading's change along `towards` to the row's gauge. */
static void add_change(const hw_island *island, hw_row *row, const heading *side, hw_vec3 towards) {
    if (side->link == NULL) {
        add_turn(island, &row->gauge, side->frame, vec3_cross(side->unit, towards));
        return;
    }
    hw_bead *link = side->link;
    hw_vec3 weight = vec3_scale(vec3_across(towards, side->unit),
                                side->sign / most(link->length, link->rest_length / 2));
    hw_gauge_add_spot(&row->gauge, &link[1].spot, weight);
    hw_gauge_add_spot(&row->gauge, &link->spot, vec3_scale(weight, -1));
    int place = row->shears[0].pull == NULL ? 0 : 1;
    row->shears[place].pull = &link->pull;
    row->shears[place].weight = vec3_scale(weight, -1);
}

static double rigid_stiffness(const hw_island *island, const hw_strand *strand) {
    return 1e4 * island->mass * strand->unit_length * strand->unit_length;
}

/* The change that a limit allows, with `room` left before it. */
static double allowance(double room) {
    return room > 0 ? room : most(easing * room, -0.02);
}

typedef struct bend {
    heading before, after;
    hw_vec3 axis;
    double angle;
} bend;

static bend bend_between(heading before, heading after) {
    hw_vec3 axis = vec3_cross(before.unit, after.unit);
    double sine = vec3_length(axis);
    axis = sine > 1e-9 ? vec3_scale(axis, 1 / sine) : vec3_aside(before.unit);
    return (bend){before, after, axis, hw_atan2(sine, vec3_dot(before.unit, after.unit))};
}

/* Its gauge is by how much the bend straightens. */
static hw_row *add_straightening(hw_island *island, const bend *at, double goal, double stiffness) {
    hw_row *row = hw_system_add_row(&island->system, goal, stiffness);
    add_change(island, row, &at->before, vec3_cross(at->axis, at->before.unit));
    add_change(island, row, &at->after, vec3_cross(at->after.unit, at->axis));
    return row;
}

/* It resists bending out of the bend's plane. */
static hw_row *add_sideways(hw_island *island, const bend *at, double stiffness) {
    hw_row *row = hw_system_add_row(&island->system, 0, stiffness);
    add_change(island, row, &at->before, at->axis);
    add_change(island, row, &at->after, vec3_scale(at->axis, -1));
    return row;
}

static void add_bend(hw_island *island, const bend *at, double goal, double stiffness) {
    add_straightening(island, at, goal, stiffness);
    add_sideways(island, at, stiffness);
}

/* `span` is the length of rope that the bend stands for. */
static void add_beam(hw_island *island, const hw_bending *bending, const bend *at, double span) {
    double elastic = bending->stiffness * island->h * island->h / span;
    double stiffness = elastic + bending->damping * island->h / span;
    if (stiffness > 0) add_bend(island, at, at->angle * elastic / stiffness, stiffness);
}

/* Holds may leave a rope no way to keep its limit, and then the limit must yield before the links
 * do. It bears the island's weight at twice the rope's length. */
static double yield_moment(const hw_island *island, const hw_strand *strand) {
    double gravity = most(vec3_length(strand->gravity), 9.81);
    return 2 * island->mass * gravity * strand->beads[strand->links].distance * island->h *
           island->h;
}

static void add_bend_limit(hw_island *island, const hw_strand *strand, const bend *at) {
    const hw_bending *bending = &strand->bending;
    if (bending->max_angle <= 0) return;
    double room = bending->max_angle - at->angle, stiffness = rigid_stiffness(island, strand);
    bool gives = bending->compliance * stiffness > island->h * island->h;
    if (gives) stiffness = island->h * island->h / bending->compliance;
    double goal = gives ? -room : -allowance(room);
    if (goal > 0) stiffness = least(stiffness, yield_moment(island, strand) / goal);
    /* A limit is a cone. Its moment swings round with the bend's plane, and so acts across that
     * plane as a spring, which is far too stiff for light links to be left out of the solve. */
    hw_row *brace = add_sideways(island, at, 0);
    hw_row *row = add_straightening(island, at, goal, stiffness);
    hw_row_limit(&island->system, row, angle_slop);
    hw_row_brace(&island->system, row, brace, 2 / most(at->angle, bending->max_angle));
}

static heading heading_of(hw_bead *link, double sign) {
    return (heading){vec3_scale(link->direction, sign), link, sign, NULL};
}

void hw_bending_rows(hw_island *island, hw_strand *strand) {
    for (hw_bead *bead = strand->beads + 1; bead < strand->beads + strand->links; bead++) {
        /* A pulley is a point, where no rope could bend as gently as it would round the wheel. */
        if (hw_has_flow(bead->fastening) && bead->fastening->kind != HW_FASTENED_TO_HAND) continue;
        bend at = bend_between(heading_of(bead - 1, 1), heading_of(bead, 1));
        add_beam(island, &strand->bending, &at, (bead[-1].rest_length + bead->rest_length) / 2);
        add_bend_limit(island, strand, &at);
    }
}

static heading into_rope(const hw_strand *strand, const hw_fastening *fastening) {
    return fastening->particle == 0 ? heading_of(strand->beads, 1)
                                    : heading_of(strand->beads + strand->links - 1, -1);
}

static hw_mat3 frame_axes(const hw_island *island, const hw_fastening *fastening) {
    hw_quat holder =
        fastening->body != NULL
            ? fastening->body->motion.rotation
            : quat_then(fastening->rotation,
                        quat_small_turn(vec3_scale(fastening->turn,
                                                   (double)island->substep / island->substeps)));
    return quat_axes(quat_then(fastening->tackle->swivel.frame, holder));
}

/* Keeps the rope's heading along `side` between the sines of the range. */
static void add_swing_limits(hw_island *island, const hw_strand *strand, const heading *rope,
                             const heading *side, hw_angle_range range) {
    for (int end = 0; range.on && end < 2; end++) {
        double sign = end == 0 ? 1 : -1;
        double room =
            sign * (vec3_dot(rope->unit, side->unit) - hw_sin(end == 0 ? range.low : range.high));
        hw_row *row =
            hw_system_add_row(&island->system, -allowance(room), rigid_stiffness(island, strand));
        add_change(island, row, rope, vec3_scale(side->unit, sign));
        add_change(island, row, side, vec3_scale(rope->unit, sign));
        hw_row_limit(&island->system, row, angle_slop);
    }
}

/* A rope has no twist of its own, so this is how its two holds turn about it. False if its other
 * end hangs free. */
static bool gauge_twist(const hw_island *island, const hw_strand *strand,
                        const hw_fastening *fastening, double sign, hw_gauge *gauge) {
    const hw_fastening *other =
        strand->beads[fastening->particle == 0 ? strand->links : 0].fastening;
    if (other == NULL) return false;
    add_turn(island, gauge, fastening, vec3_scale(into_rope(strand, fastening).unit, sign));
    add_turn(island, gauge, other, vec3_scale(into_rope(strand, other).unit, sign));
    return true;
}

static void add_twist_limits(hw_island *island, const hw_strand *strand,
                             const hw_fastening *fastening) {
    const hw_swivel *swivel = &fastening->tackle->swivel;
    for (int end = 0; swivel->twist.on && end < 2; end++) {
        double room =
            end == 0 ? swivel->twisted - swivel->twist.low : swivel->twist.high - swivel->twisted;
        double reach = fastening->body != NULL ? fastening->body->build->reach : 0;
        hw_row *row =
            hw_system_add_row(&island->system, -allowance(room),
                              rigid_stiffness(island, strand) + 1e4 * island->mass * reach * reach);
        if (gauge_twist(island, strand, fastening, end == 0 ? 1 : -1, &row->gauge)) {
            hw_row_limit(&island->system, row, angle_slop);
        } else {
            island->system.row_count--;
        }
    }
}

static bool is_at_an_end(const hw_strand *strand, const hw_fastening *fastening) {
    return fastening->particle == 0 || fastening->particle == strand->links;
}

void hw_swivel_rows(hw_island *island, hw_strand *strand, hw_fastening *fastening) {
    const hw_swivel *swivel = &fastening->tackle->swivel;
    if (!is_at_an_end(strand, fastening)) return;
    add_twist_limits(island, strand, fastening);
    if (!swivel->clamped && !swivel->swing_x.on && !swivel->swing_z.on) return;

    hw_mat3 axes = frame_axes(island, fastening);
    heading rope = into_rope(strand, fastening);
    add_swing_limits(island, strand, &rope, &(heading){axes.z, NULL, 1, fastening},
                     swivel->swing_x);
    add_swing_limits(island, strand, &rope, &(heading){vec3_scale(axes.x, -1), NULL, 1, fastening},
                     swivel->swing_z);
    if (!swivel->clamped) return;
    bend at = bend_between((heading){axes.y, NULL, 1, fastening}, rope);
    if (strand->bending.stiffness > 0) {
        add_beam(island, &strand->bending, &at, rope.link->rest_length / 2);
        add_bend_limit(island, strand, &at);
    } else {
        add_bend(island, &at, -allowance(-at.angle), rigid_stiffness(island, strand));
    }
}

void hw_swivel_end(const hw_island *island, const hw_strand *strand, hw_fastening *fastening) {
    hw_swivel *swivel = &fastening->tackle->swivel;
    hw_gauge twist;
    hw_gauge_clear(&twist);
    if (swivel->twist.on && is_at_an_end(strand, fastening) &&
        gauge_twist(island, strand, fastening, 1, &twist)) {
        swivel->twisted += hw_gauge_read(&island->system, &twist);
    }
}
