/* Walking a document by keys and indices, and blaming the value that one has reached. */
#ifndef HAWSER_SCENE_VALUE_H
#define HAWSER_SCENE_VALUE_H

#include "scene/document.h"

#define HW_MERGE_KEY "<<"

/* A node together with the way that it was reached, which an alias makes differ. */
typedef struct hw_value {
    const hw_document *document;
    const hw_node *node;
    hw_mark mark;   /* of its key, if it has one */
    uint32_t index; /* in its list */
    char path[60];  /* such as ropes[0].start.pin */
} hw_value;

hw_value hw_value_root(const hw_document *document);

/* Empty for a list or a map. */
const char *hw_value_text(const hw_value *value);

static inline bool hw_value_is_list_of(const hw_value *value, uint32_t count) {
    return value->node->kind == HW_NODE_LIST && value->node->child_count == count;
}

/* Visit a list's items, or a map's own members: start with a zeroed child, and go on while they
 * return true. A key that is not text is empty. */
bool hw_value_next_item(const hw_value *list, hw_value *item);
bool hw_value_next_member(const hw_value *map, hw_value *member, const char **key);

/* Looks through merge keys too. `member` may be NULL. False if `map` is not a map. */
bool hw_value_find(const hw_value *map, const char *key, hw_value *member);

hw_status hw_value_fail(const hw_value *value, hw_error *error, hw_status status,
                        const char *format, ...) __attribute__((format(printf, 4, 5)));

/* Says "expected <what>, got <the value>". */
hw_status hw_value_expected(const hw_value *value, hw_error *error, const char *what);

/* Repeats the world's refusal at the key below `value` that its field names, or as near to it as
 * the text goes. */
hw_status hw_value_blame(const hw_value *value, const hw_error *refusal, hw_error *error);

#endif
