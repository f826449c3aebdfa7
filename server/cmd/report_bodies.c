#include "cmd/report_bodies.h"

#include "cmd/json.h"
#include "scene/words.h"

#include <string.h>

/* A mere view knows only a body's name, pose and velocity. */
static bool next_body(const hw_view *view, const hw_world *world, bool knots, hw_ref *ref,
                      hw_body_info *info) {
    hw_prop prop;
    while (view->next_prop(view->source, ref) && view->describe_prop(view->source, *ref, &prop)) {
        if ((prop.variety == HW_BODY_KNOT) != knots) continue;
        *info = (hw_body_info){.position = prop.position,
                               .rotation = prop.rotation,
                               .velocity = prop.velocity,
                               .asleep = prop.asleep};
        memcpy(info->name, prop.name, sizeof info->name);
        if (world) (void)hw_body_describe(world, (hw_body_id){ref->index, ref->generation}, info);
        return true;
    }
    return false;
}

/* A list's key comes with its first item, so that an empty list can be left out. */
static void begin_item(const char *list, bool is_first, const char *name, hw_vec3 position) {
    if (is_first) printf(", \"%s\": [", list);
    cmd_json_open(is_first ? "" : ", ", "name", name);
    cmd_json_add_vector("position", position);
}

static bool print_list(const hw_view *view, const hw_world *world, bool knots) {
    bool is_first = true;
    hw_body_info info;
    for (hw_ref id = {.kind = HW_OBJECT_BODY}; next_body(view, world, knots, &id, &info);
         is_first = false) {
        begin_item(knots ? "knots" : "bodies", is_first, info.name, info.position);
        if (!hw_view_is_of_snapshots(view)) cmd_json_add_vector("velocity", info.velocity);
        if (!knots) cmd_json_add_rotation(info.rotation);
        if (!knots && world != NULL) {
            cmd_json_add_vector("angular_velocity", info.angular_velocity);
            cmd_json_add_vector("rope_force", info.rope_force);
            cmd_json_add_flag("asleep", info.asleep);
        }
        if (info.recoveries != 0) printf(", \"recoveries\": %u", info.recoveries);
        if (info.lost_contacts != 0) printf(", \"lost_contacts\": %u", info.lost_contacts);
        putchar('}');
    }
    if (!is_first) putchar(']');
    return !is_first;
}

void cmd_print_json_bodies(const hw_view *view, const hw_world *world) {
    if (!print_list(view, world, false)) fputs(", \"bodies\": []", stdout);
    print_list(view, world, true);
    bool is_first = true;
    for (hw_ref id = {.kind = HW_OBJECT_PULLEY}; view->next_prop(view->source, &id);
         is_first = false) {
        hw_prop info;
        (void)view->describe_prop(view->source, id, &info);
        begin_item("pulleys", is_first, info.name, info.position);
        putchar('}');
    }
    if (!is_first) putchar(']');
}

void cmd_print_bodies(const hw_view *view, const hw_world *world) {
    hw_body_info info;
    for (hw_ref id = {.kind = HW_OBJECT_BODY}; next_body(view, world, false, &id, &info);) {
        char shown[HW_PRINTABLE_SIZE(HW_MAX_NAME)];
        printf("  body %s at [%.3f, %.3f, %.3f]", hw_printable(info.name, shown, sizeof shown),
               info.position.x, info.position.y, info.position.z);
        if (!hw_view_is_of_snapshots(view))
            printf(", moving at [%.3f, %.3f, %.3f] m/s", info.velocity.x, info.velocity.y,
                   info.velocity.z);
        puts(info.asleep ? ", asleep" : "");
    }
}
