#include "world/validate.h"

#include "base/error.h"
#include "num/vec3.h"
#include "world/bounds.h"
#include "world/names.h"
#include "world/units.h"

#include <hawser/net.h>

enum { MAX_SUBSTEPS = 1024, MAX_PASSES = 10000 };

hw_status hw_check_range(double value, double low, double high, const char *field, const char *unit,
                         hw_error *error) {
    if (value >= low && value <= high) return HW_OK;
    return hw_fail(error, HW_INVALID, field, "%s must be from %.10g to %.10g%s%s, not %.10g", field,
                   low, high, unit[0] != '\0' ? " " : "", unit, value);
}

hw_status hw_check_vector(hw_vec3 value, double limit, const char *field, const char *unit,
                          hw_error *error) {
    HW_TRY(hw_check_range(value.x, -limit, limit, field, unit, error));
    HW_TRY(hw_check_range(value.y, -limit, limit, field, unit, error));
    return hw_check_range(value.z, -limit, limit, field, unit, error);
}

hw_status hw_check_list(const void *items, uint32_t count, const char *name, hw_error *error) {
    if (count > HW_MAX_LINKS)
        return hw_fail(error, HW_LIMIT, name, "%s has more than %d entries", name, HW_MAX_LINKS);
    if (count != 0 && items == NULL)
        return hw_fail(error, HW_INVALID, name, "%s is NULL, but its count is not 0", name);
    return HW_OK;
}

hw_status hw_check_wind(const hw_wind *wind, hw_error *error) {
    HW_TRY(hw_check_vector(wind->velocity, HW_MAX_SPEED, "wind.velocity", "m/s", error));
    return hw_check_range(wind->gusts, 0, HW_MAX_SPEED, "wind.gusts", "m/s", error);
}

static hw_status check_solver(hw_solver solver, uint32_t passes, hw_error *error) {
    if (solver == HW_SOLVER_DEFAULT || hw_solver_name(solver) == NULL) {
        return hw_fail(error, HW_INVALID, "solver", "solver must be direct, xpbd or verlet");
    }
    return passes == 0 ? HW_OK : hw_check_range(passes, 1, MAX_PASSES, "passes", "", error);
}

hw_status hw_check_settings(const hw_settings *settings, hw_error *error) {
    HW_TRY(hw_check_range(settings->tick_rate, 1, 10000, "tick_rate", "Hz", error));
    HW_TRY(hw_check_range(settings->substeps, 1, MAX_SUBSTEPS, "substeps", "", error));
    if (settings->tick > INT64_MAX) {
        return hw_fail(error, HW_INVALID, "first_tick", "the tick must be below 2^63");
    }
    if (hw_numbers_name(settings->numbers) == NULL) {
        return hw_fail(error, HW_INVALID, "numbers", "numbers must be float or fixed");
    }
    if (!hw_numbers_available(settings->numbers)) {
        return hw_fail(error, HW_UNSUPPORTED, "numbers", "this build has only fixed numbers");
    }
    if (settings->plane != HW_PLANE_NONE && settings->plane != HW_PLANE_XY) {
        return hw_fail(error, HW_INVALID, "plane", "plane must be xy or none");
    }
    HW_TRY(check_solver(settings->solver, settings->passes, error));
    HW_TRY(hw_check_vector(settings->gravity, 1000, "gravity", "m/s^2", error));
    return hw_check_wind(&settings->wind, error);
}

static hw_status fail_solver(const hw_rope *rope, const char *field, hw_error *error) {
    return hw_fail(error, HW_UNSUPPORTED, field, "solver %s does not support %s; use solver direct",
                   hw_solver_name(rope->solver), field);
}

static hw_status check_force(const hw_rope *rope, double value, const char *field,
                             hw_error *error) {
    if (value == 0) return HW_OK;
    HW_TRY(hw_check_range(value, 1e-3, 1e15, field, "N", error));
    return rope->solver == HW_SOLVER_DIRECT ? HW_OK : fail_solver(rope, field, error);
}

static hw_status check_contact(const hw_rope *rope, hw_error *error) {
    if (rope->collision == HW_COLLISION_DEFAULT || hw_collision_name(rope->collision) == NULL) {
        return hw_fail(error, HW_INVALID, "collision", "collision must be none, fast or accurate");
    }
    HW_TRY(hw_check_range(rope->contact_damping, 0, 1, "contact_damping", "", error));
    if (rope->solver == HW_SOLVER_DIRECT) return HW_OK;
    if (rope->collision != HW_COLLISION_NONE) return fail_solver(rope, "collision", error);
    if (rope->touches_ropes) return fail_solver(rope, "touches_ropes", error);
    if (rope->touches_itself) return fail_solver(rope, "touches_itself", error);
    return rope->contact_damping == 0 ? HW_OK : fail_solver(rope, "contact_damping", error);
}

