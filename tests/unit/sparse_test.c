#include "num/elimination.h"
#include "num/sparse.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NODES = 10000, DENSE_NODES = 24, SIDE = 3 * DENSE_NODES, ROOM = 8 << 20 };

/* A system, and the right-hand side that a known solution gives it. */
typedef struct puzzle {
    hw_arena arena;
    hw_sparse *system;
    uint32_t nodes;
    uint64_t seed;
    hw_vec3 answer[MAX_NODES], values[MAX_NODES];
    double dense[SIDE][SIDE + 1];
} puzzle;

static puzzle *open_puzzle(uint32_t nodes, size_t room) {
    puzzle *p = calloc(1, sizeof *p);
    REQUIRE(p != NULL);
    p->arena = (hw_arena){.memory = malloc(room), .size = room};
    p->system = hw_sparse_open(&p->arena, nodes);
    p->nodes = nodes;
    for (uint32_t i = 0; i < nodes; i++) p->answer[i] = rig_random_direction(&p->seed);
    return p;
}

static void close_puzzle(puzzle *p) {
    free(p->arena.memory);
    free(p);
}

static void note(puzzle *p, uint32_t row, uint32_t column, hw_mat3 block) {
    p->values[row] = vec3_add(p->values[row], mat3_apply(&block, p->answer[column]));
    double entries[9];
    memcpy(entries, &block, sizeof entries);
    for (int k = 0; k < 9 && p->nodes <= DENSE_NODES; k++)
        p->dense[3 * row + k / 3][3 * column + k % 3] += entries[k];
}

static void add(puzzle *p, uint32_t a, uint32_t b, hw_mat3 block) {
    hw_sparse_add(p->system, a, b, &block);
    note(p, a, b, block);
    if (a != b) note(p, b, a, mat3_transpose(block));
}

/* Its block off the diagonal is not symmetric. */
static void add_spring(puzzle *p, uint32_t a, uint32_t b, double stiffness) {
    hw_vec3 u = vec3_scale(rig_random_direction(&p->seed), sqrt(stiffness));
    hw_vec3 v = vec3_scale(rig_random_direction(&p->seed), sqrt(stiffness));
    add(p, a, a, mat3_outer(u, u));
    add(p, b, b, mat3_outer(v, v));
    add(p, a, b, mat3_outer(u, v));
}

static void add_masses(puzzle *p) {
    memset(p->values, 0, p->nodes * sizeof *p->values);
    memset(p->dense, 0, sizeof p->dense);
    for (uint32_t i = 0; i < p->nodes; i++) add(p, i, i, mat3_diagonal(1));
}

static void add_random_springs(puzzle *p, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t a = (uint32_t)(fabs(rig_random(&p->seed)) * p->nodes) % p->nodes;
        uint32_t b = (uint32_t)(fabs(rig_random(&p->seed)) * p->nodes) % p->nodes;
        if (a != b) add_spring(p, a, b, rig_random_between(&p->seed, 0.1, 100));
    }
}

static double error_of_solve(puzzle *p) {
    REQUIRE(hw_sparse_solve(p->system, p->values));
    double worst = 0;
    for (uint32_t i = 0; i < p->nodes; i++)
        worst = rig_worse(worst, vec3_distance(p->values[i], p->answer[i]));
    return worst;
}

/* Gauss-Jordan, into `answer`. */
static void solve_densely(puzzle *p) {
    uint32_t size = 3 * p->nodes;
    double flat[SIDE];
    memcpy(flat, p->values, size * sizeof *flat);
    for (uint32_t i = 0; i < size; i++) p->dense[i][size] = flat[i];
    for (uint32_t k = 0; k < size; k++) {
        for (uint32_t i = 0; i < size; i++) {
            double factor = i == k ? 0 : p->dense[i][k] / p->dense[k][k];
            for (uint32_t j = k; j <= size; j++) p->dense[i][j] -= factor * p->dense[k][j];
        }
    }
    for (uint32_t i = 0; i < size; i++) flat[i] = p->dense[i][size] / p->dense[i][i];
    memcpy(p->answer, flat, size * sizeof *flat);
}

