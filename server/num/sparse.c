/* The arena holds what each node needs, then the couplings, then the plan and the factor. A new
 * coupling voids the plan, and so may take its place. */
#include "num/sparse.h"

#include "num/block_ldl.h"
#include "num/elimination.h"
#include "num/iterate.h"

#include <string.h>

#define NONE UINT32_MAX

enum { BUCKETS_PER_NODE = 4, MOST_STEPS = 80 };

typedef struct coupling {
    hw_node_pair nodes;
    uint32_t next_alike;
    uint32_t place; /* in the factor */
    hw_mat3 block;  /* at (low, high) */
} coupling;

/* While a column waits to be taken from a later one, it is in that one's list. */
typedef struct column_state {
    ldl_pivot pivot;
    uint32_t cursor; /* its block in the row that it waits for */
    uint32_t first_waiting, next_waiting;
} column_state;

struct hw_sparse {
    hw_arena *arena;
    uint32_t nodes, coupling_count;
    bool is_planned, has_lost_a_block;
    double tolerance;
    hw_mat3 *diagonal;
    uint32_t *buckets;
    coupling *couplings;

    hw_elimination plan;
    column_state *columns;
    ldl_block *factor;
    ldl_block **target_at; /* by row, in the column at hand */
    hw_vec3 *unknowns;     /* by column */
};

hw_sparse *hw_sparse_open(hw_arena *arena, uint32_t nodes) {
    hw_sparse *system;
    if (!HW_TAKE(arena, system, 1)) return NULL;
    *system = (hw_sparse){.arena = arena, .nodes = nodes};
    size_t buckets = BUCKETS_PER_NODE * (size_t)nodes;
    if (!HW_TAKE(arena, system->diagonal, nodes) || !HW_TAKE(arena, system->buckets, buckets) ||
        !HW_TAKE(arena, system->couplings, 0))
        return NULL;
    memset(system->diagonal, 0, nodes * sizeof *system->diagonal);
    memset(system->buckets, 0xff, buckets * sizeof *system->buckets);
    return system;
}

static size_t end_of_couplings(const hw_sparse *system) {
    return (size_t)((uint8_t *)(system->couplings + system->coupling_count) -
                    system->arena->memory);
}

static coupling *add_coupling(hw_sparse *system, hw_node_pair nodes, uint32_t *bucket) {
    hw_arena *arena = system->arena;
    if (arena->size - end_of_couplings(system) < sizeof(coupling)) {
        arena->exhausted = system->has_lost_a_block = true;
        return NULL;
    }
    coupling *added = &system->couplings[system->coupling_count];
    *added = (coupling){.nodes = nodes, .next_alike = *bucket};
    *bucket = system->coupling_count++;
    arena->used = end_of_couplings(system);
    system->is_planned = false;
    return added;
}

/* Neighbours along a rope get neighbouring buckets, and a rope that doubles back does not crowd
 * into one. */
static coupling *coupling_of(hw_sparse *system, uint32_t low, uint32_t high) {
    uint32_t *bucket = &system->buckets[(BUCKETS_PER_NODE - 1) * (size_t)low + high];
    for (uint32_t at = *bucket; at != NONE; at = system->couplings[at].next_alike) {
        if (system->couplings[at].nodes.low == low) return &system->couplings[at];
    }
    return add_coupling(system, (hw_node_pair){low, high}, bucket);
}

void hw_sparse_add(hw_sparse *system, uint32_t row, uint32_t column, const hw_mat3 *block) {
    if (row == column) {
        system->diagonal[row] = mat3_add(system->diagonal[row], *block);
        return;
    }
    bool is_above = row < column;
    coupling *found = coupling_of(system, is_above ? row : column, is_above ? column : row);
    if (found != NULL)
        found->block = mat3_add(found->block, is_above ? *block : mat3_transpose(*block));
}

static bool make_plan(hw_sparse *system) {
    hw_arena *arena = system->arena;
    hw_elimination *plan = &system->plan;
    uint32_t nodes = system->nodes;
    arena->used = end_of_couplings(system);
    if (!hw_eliminate(plan, arena, nodes, (const hw_node_pair *)system->couplings,
                      system->coupling_count, sizeof(coupling)) ||
        !HW_TAKE(arena, system->columns, nodes) || !HW_TAKE(arena, system->unknowns, nodes) ||
        !HW_TAKE(arena, system->factor, plan->starts[nodes]))
        return false;
    system->target_at = hw_arena_take(arena, nodes, sizeof(ldl_block *));
    for (uint32_t i = 0; i < system->coupling_count; i++) {
        coupling *c = &system->couplings[i];
        uint32_t a = plan->column_of[c->nodes.low], b = plan->column_of[c->nodes.high];
        c->place = hw_elimination_find(plan, a < b ? b : a, a < b ? a : b);
    }
    system->is_planned = system->target_at != NULL;
    return system->is_planned;
}

static void move_into_factor(hw_sparse *system, const hw_vec3 *values) {
    const hw_elimination *plan = &system->plan;
    if (plan->starts[system->nodes] > system->coupling_count)
        memset(system->factor, 0, plan->starts[system->nodes] * sizeof *system->factor);
    for (uint32_t i = 0; i < system->coupling_count; i++) {
        coupling *c = &system->couplings[i];
        bool is_above = plan->column_of[c->nodes.low] < plan->column_of[c->nodes.high];
        hw_mat3 columns = is_above ? c->block : mat3_transpose(c->block);
        system->factor[c->place] = ldl_with_columns(&columns);
        c->block = mat3_diagonal(0);
    }
    for (uint32_t j = 0; j < system->nodes; j++) {
        system->columns[j].first_waiting = NONE;
        system->unknowns[j] = values[plan->node_of[j]];
    }
}

