/* Minimum degree, on the graph itself. Its edges are hashed, so that a node with very many
 * neighbours costs nothing while they go one by one. */
#include "num/elimination.h"

#include <string.h>

#define NONE UINT32_MAX

typedef struct edge {
    uint32_t ends[2], next_at[2], next_alike;
} edge;

/* The first `nodes` of these are the nodes. The rest head a ring for each degree. */
typedef struct ring_link {
    uint32_t before, after;
} ring_link;

typedef struct graph {
    uint32_t nodes, lowest_degree;
    uint32_t *degrees, *first_at, *buckets, *clique;
    int bucket_shift;
    ring_link *rings;
    edge *edges; /* the last thing in the arena, so that they can grow */
    size_t edge_count, edge_room;
} graph;

static uint32_t *bucket_of(const graph *g, uint32_t low, uint32_t high) {
    return &g->buckets[(low * 0x9e3779b1U + high * 0x85ebca6bU) >> g->bucket_shift];
}

static bool join(graph *g, uint32_t a, uint32_t b) {
    uint32_t low = a < b ? a : b, high = a < b ? b : a, *bucket = bucket_of(g, low, high);
    for (uint32_t at = *bucket; at != NONE; at = g->edges[at].next_alike) {
        if (g->edges[at].ends[0] == low && g->edges[at].ends[1] == high) return true;
    }
    if (g->edge_count == g->edge_room) return false;
    g->edges[g->edge_count] = (edge){{low, high}, {g->first_at[low], g->first_at[high]}, *bucket};
    *bucket = g->first_at[low] = g->first_at[high] = (uint32_t)g->edge_count++;
    g->degrees[low]++;
    g->degrees[high]++;
    return true;
}

/* Gives the far end of an edge, and moves on to the node's next. */
static uint32_t follow(const graph *g, uint32_t node, uint32_t *at) {
    const edge *e = &g->edges[*at];
    int side = e->ends[1] == node;
    *at = e->next_at[side];
    return e->ends[!side];
}

/* At the back, so that untouched nodes go first. On a grid that keeps the cliques even and small.
 */
static void enqueue(graph *g, uint32_t node) {
    uint32_t head = g->nodes + g->degrees[node], last = g->rings[head].before;
    g->rings[node] = (ring_link){last, head};
    g->rings[last].after = g->rings[head].before = node;
    if (g->degrees[node] < g->lowest_degree) g->lowest_degree = g->degrees[node];
}

static void dequeue(graph *g, uint32_t node) {
    ring_link link = g->rings[node];
    g->rings[link.before].after = link.after;
    g->rings[link.after].before = link.before;
}

static uint32_t take_loneliest(graph *g) {
    while (g->rings[g->nodes + g->lowest_degree].after >= g->nodes) g->lowest_degree++;
    uint32_t node = g->rings[g->nodes + g->lowest_degree].after;
    dequeue(g, node);
    return node;
}

static void give_column(hw_elimination *plan, uint32_t *column, uint32_t node, uint32_t rows) {
    plan->node_of[*column] = node;
    plan->column_of[node] = *column;
    plan->starts[*column + 1] = plan->starts[*column] + rows;
    ++*column;
}

/* Eliminates one node, and with it those of its neighbours that have no others. */
static bool eliminate_next(graph *g, hw_elimination *plan, uint32_t *column) {
    uint32_t node = take_loneliest(g), size = 0, gone = 1;
    for (uint32_t at = g->first_at[node]; at != NONE;) {
        uint32_t other = follow(g, node, &at);
        if (plan->column_of[other] == NONE) g->clique[size++] = other;
    }
    give_column(plan, column, node, size);
    for (uint32_t i = 0; i < size; i++) {
        dequeue(g, g->clique[i]);
        for (uint32_t j = 0; j < i; j++) {
            if (!join(g, g->clique[i], g->clique[j])) return false;
        }
    }
    for (uint32_t i = 0; i < size; i++) {
        if (g->degrees[g->clique[i]] == size)
            give_column(plan, column, g->clique[i], size - gone++);
    }
    for (uint32_t i = 0; i < size; i++) {
        if (plan->column_of[g->clique[i]] != NONE) continue;
        g->degrees[g->clique[i]] -= gone;
        enqueue(g, g->clique[i]);
    }
    return true;
}

