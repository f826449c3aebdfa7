#include "tests/net/wire.h"

#include "tests/net/random.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define HEADER_BYTES 28
#define LONGEST_QUEUE (100 * HW_MILLISECOND)

/* Gilbert's model, with the chances that give that loss and that length of burst. */
static bool is_lost(test_wire *wire) {
    const test_faults *faults = &wire->faults;
    double chance = faults->loss;
    if (faults->burst > 1 && chance < 1)
        chance = wire->is_losing ? 1 - 1 / faults->burst : chance / (1 - chance) / faults->burst;
    return wire->is_losing = random_unit(&wire->seed) < chance;
}

/* Moves `now` to when the datagram has got through the bottleneck. False if there is no room. */
static bool squeeze_through(test_wire *wire, hw_time *now, size_t size) {
    if (wire->faults.bandwidth == 0) return true;
    hw_time start = wire->busy_until > *now ? wire->busy_until : *now;
    if (start - *now > LONGEST_QUEUE) return false;
    *now = wire->busy_until =
        start + test_seconds((double)(size + HEADER_BYTES) / wire->faults.bandwidth);
    return true;
}

void test_wire_send(test_wire *wire, hw_time now, const hw_address *from, const hw_address *to,
                    const uint8_t *bytes, size_t size) {
    REQUIRE(size > 0 && size <= HW_MAX_DATAGRAM);
    const test_faults *faults = &wire->faults;
    wire->bytes += size + HEADER_BYTES;
    if ((faults->largest && size > faults->largest) || !squeeze_through(wire, &now, size)) return;
    for (int copies = 1 + (random_unit(&wire->seed) < faults->duplicates); copies > 0; copies--) {
        if (is_lost(wire)) continue;
        if (wire->capacity && wire->count >= wire->capacity) continue;
        test_datagram *datagram = malloc(sizeof *datagram), **link = &wire->first;
        REQUIRE(datagram);
        double delay = faults->delay + faults->jitter * random_unit(&wire->seed);
        *datagram = (test_datagram){
            .arrival = now + test_seconds(delay), .from = *from, .to = *to, .size = size};
        memcpy(datagram->bytes, bytes, size);
        if (faults->corruption > 0 && random_unit(&wire->seed) < faults->corruption)
            datagram->bytes[random_bits(&wire->seed) % size] ^=
                (uint8_t)(1 << random_bits(&wire->seed) % 8);
        while (*link && (*link)->arrival <= datagram->arrival) link = &(*link)->next;
        datagram->next = *link;
        *link = datagram;
        wire->count++;
    }
}

bool test_wire_receive(test_wire *wire, hw_time now, test_datagram *datagram) {
    test_datagram *first = wire->first;
    if (!first || first->arrival > now) return false;
    *datagram = *first;
    wire->first = first->next;
    wire->count--;
    free(first);
    return true;
}

void test_wire_clear(test_wire *wire) {
    test_datagram datagram;
    while (test_wire_receive(wire, INT64_MAX, &datagram)) {
    }
}
