#include "world/def.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/units.h"
#include "world/validate.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_VERLET_PASSES = 8, DEFAULT_XPBD_PASSES = 1 };

typedef struct field_name {
    char text[48];
} field_name;

typedef struct def_check {
    const hw_settings *settings;
    const hw_rope_def *def;
    hw_error *error;
    double total_load, heaviest;
    field_name heaviest_field;
} def_check;

static field_name member_name(const char *owner, const char *member) {
    field_name name;
    (void)snprintf(name.text, sizeof name.text, "%.30s.%s", owner, member);
    return name;
}

static field_name item_name(const char *list, uint32_t index) {
    field_name name;
    (void)snprintf(name.text, sizeof name.text, "%s[%lu]", list, (unsigned long)index);
    return name;
}

static hw_status check_load(def_check *check, double mass, const char *owner) {
    if (mass == 0) return HW_OK;
    field_name field = member_name(owner, "mass");
    HW_TRY(hw_check_range(mass, 0, HW_MAX_LOAD, field.text, "kg", check->error));
    check->total_load += mass;
    if (mass > check->heaviest) {
        check->heaviest = mass;
        check->heaviest_field = field;
    }
    return HW_OK;
}

static hw_status check_point(def_check *check, const hw_end *point, const char *name) {
    const hw_rope_def *def = check->def;
    if (point->kind != HW_END_FREE && point->kind != HW_END_PIN) {
        return hw_fail(check->error, HW_INVALID, name, "%s must be free or a pin", name);
    }
    HW_TRY(hw_check_vector(point->position, HW_MAX_COORDINATE, name, "m", check->error));
    if (check->settings->plane == HW_PLANE_XY && point->position.z != def->start.position.z) {
        return hw_fail(check->error, HW_INVALID, name,
                       "%s must have the start's z of %g under plane: xy, not %g", name,
                       def->start.position.z, point->position.z);
    }
    double reach = HW_MAX_REACH * def->length / def->links;
    if (vec3_distance(def->start.position, point->position) > reach) {
        return hw_fail(check->error, HW_LIMIT, name, "%s must be within %g m of the start", name,
                       reach);
    }
    if (point->kind == HW_END_PIN && point->mass != 0) {
        return hw_fail(check->error, HW_INVALID, member_name(name, "mass").text,
                       "%s is a pin, and so takes no mass", name);
    }
    return check_load(check, point->mass, name);
}

static hw_status check_list(const void *items, uint32_t count, const char *name, hw_error *error) {
    if (count > HW_MAX_LINKS)
        return hw_fail(error, HW_LIMIT, name, "%s has more than %d entries", name, HW_MAX_LINKS);
    if (count != 0 && items == NULL)
        return hw_fail(error, HW_INVALID, name, "%s is NULL, but its count is not 0", name);
    return HW_OK;
}

static hw_status check_points(def_check *check) {
    const hw_rope_def *def = check->def;
    HW_TRY(check_point(check, &def->start, "start"));
    HW_TRY(check_point(check, &def->end, "end"));
    HW_TRY(check_list(def->via, def->via_count, "via", check->error));
    for (uint32_t i = 0; i < def->via_count; i++) {
        HW_TRY(check_point(check, &def->via[i].point, item_name("via", i).text));
    }
    HW_TRY(check_list(def->loads, def->load_count, "loads", check->error));
    for (uint32_t i = 0; i < def->load_count; i++) {
        field_name name = item_name("loads", i);
        HW_TRY(hw_check_range(def->loads[i].distance, 0, def->length,
                              member_name(name.text, "distance").text, "m", check->error));
        HW_TRY(check_load(check, def->loads[i].mass, name.text));
    }
    return HW_OK;
}

static hw_rope record_from(const hw_settings *settings, const hw_rope_def *def) {
    hw_rope record = {
        .links = def->links,
        .solver = def->solver == HW_SOLVER_DEFAULT ? settings->solver : def->solver,
        .passes = def->passes,
        .length = def->length,
        .linear_density = def->linear_density,
        .radius = def->radius,
        .drag = def->drag,
        .friction = def->friction,
        .stiffness = def->stiffness,
        .max_tension = def->max_tension,
    };
    if (record.passes == 0 && record.solver != HW_SOLVER_DIRECT) {
        uint32_t usual =
            record.solver == HW_SOLVER_VERLET ? DEFAULT_VERLET_PASSES : DEFAULT_XPBD_PASSES;
        record.passes = settings->passes != 0 ? settings->passes : usual;
    }
    return record;
}

hw_status hw_read_rope_def(const hw_state *state, const hw_rope_def *def, hw_rope *record,
                           hw_error *error) {
    const hw_settings *settings = &state->settings;
    if (def->size == 0)
        return hw_fail(error, HW_INVALID, "size", "a rope's def must come from hw_rope_default()");
    *record = record_from(settings, def);
    if (def->name != NULL) {
        size_t size = strlen(def->name);
        if (size > HW_MAX_NAME)
            return hw_fail(error, HW_LIMIT, "name", "name must be at most %d bytes long",
                           HW_MAX_NAME);
        memcpy(record->name, def->name, size);
    }
    HW_TRY(hw_check_rope(record, error));

    def_check check = {
        .settings = settings, .def = def, .error = error, .heaviest_field = {"links"}};
    HW_TRY(check_points(&check));
    record->inner_mass = check.total_load;
    HW_TRY(hw_check_rope_fits(settings, record, check.heaviest_field.text, error));
    HW_TRY(hw_check_vector(def->velocity, hw_rope_max_speed(settings, record), "velocity", "m/s",
                           error));
    return hw_check_room(state, record, error);
}
