#include "scene/value.h"

#include "base/error.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_TEXT_SIZE = 48 };

static const hw_node *node_at(const hw_document *document, uint32_t index) {
    return index != 0 ? &document->nodes[index] : NULL;
}

hw_value hw_value_root(const hw_document *document) {
    return (hw_value){document, &document->nodes[1], document->nodes[1].mark, 0, ""};
}

const char *hw_value_text(const hw_value *value) {
    return value->document->text + value->node->text;
}

static hw_value child_of(const hw_value *parent, const hw_node *node, hw_mark mark,
                         const char *separator, const char *step) {
    hw_value child = {.document = parent->document, .node = node, .mark = mark};
    char path[2 * sizeof child.path + 8];
    (void)snprintf(path, sizeof path, "%s%s%.*s", parent->path, separator, (int)sizeof child.path,
                   step);
    hw_printable(path, child.path, sizeof child.path);
    return child;
}

static hw_value member_of(const hw_value *map, const hw_node *key) {
    const hw_document *document = map->document;
    return child_of(map, &document->nodes[key->next_sibling], key->mark,
                    map->path[0] != '\0' ? "." : "", document->text + key->text);
}

static const hw_node *next_child(const hw_value *parent, const hw_value *child) {
    return node_at(parent->document,
                   child->node == NULL ? parent->node->first_child : child->node->next_sibling);
}

bool hw_value_next_item(const hw_value *list, hw_value *item) {
    const hw_node *node = next_child(list, item);
    if (node == NULL) return false;
    uint32_t index = item->node == NULL ? 0 : item->index + 1;
    char step[16];
    (void)snprintf(step, sizeof step, "[%" PRIu32 "]", index);
    *item = child_of(list, node, node->mark, "", step);
    item->index = index;
    return true;
}

bool hw_value_next_member(const hw_value *map, hw_value *member, const char **key) {
    const hw_node *node = next_child(map, member);
    if (node == NULL) return false;
    *key = map->document->text + node->text;
    *member = member_of(map, node);
    return true;
}

/* A map's own keys win over merged ones, and an earlier merged map over a later one. The document's
 * bound on depth bounds the recursion. */
static const hw_node *find_key(const hw_document *document, const hw_node *map, const char *key) {
    const hw_node *merged = NULL;
    for (const hw_node *child = node_at(document, map->first_child); child != NULL;
         child = node_at(document, child->next_sibling)) {
        if (map->kind == HW_NODE_LIST) {
            const hw_node *found = find_key(document, child, key);
            if (found != NULL) return found;
            continue;
        }
        const char *text = document->text + child->text;
        if (strcmp(text, key) == 0) return child;
        child = &document->nodes[child->next_sibling];
        if (strcmp(text, HW_MERGE_KEY) == 0) merged = child;
    }
    return merged != NULL ? find_key(document, merged, key) : NULL;
}

bool hw_value_find(const hw_value *map, const char *key, hw_value *member) {
    if (map->node->kind != HW_NODE_MAP) return false;
    const hw_node *found = find_key(map->document, map->node, key);
    if (found != NULL && member != NULL) *member = member_of(map, found);
    return found != NULL;
}

hw_status hw_value_fail(const hw_value *value, hw_error *error, hw_status status,
                        const char *format, ...) {
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return hw_document_fail(value->document, value->mark, value->path, status, message, error);
}

hw_status hw_value_expected(const hw_value *value, hw_error *error, const char *what) {
    char shown[SHOWN_TEXT_SIZE];
    switch (value->node->kind) {
    case HW_NODE_TEXT:
        return hw_value_fail(value, error, HW_INVALID, "expected %s, got \"%s\"", what,
                             hw_printable(hw_value_text(value), shown, sizeof shown));
    case HW_NODE_LIST:
        return hw_value_fail(value, error, HW_INVALID, "expected %s, got a list of %" PRIu32, what,
                             value->node->child_count);
    case HW_NODE_MAP:
        return hw_value_fail(value, error, HW_INVALID, "expected %s, got a map", what);
    default: return hw_value_fail(value, error, HW_INVALID, "expected %s, got nothing", what);
    }
}

static bool find_item(const hw_value *list, unsigned long index, hw_value *item) {
    if (list->node->kind != HW_NODE_LIST) return false;
    for (*item = (hw_value){0}; hw_value_next_item(list, item);) {
        if (item->index == index) return true;
    }
    return false;
}

hw_status hw_value_blame(const hw_value *value, const hw_error *refusal, hw_error *error) {
    hw_value reached = *value;
    for (const char *rest = refusal->field; *rest != '\0'; rest += strspn(rest, ".[]")) {
        char step[sizeof refusal->field];
        size_t length = strcspn(rest, ".[]");
        (void)snprintf(step, sizeof step, "%.*s", (int)length, rest);
        rest += length;

        hw_value next;
        bool found = *rest == ']' ? find_item(&reached, strtoul(step, NULL, 10), &next)
                                  : hw_value_find(&reached, step, &next);
        if (found) {
            reached = next;
        } else if (strcmp(step, "wind") != 0) { /* set_wind holds the wind's keys itself */
            break;
        }
    }
    return hw_value_fail(&reached, error, refusal->status, "%s", refusal->message);
}
