/* What edits must account for, summed from the cells that the solver works with. */
#ifndef HAWSER_TESTS_LEDGER_H
#define HAWSER_TESTS_LEDGER_H

#include "num/vec3.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

typedef struct ledger {
    double length;      /* as the ropes state it */
    double link_length; /* the sum of their links' rest lengths */
    double stated_mass; /* of ropes alone, by their lengths and densities */
    double mass, loads; /* of ropes with their loads, and of the loads alone */
    hw_vec3 momentum;   /* of ropes and bodies */
} ledger;

ledger ledger_of(const hw_world *world);

/* That the world still has this length, mass and momentum. */
void ledger_check(const hw_world *world, ledger before);

/* Steps, and returns how many events of a type came. `last` may be NULL. */
uint32_t ledger_run(hw_world *world, double seconds, hw_event_type type, hw_event *last);

/* The largest force on a rope's start in any tick of this time. */
double ledger_peak_pull(hw_world *world, hw_rope_id rope, double seconds);

/* R of the scenarios, hanging from [0, 10, 0] with a load, and named "r". */
hw_rope_def ledger_pendulum(double mass);

hw_body_id ledger_add_crate(hw_world *world, hw_vec3 position, double mass);
hw_body_info ledger_body(const hw_world *world, hw_body_id body);

void ledger_check_refusal(const hw_world *world, uint64_t hash, bool has_status, const char *words,
                          const char *file, unsigned line);

/* That a call is refused with this status and these words, and changes nothing. */
#define CHECK_REFUSED(world, call, status, words)                                                  \
    do {                                                                                           \
        uint64_t hash_before = hw_world_hash(world);                                               \
        ledger_check_refusal(world, hash_before, (call) == (status), words, __FILE__, __LINE__);   \
    } while (0)

#endif
