#include "queue.h"

#include <stdlib.h>
#include <string.h>

#define SMALL ((size_t)256)
#define LARGE ((size_t)128 * 1024)

static bool move_to(hw_queue *queue, size_t capacity) {
    uint8_t *block = capacity == queue->capacity ? queue->block : malloc(capacity);
    if (!block) return false;
    if (queue->block) memmove(block, queue->block + queue->start, queue->size);
    if (block != queue->block) free(queue->block);
    *queue = (hw_queue){block, 0, queue->size, capacity};
    return true;
}

uint8_t *hw_queue_extend(hw_queue *queue, size_t size) {
    if (size > SIZE_MAX / 4 - queue->size) return NULL;
    size_t needed = queue->size + size;
    if (!queue->block || queue->start + needed > queue->capacity) {
        /* Spare room keeps the cost of moving constant for each byte. */
        bool roomy = queue->block && needed + needed / 4 <= queue->capacity;
        if (!move_to(queue, roomy ? queue->capacity : needed + needed / 2 + SMALL)) return NULL;
    }
    queue->size = needed;
    return queue->block + queue->start + needed - size;
}

bool hw_queue_push(hw_queue *queue, const void *bytes, size_t size) {
    uint8_t *room = hw_queue_extend(queue, size);
    if (room && size) memcpy(room, bytes, size);
    return room != NULL;
}

void hw_queue_drop(hw_queue *queue, size_t size) {
    queue->size -= size;
    queue->start = queue->size ? queue->start + size : 0;
    if (queue->capacity > LARGE && queue->size < LARGE / 4) move_to(queue, LARGE / 2);
}

void hw_queue_free(hw_queue *queue) {
    free(queue->block);
    *queue = (hw_queue){0};
}
