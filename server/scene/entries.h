/* The names of a scene's entries, and of the copies that `repeat` makes. */
#ifndef HAWSER_SCENE_ENTRIES_H
#define HAWSER_SCENE_ENTRIES_H

#include "scene/model.h"

/* One section's entries. */
typedef struct hw_entries {
    const char *noun;
    const void *items;
    size_t item_size;
    uint32_t count;
    const hw_scene *scene;
} hw_entries;

static inline hw_entries hw_scene_ropes(const hw_scene *scene) {
    return (hw_entries){"rope", scene->ropes, sizeof *scene->ropes, scene->rope_count, scene};
}

static inline hw_entries hw_scene_colliders(const hw_scene *scene) {
    return (hw_entries){"collider", scene->colliders, sizeof *scene->colliders,
                        scene->collider_count, scene};
}

static inline hw_entries hw_scene_bodies(const hw_scene *scene) {
    return (hw_entries){"body", scene->bodies, sizeof *scene->bodies, scene->body_count, scene};
}

static inline hw_entries hw_scene_knots(const hw_scene *scene) {
    return (hw_entries){"knot", scene->knots, sizeof *scene->knots, scene->knot_count, scene};
}

static inline hw_entries hw_scene_pulleys(const hw_scene *scene) {
    return (hw_entries){"pulley", scene->pulleys, sizeof *scene->pulleys, scene->pulley_count,
                        scene};
}

static inline hw_entries hw_scene_followers(const hw_scene *scene) {
    return (hw_entries){"follower", scene->followers, sizeof *scene->followers,
                        scene->follower_count, scene};
}

static inline hw_entries hw_scene_nets(const hw_scene *scene) {
    return (hw_entries){"net", scene->nets, sizeof *scene->nets, scene->net_count, scene};
}

static inline const hw_scene_entry *hw_entry_at(hw_entries entries, uint32_t index) {
    return (const void *)((const char *)entries.items + index * entries.item_size);
}

static inline uint32_t hw_entry_copies(const hw_scene_entry *entry) {
    return entry->repeat.count > 0 ? entry->repeat.count : 1;
}

static inline uint32_t hw_entry_copies_at_start(const hw_scene_entry *entry) {
    return entry->waits ? 0 : hw_entry_copies(entry);
}

/* False if the name of that copy is too long. */
bool hw_entry_name(const hw_scene_entry *entry, uint32_t copy, char name[HW_MAX_NAME + 1]);

/* Refuses too long a name, and lets the entry be found from now on. */
hw_status hw_entry_enlist(hw_scene *scene, const hw_scene_entry *entry, hw_error *error);

/* By the name of one copy; and by the name as the entry gives it. */
bool hw_entries_find(hw_entries entries, const char *name, uint32_t *index, uint32_t *copy);
bool hw_entries_find_stem(hw_entries entries, const char *stem, uint32_t *index);

/* Says why nothing has the name that `value` holds, or guesses what was meant. */
hw_status hw_entries_fail_unknown(hw_entries entries, const hw_value *value, hw_error *error);

#endif
