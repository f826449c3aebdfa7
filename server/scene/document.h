/* YAML text as a tree of bounded size and depth, in which every node knows its place. */
#ifndef HAWSER_SCENE_DOCUMENT_H
#define HAWSER_SCENE_DOCUMENT_H

#include <hawser/scene.h>

typedef enum hw_node_kind { HW_NODE_NULL, HW_NODE_TEXT, HW_NODE_LIST, HW_NODE_MAP } hw_node_kind;

/* Both count from 1; a column counts characters. */
typedef struct hw_mark {
    uint32_t line, column;
} hw_mark;

/* Links are indices, and 0 is none. An alias is a copy of a node that shares its children. */
typedef struct hw_node {
    hw_node_kind kind;
    hw_mark mark;
    uint32_t text;        /* offset into the document's text */
    uint32_t first_child; /* a map's children are key, value, key, value */
    uint32_t child_count;
    uint32_t next_sibling;
    bool is_anchored;
} hw_node;

typedef struct hw_document {
    hw_allocator allocator;
    char name[160]; /* printable */
    hw_node *nodes; /* nodes[1] is the root */
    char *text;
    uint32_t node_count, node_capacity, text_size, text_capacity;
    bool is_empty; /* and that is why it failed to parse */
} hw_document;

/* Free the document whether or not this succeeds. */
hw_status hw_document_parse(hw_document *document, const hw_scene_def *def, hw_error *error);
void hw_document_free(hw_document *document);

/* Puts "name:line:column: key: " before the message. `key` may be empty. */
hw_status hw_document_fail(const hw_document *document, hw_mark mark, const char *key,
                           hw_status status, const char *message, hw_error *error);

#endif