static hw_status check_bending(const hw_rope *rope, hw_error *error) {
    const hw_bending *bending = &rope->bending;
    HW_TRY(hw_check_range(bending->stiffness, 0, 1e12, "bending.stiffness", "N m^2", error));
    HW_TRY(hw_check_range(bending->damping, 0, 1e12, "bending.damping", "N m^2 s", error));
    HW_TRY(hw_check_range(bending->max_angle, 0, 180, "bending.max_angle", "degrees", error));
    double least_compliance = bending->compliance > 0 ? 1e-15 : 0; /* energy is divided by it */
    HW_TRY(hw_check_range(bending->compliance, least_compliance, 1e6, "bending.compliance",
                          "degrees/(N m)", error));
    if (bending->compliance != 0 && bending->max_angle == 0) {
        return hw_fail(error, HW_INVALID, "bending.compliance",
                       "bending.compliance belongs with a max_angle");
    }
    bool bends_freely = bending->stiffness == 0 && bending->damping == 0 && bending->max_angle == 0;
    return bends_freely || rope->solver == HW_SOLVER_DIRECT ? HW_OK
                                                            : fail_solver(rope, "bending", error);
}

hw_status hw_check_weave(const hw_weave *weave, hw_error *error) {
    HW_TRY(hw_check_range(weave->rows, 2, HW_MAX_NET_LINES, "rows", "", error));
    HW_TRY(hw_check_range(weave->columns, 2, HW_MAX_NET_LINES, "columns", "", error));
    HW_TRY(hw_check_range(weave->line, 0, (weave->is_column ? weave->columns : weave->rows) - 1,
                          "line", "", error));
    HW_TRY(hw_check_range(weave->spacing, HW_MIN_LINK_LENGTH, HW_MAX_ROPE_LENGTH, "spacing", "m",
                          error));
    if (weave->areal_density != 0)
        HW_TRY(hw_check_range(weave->areal_density, 1e-3, 1e4, "areal_density", "kg/m^2", error));
    if (weave->method == HW_NET_EXACT || weave->method == HW_NET_LIGHT) return HW_OK;
    return hw_fail(error, HW_INVALID, "method", "method must be exact or light");
}

/* A winch leaves only a part of a link, which may be less than a def can ask for. */
static bool is_reeled_very_short(const hw_rope *rope) {
    return rope->length < HW_MIN_LINK_LENGTH && rope->unit_length >= HW_MIN_LINK_LENGTH &&
           rope->length >= HW_MIN_REST_LENGTH * rope->unit_length;
}

hw_status hw_check_rope(const hw_rope *rope, hw_error *error) {
    HW_TRY(hw_name_check(rope->name, error));
    if (!is_reeled_very_short(rope))
        HW_TRY(hw_check_range(rope->length, HW_MIN_LINK_LENGTH, HW_MAX_ROPE_LENGTH, "length", "m",
                              error));
    HW_TRY(hw_check_range(rope->links, 1, HW_MAX_LINKS, "links", "", error));
    double link_length = rope->unit_length;
    if (!(link_length >= HW_MIN_LINK_LENGTH && link_length <= HW_MAX_LINK_LENGTH)) {
        return hw_fail(error, HW_INVALID, "links", "length / links must be from %g to %g m, not %g",
                       HW_MIN_LINK_LENGTH, HW_MAX_LINK_LENGTH, link_length);
    }
    HW_TRY(hw_check_range(rope->linear_density, 1e-6, 1e6, "linear_density", "kg/m", error));
    HW_TRY(hw_check_range(rope->radius, 1e-6, 100, "radius", "m", error));
    HW_TRY(hw_check_range(rope->drag, 0, 1000, "drag", "1/s", error));
    HW_TRY(hw_check_range(rope->friction, 0, 100, "friction", "", error));
    HW_TRY(check_solver(rope->solver, rope->passes, error));
    if ((rope->solver == HW_SOLVER_DIRECT) != (rope->passes == 0)) {
        return hw_fail(error, HW_INVALID, "passes", "passes belongs with solver verlet or xpbd");
    }
    HW_TRY(hw_check_range(rope->gravity_scale, -100, 100, "gravity_scale", "", error));
    HW_TRY(hw_check_range(rope->drag_coefficient, 0, 100, "drag_coefficient", "", error));
    HW_TRY(check_bending(rope, error));
    const hw_weave *weave = &rope->weave;
    if (weave->net.generation != 0 || weave->method != HW_NET_DEFAULT || weave->areal_density != 0)
        HW_TRY(hw_check_weave(weave, error));
    HW_TRY(hw_check_range(rope->break_force, 0, 1e15, "break_force", "N", error));
    HW_TRY(hw_check_range(rope->start_burn, 0, HW_MAX_SPEED, "speed", "m/s", error));
    HW_TRY(hw_check_range(rope->end_burn, 0, HW_MAX_SPEED, "speed", "m/s", error));
    HW_TRY(check_contact(rope, error));
    HW_TRY(check_force(rope, rope->stiffness, "stiffness", error));
    return check_force(rope, rope->max_tension, "max_tension", error);
}

