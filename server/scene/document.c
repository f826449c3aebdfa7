#include "scene/document.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/name_index.h"
#include "scene/syntax.h"
#include "scene/tidy.h"
#include "scene/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 4096, MAX_ANCHORS = 100000, MAX_TAG_DIRECTIVES = 100 };

/* How much a reader would visit below a node, with aliases expanded. */
typedef struct extent {
    uint32_t values, depth;
} extent;

typedef struct anchor {
    uint32_t node;
    extent extent; /* zero until its node has ended */
} anchor;

typedef struct open_node {
    uint32_t node, last_child;
    uint32_t anchor; /* an index plus one */
    uint32_t values_before, child_depth;
} open_node;

typedef struct builder {
    hw_document *document;
    hw_error *error;
    hw_mark mark;                           /* of the event in hand */
    open_node open[HW_MAX_SCENE_DEPTH + 2]; /* open[0] holds the root */
    uint32_t depth, values;
    anchor *anchors;
    uint32_t anchor_count, anchor_capacity;
    hw_name_index anchor_names; /* each gives the latest of that name */
} builder;

hw_status hw_document_fail(const hw_document *document, hw_mark mark, const char *key,
                           hw_status status, const char *message, hw_error *error) {
    if (error == NULL) return status;
    hw_fail(error, status, key, "%s:%" PRIu32 ":%" PRIu32 ": %s%s", document->name, mark.line,
            mark.column, key, *key != '\0' ? ": " : "");
    size_t used = strlen(error->message);
    hw_printable(message, error->message + used, sizeof error->message - used);
    return status;
}

static hw_status fail(const builder *self, const char *message) {
    return hw_document_fail(self->document, self->mark, "", HW_INVALID, message, self->error);
}

static hw_status fail_limit(const builder *self, int limit, const char *what) {
    char message[128];
    (void)snprintf(message, sizeof message, "expected at most %d %s", limit, what);
    return hw_document_fail(self->document, self->mark, "", HW_LIMIT, message, self->error);
}

static hw_status store_text(builder *self, const yaml_char_t *text, size_t size, uint32_t *offset) {
    hw_document *document = self->document;
    if (size > MAX_TEXT_BYTES) return fail_limit(self, MAX_TEXT_BYTES, "bytes in a key or value");
    if (memchr(text, 0, size) != NULL) return fail(self, "expected text with no zero character");
    if (!hw_reserve(&document->allocator, &document->text, &document->text_capacity,
                    document->text_size + size + 1, 1)) {
        return hw_fail_memory(self->error);
    }
    *offset = document->text_size;
    memcpy(document->text + *offset, text, size + 1);
    document->text_size += (uint32_t)size + 1;
    return HW_OK;
}

static hw_status add_anchor(builder *self, const yaml_char_t *name, open_node *opened) {
    const hw_document *document = self->document;
    if (self->anchor_count == MAX_ANCHORS) return fail_limit(self, MAX_ANCHORS, "anchors");
    uint32_t text = 0;
    HW_TRY(store_text(self, name, strlen((const char *)name), &text));
    if (!hw_reserve(&document->allocator, &self->anchors, &self->anchor_capacity,
                    self->anchor_count + 1, sizeof(anchor)) ||
        !hw_name_index_set(&self->anchor_names, document, 0, document->text + text,
                           self->anchor_count)) {
        return hw_fail_memory(self->error);
    }
    self->anchors[self->anchor_count++] = (anchor){.node = opened->node};
    opened->anchor = self->anchor_count;
    return HW_OK;
}

static hw_status begin_node(builder *self, hw_node node, extent size, const yaml_char_t *name) {
    hw_document *document = self->document;
    if (self->depth + size.depth > HW_MAX_SCENE_DEPTH) {
        return fail_limit(self, HW_MAX_SCENE_DEPTH, "levels of nesting");
    }
    if (self->values + size.values > HW_MAX_SCENE_VALUES) {
        return fail_limit(self, HW_MAX_SCENE_VALUES, "values, with aliases expanded");
    }
    if (!hw_reserve(&document->allocator, &document->nodes, &document->node_capacity,
                    document->node_count + 1, sizeof node)) {
        return hw_fail_memory(self->error);
    }
    uint32_t index = document->node_count++;
    node.mark = self->mark;
    node.next_sibling = 0;
    node.is_anchored = name != NULL;
    document->nodes[index] = node;

    open_node *parent = &self->open[self->depth];
    if (parent->last_child == 0) {
        document->nodes[parent->node].first_child = index;
    } else {
        document->nodes[parent->last_child].next_sibling = index;
    }
    document->nodes[parent->node].child_count++;
    parent->last_child = index;

    open_node *opened = &self->open[++self->depth];
    *opened =
        (open_node){.node = index, .values_before = self->values, .child_depth = size.depth - 1};
    self->values += size.values;
    return name != NULL ? add_anchor(self, name, opened) : HW_OK;
}

static hw_status end_node(builder *self) {
    const open_node *ended = &self->open[self->depth--];
    extent size = {self->values - ended->values_before, ended->child_depth + 1};
    if (ended->anchor != 0) self->anchors[ended->anchor - 1].extent = size;
    open_node *parent = &self->open[self->depth];
    if (parent->child_depth < size.depth) parent->child_depth = size.depth;
    return HW_OK;
}

