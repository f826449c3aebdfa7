#include "host/tick_clock.h"

#include <math.h>

#define MICROHERTZ 1000000

static void add_period(hw_tick_clock *clock) {
    clock->carry += clock->remainder;
    clock->due += clock->period + clock->carry / clock->rate;
    clock->carry %= clock->rate;
}

hw_tick_clock hw_tick_clock_start(double tick_rate, hw_time epoch) {
    int64_t rate = llround(fmin(fmax(tick_rate * MICROHERTZ, 1), 1e15));
    hw_tick_clock clock = {.due = epoch,
                           .rate = rate,
                           .period = HW_SECOND * MICROHERTZ / rate,
                           .remainder = HW_SECOND * MICROHERTZ % rate};
    add_period(&clock);
    return clock;
}

void hw_tick_clock_advance(hw_tick_clock *clock, hw_time now) {
    add_period(clock);
    clock->back_to_back = now < clock->due ? 0 : clock->back_to_back + 1;
    if (clock->back_to_back < HW_MAX_TICKS_BACK_TO_BACK) return;
    /* A whole period's rest, so that a third tick cannot follow on the heels of the two. */
    clock->lost += now + clock->period - clock->due;
    clock->due = now + clock->period;
    clock->back_to_back = 0;
}

uint64_t hw_tick_clock_dropped(const hw_tick_clock *clock) {
    return (uint64_t)(clock->lost / clock->period);
}