static bool open_graph(graph *g, hw_arena *arena, uint32_t nodes, uint32_t pairs) {
    int bits = 4;
    while (bits < 28 && (size_t)1 << bits < 3 * (size_t)pairs) bits++;
    *g = (graph){.nodes = nodes, .bucket_shift = 32 - bits};
    if (!HW_TAKE(arena, g->degrees, nodes) || !HW_TAKE(arena, g->first_at, nodes) ||
        !HW_TAKE(arena, g->clique, nodes) || !HW_TAKE(arena, g->rings, 2 * (size_t)nodes) ||
        !HW_TAKE(arena, g->buckets, (size_t)1 << bits) || !HW_TAKE(arena, g->edges, 0))
        return false;
    g->edge_room = (arena->size - arena->used) / sizeof(edge);
    if (g->edge_room > NONE - 1) g->edge_room = NONE - 1;
    memset(g->degrees, 0, nodes * sizeof *g->degrees);
    memset(g->first_at, 0xff, nodes * sizeof *g->first_at);
    memset(g->buckets, 0xff, sizeof *g->buckets << bits);
    for (uint32_t head = nodes; head < 2 * nodes; head++) g->rings[head] = (ring_link){head, head};
    return true;
}

static void list_rows(const graph *g, hw_elimination *plan) {
    uint32_t *filled = g->degrees;
    memcpy(filled, plan->starts, g->nodes * sizeof *filled);
    for (uint32_t row = 0; row < g->nodes; row++) {
        uint32_t node = plan->node_of[row];
        for (uint32_t at = g->first_at[node]; at != NONE;) {
            uint32_t column = plan->column_of[follow(g, node, &at)];
            if (column < row) plan->rows[filled[column]++] = row;
        }
    }
}

bool hw_eliminate(hw_elimination *plan, hw_arena *arena, uint32_t nodes, const hw_node_pair *pairs,
                  uint32_t count, size_t stride) {
    graph g;
    if (!HW_TAKE(arena, plan->node_of, nodes) || !HW_TAKE(arena, plan->column_of, nodes) ||
        !HW_TAKE(arena, plan->starts, (size_t)nodes + 1))
        return false;
    size_t before_graph = arena->used;
    if (!open_graph(&g, arena, nodes, count)) return false;
    bool fits = true;
    for (uint32_t i = 0; fits && i < count; i++) {
        const hw_node_pair *pair = (const void *)((const uint8_t *)pairs + i * stride);
        fits = join(&g, pair->low, pair->high);
    }
    memset(plan->column_of, 0xff, nodes * sizeof *plan->column_of);
    plan->starts[0] = 0;
    for (uint32_t node = 0; node < nodes; node++) enqueue(&g, node);
    for (uint32_t column = 0; fits && column < nodes;) fits = eliminate_next(&g, plan, &column);
    if (!fits) arena->exhausted = true;
    arena->used += g.edge_count * sizeof(edge);
    if (!fits || !HW_TAKE(arena, plan->rows, g.edge_count)) return false;
    list_rows(&g, plan);

    /* The rows take the graph's place. */
    const uint32_t *rows = plan->rows;
    arena->used = before_graph;
    if (!HW_TAKE(arena, plan->rows, g.edge_count)) return false;
    memmove(plan->rows, rows, g.edge_count * sizeof *rows);
    return true;
}

uint32_t hw_elimination_find(const hw_elimination *plan, uint32_t row, uint32_t column) {
    uint32_t low = plan->starts[column], high = plan->starts[column + 1] - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (plan->rows[middle] < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
