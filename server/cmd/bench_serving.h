/* The world that the benchmarks of a whole server serve, and their statistics. */
#ifndef HAWSER_CMD_BENCH_SERVING_H
#define HAWSER_CMD_BENCH_SERVING_H

#include "cmd/bench.h"
#include "proto/netcode/address.h"

#define BENCH_ANY_PORT ((hw_address){.family = HW_IPV4, .bytes = {127, 0, 0, 1}})

/* 50 spans of 32 particles, which swing in gusts and never sleep. NULL when memory runs out. */
hw_world *bench_swinging_world(void);

/* What one client is sent, once it has had a minute to get this world, which is then destroyed.
 * False once it has printed why it could not run. */
bool bench_idle_traffic(hw_world *world, double *bytes_a_second);

/* The value that this share of them do not exceed. It sorts them. */
double bench_quantile(double *values, size_t count, double share);

#endif
