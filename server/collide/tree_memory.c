/* A tree's memory. */
#include "base/memory.h"
#include "collide/tree_node.h"

static bool reserve(hw_tree *tree, uint32_t nodes, uint32_t items, const hw_allocator *allocator) {
    return hw_reserve(allocator, &tree->nodes, &tree->node_capacity, nodes, sizeof(hw_tree_node)) &&
           hw_reserve(allocator, &tree->leaves, &tree->leaf_capacity, items, sizeof(uint32_t)) &&
           hw_reserve(allocator, &tree->entries, &tree->entry_capacity, items,
                      sizeof(hw_tree_entry));
}

bool hw_tree_reserve(hw_tree *tree, uint32_t items, const hw_allocator *allocator) {
    uint32_t levels = tree->root != 0 ? hw_tree_node_at(tree, tree->root)->level + 1 : 0;
    uint32_t used = tree->node_count - tree->spare_count;
    /* A build leaves at least four items in a leaf. An insertion may split a node on each level. */
    uint32_t nodes = (used > items / 3 ? used : items / 3) + levels + 2;
    if (!reserve(tree, nodes, items, allocator)) return false;
    if (nodes > tree->node_limit) tree->node_limit = nodes;
    if (items > tree->item_limit) tree->item_limit = items;
    return true;
}

void hw_tree_release(hw_tree *tree, const hw_allocator *allocator) {
    hw_release(allocator, tree->nodes);
    hw_release(allocator, tree->leaves);
    hw_release(allocator, tree->entries);
    *tree = (hw_tree){0};
}

bool hw_tree_reserve_copy(hw_tree *target, const hw_tree *source, const hw_allocator *allocator) {
    return reserve(target, source->node_limit, source->item_limit, allocator);
}

void hw_tree_copy(hw_tree *target, const hw_tree *source) {
    hw_tree memory = *target;
    *target = *source;
    target->nodes = memory.nodes;
    target->leaves = memory.leaves;
    target->entries = memory.entries;
    target->entry_capacity = memory.entry_capacity;
    target->node_capacity = memory.node_capacity;
    target->leaf_capacity = memory.leaf_capacity;
    hw_copy_items(target->nodes, source->nodes, source->node_count, sizeof(hw_tree_node));
    hw_copy_items(target->leaves, source->leaves, source->item_limit, sizeof(uint32_t));
}
