/* A scratch folder with a small scripted scene, for recording it through the command line. */
#ifndef HAWSER_TESTS_STUDIO_H
#define HAWSER_TESTS_STUDIO_H

#include "tests/support/process.h"
#include "tests/support/tape.h"

typedef struct test_studio {
    test_path folder, scene;
    const char *numbers;
} test_studio;

/* The scene has ropes "swing", of 8 links, and "span"; the pin of "swing" moves at tick 30. */
test_studio studio_open(hw_numbers numbers);
void studio_close(const test_studio *studio);

/* `flag` is one more argument for `hawser run`, or NULL. */
test_path studio_record(const test_studio *studio, const char *name, const char *seconds,
                        const char *flag);

/* Writes a tape as a file, and frees it. */
test_path studio_keep(const test_studio *studio, const char *name, test_tape tape);

/* Checks the exit status and a part of each stream, where NULL means that it is empty, and frees
 * the process. */
#define CHECK_ENDS(process, status, out, err)                                                      \
    test_ends(process, status, out, err, __FILE__, __LINE__)

void test_ends(test_process process, int status, const char *out, const char *err, const char *file,
               unsigned line);

#endif
