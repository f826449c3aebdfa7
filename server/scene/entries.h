/* The names of a scene's ropes and colliders, and of the copies that `repeat` makes. */
#ifndef HAWSER_SCENE_ENTRIES_H
#define HAWSER_SCENE_ENTRIES_H

#include "scene/model.h"

/* One section's entries. */
typedef struct hw_entries {
    const char *noun;
    const void *items;
    size_t item_size;
    uint32_t count;
} hw_entries;

static inline hw_entries hw_scene_ropes(const hw_scene *scene) {
    return (hw_entries){"rope", scene->ropes, sizeof *scene->ropes, scene->rope_count};
}

static inline hw_entries hw_scene_colliders(const hw_scene *scene) {
    return (hw_entries){"collider", scene->colliders, sizeof *scene->colliders,
                        scene->collider_count};
}

static inline uint32_t hw_entry_copies(const hw_scene_entry *entry) {
    return entry->repeat.count > 0 ? entry->repeat.count : 1;
}

/* False if the name of that copy is too long. */
bool hw_entry_name(const hw_scene_entry *entry, uint32_t copy, char name[HW_MAX_NAME + 1]);

hw_status hw_entry_check_name(const hw_scene_entry *entry, hw_error *error);

/* Refuses the entry, or its count of copies, for taking the world past a limit. */
hw_status hw_entry_fail_total(const hw_scene_entry *entry, const char *what, int limit,
                              uint64_t total, hw_error *error);

bool hw_entries_find(hw_entries entries, const char *name, uint32_t *index, uint32_t *copy);

/* Says that nothing has the name that `value` holds, and guesses what was meant. */
hw_status hw_entries_fail_unknown(hw_entries entries, const hw_value *value, hw_error *error);

#endif
