#include "scene/entries.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool hw_entry_name(const hw_scene_entry *entry, uint32_t copy, char name[HW_MAX_NAME + 1]) {
    char unnamed[24], suffix[16] = "";
    (void)snprintf(unnamed, sizeof unnamed, "%s#%" PRIu32, entry->noun, entry->value.index);
    if (entry->repeat.count > 0) (void)snprintf(suffix, sizeof suffix, ".%" PRIu32, copy);
    return snprintf(name, HW_MAX_NAME + 1, "%s%s", entry->name != NULL ? entry->name : unnamed,
                    suffix) <= HW_MAX_NAME;
}

/* "a" with a repeat and "a" without are two names. */
static uint32_t kind_of(const char *noun, bool is_repeated) {
    return (uint32_t)hw_hash_bytes(0, noun, strlen(noun)) << 2 | 2U | is_repeated;
}

hw_status hw_entry_enlist(hw_scene *scene, const hw_scene_entry *entry, hw_error *error) {
    char name[HW_MAX_NAME + 1];
    if (!hw_entry_name(entry, hw_entry_copies(entry) - 1, name)) {
        hw_value culprit = entry->value;
        hw_value_find(&entry->value, "name", &culprit);
        return hw_value_fail(&culprit, error, HW_INVALID,
                             "expected a name of at most %d bytes with the copy's number",
                             HW_MAX_NAME);
    }
    /* The world refuses the later of two with one name. */
    uint32_t kind = kind_of(entry->noun, entry->repeat.count > 0), earlier = 0;
    if (entry->name == NULL ||
        hw_name_index_find(&scene->names, &scene->document, kind, entry->name, &earlier) ||
        hw_name_index_set(&scene->names, &scene->document, kind, entry->name, entry->value.index))
        return HW_OK;
    return hw_fail_memory(error);
}

static bool find_named(hw_entries entries, const char *stem, bool is_repeated, uint32_t *index) {
    const hw_scene *scene = entries.scene;
    return hw_name_index_find(&scene->names, &scene->document, kind_of(entries.noun, is_repeated),
                              stem, index);
}

static bool is_named(hw_entries entries, uint32_t index, uint32_t copy, const char *name) {
    char own[HW_MAX_NAME + 1];
    return index < entries.count && copy < hw_entry_copies(hw_entry_at(entries, index)) &&
           hw_entry_name(hw_entry_at(entries, index), copy, own) && strcmp(own, name) == 0;
}

static uint32_t number_after(const char *mark) {
    return mark != NULL ? (uint32_t)strtoul(mark + 1, NULL, 10) : 0;
}

bool hw_entries_find(hw_entries entries, const char *name, uint32_t *index, uint32_t *copy) {
    *copy = 0;
    if (find_named(entries, name, false, index)) return true;

    const char *dot = strrchr(name, '.');
    char stem[HW_MAX_NAME + 1];
    (void)snprintf(stem, sizeof stem, "%.*s", dot != NULL ? (int)(dot - name) : 0, name);
    *copy = number_after(dot);
    if (find_named(entries, stem, true, index) && is_named(entries, *index, *copy, name))
        return true;
    *index = number_after(strchr(name, '#'));
    return is_named(entries, *index, *copy, name);
}

bool hw_entries_find_stem(hw_entries entries, const char *stem, uint32_t *index) {
    return find_named(entries, stem, false, index) || find_named(entries, stem, true, index);
}

/* Offers only the first and last copy of an entry, which say what the others are called. */
static void find_nearest(hw_entries entries, const char *typed, char *best) {
    hw_nearest nearest = {.typed = typed};
    for (uint32_t i = 0; i < 2 * entries.count; i++) {
        const hw_scene_entry *entry = hw_entry_at(entries, i / 2);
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
    if (error == NULL) return HW_NOT_FOUND; /* a guess looks at every entry */
    const char *typed = hw_value_text(value);
    uint32_t index = 0, copy = 0;
    if (hw_entries_find(entries, typed, &index, &copy)) {
        return hw_value_fail(value, error, HW_NOT_FOUND,
                             hw_entry_at(entries, index)->waits
                                 ? "the script has not yet created %s \"%s\", or it is gone again"
                                 : "%s \"%s\" is gone by then",
                             entries.noun, typed);
    }
    char best[HW_MAX_NAME + 1] = "";
    find_nearest(entries, typed, best);
    if (best[0] == '\0') {
        return hw_value_fail(value, error, HW_NOT_FOUND, "no %s is named \"%s\"", entries.noun,
                             typed);
    }
    return hw_value_fail(value, error, HW_NOT_FOUND, "no %s is named \"%s\"; did you mean \"%s\"?",
                         entries.noun, typed, best);
}
