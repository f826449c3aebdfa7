/* The nodes of a tree, laid out so that one test covers all of a node's children. */
#ifndef HAWSER_COLLIDE_TREE_NODE_H
#define HAWSER_COLLIDE_TREE_NODE_H

#include "collide/tree.h"

enum { HW_TREE_WIDTH = 8, HW_TREE_SHIFT = 24, HW_TREE_EDGE = (1 << 30) - 1 };

/* In 256ths of a metre, rounded down; so it reaches to just short of `high` + 1. */
typedef struct hw_box {
    int32_t low[3], high[3];
} hw_box;

typedef struct hw_tree_entry {
    hw_box box;
    uint32_t child;
} hw_tree_entry;

typedef struct hw_tree_node {
    _Alignas(64) int32_t low[3][HW_TREE_WIDTH];
    int32_t high[3][HW_TREE_WIDTH];
    uint32_t children[HW_TREE_WIDTH]; /* links to nodes, or at level 0 items */
    uint32_t count, level;
    uint32_t parent; /* or the next spare node */
} hw_tree_node;

static inline hw_tree_node *hw_tree_node_at(const hw_tree *tree, uint32_t link) {
    return &tree->nodes[link - 1];
}

static inline hw_box hw_box_around(const hw_bounds *bounds) {
    hw_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = (int32_t)q32_clamp(bounds->low.axis[axis] >> HW_TREE_SHIFT, HW_TREE_EDGE);
        box.high[axis] = (int32_t)q32_clamp(bounds->high.axis[axis] >> HW_TREE_SHIFT, HW_TREE_EDGE);
    }
    return box;
}

static inline hw_box hw_box_of_child(const hw_tree_node *node, uint32_t place) {
    return (hw_box){{node->low[0][place], node->low[1][place], node->low[2][place]},
                    {node->high[0][place], node->high[1][place], node->high[2][place]}};
}

/* Doubled, which is as good for sorting. */
static inline int32_t hw_box_middle(const hw_box *box, int axis) {
    return box->low[axis] + box->high[axis];
}

uint32_t hw_tree_take_node(hw_tree *tree, uint32_t level);
hw_tree_entry hw_tree_entry_for(const hw_tree *tree, uint32_t link);
void hw_tree_append(hw_tree *tree, uint32_t link, hw_tree_entry added);

/* Builds the tree anew if it is time. */
void hw_tree_note_change(hw_tree *tree);

#endif
