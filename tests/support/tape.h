/* Recordings in memory: making them from a small eventful world, playing them, and forging them. */
#ifndef HAWSER_TESTS_TAPE_H
#define HAWSER_TESTS_TAPE_H

#include "replay/frame.h"

#include <hawser/hawser.h>
#include <hawser/recording.h>

/* A take has key chunks 20 ticks apart, and chunks of 10. */
enum { TAPE_CHUNK_TICKS = 10, TAPE_KEY_TICKS = 20, TAPE_MAX_TICKS = 2000 };

/* In a take, rope "swing" has its pin moved at tick 12, and "extra" lives from tick 25 to 47. */
enum { TAPE_MOVE_TICK = 12, TAPE_CREATE_TICK = 25, TAPE_REMOVE_TICK = 47 };

typedef struct test_tape {
    uint8_t *bytes;
    size_t size;
} test_tape;

hw_sink tape_sink(test_tape *tape);
hw_replay_def tape_replay_def(const test_tape *tape);
void tape_free(test_tape *tape);

test_tape tape_read(const char *path);
test_tape tape_of_state(const hw_world *world);

typedef struct test_take {
    hw_numbers numbers;
    uint64_t last_tick;
    uint64_t first_recorded_tick;
    bool every_state;
    uint64_t flip_tick; /* unless 0, one bit of "swing", particle 3, flips after the step to it */
    uint64_t wind_tick; /* unless 0, a further command sets the wind then */
    uint64_t *hashes;   /* unless NULL, gets each tick's */
} test_take;

/* The take's world without its ropes; and what its script does at the world's present tick. */
hw_world *take_world(hw_numbers numbers);
void take_build(hw_world *world);
void take_step(hw_world *world);

hw_recorder_def take_recorder_def(test_tape *tape);
test_tape tape_record(test_take take);

typedef struct tape_outcome {
    hw_status status; /* of opening, or else of the call that ended play */
    hw_error error;
    hw_replay_info info;
    char notices[2048];
    bool played[TAPE_MAX_TICKS];
} tape_outcome;

/* With `hashes`, also checks that each tick has a world with its hash. */
tape_outcome tape_play(const test_tape *tape, const uint64_t *hashes);

/* A copy with good checksums whose frames went through `edit`, the closing one too. */
test_tape tape_edit(const test_tape *tape, void (*edit)(hw_frame *frame, void *user), void *user);
test_tape tape_of_next_simulation_version(const test_tape *tape);

/* Where chunk `number` starts. */
size_t tape_chunk_offset(const test_tape *tape, uint32_t number);

#endif
