/* The points of a cord that came as a curve: a catenary between each two of its own. */
#ifndef HAWSER_PROTO_CODEC_HANG_H
#define HAWSER_PROTO_CODEC_HANG_H

#include "cord.h"

/* `out` has at least as many links as the curve, and room for their points. Each point of the curve
 * takes the nearest of those, which is then a station. Only gravity's direction counts. */
void hw_cord_hang(const hw_cord *curve, const double gravity[3], const hw_cord *out);

#endif
