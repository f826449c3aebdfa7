/* The arithmetic that C's operators give for one float and for a vector of them alike. */
#ifndef HAWSER_NUM_OPERATORS_H
#define HAWSER_NUM_OPERATORS_H

INLINE wide w_add(wide a, wide b) {
    return a + b;
}

INLINE wide w_sub(wide a, wide b) {
    return a - b;
}

INLINE wide w_mul(wide a, wide b) {
    return a * b;
}

INLINE wide w_div(wide a, wide b) {
    return a / b;
}

#endif
