#include "tests/fuzz/targets/target.h"

#include "host/whole_file.h"
#include "scene/words.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_HEAD_BYTES = 16 };

const fuzz_target *const fuzz_targets[] = {
    &fuzz_scene,     &fuzz_config,    &fuzz_mesh,    &fuzz_command, &fuzz_checkpoint,
    &fuzz_recording, &fuzz_handshake, &fuzz_session, &fuzz_client,  NULL};

noreturn void fuzz_fail(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: fuzzing found: %s\n", file, line, what);
    abort();
}

void fuzz_check_message(const char *message) {
    FUZZ_ASSERT(message[0] != '\0');
    for (const char *next = message; *next != '\0'; next += hw_utf8_length(next))
        if (hw_utf8_length(next) == 0 || (unsigned char)*next < ' ')
            fuzz_fail(__FILE__, __LINE__, message);
}

void fuzz_add_bytes(hw_queue *input, uint32_t tag, const void *bytes, size_t size) {
    uint8_t head[MAX_HEAD_BYTES];
    hw_writer writer = {head, sizeof head, 0};
    hw_write_length(&writer, tag, size);
    FUZZ_ASSERT(hw_queue_push(input, head, writer.size));
    FUZZ_ASSERT(size == 0 || hw_queue_push(input, bytes, size));
}

void fuzz_add_number(hw_queue *input, uint32_t tag, uint64_t number) {
    uint8_t head[MAX_HEAD_BYTES];
    hw_writer writer = {head, sizeof head, 0};
    hw_write_varint(&writer, tag, number);
    FUZZ_ASSERT(hw_queue_push(input, head, writer.size));
}

void fuzz_emit_and_free(fuzz_emit *emit, hw_queue *input) {
    emit(hw_queue_front(input), input->size);
    hw_queue_free(input);
    *input = (hw_queue){0};
}

void fuzz_emit_files(fuzz_emit *emit, const char *pattern) {
    glob_t found;
    FUZZ_ASSERT(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *text = NULL;
        size_t size = 0;
        FUZZ_ASSERT(hw_read_whole_file(found.gl_pathv[i], MAX_FILE_BYTES, &text, &size, NULL) ==
                    HW_OK);
        emit((const uint8_t *)text, size);
        free(text);
    }
    globfree(&found);
}

uint8_t *fuzz_copy(hw_reader bytes) {
    uint8_t *copy = malloc(bytes.size > 0 ? bytes.size : 1);
    FUZZ_ASSERT(copy != NULL);
    return bytes.size > 0 ? memcpy(copy, bytes.bytes, bytes.size) : copy;
}
