/* `hawser run` and its report. */
#include "tests/support/process.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#include <hawser/types.h>

#include <stdio.h>
#include <string.h>

#define CATENARY "configs/scenes/catenary.yaml"
#define FESTOON "configs/scenes/festoon.yaml"

static json_t *lines_of(test_process process) {
    CHECK(process.status == 0 && process.err[0] == '\0');
    json_t *lines = test_json_lines(process.out);
    test_process_free(&process);
    return lines;
}

static json_t *item(const json_t *object, const char *key, size_t index) {
    json_t *found = json_array_get(json_object_get(object, key), index);
    REQUIRE(found != NULL);
    return found;
}

static double number(const json_t *object, const char *key) {
    REQUIRE(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static const char *text(const json_t *object, const char *key) {
    const char *found = json_string_value(json_object_get(object, key));
    REQUIRE(found != NULL);
    return found;
}

static void check_ticks(json_t *lines, const char *expected) {
    char ticks[128] = "";
    for (size_t i = 0; i < json_array_size(lines) && i < 8; i++) {
        (void)snprintf(ticks + strlen(ticks), 16, "%g;", number(json_array_get(lines, i), "tick"));
    }
    CHECK(strcmp(ticks, expected) == 0);
    json_decref(lines);
}

#define RUN_JSON(...) lines_of(RUN_HAWSER("run", "--json", __VA_ARGS__))

TEST(cli_run, reports_the_ticks_that_were_asked_for) {
    check_ticks(RUN_JSON(CATENARY, "--seconds", "0.51"), "31;");
    check_ticks(RUN_JSON(CATENARY, "--seconds", "0.5", "--every", "12"), "0;12;24;30;");
    check_ticks(RUN_JSON(CATENARY, "--seconds=0.5", "--every=15"), "0;15;30;");
    check_ticks(RUN_JSON(CATENARY, "--seconds=0", "--every=1"), "0;");
}

TEST_BOTH(cli_run, a_hanging_load_has_the_contracts_fields) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(
        &folder, "load.yaml",
        "ropes: [{name: '\"\xe7\xb6\xb1\\', length: 5, links: 20, linear_density: 0.1,\n"
        "  start: {pin: [10000.1234567, 10, 0]}, end: {at: [10000.1234567, 5, 0], mass: 100}}]");
    json_t *lines = RUN_JSON(scene.text, "--seconds=2", "--numbers", hw_numbers_name(numbers));
    json_t *line = json_array_get(lines, 0), *rope = item(line, "ropes", 0);

    CHECK(number(line, "tick") == 120 && number(line, "time") == 2);
    CHECK(strlen(text(line, "hash")) == 16 && strspn(text(line, "hash"), "0123456789abcdef") == 16);
    CHECK_PERCENT(number(line, "energy"), 9.81 * (100 * 5 + 0.5 * 7.5), 0.01);
    CHECK(json_is_array(json_object_get(line, "bodies")));
    CHECK(json_is_array(json_object_get(line, "events")));

    CHECK(strcmp(text(rope, "name"), "\"\xe7\xb6\xb1\\") == 0);
    CHECK_NEAR(number(rope, "rest_length"), 5, 1e-6);
    CHECK_PERCENT(number(rope, "length"), 5.0, 0.05);
    CHECK_NEAR(number(rope, "stretch"), number(rope, "length") / number(rope, "rest_length") - 1,
               1e-13);
    CHECK_PERCENT(json_number_value(item(rope, "tension", 0)), 985.9, 0.1);
    CHECK_PERCENT(json_number_value(item(rope, "tension", 1)), 981.0, 0.1);
    CHECK(json_array_size(json_object_get(rope, "link_tension")) == 20);
    CHECK_PERCENT(json_number_value(item(rope, "link_tension", 10)), 983.3, 0.1);
    CHECK(json_array_size(json_object_get(rope, "points")) == 21);
    CHECK_NEAR(json_number_value(json_array_get(item(rope, "points", 0), 0)), 10000.1234567, 1e-7);
    CHECK(json_object_get(rope, "catenary_error") == NULL);
    json_decref(lines);
    test_folder_remove(&folder);
}

TEST(cli_run, summary_keeps_the_catenary_error_and_drops_the_arrays) {
    json_t *lines = RUN_JSON(CATENARY, "--seconds=1", "--summary");
    json_t *rope = item(json_array_get(lines, 0), "ropes", 0);
    CHECK_BETWEEN(number(rope, "catenary_error"), 1e-6, 1e-3);
    CHECK(json_object_get(rope, "points") == NULL && json_object_get(rope, "link_tension") == NULL);
    json_decref(lines);
}

TEST(cli_run, an_event_shows_once_in_the_next_line) {
    json_t *lines = RUN_JSON(FESTOON, "--seconds=6", "--every=120", "--summary");
    REQUIRE(json_array_size(lines) == 4);
    for (size_t i = 0; i < 4; i++) {
        CHECK(json_array_size(json_object_get(json_array_get(lines, i), "events")) == (i == 2));
    }
    json_t *event = item(json_array_get(lines, 2), "events", 0);
    CHECK(number(event, "tick") == 180);
    CHECK(strcmp(text(event, "type"), "removed") == 0 && strcmp(text(event, "rope"), "tail") == 0);
    json_decref(lines);
}

TEST_BOTH(cli_run, every_path_and_thread_count_gives_one_report) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(
        &folder, "many.yaml",
        "world: {wind: {gusts: 4}}\n"
        "x-swing: &swing {start: {pin: [0, 3, 0]}, end: {at: [2, 3, 0], mass: 1},\n"
        "  repeat: {count: 37, step: [0, 0, 0.3]}}\n"
        "ropes: [{<<: *swing, links: 9}, {<<: *swing, links: 14}, {<<: *swing, solver: verlet}]");
    const char *type = hw_numbers_name(numbers);
    json_t *expected = RUN_JSON(scene.text, "--seconds=0.3", "--numbers", type);
    for (hw_simd simd = HW_SIMD_SCALAR; hw_simd_name(simd) != NULL; simd++) {
        for (int threaded = 0; threaded < 2 && hw_simd_available(simd); threaded++) {
            json_t *lines = RUN_JSON(scene.text, "--seconds=0.3", "--numbers", type, "--simd",
                                     hw_simd_name(simd), "--threads", threaded ? "3" : "1");
            CHECK(json_array_size(lines) == 1 && json_equal(lines, expected));
            json_decref(lines);
        }
    }
    json_decref(expected);
    test_folder_remove(&folder);
}

