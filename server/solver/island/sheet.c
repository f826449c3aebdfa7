/* The air's drag on cloth, which presses on its face and only brushes along it; and how roughly a
 * light one may be solved. */
#include "solver/island/sheet.h"

#include "solver/island/strand.h"

/* Of the drag on its face. */
static const double brush_share = 0.08;

enum { LARGE_SHEET = 400 }; /* links */
static const double sheet_tolerance = 0.03;

static void note_threads(const hw_strand *strand) {
    HW_EACH_FASTENING(fastening, strand) {
        if (!hw_is_net_knot(strand, fastening)) continue;
        uint32_t at = fastening->particle;
        fastening->body->threads[strand->is_column] =
            vec3_sub(strand->beads[at < strand->links ? at + 1 : at].position,
                     strand->beads[at > 0 ? at - 1 : at].position);
    }
}

/* The part of a move that meets the cloth's face; or that crosses a thread which is left alone. */
static hw_vec3 facing_part(const hw_mover *knot, hw_vec3 move) {
    hw_vec3 normal = vec3_cross(knot->threads[0], knot->threads[1]);
    double square = vec3_dot(normal, normal);
    if (square > 1e-30) return vec3_scale(normal, vec3_dot(normal, move) / square);
    return vec3_across(move, vec3_unit(vec3_add(knot->threads[0], knot->threads[1]), (hw_vec3){0}));
}

/* Each bead's share of the area is its share of the mass. */
static void blow_on(const hw_island *island, const hw_strand *strand) {
    HW_EACH_FASTENING(fastening, strand) {
        if (!hw_is_net_knot(strand, fastening)) continue;
        hw_bead *bead = &strand->beads[fastening->particle];
        hw_vec3 passing = vec3_sub(vec3_scale(fastening->body->air, island->h), bead->last_move);
        hw_vec3 facing = facing_part(fastening->body, passing), along = vec3_sub(passing, facing);
        /* A substep of drag can at most bring it to the air's speed. */
        double grip = strand->sheet_drag * vec3_length(passing);
        bead->free_move = vec3_advance(vec3_advance(bead->free_move, facing, least(grip, 1)), along,
                                       least(grip * brush_share, 1));
    }
}

void hw_sheets_blow(const hw_island *island) {
    HW_EACH_STRAND(strand, island) {
        if (strand->sheet_drag > 0) note_threads(strand);
    }
    HW_EACH_STRAND(strand, island) {
        if (strand->sheet_drag > 0) blow_on(island, strand);
    }
}

/* Other ropes are solved exactly unless a large cloth outnumbers their links. The error is a share
 * of all the island's energy, and may fall on its lightest part. */
double hw_sheets_tolerance(const hw_island *island) {
    uint32_t links[2] = {0, 0};
    double mass = 0;
    HW_EACH_STRAND(strand, island) {
        links[strand->is_light] += strand->links;
        if (strand->is_light) mass += strand->links * strand->unit_mass;
    }
    if (links[true] < LARGE_SHEET || links[true] <= links[false]) return 0;
    return sheet_tolerance * __builtin_sqrt(least(mass / island->mass, 1));
}
