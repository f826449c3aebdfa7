#include "cmd/report_followers.h"

#include "cmd/json.h"

static void print_follower(const hw_view *view, const hw_world *world, hw_ref ref,
                           const hw_prop *follower) {
    cmd_json_open("", "name", follower->name);
    hw_rope_info rope = {.size = sizeof rope};
    hw_follower_info exact = {0};
    if (world)
        (void)hw_follower_describe(world, (hw_follower_id){ref.index, ref.generation}, &exact);
    if (view->describe(view->source, hw_rope_of(follower->rope), &rope) == HW_OK) {
        cmd_json_add_text("rope", rope.name);
        if (world) cmd_json_add_number("distance", exact.distance);
    }
    if (exact.stowed) fputs(", \"stowed\": true", stdout);
    cmd_json_add_vector("position", follower->position);
    cmd_json_add_rotation(follower->rotation);
    if (!hw_view_is_of_snapshots(view)) cmd_json_add_vector("velocity", follower->velocity);
    putchar('}');
}

void cmd_print_json_followers(const hw_view *view, const hw_world *world) {
    const char *separator = "";
    fputs(", \"followers\": [", stdout);
    for (hw_ref id = {.kind = HW_OBJECT_FOLLOWER}; view->next_prop(view->source, &id);
         separator = ", ") {
        hw_prop follower;
        (void)view->describe_prop(view->source, id, &follower);
        fputs(separator, stdout);
        print_follower(view, world, id, &follower);
    }
    putchar(']');
}
