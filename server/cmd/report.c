#include "cmd/report.h"

#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/json.h"
#include "cmd/report_bodies.h"
#include "cmd/report_events.h"
#include "cmd/report_followers.h"
#include "cmd/report_rigging.h"
#include "scene/words.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { NAME_COLUMNS = 20 };

/* Its points and link tensions are in the report's arrays. */
typedef struct measured_rope {
    hw_rope_id id;
    const hw_world *world; /* NULL for a mere view */
    hw_rope_info info;
    uint32_t point_count, tension_count;
    double length, stretch, start_tension, end_tension, catenary_error;
    bool hangs;
} measured_rope;

static bool fail_memory(void) {
    cmd_fail("out of memory");
    return false;
}

static double size_of(hw_vec3 v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static bool measure(cmd_report *report, const hw_view *view, const hw_world *world, hw_rope_id id,
                    measured_rope *rope) {
    *rope = (measured_rope){.id = id, .world = world, .info.size = sizeof rope->info};
    (void)view->describe(view->source, id, &rope->info);
    uint32_t links = rope->info.links;
    if (!hw_reserve(NULL, &report->points, &report->point_capacity, links + 1, sizeof(hw_vec3)) ||
        !hw_reserve(NULL, &report->tensions, &report->tension_capacity, links, sizeof(double))) {
        return fail_memory();
    }
    rope->point_count = view->points(view->source, id, report->points, links + 1);
    for (uint32_t i = 1; i < rope->point_count; i++) {
        hw_vec3 a = report->points[i - 1], b = report->points[i];
        rope->length += size_of((hw_vec3){b.x - a.x, b.y - a.y, b.z - a.z});
    }
    /* Its points only sample the curve. */
    if (rope->info.mode == HW_MODE_CATENARY && world != NULL)
        rope->length = hw_rope_length(world, id);
    rope->stretch = rope->length / rope->info.rest_length - 1;
    rope->start_tension = size_of(rope->info.start_force);
    rope->end_tension = size_of(rope->info.end_force);
    if (view->tensions(view->source, id, report->tensions, links) == links)
        rope->tension_count = links;
    if (world != NULL) rope->hangs = hw_rope_catenary_error(world, id, &rope->catenary_error);
    return true;
}

static void print_json_rope(const cmd_report *report, const measured_rope *rope) {
    cmd_json_open("", "name", rope->info.name);
    if (rope->info.mode == HW_MODE_CATENARY) fputs(", \"mode\": \"catenary\"", stdout);
    cmd_json_add_number("rest_length", rope->info.rest_length);
    cmd_json_add_number("length", rope->length);
    cmd_json_add_number("stretch", rope->stretch);
    if (rope->hangs) cmd_json_add_number("catenary_error", rope->catenary_error);
    if (!report->no_tension) {
        cmd_json_add_numbers("tension", (double[]){rope->start_tension, rope->end_tension}, 2);
    }
    if (!report->no_sleep) cmd_json_add_flag("asleep", rope->info.asleep);
    if (rope->info.lost_contacts > 0)
        cmd_json_add_number("lost_contacts", rope->info.lost_contacts);
    if (rope->info.recoveries > 0) cmd_json_add_number("recoveries", rope->info.recoveries);
    if (rope->info.retries > 0) cmd_json_add_number("retries", rope->info.retries);
    if (rope->info.material_start != 0)
        cmd_json_add_number("material_start", rope->info.material_start);
    if (rope->world != NULL) cmd_print_json_winches(rope->world, rope->id);
    if (!report->summary) {
        if (rope->tension_count > 0) {
            cmd_json_add_numbers("link_tension", report->tensions, rope->tension_count);
        }
        fputs(", \"points\": [", stdout);
        for (uint32_t i = 0; i < rope->point_count; i++) {
            if (i > 0) fputs(", ", stdout);
            cmd_json_point(report->points[i]);
        }
        putchar(']');
    }
    putchar('}');
}

static void print_json_colliders(const hw_view *view) {
    const char *separator = "";
    for (hw_ref id = {.kind = HW_OBJECT_COLLIDER}; view->next_prop(view->source, &id);
         separator = ", ") {
        hw_prop info;
        (void)view->describe_prop(view->source, id, &info);
        cmd_json_open(separator, "name", info.name);
        cmd_json_add_vector("position", info.position);
        cmd_json_add_rotation(info.rotation);
        putchar('}');
    }
}

static bool print_json(cmd_report *report, const hw_view *view, const hw_world *world) {
    uint64_t tick = view->tick(view->source);
    printf("{\"tick\": %" PRIu64, tick);
    cmd_json_add_number("time", (double)tick / view->tick_rate);
    if (world != NULL) {
        printf(", \"hash\": \"%016" PRIx64 "\"", hw_world_hash(world));
        cmd_json_add_number("energy", hw_world_energy(world));
    }
    if (world != NULL) cmd_print_json_grabs(world);
    cmd_print_json_followers(view, world);
    fputs(", \"ropes\": [", stdout);
    const char *separator = "";
    for (hw_rope_id id = {0}; view->next(view->source, &id); separator = ", ") {
        measured_rope rope;
        if (!measure(report, view, world, id, &rope)) return false;
        fputs(separator, stdout);
        print_json_rope(report, &rope);
    }
    fputs("], \"colliders\": [", stdout);
    print_json_colliders(view);
    putchar(']');
    cmd_print_json_bodies(view, world);
    fputs(", \"events\": [", stdout);
    for (uint32_t i = 0; i < report->event_count; i++) {
        if (i > 0) fputs(", ", stdout);
        cmd_print_json_event(&report->events[i]);
    }
    fputs("]}\n", stdout);
    return true;
}

/* Pads by characters, where printf() would pad by bytes. */
static void print_name_cell(const char *name) {
    char shown[HW_PRINTABLE_SIZE(HW_MAX_NAME)];
    int padding = NAME_COLUMNS;
    for (const char *next = hw_printable(name, shown, sizeof shown); *next != '\0'; next++) {
        padding -= ((unsigned char)*next & 0xc0) != 0x80;
    }
    printf("  %s%*s", shown, padding > 0 ? padding : 0, "");
}

static void print_cell(bool known, int decimals, double value) {
    if (known) {
        printf(" %12.*f", decimals, value);
    } else {
        printf(" %12s", "-");
    }
}

static void print_table_rope(const cmd_report *report, const measured_rope *rope) {
    print_name_cell(rope->info.name);
    printf(" %6" PRIu32, rope->info.links);
    print_cell(true, 4, rope->length);
    print_cell(true, 4, 100 * rope->stretch);
    print_cell(rope->hangs, 3, 1000 * rope->catenary_error);
    print_cell(!report->no_tension, 2, rope->start_tension);
    print_cell(!report->no_tension, 2, rope->end_tension);
    if (rope->info.asleep) fputs("  asleep", stdout);
    if (rope->info.lost_contacts > 0) printf("  lost contacts %" PRIu32, rope->info.lost_contacts);
    if (rope->info.recoveries > 0) printf("  recoveries %" PRIu32, rope->info.recoveries);
    putchar('\n');
}

static void print_table_colliders(const hw_view *view) {
    hw_ref id = {.kind = HW_OBJECT_COLLIDER};
    if (!view->next_prop(view->source, &id)) return;
    printf("  %-*s %6s %12s %12s %12s  %s\n", NAME_COLUMNS, "collider", "", "x m", "y m", "z m",
           "rotation x, y, z, w");
    do {
        hw_prop info;
        (void)view->describe_prop(view->source, id, &info);
        print_name_cell(info.name);
        printf(" %6s %12.4f %12.4f %12.4f  %.4f, %.4f, %.4f, %.4f\n", info.moving ? "moving" : "",
               info.position.x, info.position.y, info.position.z, info.rotation.x, info.rotation.y,
               info.rotation.z, info.rotation.w);
    } while (view->next_prop(view->source, &id));
}

static bool print_table(cmd_report *report, const hw_view *view, const hw_world *world) {
    uint64_t tick = view->tick(view->source);
    printf("tick %" PRIu64 "  time %.3f s", tick, (double)tick / view->tick_rate);
    if (world != NULL) {
        printf("  energy %.4f J  hash %016" PRIx64, hw_world_energy(world), hw_world_hash(world));
    }
    printf("\n  %-*s %6s %12s %12s %12s %12s %12s\n", NAME_COLUMNS, "rope", "links", "length m",
           "stretch %", "catenary mm", "start N", "end N");
    for (hw_rope_id id = {0}; view->next(view->source, &id);) {
        measured_rope rope;
        if (!measure(report, view, world, id, &rope)) return false;
        print_table_rope(report, &rope);
    }
    print_table_colliders(view);
    cmd_print_bodies(view, world);
    for (uint32_t i = 0; i < report->event_count; i++) cmd_print_event(&report->events[i]);
    return true;
}

bool cmd_report_gather(cmd_report *report, const hw_view *view) {
    hw_solver_warning_tick(&report->warning, view);
    uint32_t count = view->event_count(view->source);
    if (!hw_reserve(NULL, &report->events, &report->event_capacity,
                    (size_t)report->event_count + count, sizeof(hw_event))) {
        return fail_memory();
    }
    for (uint32_t i = 0; i < count; i++) {
        report->events[report->event_count++] = *view->event(view->source, i);
    }
    return true;
}

bool cmd_report_print(cmd_report *report, const hw_view *view, const hw_world *world) {
    hw_solver_warning_check(&report->warning, view);
    if (!(report->json ? print_json : print_table)(report, view, world)) return false;
    report->event_count = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return true;
    cmd_fail("cannot write to standard output: %s", strerror(errno));
    return false;
}

void cmd_report_free(cmd_report *report) {
    hw_release(NULL, report->events);
    hw_release(NULL, report->points);
    hw_release(NULL, report->tensions);
    *report = (cmd_report){0};
}
