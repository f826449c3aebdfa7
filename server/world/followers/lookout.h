/* The working memory of followers, sensors and contact events. No result depends on what it holds.
 */
#ifndef HAWSER_WORLD_LOOKOUT_H
#define HAWSER_WORLD_LOOKOUT_H

#include "collide/tree.h"
#include "world/followers/follower_set.h"
#include "world/followers/trace.h"

/* A pair that is there in this tick. */
typedef struct hw_sighting {
    hw_pair pair;
    hw_vec3 point, normal;
    double distance, force;
} hw_sighting;

/* A follower with a sensor, or a rope or a body that asks for contact events. */
typedef struct hw_watcher {
    hw_object_kind kind;
    uint32_t index;
    hw_bounds bounds;
} hw_watcher;

/* A sleeping rope's bounds are measured once. */
typedef struct hw_rope_bounds {
    hw_bounds bounds;
    uint64_t next_tick, revision; /* for which they hold, if it goes on sleeping */
} hw_rope_bounds;

typedef struct hw_lookout {
    hw_trace traces[2];
    hw_tree tree; /* of the watchers */
    hw_watcher *watchers;
    hw_rope_bounds *ropes;
    hw_sighting *sightings;
    uint32_t watcher_count, sighting_count;
    uint32_t watcher_capacity, rope_capacity, sighting_capacity;
} hw_lookout;

void hw_lookout_release(hw_lookout *lookout, const hw_allocator *allocator);

hw_status hw_world_set_contact_events(hw_world *world, const hw_set_contact_events *change);

/* Once all else in a tick is done: finds the pairs, and announces those that have come or gone. If
 * memory runs out, that waits for a later tick. */
void hw_lookout_end_tick(hw_world *world);

/* Lists the sightings, in any order. False if memory runs out. */
bool hw_lookout_search(hw_world *world);

bool hw_pair_is_known(const hw_follower_set *set, const hw_pair *pair);

#endif
