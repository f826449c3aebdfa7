/* The checkpoints and steps that wait for a game that keeps its own copy of the world. */
#include "proto/netcode/wire.h"
#include "state.h"

#define LENGTH_BYTES 4

/* In the queue, each is followed by its bytes. */
typedef struct queued_step {
    uint64_t tick, hash;
    size_t size;
    bool is_checkpoint;
} queued_step;

static void forget_steps(hwc_following *following) {
    hw_queue_free(&following->steps);
    following->waiting = following->lent = 0;
    following->commands = (hw_bytes){0};
}

hwc_status hwc_follow(hwc_client *client, bool enabled) {
    if (hwc_require_connection(client) != HWC_OK) return HWC_NOT_CONNECTED;
    if (!client->info.live)
        return hwc_fail(&client->error, HWC_UNSUPPORTED, "a recording cannot be followed");
    hwc_following *following = &client->following;
    if (enabled == following->enabled && !following->in_step) return HWC_OK;
    hwc_status status =
        hwc_send_message(client, &(hawser_ClientMessage){.has_follow = true, .follow = {enabled}});
    if (status != HWC_OK) return status;
    forget_steps(following);
    following->enabled = enabled;
    following->in_step = false;
    following->ever_enabled |= enabled;
    return HWC_OK;
}

static void take_back_lent(hwc_following *following) {
    hw_queue_drop(&following->steps, following->lent);
    following->lent = 0;
    following->commands = (hw_bytes){0};
}

void hwc_accept_step(hwc_client *client, uint64_t tick, uint64_t hash, hw_bytes bytes,
                     bool is_checkpoint) {
    hwc_following *following = &client->following;
    if (!following->enabled || !(is_checkpoint || following->in_step)) return;
    take_back_lent(following);
    if (is_checkpoint) forget_steps(following);
    following->in_step = true;
    if ((double)following->waiting > client->def.follow_lag * client->info.tick_rate) {
        if (hwc_follow(client, true) != HWC_OK) hwc_end(client, HWC_FAILED, "out of memory");
        return;
    }
    uint8_t *room = hw_queue_extend(&following->steps, sizeof(queued_step) + bytes.size);
    if (!room) {
        hwc_end(client, HWC_FAILED, "out of memory");
        return;
    }
    hw_wire_put_bytes(&room, &(queued_step){tick, hash, bytes.size, is_checkpoint},
                      sizeof(queued_step));
    if (bytes.size > 0) hw_wire_put_bytes(&room, bytes.data, bytes.size);
    following->waiting++;
}

bool hwc_next_step_sized(hwc_client *client, hwc_step *step, size_t size) {
    hwc_following *following = &client->following;
    take_back_lent(following);
    if (following->waiting == 0) return false;
    queued_step queued;
    const uint8_t *cursor = hw_queue_front(&following->steps);
    hw_wire_get_bytes(&cursor, &queued, sizeof queued);
    following->waiting--;
    following->lent = sizeof queued + queued.size;

    hwc_step current = {.tick = queued.tick, .hash = queued.hash};
    if (queued.is_checkpoint)
        current.checkpoint = cursor, current.checkpoint_size = queued.size;
    else
        following->commands = (hw_bytes){cursor, queued.size};
    hwc_copy_out(step, size, &current, sizeof current);
    return true;
}

bool hwc_next_command(hwc_client *client, const uint8_t **bytes, size_t *size) {
    hw_bytes *left = &client->following.commands;
    if (left->size < LENGTH_BYTES) return false;
    *bytes = left->data;
    *size = (size_t)hw_wire_get(bytes, LENGTH_BYTES);
    if (*size > left->size - LENGTH_BYTES) return false;
    *left = (hw_bytes){*bytes + *size, left->size - LENGTH_BYTES - *size};
    return true;
}
