/* The game's rules: what each key asks of the world. */
#ifndef CLIMBING_CLIMBER_H
#define CLIMBING_CLIMBER_H

#include "predictor.h"

#define CLIMBER_KEYS "space grab or let go, w up, s down, x hold, a d swing, q quit"

/* False if the key does nothing now. The predictor has its world. */
bool climber_press(predictor *game, hw_body_id body, int key);

#endif