static hw_status add_alias(builder *self, const yaml_char_t *name) {
    uint32_t index = 0;
    if (self->anchors != NULL &&
        hw_name_index_find(&self->anchor_names, self->document, 0, (const char *)name, &index)) {
        const anchor *found = &self->anchors[index];
        if (found->extent.values == 0)
            return fail(self, "an alias cannot be inside its own anchor");
        HW_TRY(begin_node(self, self->document->nodes[found->node], found->extent, NULL));
        return end_node(self);
    }
    char message[192];
    (void)snprintf(message, sizeof message, "expected the anchor &%.64s before this alias", name);
    return fail(self, message);
}

static bool is_null(const yaml_event_t *event) {
    static const char *const spellings[] = {"", "~", "null", "Null", "NULL"};
    if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE) return false;
    for (size_t i = 0; i < HW_COUNT_OF(spellings); i++) {
        if (strcmp((const char *)event->data.scalar.value, spellings[i]) == 0) return true;
    }
    return false;
}

static hw_status add_scalar(builder *self, const yaml_event_t *event) {
    hw_node node = {.kind = is_null(event) ? HW_NODE_NULL : HW_NODE_TEXT};
    if (node.kind == HW_NODE_NULL && self->depth == 0) return HW_OK; /* a stray "---" */
    HW_TRY(store_text(self, event->data.scalar.value, event->data.scalar.length, &node.text));
    HW_TRY(begin_node(self, node, (extent){1, 1}, event->data.scalar.anchor));
    return end_node(self);
}

static hw_status take_event(builder *self, const yaml_event_t *event) {
    const extent single = {1, 1};
    self->mark = hw_syntax_mark(event->start_mark);
    switch (event->type) {
    case YAML_SCALAR_EVENT: return add_scalar(self, event);
    case YAML_ALIAS_EVENT: return add_alias(self, event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return begin_node(self, (hw_node){.kind = HW_NODE_LIST}, single,
                          event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return begin_node(self, (hw_node){.kind = HW_NODE_MAP}, single,
                          event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: return end_node(self);
    default: return HW_OK;
    }
}

static hw_status take_events(builder *self, yaml_parser_t *parser, const hw_text *text) {
    for (bool ended = false; !ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            return hw_syntax_fail(self->document, parser, text, self->error);
        }
        ended = event.type == YAML_STREAM_END_EVENT;
        hw_status status = take_event(self, &event);
        yaml_event_delete(&event);
        HW_TRY(status);
        if (self->document->nodes[0].child_count > 1) {
            return fail(self, "expected one YAML document, got a second after \"---\"");
        }
    }
    self->mark = (hw_mark){1, 1};
    self->document->is_empty = self->values == 0;
    if (self->values == 0) return fail(self, "the scene is empty; expected a key such as ropes");
    return HW_OK;
}

/* The end of a long path says the most. */
static void set_name(hw_document *document, const char *name) {
    size_t length = strlen(name), room = sizeof document->name - sizeof "...", used = 0;
    if (length > room) {
        name += length - room;
        while (hw_utf8_length(name) == 0) name++;
        used = (size_t)snprintf(document->name, sizeof document->name, "...");
    }
    hw_printable(name, document->name + used, sizeof document->name - used);
}

static hw_status parse_text(builder *self, const hw_text *text) {
    hw_document *document = self->document;
    if (hw_syntax_count_tag_directives(text) > MAX_TAG_DIRECTIVES) {
        return fail_limit(self, MAX_TAG_DIRECTIVES, "%TAG directives");
    }
    if (!hw_reserve(&document->allocator, &document->nodes, &document->node_capacity, 1,
                    sizeof(hw_node))) {
        return hw_fail_memory(self->error);
    }
    uint32_t empty_text = 0; /* at offset 0, for the nodes that have none */
    HW_TRY(store_text(self, (const yaml_char_t *)"", 0, &empty_text));

    yaml_parser_t parser;
    if (!hw_syntax_open(&parser, text)) return hw_fail_memory(self->error);
    hw_status status = take_events(self, &parser, text);
    yaml_parser_delete(&parser);
    return status;
}

hw_status hw_document_parse(hw_document *document, const hw_scene_def *def, hw_error *error) {
    *document = (hw_document){.allocator = def->allocator, .node_count = 1};
    set_name(document, def->name != NULL ? def->name : "scene");
    builder self = {.document = document, .error = error, .mark = {1, 1}};
    if (def->text_size > HW_MAX_SCENE_BYTES) return fail_limit(&self, HW_MAX_SCENE_BYTES, "bytes");

    hw_text text;
    bool is_ready = hw_text_decode(def->text, def->text_size, &def->allocator, &text) &&
                    hw_text_tidy(&text, &def->allocator);
    hw_status status = is_ready ? parse_text(&self, &text) : hw_fail_memory(error);
    hw_name_index_free(&self.anchor_names, document);
    hw_release(&def->allocator, text.copy);
    hw_release(&def->allocator, self.anchors);
    return status;
}

void hw_document_free(hw_document *document) {
    hw_release(&document->allocator, document->nodes);
    hw_release(&document->allocator, document->text);
}
