/* A client's life, without I/O: packets and time in, packets out. */
#include "state.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_SETTING 1e6 /* s */

void hwc_def_init(hwc_def *def, size_t size) {
    hwc_def defaults = {.connect_timeout = 5,
                        .delay = 0.1,
                        .follow_lag = 10,
                        .role = HWC_HOST,
                        .max_delay = 0.5,
                        .resume_after = 1.5,
                        .resume_timeout = 30};
    hwc_copy_out(def, size, &defaults, sizeof defaults);
}

hwc_status hwc_read_def(const hwc_def *def, hwc_def *current, hwc_error *error) {
    *current = hwc_default();
    if (hwc_copy_in(current, sizeof *current, def)) return HWC_OK;
    return hwc_fail(error, HWC_INVALID, "a client's def must come from hwc_default()");
}

static hwc_status check_time(double value, const char *name, hwc_error *error) {
    if (value > 0 && value <= LONGEST_SETTING) return HWC_OK;
    return hwc_fail(error, HWC_INVALID, "%s must be above 0, and at most 1e6 s", name);
}

static hwc_status check_wishes(const hwc_wishes *wishes, hwc_error *error) {
    if (wishes->radius >= 0 && wishes->budget >= 0 && wishes->snapshot_rate >= 0 &&
        wishes->precision >= 0)
        return HWC_OK;
    return hwc_fail(error, HWC_INVALID,
                    "radius, budget, snapshot_rate and precision must each be 0 or more");
}

static hwc_status check_def(const hwc_def *def, hwc_error *error) {
    HWC_TRY(check_time(def->connect_timeout, "connect_timeout", error));
    HWC_TRY(check_time(def->follow_lag, "follow_lag", error));
    HWC_TRY(check_time(def->resume_after, "resume_after", error));
    HWC_TRY(check_time(def->resume_timeout, "resume_timeout", error));
    if (!(def->delay >= 0 && def->delay <= 10 && def->max_delay >= 0 && def->max_delay <= 10))
        return hwc_fail(error, HWC_INVALID, "delay and max_delay must be from 0 to 10 s");
    if (!def->token) return hwc_fail(error, HWC_INVALID, "a connect token is needed");
    return check_wishes(&def->wishes, error);
}

static hawser_Wishes wishes_out(const hwc_wishes *wishes) {
    return (hawser_Wishes){
        wishes->radius,  wishes->budget, wishes->snapshot_rate, wishes->precision,
        wishes->tension, wishes->grabs,  wishes->contacts,      true};
}

static hwc_status say_hello(hwc_client *client) {
    return hwc_send_message(client,
                            &(hawser_ClientMessage){.has_hello = true,
                                                    .hello = {HW_PROTOCOL_VERSION, true,
                                                              wishes_out(&client->def.wishes)}});
}

hwc_status hwc_create(const hwc_def *def, hwc_send send, void *user, int64_t now,
                      hwc_client **client, hwc_error *error) {
    hwc_def current;
    HWC_TRY(hwc_read_def(def, &current, error));
    HWC_TRY(check_def(&current, error));
    hwc_client *made = calloc(1, sizeof *made);
    if (!made) return hwc_fail(error, HWC_NO_MEMORY, "out of memory");
    made->def = current;
    made->connection.send = send;
    made->connection.link = user;
    made->started = made->now = made->updated = now;
    made->drawings = calloc(2, sizeof *made->drawings);
    hwc_status status = made->drawings && say_hello(made) == HWC_OK
                            ? hwc_connection_start(made, error)
                            : hwc_fail(error, HWC_NO_MEMORY, "out of memory");
    if (status == HWC_OK)
        *client = made;
    else
        hwc_destroy(made);
    return status;
}

void hwc_destroy(hwc_client *client) {
    if (!client) return;
    hwc_connection *connection = &client->connection;
    hwc_connection_close(connection);
    if (connection->close_link) connection->close_link(connection->link);
    hw_reliable_free(&client->channel);
    hwc_free_things(&client->things);
    hw_queue_free(&client->events);
    hw_queue_free(&client->results);
    hw_queue_free(&client->following.steps);
    for (int index = 0; client->drawings && index < 2; index++)
        free(client->drawings[index].points);
    free(client->drawings);
    free(client->drags);
    free(client);
}

