/* The server's reliable messages, and the queues in which events and results wait for the game. */
#include "state.h"

#include <string.h>

#define MAX_MESSAGE_BYTES ((size_t)1 << 16)
#define MAX_CHECKPOINT_BYTES ((size_t)INT32_MAX)
#define MAX_WAITING 4096 /* of events, and of results */

/* Frames beyond the delay's worth: one on each side of it, and two for snapshots that come early.
 */
#define SPARE_FRAMES 4

static void accept_granted(hwc_client *client, const hawser_Wishes *granted) {
    if (!(granted->snapshot_rate > 0)) {
        hwc_end(client, HWC_FAILED, "the server gave an impossible rate");
        return;
    }
    client->info.snapshot_rate = granted->snapshot_rate;
    client->info.granted = (hwc_wishes){.radius = granted->radius,
                                        .budget = granted->budget,
                                        .snapshot_rate = granted->snapshot_rate,
                                        .precision = granted->precision,
                                        .tension = granted->tension,
                                        .grabs = granted->grabs,
                                        .contacts = granted->contacts};
    double interval = 1 / granted->snapshot_rate, kept = (HWC_MAX_FRAMES - SPARE_FRAMES) * interval;
    client->timeline.least_delay = fmin(client->def.delay, kept);
    client->timeline.most_delay = fmin(client->def.max_delay, kept);
}

static void accept_welcome(hwc_client *client, const hawser_Welcome *welcome) {
    if (welcome->protocol_version != HW_PROTOCOL_VERSION) {
        hwc_end(client, HWC_REFUSED, "the server speaks another protocol version");
        return;
    }
    if (!(welcome->tick_rate > 0 && welcome->tick_rate <= 1e6)) {
        hwc_end(client, HWC_FAILED, "the server gave an impossible rate");
        return;
    }
    hwc_info *info = &client->info;
    memcpy(info->world, welcome->world, HWC_MAX_NAME);
    info->tick_rate = welcome->tick_rate;
    info->simulation_version = welcome->simulation_version;
    info->live = welcome->live;
    info->role = (hwc_role)welcome->role;
    info->client_id = welcome->client_id;
    info->gravity = hwc_vector_in(welcome->gravity);
    info->reach = welcome->limits.reach;
    info->max_force = welcome->limits.max_force;
    info->max_speed = welcome->limits.max_speed;
    info->hands = welcome->limits.hands;
    client->connection.visit = welcome->visit;
    client->state = HWC_CONNECTED;
    client->error.message[0] = '\0';
    accept_granted(client, &welcome->granted);
}

static void accept_mark(hwc_client *client, const hawser_ListMark *mark) {
    if (!mark->whole) {
        hwc_free_things(&client->things);
        client->arrivals.exists = client->timeline.started = false;
        client->arrivals.thinned_at = 0;
        client->jumps = (hwc_jumps){0};
        hwc_hands_let_go(client);
        client->overdue_events = client->events.size / sizeof(hwc_event);
        for (uint32_t slot = 0; slot < client->drag_slots; slot++)
            client->drags[slot].pulls = (hwc_pulls){0};
    }
    client->things.epoch = mark->epoch;
    client->things.is_whole = mark->whole;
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

static bool is_event_due(const hwc_client *client) {
    if (client->overdue_events > 0 || client->def.newest_only || client->state > HWC_CONNECTED)
        return true;
    hwc_event event;
    memcpy(&event, hw_queue_front(&client->events), sizeof event);
    return client->timeline.started &&
           client->info.time * client->info.tick_rate > (double)event.tick;
}

bool hwc_next_event_sized(hwc_client *client, hwc_event *event, size_t size) {
    if (client->events.size == 0 || !is_event_due(client)) return false;
    client->overdue_events -= client->overdue_events > 0;
    return take(&client->events, sizeof *event, event, size);
}

bool hwc_next_result_sized(hwc_client *client, hwc_result *result, size_t size) {
    return take(&client->results, sizeof *result, result, size);
}

hwc_object hwc_object_in(const hawser_ShownObject *shown) {
    hwc_object object = {.id = {(uint32_t)shown->kind, shown->index, shown->generation}};
    memcpy(object.name, shown->name, strnlen(shown->name, HWC_MAX_NAME));
    return object;
}

static void accept_event(hwc_client *client, const hawser_ShownEvent *shown) {
    hwc_event event = {.type = shown->type,
                       .tick = shown->tick,
                       .subject = hwc_object_in(&shown->subject),
                       .other = hwc_object_in(&shown->other),
                       .distance = shown->distance,
                       .point = hwc_vector_in(shown->point),
                       .normal = hwc_vector_in(shown->normal),
                       .force = shown->force};
    hwc_hands_note_event(client, &event);
    hwc_jumps_note_event(client, &event);
    keep(&client->events, &event, sizeof event, &client->info.missed_events);
}

void hwc_keep_result(hwc_client *client, const hwc_result *result) {
    if (result->request != 0) client->last_result = result->request;
    hwc_hands_note_result(client, result);
    keep(&client->results, result, sizeof *result, &client->info.missed_results);
}

static void accept_result(hwc_client *client, const hawser_Result *message) {
    hwc_result result = {.status = (hwc_status)message->status,
                         .request = message->id,
                         .tick = message->tick,
                         .created = hwc_object_in(&message->created).id};
    memcpy(result.reason, message->reason, strnlen(message->reason, sizeof result.reason - 1));
    hwc_keep_result(client, &result);
}

static void accept_message(hwc_client *client, const uint8_t *bytes, size_t size) {
    hw_bytes state, commands, records[HW_RECORD_KINDS];
    hawser_ServerMessage message = {.checkpoint.state = hw_bytes_reader(&state),
                                    .step.commands = hw_bytes_reader(&commands)};
    hw_snapshot_read_into(&message.rest, records);
    if (!hw_message_decode(hawser_ServerMessage_fields, &message, bytes, size))
        hwc_end(client, HWC_FAILED, "the server sent a message that cannot be decoded");
    else if (client->state == HWC_CONNECTING)
        accept_welcome(client, &message.welcome);
    else if (message.has_listing)
        hwc_accept_listing(client, &message.listing);
    else if (message.has_rest && !hwc_accept_records(client, &message.rest, records, true))
        hwc_end(client, HWC_FAILED, "the server sent an impossible resting place");
    else if (message.has_mark)
        accept_mark(client, &message.mark);
    else if (message.has_granted)
        accept_granted(client, &message.granted);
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
    else
        client->info.missed_events += message.missed_events;
}

void hwc_read_messages(hwc_client *client) {
    size_t limit = client->following.ever_enabled ? MAX_CHECKPOINT_BYTES : MAX_MESSAGE_BYTES;
    while (client->state <= HWC_CONNECTED) {
        const uint8_t *bytes;
        size_t size;
        hw_read read = hw_reliable_read(&client->channel, limit, &bytes, &size);
        if (read == HW_READ_TOO_LARGE)
            hwc_end(client, HWC_FAILED, "the server sent a message that is too large to hold");
        if (read == HW_READ_NO_MEMORY) hwc_end(client, HWC_FAILED, "out of memory");
        if (read != HW_READ_MESSAGE) return;
        accept_message(client, bytes, size);
    }
}
