/* The exact catenary in its own plane: from the origin, x runs level and y runs up. */
#ifndef HAWSER_CURVE_CATENARY_H
#define HAWSER_CURVE_CATENARY_H

#include <stdbool.h>

typedef struct hw_point2 {
    double x, y;
} hw_point2;

typedef struct hw_hanging_curve {
    hw_point2 end;
    double length;
    bool taut;     /* a straight line, which spreads any stretch evenly */
    double scale;  /* horizontal tension over weight per length; 0 for a vertical fold */
    double vertex; /* arc length to the level point, which may lie beyond either end */
} hw_hanging_curve;

/* end.x must not be negative, and the length must be positive. */
hw_hanging_curve hw_curve_hang(hw_point2 end, double length);

/* `arc` runs from 0 to the length. */
hw_point2 hw_curve_point(const hw_hanging_curve *curve, double arc);

/* From a point to the nearest part of the curve about `arc`. */
double hw_curve_distance(const hw_hanging_curve *curve, hw_point2 point, double arc);

#endif
