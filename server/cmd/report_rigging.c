#include "cmd/report_rigging.h"

#include "cmd/json.h"

#include <inttypes.h>

static void print_winch(const hw_world *world, hw_rope_id rope, hw_place end, const char *key) {
    hw_winch_info info;
    if (hw_winch_describe(world, rope, end, &info) != HW_OK) return;
    printf(", \"%s\": {\"mode\": \"%s\"", key, hw_winch_mode_name(info.mode));
    cmd_json_add_number("rate", info.rate);
    cmd_json_add_number("force", info.force);
    if (!info.endless) cmd_json_add_number("drum", info.drum);
    printf(", \"blocked\": %s}", info.blocked ? "true" : "false");
}

void cmd_print_json_winches(const hw_world *world, hw_rope_id rope) {
    print_winch(world, rope, HW_PLACE_START, "winch");
    print_winch(world, rope, HW_PLACE_END, "end_winch");
}

static void print_grab(const hw_world *world, const hw_grab_info *grab) {
    hw_rope_info rope;
    hw_body_info body;
    cmd_json_open("", "name", grab->name);
    printf(", \"kind\": \"%s\"", hw_grab_kind_name(grab->kind));
    /* As text, since a client's id has more bits than most readers of JSON keep. */
    if (grab->holder != 0) printf(", \"holder\": \"%" PRIu64 "\"", grab->holder);
    if (hw_rope_describe(world, grab->rope, &rope) == HW_OK) {
        cmd_json_add_text("rope", rope.name);
        cmd_json_add_number("distance", grab->distance);
        cmd_json_add_number("rate", grab->rate);
    }
    if (hw_body_describe(world, grab->body, &body) == HW_OK) {
        cmd_json_add_text("body", body.name);
    }
    cmd_json_add_vector("point", grab->point);
    cmd_json_add_vector("target", grab->target);
    cmd_json_add_vector("force", grab->force);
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
