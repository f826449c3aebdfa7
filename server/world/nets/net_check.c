/* Judges a net's def. */
#include "base/error.h"
#include "world/bounds.h"
#include "world/ends.h"
#include "world/nets/nets.h"
#include "world/validate.h"

#include <stdio.h>
#include <string.h>

static hw_status check_block(uint32_t first, uint32_t last, uint32_t count, uint32_t pin,
                             const char *key, hw_error *error) {
    char field[32];
    (void)snprintf(field, sizeof field, "pins[%lu].%s", (unsigned long)pin, key);
    HW_TRY(hw_check_range(first, 0, count - 1, field, "", error));
    return hw_check_range(last, first, count - 1, field, "", error);
}

static hw_status check_pin(const hw_state *state, const hw_net_def *def, uint32_t index,
                           hw_error *error) {
    const hw_net_pin *pin = &def->pins[index];
    HW_TRY(check_block(pin->first_row, pin->last_row, def->rows, index, "row", error));
    HW_TRY(check_block(pin->first_column, pin->last_column, def->columns, index, "column", error));
    char field[32];
    (void)snprintf(field, sizeof field, "pins[%lu].to", (unsigned long)index);
    hw_end to = pin->to;
    if (pin->in_place) to.position = (hw_vec3){0, 0, 0};
    if (to.kind != HW_END_FREE && to.kind != HW_END_PULLEY && !hw_end_has_joint(&to))
        return hw_check_end(state, &to, field, error);
    return hw_fail(error, HW_INVALID, field,
                   "%s must be a pin, or a point on a collider or a body, with no joint", field);
}

static hw_status check_side(const hw_state *state, hw_vec3 side, uint32_t links, const char *field,
                            hw_error *error) {
    HW_TRY(hw_check_vector(side, HW_MAX_ROPE_LENGTH, field, "m", error));
    if (state->settings.plane == HW_PLANE_XY && side.z != 0)
        return hw_fail(error, HW_INVALID, field, "%s must have no z under plane: xy", field);
    double link = vec3_length(side) / links;
    if (link >= HW_MIN_LINK_LENGTH && link <= HW_MAX_LINK_LENGTH) return HW_OK;
    return hw_fail(error, HW_INVALID, field, "%s must give links of %g to %g m, not %g", field,
                   HW_MIN_LINK_LENGTH, HW_MAX_LINK_LENGTH, link);
}

static hw_status check_grid(const hw_state *state, const hw_net_def *def, hw_error *error) {
    HW_TRY(hw_check_range(def->rows, 2, HW_MAX_NET_LINES, "rows", "", error));
    HW_TRY(hw_check_range(def->columns, 2, HW_MAX_NET_LINES, "columns", "", error));
    uint32_t meshes = (def->rows > def->columns ? def->rows : def->columns) - 1;
    uint32_t most_links = HW_MAX_LINKS / meshes;
    HW_TRY(hw_check_range(def->links, 1, most_links, "links", "", error));
    if (def->areal_density != 0 && def->links != 1)
        return hw_fail(error, HW_INVALID, "links", "cloth takes no links; give it more rows");
    HW_TRY(hw_check_vector(def->position, HW_MAX_COORDINATE, "position", "m", error));
    HW_TRY(check_side(state, def->across, (def->columns - 1) * def->links, "across", error));
    HW_TRY(check_side(state, def->down, (def->rows - 1) * def->links, "down", error));
    double area = vec3_length(vec3_cross(def->across, def->down));
    if (area < 0.01 * vec3_length(def->across) * vec3_length(def->down))
        return hw_fail(error, HW_INVALID, "down", "down must not lie along across");
    return hw_check_range(def->slack, 0, 10, "slack", "", error);
}

hw_status hw_read_net_def(const hw_state *state, const hw_net_def *def, hw_weave *weave,
                          hw_error *error) {
    if (def->size == 0)
        return hw_fail(error, HW_INVALID, "size", "a net's def must come from hw_net_default()");
    if (def->name != NULL && strlen(def->name) > HW_MAX_NET_NAME) {
        return hw_fail(error, HW_LIMIT, "name", "a net's name must be at most %d bytes long",
                       HW_MAX_NET_NAME);
    }
    HW_TRY(check_grid(state, def, error));
    if (def->pin_count > def->rows * def->columns)
        return hw_fail(error, HW_LIMIT, "pins", "pins has more entries than the net has crossings");
    HW_TRY(hw_check_list(def->pins, def->pin_count, "pins", error));
    for (uint32_t i = 0; i < def->pin_count; i++) HW_TRY(check_pin(state, def, i, error));

    hw_net_method usual = def->areal_density != 0 ? HW_NET_LIGHT : HW_NET_EXACT;
    *weave = (hw_weave){.rows = def->rows,
                        .columns = def->columns,
                        .spacing = vec3_length(def->across) * (1 + def->slack) / (def->columns - 1),
                        .areal_density = def->areal_density,
                        .method = def->method != HW_NET_DEFAULT ? def->method : usual};
    return hw_check_weave(weave, error);
}