hw_status hw_check_rope_fits(const hw_settings *settings, const hw_rope *rope,
                             const char *load_field, hw_error *error) {
    hw_units unit = hw_rope_units(settings, rope);
    double gravity = vec3_length(hw_in_plane(settings, settings->gravity));
    double max_mass = HW_MAX_MASS_RATIO * unit.mass;
    double pull = gravity * most(__builtin_fabs(rope->gravity_scale), 1);
    if (pull > 0) max_mass = least(max_mass, HW_MAX_TENSION * unit.force / pull);
    if (!(hw_rope_total_mass(rope) <= max_mass)) {
        return hw_fail(error, HW_LIMIT, load_field,
                       "a mass of %g kg is beyond the %g kg that these links can carry; use fewer "
                       "links or a higher linear_density",
                       hw_rope_total_mass(rope), max_mass);
    }
    double min_stiffness = unit.force / HW_MAX_COMPLIANCE;
    if (rope->stiffness > 0 && rope->stiffness < min_stiffness) {
        return hw_fail(
            error, HW_LIMIT, "stiffness",
            "stiffness must be at least %g N for links of this length; or use more links",
            min_stiffness);
    }
    bool too_fine = gravity > 0 && gravity * unit.time / unit.speed < HW_MIN_FIXED_GRAVITY;
    if (settings->numbers == HW_NUMBERS_FIXED && too_fine) {
        return hw_fail(error, HW_LIMIT, "links",
                       "fixed point cannot resolve gravity on links this long in substeps this "
                       "short; use more links or fewer substeps");
    }
    return HW_OK;
}

hw_status hw_check_room(const hw_state *state, const hw_rope *rope, hw_error *error) {
    if (state->rope_count >= HW_MAX_ROPES) {
        return hw_fail(error, HW_LIMIT, NULL, "a world holds at most %d ropes", HW_MAX_ROPES);
    }
    if (!hw_is_curve(rope) && state->particle_count + rope->links + 1 > HW_MAX_PARTICLES) {
        return hw_fail(error, HW_LIMIT, "links", "a world holds at most %d particles",
                       HW_MAX_PARTICLES);
    }
    if (hw_state_rope_named(state, rope->name) != NULL) {
        return hw_fail(error, HW_INVALID, "name", "name \"%s\" is taken by another rope",
                       rope->name);
    }
    return HW_OK;
}

hw_status hw_fail_stale(const char *kind, uint32_t index, uint32_t generation, const char *field,
                        hw_error *error) {
    return hw_fail(error, HW_NOT_FOUND, field, "there is no %s with index %lu and generation %lu",
                   kind, (unsigned long)index, (unsigned long)generation);
}

hw_status hw_check_rope_id(const hw_state *state, hw_rope_id id, const char *field,
                           hw_error *error) {
    if (hw_state_rope(state, id) != NULL) return HW_OK;
    if (hw_state_any_rope(state, id) != NULL) {
        return hw_fail(error, HW_UNSUPPORTED, field,
                       "rope \"%s\" has mode catenary, which cannot do that; simulate it first",
                       state->ropes[id.index].name);
    }
    return hw_fail_stale("rope", id.index, id.generation, field, error);
}

hw_status hw_check_body_id(const hw_state *state, hw_body_id id, const char *field,
                           hw_error *error) {
    if (hw_body_at(&state->bodies, id) != NULL) return HW_OK;
    return hw_fail_stale("body", id.index, id.generation, field, error);
}

hw_status hw_check_collider_id(const hw_state *state, hw_collider_id id, const char *field,
                               hw_error *error) {
    if (hw_collider_at(&state->colliders, id) != NULL) return HW_OK;
    return hw_fail_stale("collider", id.index, id.generation, field, error);
}
