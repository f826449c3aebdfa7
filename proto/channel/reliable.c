#include "reliable.h"
#include "proto/netcode/wire.h"

#include <pb_encode.h>
#include <stdlib.h>

#define LENGTH_BYTES 4
#define FIRST_TIMEOUT (200 * HW_MILLISECOND)
#define ACK_DELAY (50 * HW_MILLISECOND) /* what the other end's frame or tick may add */
#define MAX_DOUBLINGS 2

void hw_reliable_free(hw_reliable *channel) {
    for (int index = 0; index < HW_WINDOW; index++) free(channel->held[index]);
    hw_queue_free(&channel->outbox);
    hw_queue_free(&channel->inbox);
    *channel = (hw_reliable){0};
}

uint8_t *hw_reliable_reserve(hw_reliable *channel, size_t size) {
    if (size > UINT32_MAX - LENGTH_BYTES) return NULL;
    uint8_t *room = hw_queue_extend(&channel->outbox, LENGTH_BYTES + size);
    if (room) hw_wire_put(&room, size, LENGTH_BYTES);
    return room;
}

bool hw_reliable_write(hw_reliable *channel, const pb_msgdesc_t *fields, const void *message) {
    size_t size;
    if (!pb_get_encoded_size(&size, fields, message)) return false;
    uint8_t *room = hw_reliable_reserve(channel, size);
    if (!room) return false;
    pb_ostream_t stream = pb_ostream_from_buffer(room, size);
    if (pb_encode(&stream, fields, message)) return true;
    channel->outbox.size -= LENGTH_BYTES + size;
    return false;
}

static bool is_overdue(const hw_reliable *channel, const hw_flight *flight, hw_time now) {
    if (channel->is_lossless) return false;
    hw_time timeout = channel->round_trip ? channel->round_trip * 3 / 2 + ACK_DELAY : FIRST_TIMEOUT;
    int doublings = flight->tries / 2 < MAX_DOUBLINGS ? flight->tries / 2 : MAX_DOUBLINGS;
    return now - flight->sent_at >= timeout << doublings;
}

/* The oldest is repeated even if it arrived, in case word that the window moved was lost. */
static bool choose_chunk(hw_reliable *channel, hw_time now, uint64_t *number) {
    for (*number = channel->oldest; *number < channel->fresh; ++*number) {
        const hw_flight *flight = &channel->flights[*number % HW_WINDOW];
        bool wanted = !flight->arrived || *number == channel->oldest;
        if (wanted && is_overdue(channel, flight, now)) return true;
    }
    uint64_t waiting = hw_reliable_end(channel) - channel->cut;
    if (waiting == 0 || channel->fresh - channel->oldest == HW_WINDOW) return false;
    uint64_t most = pb_membersize(hawser_Chunk_data_t, bytes);
    uint16_t size = (uint16_t)(waiting < most ? waiting : most);
    channel->flights[channel->fresh++ % HW_WINDOW] =
        (hw_flight){.offset = channel->cut, .size = size};
    channel->cut += size;
    return true;
}

static hawser_Ack current_ack(const hw_reliable *channel) {
    hawser_Ack ack = {.expected = channel->expected};
    for (uint64_t ahead = 0; ahead < HW_WINDOW; ahead++)
        if (channel->held[(channel->expected + ahead) % HW_WINDOW])
            ack.held |= (uint64_t)1 << ahead;
    return ack;
}

bool hw_reliable_fill_ack(hw_reliable *channel, hawser_Packet *packet) {
    packet->has_ack = channel->owes_ack;
    if (packet->has_ack) packet->ack = current_ack(channel);
    channel->owes_ack = false;
    return packet->has_ack;
}

bool hw_reliable_fill(hw_reliable *channel, hw_time now, hawser_Packet *packet) {
    packet->has_chunk = choose_chunk(channel, now, &packet->chunk.number);
    if (packet->has_chunk) {
        hw_flight *flight = &channel->flights[packet->chunk.number % HW_WINDOW];
        const uint8_t *front = hw_queue_front(&channel->outbox);
        memcpy(packet->chunk.data.bytes, front + (flight->offset - channel->acknowledged),
               flight->size);
        packet->chunk.data.size = flight->size;
        flight->sent_at = now;
        if (flight->tries < UINT16_MAX) flight->tries++;
        channel->owes_ack = true;
    }
    return hw_reliable_fill_ack(channel, packet);
}

static void note_arrival(hw_reliable *channel, hw_flight *flight, hw_time now) {
    /* Only a chunk that was sent once tells the time. A stall must not pass for a slow path. */
    if (!flight->arrived && flight->tries == 1) {
        hw_time sample = now - flight->sent_at < HW_SECOND ? now - flight->sent_at : HW_SECOND;
        channel->round_trip += channel->round_trip ? (sample - channel->round_trip) / 8 : sample;
    }
    flight->arrived = true;
}

static void accept_ack(hw_reliable *channel, const hawser_Ack *ack, hw_time now) {
    for (uint64_t number = channel->oldest; number < channel->fresh; number++) {
        uint64_t ahead = number - ack->expected;
        if (number < ack->expected || (ahead < HW_WINDOW && ack->held >> ahead & 1))
            note_arrival(channel, &channel->flights[number % HW_WINDOW], now);
    }
    for (; channel->oldest < ack->expected; channel->oldest++) {
        size_t size = channel->flights[channel->oldest % HW_WINDOW].size;
        hw_queue_drop(&channel->outbox, size);
        channel->acknowledged += size;
    }
}

static void accept_chunk(hw_reliable *channel, const hawser_Chunk *chunk) {
    hawser_Chunk **place = &channel->held[chunk->number % HW_WINDOW];
    channel->owes_ack = true;
    if (chunk->number < channel->expected || *place) return;
    *place = malloc(sizeof *chunk); /* without memory, the chunk is as good as lost */
    if (*place) **place = *chunk;
}

bool hw_reliable_accept(hw_reliable *channel, hw_time now, const hawser_Packet *packet) {
    if (packet->has_ack && packet->ack.expected > channel->fresh) return false;
    if (packet->has_chunk && packet->chunk.number >= channel->expected + HW_WINDOW) return false;
    if (packet->has_ack) accept_ack(channel, &packet->ack, now);
    if (packet->has_chunk) accept_chunk(channel, &packet->chunk);
    return true;
}

hw_read hw_reliable_read(hw_reliable *channel, size_t limit, const uint8_t **bytes, size_t *size) {
    hw_queue *inbox = &channel->inbox;
    hw_queue_drop(inbox, channel->lent);
    channel->lent = 0;
    for (;;) {
        if (inbox->size >= LENGTH_BYTES) {
            *bytes = hw_queue_front(inbox);
            *size = (size_t)hw_wire_get(bytes, LENGTH_BYTES);
            if (*size > limit) return HW_READ_TOO_LARGE;
            if (inbox->size - LENGTH_BYTES >= *size) break;
        }
        hawser_Chunk **next = &channel->held[channel->expected % HW_WINDOW];
        if (!*next) return HW_READ_NOTHING;
        if (!hw_queue_push(inbox, (*next)->data.bytes, (*next)->data.size))
            return HW_READ_NO_MEMORY;
        free(*next);
        *next = NULL;
        channel->expected++;
        channel->owes_ack = true;
    }
    channel->lent = LENGTH_BYTES + *size;
    return HW_READ_MESSAGE;
}
