/* When each tick is due. The clock never owes time: what it cannot catch up, it drops. */
#ifndef HAWSER_HOST_TICK_CLOCK_H
#define HAWSER_HOST_TICK_CLOCK_H

#include "proto/clock.h"

#define HW_MAX_TICKS_BACK_TO_BACK 2

typedef struct hw_tick_clock {
    hw_time due; /* of the next tick */
    /* The period is period + remainder / rate nanoseconds, and `carry` holds the fraction. */
    int64_t rate; /* microhertz */
    hw_time period;
    int64_t remainder, carry;
    int back_to_back;
    hw_time lost; /* by which the epoch has moved */
} hw_tick_clock;

/* The first tick is due one period after `epoch`. */
hw_tick_clock hw_tick_clock_start(double tick_rate, hw_time epoch);

/* Call it when a tick that was due has run, with the time at its end. */
void hw_tick_clock_advance(hw_tick_clock *clock, hw_time now);

uint64_t hw_tick_clock_dropped(const hw_tick_clock *clock);

#endif
