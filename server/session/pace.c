#include "session/pace.h"

#include <math.h>

#define STREAM_BURST 0.05 /* s of the rate that the stream may save up */
#define WINDOW (500 * HW_MILLISECOND)
#define WINDOW_PARTS 8
#define PATIENCE (1500 * HW_MILLISECOND)
#define NO_LOSS 0.02
#define SOME_LOSS 0.1
#define HEAVY_LOSS 0.3
#define LOWEST_RATE 8000.0
#define DECREASE 0.75
#define INCREASE 1.15
#define RECOVERY 1.5

static double seconds_of(hw_time time) {
    return (double)time / (double)HW_SECOND;
}

/* Each has half of the rate, and whatever the other has no room for. */
void hw_pace_refill(hw_pace *pace, hw_time now) {
    bool is_new = pace->rate == 0;
    if (is_new) pace->judged_at = now;
    pace->rate = is_new ? pace->budget : fmin(pace->rate, pace->budget);
    double most_snapshot = pace->rate * pace->interval, most_stream = pace->rate * STREAM_BURST;
    double gain =
        is_new ? most_snapshot + most_stream : pace->rate * seconds_of(now - pace->refilled);
    double snapshot_room = most_snapshot - pace->snapshot_credit;
    double stream_gain =
        fmin(most_stream - pace->stream_credit, fmax(gain / 2, gain - snapshot_room));
    pace->stream_credit += stream_gain;
    pace->snapshot_credit += fmin(snapshot_room, gain - fmax(stream_gain, 0));
    pace->refilled = now;
}

void hw_pace_spend(hw_pace *pace, double *credit, size_t size) {
    *credit -= (double)size + HW_PACKET_OVERHEAD;
    pace->spent += (double)size + HW_PACKET_OVERHEAD;
}

uint64_t hw_pace_next_part(hw_pace *pace, hw_time now) {
    pace->sequence++;
    if (pace->awaited == 0) pace->awaited = pace->sequence, pace->awaited_at = now;
    return pace->sequence;
}

bool hw_pace_is_stalled(const hw_pace *pace, hw_time now) {
    return pace->awaited != 0 && now - pace->awaited_at > PATIENCE;
}

bool hw_pace_is_sound(const hw_pace *pace, const hawser_Receipt *receipt) {
    return receipt->newest <= pace->sequence && receipt->received <= receipt->newest &&
           isfinite(receipt->focus.x + receipt->focus.y + receipt->focus.z);
}

/* A radio link loses packets at any rate, so only heavy loss takes more than half away. */
static void adjust(hw_pace *pace, double loss, double sent_rate) {
    pace->loss += (loss - pace->loss) / 2;
    double used = fmin(pace->rate, sent_rate), seen = fmin(loss, pace->loss);
    if (used > LOWEST_RATE && (seen > HEAVY_LOSS || (seen > SOME_LOSS && used > pace->demand / 2)))
        pace->rate = fmax(DECREASE * used, LOWEST_RATE);
    else if (pace->loss <= SOME_LOSS || pace->rate < pace->demand / 2)
        pace->rate *= pace->loss < NO_LOSS ? RECOVERY : INCREASE;
}

void hw_pace_accept(hw_pace *pace, const hawser_Receipt *receipt, hw_time now) {
    if (receipt->newest <= pace->newest || receipt->received < pace->judged.received) return;
    pace->newest = receipt->newest;
    if (receipt->newest >= pace->awaited) pace->awaited = 0;
    uint64_t parts = receipt->newest - pace->judged.newest;
    if (now - pace->judged_at < WINDOW || parts < WINDOW_PARTS) return;
    double arrived = (double)(receipt->received - pace->judged.received);
    adjust(pace, fmax(1 - arrived / (double)parts, 0),
           pace->spent / seconds_of(now - pace->judged_at));
    pace->judged = *receipt;
    pace->judged_at = now;
    pace->spent = 0;
}
