#include "scene/entries.h"

#include "scene/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const hw_scene_entry *entry_at(hw_entries entries, uint32_t index) {
    return (const void *)((const char *)entries.items + index * entries.item_size);
}

bool hw_entry_name(const hw_scene_entry *entry, uint32_t copy, char name[HW_MAX_NAME + 1]) {
    char unnamed[24], suffix[16] = "";
    (void)snprintf(unnamed, sizeof unnamed, "%s#%" PRIu32, entry->noun, entry->value.index);
    if (entry->repeat.count > 0) (void)snprintf(suffix, sizeof suffix, ".%" PRIu32, copy);
    return snprintf(name, HW_MAX_NAME + 1, "%s%s", entry->name != NULL ? entry->name : unnamed,
                    suffix) <= HW_MAX_NAME;
}

hw_status hw_entry_check_name(const hw_scene_entry *entry, hw_error *error) {
    char name[HW_MAX_NAME + 1];
    if (hw_entry_name(entry, hw_entry_copies(entry) - 1, name)) return HW_OK;
    hw_value culprit = entry->value;
    hw_value_find(&entry->value, "name", &culprit);
    return hw_value_fail(&culprit, error, HW_INVALID,
                         "expected a name of at most %d bytes with the copy's number", HW_MAX_NAME);
}

hw_status hw_entry_fail_total(const hw_scene_entry *entry, const char *what, int limit,
                              uint64_t total, hw_error *error) {
    hw_value repeat, culprit = entry->value;
    if (hw_value_find(&entry->value, "repeat", &repeat)) hw_value_find(&repeat, "count", &culprit);
    return hw_value_fail(&culprit, error, HW_LIMIT,
                         "expected at most %d %s in a world, and this makes %" PRIu64, limit, what,
                         total);
}

bool hw_entries_find(hw_entries entries, const char *name, uint32_t *index, uint32_t *copy) {
    const char *dot = strrchr(name, '.');
    uint32_t number = dot != NULL ? (uint32_t)strtoul(dot + 1, NULL, 10) : 0;
    for (*index = 0; *index < entries.count; ++*index) {
        const hw_scene_entry *entry = entry_at(entries, *index);
        const char *stem = entry->name != NULL ? entry->name : entry->noun;
        if (strncmp(stem, name, strlen(stem)) != 0) continue;

        char own[HW_MAX_NAME + 1];
        *copy = number < entry->repeat.count ? number : 0;
        if (hw_entry_name(entry, *copy, own) && strcmp(own, name) == 0) return true;
    }
    return false;
}

/* Offers only the first and last copy of an entry, which say what the others are called. */
static void find_nearest(hw_entries entries, const char *typed, char *best) {
    hw_nearest nearest = {.typed = typed};
    for (uint32_t i = 0; i < 2 * entries.count; i++) {
        const hw_scene_entry *entry = entry_at(entries, i / 2);
        char name[HW_MAX_NAME + 1];
        hw_entry_name(entry, i % 2 * (hw_entry_copies(entry) - 1), name);
        hw_nearest_offer(&nearest, name);
        if (nearest.best == name) {
            memcpy(best, name, sizeof name);
            nearest.best = best;
        }
    }
}

hw_status hw_entries_fail_unknown(hw_entries entries, const hw_value *value, hw_error *error) {
    const char *typed = hw_value_text(value);
    char best[HW_MAX_NAME + 1] = "";
    find_nearest(entries, typed, best);
    if (best[0] == '\0' || strcmp(best, typed) == 0) {
        return hw_value_fail(value, error, HW_NOT_FOUND, "no %s is named \"%s\"", entries.noun,
                             typed);
    }
    return hw_value_fail(value, error, HW_NOT_FOUND, "no %s is named \"%s\"; did you mean \"%s\"?",
                         entries.noun, typed, best);
}
