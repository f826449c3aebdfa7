/* Names the ropes and knots of a scene's nets, and puts those nets into a world. */
#include "scene/nets.h"

#include "base/error.h"
#include "base/memory.h"
#include "scene/points.h"
#include "scene/pose.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BITS = 8, LINE_MASK = HW_MAX_NET_LINES - 1, MOST_COPIES = 0xffff };

/* Cuts ".N" off a name. */
static bool take_number(char *name, uint32_t *number) {
    char *dot = strrchr(name, '.'), *end = NULL;
    if (dot == NULL || dot[1] < '0' || dot[1] > '9') return false;
    unsigned long value = strtoul(dot + 1, &end, 10);
    *number = (uint32_t)value;
    *dot = '\0';
    return *end == '\0' && value < HW_MAX_NET_LINES;
}

static const hw_net_def *net_named(const hw_scene *scene, const char *name, uint32_t *index,
                                   uint32_t *copy) {
    return hw_entries_find(hw_scene_nets(scene), name, index, copy) ? &scene->nets[*index].def
                                                                    : NULL;
}

static bool is_pinned(const hw_net_def *def, uint32_t row, uint32_t column) {
    for (uint32_t i = 0; i < def->pin_count; i++) {
        const hw_net_pin *pin = &def->pins[i];
        if (row >= pin->first_row && row <= pin->last_row && column >= pin->first_column &&
            column <= pin->last_column)
            return true;
    }
    return false;
}

bool hw_scene_find_net_knot(const hw_scene *scene, const char *name, hw_body_id *id) {
    char stem[HW_MAX_NAME + 1];
    (void)snprintf(stem, sizeof stem, "%s", name);
    uint32_t row = 0, column = 0, index = 0, copy = 0;
    if (!take_number(stem, &column) || !take_number(stem, &row)) return false;
    const hw_net_def *def = net_named(scene, stem, &index, &copy);
    if (def == NULL || row >= def->rows || column >= def->columns || copy >= MOST_COPIES ||
        is_pinned(def, row, column))
        return false;
    *id = (hw_body_id){scene->body_count + scene->knot_count + index,
                       (copy << LINE_BITS | row) << LINE_BITS | column};
    return true;
}

bool hw_scene_has_net_rope(const hw_scene *scene, const char *name) {
    char stem[HW_MAX_NAME + 1];
    (void)snprintf(stem, sizeof stem, "%s", name);
    uint32_t line = 0, index = 0, copy = 0;
    char *kind = take_number(stem, &line) ? strrchr(stem, '.') : NULL;
    if (kind == NULL) return false;
    *kind++ = '\0';
    const hw_net_def *def = net_named(scene, stem, &index, &copy);
    return def != NULL && ((strcmp(kind, "row") == 0 && line < def->rows) ||
                           (strcmp(kind, "column") == 0 && line < def->columns));
}

bool hw_is_on_net_knot(const hw_scene *scene, const hw_end *point) {
    return point->kind == HW_END_BODY && point->body.index >= scene->body_count + scene->knot_count;
}

static const hw_scene_net *net_of(const hw_scene *scene, hw_body_id id) {
    return &scene->nets[id.index - scene->body_count - scene->knot_count];
}

hw_vec3 hw_net_knot_place(const hw_scene *scene, hw_body_id id) {
    const hw_scene_net *net = net_of(scene, id);
    const hw_net_def *def = &net->def;
    uint32_t column = id.generation & LINE_MASK, row = id.generation >> LINE_BITS & LINE_MASK;
    hw_vec3 corner =
        hw_stepped(def->position, net->entry.repeat.step, id.generation >> 2 * LINE_BITS);
    return hw_stepped(hw_stepped(corner, def->across, column / (def->columns - 1.0)), def->down,
                      row / (def->rows - 1.0));
}

void hw_net_knot_name(const hw_scene *scene, hw_body_id id, char name[HW_MAX_NAME + 1]) {
    hw_entry_name(&net_of(scene, id)->entry, id.generation >> 2 * LINE_BITS, name);
    size_t size = strlen(name);
    (void)snprintf(name + size, HW_MAX_NAME + 1 - size, ".%" PRIu32 ".%" PRIu32,
                   id.generation >> LINE_BITS & LINE_MASK, id.generation & LINE_MASK);
}

hw_status hw_scene_add_net(const hw_scene *scene, const hw_scene_net *net, uint32_t copy,
                           hw_world *world, hw_net_id *id, hw_error *error) {
    char name[HW_MAX_NAME + 1];
    hw_entry_name(&net->entry, copy, name);
    hw_net_def def = net->def;
    hw_net_pin *pins = hw_allocate(&scene->settings.allocator, def.pin_count, sizeof *pins);
    if (pins == NULL) return hw_fail_memory(error);
    for (uint32_t i = 0; i < def.pin_count; i++) {
        pins[i] = def.pins[i];
        hw_scene_resolve(scene, world, &pins[i].to, net->entry.repeat.step, copy);
    }
    def.name = name;
    def.position = hw_stepped(def.position, net->entry.repeat.step, copy);
    def.pins = pins;
    hw_status status = hw_net_create(world, &def, id);
    hw_release(&scene->settings.allocator, pins);
    if (status == HW_OK) return HW_OK;
    hw_error refusal = *hw_world_error_detail(world);
    if (strcmp(refusal.field, "position") == 0) strcpy(refusal.field, "at");
    return hw_value_blame(&net->entry.value, &refusal, error);
}

hw_status hw_scene_add_nets(const hw_scene *scene, hw_world *world, hw_net_id *ids, uint32_t *count,
                            hw_error *error) {
    for (uint32_t i = 0; i < scene->net_count; i++) {
        for (uint32_t copy = 0; copy < hw_entry_copies_at_start(&scene->nets[i].entry);
             copy++, ++*count)
            HW_TRY(hw_scene_add_net(scene, &scene->nets[i], copy, world, &ids[*count], error));
    }
    return HW_OK;
}
