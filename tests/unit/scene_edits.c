/* The script's edits, and their words in a recording. */
#include "tests/unit/scene_support.h"

#include "replay/command_text.h"

#define HANGING                                                                                    \
    "ropes:\n"                                                                                     \
    "  - {name: r, length: 5, links: 20, start: {pin: [0, 10, 0]}, end: {at: [0, 5, 0]}}\n"

static void note_command(void *user, const hw_command *command) {
    char *log = user;
    size_t used = strlen(log);
    hw_command_text(command, NULL, log + used, 200);
    memcpy(log + strlen(log), "\n", 2);
}

TEST(scene_edits, each_key_gives_its_command) {
    opened_scene opened = scene_open(
        HANGING "bodies: [{name: b, sphere: 0.1, mass: 1, at: [0, 4.9, 0]}]\n"
                "script:\n"
                "  - {at: 0, cut: {rope: r, distance: 2}}\n"
                "  - {at: 0, cut: {rope: r~1, distance: 1, name: tail}}\n"
                "  - {at: 0, join: {rope: r, other: r~1}}\n"
                "  - {at: 0, tie: {rope: tail, end: end, to: {body: b, offset: [0, 0.1, 0]}}}\n"
                "  - {at: 0, tie: {rope: tail, distance: 0.5}}\n"
                "  - {at: 0, tie: {rope: r, end: end, mass: 2}}\n"
                "  - {at: 0, untie: {rope: r, end: end}}\n"
                "  - {at: 0, remove_stretch: {rope: r, from: 1, to: 1.5}}\n"
                "  - {at: 0, set_rope: {rope: r, links: 9, gravity_scale: 0.5, mask: [1]}}\n"
                "  - {at: 0, pause: {rope: r}}\n"
                "  - {at: 0, resume: {rope: r}}\n"
                "  - {at: 0, burn: {rope: r~1, end: start, speed: 2}}\n"
                "  - {at: 0, teleport: {body: b, to: [7, 0, 0], whole: true}}\n"
                "  - {at: 0, impulse: {body: b, impulse: [1, 0, 0]}}\n"
                "  - {at: 0, explode: {centre: [1, 2, 3], radius: 4, speed: 5}}\n");
    char log[4096] = "";
    REQUIRE(hw_world_add_observer(opened.world, note_command, log) == HW_OK);
    scene_step_to(&opened, 1);
    CHECK_CONTAINS(log, "cut: rope 0, distance 2\n"
                        "cut: rope 1, distance 1, name \"tail\"\n"
                        "join: rope 0, end 1, other 1\n"
                        "tie: rope 2, place 1, to.kind 3, to.position [0, 0.1, 0], to.body 0\n"
                        "tie: rope 2, place 2, distance 0.5, to.kind 1, in_place true\n"
                        "tie: rope 0, place 1, to.mass 2\n"
                        "untie: rope 0, place 1\n"
                        "remove_stretch: rope 0, from 1, to 1.5\n"
                        "set_rope: rope 0, changes 33025, links 9, gravity_scale 0.5, mask 2\n"
                        "pause: rope 0, paused true\n"
                        "pause: rope 0\n"
                        "burn: rope 1 (generation 2), speed 2\n"
                        "teleport: body 0, to [7, 0, 0], whole true\n"
                        "impulse: body 0, impulse [1, 0, 0]\n"
                        "explode: centre [1, 2, 3], radius 4, speed 5\n");
    scene_close(&opened);
}

TEST(scene_edits, what_can_never_work_is_refused_with_its_place) {
#define CUE(text) HANGING "script:\n  - {at: 1, " text "}\n"
    REFUSED(CUE("cut: {rope: r, distance: 6}"), "4:", "from 0 to 5 m");
    REFUSED(CUE("cut: {rope: r, distance: -1}"), "4:", "0 or more");
    REFUSED(CUE("cut: {rope: r~1, distance: 1}"), "4:", "r~1");
    REFUSED(CUE("join: {rope: r, other: q}"), "4:", "no rope \"q\"");
    REFUSED(CUE("untie: {rope: r, end: end}"), "4:", "nothing is fastened");
    REFUSED(CUE("burn: {rope: r, speed: 1}"), "4:", "distance");
    REFUSED(CUE("set_rope: {rope: r}"), "4:", "must change");
    REFUSED(CUE("set_rope: {rope: r, links: 0}"), "4:", "links must be");
    REFUSED(CUE("teleport: {end: start, to: [0, 0, 0]}"), "4:", "\"rope\" beside it");
    REFUSED(ROPE "    break_force: -1\n", "5:", "break_force");
}

TEST(scene_edits, a_script_may_count_on_what_only_play_brings_about) {
    opened_scene opened =
        scene_open("ropes:\n"
                   "  - {name: r, length: 5, break_force: 50, start: {pin: [0, 10, 0]},\n"
                   "     end: {at: [0, 5, 0], mass: 10}}\n"
                   "  - {name: s, length: 1, links: 5, start: {pin: [2, 0, 0]}, end: {at: [2, -1, "
                   "0], mass: 5}}\n"
                   "script:\n"
                   "  - {at: 0, reel: {rope: s, speed: 2}}\n"
                   "  - {at: 0.5, remove: {rope: r~1}}\n"
                   "  - {at: 1, cut: {rope: s, distance: 2, name: low}}\n"
                   "  - {at: 1.1, remove: {rope: low}}\n");
    scene_step_to(&opened, 70);
    CHECK(hw_rope_count(opened.world) == 2);
    scene_close(&opened);
}

TEST(scene_edits, run_reports_a_refusal_and_goes_on) {
    test_path folder = test_folder_create();
    test_path scene = test_write_text(&folder, "late.yaml",
                                      HANGING "script:\n"
                                              "  - {at: 0, burn: {rope: r, end: end, speed: 2}}\n"
                                              "  - {at: 1, cut: {rope: r, distance: 4}}\n"
                                              "  - {at: 1, cut: {rope: r, distance: 3.5}}\n"
                                              "  - {at: 1, cut: {rope: r, distance: 1}}\n");
    test_process run = RUN_HAWSER("run", scene.text, "--seconds", "1.5", "--json");
    CHECK(run.status == 0);
    CHECK_CONTAINS(run.err, "late.yaml:5:");
    CHECK_CONTAINS(run.err, "(and 1 more refused in this tick)");
    CHECK_CONTAINS(run.out,
                   "{\"tick\": 60, \"type\": \"cut\", \"rope\": \"r\", \"other_rope\": \"r~1\"");
    test_process_free(&run);
    test_folder_remove(&folder);
}

TEST(scene_edits, the_fuse_example_does_what_it_says) {
    test_process run = RUN_HAWSER("run", "configs/scenes/fuse.yaml", "--seconds", "7.5", "--json");
    CHECK(run.status == 0 && run.err[0] == '\0');
    CHECK_CONTAINS(run.out, "{\"tick\": 299, \"type\": \"burnt_out\", \"rope\": \"fuse\"");
    CHECK_CONTAINS(run.out, "\"type\": \"broke\", \"rope\": \"stay\"");
    test_process_free(&run);
}
