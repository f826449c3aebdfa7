/* The example scenes with winches and grabs, through the report and a recording. */
#include "tests/support/process.h"
#include "tests/support/test.h"

#include <string.h>

/* The last report, which a replay of the run must print too. */
static json_t *report_after(hw_numbers numbers, const char *scene, const char *seconds) {
    test_path folder = test_folder_create(), file = test_path_in(&folder, "a.hwr");
    test_process run = RUN_HAWSER("run", scene, "--seconds", seconds, "--json", "--summary",
                                  "--numbers", hw_numbers_name(numbers), "--record", file.text);
    test_process replay = RUN_HAWSER("replay", file.text, "--json", "--summary");
    CHECK(run.status == 0 && run.err[0] == '\0' && replay.status == 0);
    CHECK(strcmp(run.out, replay.out) == 0);
    json_t *lines = test_json_lines(run.out), *report = json_incref(json_array_get(lines, 0));
    json_decref(lines);
    test_process_free(&run);
    test_process_free(&replay);
    test_folder_remove(&folder);
    return report;
}

static json_t *first_of(const json_t *report, const char *list) {
    return json_array_get(json_object_get(report, list), 0);
}

static double number_in(const json_t *object, const char *key) {
    REQUIRE(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static bool says(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found != NULL && strcmp(found, text) == 0;
}

TEST_BOTH(cli_rigging, the_crane_hauls_a_quarter_of_its_load) {
    json_t *report = report_after(numbers, "configs/scenes/crane.yaml", "2.5");
    const json_t *rope = first_of(report, "ropes"), *winch = json_object_get(rope, "winch");
    const json_t *place = json_object_get(first_of(report, "bodies"), "position");
    CHECK(says(winch, "mode", "reeling"));
    CHECK_PERCENT(number_in(winch, "rate"), -2, 1);
    CHECK_PERCENT(number_in(winch, "force"), 400 * (9.81 + 0.3 * 0.5) / 4, 2);
    CHECK_PERCENT(number_in(rope, "material_start"), 3.5, 1);
    CHECK_PERCENT(number_in(winch, "drum"), 2 + 3.5, 1);
    CHECK_PERCENT(json_number_value(json_array_get(place, 1)), 0.5 + 3.5 / 4, 1);
    json_decref(report);
}

TEST_BOTH(cli_rigging, the_ape_reaches_the_second_vine_and_climbs_it) {
    json_t *report = report_after(numbers, "configs/scenes/vines.yaml", "6");
    const json_t *grab = first_of(report, "grabs"), *event = first_of(report, "events");
    CHECK(says(grab, "kind", "body_on_rope") && says(grab, "rope", "second"));
    CHECK(says(grab, "name", "right") && says(grab, "body", "ape"));
    CHECK_PERCENT(number_in(grab, "rate"), -0.6, 1);
    CHECK(says(event, "type", "grabbed") && says(event, "rope", "first"));
    CHECK(says(event, "grab", "left"));
    json_decref(report);
}
