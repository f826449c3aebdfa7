/* Shields results from the caller's rounding mode, flush-to-zero and floating-point traps. */
#ifndef HAWSER_NUM_ENVIRONMENT_H
#define HAWSER_NUM_ENVIRONMENT_H

#include <float.h>
#include <stdint.h>

_Static_assert(FLT_EVAL_METHOD == 0, "each operation must round to its own type");
#ifdef __FAST_MATH__
#error "fast math gives different bits on different machines"
#endif

typedef struct hw_float_mode {
    uint64_t control;
} hw_float_mode;

/* Compilers move arithmetic across a change of mode, but not across a call to another file. So
 * the work between these two must read its inputs from memory and leave its results there. */
hw_float_mode hw_float_mode_enter(void);
void hw_float_mode_leave(hw_float_mode saved);

#endif
