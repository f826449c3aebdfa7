/* Reading maps and lists. */
#include "scene/read.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_KEYS = 63, MAX_MERGED = 100, KEY_LIST_SIZE = sizeof(((hw_error *)0)->message) };

static const char *list_keys(const hw_key *keys, char *out) {
    out[0] = '\0';
    for (const hw_key *key = keys; key->name != NULL; key++) {
        size_t used = strlen(out);
        (void)snprintf(out + used, KEY_LIST_SIZE - used, "%s%s", used > 0 ? ", " : "", key->name);
    }
    return out;
}

/* Slips of syntax that YAML reads as a strange key. */
static const char *explain_slip(const hw_value *member, const char *name) {
    if (name[0] >= '0' && name[0] <= '9') return "write a decimal with a point, and a list in [ ]";
    if (strchr(name, ':') != NULL) return "put a space after the colon";
    if (strstr(name, "\xc2\xa0") != NULL) return "it holds a no-break space";
    if (member->node->is_anchored && strchr(member->path, '.') == NULL) {
        return "a key that only holds anchors must start with x-";
    }
    return NULL;
}

/* `bare` is the key before it if that has no value, and otherwise NULL. */
static hw_status fail_unknown(hw_reading *reading, const hw_value *member, const char *name,
                              const char *bare, const hw_key *keys) {
    const char *slip = explain_slip(member, name);
    if (slip != NULL) {
        return hw_value_fail(member, reading->error, HW_INVALID, "unknown key; %s", slip);
    }
    if (bare != NULL) {
        return hw_value_fail(member, reading->error, HW_INVALID,
                             "unknown key; if it belongs to \"%s\", indent it further", bare);
    }
    hw_nearest nearest = {.typed = name};
    for (const hw_key *key = keys; key->name != NULL; key++) hw_nearest_offer(&nearest, key->name);
    char known[KEY_LIST_SIZE];
    if (nearest.best == NULL) {
        return hw_value_fail(member, reading->error, HW_INVALID, "unknown key; expected one of: %s",
                             list_keys(keys, known));
    }
    return hw_value_fail(member, reading->error, HW_INVALID,
                         "unknown key; did you mean \"%s\"? Expected one of: %s", nearest.best,
                         list_keys(keys, known));
}

static hw_status check_keys(hw_reading *reading, const hw_value *map, const hw_key *keys,
                            uint32_t *merges);

/* `merges` counts, because every search for a key goes through them all. */
static hw_status check_merged(hw_reading *reading, const hw_value *merged, const hw_key *keys,
                              uint32_t *merges) {
    if (merged->node->kind == HW_NODE_MAP || merged->node->child_count == 0) ++*merges;
    if (*merges > MAX_MERGED) {
        return hw_value_fail(merged, reading->error, HW_LIMIT,
                             "expected at most %d maps merged into one", MAX_MERGED);
    }
    if (merged->node->kind == HW_NODE_MAP) return check_keys(reading, merged, keys, merges);
    if (merged->node->kind != HW_NODE_LIST) {
        return hw_value_expected(merged, reading->error, "a map to merge, or a list of them");
    }
    for (hw_value item = {0}; hw_value_next_item(merged, &item);) {
        HW_TRY(check_merged(reading, &item, keys, merges));
    }
    return HW_OK;
}

static hw_status check_keys(hw_reading *reading, const hw_value *map, const hw_key *keys,
                            uint32_t *merges) {
    uint32_t first_line[MAX_KEYS + 1] = {0}; /* the slot after the table's keys is the merge's */
    const char *name = NULL, *bare = NULL;
    for (hw_value member = {0}; hw_value_next_member(map, &member, &name);) {
        bool is_merge = strcmp(name, HW_MERGE_KEY) == 0;
        bool is_aside = strncmp(name, "x-", 2) == 0 || strcmp(name, "$schema") == 0;
        if (map->path[0] == '\0' && is_aside) continue;

        size_t slot = 0;
        while (keys[slot].name != NULL && strcmp(keys[slot].name, name) != 0) slot++;
        if (keys[slot].name == NULL && !is_merge)
            return fail_unknown(reading, &member, name, bare, keys);
        bare = member.node->kind == HW_NODE_NULL ? name : NULL;
        if (first_line[slot] != 0) {
            return hw_value_fail(&member, reading->error, HW_INVALID,
                                 "this key is given twice; the first is on line %" PRIu32,
                                 first_line[slot]);
        }
        first_line[slot] = member.mark.line;
        if (is_merge) {
            memcpy(member.path, map->path, sizeof member.path);
            HW_TRY(check_merged(reading, &member, keys, merges));
        }
    }
    return HW_OK;
}

hw_status hw_read_map(hw_reading *reading, const hw_value *map, const hw_key *keys, void *target) {
    /* Deeper down, the keys of a map that is left bare could pass for those of its parent. */
    bool is_bare_section = map->node->kind == HW_NODE_NULL && strpbrk(map->path, ".[") == NULL;
    if (map->node->kind != HW_NODE_MAP && !is_bare_section) {
        char known[KEY_LIST_SIZE], what[KEY_LIST_SIZE + 32];
        (void)snprintf(what, sizeof what, "a map (%s)", list_keys(keys, known));
        return hw_value_expected(map, reading->error, what);
    }
    uint32_t merges = 0;
    HW_TRY(check_keys(reading, map, keys, &merges));
    for (const hw_key *key = keys; key->name != NULL; key++) {
        hw_value member;
        if (hw_value_find(map, key->name, &member)) {
            HW_TRY(key->read(reading, &member, (char *)target + key->offset));
        } else if (key->required) {
            return hw_value_fail(map, reading->error, HW_INVALID, "expected the key \"%s\"",
                                 key->name);
        }
    }
    return HW_OK;
}

hw_status hw_read_one_of(hw_reading *reading, const hw_value *map, const char *first,
                         const char *second) {
    hw_value member = *map;
    bool has_first = hw_value_find(map, first, NULL);
    if (has_first != hw_value_find(map, second, &member)) return HW_OK;
    return hw_value_fail(&member, reading->error, HW_INVALID, "expected the key \"%s\" or \"%s\"%s",
                         first, second, has_first ? ", not both" : "");
}

hw_status hw_read_list(hw_reading *reading, const hw_value *list, hw_reader *read, size_t item_size,
                       void *items, uint32_t *count) {
    if (list->node->kind != HW_NODE_LIST && list->node->kind != HW_NODE_NULL) {
        return hw_value_expected(list, reading->error, "a list (each entry after \"- \")");
    }

    /* Grown as entries prove good, so that a long list of nonsense costs no memory. */
    uint32_t capacity = 0;
    for (hw_value item = {0}; hw_value_next_item(list, &item);) {
        if (!hw_reserve(&list->document->allocator, items, &capacity, *count + 1, item_size)) {
            return hw_fail_memory(reading->error);
        }
        char *array = NULL;
        memcpy(&array, items, sizeof array);
        HW_TRY(read(reading, &item, array + (*count)++ * item_size));
    }
    return HW_OK;
}
