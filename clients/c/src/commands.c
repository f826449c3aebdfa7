/* What a game asks of the world: discrete commands, and the targets of dragged pins. */
#include "state.h"

#include <math.h>
#include <string.h>

#define MAX_UNSENT_BYTES ((size_t)256 * 1024)
#define DRAG_PAUSE (250 * HW_MILLISECOND)   /* after which a target starts a new stream */
#define LONGEST_FRAME (50 * HW_MILLISECOND) /* the rest of a longer one is a stall */
#define REPEAT_INTERVAL (40 * HW_MILLISECOND)

static uint64_t stamp_now(const hwc_client *client) {
    double seconds = (double)(client->now - client->started) / (double)HW_SECOND;
    return 1 + (uint64_t)(seconds * client->info.tick_rate * HW_STAMPS_PER_TICK);
}

hwc_status hwc_send_command(hwc_client *client, const uint8_t *bytes, size_t size,
                            uint64_t *request) {
    if (hwc_require_connection(client) != HWC_OK) return HWC_NOT_CONNECTED;
    if (size > HW_MAX_COMMAND_BYTES)
        return hwc_fail(&client->error, HWC_LIMIT, "a command has at most %d bytes",
                        HW_MAX_COMMAND_BYTES);
    if (client->channel.outbox.size > MAX_UNSENT_BYTES)
        return hwc_fail(&client->error, HWC_LIMIT, "too many commands wait for the server");
    hw_bytes command = {bytes, size};
    hawser_ClientMessage message = {
        .has_request = true,
        .request = {client->last_request + 1, stamp_now(client), hw_bytes_writer(&command)}};
    hwc_status status = hwc_send_message(client, &message);
    if (status != HWC_OK) return status;
    client->last_request++;
    if (request) *request = client->last_request;
    return HWC_OK;
}

static hwc_status check_pin(hwc_client *client, hwc_pin pin) {
    if (hwc_require_connection(client) != HWC_OK) return HWC_NOT_CONNECTED;
    if ((unsigned)pin.place <= HWC_ALONG) return HWC_OK;
    return hwc_fail(&client->error, HWC_INVALID, "a pin is at HWC_START, HWC_END or HWC_ALONG");
}

hwc_status hwc_move_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to, double over,
                        uint64_t *request) {
    hwc_status status = check_pin(client, pin);
    if (status != HWC_OK) return status;
    hawser_Command command = {.which_action = hawser_Command_move_pin_tag,
                              .action.move_pin = {.has_rope = true,
                                                  .rope = {pin.rope.index, pin.rope.generation},
                                                  .place = (hawser_Place)pin.place,
                                                  .distance = pin.distance,
                                                  .has_to = true,
                                                  .to = {to.x, to.y, to.z},
                                                  .over = over}};
    uint8_t bytes[hawser_MovePin_size + 8];
    size_t size = hw_message_encode(hawser_Command_fields, &command, bytes, sizeof bytes);
    return hwc_send_command(client, bytes, size, request);
}

static uint64_t newest_stamp(const hwc_drag *drag) {
    const hawser_Target *target = &drag->target;
    return target->samples_count ? target->samples[target->samples_count - 1].stamp : 0;
}

/* A stream that the server has not heard to its end goes on, however long the pause. */
static bool is_over(const hwc_drag *drag) {
    uint64_t newest = newest_stamp(drag);
    return newest == 0 || (drag->acknowledged >= newest && drag->idle > DRAG_PAUSE);
}

static hwc_drag *drag_of(hwc_client *client, hwc_pin pin) {
    hawser_Target target = {.has_rope = true,
                            .rope = {pin.rope.index, pin.rope.generation},
                            .place = (hawser_Place)pin.place,
                            .distance = pin.place == HWC_ALONG ? pin.distance : 0,
                            .started = stamp_now(client)};
    hwc_drag *vacant = NULL;
    for (uint32_t slot = HW_TARGET_SLOTS; slot-- > 0;) {
        hwc_drag *drag = &client->drags[slot];
        const hawser_Target *other = &drag->target;
        if (is_over(drag))
            vacant = drag, target.slot = slot;
        else if (other->rope.index == target.rope.index && other->place == target.place &&
                 other->rope.generation == target.rope.generation &&
                 other->distance == target.distance)
            return drag;
    }
    if (vacant) *vacant = (hwc_drag){.target = target, .sent_at = client->now - HW_SECOND};
    return vacant;
}

hwc_status hwc_drag_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to) {
    hwc_status status = check_pin(client, pin);
    if (status != HWC_OK) return status;
    if (!isfinite(to.x) || !isfinite(to.y) || !isfinite(to.z) || !isfinite(pin.distance))
        return hwc_fail(&client->error, HWC_INVALID, "a pin's target must be finite");
    hwc_drag *drag = drag_of(client, pin);
    if (!drag)
        return hwc_fail(&client->error, HWC_LIMIT, "at most %d pins can be dragged at once",
                        HW_TARGET_SLOTS);

    hawser_Target *target = &drag->target;
    uint64_t stamp = stamp_now(client), newest = newest_stamp(drag);
    if (stamp <= newest && drag->unsent) {
        stamp = newest; /* a second target in one frame replaces the first */
        target->samples_count--;
    } else if (stamp <= newest) {
        stamp = newest + 1;
    }
    if (target->samples_count == pb_arraysize(hawser_Target, samples))
        memmove(target->samples, target->samples + 1,
                --target->samples_count * sizeof *target->samples);
    target->samples[target->samples_count++] = (hawser_Sample){stamp, true, {to.x, to.y, to.z}};
    drag->unsent = true;
    drag->idle = 0;
    return HWC_OK;
}

void hwc_accept_target_ack(hwc_client *client, const hawser_TargetAck *ack) {
    if (ack->slot >= HW_TARGET_SLOTS) return;
    hwc_drag *drag = &client->drags[ack->slot];
    if (ack->stamp > drag->acknowledged) drag->acknowledged = ack->stamp;
}

static bool is_due(const hwc_client *client, const hwc_drag *drag) {
    if (drag->acknowledged >= newest_stamp(drag)) return false;
    /* However fast the game runs, the server can use only one target a tick. */
    hw_time half_tick = (hw_time)fmin(0.5e9 / client->info.tick_rate, REPEAT_INTERVAL);
    return client->now - drag->sent_at >= (drag->unsent ? half_tick : REPEAT_INTERVAL);
}

void hwc_send_targets(hwc_client *client) {
    hw_time frame = client->now - client->drags_updated;
    client->drags_updated = client->now;
    hawser_Packet packet = {0};
    for (uint32_t slot = 0; slot < HW_TARGET_SLOTS; slot++) {
        hwc_drag *drag = &client->drags[slot];
        drag->idle += frame < LONGEST_FRAME ? frame : LONGEST_FRAME;
        if (!is_due(client, drag)) continue;
        packet.targets[packet.targets_count++] = drag->target;
        drag->unsent = false;
        drag->sent_at = client->now;
        if (packet.targets_count < pb_arraysize(hawser_Packet, targets)) continue;
        hwc_send_packet(client, &packet);
        packet.targets_count = 0;
    }
    if (packet.targets_count > 0) hwc_send_packet(client, &packet);
}