TEST(sparse, agrees_with_a_dense_solve_while_its_pattern_grows) {
    for (uint32_t nodes = 1; nodes <= DENSE_NODES; nodes++) {
        puzzle *p = open_puzzle(nodes, ROOM);
        for (int round = 0; round < 12; round++) {
            add_masses(p);
            add_random_springs(p, 3 * round);
            for (uint32_t i = 0; i < nodes; i++) p->values[i] = rig_random_direction(&p->seed);
            solve_densely(p);
            CHECK_AT_MOST(error_of_solve(p), 1e-12);
        }
        close_puzzle(p);
    }
}

TEST(sparse, a_long_chain_may_span_twelve_orders_of_magnitude) {
    puzzle *p = open_puzzle(MAX_NODES, ROOM);
    add_masses(p);
    for (uint32_t i = 1; i < MAX_NODES; i++)
        add_spring(p, i, i - 1, rig_random_between(&p->seed, 1, 1e12));
    add_random_springs(p, 20);
    /* Rounding the entries alone moves the answer by 1e12 * 2^-53. */
    CHECK_AT_MOST(error_of_solve(p), 1e-3);
    close_puzzle(p);
}

TEST(sparse, planning_again_takes_no_more_memory_than_the_new_blocks_need) {
    puzzle *p = open_puzzle(300, 120000);
    for (uint32_t links = 1; links < 300; links++) {
        add_masses(p);
        for (uint32_t i = 0; i < links; i++) add_spring(p, 150, i + (i >= 150), 10);
        CHECK_AT_MOST(error_of_solve(p), 1e-11);
    }
    close_puzzle(p);
}

TEST(sparse, memory_decides_whether_it_solves_but_never_the_bits) {
    hw_vec3 first[40];
    int solved = 0, refused = 0;
    for (size_t room = 40000; room > 100; room -= 97) {
        puzzle *p = open_puzzle(40, room);
        if (p->system != NULL) {
            add_masses(p);
            add_random_springs(p, 90);
        }
        bool fits = p->system != NULL && hw_sparse_solve(p->system, p->values);
        CHECK(fits != p->arena.exhausted);
        if (fits && solved++ == 0) memcpy(first, p->values, sizeof first);
        for (int i = 0; fits && i < 40; i++) CHECK(vec3_distance(first[i], p->values[i]) == 0);
        refused += !fits;
        close_puzzle(p);
    }
    CHECK(solved > 10 && refused > 10);
}

TEST(sparse, a_pivot_that_rounding_spoils_is_raised) {
    puzzle *p = open_puzzle(3, ROOM);
    add(p, 0, 0, mat3_diagonal(1e20 + 1));
    add(p, 1, 1, mat3_diagonal(1e20 + 1));
    add(p, 0, 1, mat3_diagonal(-1e20));
    p->values[0] = p->values[1] = p->values[2] = (hw_vec3){1, 0, 0};
    REQUIRE(hw_sparse_solve(p->system, p->values));
    CHECK(p->values[0].x > 0 && p->values[0].x <= 1 && p->values[2].x == 0);
    CHECK_PERCENT(p->values[1].x, p->values[0].x, 1e-9);
    close_puzzle(p);
}

static uint32_t blocks_in_factor_of_grid(uint32_t rows, uint32_t columns) {
    hw_node_pair pairs[2048];
    uint32_t count = 0, nodes = rows * columns;
    for (uint32_t i = 0; i < nodes; i++) {
        if (i % columns > 0) pairs[count++] = (hw_node_pair){i - 1, i};
        if (i >= columns) pairs[count++] = (hw_node_pair){i - columns, i};
    }
    hw_arena arena = {.memory = malloc(ROOM), .size = ROOM};
    hw_elimination plan;
    REQUIRE(hw_eliminate(&plan, &arena, nodes, pairs, count, sizeof *pairs));
    uint32_t blocks = plan.starts[nodes];
    free(arena.memory);
    return blocks;
}

TEST(sparse, a_chain_does_not_fill_in_and_a_grid_far_less_than_its_band) {
    CHECK(blocks_in_factor_of_grid(1, 1000) == 999);
    CHECK_AT_MOST(blocks_in_factor_of_grid(32, 32), 0.4 * 32 * 32 * 32);
}
