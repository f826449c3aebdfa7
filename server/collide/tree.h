/* A tree of bounding boxes with up to eight children in a node, and every leaf at one depth.
 *
 * Changes wear it, so it is built anew each time a quarter of its items have come, gone or moved.
 * Boxes are rounded outward, so a search may also find items that are a few millimetres away. */
#ifndef HAWSER_COLLIDE_TREE_H
#define HAWSER_COLLIDE_TREE_H

#include "collide/places.h"

#include <hawser/types.h>

/* All zero is an empty tree. Links to nodes are an index plus one. */
typedef struct hw_tree {
    struct hw_tree_node *nodes;
    uint32_t *leaves;              /* the link to each item's node */
    struct hw_tree_entry *entries; /* only used during a build */
    uint32_t node_capacity, leaf_capacity, entry_capacity;
    uint32_t node_limit, item_limit; /* what has been reserved; a copy reserves the same */
    uint32_t node_count, spare_count;
    uint32_t root, first_spare;
    uint32_t changes_left; /* before the next build */
} hw_tree;

/* Makes room to build with items whose numbers are below `items`, or to insert one of them. */
bool hw_tree_reserve(hw_tree *tree, uint32_t items, const hw_allocator *allocator);
void hw_tree_release(hw_tree *tree, const hw_allocator *allocator);

/* A copy cannot fail once its room is reserved. */
bool hw_tree_reserve_copy(hw_tree *target, const hw_tree *source, const hw_allocator *allocator);
void hw_tree_copy(hw_tree *target, const hw_tree *source);

void hw_tree_build(hw_tree *tree, uint32_t items, hw_bounds (*bounds_of)(void *user, uint32_t item),
                   void *user);
void hw_tree_insert(hw_tree *tree, uint32_t item, const hw_bounds *bounds);

/* These need no room. */
void hw_tree_remove(hw_tree *tree, uint32_t item);
void hw_tree_move(hw_tree *tree, uint32_t item, const hw_bounds *bounds);

/* Whether the item's box contains the bounds. */
bool hw_tree_covers(const hw_tree *tree, uint32_t item, const hw_bounds *bounds);

void hw_tree_near(const hw_tree *tree, const hw_bounds *bounds,
                  void (*visit)(void *user, uint32_t item), void *user);

/* A search that looks into the nearest boxes first, and into none beyond `*limit`. */
typedef struct hw_tree_search {
    double (*distance)(void *user, const hw_bounds *bounds); /* no more than that of any item */
    void (*visit)(void *user, uint32_t item);                /* may lower `*limit` */
    void *user;
    const double *limit;
} hw_tree_search;

void hw_tree_nearest(const hw_tree *tree, const hw_tree_search *search);

#endif
