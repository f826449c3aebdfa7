/* Finding a number by a name in a document, in constant time. */
#ifndef HAWSER_SCENE_NAME_INDEX_H
#define HAWSER_SCENE_NAME_INDEX_H

#include "scene/document.h"

/* Starts zeroed. Names of different kinds never meet. */
typedef struct hw_name_index {
    struct hw_name_slot *slots;
    uint32_t count, capacity;
} hw_name_index;

bool hw_name_index_find(const hw_name_index *index, const hw_document *document, uint32_t kind,
                        const char *name, uint32_t *number);

/* Gives a name, which must lie in the document's text, a new number. False without memory. */
bool hw_name_index_set(hw_name_index *index, const hw_document *document, uint32_t kind,
                       const char *name, uint32_t number);

void hw_name_index_free(hw_name_index *index, const hw_document *document);

#endif
