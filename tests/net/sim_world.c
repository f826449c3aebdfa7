/* Things to put into a simulated server's world, and checks of what its clients make of them. */
#include "tests/net/sim.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *sim_read_scene(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    (void)fclose(file);
    return text;
}

hw_rope_id sim_rope(const test_sim *sim, const char *name) {
    hw_rope_id rope;
    REQUIRE(hw_rope_find(sim->world, name, &rope));
    return rope;
}

hw_body_id sim_body(const test_sim *sim, const char *name) {
    hw_body_id body;
    REQUIRE(hw_body_find(sim->world, name, &body));
    return body;
}

hw_rope_id sim_add_span(test_sim *sim, const char *name, uint32_t links, double z) {
    hw_rope_def def = hw_rope_default();
    def.name = name;
    def.length = 4;
    def.links = links;
    def.velocity = (hw_vec3){0, 0, 2};
    def.start = hw_end_pin((hw_vec3){0, 5, z});
    def.end = hw_end_pin((hw_vec3){3, 5, z});
    hw_rope_id rope;
    REQUIRE(hw_rope_create(sim->world, &def, &rope) == HW_OK);
    return rope;
}

hw_vec3 sim_start_of(const test_sim *sim, hw_rope_id rope) {
    hw_vec3 start;
    REQUIRE(hw_rope_points(sim->world, rope, &start, 1) > 0);
    return start;
}

hwc_pin sim_start_pin(hw_rope_id rope) {
    return (hwc_pin){.rope = {rope.index, rope.generation}, .place = HWC_START};
}

void sim_check_list(const test_sim *sim, const hwc_client *client) {
    CHECK(hwc_rope_count(client) == hw_rope_count(sim->world));
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);) {
        hw_rope_info exact;
        hwc_rope_info seen;
        REQUIRE(hw_rope_describe(sim->world, rope, &exact) == HW_OK);
        REQUIRE(hwc_rope_describe(client, sim_start_pin(rope).rope, &seen));
        CHECK(strcmp(seen.name, exact.name) == 0 && seen.links == exact.links);
        CHECK_NEAR(seen.rest_length, exact.rest_length, 1e-4);
        CHECK_NEAR(seen.material_start, exact.material_start, 1e-4);
        CHECK(seen.radius == exact.radius && seen.is_catenary == (exact.mode == HW_MODE_CATENARY));
        CHECK(seen.weave.net_generation == exact.weave.net.generation &&
              seen.weave.line == exact.weave.line && seen.weave.spacing == exact.weave.spacing);
        CHECK(seen.end_pinned == (exact.end_kind != HW_END_FREE));
    }
}

double sim_worst_difference(const hw_vec3 *exact, const hwc_vec3 *seen, size_t count) {
    double worst = 0;
    for (size_t index = 0; index < count; index++) {
        worst = fmax(worst, fabs(exact[index].x - seen[index].x));
        worst = fmax(worst, fabs(exact[index].y - seen[index].y));
        worst = fmax(worst, fabs(exact[index].z - seen[index].z));
    }
    return worst;
}

double sim_apart(hwc_vec3 first, hwc_vec3 second) {
    return hypot(hypot(first.x - second.x, first.y - second.y), first.z - second.z);
}

hwc_vec3 sim_drawn_point(const hwc_client *client, hwc_rope_id rope, int point) {
    hwc_vec3 points[512];
    int count = (int)hwc_rope_points(client, rope, points, 512);
    REQUIRE(count > 0 && count <= 512 && point < count);
    return points[point < 0 ? count + point : point];
}

static double rope_error(const test_sim *sim, const hwc_client *client) {
    hw_vec3 *exact = malloc((HW_MAX_LINKS + 1) * sizeof *exact);
    hwc_vec3 *seen = malloc((HW_MAX_LINKS + 1) * sizeof *seen);
    REQUIRE(exact && seen);
    double worst = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(sim->world, &rope);) {
        uint32_t count = hw_rope_points(sim->world, rope, exact, HW_MAX_LINKS + 1);
        REQUIRE(hwc_rope_newest(client, sim_start_pin(rope).rope, seen, HW_MAX_LINKS + 1) == count);
        worst = fmax(worst, sim_worst_difference(exact, seen, count));
    }
    free(exact);
    free(seen);
    return worst;
}

static double prop_error(const hw_view *view, hw_ref ref, const hwc_client *client) {
    hw_prop exact;
    hwc_prop_info seen;
    hwc_pose pose;
    hwc_id id = {ref.kind, ref.index, ref.generation};
    REQUIRE(view->describe_prop(view->source, ref, &exact));
    REQUIRE(hwc_prop_describe(client, id, &seen) && hwc_prop_newest(client, id, &pose));
    CHECK(strcmp(seen.name, exact.name) == 0 && seen.parts == exact.part_count);
    CHECK(seen.variety == exact.variety && seen.holder == exact.holder);
    CHECK(seen.rope.index == exact.rope.index && seen.rope.generation == exact.rope.generation);
    CHECK(seen.base.index == exact.base.index && seen.base.generation == exact.base.generation);
    hw_quat a = exact.rotation;
    hwc_quat b = pose.rotation;
    CHECK_NEAR(fabs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w), 1, 1e-6);
    return sim_worst_difference(&exact.position, &pose.position, 1);
}

double sim_error(const test_sim *sim, const hwc_client *client) {
    const hw_view *view = &sim->served.view;
    sim_check_list(sim, client);
    double worst = rope_error(sim, client);
    for (uint32_t kind = HWC_COLLIDER; kind <= HWC_FOLLOWER; kind++) {
        if (kind == HWC_GRAB && !hwc_get_info(client).granted.grabs) continue;
        uint32_t count = 0;
        for (hw_ref ref = {.kind = kind}; view->next_prop(view->source, &ref); count++)
            worst = fmax(worst, prop_error(view, ref, client));
        CHECK(hwc_prop_count(client, kind) == count);
    }
    return worst;
}

double sim_final_error(test_sim *sim, const hwc_client *client) {
    if (!sim->source_ended) {
        sim->source_ended = true;
        sim_run(sim, 1);
    }
    CHECK(hw_server_has_ended(sim->server));
    return sim_error(sim, client);
}

hwc_result sim_await_result(test_sim *sim, hwc_client *client) {
    hwc_result result;
    for (int step = 0; !hwc_next_result(client, &result); step++) {
        REQUIRE(step < 1000);
        sim_run(sim, 0.01);
    }
    return result;
}

hwc_status sim_send(hwc_client *client, const hw_command *command) {
    uint8_t bytes[1024];
    size_t size = hw_command_encode(command, bytes, sizeof bytes);
    REQUIRE(size <= sizeof bytes);
    return hwc_send_command(client, bytes, size, NULL);
}

hwc_result sim_outcome(test_sim *sim, hwc_client *client, hwc_status sent) {
    REQUIRE(sent == HWC_OK);
    return sim_await_result(sim, client);
}
