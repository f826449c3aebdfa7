#include "solver/island/system.h"

static hw_vec3 each_times(hw_vec3 a, hw_vec3 b) {
    return (hw_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static bool is_free(const hw_system *system, uint32_t node) {
    hw_vec3 freedom = system->freedom[node];
    return freedom.x * freedom.y * freedom.z != 0;
}

static void add_force(hw_system *system, uint32_t node, hw_vec3 force) {
    system->imbalance[node] = vec3_add(system->imbalance[node], force);
}

/* What would move a node along a locked axis is left out. */
static void add_block(hw_system *system, uint32_t row, uint32_t column, hw_mat3 block) {
    if (!is_free(system, row) || !is_free(system, column)) {
        hw_vec3 rows = system->freedom[row], columns = system->freedom[column];
        block = (hw_mat3){each_times(block.x, vec3_scale(columns, rows.x)),
                          each_times(block.y, vec3_scale(columns, rows.y)),
                          each_times(block.z, vec3_scale(columns, rows.z))};
    }
    hw_sparse_add(system->matrix, row, column, &block);
}

uint32_t hw_system_add_node(hw_system *system, hw_vec3 freedom) {
    uint32_t node = system->node_count++;
    system->freedom[node] = freedom;
    system->moves[node] = system->imbalance[node] = (hw_vec3){0, 0, 0};
    return node;
}

void hw_gauge_add_node(hw_gauge *gauge, uint32_t node, hw_vec3 weight) {
    if (node == HW_NO_NODE) return;
    for (uint32_t i = 0; i < gauge->count; i++) {
        if (gauge->nodes[i] != node) continue;
        gauge->weights[i] = vec3_add(gauge->weights[i], weight);
        return;
    }
    gauge->nodes[gauge->count] = node;
    gauge->weights[gauge->count++] = weight;
}

void hw_gauge_add_spot(hw_gauge *gauge, const hw_spot *spot, hw_vec3 weight) {
    gauge->fixed += vec3_dot(weight, spot->fixed);
    hw_gauge_add_node(gauge, spot->node, weight);
    hw_gauge_add_node(gauge, spot->turn_node, vec3_cross(spot->arm, weight));
}

double hw_gauge_read(const hw_system *system, const hw_gauge *gauge) {
    double value = gauge->fixed;
    for (uint32_t i = 0; i < gauge->count; i++)
        value += vec3_dot(gauge->weights[i], system->moves[gauge->nodes[i]]);
    return value;
}

void hw_system_add_gauge(hw_system *system, const hw_gauge *gauge, double goal, double stiffness,
                         double force) {
    force += stiffness * (goal - hw_gauge_read(system, gauge));
    for (uint32_t i = 0; i < gauge->count; i++) {
        add_force(system, gauge->nodes[i], vec3_scale(gauge->weights[i], force));
        hw_vec3 stiff = vec3_scale(gauge->weights[i], stiffness);
        for (uint32_t j = 0; stiffness != 0 && j <= i; j++)
            add_block(system, gauge->nodes[i], gauge->nodes[j],
                      mat3_outer(stiff, gauge->weights[j]));
    }
}

void hw_system_add_inertia(hw_system *system, uint32_t node, hw_mat3 inertia, hw_vec3 goal) {
    add_force(system, node, mat3_apply(&inertia, vec3_sub(goal, system->moves[node])));
    add_block(system, node, node, inertia);
}

/* The nodes of a spring, and how each changes its span. */
typedef struct spring_ends {
    uint32_t count, nodes[4];
    hw_mat3 effects[4];
} spring_ends;

static void add_end(spring_ends *ends, uint32_t node, hw_mat3 effect) {
    if (node == HW_NO_NODE) return;
    for (uint32_t i = 0; i < ends->count; i++) {
        if (ends->nodes[i] != node) continue;
        ends->effects[i] = mat3_add(ends->effects[i], effect);
        return;
    }
    ends->nodes[ends->count] = node;
    ends->effects[ends->count++] = effect;
}

static void add_turning_spring(hw_system *system, const hw_spot *first, const hw_spot *second,
                               const hw_mat3 *stiffness, hw_vec3 pull) {
    spring_ends ends;
    ends.count = 0;
    add_end(&ends, first->node, mat3_diagonal(1));
    add_end(&ends, first->turn_node, mat3_crossing(vec3_scale(first->arm, -1)));
    add_end(&ends, second->node, mat3_diagonal(-1));
    add_end(&ends, second->turn_node, mat3_crossing(second->arm));
    for (uint32_t i = 0; i < ends.count; i++) {
        add_force(system, ends.nodes[i], mat3_apply_transposed(&ends.effects[i], pull));
        hw_mat3 stiff = mat3_multiply(mat3_transpose(ends.effects[i]), *stiffness);
        for (uint32_t j = 0; j <= i; j++)
            add_block(system, ends.nodes[i], ends.nodes[j], mat3_multiply(stiff, ends.effects[j]));
    }
}

void hw_system_add_spring(hw_system *system, const hw_spot *first, const hw_spot *second,
                          const hw_mat3 *stiffness, hw_vec3 unforced) {
    hw_vec3 span = vec3_sub(hw_spot_move(system, second), hw_spot_move(system, first));
    hw_vec3 pull = mat3_apply(stiffness, vec3_sub(span, unforced));
    uint32_t a = first->node, b = second->node;
    if (first->turn_node != HW_NO_NODE || second->turn_node != HW_NO_NODE || a == b) {
        add_turning_spring(system, first, second, stiffness, pull);
        return;
    }
    if (a != HW_NO_NODE) {
        add_force(system, a, pull);
        add_block(system, a, a, *stiffness);
    }
    if (b != HW_NO_NODE) {
        add_force(system, b, vec3_scale(pull, -1));
        add_block(system, b, b, *stiffness);
    }
    if (a != HW_NO_NODE && b != HW_NO_NODE) add_block(system, b, a, mat3_scale(*stiffness, -1));
}

hw_row *hw_system_add_row(hw_system *system, double goal, double stiffness) {
    hw_row *row = &system->rows[system->row_count++];
    *row = (hw_row){.goal = goal, .stiffness = stiffness, .acts = true};
    return row;
}

void hw_row_limit(const hw_system *system, hw_row *row, double slop) {
    row->is_limit = true;
    row->slop = slop;
    row->acts = hw_gauge_read(system, &row->gauge) < row->goal;
}

/* Returns whether the brace has been too weak. */
static bool fit_brace(const hw_row *limit, double shortfall) {
    hw_row *brace = limit->brace;
    double assumed = brace->stiffness;
    brace->stiffness = limit->bracing * limit->stiffness * most(shortfall, 0);
    brace->acts = brace->stiffness > 0;
    return brace->stiffness > 2 * assumed;
}

void hw_row_brace(const hw_system *system, hw_row *limit, hw_row *brace, double bracing) {
    limit->brace = brace;
    limit->bracing = bracing;
    fit_brace(limit, limit->goal - hw_gauge_read(system, &limit->gauge));
}

bool hw_system_solve(hw_system *system) {
    for (const hw_row *row = system->rows; row < system->rows + system->row_count; row++) {
        if (row->acts) hw_system_add_gauge(system, &row->gauge, row->goal, row->stiffness, 0);
    }
    for (uint32_t node = 0; node < system->node_count; node++) {
        if (is_free(system, node)) continue;
        hw_vec3 freedom = system->freedom[node];
        hw_mat3 locked = {{1 - freedom.x, 0, 0}, {0, 1 - freedom.y, 0}, {0, 0, 1 - freedom.z}};
        hw_sparse_add(system->matrix, node, node, &locked);
        system->imbalance[node] = each_times(system->imbalance[node], freedom);
    }
    /* Solving for the change keeps a stiff link's rounding small beside a light particle's move. */
    if (!hw_sparse_solve(system->matrix, system->imbalance)) return false;
    for (uint32_t node = 0; node < system->node_count; node++) {
        system->moves[node] = vec3_add(system->moves[node], system->imbalance[node]);
        system->imbalance[node] = (hw_vec3){0, 0, 0};
    }
    return true;
}

bool hw_system_review_rows(hw_system *system) {
    bool changed = false;
    for (hw_row *row = system->rows; row < system->rows + system->row_count; row++) {
        double shortfall = row->goal - hw_gauge_read(system, &row->gauge);
        for (int i = 0; row->acts && i < 2 && row->shears[i].pull != NULL; i++) {
            *row->shears[i].pull = vec3_advance(*row->shears[i].pull, row->shears[i].weight,
                                                row->stiffness * shortfall);
        }
        if (!row->is_limit) continue;
        if (row->brace != NULL) changed |= fit_brace(row, row->acts ? shortfall : 0);
        changed |= row->acts ? shortfall < 0 : shortfall > row->slop;
        row->acts = shortfall >= 0;
        if (row->acts && row->reached != NULL) *row->reached = true;
    }
    return changed;
}
