/* Builds a whole tree from the top down, by halving its items along their longest axis. */
#include "base/hash.h"
#include "collide/tree_node.h"

/* One short of full, so that the next insertion need not split. */
enum { FILL = HW_TREE_WIDTH - 1 };

static int longest_axis(const hw_tree_entry *entries, uint32_t count) {
    int64_t longest = -1;
    int best = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = INT32_MAX, high = INT32_MIN;
        for (uint32_t i = 0; i < count; i++) {
            int32_t middle = hw_box_middle(&entries[i].box, axis);
            low = middle < low ? middle : low;
            high = middle > high ? middle : high;
        }
        if (high - low <= longest) continue;
        longest = high - low;
        best = axis;
    }
    return best;
}

/* Hoare's selection: puts the `wanted` entries that are lowest along the axis first. */
static void put_lowest_first(hw_tree_entry *entries, int32_t count, int32_t wanted, int axis) {
    uint64_t random = 0;
    for (int32_t first = 0, last = count - 1; first < last;) {
        random = hw_hash_word(random, 0);
        int32_t chosen = first + (int32_t)((uint32_t)random % (uint32_t)(last - first + 1));
        int32_t pivot = hw_box_middle(&entries[chosen].box, axis), up = first, down = last;
        while (up <= down) {
            while (hw_box_middle(&entries[up].box, axis) < pivot) up++;
            while (hw_box_middle(&entries[down].box, axis) > pivot) down--;
            if (up > down) break;
            hw_tree_entry held = entries[up];
            entries[up++] = entries[down];
            entries[down--] = held;
        }
        if (down < wanted) first = up;
        if (wanted < up) last = down;
    }
}

/* The items that a node on this level is built to hold. */
static uint32_t capacity_of(uint32_t level) {
    return level == 0 ? FILL : FILL * capacity_of(level - 1);
}

static uint32_t build_node(hw_tree *tree, hw_tree_entry *entries, uint32_t count, uint32_t level);

/* Shares the entries evenly among some new children of a node. */
static void add_children(hw_tree *tree, uint32_t link, hw_tree_entry *entries, uint32_t count,
                         uint32_t children) {
    if (children == 1) {
        uint32_t child = build_node(tree, entries, count, hw_tree_node_at(tree, link)->level - 1);
        hw_tree_append(tree, link, hw_tree_entry_for(tree, child));
        return;
    }
    uint32_t half = children / 2, share = count * half / children;
    put_lowest_first(entries, (int32_t)count, (int32_t)share, longest_axis(entries, count));
    add_children(tree, link, entries, share, half);
    add_children(tree, link, entries + share, count - share, children - half);
}

static uint32_t build_node(hw_tree *tree, hw_tree_entry *entries, uint32_t count, uint32_t level) {
    uint32_t link = hw_tree_take_node(tree, level);
    if (level == 0) {
        for (uint32_t i = 0; i < count; i++) hw_tree_append(tree, link, entries[i]);
    } else {
        add_children(tree, link, entries, count, (count - 1) / capacity_of(level - 1) + 1);
    }
    return link;
}

static void build(hw_tree *tree, uint32_t count) {
    uint32_t level = 0;
    while (capacity_of(level) < count) level++;
    tree->node_count = tree->spare_count = tree->first_spare = 0;
    tree->root = count != 0 ? build_node(tree, tree->entries, count, level) : 0;
    tree->changes_left = count / 4 + HW_TREE_WIDTH;
}

void hw_tree_build(hw_tree *tree, uint32_t items, hw_bounds (*bounds_of)(void *user, uint32_t item),
                   void *user) {
    for (uint32_t item = 0; item < items; item++) {
        hw_bounds bounds = bounds_of(user, item);
        tree->entries[item] = (hw_tree_entry){hw_box_around(&bounds), item};
    }
    build(tree, items);
}

void hw_tree_note_change(hw_tree *tree) {
    if (tree->changes_left-- != 0) return;
    uint32_t count = 0;
    /* A spare node has no children. */
    for (const hw_tree_node *node = tree->nodes; node < tree->nodes + tree->node_count; node++) {
        for (uint32_t place = 0; node->level == 0 && place < node->count; place++) {
            tree->entries[count++] =
                (hw_tree_entry){hw_box_of_child(node, place), node->children[place]};
        }
    }
    build(tree, count);
}
