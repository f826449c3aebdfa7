/* Changes a tree. An item goes where it adds least surface, and a full node splits in two. */
#include "collide/tree_node.h"

enum { OVERFULL = HW_TREE_WIDTH + 1, FEWEST_AFTER_SPLIT = 3 };

static hw_box join(hw_box a, hw_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

static uint64_t surface(hw_box box) {
    uint64_t x = (uint32_t)(box.high[0] - box.low[0] + 1),
             y = (uint32_t)(box.high[1] - box.low[1] + 1),
             z = (uint32_t)(box.high[2] - box.low[2] + 1);
    return x * y + y * z + z * x;
}

static hw_box box_of(const hw_tree_node *node) {
    hw_box box = hw_box_of_child(node, 0);
    for (uint32_t place = 1; place < node->count; place++) {
        box = join(box, hw_box_of_child(node, place));
    }
    return box;
}

static void set_box(hw_tree_node *node, uint32_t place, hw_box box) {
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis][place] = box.low[axis];
        node->high[axis][place] = box.high[axis];
    }
}

static uint32_t place_of(const hw_tree_node *node, uint32_t child) {
    uint32_t place = 0;
    while (node->children[place] != child) place++;
    return place;
}

uint32_t hw_tree_take_node(hw_tree *tree, uint32_t level) {
    uint32_t link = tree->first_spare;
    if (link != 0) {
        tree->first_spare = hw_tree_node_at(tree, link)->parent;
        tree->spare_count--;
    } else {
        link = ++tree->node_count;
    }
    *hw_tree_node_at(tree, link) = (hw_tree_node){.level = level};
    return link;
}

static void give_node(hw_tree *tree, uint32_t link) {
    hw_tree_node_at(tree, link)->parent = tree->first_spare;
    tree->first_spare = link;
    tree->spare_count++;
}

static bool has_room(const hw_tree *tree) {
    uint32_t needed = hw_tree_node_at(tree, tree->root)->level + 2;
    return tree->node_limit - tree->node_count + tree->spare_count >= needed;
}

hw_tree_entry hw_tree_entry_for(const hw_tree *tree, uint32_t link) {
    return (hw_tree_entry){box_of(hw_tree_node_at(tree, link)), link};
}

void hw_tree_append(hw_tree *tree, uint32_t link, hw_tree_entry added) {
    hw_tree_node *node = hw_tree_node_at(tree, link);
    set_box(node, node->count, added.box);
    node->children[node->count++] = added.child;
    if (node->level == 0) {
        tree->leaves[added.child] = link;
    } else {
        hw_tree_node_at(tree, added.child)->parent = link;
    }
}

static void refit_above(hw_tree *tree, uint32_t link) {
    for (hw_tree_node *node = hw_tree_node_at(tree, link); node->parent != 0;) {
        hw_tree_node *parent = hw_tree_node_at(tree, node->parent);
        set_box(parent, place_of(parent, link), box_of(node));
        link = node->parent;
        node = parent;
    }
}

static void sort_along(hw_tree_entry entries[OVERFULL], int axis) {
    for (int i = 1; i < OVERFULL; i++) {
        hw_tree_entry moved = entries[i];
        int32_t middle = hw_box_middle(&moved.box, axis);
        int at = i;
        for (; at > 0 && hw_box_middle(&entries[at - 1].box, axis) > middle; at--) {
            entries[at] = entries[at - 1];
        }
        entries[at] = moved;
    }
}

/* Sorts the entries along the best axis, and returns how many go to the first node. */
static int choose_split(hw_tree_entry entries[OVERFULL]) {
    uint64_t least = UINT64_MAX;
    int best_axis = 0, best_count = OVERFULL / 2;
    for (int axis = 0; axis < 3; axis++) {
        sort_along(entries, axis);
        for (int count = FEWEST_AFTER_SPLIT; count <= OVERFULL - FEWEST_AFTER_SPLIT; count++) {
            hw_box first = entries[0].box, second = entries[count].box;
            for (int i = 1; i < count; i++) first = join(first, entries[i].box);
            for (int i = count + 1; i < OVERFULL; i++) second = join(second, entries[i].box);
            uint64_t cost = surface(first) / 2 + surface(second) / 2;
            if (cost > least) continue;
            least = cost;
            best_axis = axis;
            best_count = count;
        }
    }
    sort_along(entries, best_axis);
    return best_count;
}

