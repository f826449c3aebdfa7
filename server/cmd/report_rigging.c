#include "cmd/report_rigging.h"

#include "cmd/json.h"

#include <inttypes.h>

static void print_winch(const hw_world *world, hw_rope_id rope, hw_place end, const char *key) {
    hw_winch_info info;
    if (hw_winch_describe(world, rope, end, &info) != HW_OK) return;
    printf(", \"%s\": {\"mode\": \"%s\"", key, hw_winch_mode_name(info.mode));
    cmd_json_member(stdout, "rate", info.rate);
    cmd_json_member(stdout, "force", info.force);
    if (!info.endless) cmd_json_member(stdout, "drum", info.drum);
    printf(", \"blocked\": %s}", info.blocked ? "true" : "false");
}

void cmd_print_json_winches(const hw_world *world, hw_rope_id rope) {
    print_winch(world, rope, HW_PLACE_START, "winch");
    print_winch(world, rope, HW_PLACE_END, "end_winch");
}

static void print_vector(const char *key, hw_vec3 value) {
    printf(", \"%s\": ", key);
    cmd_json_vector(stdout, value);
}

static void print_grab(const hw_world *world, const hw_grab_info *grab) {
    hw_rope_info rope;
    hw_body_info body;
    fputs("{\"name\": ", stdout);
    cmd_json_string(stdout, grab->name);
    printf(", \"kind\": \"%s\"", hw_grab_kind_name(grab->kind));
    if (grab->holder != 0) printf(", \"holder\": %" PRIu64, grab->holder);
    if (hw_rope_describe(world, grab->rope, &rope) == HW_OK) {
        fputs(", \"rope\": ", stdout);
        cmd_json_string(stdout, rope.name);
        cmd_json_member(stdout, "distance", grab->distance);
        cmd_json_member(stdout, "rate", grab->rate);
    }
    if (hw_body_describe(world, grab->body, &body) == HW_OK) {
        fputs(", \"body\": ", stdout);
        cmd_json_string(stdout, body.name);
    }
    print_vector("point", grab->point);
    print_vector("target", grab->target);
    print_vector("force", grab->force);
    putchar('}');
}

void cmd_print_json_grabs(const hw_world *world) {
    const char *separator = "";
    fputs(", \"grabs\": [", stdout);
    for (hw_grab_id id = {0}; hw_grab_next(world, &id); separator = ", ") {
        hw_grab_info grab;
        (void)hw_grab_describe(world, id, &grab);
        fputs(separator, stdout);
        print_grab(world, &grab);
    }
    putchar(']');
}
