/* What a game asks of the world once, and is answered. */
#include "state.h"

#define MAX_UNSENT_BYTES ((size_t)256 * 1024)

uint64_t hwc_stamp_now(const hwc_client *client) {
    double seconds = (double)(client->now - client->started) / (double)HW_SECOND;
    return 1 + hwc_whole(seconds * client->info.tick_rate * HW_STAMPS_PER_TICK);
}

static hwc_status send_request(hwc_client *client, hawser_Request request, hw_bytes command,
                               uint64_t *id) {
    HWC_TRY(hwc_require_connection(client));
    int most = client->info.role == HWC_HOST ? HW_MAX_HOST_COMMAND_BYTES : HW_MAX_COMMAND_BYTES;
    if (command.size > (size_t)most)
        return hwc_fail(&client->error, HWC_LIMIT, "a command has at most %d bytes", most);
    if (client->channel.outbox.size > MAX_UNSENT_BYTES)
        return hwc_fail(&client->error, HWC_LIMIT, "too many commands wait for the server");
    request.id = client->last_request + 1;
    request.stamp = hwc_stamp_now(client);
    request.command = hw_bytes_writer(&command);
    HWC_TRY(
        hwc_send_message(client, &(hawser_ClientMessage){.has_request = true, .request = request}));
    client->last_request++;
    if (id) *id = client->last_request;
    return HWC_OK;
}

hwc_status hwc_send_command(hwc_client *client, const uint8_t *bytes, size_t size,
                            uint64_t *request) {
    return send_request(client, (hawser_Request){0}, (hw_bytes){bytes, size}, request);
}

hwc_status hwc_send_hand_command(hwc_client *client, uint64_t hand, const uint8_t *bytes,
                                 size_t size, uint64_t *request) {
    return send_request(client, (hawser_Request){.hand = hand}, (hw_bytes){bytes, size}, request);
}

hwc_status hwc_send_command_at(hwc_client *client, uint64_t tick, uint64_t hand,
                               const uint8_t *bytes, size_t size, uint64_t *request) {
    return send_request(client, (hawser_Request){.hand = hand, .tick = tick},
                        (hw_bytes){bytes, size}, request);
}

hwc_status hwc_request(hwc_client *client, hawser_Request request, const hawser_Command *command,
                       uint64_t *id) {
    uint8_t bytes[hawser_Grab_size + hawser_MovePin_size]; /* more than any that is made here */
    size_t size = hw_message_encode(hawser_Command_fields, command, bytes, sizeof bytes);
    return send_request(client, request, (hw_bytes){bytes, size}, id);
}

hwc_status hwc_check_pin(hwc_client *client, hwc_pin pin) {
    HWC_TRY(hwc_require_connection(client));
    if ((unsigned)pin.place <= HWC_ALONG) return HWC_OK;
    return hwc_fail(&client->error, HWC_INVALID, "a place is HWC_START, HWC_END or HWC_ALONG");
}

hwc_status hwc_move_pin(hwc_client *client, hwc_pin pin, hwc_vec3 to, double over,
                        uint64_t *request) {
    HWC_TRY(hwc_check_pin(client, pin));
    hawser_Command command = {.which_action = hawser_Command_move_pin_tag,
                              .action.move_pin = {.has_rope = true,
                                                  .rope = {pin.rope.index, pin.rope.generation},
                                                  .place = (hawser_Place)pin.place,
                                                  .distance = pin.distance,
                                                  .has_to = true,
                                                  .to = hwc_vector_out(to),
                                                  .over = over}};
    return hwc_request(client, (hawser_Request){0}, &command, request);
}

hwc_status hwc_reel(hwc_client *client, hwc_rope_id rope, hwc_place end, double speed,
                    uint64_t *request) {
    HWC_TRY(hwc_check_pin(client, (hwc_pin){.place = end}));
    hawser_Command command = {.which_action = hawser_Command_reel_tag,
                              .action.reel = {.has_rope = true,
                                              .rope = {rope.index, rope.generation},
                                              .end = (hawser_Place)end,
                                              .speed = speed}};
    return hwc_request(client, (hawser_Request){0}, &command, request);
}
