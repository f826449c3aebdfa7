/* Runs of bytes, growing buffers, and the protobuf lists that a recording keeps in them. */
#ifndef HAWSER_REPLAY_SLICE_H
#define HAWSER_REPLAY_SLICE_H

#include <hawser/types.h>
#include <pb.h>

/* NULL bytes mean absent, which is not the same as empty. */
typedef struct hw_slice {
    const uint8_t *bytes;
    size_t size;
} hw_slice;

/* Starts zeroed but for the allocator, which must outlive it. */
typedef struct hw_byte_buffer {
    const hw_allocator *allocator;
    uint8_t *bytes;
    uint32_t size, capacity;
} hw_byte_buffer;

bool hw_slice_equal(hw_slice first, hw_slice second);

/* Never absent. */
hw_slice hw_slice_of(const hw_byte_buffer *buffer);

/* Those that give a bool give false when memory runs out, and then keep the contents. */
bool hw_byte_buffer_make_room(hw_byte_buffer *buffer, size_t more);
bool hw_byte_buffer_set(hw_byte_buffer *buffer, hw_slice contents);
bool hw_byte_buffer_set_state(hw_byte_buffer *buffer, const hw_world *world);
void hw_byte_buffer_free(hw_byte_buffer *buffer);

/* Adds an item of `size` bytes to a RecordedList, and gives the place to write it, or NULL. */
uint8_t *hw_list_add(hw_byte_buffer *list, size_t size);
bool hw_list_add_message(hw_byte_buffer *list, const pb_msgdesc_t *fields, const void *message);

/* Takes the first item off a RecordedList. False if there is none, or it is malformed. */
bool hw_list_take(hw_slice *list, hw_slice *item);
bool hw_list_take_message(hw_slice *list, const pb_msgdesc_t *fields, void *message);

#endif
