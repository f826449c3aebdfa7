/* Help, bad usage, and `hawser check`. */
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <glob.h>
#include <string.h>

#define DEMO "configs/scenes/demo.yaml"

static void check_refused(test_process process, const char *words, unsigned line) {
    test_contains(process.err, words, __FILE__, line);
    CHECK(process.status == 2 && process.out[0] == '\0');
    CHECK(strcspn(process.err, "\n") + 1 == strlen(process.err));
    test_process_free(&process);
}

#define REFUSED(words, ...) check_refused(RUN_HAWSER(__VA_ARGS__), words, __LINE__)

static void check_prints(test_process process, const char *words) {
    CHECK_CONTAINS(process.out, words);
    CHECK(process.status == 0 && process.err[0] == '\0');
    test_process_free(&process);
}

TEST(cli_usage, help_and_version) {
    check_prints(RUN_HAWSER("--help"), "  check ");
    check_prints(RUN_HAWSER("--version"), "hawser " HW_VERSION);
    check_prints(RUN_HAWSER("run", "--help"), "Usage: hawser run SCENE --seconds S");
    check_prints(RUN_HAWSER("help", "check"), "--numbers float|fixed");

    test_process bare = test_run((const char *const[]){"hawser", NULL});
    CHECK(bare.status == 2 && strstr(bare.err, "Usage:") != NULL);
    test_process_free(&bare);
}

TEST(cli_usage, mistakes_get_one_line_and_status_2) {
    REFUSED("did you mean \"check\"", "chekc");
    REFUSED("unknown command \"version\"; see hawser --help", "version");
    REFUSED("did you mean --seconds", "run", DEMO, "--secnds=1");
    REFUSED("run needs --seconds", "run", DEMO);
    REFUSED("run needs SCENE", "run", "--seconds", "1");
    REFUSED("unexpected argument \"more\"", "run", DEMO, "more", "--seconds", "1");
    REFUSED("--seconds needs a value", "run", DEMO, "--seconds", "--json");
    REFUSED("--seconds: expected a number from 0", "run", DEMO, "--seconds", "-1");
    REFUSED("got \"nan\"", "run", DEMO, "--seconds", "nan");
    REFUSED("--seconds is given twice", "run", DEMO, "--seconds=1", "--seconds=2");
    REFUSED("--every: expected a whole number", "run", DEMO, "--seconds=1", "--every=0");
    REFUSED("--every: expected a whole number", "run", DEMO, "--seconds=1", "--every=1.5");
    REFUSED("from 1 to 64", "run", DEMO, "--seconds=1", "--threads=65");
    REFUSED("one of float|fixed", "run", DEMO, "--seconds=1", "--numbers=fix");
    REFUSED("--json takes no value", "run", DEMO, "--seconds=1", "--json=no");
    REFUSED("cannot run", "run", DEMO, "--seconds=1", "--simd",
            hw_simd_available(HW_SIMD_NEON) ? "avx2" : "neon");
}

TEST(cli_usage, files_that_are_no_scene) {
    REFUSED("--odd.yaml: cannot open: No such file", "check", "--", "--odd.yaml");
    REFUSED("a\\x1b[2J\\x0ab: cannot open", "check", "a\033[2J\nb");
    REFUSED("configs: cannot read: Is a directory", "check", "configs");
    REFUSED("larger than the limit", "check", "/dev/zero");
}

TEST(cli_usage, check_goes_on_past_a_bad_scene) {
    test_path folder = test_folder_create();
    test_path bad = test_write_text(&folder, "my scene.yaml", "world:\n  substep: 4\n");
    test_process check = RUN_HAWSER("check", bad.text, DEMO);
    CHECK(check.status == 2);
    CHECK_CONTAINS(check.err, "/my scene.yaml:2:3: world.substep: unknown key; did you mean");
    CHECK_CONTAINS(check.out, DEMO ": ok, 5 ropes, 109 particles\n");
    test_process_free(&check);
    test_folder_remove(&folder);
}

TEST_BOTH(cli_usage, every_example_passes_check) {
    glob_t scenes;
    REQUIRE(glob("configs/scenes/*.yaml", 0, NULL, &scenes) == 0);
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        check_prints(RUN_HAWSER("check", scenes.gl_pathv[i], "--numbers", hw_numbers_name(numbers)),
                     ": ok");
    }
    globfree(&scenes);
}
