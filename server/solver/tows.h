/* The bodies that a batch tows, one in each lane. */
#ifndef HAWSER_SOLVER_TOWS_H
#define HAWSER_SOLVER_TOWS_H

#include "solver/contacts.h"
#include "solver/tow.h"

typedef struct wide_tow {
    HW_TOW_MOTION(wide, wide3)
    HW_TOW_BUILD(wide, wide3)
} wide_tow;

typedef struct towing {
    wide_tow body;
    mask lanes, failed; /* a tick that fails is left to an island */

    /* In a substep. */
    wide3 axes[3], free_move, free_turn;
    sweep_carry end;  /* what the forward sweep carries to the tie */
    wide load, trust; /* of the last link: the tension it expects, and the share that is not new */
    wide3 pull;       /* on the rope's last particle */
} towing;

INLINE mask is_towing_at(const rope_batch *batch, int link) {
    return m_without(m_and(batch->tows->lanes, has_link(batch, link)), has_link(batch, link + 1));
}

/* The stages of a tick, in order. */
void VARIANT(tows_open)(rope_batch *batch, towing *tows, mask lanes);
void VARIANT(tows_begin)(towing *tows);
/* In the forward sweep, after each link that could be a rope's last. */
void VARIANT(tows_reach)(const rope_batch *batch, int link, const sweep_carry *carry);
/* Between the sweeps. */
void VARIANT(tows_solve)(towing *tows, mask chosen);
void VARIANT(tows_advance)(towing *tows, mask unsure);
/* Returns the lanes that have failed. */
mask VARIANT(tows_close)(const rope_batch *batch);

#endif
