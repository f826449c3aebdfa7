/* Commands and checkpoints: one that is refused changes nothing, and one that is taken is safe to
 * step. */
#include "tests/fuzz/targets/worlds.h"
#include "world/checkpoint/checkpoint_format.h"

#include <stdlib.h>

enum { COMMAND = 1, STEP = 2, STATE = 3 /* without its signature and checksum */ };
enum { MOST_STEPS = 12, MAX_COMMAND_BYTES = 4096 };

static hw_status restore(hw_world *world, hw_reader message) {
    size_t size = HW_SIGNATURE_SIZE + message.size;
    uint8_t *bytes = malloc(size + HW_CHECKSUM_SIZE);
    FUZZ_ASSERT(bytes != NULL);
    hw_writer writer = {bytes, size, 0};
    hw_write_raw(&writer, HW_CHECKPOINT_SIGNATURE, HW_SIGNATURE_SIZE);
    if (message.size > 0) hw_write_raw(&writer, message.bytes, message.size);
    hw_store_little(bytes + size, hw_checkpoint_checksum(bytes, size), HW_CHECKSUM_SIZE);
    hw_status status = hw_world_restore(world, bytes, size + HW_CHECKSUM_SIZE);
    free(bytes);
    return status;
}

static hw_status apply(hw_world *world, hw_reader command) {
    uint8_t *bytes = fuzz_copy(command);
    hw_status status = hw_world_apply_encoded(world, bytes, command.size, NULL);
    free(bytes);
    return status;
}

static bool take(hw_world *world, const hw_wire_field *field) {
    uint64_t before = hw_world_hash(world);
    if ((field->tag == STATE ? restore : apply)(world, field->content) == HW_OK) return true;
    fuzz_check_message(hw_world_error(world));
    FUZZ_ASSERT(hw_world_hash(world) == before);
    return false;
}

static bool is_empty(const hw_world *world) {
    return hw_rope_count(world) + hw_body_count(world) + hw_collider_count(world) +
               hw_pulley_count(world) ==
           0;
}

/* A forged state need only be safe: it may lead to one that a checkpoint cannot hold. */
static bool run(const uint8_t *bytes, size_t size) {
    hw_world *world = fuzz_empty_world(NULL, HW_NUMBERS_FLOAT);
    hw_reader input = {bytes, size, false};
    bool took_all = true, may_be_forged = false;
    int steps = 0;
    for (hw_wire_field field; hw_read_field(&input, &field);) {
        if (field.tag == STEP && steps++ < MOST_STEPS) {
            fuzz_read_world(world);
            took_all &= fuzz_step(world);
        }
        if (field.tag == COMMAND || field.tag == STATE) took_all &= take(world, &field);
        may_be_forged |= field.tag == STATE && !is_empty(world);
    }
    fuzz_read_world(world);
    if (!may_be_forged) fuzz_check_round_trip(world);
    hw_world_destroy(world);
    return took_all;
}

static void add_command(void *input, const hw_command *command) {
    hw_command unstamped = *command;
    unstamped.tick = HW_TICK_NOW;
    uint8_t bytes[MAX_COMMAND_BYTES];
    size_t size = hw_command_encode(&unstamped, bytes, sizeof bytes);
    FUZZ_ASSERT(size <= sizeof bytes);
    fuzz_add_bytes(input, COMMAND, bytes, size);
}

static void add_state(hw_queue *input, const hw_world *world) {
    size_t size = 0;
    uint8_t *bytes = fuzz_save(world, &size);
    fuzz_add_bytes(input, STATE, bytes + HW_SIGNATURE_SIZE,
                   size - HW_SIGNATURE_SIZE - HW_CHECKSUM_SIZE);
    free(bytes);
}

/* The state at tick `first`, and then all that happens. Tick -1 is the empty world. */
static void emit_run(fuzz_emit *emit, const hw_scene *scene, hw_numbers numbers, int first) {
    hw_world *world = fuzz_empty_world(scene, numbers);
    hw_queue input = {0};
    for (int tick = -1; tick < FUZZ_TICKS; tick++) {
        if (tick == first) {
            add_state(&input, world);
            FUZZ_ASSERT(hw_world_add_observer(world, add_command, &input) == HW_OK);
        }
        if (tick < 0) {
            FUZZ_ASSERT(hw_scene_populate(scene, world, NULL) == HW_OK);
            continue;
        }
        fuzz_play_tick(scene, world);
        if (tick >= first) fuzz_add_number(&input, STEP, 1);
    }
    hw_world_destroy(world);
    fuzz_emit_and_free(emit, &input);
}

static void emit_runs(fuzz_emit *emit, int first) {
    for (int which = 0; which < FUZZ_SCENE_COUNT; which++) {
        emit_run(emit, fuzz_small_scene(which), HW_NUMBERS_FLOAT, first);
        emit_run(emit, fuzz_small_scene(which), HW_NUMBERS_FIXED, first);
    }
}

static void make_commands(fuzz_emit *emit) {
    emit_runs(emit, -1);
}

static void make_checkpoints(fuzz_emit *emit) {
    emit_runs(emit, 2);
    emit_runs(emit, 3);
}

const fuzz_target fuzz_command = {"command", false, run, make_commands};
const fuzz_target fuzz_checkpoint = {"checkpoint", false, run, make_checkpoints};
