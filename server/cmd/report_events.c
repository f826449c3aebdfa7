#include "cmd/report_events.h"

#include "cmd/json.h"
#include "scene/words.h"

#include <inttypes.h>

static const char *type_of(const hw_event *event) {
    const char *type = hw_event_name(event->type);
    return type != NULL ? type : "unknown";
}

static void print_json_object(const char *prefix, const hw_object *object) {
    const char *kind = hw_object_name(object->kind);
    if (kind == NULL) return;
    char key[32];
    (void)snprintf(key, sizeof key, "%s%s", prefix, kind);
    cmd_json_add_text(key, object->name);
}

static void print_json_number(const char *key, double value) {
    if (value != 0) cmd_json_add_number(key, value);
}

static void print_json_vector(const char *key, hw_vec3 value) {
    if (value.x != 0 || value.y != 0 || value.z != 0) cmd_json_add_vector(key, value);
}

void cmd_print_json_event(const hw_event *event) {
    printf("{\"tick\": %" PRIu64 ", \"type\": \"%s\"", event->tick, type_of(event));
    print_json_object("", &event->subject);
    print_json_object(event->other.kind == event->subject.kind ? "other_" : "", &event->other);
    print_json_number("distance", event->distance);
    print_json_vector("point", event->point);
    print_json_vector("normal", event->normal);
    print_json_number("force", event->force);
    putchar('}');
}

static void print_object(const char *before, const hw_object *object) {
    const char *kind = hw_object_name(object->kind);
    if (kind == NULL) return;
    fputs(before, stdout);
    if (object->kind != HW_OBJECT_ROPE) printf("%s ", kind);
    char shown[HW_PRINTABLE_SIZE(HW_MAX_NAME)];
    fputs(hw_printable(object->name, shown, sizeof shown), stdout);
}

void cmd_print_event(const hw_event *event) {
    printf("  at tick %" PRIu64 ": %s", event->tick, type_of(event));
    print_object(" ", &event->subject);
    print_object(", ", &event->other);
    putchar('\n');
}
