/* Running the programs that were built beside the tests, and scratch files for them.
 *
 * Tests run from the top of the repository. A process is killed after two minutes. */
#ifndef HAWSER_TESTS_PROCESS_H
#define HAWSER_TESTS_PROCESS_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct test_process {
    pid_t pid;       /* 0 once it has ended */
    int status;      /* the exit status, or 128 plus the signal that ended it */
    char *out, *err; /* what it has written, as of the last call here */
    int out_file, err_file;
} test_process;

/* In place of the two minutes, for the processes that start from now on. */
void test_allow_seconds(unsigned seconds);

/* `arguments` end with NULL. The first is a path within the build folder, such as "hawser".
 * Standard output goes to `out_path` if that is not NULL, and is closed if that is empty. */
test_process test_start(const char *const *arguments, const char *out_path);
test_process test_start_with_errors_to(const char *const *arguments, const char *err_path);
test_process test_run(const char *const *arguments);

#define START_HAWSER(...) test_start((const char *const[]){"hawser", __VA_ARGS__, NULL}, NULL)
#define RUN_HAWSER(...) test_run((const char *const[]){"hawser", __VA_ARGS__, NULL})

/* With 128 MiB of memory, and ten seconds of processor time. */
test_process test_run_capped(const char *const *arguments);

#define RUN_HAWSER_CAPPED(...) test_run_capped((const char *const[]){"hawser", __VA_ARGS__, NULL})

/* Waits until either stream holds `text`, and returns where; NULL if the process ends first. */
const char *test_await(test_process *process, const char *text);

/* Sends the signal unless it is 0, waits for the end, and returns the status. */
int test_finish(test_process *process, int signal_number);

/* Kills it if it still runs. */
void test_process_free(test_process *process);

/* An array of one value for each line, in which every number is a real or an integer as written.
 * Ends the test if a line is not JSON. */
json_t *test_json_lines(const char *text);

typedef struct test_path {
    char text[512];
} test_path;

/* A new, empty folder. Removing it takes its contents too. */
test_path test_folder_create(void);
void test_folder_remove(const test_path *folder);

test_path test_path_in(const test_path *folder, const char *name);
test_path test_write_file(const test_path *folder, const char *name, const void *bytes,
                          size_t size);
test_path test_write_text(const test_path *folder, const char *name, const char *text);

void test_contains(const char *text, const char *part, const char *file, unsigned line);

#define CHECK_CONTAINS(text, part) test_contains(text, part, __FILE__, __LINE__)

#endif
