/* Time as both ends of a connection take it from their callers. */
#ifndef HAWSER_PROTO_CLOCK_H
#define HAWSER_PROTO_CLOCK_H

#include <stdint.h>

/* Nanoseconds on a clock that never goes back, from any start. */
typedef int64_t hw_time;

#define HW_MILLISECOND ((hw_time)1000000)
#define HW_SECOND ((hw_time)1000000000)

#endif