static inline void wait_at(hw_sparse *system, uint32_t k, uint32_t cursor) {
    if (cursor == system->plan.starts[k + 1]) return;
    column_state *later = &system->columns[system->plan.rows[cursor]];
    system->columns[k].cursor = cursor;
    system->columns[k].next_waiting = later->first_waiting;
    later->first_waiting = k;
}

/* Takes column k's share from the column at hand, and from its unknown. */
static inline void take_column(hw_sparse *system, uint32_t k, hw_vec3 *unknown) {
    const uint32_t *rows = system->plan.rows;
    const ldl_block *factor = system->factor;
    ldl_block *const *target_at = system->target_at;
    uint32_t first = system->columns[k].cursor, end = system->plan.starts[k + 1];
    *unknown = vec3_sub(*unknown, ldl_apply(&factor[first], system->unknowns[k]));
    const hw_mat3 weights = ldl_weights(&factor[first], &system->columns[k].pivot);
    for (uint32_t at = first; at < end; at++) {
        const ldl_block source = factor[at];
        ldl_block *target = target_at[rows[at]];
        ldl_take(target, 0, &source, weights.x);
        ldl_take(target, 1, &source, weights.y);
        ldl_take(target, 2, &source, weights.z);
    }
    wait_at(system, k, first + 1);
}

/* Left-looking, with the forward substitution on the way. */
static void factor_column(hw_sparse *system, uint32_t j, ldl_block *corner) {
    const hw_elimination *plan = &system->plan;
    uint32_t first = plan->starts[j], end = plan->starts[j + 1];
    hw_mat3 *given = &system->diagonal[plan->node_of[j]];
    hw_vec3 entries = {given->x.x, given->y.y, given->z.z}, unknown = system->unknowns[j];
    *corner = ldl_with_columns(given);
    *given = mat3_diagonal(0);
    system->target_at[j] = corner;
    for (uint32_t at = first; at < end; at++)
        system->target_at[plan->rows[at]] = &system->factor[at];
    for (uint32_t k = system->columns[j].first_waiting, next; k != NONE; k = next) {
        next = system->columns[k].next_waiting;
        take_column(system, k, &unknown);
    }
    const ldl_pivot pivot = system->columns[j].pivot = ldl_factor(corner, entries);
    for (uint32_t at = first; at < end; at++) ldl_reduce(&system->factor[at], &pivot);
    system->unknowns[j] = ldl_forward(&pivot, unknown);
    wait_at(system, j, first);
}

static void substitute_back(hw_sparse *system, hw_vec3 *values) {
    const hw_elimination *plan = &system->plan;
    hw_vec3 *unknowns = system->unknowns;
    for (uint32_t j = system->nodes; j-- > 0;) {
        hw_vec3 sum = {0, 0, 0};
        for (uint32_t at = plan->starts[j]; at < plan->starts[j + 1]; at++)
            sum =
                vec3_add(sum, ldl_apply_transposed(&system->factor[at], unknowns[plan->rows[at]]));
        const ldl_pivot *pivot = &system->columns[j].pivot;
        unknowns[j] = ldl_backward(pivot, vec3_sub(unknowns[j], ldl_divide(pivot, sum)));
        values[plan->node_of[j]] = unknowns[j];
    }
}

void hw_sparse_allow_error(hw_sparse *system, double tolerance) {
    system->tolerance = tolerance;
}

/* Sorts by counting. */
static void list_blocks(const hw_sparse *system, uint32_t *starts, hw_off_diagonal *blocks) {
    const coupling *end = system->couplings + system->coupling_count;
    memset(starts, 0, (system->nodes + 1) * sizeof *starts);
    for (const coupling *c = system->couplings; c < end; c++) starts[c->nodes.low + 1]++;
    for (uint32_t i = 0; i < system->nodes; i++) starts[i + 1] += starts[i];
    for (const coupling *c = system->couplings; c < end; c++)
        blocks[starts[c->nodes.low]++] = (hw_off_diagonal){c->nodes.low, c->nodes.high, c->block};
}

/* Its work takes the place of the plan. */
static bool solve_roughly(hw_sparse *system, hw_vec3 *values) {
    hw_arena *arena = system->arena;
    hw_iteration iteration = {.nodes = system->nodes,
                              .block_count = system->coupling_count,
                              .diagonal = system->diagonal};
    uint32_t *starts;
    arena->used = end_of_couplings(system);
    if (!HW_TAKE(arena, starts, system->nodes + 1) || !hw_iteration_open(&iteration, arena)) {
        system->has_lost_a_block = true;
        return false;
    }
    list_blocks(system, starts, iteration.blocks);
    if (!hw_iterate(&iteration, values, system->tolerance, MOST_STEPS)) return false;
    memset(system->diagonal, 0, system->nodes * sizeof *system->diagonal);
    for (uint32_t i = 0; i < system->coupling_count; i++)
        system->couplings[i].block = mat3_diagonal(0);
    return true;
}

bool hw_sparse_solve(hw_sparse *system, hw_vec3 *values) {
    if (system->tolerance > 0 && !system->has_lost_a_block && solve_roughly(system, values))
        return true;
    system->tolerance = 0;
    if (system->has_lost_a_block || !(system->is_planned || make_plan(system))) return false;
    move_into_factor(system, values);
    ldl_block corner;
    for (uint32_t j = 0; j < system->nodes; j++) factor_column(system, j, &corner);
    substitute_back(system, values);
    return true;
}
