#include "tests/support/studio.h"

#include "tests/support/test.h"

static const char scene_text[] =
    "ropes:\n"
    "  - {name: swing, links: 8, start: {pin: [0, 3, 0]}, end: {at: [2, 3, 0], mass: 1}}\n"
    "  - {name: span, links: 6, length: 2, start: {pin: [0, 3, 1]}, end: {pin: [1, 3, 1]}}\n"
    "script:\n"
    "  - {at: 0.5, move_pin: {rope: swing, end: start, to: [0, 3, 0.5], over: 0.5}}\n";

test_studio studio_open(hw_numbers numbers) {
    test_studio studio = {.folder = test_folder_create(), .numbers = hw_numbers_name(numbers)};
    studio.scene = test_write_text(&studio.folder, "scene.yaml", scene_text);
    return studio;
}

void studio_close(const test_studio *studio) {
    test_folder_remove(&studio->folder);
}

test_path studio_record(const test_studio *studio, const char *name, const char *seconds,
                        const char *flag) {
    test_path path = test_path_in(&studio->folder, name);
    CHECK_ENDS(RUN_HAWSER("run", studio->scene.text, "--seconds", seconds, "--numbers",
                          studio->numbers, "--record", path.text, flag),
               0, "tick", NULL);
    return path;
}

test_path studio_keep(const test_studio *studio, const char *name, test_tape tape) {
    test_path path = test_write_file(&studio->folder, name, tape.bytes, tape.size);
    tape_free(&tape);
    return path;
}

static void check_stream(const char *text, const char *part, const char *file, unsigned line) {
    if (part != NULL) test_contains(text, part, file, line);
    if (part == NULL) CU_assertImplementation(text[0] == '\0', line, text, file, "", CU_FALSE);
}

void test_ends(test_process process, int status, const char *out, const char *err, const char *file,
               unsigned line) {
    test_between(test_finish(&process, 0), status, status, "the exit status", file, line);
    check_stream(process.out, out, file, line);
    check_stream(process.err, err, file, line);
    test_process_free(&process);
}
