/* How one length of rope shares itself among the spans between frictionless pulleys. */
#ifndef HAWSER_CURVE_REEVE_H
#define HAWSER_CURVE_REEVE_H

#include "proto/curve/catenary.h"

#include <stdint.h>

typedef struct hw_reeved_span {
    hw_point2 end; /* as in hw_curve_hang(); each span starts where the last ended */
    double length; /* the answer */
} hw_reeved_span;

/* Gives each span the rope with which the tension is the same on both sides of every pulley. A rope
 * that is too short for its path is stretched evenly. */
void hw_curve_reeve(hw_reeved_span *spans, uint32_t count, double length);

#endif
