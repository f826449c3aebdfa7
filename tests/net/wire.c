#include "tests/net/wire.h"

#include "tests/net/random.h"
#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

void test_wire_send(test_wire *wire, hw_time now, const hw_address *from, const hw_address *to,
                    const uint8_t *bytes, size_t size) {
    REQUIRE(size > 0 && size <= HW_MAX_DATAGRAM);
    const test_faults *faults = &wire->faults;
    for (int copies = 1 + (random_unit(&wire->seed) < faults->duplicates); copies > 0; copies--) {
        if (random_unit(&wire->seed) < faults->loss) continue;
        if (wire->capacity && wire->count >= wire->capacity) continue;
        test_datagram *datagram = malloc(sizeof *datagram), **link = &wire->first;
        REQUIRE(datagram);
        double delay = faults->delay + faults->jitter * random_unit(&wire->seed);
        *datagram = (test_datagram){
            .arrival = now + test_seconds(delay), .from = *from, .to = *to, .size = size};
        memcpy(datagram->bytes, bytes, size);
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
