/* Whichever allocation fails, a recording is whole, or the call says that it is not. */
#include "tests/fuzz/targets/worlds.h"
#include "tests/support/famine.h"
#include "tests/support/tape.h"
#include "tests/support/test.h"

typedef struct studio {
    const hw_scene *scene;
    test_tape tape;
} studio;

static bool write_unstarved(void *tape, const uint8_t *bytes, size_t size) {
    famine_pause();
    bool is_written = tape_sink(tape).write(tape, bytes, size);
    famine_resume();
    return is_written;
}

/* The world goes on whatever becomes of its recorder. */
static hw_status record(const hw_scene *scene, test_tape *tape) {
    hw_world *world = fuzz_empty_world(scene, HW_NUMBERS_FLOAT);
    REQUIRE(hw_scene_populate(scene, world, NULL) == HW_OK);
    hw_recorder_def def = take_recorder_def(tape);
    def.sink.write = write_unstarved;
    def.chunk_seconds = 0.04;
    hw_recorder *recorder = NULL;
    famine_resume();
    hw_status status = hw_recorder_create(world, &def, &recorder, NULL);
    for (int tick = 0; recorder != NULL && tick <= FUZZ_TICKS; tick++) {
        if (tick > 0 &&
            (hw_scene_apply_script(scene, world, NULL) != HW_OK || hw_world_step(world) != HW_OK)) {
            status = HW_NO_MEMORY;
            break;
        }
        if (hw_recorder_record(recorder, NULL) != HW_OK) status = HW_NO_MEMORY;
    }
    if (recorder != NULL && hw_recorder_finish(recorder, NULL) != HW_OK) status = HW_NO_MEMORY;
    famine_pause();
    hw_recorder_destroy(recorder);
    hw_world_destroy(world);
    return status;
}

static void record_and_verify(void *user) {
    test_tape tape = {0};
    hw_status status = record(((studio *)user)->scene, &tape);
    tape_outcome played = tape_play(&tape, NULL);
    CHECK(status == HW_OK || famine_has_struck());
    CHECK(played.info.desyncs == 0 && played.info.damaged_chunks == 0);
    if (status == HW_OK) CHECK(played.info.ticks_verified == FUZZ_TICKS + 1);
    tape_free(&tape);
}

static void play_and_compare(void *user) {
    hw_replay_def def = tape_replay_def(&((studio *)user)->tape);
    hw_replay *replay = NULL;
    famine_resume();
    hw_status status = hw_replay_open(&def, &replay, NULL);
    while (status == HW_OK) status = hw_replay_next(replay, NULL);
    if (replay != NULL) {
        hw_replay_info info = hw_replay_describe(replay);
        CHECK(info.desyncs == 0 && info.damaged_chunks == 0);
        CHECK(status == HW_NO_MEMORY || info.ticks_verified == FUZZ_TICKS + 1);
    }
    hw_replay_close(replay);
    if (famine_has_struck()) return;

    hw_comparison comparison;
    hw_difference difference;
    status = hw_compare(&def, &def, &comparison, &difference, NULL);
    CHECK(status == HW_NO_MEMORY || (status == HW_OK && comparison.parting == HW_PARTING_NONE));
}

TEST(famine, in_recording_playing_or_comparing) {
    for (int which = 0; which < FUZZ_SCENE_COUNT; which++) {
        studio self = {.scene = fuzz_small_scene(which)};
        CHECK(famine_each(record_and_verify, &self, which % 2 == 0) > 10);
        REQUIRE(record(self.scene, &self.tape) == HW_OK);
        CHECK(famine_each(play_and_compare, &self, which % 2 != 0) > 10);
        tape_free(&self.tape);
    }
}
