/* A first-in, first-out queue of bytes that stay contiguous. Its owner keeps it within a bound. */
#ifndef HAWSER_PROTO_CHANNEL_QUEUE_H
#define HAWSER_PROTO_CHANNEL_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is empty. */
typedef struct hw_queue {
    uint8_t *block;
    size_t start, size, capacity;
} hw_queue;

/* Adds room for `size` bytes at the back, or returns NULL. It may move the contents. */
uint8_t *hw_queue_extend(hw_queue *queue, size_t size);
bool hw_queue_push(hw_queue *queue, const void *bytes, size_t size);

/* Takes from the front. A large queue gives its memory back once it is nearly empty. */
void hw_queue_drop(hw_queue *queue, size_t size);
void hw_queue_free(hw_queue *queue);

/* NULL if the queue is empty. */
static inline uint8_t *hw_queue_front(const hw_queue *queue) {
    return queue->size > 0 ? queue->block + queue->start : NULL;
}

#endif
