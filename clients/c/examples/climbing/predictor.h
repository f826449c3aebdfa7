/* Prediction with rollback, for any game whose input is commands.
 *
 * One world follows the server's word, tick by tick. At each frame a second starts from it, and
 * runs ahead through the commands that the server has yet to confirm, to the tick at which a new
 * one would arrive there. So input shows at once, and whatever others did is taken in when it is
 * heard of. */
#ifndef CLIMBING_PREDICTOR_H
#define CLIMBING_PREDICTOR_H

#include <hawser/client.h>
#include <hawser/hawser.h>

enum { PREDICTOR_INPUTS = 128, PREDICTOR_DEPTH = 64 };

typedef struct predictor_input {
    hw_command command; /* with no name or array */
    uint64_t request, tick;
    bool is_answered;
} predictor_input;

/* Zero it, and set the client. */
typedef struct predictor {
    hwc_client *client;
    hw_world *predicted; /* to draw; NULL until the server's world has come */

    hw_world *confirmed;
    hw_savepoint *savepoint;
    predictor_input inputs[PREDICTOR_INPUTS];
    uint32_t input_count;
    uint64_t tick, hand;
    uint64_t guesses[PREDICTOR_DEPTH]; /* the hash first predicted, by tick */
    uint64_t corrections;              /* ticks at which the server's word differed from that */
} predictor;

/* Sends a command, and predicts it from the next frame on. One on a grab is for this client's. */
bool predictor_send(predictor *self, hw_command command);

/* Call it once a tick, after polling the client. Returns NULL, or why it cannot go on. */
const char *predictor_advance(predictor *self);

/* This client's grab in the predicted world; generation 0 if it has none. */
hw_grab_id predictor_grab(const predictor *self);

void predictor_free(predictor *self);

#endif
