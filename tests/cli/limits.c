/* Holds the product to each row of docs/limits.md. What passes a limit must be refused by a process
 * that has little memory and little time. */
#include "base/memory.h"
#include "proto/protocol.h"
#include "replay/chunk.h"
#include "session/rates.h"
#include "session/steering.h"
#include "tests/support/limits_page.h"
#include "tests/unit/scene_support.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum trial_kind {
    REAL,    /* @ in the scene is the value */
    COUNT,   /* likewise, as a whole number */
    PIECES,  /* @ is that many pieces, in each of which # is its number */
    OBJ,     /* the same, in a mesh */
    BYTES,   /* of the file that the text names */
    OPTION,  /* of serve */
    CONSTANT /* that other tests show to be enforced */
} trial_kind;

typedef struct trial {
    const char *what;
    trial_kind kind;
    const char *text, *piece;
    double each;     /* how much of the limit one of the count is, if not 1 */
    bool only_above; /* a scene at the limit would be too large, or wrong in another way */
    double constants[2];
} trial;

#define ENDS "start: {pin: [0, 0, 0]}, end: {at: [0, 0, 0]}"
#define A_ROPE(keys) "ropes: [{" ENDS ", " keys "}]"
#define A_BODY(keys) "bodies: [{name: b, sphere: 1, mass: 1, " keys "}]"
#define COPIES "repeat: {count: @}"
#define BALLS "{sphere: 1}, {sphere: 1}, {sphere: 1}, {sphere: 1}, {sphere: 1}"
#define WEIGHTLESS "world: {gravity: [0, 0, 0]}\n"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

