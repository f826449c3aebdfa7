/* A tick of one island: its substeps, each solved again until nothing contradicts the answer. */
#include "solver/island/cables.h"
#include "solver/island/energy.h"
#include "solver/island/movers.h"
#include "solver/island/sheet.h"
#include "solver/island/survey.h"

/* A contact that pulls across a gap would add energy. So late iterations take up no contact that
 * can wait. They go on while one between solids pulls, and in the end only let go. */
enum { FIRST_LATE_ITERATION = 8, MAX_ITERATIONS = 14, FIRST_SHEDDING_ITERATION = 24 };
enum { CONTACTS_PER_ISLAND = 256, CONTACTS_PER_PART = 48 };

static bool may_touch(const hw_island *island, const hw_strand *strand) {
    return strand->collision != HW_COLLISION_NONE &&
           (strand->input.gather != NULL || !hw_survey_is_empty(island->survey));
}

static bool open_system(hw_island *island, hw_arena *arena) {
    uint32_t nodes = 2 * island->body_count, rows = 0;
    HW_EACH_STRAND(strand, island) {
        nodes += strand->capacity + 1 + strand->fastening_count;
        rows += hw_strand_bends(strand) ? HW_ROWS_PER_BEND * strand->capacity : 0;
        HW_EACH_FASTENING(fastening, strand)
        rows += fastening->tackle != NULL ? HW_ROWS_PER_FLOW + HW_ROWS_PER_SWIVEL : 0;
    }
    HW_EACH_CABLE(cable, island) nodes += cable->point_count;
    hw_system *system = &island->system;
    island->survey = hw_survey_open(island, nodes, arena);
    return island->survey != NULL && HW_TAKE(arena, system->moves, nodes) &&
           HW_TAKE(arena, system->imbalance, nodes) && HW_TAKE(arena, system->freedom, nodes) &&
           HW_TAKE(arena, system->rows, rows);
}

static bool open_island(hw_island *island, hw_arena *arena) {
    if (!open_system(island, arena) || !HW_TAKE(arena, island->contacts, 1)) return false;
    uint32_t parts = island->survey->part_count;
    *island->contacts = (hw_body_contacts){
        .capacity = parts != 0 ? CONTACTS_PER_ISLAND + CONTACTS_PER_PART * parts : 0};
    if (!HW_TAKE(arena, island->contacts->items, island->contacts->capacity)) return false;
    HW_EACH_MOVER(body, island) {
        body->motion.rope_force = body->motion.rope_torque = body->motion.contact_force =
            (hw_vec3){0, 0, 0};
    }
    HW_EACH_CABLE(cable, island) hw_cable_open(island, cable);
    HW_EACH_STRAND(strand, island) {
        bool touching = may_touch(island, strand);
        strand->work =
            hw_arena_take(arena, island->kernel->work_size(strand->capacity, touching), 1);
        if (strand->work == NULL || !HW_TAKE(arena, strand->beads, strand->capacity + 1))
            return false;
        island->kernel->open(island, strand, touching);
        HW_EACH_FASTENING(fastening, strand) {
            if (touching && hw_is_net_knot(strand, fastening)) fastening->body->toucher = strand;
            if (fastening->tackle == NULL) continue;
            fastening->tackle->force = (hw_vec3){0, 0, 0};
            fastening->tackle->flow.is_blocked = false;
        }
    }
    return true;
}

static bool number_nodes(hw_island *island, hw_arena *arena) {
    island->system.node_count = 0;
    HW_EACH_MOVER(body, island) hw_mover_number(island, body);
    HW_EACH_STRAND(strand, island) hw_strand_number(island, strand);
    HW_EACH_CABLE(cable, island) hw_cable_number(island, cable);
    island->system.matrix = hw_sparse_open(arena, island->system.node_count);
    if (island->system.matrix == NULL) return false;
    hw_sparse_allow_error(island->system.matrix, hw_sheets_tolerance(island));
    return true;
}

static void survey(hw_island *island) {
    hw_survey_make(island);
    hw_body_contacts_find(island);
}

static void begin_substep(hw_island *island) {
    island->system.row_count = 0;
    HW_EACH_MOVER(body, island) hw_mover_begin(island, body);
    HW_EACH_STRAND(strand, island) hw_strand_begin(island, strand);
    HW_EACH_CABLE(cable, island) hw_cable_begin(island, cable);
    if (!hw_survey_is_empty(island->survey)) survey(island);
    HW_EACH_STRAND(strand, island) island->kernel->find_contacts(strand);
    hw_sheets_blow(island);
}

