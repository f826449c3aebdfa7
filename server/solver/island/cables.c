/* Each leg is a spring of its own, and a massless flow through each pulley evens out their
 * tensions. So no gauge has more than six nodes, however many bodies a cable runs over. */
#include "solver/island/cables.h"

#include "solver/island/movers.h"

static const double take_up_speed = 0.5; /* m/s */
static const double over_stretch = 1e-3; /* of its length */
static const double slop = 1e-6;         /* m that a slack cable may overshoot */
static const double shortest_leg = 1e-3; /* m, for its stiffness across */
static const double kept_turn = 0.8;     /* as for a link */
static const double kept_load = 0.95;    /* likewise */

#define EACH_LEG(leg, cable)                                                                       \
    for (hw_cable_point * (leg) = (cable)->points;                                                 \
         (leg) + 1 < (cable)->points + (cable)->point_count; (leg)++)

void hw_cable_open(const hw_island *island, hw_cable *cable) {
    cable->force = cable->load = cable->tension * island->h * island->h;
    cable->tension = 0;
}

void hw_cable_number(hw_island *island, hw_cable *cable) {
    for (uint32_t i = 0; i < cable->point_count; i++) {
        bool is_pulley = i > 0 && i + 1 < cable->point_count;
        cable->points[i].flow_node =
            is_pulley ? hw_system_add_node(&island->system, (hw_vec3){1, 0, 0}) : HW_NO_NODE;
    }
}

static void place_point(const hw_island *island, hw_cable_point *point) {
    if (point->body == NULL) {
        point->spot = hw_spot_fixed(vec3_scale(point->travel, 1.0 / island->substeps));
        point->position = vec3_advance(point->place, point->spot.fixed, island->substep);
    } else {
        hw_vec3 arm = mat3_apply_transposed(&point->body->axes, point->arm);
        point->spot = hw_mover_spot(point->body, arm);
        point->position = vec3_add(point->body->motion.centre, arm);
    }
    point->last_move = hw_spot_move(&island->system, &point->spot);
}

void hw_cable_begin(const hw_island *island, hw_cable *cable) {
    for (uint32_t i = 0; i < cable->point_count; i++) place_point(island, &cable->points[i]);
    cable->stretch = -cable->length;
    EACH_LEG(leg, cable) {
        hw_vec3 span = vec3_sub(leg[1].position, leg->position);
        leg->length = vec3_length(span);
        leg->direction = vec3_unit(span, (hw_vec3){0, -1, 0});
        cable->stretch += leg->length;
    }
    double h = island->h, elastic = cable->spring.stiffness * h * h, goal = cable->stretch;
    cable->stiffness = elastic + cable->spring.damping * h;
    if (cable->is_rigid) goal = least(goal, 2 * cable->force / elastic + take_up_speed * h);
    cable->goal = least(goal, goal * elastic / cable->stiffness);

    bool is_strained = cable->stretch > over_stretch * cable->length;
    cable->cap = least(cable->spring.max_force, is_strained ? cable->yield_tension : HW_UNLIMITED);
    cable->cap *= h * h;
    cable->state = cable->force > 0 ? HW_CABLE_TAUT : HW_CABLE_SLACK;
    cable->held = cable->load;
    cable->load = most(kept_load * cable->load, cable->force);
}

static hw_vec3 change_of(const hw_system *system, const hw_cable_point *leg) {
    return vec3_sub(hw_spot_move(system, &leg[1].spot), hw_spot_move(system, &leg->spot));
}

static void assemble_point(hw_island *island, const hw_cable *cable, hw_cable_point *point,
                           double trust) {
    hw_system *system = &island->system;
    if (point->flow_node != HW_NO_NODE && cable->state != HW_CABLE_TAUT)
        hw_system_add_inertia(system, point->flow_node, mat3_diagonal(1), (hw_vec3){0, 0, 0});
    if (point->mass > 0) {
        hw_system_add_inertia(
            system, point->spot.node, mat3_diagonal(point->mass),
            vec3_advance(point->last_move, cable->gravity, island->h * island->h));
    }
    if (point->body == NULL) return;
    double load = cable->load * (point->flow_node != HW_NO_NODE ? 2 : 1);
    hw_mover_weigh_arm(system, point->body, &point->spot, load, trust);
}

static void assemble_leg(hw_system *system, const hw_cable *cable, hw_cable_point *leg,
                         double trust) {
    hw_vec3 turn = vec3_across(change_of(system, leg), leg->direction);
    leg->bow =
        __builtin_sqrt(leg->length * leg->length + least(2 * trust, 1) * vec3_dot(turn, turn)) -
        leg->length;
    if (cable->state == HW_CABLE_SLACK) return;

    hw_mat3 across = mat3_axial(leg->direction, 0, cable->load / most(leg->length, shortest_leg));
    hw_system_add_spring(system, &leg->spot, &leg[1].spot, &across,
                         vec3_scale(vec3_sub(leg[1].last_move, leg->last_move), kept_turn * trust));
    hw_gauge shortening;
    hw_gauge_clear(&shortening);
    for (int end = 0; end < 2; end++) {
        double sign = end == 0 ? 1 : -1;
        hw_gauge_add_spot(&shortening, &leg[end].spot, vec3_scale(leg->direction, sign));
        hw_gauge_add_node(&shortening, leg[end].flow_node, (hw_vec3){sign, 0, 0});
    }
    double legs = cable->point_count - 1;
    bool is_taut = cable->state == HW_CABLE_TAUT;
    hw_system_add_gauge(system, &shortening, cable->goal / legs + leg->bow,
                        is_taut ? cable->stiffness * legs : 0, is_taut ? 0 : cable->cap);
}

void hw_cable_assemble(hw_island *island, hw_cable *cable) {
    double trust = cable->load > cable->held ? cable->held / cable->load : 1;
    for (uint32_t i = 0; i < cable->point_count; i++)
        assemble_point(island, cable, &cable->points[i], trust);
    EACH_LEG(leg, cable) assemble_leg(&island->system, cable, leg, trust);
}

bool hw_cable_review(const hw_island *island, hw_cable *cable) {
    double excess = cable->goal;
    EACH_LEG(leg, cable)
    excess += vec3_dot(change_of(&island->system, leg), leg->direction) + leg->bow;
    hw_cable_state assumed = cable->state;
    double force = cable->stiffness * excess;
    if (assumed == HW_CABLE_SLACK) {
        cable->force = 0;
        if (excess > slop) cable->state = HW_CABLE_TAUT;
    } else if (assumed == HW_CABLE_YIELDING) {
        cable->force = cable->cap;
        if (force < cable->cap) cable->state = HW_CABLE_TAUT;
    } else {
        cable->force = within(force, 0, cable->cap);
        if (force != cable->force) cable->state = force < 0 ? HW_CABLE_SLACK : HW_CABLE_YIELDING;
    }
    bool is_surprised = cable->force > 1.5 * cable->load;
    if (is_surprised) cable->load = cable->force;
    return is_surprised || cable->state != assumed;
}

void hw_cable_end(const hw_island *island, hw_cable *cable) {
    cable->tension += cable->force / (island->h * island->h * island->substeps);
}
