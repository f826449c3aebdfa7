/* Rope that runs through a hold. The flow is one more unknown: the link before the hold loses it
 * from its rest length, and the link after gains it. */
#include "solver/island/strand.h"

/* Of the drive and of what stops it, in masses of the whole island. */
static const double drive_stiffness = 1e6, stop_stiffness = 1e10;

/* In nominal links: what is left when a flow has drawn in all that it can. */
static const double least_link = 0.2;
/* A little under the shortest link that there may be. */
static const double overrun_link = 0.045;

/* Of the tension at which its rope yields: a winch that hauled any harder would draw it out. */
static const double stall_share = 0.9;

static double driven_flow(const hw_island *island, const hw_fastening *fastening) {
    return fastening->tackle->flow.driven_rate * island->h;
}

/* 1 if a positive flow pays rope out, -1 if it takes rope in, and 0 away from the ends. */
static double paying_out(const hw_strand *strand, const hw_fastening *fastening) {
    return fastening->particle == 0 ? 1 : fastening->particle == strand->links ? -1 : 0;
}

/* The tensions inside a wrap say less, since stops bear a part of them. */
static double tensions_around_wrap(const hw_bead *bead) {
    const hw_bead *before = bead, *after = bead;
    while (hw_bead_slides(before)) before--;
    while (hw_bead_slides(after + 1)) after++;
    return most(vec3_dot(before->pull, before->direction), 0) +
           most(vec3_dot(after->pull, after->direction), 0);
}

/* Friction goes by the force with which the two tensions press the rope on the hold. */
static double limit_of(const hw_island *island, const hw_strand *strand,
                       const hw_fastening *fastening) {
    const hw_flow *flow = &fastening->tackle->flow;
    const hw_bead *bead = &strand->beads[fastening->particle];
    if (fastening->slides) return flow->friction * tensions_around_wrap(bead);
    hw_vec3 force = {0, 0, 0};
    if (fastening->particle < strand->links)
        force = vec3_scale(bead->direction, vec3_dot(bead->pull, bead->direction));
    if (fastening->particle > 0)
        force =
            vec3_advance(force, bead[-1].direction, -vec3_dot(bead[-1].pull, bead[-1].direction));
    double limit = flow->max_force * island->h * island->h;
    double stall = stall_share * strand->yield_tension * strand->unit_mass * strand->unit_length;
    /* At its stop it is blocked, and has nothing to draw out. */
    bool hauls = flow->speed * paying_out(strand, fastening) < 0 && strand->links > 1;
    if (hauls && stall > 0 && vec3_length(force) > stall / 2) limit = least(limit, stall);
    return limit + flow->friction * vec3_length(force);
}

void hw_flow_begin(hw_island *island, hw_strand *strand, hw_fastening *fastening) {
    hw_flow *flow = &fastening->tackle->flow;
    double most_change = flow->acceleration > 0 ? flow->acceleration * island->h : HW_UNLIMITED;
    double lead = flow->rate - flow->driven_rate;
    flow->driven_rate += within(flow->speed - flow->driven_rate, -most_change, most_change);
    island->system.moves[fastening->flow_node] = (hw_vec3){flow->rate * island->h, 0, 0};

    fastening->flow_limit = limit_of(island, strand, fastening);
    fastening->slipping = lead > 1e-5 ? 1 : lead < -1e-5 ? -1 : 0;
    if (fastening->flow_limit >= HW_UNLIMITED * island->h * island->h) fastening->slipping = 0;
}

static void keep_link(hw_island *island, const hw_strand *strand, const hw_bead *link,
                      hw_flow *flow) {
    double spare = most(link->rest_length - least_link * strand->unit_length, 0);
    /* Between two flows of a wrap, a stop that could hold a drive would drown the loads in
     * rounding. */
    double stiffness =
        hw_bead_slides(link) && hw_bead_slides(link + 1) ? drive_stiffness : stop_stiffness;
    hw_row *row = hw_system_add_row(&island->system, -spare, stiffness * island->mass);
    for (int end = 0; end < 2; end++) {
        if (!hw_has_flow(link[end].fastening)) continue;
        hw_gauge_add_node(&row->gauge, link[end].fastening->flow_node,
                          (hw_vec3){end == 0 ? 1 : -1, 0, 0});
    }
    hw_row_limit(&island->system, row, 1e-3 * strand->unit_length);
    /* Elsewhere the next particle will be deleted, and the flow go on. */
    bool starts_held = link == strand->beads || link->fastening != NULL;
    bool ends_held = link + 1 == strand->beads + strand->links || link[1].fastening != NULL;
    if (starts_held && ends_held) row->reached = &flow->is_blocked;
}