static bool review_fastenings(const hw_island *island, hw_strand *strand) {
    bool unsure = false;
    HW_EACH_FASTENING(fastening, strand) {
        if (hw_has_flow(fastening)) unsure |= hw_flow_review(island, strand, fastening);
        if (hw_has_spring(fastening)) unsure |= hw_spring_review(island, strand, fastening);
    }
    return unsure;
}

/* Returns whether the answer contradicts what the iteration assumed. */
static bool review(hw_island *island, int iteration) {
    HW_EACH_STRAND(strand, island) hw_strand_read(island, strand);
    bool unsure = hw_system_review_rows(&island->system);
    HW_EACH_CABLE(cable, island) unsure |= hw_cable_review(island, cable);
    unsure |= hw_body_contacts_review(island, iteration >= FIRST_LATE_ITERATION);
    bool is_stale = iteration < FIRST_LATE_ITERATION && !hw_survey_is_empty(island->survey) &&
                    hw_survey_is_stale(island);
    if (is_stale) survey(island);
    HW_EACH_STRAND(strand, island) {
        unsure |= island->kernel->review(strand, is_stale, iteration >= FIRST_LATE_ITERATION);
        unsure |= review_fastenings(island, strand);
    }
    return unsure || is_stale;
}

static hw_island_result solve_substep(hw_island *island) {
    int iteration = 0;
    for (; iteration < MAX_ITERATIONS || island->contacts->is_unsafe; iteration++) {
        island->contacts->only_sheds = iteration >= FIRST_SHEDDING_ITERATION;
        HW_EACH_MOVER(body, island) hw_mover_assemble(&island->system, body);
        HW_EACH_STRAND(strand, island) hw_strand_assemble(island, strand, iteration > 0);
        HW_EACH_CABLE(cable, island) hw_cable_assemble(island, cable);
        hw_body_contacts_assemble(island, iteration >= FIRST_LATE_ITERATION);
        if (!hw_system_solve(&island->system)) return HW_ISLAND_NO_ROOM;
        if (!review(island, iteration)) break;
    }
    if (iteration < FIRST_LATE_ITERATION) return HW_ISLAND_DONE;
    bool is_sound = true;
    HW_EACH_STRAND(strand, island) is_sound &= island->kernel->enforce(strand);
    return !island->can_retry || (is_sound && !hw_island_gains_energy(island)) ? HW_ISLAND_DONE
                                                                               : HW_ISLAND_FAILED;
}

static void end_fastenings(const hw_island *island, hw_strand *strand) {
    double per_force = 1 / (island->h * island->h * island->substeps);
    HW_EACH_FASTENING(fastening, strand) {
        hw_tackle *tackle = fastening->tackle;
        if (tackle == NULL) continue;
        tackle->force =
            vec3_advance(tackle->force, hw_strand_force_on(island, strand, fastening), per_force);
        if (tackle->flow.runs) hw_flow_end(island, strand, fastening);
        hw_swivel_end(island, strand, fastening);
    }
}

static bool end_substep(hw_island *island) {
    hw_body_contacts_end(island);
    HW_EACH_CABLE(cable, island) hw_cable_end(island, cable);
    HW_EACH_STRAND(strand, island) {
        HW_EACH_FASTENING(fastening, strand) {
            if (hw_has_flow(fastening) && hw_flow_has_overrun(island, strand, fastening))
                return false;
        }
        end_fastenings(island, strand);
        if (!island->kernel->end(strand)) return false;
    }
    HW_EACH_MOVER(body, island) {
        if (!hw_mover_end(island, body)) return false;
    }
    return true;
}

hw_island_result hw_island_step(hw_island *island, hw_arena *arena) {
    if (!open_island(island, arena)) return HW_ISLAND_NO_ROOM;
    size_t before_matrix = arena->used;
    for (island->substep = 0; island->substep < island->substeps; island->substep++) {
        bool is_new = island->substep == 0;
        HW_EACH_STRAND(strand, island) is_new |= island->kernel->relink(island, strand);
        if (is_new) {
            arena->used = before_matrix;
            if (!number_nodes(island, arena)) return HW_ISLAND_NO_ROOM;
        }
        begin_substep(island);
        hw_island_result result = solve_substep(island);
        if (result != HW_ISLAND_DONE) return result;
        if (!end_substep(island)) return HW_ISLAND_FAILED;
    }
    HW_EACH_STRAND(strand, island) island->kernel->close(strand);
    return HW_ISLAND_DONE;
}
