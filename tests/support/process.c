#include "tests/support/process.h"

#include "tests/support/test.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 2000, CANNOT_START = 127 };
enum { CAPPED_BYTES = 128 << 20, CAPPED_SECONDS = 10 };

static unsigned timeout_seconds = 120;

void test_allow_seconds(unsigned seconds) {
    timeout_seconds = seconds;
}

static test_path build_folder(void) {
    test_path folder = {0};
    REQUIRE(readlink("/proc/self/exe", folder.text, sizeof folder.text - 1) > 0);
    *strrchr(folder.text, '/') = '\0';
    return folder;
}

/* ASan reserves terabytes of addresses, so it gets a looser cap of its own. */
static void cap_resources(void) {
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){CAPPED_SECONDS, CAPPED_SECONDS});
#ifdef __SANITIZE_ADDRESS__
    (void)setenv("ASAN_OPTIONS", "hard_rss_limit_mb=512", 1);
#else
    (void)setrlimit(RLIMIT_AS, &(struct rlimit){CAPPED_BYTES, CAPPED_BYTES});
#endif
}

/* Both the alarm and the death signal outlast exec, so no child outlives a failed test run. */
static void become(const char *program, const char *const *arguments, int out, int err,
                   bool closes_out) {
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    (void)signal(SIGINT, SIG_DFL);
    alarm(timeout_seconds);
    if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
        dup2(out, STDOUT_FILENO) >= 0 && dup2(err, STDERR_FILENO) >= 0) {
        if (closes_out) close(STDOUT_FILENO);
        execv(program, (char *const *)arguments);
    }
    _exit(CANNOT_START);
}

static int stream_to(const char *path, int otherwise) {
    return path == NULL ? otherwise : open(path, O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC, 0600);
}

static test_process start(const char *const *arguments, const char *out_path, const char *err_path,
                          bool is_capped) {
    test_path folder = build_folder(), program = test_path_in(&folder, arguments[0]);
    REQUIRE(access(program.text, X_OK) == 0);
    test_process process = {.out_file = memfd_create("out", MFD_CLOEXEC),
                            .err_file = memfd_create("err", MFD_CLOEXEC)};
    REQUIRE(process.out_file >= 0 && process.err_file >= 0);
    process.pid = fork();
    if (process.pid == 0) {
        if (is_capped) cap_resources();
        bool closes_out = out_path != NULL && out_path[0] == '\0';
        become(program.text, arguments, stream_to(closes_out ? NULL : out_path, process.out_file),
               stream_to(err_path, process.err_file), closes_out);
    }
    REQUIRE(process.pid > 0);
    return process;
}

test_process test_start(const char *const *arguments, const char *out_path) {
    return start(arguments, out_path, NULL, false);
}

test_process test_start_with_errors_to(const char *const *arguments, const char *err_path) {
    return start(arguments, NULL, err_path, false);
}

static void read_stream(int file, char **text) {
    struct stat status;
    REQUIRE(fstat(file, &status) == 0);
    free(*text);
    *text = calloc((size_t)status.st_size + 1, 1);
    REQUIRE(*text != NULL && pread(file, *text, (size_t)status.st_size, 0) == status.st_size);
}

static void refresh(test_process *process, int wait_flags) {
    int status = 0;
    if (process->pid != 0 && waitpid(process->pid, &status, wait_flags) == process->pid) {
        process->pid = 0;
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    read_stream(process->out_file, &process->out);
    read_stream(process->err_file, &process->err);
}

const char *test_await(test_process *process, const char *text) {
    for (;;) {
        refresh(process, WNOHANG);
        const char *found = strstr(process->out, text);
        if (found == NULL) found = strstr(process->err, text);
        if (found != NULL || process->pid == 0) return found;
        usleep(POLL_MICROSECONDS);
    }
}

int test_finish(test_process *process, int signal_number) {
    if (process->pid != 0 && signal_number != 0) kill(process->pid, signal_number);
    refresh(process, 0);

    /* A sanitizer exits with 1, which a test may be expecting for another reason. */
    bool sanitizer_spoke =
        strstr(process->err, "Sanitizer") != NULL || strstr(process->err, "runtime error:") != NULL;
    if (sanitizer_spoke) fputs(process->err, stderr);
    CHECK(!sanitizer_spoke);
    return process->status;
}

test_process test_run(const char *const *arguments) {
    test_process process = test_start(arguments, NULL);
    test_finish(&process, 0);
    return process;
}

test_process test_run_capped(const char *const *arguments) {
    test_process process = start(arguments, NULL, NULL, true);
    test_finish(&process, 0);
    return process;
}

void test_process_free(test_process *process) {
    if (process->pid != 0) test_finish(process, SIGKILL);
    close(process->out_file);
    close(process->err_file);
    free(process->out);
    free(process->err);
    *process = (test_process){.out_file = -1, .err_file = -1};
}

json_t *test_json_lines(const char *text) {
    json_t *lines = json_array();
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        json_t *line_as_json = json_loadb(text, length, JSON_REJECT_DUPLICATES, NULL);
        REQUIRE(line_as_json != NULL);
        json_array_append_new(lines, line_as_json);
        text += length + (text[length] == '\n');
    }
    return lines;
}

test_path test_folder_create(void) {
    const char *scratch = getenv("TMPDIR");
    test_path folder;
    (void)snprintf(folder.text, sizeof folder.text, "%s/hawser-test-XXXXXX",
                   scratch != NULL && *scratch != '\0' ? scratch : "/tmp");
    REQUIRE(mkdtemp(folder.text) != NULL);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void test_folder_remove(const test_path *folder) {
    CHECK(nftw(folder->text, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

test_path test_path_in(const test_path *folder, const char *name) {
    test_path path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name);
    REQUIRE(length < (int)sizeof path.text);
    return path;
}

test_path test_write_file(const test_path *folder, const char *name, const void *bytes,
                          size_t size) {
    test_path path = test_path_in(folder, name);
    FILE *file = fopen(path.text, "wb");
    REQUIRE(file != NULL);
    CHECK(fwrite(bytes, 1, size, file) == size);
    CHECK(fclose(file) == 0);
    return path;
}

test_path test_write_text(const test_path *folder, const char *name, const char *text) {
    return test_write_file(folder, name, text, strlen(text));
}

void test_contains(const char *text, const char *part, const char *file, unsigned line) {
    char message[1024];
    (void)snprintf(message, sizeof message, "<%.200s> is not in <%.700s>", part,
                   text != NULL ? text : "");
    CU_assertImplementation(text != NULL && strstr(text, part) != NULL, line, message, file, "",
                            CU_FALSE);
}
