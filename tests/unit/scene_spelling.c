/* A scene means the same however an editor, a program or a locale has spelt it. */
#include "tests/unit/scene_support.h"

#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <uchar.h>
#include <unistd.h>

#define CLEAN ROPE "    links: 40\n    length: 5.5\n"
#define ENDS "\"start\": {\"pin\": [0, 5, 0]}, \"end\": {\"at\": [3, 1, 0]}"

TEST(scene_spelling, other_spellings_give_the_same_world) {
    static const char *const spellings[] = {
        "\xef\xbb\xbf" CLEAN,
        "---\n" CLEAN "...\n---\n",
        "%YAML 1.2\n---\n" CLEAN,
        ROPE "    links: 40.0\r\n    length: '5.5' # m\r\n",
        ROPE "    links: 40\r    length: 5.5\r",
        ROPE "    links: \"4e1\"\n    length: +.55E+1",
        ROPE "\t\n    links:\t40\t\n\t# indented by a tab\n    length: 5.5\n \t",
        "{\n\t\"ropes\": [{\"name\":\"r\",\"links\":40,\"length\":5.5,\n\t\t" ENDS "}]\n}",
        "x-a: &a {links: 40, length: 1}\nx-b: &b {<<: *a, links: 7, drag: 0.02}\n" ROPE
        "    length: 5.5\n    <<: [*a, *b]",
        "x-n: [&n 7, &n 40]\n" ROPE "    links: *n\n    length: 5.5\nworld: {sleep: Yes}",
    };
    uint64_t clean = scene_hash(CLEAN);
    CHECK(clean != scene_hash(ROPE));
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        CHECK(scene_hash(spellings[i]) == clean);
    }
}

#define NAMED(prefix)                                                                              \
    prefix##"ropes: [{name: \u043a\u0430\u043d\u0430\u0442\u7e04\U0001faa2, " ENDS "}]"

static void check_wide(const void *units, size_t width, size_t count, uint64_t clean) {
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t bytes[512];
        for (size_t i = 0; i <= count; i++) {
            uint32_t unit = i == 0       ? 0xfeff
                            : width == 2 ? ((const char16_t *)units)[i - 1]
                                         : ((const char32_t *)units)[i - 1];
            for (size_t byte = 0; byte < width; byte++)
                bytes[i * width + (big_endian ? width - 1 - byte : byte)] = unit >> 8 * byte & 255;
        }
        CHECK(scene_hash_of_bytes(bytes, (count + 1) * width) == clean);
        CHECK(scene_hash_of_bytes(bytes + width, count * width) == clean);
    }
}

TEST(scene_spelling, a_name_in_any_script_survives_every_encoding) {
    uint64_t clean = scene_hash(NAMED(u8));
    CHECK(clean != scene_hash("ropes: [{name: other, " ENDS "}]"));
    check_wide(NAMED(u), 2, sizeof NAMED(u) / 2 - 1, clean);
    check_wide(NAMED(U), 4, sizeof NAMED(U) / 4 - 1, clean);
    CHECK(scene_hash("{\"ropes\": [{\"name\": \"\\u043a\\u0430\\u043d\\u0430\\u0442\\u7e04"
                     "\\ud83e\\udea2\", " ENDS "}]}") == clean);
}

/* A machine need have no such locale, so the test compiles its own. */
static void compile_comma_locale(const test_path *folder) {
    test_path map =
        test_write_text(folder, "map", "CHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n");
    test_path source = test_write_text(
        folder, "source",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    test_path out = test_path_in(folder, "comma");
    const char *const arguments[] = {"localedef", "-c",        "--quiet", "-f", map.text,
                                     "-i",        source.text, out.text,  NULL};
    pid_t child = 0;
    REQUIRE(posix_spawnp(&child, "localedef", NULL, NULL, (char *const *)arguments, environ) == 0);
    REQUIRE(waitpid(child, NULL, 0) == child);
}

TEST(scene_spelling, a_game_whose_locale_has_a_decimal_comma_reads_the_same) {
    uint64_t clean = scene_hash(CLEAN);
    test_path folder = test_folder_create();
    compile_comma_locale(&folder);
    setenv("LOCPATH", folder.text, 1);
    CHECK(setlocale(LC_NUMERIC, "comma") != NULL && strtod("5,5", NULL) == 5.5);
    CHECK(scene_hash(CLEAN) == clean);
    REFUSED(ROPE "    length: 5,5", "5:5: ", "decimal point");
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
    test_folder_remove(&folder);
}

TEST(scene_spelling, an_ambiguous_number_is_told_what_is_wrong_with_it) {
    REFUSED(ROPE "    links: 1,000", "5:5: ropes[0].links: ", "no comma");
    REFUSED(ROPE "    links: 1 000", "5:5: ropes[0].links: ", "nothing between its digits");
    REFUSED(ROPE "    links: 1_000", "5:5: ropes[0].links: ", "nothing between its digits");
    REFUSED(ROPE "    links: 0x20", "5:5: ropes[0].links: ", "a decimal number");
    REFUSED(ROPE "    links: 40 links", "5:5: ropes[0].links: ", "no unit");
    REFUSED(ROPE "    length: 11 / 2", "5:5: ropes[0].length: ", "not a formula");
    REFUSED(ROPE "    drag: 2%", "5:5: ropes[0].drag: ", "no unit");
    REFUSED(ROPE "    velocity: [\u22121, 0, 0]", "5:16: ", "plain hyphen");
    REFUSED(ROPE "    velocity: [1,5, 0, 0]", "5:5: ropes[0].velocity: ", "decimal points");
    REFUSED("colliders: [{mesh: \"C:\\meshes\\dock.obj\"}]", "1:", "write / or \\\\");
}