static const trial trials[] = {
    {"a scene", BYTES, "scene"},
    {"a config file", BYTES, "config"},
    {"a scene's OBJ files together", BYTES, "m.obj"},
    {"keys and values, with aliases expanded", PIECES,
     "x-a: &a [0, 0, 0, 0, 0, 0, 0, 0, 0]\nx-b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]\n"
     "x-c: [@]",
     "*b,", 100, true},
    {"levels of nesting, with aliases expanded", PIECES, "@", "[", .only_above = true},
    {"bytes in one key or value", PIECES, "x-a: @", "a"},
    {"anchors", PIECES, "x-a: [@]", "&a# 0,"},
    {"maps merged into one", PIECES, "world: {<<: [@]}", "{},"},
    {"`%TAG` directives", PIECES, "@---\nworld: {}", "%TAG !#! x\n"},
    {"entries of a script", PIECES, "script: [@]", "0,", .only_above = true},
    {"particles and things that a script's commands work on, summed", PIECES,
     "x-a: &a {at: 0, explode: {centre: [0, 0, 0], radius: 1, speed: 1}}\nscript: [@]\n"
     "ropes: [{start: {pin: [0, 0, 0]}, end: {at: [99, 0, 0]}, links: 9999, repeat: {count: 5}}]",
     "*a,", 5e4, true},
    {"corners of an OBJ face", OBJ, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf @", "1 "},
    {"a chunk of a recording, decompressed", CONSTANT, .constants = {HW_MAX_CHUNK_SIZE}},

    {"ropes", COUNT, A_ROPE("length: 1, links: 1, " COPIES), .only_above = true},
    {"particles", COUNT, A_ROPE("length: 1, links: 99, " COPIES), NULL, 100, true},
    {"colliders", COUNT, "colliders: [{sphere: 1, " COPIES "}]", .only_above = true},
    {"triangles", COUNT,
     "colliders: [{height_field: {size: [1, 1], heights: [&a [0, 0, 0], *a, *a]}, " COPIES "}]",
     NULL, 8, true},
    {"bodies and knots", COUNT, A_BODY(COPIES), .only_above = true},
    {"parts of a scene's bodies", COUNT, "bodies: [{mass: 1, parts: [" BALLS "], " COPIES "}]",
     NULL, 5, true},
    {"pulleys", COUNT, "pulleys: [{at: [0, 0, 0], " COPIES "}]", .only_above = true},
    {"followers", COUNT,
     A_ROPE("name: r, length: 1") "\nfollowers: [{rope: r, distance: 0, "
                                  "repeat: {count: @, step: 0}}]",
     .only_above = true},
    {"grabs", CONSTANT, .constants = {HW_MAX_GRABS}},
    {"bytes in a name", PIECES, A_ROPE("length: 1, name: @"), "a"},
    {"coordinates", REAL, A_BODY("at: [0, @, 0]")},
    {"`tick_rate`", REAL, "world: {tick_rate: @}"},
    {"`substeps`", COUNT, "world: {substeps: @}"},
    {"`passes`", COUNT, "world: {solver: verlet, passes: @}"},
    {"`gravity`", REAL, "world: {gravity: [@, 0, 0]}"},
    {"wind", REAL, "world: {wind: {velocity: [@, 0, 0]}}"},

    {"`links`", COUNT, A_ROPE("length: 50, links: @")},
    {"`length`", REAL, A_ROPE("links: 100, length: @"), .only_above = true},
    {"the length of a link", REAL, WEIGHTLESS A_ROPE("links: 2, length: @"), NULL, 0.5},
    {"`linear_density`", REAL, A_ROPE("length: 1, linear_density: @")},
    {"`radius`", REAL, A_ROPE("length: 1, radius: @")},
    {"`drag`", REAL, A_ROPE("length: 1, drag: @")},
    {"`friction`", REAL, A_ROPE("length: 1, friction: @")},
    {"`gravity_scale`", REAL, A_ROPE("length: 1, gravity_scale: @")},
    {"starting speed", REAL, A_ROPE("length: 1, velocity: [@, 0, 0]")},
    {"`rows` and `columns` of a net", COUNT,
     "nets: [{at: [0, 0, 0], across: [9, 0, 0], down: [0, 0, 9], columns: 2, rows: @}]"},

    {"a collider's sizes", REAL, "colliders: [{box: [1, 1, @]}]"},
    {"a turn of a collider", REAL,
     "colliders: [{name: c, sphere: 1}]\nscript: [{at: 0, move: {collider: c, turn: [@, 0, 0]}}]"},
    {"a body's sizes", REAL, "bodies: [{mass: 1, box: [1, 1, @]}]"},
    {"parts in a body", PIECES, "bodies: [{mass: 1, parts: [@]}]", "{sphere: 1},"},
    {"a body's `mass`", REAL, "bodies: [{sphere: 1, mass: @}]"},
    {"a body's `velocity`", REAL, A_BODY("velocity: [@, 0, 0]")},
    {"a body's `angular_velocity`", REAL, A_BODY("angular_velocity: [@, 0, 0]")},
    {"a push's force or torque", REAL,
     A_BODY("drag: 0") "\nscript: [{at: 0, push: {body: b, force: [@, 0, 0], over: 1}}]"},
    {"a pulley's `friction`", REAL, "pulleys: [{at: [0, 0, 0], friction: @}]"},
    {"lateness of a game's body", CONSTANT, .constants = {HW_MAX_LATENESS}},

    {"`--max-clients`", OPTION, "--max-clients"},
    {"`--max-worlds`", OPTION, "--max-worlds"},
    {"`--snapshot-rate`", OPTION, "--snapshot-rate"},
    {"a player's `hands`", COUNT, "players: {hands: @}"},
    {"bytes in a packet", CONSTANT, .constants = {HW_MAX_PAYLOAD}},
    {"a player's command", CONSTANT, .constants = {HW_MAX_COMMAND_BYTES}},
    {"a host's command", CONSTANT, .constants = {HW_MAX_HOST_COMMAND_BYTES}},
    {"commands that one client has applied in a tick", CONSTANT,
     .constants = {HW_MESSAGES_PER_TICK}},
    {"a player's commands", CONSTANT, .constants = {HW_COMMAND_RATE, HW_COMMAND_BURST}},
    {"a player's packets", CONSTANT, .constants = {HW_PACKET_RATE}},
    {"a host's packets", CONSTANT, .constants = {HW_HOST_PACKET_RATE}},
    {"pins that one client has under way", CONSTANT, .constants = {HW_MAX_MOVING_PINS}},
};

static void write_pieces(FILE *file, const char *piece, long count) {
    const char *mark = strchr(piece, '#');
    for (long i = 0; i < count; i++) {
        if (mark == NULL) fputs(piece, file);
        if (mark != NULL) fprintf(file, "%.*s%ld%s", (int)(mark - piece), piece, i, mark + 1);
    }
}

static void write_filled(const char *path, const trial *how, double value) {
    FILE *file = fopen(path, "w");
    REQUIRE(file != NULL);
    const char *mark = strchr(how->text, '@');
    fprintf(file, "%.*s", (int)(mark - how->text), how->text);
    if (how->piece != NULL) write_pieces(file, how->piece, (long)value);
    if (how->piece == NULL) fprintf(file, "%.17g", value);
    fputs(mark + 1, file);
    REQUIRE(fclose(file) == 0);
}

static test_process try_value(const trial *how, double value, const test_path *folder) {
    test_path scene = test_write_text(folder, "scene", "colliders: [{mesh: m.obj}]");
    test_path other = test_path_in(folder, how->kind == BYTES ? how->text : "m.obj");
    char number[32];
    snprintf(number, sizeof number, "%g", value);
    if (how->kind == OPTION) return RUN_HAWSER_CAPPED("serve", how->text, number);
    if (how->kind == BYTES) {
        test_write_text(folder, how->text, "");
        REQUIRE(truncate(other.text, (off_t)value) == 0);
        if (strcmp(how->text, "config") == 0)
            return RUN_HAWSER_CAPPED("serve", "--config", other.text);
    } else {
        write_filled(how->kind == OBJ ? other.text : scene.text, how, value);
    }
    return RUN_HAWSER_CAPPED("check", scene.text);
}

static bool names_number(const char *message, double number) {
    for (const char *next = message; (next = strchr(next, ' ')) != NULL; next++)
        if (strtod(next, NULL) == number) return true;
    return false;
}

static void check_bound(const trial *how, double bound, int outward, const test_path *folder) {
    double at = bound / (how->each > 0 ? how->each : 1);
    bool is_real = how->kind == REAL || bound != floor(bound);
    double step = !is_real ? 1 : at != 0 ? fabs(at) / 1000 : 0.001;
    test_process past = try_value(how, at + outward * step, folder);
    bool is_refused = past.status == 2 && (outward < 0 || names_number(past.err, bound));
    if (!is_refused) printf("  %s, past %g: %d, %s\n", how->what, bound, past.status, past.err);
    CHECK(is_refused);
    test_process_free(&past);
    if (how->only_above || how->kind >= BYTES) return;

    test_process within = try_value(how, at, folder);
    if (within.status != 0) printf("  %s, at %g: %s\n", how->what, bound, within.err);
    CHECK(within.status == 0);
    test_process_free(&within);
}

static const trial *trial_of(const char *what) {
    for (size_t i = 0; i < HW_COUNT_OF(trials); i++)
        if (strcmp(trials[i].what, what) == 0) return &trials[i];
    printf("  no trial is named \"%s\"\n", what);
    return NULL;
}

TEST(limits, each_row_of_the_page_is_true) {
    stated_limit rows[2 * HW_COUNT_OF(trials)];
    size_t count = limits_page_read(rows, HW_COUNT_OF(rows));
    CHECK(count == HW_COUNT_OF(trials));
    test_path folder = test_folder_create();
    for (const stated_limit *row = rows; row < rows + count; row++) {
        const trial *how = trial_of(row->what);
        REQUIRE(how != NULL && row->count > 0);
        for (int i = 0; i < row->count; i++) {
            if (how->kind == CONSTANT) CHECK_NEAR(row->values[i], how->constants[i], 0);
            if (how->kind != CONSTANT)
                check_bound(how, row->values[i], i + 1 < row->count ? -1 : 1, &folder);
        }
    }
    test_folder_remove(&folder);
}

#ifndef __SANITIZE_ADDRESS__ /* whose allocator does not know of the cap */
TEST(limits, a_scene_within_them_that_memory_cannot_hold_is_refused_too) {
    test_path folder = test_folder_create();
    test_path scene =
        test_write_text(&folder, "large.yaml",
                        "ropes: [{start: {pin: [0, 0, 0]}, end: {at: [9, 0, 0]}, links: 999,\n"
                        "         repeat: {count: 15000}}]");
    test_process process = RUN_HAWSER_CAPPED("check", scene.text);
    CHECK(process.status == 2);
    CHECK_CONTAINS(process.err, "out of memory");
    test_process_free(&process);
    test_folder_remove(&folder);
}
#endif
