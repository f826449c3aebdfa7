/* The server's reliable messages, and the queues in which events and results wait for the game. */
#include "state.h"

#include <math.h>
#include <string.h>

#define MAX_MESSAGE_BYTES ((size_t)1 << 16)
#define MAX_CHECKPOINT_BYTES ((size_t)INT32_MAX)
#define MAX_WAITING 4096 /* of events, and of results */
#define MAX_FRAMES 32
#define SPARE_FRAMES 4

static void accept_welcome(hwc_client *client, const hawser_Welcome *welcome) {
    if (welcome->protocol_version != HW_PROTOCOL_VERSION) {
        hwc_end(client, HWC_REFUSED, "the server speaks another protocol version");
        return;
    }
    if (!(welcome->tick_rate > 0 && welcome->tick_rate <= 1e6 && welcome->snapshot_rate > 0)) {
        hwc_end(client, HWC_FAILED, "the server gave an impossible rate");
        return;
    }
    memcpy(client->info.world, welcome->world, HWC_MAX_NAME);
    client->info.tick_rate = welcome->tick_rate;
    client->info.snapshot_rate = welcome->snapshot_rate;
    client->info.simulation_version = welcome->simulation_version;
    client->info.live = welcome->live;
    /* The delay's worth, one on each side of it, and two for snapshots that come early. */
    double held = fmin(ceil(client->def.delay * welcome->snapshot_rate), MAX_FRAMES - SPARE_FRAMES);
    client->frame_count = (uint32_t)held + SPARE_FRAMES;
    client->def.delay = fmin(client->def.delay, held / welcome->snapshot_rate);
    client->state = HWC_CONNECTED;
    client->error.message[0] = '\0';
}

/* The oldest gives way, so a game that never looks costs a bounded amount. */
static void keep(hw_queue *queue, const void *item, size_t size, uint64_t *missed) {
    if (queue->size >= MAX_WAITING * size) {
        hw_queue_drop(queue, size);
        ++*missed;
    }
    if (!hw_queue_push(queue, item, size)) ++*missed;
}

static bool take(hw_queue *queue, size_t item_size, void *out, size_t size) {
    if (queue->size == 0) return false;
    hwc_copy_out(out, size, hw_queue_front(queue), item_size);
    hw_queue_drop(queue, item_size);
    return true;
}

bool hwc_next_event_sized(hwc_client *client, hwc_event *event, size_t size) {
    return take(&client->events, sizeof *event, event, size);
}

bool hwc_next_result_sized(hwc_client *client, hwc_result *result, size_t size) {
    return take(&client->results, sizeof *result, result, size);
}

static void accept_event(hwc_client *client, const hawser_Event *message) {
    client->info.missed_events += message->missed;
    if (message->type == 0) return;
    hwc_event event = {.type = message->type,
                       .tick = message->tick,
                       .rope = {message->rope.index, message->rope.generation},
                       .collider = {message->collider.index, message->collider.generation}};
    memcpy(event.rope_name, message->rope_name, strnlen(message->rope_name, HWC_MAX_NAME));
    memcpy(event.collider_name, message->collider_name,
           strnlen(message->collider_name, HWC_MAX_NAME));
    keep(&client->events, &event, sizeof event, &client->info.missed_events);
}

static void accept_result(hwc_client *client, const hawser_Result *message) {
    hwc_result result = {
        .status = (hwc_status)message->status, .request = message->id, .tick = message->tick};
    memcpy(result.reason, message->reason, strnlen(message->reason, sizeof result.reason - 1));
    keep(&client->results, &result, sizeof result, &client->info.missed_results);
}

static void accept_message(hwc_client *client, const uint8_t *bytes, size_t size) {
    hw_bytes state, commands;
    hawser_ServerMessage message = {.checkpoint.state = hw_bytes_reader(&state),
                                    .step.commands = hw_bytes_reader(&commands)};
    if (!hw_message_decode(hawser_ServerMessage_fields, &message, bytes, size))
        hwc_end(client, HWC_FAILED, "the server sent a message that cannot be decoded");
    else if (client->state == HWC_CONNECTING)
        accept_welcome(client, &message.welcome);
    else if (message.has_roster)
        hwc_accept_roster(client, &message.roster);
    else if (message.has_rest)
        hwc_accept_rest(client, &message.rest);
    else if (message.has_triangles)
        hwc_accept_triangles(client, &message.triangles);
    else if (message.has_result)
        accept_result(client, &message.result);
    else if (message.has_event)
        accept_event(client, &message.event);
    else if (message.has_checkpoint)
        hwc_accept_step(client, message.checkpoint.tick, message.checkpoint.hash, state, true);
    else if (message.has_step)
        hwc_accept_step(client, message.step.tick, message.step.hash, commands, false);
}

void hwc_read_messages(hwc_client *client) {
    size_t limit = client->following.ever_enabled ? MAX_CHECKPOINT_BYTES : MAX_MESSAGE_BYTES;
    while (client->state <= HWC_CONNECTED) {
        const uint8_t *bytes;
        size_t size;
        hw_read read = hw_reliable_read(&client->channel, limit, &bytes, &size);
        if (read == HW_READ_TOO_LARGE)
            hwc_end(client, HWC_FAILED, "the server sent a message that is too large to hold");
        if (read != HW_READ_MESSAGE) return;
        accept_message(client, bytes, size);
    }
}
