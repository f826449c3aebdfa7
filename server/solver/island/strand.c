/* Puts a rope's particles and links into its island's system, and reads them back. */
#include "solver/island/strand.h"

#include "solver/island/movers.h"

void hw_strand_number(hw_island *island, hw_strand *strand) {
    hw_system *system = &island->system;
    for (uint32_t i = 0; i <= strand->links; i++) strand->beads[i].fastening = NULL;
    HW_EACH_FASTENING(fastening, strand) strand->beads[fastening->particle].fastening = fastening;

    for (hw_bead *bead = strand->beads; bead <= strand->beads + strand->links; bead++) {
        hw_fastening *fastening = bead->fastening;
        bead->spot = hw_spot_fixed((hw_vec3){0, 0, 0});
        if (!hw_is_tied(fastening) && (fastening == NULL || fastening->kind != HW_FASTENED_TO_PIN))
            bead->spot.node = hw_system_add_node(system, (hw_vec3){1, 1, island->is_flat ? 0 : 1});
        if (hw_has_flow(fastening))
            fastening->flow_node = hw_system_add_node(system, (hw_vec3){1, 0, 0});
    }
}

static void place_on_body(const hw_system *system, hw_bead *bead) {
    const hw_mover *body = bead->fastening->body;
    bead->spot = hw_mover_spot(body, mat3_apply_transposed(&body->axes, bead->fastening->arm));
    bead->position = vec3_add(body->motion.centre, bead->spot.arm);
    bead->last_move = vec3_sub(hw_spot_move(system, &bead->spot),
                               hw_mover_swing_in(system, body, bead->spot.arm));
}

static void measure_feeds(const hw_system *system, hw_strand *strand) {
    HW_EACH_FASTENING(fastening, strand) {
        if (!hw_has_flow(fastening)) continue;
        hw_bead *bead = &strand->beads[fastening->particle];
        double flow = hw_flow_of(system, fastening);
        if (fastening->particle > 0) bead[-1].feed = hw_flow_of(system, bead[-1].fastening) - flow;
        if (fastening->particle < strand->links)
            bead->feed = flow - hw_flow_of(system, bead[1].fastening);
    }
}

void hw_strand_begin(hw_island *island, hw_strand *strand) {
    hw_system *system = &island->system;
    HW_EACH_FASTENING(fastening, strand) {
        if (hw_is_tied(fastening)) place_on_body(system, &strand->beads[fastening->particle]);
    }
    island->kernel->begin(island, strand);
    for (hw_bead *bead = strand->beads; bead <= strand->beads + strand->links; bead++) {
        bead->move = bead->last_move;
        bead->feed = 0;
        if (hw_is_tied(bead->fastening)) continue;
        *(bead->spot.node != HW_NO_NODE ? &system->moves[bead->spot.node] : &bead->spot.fixed) =
            bead->last_move;
    }
    HW_EACH_FASTENING(fastening, strand) {
        if (hw_has_flow(fastening)) hw_flow_begin(island, strand, fastening);
        if (hw_has_spring(fastening)) hw_spring_begin(island, strand, fastening);
    }
    measure_feeds(system, strand);
    HW_EACH_FASTENING(fastening, strand) {
        if (hw_has_flow(fastening)) hw_flow_stop_rows(island, strand, fastening);
        if (fastening->tackle != NULL) hw_swivel_rows(island, strand, fastening);
    }
    if (hw_strand_bends(strand)) hw_bending_rows(island, strand);
}

static void weigh_arm(hw_system *system, hw_bead *bead, const hw_bead *link) {
    hw_mover_weigh_arm(system, bead->fastening->body, &bead->spot, link->load, link->trust);
}

/* With a flow at either end, what counts along a link is its growth beyond what is fed into it. */
static void add_fed_link(hw_system *system, const hw_bead *link) {
    hw_mat3 across = mat3_axial(link->direction, 0, link->across);
    hw_system_add_spring(system, &link->spot, &link[1].spot, &across, link->unforced);
    hw_gauge stretch;
    hw_gauge_clear(&stretch);
    for (int end = 0; end < 2; end++) {
        double sign = end == 0 ? -1 : 1;
        hw_gauge_add_spot(&stretch, &link[end].spot, vec3_scale(link->direction, sign));
        if (hw_has_flow(link[end].fastening))
            hw_gauge_add_node(&stretch, link[end].fastening->flow_node, (hw_vec3){sign, 0, 0});
    }
    hw_system_add_gauge(system, &stretch, vec3_dot(link->unforced, link->direction), link->along,
                        0);
}

