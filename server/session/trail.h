/* Where a rope lay at the last few snapshots, to judge a player's reach by what it saw. */
#ifndef HAWSER_SESSION_TRAIL_H
#define HAWSER_SESSION_TRAIL_H

#include "replay/cord_buffer.h"

#define HW_LOOK_BACK 0.5 /* s: the furthest back that a client's sight counts */

typedef struct hw_trail hw_trail;

/* Makes the trail if there is none. When memory runs out, that tick is left out. */
void hw_trail_add(hw_trail **trail, const hw_cord *cord, uint64_t tick, double tick_rate);

/* Where a bit of rope was at the kept tick that is nearest to `tick`. `trail` may be NULL. */
bool hw_trail_locate(const hw_trail *trail, uint64_t tick, double material, hw_vec3 *point);

/* False if the rope lacks that bit. */
bool hw_cord_locate(const hw_cord *cord, double material, hw_vec3 *point);

void hw_trail_free(hw_trail *trail);

#endif