/* Shares a full node's entries, and one more, with a new node. Returns what stands for that. */
static hw_tree_entry split(hw_tree *tree, uint32_t link, hw_tree_entry added) {
    hw_tree_node *node = hw_tree_node_at(tree, link);
    hw_tree_entry entries[OVERFULL];
    for (uint32_t place = 0; place < HW_TREE_WIDTH; place++) {
        entries[place] = (hw_tree_entry){hw_box_of_child(node, place), node->children[place]};
    }
    entries[HW_TREE_WIDTH] = added;
    int kept = choose_split(entries);
    uint32_t sibling = hw_tree_take_node(tree, node->level);
    node->count = 0;
    for (int i = 0; i < OVERFULL; i++) hw_tree_append(tree, i < kept ? link : sibling, entries[i]);
    return hw_tree_entry_for(tree, sibling);
}

static uint32_t choose_child(const hw_tree_node *node, hw_box box) {
    uint64_t least_growth = UINT64_MAX, least_surface = UINT64_MAX;
    uint32_t best = 0;
    for (uint32_t place = 0; place < node->count; place++) {
        hw_box child = hw_box_of_child(node, place);
        uint64_t before = surface(child), growth = surface(join(child, box)) - before;
        if (growth > least_growth || (growth == least_growth && before >= least_surface)) continue;
        least_growth = growth;
        least_surface = before;
        best = place;
    }
    return best;
}

static void insert(hw_tree *tree, hw_tree_entry added) {
    if (tree->root == 0) tree->root = hw_tree_take_node(tree, 0);
    uint32_t link = tree->root;
    hw_tree_node *node = hw_tree_node_at(tree, link);
    while (node->level != 0) {
        uint32_t place = choose_child(node, added.box);
        set_box(node, place, join(hw_box_of_child(node, place), added.box));
        link = node->children[place];
        node = hw_tree_node_at(tree, link);
    }
    while (node->count == HW_TREE_WIDTH) {
        added = split(tree, link, added);
        if (node->parent == 0) {
            tree->root = hw_tree_take_node(tree, node->level + 1);
            hw_tree_append(tree, tree->root, (hw_tree_entry){.child = link});
        }
        hw_tree_node *parent = hw_tree_node_at(tree, node->parent);
        set_box(parent, place_of(parent, link), box_of(node));
        link = node->parent;
        node = parent;
    }
    hw_tree_append(tree, link, added);
}

/* Takes a child out of a node, and with it each node that this leaves empty. */
static void detach(hw_tree *tree, uint32_t link, uint32_t child) {
    hw_tree_node *node = hw_tree_node_at(tree, link);
    uint32_t place = place_of(node, child), parent = node->parent;
    node->count--;
    set_box(node, place, hw_box_of_child(node, node->count));
    node->children[place] = node->children[node->count];
    if (node->count != 0) {
        refit_above(tree, link);
        return;
    }
    give_node(tree, link);
    if (parent != 0) {
        detach(tree, parent, link);
    } else {
        tree->root = 0;
    }
}

void hw_tree_insert(hw_tree *tree, uint32_t item, const hw_bounds *bounds) {
    insert(tree, (hw_tree_entry){hw_box_around(bounds), item});
    hw_tree_note_change(tree);
}

void hw_tree_remove(hw_tree *tree, uint32_t item) {
    detach(tree, tree->leaves[item], item);
    hw_tree_note_change(tree);
}

void hw_tree_move(hw_tree *tree, uint32_t item, const hw_bounds *bounds) {
    uint32_t link = tree->leaves[item];
    if (has_room(tree)) {
        detach(tree, link, item);
        insert(tree, (hw_tree_entry){hw_box_around(bounds), item});
    } else {
        hw_tree_node *leaf = hw_tree_node_at(tree, link);
        set_box(leaf, place_of(leaf, item), hw_box_around(bounds));
        refit_above(tree, link);
    }
    hw_tree_note_change(tree);
}

bool hw_tree_covers(const hw_tree *tree, uint32_t item, const hw_bounds *bounds) {
    const hw_tree_node *leaf = hw_tree_node_at(tree, tree->leaves[item]);
    hw_box held = hw_box_of_child(leaf, place_of(leaf, item));
    return surface(join(held, hw_box_around(bounds))) == surface(held);
}
