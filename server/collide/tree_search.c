/* Finds items in a tree. */
#include "collide/tree_node.h"

#include <string.h>

typedef int32_t four __attribute__((vector_size(16)));

typedef struct box_search {
    four low[3], high[3];
    const hw_tree *tree;
    void (*visit)(void *user, uint32_t item);
    void *user;
} box_search;

/* A bit for each child whose box meets the search's. It has no branch to mispredict. */
static uint32_t children_met(const hw_tree_node *node, const box_search *search) {
    four bits = {0};
#pragma GCC unroll 2
    for (int first = 0; first < HW_TREE_WIDTH; first += 4) {
        four apart = {0}, low, high;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            memcpy(&low, &node->low[axis][first], sizeof low);
            memcpy(&high, &node->high[axis][first], sizeof high);
            apart |= (low > search->high[axis]) | (search->low[axis] > high);
        }
        bits |= ~apart & (four){1, 2, 4, 8} << first;
    }
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]) & ((1U << node->count) - 1);
}

static void visit_met(const box_search *search, uint32_t link) {
    for (;;) {
        const hw_tree_node *node = hw_tree_node_at(search->tree, link);
        uint32_t met = children_met(node, search);
        if (node->level == 0) {
            for (; met != 0; met &= met - 1) {
                search->visit(search->user, node->children[__builtin_ctz(met)]);
            }
        }
        if (met == 0) return;
        for (; (met & (met - 1)) != 0; met &= met - 1) {
            visit_met(search, node->children[__builtin_ctz(met)]);
        }
        link = node->children[__builtin_ctz(met)];
    }
}

void hw_tree_near(const hw_tree *tree, const hw_bounds *bounds,
                  void (*visit)(void *user, uint32_t item), void *user) {
    if (tree->root == 0) return;
    hw_box box = hw_box_around(bounds);
    box_search search;
    search.tree = tree;
    search.visit = visit;
    search.user = user;
    for (int axis = 0; axis < 3; axis++) {
        search.low[axis] = (four){0} + box.low[axis];
        search.high[axis] = (four){0} + box.high[axis];
    }
    visit_met(&search, tree->root);
}

static hw_bounds bounds_of_child(const hw_tree_node *node, uint32_t place) {
    const q32 unit = INT64_C(1) << HW_TREE_SHIFT;
    hw_bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.low.axis[axis] = node->low[axis][place] * unit;
        bounds.high.axis[axis] = node->high[axis][place] * unit + unit;
    }
    return bounds;
}

static void visit_nearest(const hw_tree *tree, uint32_t link, const hw_tree_search *search) {
    const hw_tree_node *node = hw_tree_node_at(tree, link);
    struct {
        double distance;
        uint32_t child;
    } sorted[HW_TREE_WIDTH];
    uint32_t count = 0;
    for (uint32_t place = 0; place < node->count; place++) {
        hw_bounds bounds = bounds_of_child(node, place);
        double distance = search->distance(search->user, &bounds);
        if (!(distance <= *search->limit)) continue;
        uint32_t at = count++;
        for (; at > 0 && sorted[at - 1].distance > distance; at--) sorted[at] = sorted[at - 1];
        sorted[at].distance = distance;
        sorted[at].child = node->children[place];
    }
    for (uint32_t i = 0; i < count && sorted[i].distance <= *search->limit; i++) {
        if (node->level == 0) {
            search->visit(search->user, sorted[i].child);
        } else {
            visit_nearest(tree, sorted[i].child, search);
        }
    }
}

void hw_tree_nearest(const hw_tree *tree, const hw_tree_search *search) {
    if (tree->root != 0) visit_nearest(tree, tree->root, search);
}