/* What was drawn stays until the server lists its world again. */
void hwc_begin_anew(hwc_client *client) {
    client->state = HWC_CONNECTING;
    client->info.restarts++;
    hw_reliable_free(&client->channel);
    hawser_Receipt receipt = client->arrivals.receipt;
    receipt.newest = receipt.received = 0;
    client->arrivals = (hwc_arrivals){.receipt = receipt};
    client->things.is_whole = false;
    memset(client->hands, 0, sizeof client->hands);
    for (uint32_t slot = 0; slot < client->drag_slots; slot++) client->drags[slot] = (hwc_drag){0};
    while (client->last_result < client->last_request)
        hwc_keep_result(client, &(hwc_result){.status = HWC_NOT_CONNECTED,
                                              .request = client->last_result + 1,
                                              .reason = "the server lost this client before it "
                                                        "answered, so this may not have applied"});
    client->following.in_step = false;
    hawser_ClientMessage follow = {.has_follow = true, .follow = {true}};
    if (say_hello(client) != HWC_OK ||
        (client->following.enabled && hwc_send_message(client, &follow) != HWC_OK))
        hwc_end(client, HWC_FAILED, "out of memory");
}

void hwc_end(hwc_client *client, hwc_state state, const char *reason) {
    if (client->state > HWC_CONNECTED) return;
    client->state = state;
    hwc_fail(&client->error, HWC_OK, "%s", reason);
    hwc_connection_close(&client->connection);
}

hwc_status hwc_require_connection(hwc_client *client) {
    if (client->state == HWC_CONNECTING) hwc_fail(&client->error, HWC_OK, "not connected yet");
    return client->state == HWC_CONNECTED ? HWC_OK : HWC_NOT_CONNECTED;
}

hwc_status hwc_send_message(hwc_client *client, const hawser_ClientMessage *message) {
    if (hw_reliable_write(&client->channel, hawser_ClientMessage_fields, message)) return HWC_OK;
    return hwc_fail(&client->error, HWC_NO_MEMORY, "out of memory");
}

hwc_status hwc_set_wishes(hwc_client *client, const hwc_wishes *wishes) {
    if (client->state > HWC_CONNECTED) return HWC_NOT_CONNECTED;
    HWC_TRY(check_wishes(wishes, &client->error));
    HWC_TRY(hwc_send_message(
        client, &(hawser_ClientMessage){.has_wishes = true, .wishes = wishes_out(wishes)}));
    client->def.wishes = *wishes;
    return HWC_OK;
}

hwc_status hwc_set_focus(hwc_client *client, hwc_vec3 point) {
    if (client->state > HWC_CONNECTED) return HWC_NOT_CONNECTED;
    if (!isfinite(point.x + point.y + point.z))
        return hwc_fail(&client->error, HWC_INVALID, "a point of interest must be finite");
    client->arrivals.owes_receipt |= !client->arrivals.receipt.has_focus;
    client->arrivals.receipt.has_focus = true;
    client->arrivals.receipt.focus = hwc_vector_out(point);
    return HWC_OK;
}

bool hwc_accept_packet(hwc_client *client, hawser_Packet *packet, const hw_bytes *records) {
    if (!hw_reliable_accept(&client->channel, client->now, packet)) return false;
    if (packet->has_chunk) hwc_read_messages(client);
    for (pb_size_t index = 0; index < packet->target_acks_count; index++)
        hwc_accept_target_ack(client, &packet->target_acks[index]);
    if (packet->has_pull) hwc_accept_pull(client, &packet->pull);
    if (packet->has_pong) hwc_accept_pong(client, &packet->pong);
    return !packet->has_snapshot || hwc_accept_snapshot(client, &packet->snapshot, records);
}

/* A receipt goes before any command, so that the server knows where a player stands. */
static void send_all(hwc_client *client) {
    hawser_Packet packet = {0};
    hwc_add_receipt(client, &packet);
    if (packet.has_receipt) {
        hw_reliable_fill_ack(&client->channel, &packet);
        hwc_send_packet(client, &packet);
    }
    packet.has_receipt = false;
    while (hw_reliable_fill(&client->channel, client->now, &packet))
        hwc_send_packet(client, &packet);
    hwc_send_targets(client);
}

hwc_state hwc_update(hwc_client *client, int64_t now) {
    if (client->state > HWC_CONNECTED) return client->state;
    client->now = now;
    if (hwc_connection_is_open(client)) send_all(client);
    hwc_connection_update(client);
    hwc_move_time(client);
    hwc_hands_update(client);
    hwc_forget_the_gone(client);
    client->updated = now;
    return client->state;
}

hwc_state hwc_get_state(const hwc_client *client) {
    return client->state;
}

const char *hwc_reason(const hwc_client *client) {
    return client->error.message;
}

void hwc_get_info_sized(const hwc_client *client, hwc_info *info, size_t size) {
    hwc_info current = client->info;
    if (current.round_trip == 0)
        current.round_trip = (double)client->channel.round_trip / (double)HW_SECOND;
    current.delay = hwc_timeline_delay(&client->timeline);
    current.resuming = client->state <= HWC_CONNECTED && client->connection.phase != HWC_LIVE;
    hwc_copy_out(info, size, &current, sizeof current);
}
