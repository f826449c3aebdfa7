#include "world/def.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/riders.h"
#include "world/units.h"
#include "world/validate.h"

#include <stdio.h>

enum { DEFAULT_VERLET_PASSES = 8, DEFAULT_XPBD_PASSES = 1 };

typedef struct field_name {
    char text[48];
} field_name;

typedef struct def_check {
    const hw_state *state;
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

/* The start must have been checked first. */
static hw_status check_place(def_check *check, const hw_end *point, const char *name) {
    const hw_rope_def *def = check->def;
    hw_vec3 start = hw_end_place(check->state, &def->start),
            place = hw_end_place(check->state, point);
    HW_TRY(hw_check_vector(place, HW_MAX_COORDINATE, name, "m", check->error));
    /* A place on a collider has been rounded. */
    double slack = point->kind == HW_END_COLLIDER || def->start.kind == HW_END_COLLIDER ? 1e-6 : 0;
    if (check->state->settings.plane == HW_PLANE_XY && __builtin_fabs(place.z - start.z) > slack) {
        return hw_fail(check->error, HW_INVALID, name,
                       "%s must have the start's z of %g under plane: xy, not %g", name, start.z,
                       place.z);
    }
    double reach = HW_MAX_REACH * def->length / def->links;
    if (vec3_distance(start, place) <= reach) return HW_OK;
    return hw_fail(check->error, HW_LIMIT, name, "%s must be within %g m of the start", name,
                   reach);
}

static hw_status check_point(def_check *check, const hw_end *point, const char *name) {
    if (point->kind == HW_END_COLLIDER) {
        HW_TRY(hw_check_collider_id(check->state, point->collider,
                                    member_name(name, "collider").text, check->error));
        HW_TRY(hw_check_vector(point->position, HW_MAX_COORDINATE, name, "m", check->error));
    } else if (point->kind != HW_END_FREE && point->kind != HW_END_PIN) {
        return hw_fail(check->error, HW_INVALID, name, "%s must be free, a pin or on a collider",
                       name);
    }
    HW_TRY(check_place(check, point, name));
    if (point->kind != HW_END_FREE && point->mass != 0) {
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
        .collision = def->collision,
        .layers = def->layers,
        .mask = def->mask,
        .contact_damping = def->contact_damping,
    };
    if (record.collision == HW_COLLISION_DEFAULT) {
        record.collision =
            record.solver == HW_SOLVER_DIRECT ? HW_COLLISION_ACCURATE : HW_COLLISION_NONE;
    }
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
    HW_TRY(hw_name_read(record->name, def->name, error));
    HW_TRY(hw_check_rope(record, error));

    def_check check = {.state = state, .def = def, .error = error, .heaviest_field = {"links"}};
    HW_TRY(check_points(&check));
    record->inner_mass = check.total_load;
    HW_TRY(hw_check_rope_fits(settings, record, check.heaviest_field.text, error));
    HW_TRY(hw_check_vector(def->velocity, hw_rope_max_speed(settings, record), "velocity", "m/s",
                           error));
    return hw_check_room(state, record, error);
}
