#include "scene/name_index.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

typedef struct hw_name_slot {
    uint32_t name; /* an offset into the document's text, which moves; 0 in an empty slot */
    uint32_t kind, number;
} hw_name_slot;

/* The slot that has the name, or else the empty one that would get it. */
static hw_name_slot *slot_for(const hw_name_index *index, const hw_document *document,
                              uint32_t kind, const char *name) {
    for (uint64_t place = hw_hash_finish(hw_hash_bytes(kind, name, strlen(name)));; place++) {
        hw_name_slot *slot = &index->slots[place & (index->capacity - 1)];
        if (slot->name == 0) return slot;
        if (slot->kind == kind && strcmp(document->text + slot->name, name) == 0) return slot;
    }
}

static bool grow(hw_name_index *index, const hw_document *document) {
    hw_name_index grown = *index;
    grown.capacity = index->capacity > 0 ? 2 * index->capacity : FIRST_CAPACITY;
    grown.slots = hw_allocate(&document->allocator, grown.capacity, sizeof *grown.slots);
    if (grown.slots == NULL) return false;
    for (uint32_t i = 0; i < index->capacity; i++) {
        hw_name_slot slot = index->slots[i];
        if (slot.name != 0)
            *slot_for(&grown, document, slot.kind, document->text + slot.name) = slot;
    }
    hw_name_index_free(index, document);
    *index = grown;
    return true;
}

bool hw_name_index_find(const hw_name_index *index, const hw_document *document, uint32_t kind,
                        const char *name, uint32_t *number) {
    if (index->count == 0) return false;
    const hw_name_slot *slot = slot_for(index, document, kind, name);
    *number = slot->number;
    return slot->name != 0;
}

bool hw_name_index_set(hw_name_index *index, const hw_document *document, uint32_t kind,
                       const char *name, uint32_t number) {
    if (2 * index->count >= index->capacity && !grow(index, document)) return false;
    hw_name_slot *slot = slot_for(index, document, kind, name);
    index->count += slot->name == 0;
    *slot = (hw_name_slot){(uint32_t)(name - document->text), kind, number};
    return true;
}

void hw_name_index_free(hw_name_index *index, const hw_document *document) {
    hw_release(&document->allocator, index->slots);
}
