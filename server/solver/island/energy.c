#include "solver/island/energy.h"

#include "solver/island/movers.h"
#include "solver/island/strand.h"

static const double unnoticed_speed = 0.2; /* m/s */

/* Twice its kinetic energy, as are the sums below. */
static double energy_of(const hw_mover *body, hw_vec3 move, hw_vec3 turn) {
    double turning =
        body->turn_node != HW_NO_NODE ? vec3_dot(turn, mat3_apply(&body->inertia, turn)) : 0;
    return body->build->mass * vec3_dot(move, move) + turning;
}

static double work_on(const hw_island *island, const hw_strand *strand) {
    double work = 0;
    HW_EACH_FASTENING(fastening, strand) {
        if (fastening->kind == HW_FASTENED_TO_PIN || hw_has_spring(fastening))
            work -= vec3_dot(hw_strand_force_on(island, strand, fastening),
                             strand->beads[fastening->particle].move);
    }
    for (const hw_bead *link = strand->beads; link < strand->beads + strand->links; link++)
        work -= vec3_dot(link->pull, link->direction) * link->feed;
    return most(work, 0);
}

bool hw_island_gains_energy(const hw_island *island) {
    const hw_vec3 *moves = island->system.moves;
    double solved = 0, unsolved = 0, step = unnoticed_speed * island->h;
    HW_EACH_MOVER(body, island) {
        solved += energy_of(body, moves[body->node],
                            moves[body->turn_node != HW_NO_NODE ? body->turn_node : body->node]);
        unsolved += energy_of(body, body->free_move, body->free_turn);
    }
    HW_EACH_STRAND(strand, island) {
        unsolved += 2 * work_on(island, strand);
        for (const hw_bead *bead = strand->beads; bead <= strand->beads + strand->links; bead++) {
            solved += bead->mass * vec3_dot(bead->move, bead->move);
            unsolved += bead->mass * vec3_dot(bead->free_move, bead->free_move);
        }
    }
    return !(solved < 1.05 * unsolved + island->mass * step * step);
}
