/* The vertical plane in which a rope hangs between two points. */
#ifndef HAWSER_WORLD_SPAN_H
#define HAWSER_WORLD_SPAN_H

#include "proto/curve/catenary.h"

#include <hawser/types.h>

typedef struct hw_span {
    hw_vec3 start, level, up; /* `level` and `up` are unit vectors */
    hw_point2 end;
} hw_span;

/* Without gravity, up is y. */
hw_span hw_span_between(hw_vec3 start, hw_vec3 end, hw_vec3 gravity);
hw_vec3 hw_span_point(const hw_span *span, hw_point2 point);

#endif