void hw_flow_stop_rows(hw_island *island, hw_strand *strand, hw_fastening *fastening) {
    hw_flow *flow = &fastening->tackle->flow;
    const hw_bead *bead = &strand->beads[fastening->particle];
    if (fastening->particle > 0) keep_link(island, strand, bead - 1, flow);
    if (fastening->particle < strand->links) keep_link(island, strand, bead, flow);
    double out = paying_out(strand, fastening);
    if (out == 0) return;
    hw_row *row = hw_system_add_row(&island->system, -least(flow->drum, most(strand->room, 0)),
                                    stop_stiffness * island->mass);
    hw_gauge_add_node(&row->gauge, fastening->flow_node, (hw_vec3){-out, 0, 0});
    hw_row_limit(&island->system, row, 0);
    row->reached = &flow->is_blocked;
}

static bool runs_free(const hw_fastening *fastening) {
    return fastening->flow_limit == 0;
}

void hw_flow_assemble(hw_island *island, const hw_strand *strand, const hw_fastening *fastening) {
    /* The half links beside the hold move with the flow, and their weight draws it on. */
    const hw_bead *bead = &strand->beads[fastening->particle];
    double per_length = strand->unit_mass / strand->unit_length / 2, mass = 0, weight = 0;
    for (const hw_bead *link = fastening->particle > 0 ? bead - 1 : bead;
         link <= bead && link < strand->beads + strand->links; link++) {
        mass += per_length * link->rest_length;
        weight += per_length * link->rest_length * vec3_dot(link->direction, strand->gravity);
    }
    hw_gauge gauge;
    hw_gauge_clear(&gauge);
    hw_gauge_add_node(&gauge, fastening->flow_node, (hw_vec3){1, 0, 0});
    double h = island->h;
    hw_system_add_gauge(&island->system, &gauge, fastening->tackle->flow.rate * h, mass,
                        weight * h * h - fastening->slipping * fastening->flow_limit);
    if (fastening->slipping == 0 && !runs_free(fastening)) {
        hw_system_add_gauge(&island->system, &gauge, driven_flow(island, fastening),
                            drive_stiffness * island->mass, 0);
    }
}

bool hw_flow_review(const hw_island *island, const hw_strand *strand, hw_fastening *fastening) {
    double lead = hw_flow_of(&island->system, fastening) - driven_flow(island, fastening);
    double assumed = fastening->flow_limit;
    int was = fastening->slipping;
    fastening->flow_limit = limit_of(island, strand, fastening);
    if (runs_free(fastening)) return false;
    if (was != 0) {
        fastening->slipping = lead * was < 0 ? 0 : was;
    } else if (__builtin_fabs(lead) * drive_stiffness * island->mass > fastening->flow_limit) {
        fastening->slipping = lead > 0 ? 1 : -1;
    }
    return fastening->slipping != was ||
           (was != 0 && __builtin_fabs(fastening->flow_limit - assumed) > 0.02 * assumed);
}

bool hw_flow_has_overrun(const hw_island *island, const hw_strand *strand,
                         const hw_fastening *fastening) {
    const hw_bead *bead = &strand->beads[fastening->particle];
    double shortest = overrun_link * strand->unit_length;
    if (fastening->particle > 0 && bead[-1].rest_length + bead[-1].feed < shortest) return true;
    if (fastening->particle < strand->links && bead->rest_length + bead->feed < shortest)
        return true;
    double paid = hw_flow_of(&island->system, fastening) * paying_out(strand, fastening);
    return paid - most(fastening->tackle->flow.drum, 0) > shortest;
}

void hw_flow_end(const hw_island *island, hw_strand *strand, hw_fastening *fastening) {
    hw_flow *flow = &fastening->tackle->flow;
    double flowed = hw_flow_of(&island->system, fastening),
           paid = flowed * paying_out(strand, fastening);
    flow->rate = flowed / island->h;
    /* A drive that went on straining would creep through the stop. */
    if (flow->is_blocked && !fastening->slides) flow->driven_rate = flow->rate;
    fastening->flowed += flowed;
    strand->room -= paid;
    if (flow->drum < HW_UNLIMITED) flow->drum -= paid;
}
