#include "cmd/report_followers.h"

#include "cmd/json.h"

static void print_follower(const hw_view *view, const hw_world *world, hw_ref ref,
                           const hw_prop *follower) {
    fputs("{\"name\": ", stdout);
    cmd_json_string(stdout, follower->name);
    hw_rope_info rope = {.size = sizeof rope};
    hw_follower_info exact = {0};
    if (world)
        (void)hw_follower_describe(world, (hw_follower_id){ref.index, ref.generation}, &exact);
    if (view->describe(view->source, hw_rope_of(follower->rope), &rope) == HW_OK) {
        fputs(", \"rope\": ", stdout);
        cmd_json_string(stdout, rope.name);
        if (world) cmd_json_member(stdout, "distance", exact.distance);
    }
    if (exact.stowed) fputs(", \"stowed\": true", stdout);
    fputs(", \"position\": ", stdout);
    cmd_json_vector(stdout, follower->position);
    hw_quat turn = follower->rotation;
    const double rotation[] = {turn.x, turn.y, turn.z, turn.w};
    for (int i = 0; i < 4; i++) {
        fputs(i == 0 ? ", \"rotation\": [" : ", ", stdout);
        cmd_json_number(stdout, rotation[i]);
    }
    fputs("], \"velocity\": ", stdout);
    cmd_json_vector(stdout, follower->velocity);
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
