/* How many bytes one client may be sent: its budget, less what its path is seen to lose. */
#ifndef HAWSER_SESSION_PACE_H
#define HAWSER_SESSION_PACE_H

#include "proto/protocol.h"

#define HW_PACKET_OVERHEAD (40 + 8 + 25) /* bytes of IPv6, UDP and netcode */

/* Rates are in bytes a second. Set `budget` and `interval`, and zero the rest. */
typedef struct hw_pace {
    double budget;
    double interval; /* s between snapshots */
    double demand;   /* what all its snapshots would take */
    double rate;     /* 0 until the first refill */

    /* Bytes that may go now. Either may run into debt, so that nothing is too large to go. */
    double snapshot_credit, stream_credit;
    hw_time refilled;

    uint64_t sequence;  /* of the last part */
    uint64_t awaited;   /* a part whose receipt is waited for, or 0 */
    hw_time awaited_at; /* when that was sent */
    uint64_t newest;    /* that a receipt has named */

    /* Since the loss was last judged. */
    hawser_Receipt judged;
    hw_time judged_at;
    double spent, loss;
} hw_pace;

void hw_pace_refill(hw_pace *pace, hw_time now);

/* Charges a payload to one of the two credits. */
void hw_pace_spend(hw_pace *pace, double *credit, size_t size);

uint64_t hw_pace_next_part(hw_pace *pace, hw_time now);
bool hw_pace_is_sound(const hw_pace *pace, const hawser_Receipt *receipt);
void hw_pace_accept(hw_pace *pace, const hawser_Receipt *receipt, hw_time now);

/* Whether snapshots have stopped arriving, so that more would only heap up on the way. */
bool hw_pace_is_stalled(const hw_pace *pace, hw_time now);

#endif
