#include "world/def.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/curves/curves.h"
#include "world/ends.h"
#include "world/rigging/winches.h"
#include "world/units.h"
#include "world/validate.h"

enum { DEFAULT_VERLET_PASSES = 8, DEFAULT_XPBD_PASSES = 1 };

typedef struct def_check {
    const hw_state *state;
    const hw_rope_def *def;
    hw_solver solver;
    hw_error *error;
    double total_load, heaviest;
    hw_field_name heaviest_field;
} def_check;

static hw_status check_load(def_check *check, double mass, const char *owner) {
    if (mass == 0) return HW_OK;
    hw_field_name field = hw_member_name(owner, "mass");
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
    /* A place that is worked out from an offset has been rounded. */
    double slack = point->kind > HW_END_PIN || def->start.kind > HW_END_PIN ? 1e-6 : 0;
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

/* Bodies, flows and joints exist only in the direct solver. */
static hw_status check_solver(const def_check *check, const hw_end *point, const char *name) {
    bool is_plain = point->kind < HW_END_BODY && !hw_end_has_joint(point);
    if (is_plain || check->solver == HW_SOLVER_DIRECT) return HW_OK;
    const char *feature = point->kind == HW_END_BODY     ? "bodies or knots"
                          : point->kind == HW_END_PULLEY ? "pulleys"
                                                         : "limits or clamps";
    return hw_fail(check->error, HW_UNSUPPORTED, name,
                   "the %s solver takes no %s, which %s needs; use the direct solver",
                   hw_solver_name(check->solver), feature, name);
}

static hw_status check_point(def_check *check, const hw_end *point, const char *name) {
    HW_TRY(hw_check_end(check->state, point, name, check->error));
    HW_TRY(check_solver(check, point, name));
    HW_TRY(check_place(check, point, name));
    return check_load(check, point->mass, name);
}

static hw_status check_points(def_check *check) {
    const hw_rope_def *def = check->def;
    HW_TRY(check_point(check, &def->start, "start"));
    HW_TRY(check_point(check, &def->end, "end"));
    HW_TRY(hw_check_list(def->via, def->via_count, "via", check->error));
    for (uint32_t i = 0; i < def->via_count; i++) {
        hw_field_name name = hw_item_name("via", i);
        HW_TRY(check_point(check, &def->via[i].point, name.text));
        if (!hw_end_has_joint(&def->via[i].point)) continue;
        return hw_fail(check->error, HW_INVALID, name.text,
                       "%s takes no limits or clamp; only a rope's start and end do", name.text);
    }
    HW_TRY(hw_check_list(def->loads, def->load_count, "loads", check->error));
    for (uint32_t i = 0; i < def->load_count; i++) {
        hw_field_name name = hw_item_name("loads", i);
        HW_TRY(hw_check_range(def->loads[i].distance, 0, def->length,
                              hw_member_name(name.text, "distance").text, "m", check->error));
        HW_TRY(check_load(check, def->loads[i].mass, name.text));
    }
    return HW_OK;
}

void hw_rope_choose_defaults(const hw_settings *settings, hw_rope *record) {
    if (record->solver == HW_SOLVER_DEFAULT) record->solver = settings->solver;
    if (record->collision == HW_COLLISION_DEFAULT) {
        record->collision =
            record->solver == HW_SOLVER_DIRECT ? HW_COLLISION_ACCURATE : HW_COLLISION_NONE;
    }
    if (record->passes == 0 && record->solver != HW_SOLVER_DIRECT) {
        uint32_t usual =
            record->solver == HW_SOLVER_VERLET ? DEFAULT_VERLET_PASSES : DEFAULT_XPBD_PASSES;
        record->passes = settings->passes != 0 ? settings->passes : usual;
    }
}

static hw_rope record_from(const hw_settings *settings, const hw_rope_def *def) {
    hw_rope record = {
        .links = def->links,
        .solver = def->solver,
        .passes = def->passes,
        .length = def->length,
        .unit_length = def->length / def->links,
        .gravity_scale = def->gravity_scale,
        .drag_coefficient = def->drag_coefficient,
        .bending = def->bending,
        .touches_ropes = def->touches_ropes,
        .touches_itself = def->touches_itself,
        .contact_events = def->contact_events,
        .linear_density = def->linear_density,
        .radius = def->radius,
        .drag = def->drag,
        .friction = def->friction,
        .stiffness = def->stiffness,
        .max_tension = def->max_tension,
        .break_force = def->break_force,
        .collision = def->collision,
        .layers = def->layers,
        .mask = def->mask,
        .contact_damping = def->contact_damping,
    };
    if (def->mode == HW_MODE_CATENARY) {
        if (record.solver == HW_SOLVER_DEFAULT) record.solver = HW_SOLVER_DIRECT;
        record.pull_threshold = def->pull_threshold != 0 ? def->pull_threshold : 1;
    }
    hw_rope_choose_defaults(settings, &record);
    return record;
}

static hw_status check_mode(const hw_state *state, const hw_rope_def *def, const hw_rope *record,
                            hw_error *error) {
    if (def->mode == HW_MODE_CATENARY) {
        HW_TRY(hw_check_curve(record, error));
        return hw_check_curve_def(state, def, error);
    }
    if (def->mode != HW_MODE_SIMULATED)
        return hw_fail(error, HW_INVALID, "mode", "mode must be simulated or catenary");
    if (def->pull_threshold == 0) return HW_OK;
    return hw_fail(error, HW_INVALID, "pull_threshold",
                   "pull_threshold belongs with mode catenary");
}

hw_status hw_read_rope_def(const hw_state *state, const hw_rope_def *def, hw_rope *record,
                           hw_error *error) {
    const hw_settings *settings = &state->settings;
    if (def->size == 0)
        return hw_fail(error, HW_INVALID, "size", "a rope's def must come from hw_rope_default()");
    *record = record_from(settings, def);
    HW_TRY(hw_name_read(record->name, def->name, error));
    HW_TRY(hw_check_rope(record, error));

    def_check check = {.state = state,
                       .def = def,
                       .solver = record->solver,
                       .error = error,
                       .heaviest_field = {"links"}};
    HW_TRY(check_points(&check));
    HW_TRY(check_mode(state, def, record, error));
    HW_TRY(hw_check_winches(state, def, record, error));
    record->inner_mass = check.total_load;
    HW_TRY(hw_check_rope_fits(settings, record, check.heaviest_field.text, error));
    HW_TRY(hw_check_vector(def->velocity, hw_rope_max_speed(settings, record), "velocity", "m/s",
                           error));
    hw_rope stored = def->mode == HW_MODE_CATENARY ? hw_record_curved(*record) : *record;
    return hw_check_room(state, &stored, error);
}
