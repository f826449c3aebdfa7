/* The fuzz targets. libFuzzer drives them, and the tests replay their seeds and past findings. */
#ifndef HAWSER_TESTS_FUZZ_TARGET_H
#define HAWSER_TESTS_FUZZ_TARGET_H

#include "base/wire.h"
#include "proto/channel/queue.h"

#include <stdnoreturn.h>

typedef void fuzz_emit(const uint8_t *bytes, size_t size);

typedef struct fuzz_target {
    const char *name;
    bool is_text; /* or else a protobuf message, whose fields are things to do in turn */

    /* Aborts on a fault. Returns whether the product took the input, as it must take a seed. */
    bool (*run)(const uint8_t *bytes, size_t size);
    void (*make_seeds)(fuzz_emit *emit);
} fuzz_target;

extern const fuzz_target fuzz_scene, fuzz_config, fuzz_mesh, fuzz_command, fuzz_checkpoint,
    fuzz_recording, fuzz_handshake, fuzz_session, fuzz_client;

/* Ends with NULL. */
extern const fuzz_target *const fuzz_targets[];

noreturn void fuzz_fail(const char *file, int line, const char *what);

#define FUZZ_ASSERT(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

/* That a refusal is one line of valid UTF-8. */
void fuzz_check_message(const char *message);

/* Building an input. */
void fuzz_add_bytes(hw_queue *input, uint32_t tag, const void *bytes, size_t size);
void fuzz_add_number(hw_queue *input, uint32_t tag, uint64_t number);
void fuzz_emit_and_free(fuzz_emit *emit, hw_queue *input);

/* Emits the files that match a pattern, which is relative to the top of the repository. */
void fuzz_emit_files(fuzz_emit *emit, const char *pattern);

/* A copy on the heap, so that a sanitizer sees any read past its end. Free it. */
uint8_t *fuzz_copy(hw_reader bytes);

#endif
