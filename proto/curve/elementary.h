/* Elementary functions from exact operations alone, because libm's differ between machines. */
#ifndef HAWSER_CURVE_ELEMENTARY_H
#define HAWSER_CURVE_ELEMENTARY_H

/* exp(x) - 1, for x up to 700. */
double hw_expm1(double x);

/* log(1 + x), for finite x above -1. */
double hw_log1p(double x);

/* For |x| up to 1e150. */
double hw_asinh(double x);

/* In radians. Accurate for |x| up to 1e6, and beyond that still within -1 to 1. */
double hw_sin(double x);
double hw_cos(double x);

/* The angle of the finite point (x, y), from -pi to pi. The origin gives 0. */
double hw_atan2(double y, double x);

#endif
