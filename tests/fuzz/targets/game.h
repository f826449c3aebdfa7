/* A game that uses all of a client, whatever its server has said. */
#ifndef HAWSER_TESTS_FUZZ_GAME_H
#define HAWSER_TESTS_FUZZ_GAME_H

#include <hawser/client.h>

void fuzz_game_read(hwc_client *client);

/* Does the next thing to the first rope and the last body. `hand` lasts between frames. */
void fuzz_game_act(hwc_client *client, int frame, uint64_t *hand);

#endif