static void add_mass(hw_system *system, const hw_bead *bead) {
    hw_mat3 mass = mat3_diagonal(bead->mass);
    if (bead->spot.turn_node != HW_NO_NODE) {
        hw_spot free = hw_spot_fixed(bead->free_move);
        hw_system_add_spring(system, &bead->spot, &free, &mass, (hw_vec3){0, 0, 0});
    } else if (bead->spot.node != HW_NO_NODE) {
        hw_system_add_inertia(system, bead->spot.node, mass, bead->free_move);
    }
}

/* Rope that is free to run would snap a sharp bend against its bar in one substep. So the links
 * beside it resist turning, and their tension draws it in at about this many m/s. */
static void steady(const hw_island *island, hw_bead *link) {
    const double closing_speed = 1;
    double stiffness = link->across + link->load / (closing_speed * island->h);
    hw_vec3 turning = vec3_across(link->unforced, link->direction);
    link->unforced = vec3_advance(link->unforced, turning, link->across / stiffness - 1);
    link->across = stiffness;
}

void hw_strand_assemble(hw_island *island, hw_strand *strand, bool refining) {
    hw_system *system = &island->system;
    island->kernel->weigh(strand, refining);
    HW_EACH_FASTENING(fastening, strand) {
        hw_bead *bead = &strand->beads[fastening->particle];
        if (fastening->slides) {
            steady(island, bead - 1);
            if (!hw_bead_slides(bead + 1)) steady(island, bead);
        }
        if (hw_is_tied(fastening) && fastening->particle > 0) weigh_arm(system, bead, bead - 1);
        if (hw_is_tied(fastening) && fastening->particle < strand->links)
            weigh_arm(system, bead, bead);
        if (hw_has_flow(fastening)) hw_flow_assemble(island, strand, fastening);
        if (hw_has_spring(fastening)) hw_spring_assemble(island, strand, fastening);
    }
    for (const hw_bead *link = strand->beads; link < strand->beads + strand->links; link++) {
        add_mass(system, link);
        if (hw_has_flow(link->fastening) || hw_has_flow(link[1].fastening)) {
            add_fed_link(system, link);
            continue;
        }
        hw_mat3 stiffness = mat3_axial(link->direction, link->along, link->across);
        hw_system_add_spring(system, &link->spot, &link[1].spot, &stiffness, link->unforced);
    }
    add_mass(system, &strand->beads[strand->links]);
}

void hw_strand_read(const hw_island *island, hw_strand *strand) {
    measure_feeds(&island->system, strand);
    for (hw_bead *bead = strand->beads; bead <= strand->beads + strand->links; bead++)
        bead->move = hw_spot_move(&island->system, &bead->spot);
    for (hw_bead *link = strand->beads; link < strand->beads + strand->links; link++) {
        hw_vec3 excess = vec3_sub(vec3_sub(link[1].move, link->move), link->unforced);
        double along = vec3_dot(excess, link->direction);
        link->pull = vec3_advance(vec3_scale(excess, link->across), link->direction,
                                  link->along * (along - link->feed) - link->across * along);
    }
}

hw_vec3 hw_strand_force_on(const hw_island *island, const hw_strand *strand,
                           const hw_fastening *fastening) {
    const hw_bead *bead = &strand->beads[fastening->particle];
    hw_vec3 force = vec3_advance(bead->contact, vec3_sub(bead->free_move, bead->move), bead->mass);
    double length = 0;
    if (fastening->particle < strand->links) {
        force = vec3_add(force, bead->pull);
        length += bead->rest_length;
    }
    if (fastening->particle > 0) {
        force = vec3_sub(force, bead[-1].pull);
        length += bead[-1].rest_length;
    }
    if (bead->mass > 0) return force;
    double mass = length / 2 * strand->unit_mass / strand->unit_length;
    return vec3_advance(force, strand->gravity, mass * island->h * island->h);
}
