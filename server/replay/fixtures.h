/* What a viewer draws on a rope besides its points: pins along it, loads and flames. */
#ifndef HAWSER_REPLAY_FIXTURES_H
#define HAWSER_REPLAY_FIXTURES_H

#include <hawser/rope.h>

#include <shown.pb.h>

/* Fills in the solver and the fixtures. With no world, as in a recording that plays from snapshots,
 * there are none. */
void hw_show_fixtures(const hw_world *world, hw_rope_id id, hawser_ShownRope *shown);

/* Changes when that would show something else. */
uint64_t hw_digest_fixtures(const hw_world *world, hw_rope_id id);

#endif
