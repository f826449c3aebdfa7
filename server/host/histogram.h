/* Counts of durations, in the buckets that /metrics shows. */
#ifndef HAWSER_HOST_HISTOGRAM_H
#define HAWSER_HOST_HISTOGRAM_H

#include "proto/clock.h"

#define HW_HISTOGRAM_BOUNDS 16

typedef struct hw_histogram {
    uint64_t counts[HW_HISTOGRAM_BOUNDS + 1]; /* the last has no bound */
    hw_time sum;
} hw_histogram;

static inline hw_time hw_histogram_bound(int bucket) {
    static const int32_t microseconds[HW_HISTOGRAM_BOUNDS] = {
        10,   25,   50,    100,   250,   500,    1000,    2000,
        4000, 8000, 16000, 33000, 66000, 250000, 1000000, 5000000};
    return microseconds[bucket] * (HW_MILLISECOND / 1000);
}

static inline void hw_histogram_add(hw_histogram *histogram, hw_time duration) {
    int bucket = 0;
    while (bucket < HW_HISTOGRAM_BOUNDS && duration > hw_histogram_bound(bucket)) bucket++;
    histogram->counts[bucket]++;
    histogram->sum += duration;
}

#endif
