/* What the arrival of snapshots tells: which is the newest, the loss, the round trip and the time.
 */
#include "state.h"

#define RECEIPT_INTERVAL (100 * HW_MILLISECOND)
#define LOSS_WINDOW 20 /* parts */
#define SMOOTHING 0.25

static void report_newest(hwc_client *client) {
    if (!client->arrivals.exists || client->arrivals.reported) return;
    client->arrivals.reported = true;
    client->info.snapshots++;
    if (client->def.on_snapshot) client->def.on_snapshot(client->def.user, client);
}

static void begin_newest(hwc_client *client, const hawser_Snapshot *snapshot) {
    hwc_arrivals *arrivals = &client->arrivals;
    report_newest(client);
    arrivals->broken |= !arrivals->exists || arrivals->is_last ||
                        snapshot->dropped_ticks != client->info.dropped_ticks;
    arrivals->exists = arrivals->fresh = true;
    arrivals->reported = arrivals->is_last = false;
    arrivals->parts = arrivals->part_count = 0;
    client->info.tick = snapshot->tick;
    client->info.dropped_ticks = snapshot->dropped_ticks;
}

static void count_part(hwc_client *client, uint64_t sequence) {
    hawser_Receipt *receipt = &client->arrivals.receipt, *judged = &client->arrivals.judged;
    if (sequence > receipt->newest) receipt->newest = sequence;
    if (receipt->received < receipt->newest) receipt->received++;
    uint64_t sent = receipt->newest - judged->newest;
    if (sent < LOSS_WINDOW) return;
    double loss = 1 - (double)(receipt->received - judged->received) / (double)sent;
    client->info.loss = fmax(client->info.loss + SMOOTHING * (loss - client->info.loss), 0);
    *judged = *receipt;
}

bool hwc_accept_snapshot(hwc_client *client, const hawser_Snapshot *snapshot,
                         const hw_bytes *records) {
    hwc_arrivals *arrivals = &client->arrivals;
    count_part(client, snapshot->sequence);
    /* It can overtake the list that it refers to. */
    if (client->state != HWC_CONNECTED || snapshot->epoch != client->things.epoch) return true;
    /* One that the list's end has cut through lacks what its first parts held. */
    bool is_newer = arrivals->exists ? snapshot->tick > client->info.tick : snapshot->part == 0;
    if (client->things.is_whole && is_newer) begin_newest(client, snapshot);
    if (snapshot->thinned && snapshot->tick > arrivals->thinned_at)
        arrivals->thinned_at = snapshot->tick;
    if (snapshot->tick == client->info.tick) arrivals->is_last |= snapshot->last;
    if (!hwc_accept_records(client, snapshot, records, false)) return false;
    if (!arrivals->exists || snapshot->tick != client->info.tick) return true;
    if (!snapshot->more) arrivals->part_count = snapshot->part + 1;
    if (++arrivals->parts == arrivals->part_count) report_newest(client);
    return true;
}

void hwc_accept_pong(hwc_client *client, const hawser_Pong *pong) {
    const hwc_arrivals *arrivals = &client->arrivals;
    if (pong->ping > arrivals->receipt.ping || arrivals->receipt.ping - pong->ping >= HWC_PINGS)
        return;
    hw_time taken = client->now - arrivals->pinged_at[pong->ping % HWC_PINGS];
    double sample = fmax((double)taken / (double)HW_SECOND - 1e-6 * pong->held, 1e-6);
    double *round_trip = &client->info.round_trip;
    *round_trip += (sample - *round_trip) * (*round_trip > 0 ? SMOOTHING : 1);
}

void hwc_add_receipt(hwc_client *client, hawser_Packet *packet) {
    hwc_arrivals *arrivals = &client->arrivals;
    uint64_t *ping = &arrivals->receipt.ping;
    hw_time since = client->now - arrivals->pinged_at[*ping % HWC_PINGS];
    if (*ping > 0 && since < RECEIPT_INTERVAL && !arrivals->owes_receipt) return;
    arrivals->owes_receipt = false;
    arrivals->pinged_at[++*ping % HWC_PINGS] = client->now;
    packet->has_receipt = true;
    packet->receipt = arrivals->receipt;
}

/* Only the newest snapshot counts, so a heap of them after the game's own pause misleads nothing.
 */
void hwc_move_time(hwc_client *client) {
    hwc_arrivals *arrivals = &client->arrivals;
    if (!arrivals->exists) return;
    double now = (double)(client->now - client->started) / (double)HW_SECOND;
    double newest = (double)client->info.tick / client->info.tick_rate;
    if (arrivals->fresh) hwc_timeline_observe(&client->timeline, now, newest, arrivals->broken);
    arrivals->fresh = arrivals->broken = false;
    double time = hwc_timeline_advance(&client->timeline, now);
    if (arrivals->is_last) time = fmin(time, newest);
    client->info.time = client->def.newest_only ? newest : time;
}
