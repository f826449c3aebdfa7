/* A seeded network that loses, delays, reorders, repeats and corrupts datagrams. */
#ifndef HAWSER_TESTS_NET_WIRE_H
#define HAWSER_TESTS_NET_WIRE_H

#include "proto/netcode/packet.h"

typedef struct test_faults {
    double loss, duplicates; /* shares of all datagrams */
    double delay, jitter;    /* s: each datagram takes the delay, and up to the jitter more */
    double burst;            /* how many datagrams in a row a loss takes on average; 0 is one */
    double corruption;       /* the share that have a bit flipped */
    size_t largest;          /* bytes above which a datagram is dropped; 0 is no bound */
    double bandwidth;        /* bytes a second, behind a queue of 0.1 s; 0 is no bound */
} test_faults;

typedef struct test_datagram {
    struct test_datagram *next;
    hw_time arrival;
    hw_address from, to;
    size_t size;
    uint8_t bytes[HW_MAX_DATAGRAM];
} test_datagram;

/* One direction. Set the faults and the seed, and zero the rest. */
typedef struct test_wire {
    test_faults faults;
    uint64_t seed;
    size_t capacity; /* datagrams beyond this many are lost, as in a full socket; 0 is no bound */
    test_datagram *first;
    size_t count;
    bool is_losing; /* within a burst */
    hw_time busy_until;
    uint64_t bytes; /* that it has been given, with IPv4's and UDP's headers */
} test_wire;

void test_wire_send(test_wire *wire, hw_time now, const hw_address *from, const hw_address *to,
                    const uint8_t *bytes, size_t size);
bool test_wire_receive(test_wire *wire, hw_time now, test_datagram *datagram);
void test_wire_clear(test_wire *wire);

static inline hw_time test_seconds(double seconds) {
    return (hw_time)(seconds * 1e9);
}

#endif
