/* Reading the `nets` section. */
#include "base/error.h"
#include "base/memory.h"
#include "scene/nets.h"
#include "scene/points.h"

#include <string.h>

/* Stands for the last row or column until the net is known. */
#define LAST_LINE UINT32_MAX

static hw_status read_line(hw_reading *reading, const hw_value *value, uint32_t *line) {
    *line = LAST_LINE;
    if (strcmp(hw_value_text(value), "last") == 0 || hw_read_count(reading, value, line) == HW_OK)
        return HW_OK;
    return hw_value_expected(value, reading->error, "a whole number from 0, or \"last\"");
}

/* Its target is the first of a pair. */
static hw_status read_lines(hw_reading *reading, const hw_value *value, void *target) {
    uint32_t lines[2] = {0};
    if (value->node->kind == HW_NODE_TEXT) {
        HW_TRY(read_line(reading, value, &lines[0]));
        lines[1] = lines[0];
    } else if (hw_value_is_list_of(value, 2)) {
        for (hw_value item = {0}; hw_value_next_item(value, &item);)
            HW_TRY(read_line(reading, &item, &lines[item.index]));
    } else {
        return hw_value_expected(value, reading->error, "a number, \"last\", or [first, last]");
    }
    memcpy(target, lines, sizeof lines);
    return HW_OK;
}

static hw_status read_pin(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"row", read_lines, offsetof(hw_net_pin, first_row), false},
        {"column", read_lines, offsetof(hw_net_pin, first_column), false},
        {"to", hw_read_end, offsetof(hw_net_pin, to), false},
        {0},
    };
    hw_net_pin *pin = target;
    *pin = (hw_net_pin){0, LAST_LINE, 0, LAST_LINE, .to.kind = HW_END_PIN, .in_place = true};
    HW_TRY(hw_read_map(reading, value, keys, pin));
    hw_value to;
    if (hw_value_find(value, "to", &to))
        pin->in_place = !hw_value_find(&to, "pin", NULL) && !hw_value_find(&to, "offset", NULL);
    if (hw_value_find(value, "row", NULL) || hw_value_find(value, "column", NULL)) return HW_OK;
    return hw_value_fail(value, reading->error, HW_INVALID,
                         "expected the key \"row\" or \"column\", or both");
}

static hw_status read_pins(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"corners", "edges", NULL};
    hw_net_def *def = target;
    if (value->node->kind != HW_NODE_TEXT)
        return hw_read_list(reading, value, read_pin, sizeof(hw_net_pin), &def->pins,
                            &def->pin_count);
    int is_edges = 0;
    HW_TRY(hw_read_word(reading, value, words, &is_edges));
    hw_net_pin *pins = hw_allocate(&reading->scene->settings.allocator, 4, sizeof *pins);
    if (pins == NULL) return hw_fail_memory(reading->error);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t row = i & 1 ? LAST_LINE : 0, column = i & 2 ? LAST_LINE : 0;
        pins[i] = (hw_net_pin){row, row, column, column, .to.kind = HW_END_PIN, .in_place = true};
    }
    /* Each corner goes on to the next. */
    if (is_edges) {
        pins[0].last_row = pins[1].last_column = LAST_LINE;
        pins[2].first_column = pins[3].first_row = 0;
    }
    def->pins = pins;
    def->pin_count = 4;
    return HW_OK;
}

static hw_status read_method(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"exact", "light", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_net_method *)target = (hw_net_method)(HW_NET_EXACT + index);
    return HW_OK;
}

#define IN_NET(member) offsetof(hw_scene_net, def.member)