TEST(cli_run, numbers_overrides_the_scene) {
    json_t *own = RUN_JSON(CATENARY, "--seconds=0.1");
    json_t *as_float = RUN_JSON(CATENARY, "--seconds=0.1", "--numbers=float");
    json_t *as_fixed = RUN_JSON(CATENARY, "--seconds=0.1", "--numbers=fixed");
    CHECK(json_equal(own, as_float) && !json_equal(own, as_fixed));
    json_decref(own);
    json_decref(as_float);
    json_decref(as_fixed);
}

TEST(cli_run, the_table_has_stretch_and_catenary_error) {
    test_process run = RUN_HAWSER("run", CATENARY, "--seconds", "1");
    CHECK(run.status == 0);
    CHECK_CONTAINS(run.out, "tick 60  time 1.000 s");
    CHECK_CONTAINS(run.out, "stretch %  catenary mm");
    CHECK_CONTAINS(run.out, "\n  level                    40       1.5000");
    test_process_free(&run);
}

TEST(cli_run, a_full_disk_stops_it_with_an_error) {
    test_process run = test_start(
        (const char *const[]){"hawser", "run", CATENARY, "--seconds=1e6", "--every=1", NULL},
        "/dev/full");
    CHECK(test_finish(&run, 0) == 2);
    CHECK(strcmp(run.err, "hawser: cannot write to standard output: No space left on device\n") ==
          0);
    test_process_free(&run);
}

TEST(cli_run, bodies_have_the_contracts_fields_and_a_freed_rope_names_its_body) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(
        &folder, "crates.yaml",
        "bodies:\n- {name: kept, box: [1, 1, 1], mass: 1, rotation: [0, 90, 0], velocity: [2, 0, "
        "0]}\n"
        "- {name: gone, sphere: 1, mass: 1, at: [9, 0, 0]}\n"
        "knots: [{name: ring, at: [9, 5, 0]}]\npulleys: [{name: top, at: [1, 2, 3]}]\n"
        "ropes: [{name: r, links: 4, start: {knot: ring}, end: {body: gone, offset: [0, 1, 0]}}]\n"
        "script: [{at: 0.5, remove: {body: gone}}]");
    CHECK_ENDS(RUN_HAWSER("check", scene.text), 0, "2 bodies, 1 knot, 1 pulley", NULL);
    json_t *lines = RUN_JSON(scene.text, "--seconds=1");
    json_t *line = json_array_get(lines, 0), *body = item(line, "bodies", 0);
    CHECK(json_array_size(json_object_get(line, "bodies")) == 1);
    CHECK(strcmp(text(body, "name"), "kept") == 0);
    CHECK_NEAR(json_number_value(item(body, "position", 0)), 2, 1e-9);
    CHECK_NEAR(json_number_value(item(body, "velocity", 1)), -9.81, 1e-9);
    CHECK_NEAR(json_number_value(item(body, "rotation", 1)), 0.7071068, 1e-6);
    CHECK(strcmp(text(item(line, "knots", 0), "name"), "ring") == 0);
    CHECK(json_number_value(item(item(line, "pulleys", 0), "position", 2)) == 3);

    json_t *freed = item(line, "events", 1);
    CHECK(number(freed, "tick") == 30 && strcmp(text(freed, "type"), "freed") == 0);
    CHECK(strcmp(text(freed, "rope"), "r") == 0 && strcmp(text(freed, "body"), "gone") == 0);
    CHECK_NEAR(number(freed, "distance"), 4, 1e-6);
    json_decref(lines);
    test_folder_remove(&folder);
}
