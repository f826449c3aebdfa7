/* Keeping a caller's rounding mode out of the numbers that a scene puts into commands. */
#ifndef HAWSER_SCENE_ROUNDING_H
#define HAWSER_SCENE_ROUNDING_H

#include <fenv.h>

/* Returns the mode to give to hw_rounding_restore(). */
static inline int hw_round_to_nearest(void) {
    int mode = fegetround();
    (void)fesetround(FE_TONEAREST);
    return mode;
}

static inline void hw_rounding_restore(int mode) {
    (void)fesetround(mode);
}

#endif