static const hw_key net_keys[] = {
    {"name", hw_read_name, offsetof(hw_scene_net, entry.name), false},
    {"at", hw_read_vector, IN_NET(position), true},
    {"across", hw_read_vector, IN_NET(across), true},
    {"down", hw_read_vector, IN_NET(down), true},
    {"rows", hw_read_count, IN_NET(rows), false},
    {"columns", hw_read_count, IN_NET(columns), false},
    {"pins", read_pins, offsetof(hw_scene_net, def), false},
    {"links", hw_read_count, IN_NET(links), false},
    {"slack", hw_read_number, IN_NET(slack), false},
    {"areal_density", hw_read_positive, IN_NET(areal_density), false},
    {"linear_density", hw_read_number, IN_NET(linear_density), false},
    {"method", read_method, IN_NET(method), false},
    {"radius", hw_read_number, IN_NET(radius), false},
    {"drag", hw_read_number, IN_NET(drag), false},
    {"friction", hw_read_number, IN_NET(friction), false},
    {"stiffness", hw_read_positive, IN_NET(stiffness), false},
    {"break_force", hw_read_positive, IN_NET(break_force), false},
    {"collision", hw_read_collision, IN_NET(collision), false},
    {"contact_damping", hw_read_number, IN_NET(contact_damping), false},
    {"gravity_scale", hw_read_number, IN_NET(gravity_scale), false},
    {"drag_coefficient", hw_read_number, IN_NET(drag_coefficient), false},
    {"velocity", hw_read_vector, IN_NET(velocity), false},
    {"layers", hw_read_layers, IN_NET(layers), false},
    {"mask", hw_read_layers, IN_NET(mask), false},
    {"touches_ropes", hw_read_bool, IN_NET(touches_ropes), false},
    {"repeat", hw_read_repeat, offsetof(hw_scene_net, entry.repeat), false},
    {0},
};

static void settle_line(uint32_t *line, uint32_t count) {
    if (*line == LAST_LINE) *line = count - 1;
}

static uint64_t lines_in(uint32_t first, uint32_t last) {
    return first <= last && last < HW_MAX_NET_LINES ? last - first + 1 : 0;
}

/* Counts that are out of range add little here, so that the world can name them. */
static hw_status count_totals(hw_reading *reading, const hw_scene_net *net) {
    const hw_net_def *def = &net->def;
    uint64_t rows = lines_in(0, def->rows - 1), columns = lines_in(0, def->columns - 1);
    uint64_t knots = rows * columns, links = def->links <= HW_MAX_LINKS ? def->links : 0, pins = 0;
    for (uint32_t i = 0; i < def->pin_count; i++) {
        pins += lines_in(def->pins[i].first_row, def->pins[i].last_row) *
                lines_in(def->pins[i].first_column, def->pins[i].last_column);
    }
    uint64_t particles = knots > 0 ? (2 * knots - rows - columns) * links + rows + columns : 0;
    HW_TRY(hw_count(reading, &net->entry, HW_TOTAL_BODIES, knots > 4 ? knots : 4));
    HW_TRY(hw_count(reading, &net->entry, HW_TOTAL_ROPES, rows + columns));
    HW_TRY(hw_count(reading, &net->entry, HW_TOTAL_PARTICLES, particles));
    return hw_count(reading, &net->entry, HW_TOTAL_WAYPOINTS, pins);
}

static hw_status read_net(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene_net *net = target;
    *net = (hw_scene_net){.entry = {.value = *value, .noun = "net"}, .def = hw_net_default()};
    HW_TRY(hw_read_map(reading, value, net_keys, net));
    if (net->def.areal_density != 0)
        HW_TRY(hw_read_one_of(reading, value, "areal_density", "linear_density"));
    for (uint32_t i = 0; i < net->def.pin_count; i++) {
        hw_net_pin *pin = (hw_net_pin *)&net->def.pins[i];
        settle_line(&pin->first_row, net->def.rows);
        settle_line(&pin->last_row, net->def.rows);
        settle_line(&pin->first_column, net->def.columns);
        settle_line(&pin->last_column, net->def.columns);
        HW_TRY(hw_scene_check_copies(reading->scene, &pin->to, net->entry.repeat, value,
                                     reading->error));
    }
    HW_TRY(count_totals(reading, net));
    return hw_entry_enlist(reading->scene, &net->entry, reading->error);
}

hw_status hw_read_nets(hw_reading *reading, const hw_value *value, void *target) {
    hw_scene *scene = target;
    return hw_read_list(reading, value, read_net, sizeof(hw_scene_net), &scene->nets,
                        &scene->net_count);
}
