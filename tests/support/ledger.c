#include "tests/support/ledger.h"

#include "tests/support/process.h"
#include "world/readout.h"
#include "world/world.h"

#include <math.h>

static void add_rope(const hw_state *state, const hw_rope *rope, ledger *sum) {
    sum->length += rope->length;
    sum->stated_mass += rope->length * rope->linear_density;
    if (hw_is_curve(rope)) {
        sum->link_length += rope->length;
        sum->mass += rope->length * rope->linear_density;
        return;
    }
    hw_reading reading = hw_read_rope(state, rope);
    double before = 0;
    sum->loads += rope->start_mass + rope->inner_mass + rope->end_mass;
    HW_EACH_PIN(pin, state, rope) {
        sum->mass += pin->particle == 0             ? rope->start_mass
                     : pin->particle == rope->links ? rope->end_mass
                                                    : pin->load;
    }
    for (uint32_t row = 0; row <= rope->links; row++) {
        double after = row < rope->links ? hw_reading_rest_length(&reading, row) : 0;
        double inverse = reading.type->get(reading.lane, hw_cell(row, HW_COLUMN_INVERSE_MASS));
        double mass =
            inverse > 0 ? reading.unit.mass / inverse : rope->linear_density * (before + after) / 2;
        hw_vec3 velocity =
            hw_reading_vector(&reading, hw_cell(row, HW_COLUMN_STEP), reading.unit.speed);
        sum->link_length += after;
        sum->mass += mass;
        sum->momentum = vec3_advance(sum->momentum, velocity, mass);
        before = after;
    }
}

ledger ledger_of(const hw_world *world) {
    ledger sum = {0};
    for (hw_rope_id id = {0}; hw_rope_next(world, &id);)
        add_rope(&world->state, &world->state.ropes[id.index], &sum);
    for (hw_body_id id = {0}; hw_body_next(world, &id);) {
        hw_body_info body = ledger_body(world, id);
        sum.momentum = vec3_advance(sum.momentum, body.velocity, body.mass);
    }
    return sum;
}

void ledger_check(const hw_world *world, ledger before) {
    ledger now = ledger_of(world);
    CHECK_PERCENT(now.length, before.length, 1e-10);
    CHECK_PERCENT(now.link_length, before.link_length, 1e-4);
    CHECK_PERCENT(now.mass, before.mass, 1e-3);
    CHECK_AT_MOST(vec3_distance(now.momentum, before.momentum),
                  1e-5 * (vec3_length(before.momentum) + 1));
}

uint32_t ledger_run(hw_world *world, double seconds, hw_event_type type, hw_event *last) {
    uint32_t count = 0;
    for (long tick = lround(seconds * world->state.settings.tick_rate); tick > 0; tick--) {
        hw_world_step(world);
        for (uint32_t i = 0; i < hw_world_event_count(world); i++) {
            if (hw_world_event(world, i)->type != type) continue;
            if (last != NULL) *last = *hw_world_event(world, i);
            count++;
        }
    }
    return count;
}

double ledger_peak_pull(hw_world *world, hw_rope_id rope, double seconds) {
    double peak = 0;
    for (long tick = lround(seconds * world->state.settings.tick_rate); tick > 0; tick--) {
        hw_world_step(world);
        peak = rig_worse(peak, vec3_length(rig_info(world, rope).start_force));
    }
    return peak;
}

hw_rope_def ledger_pendulum(double mass) {
    hw_rope_def def =
        rig_rope(5, 20, hw_end_pin((hw_vec3){0, 10, 0}), hw_end_load((hw_vec3){0, 5, 0}, mass));
    def.name = "r";
    return def;
}

hw_body_id ledger_add_crate(hw_world *world, hw_vec3 position, double mass) {
    hw_body_def def = hw_body_default();
    def.shape = (hw_shape){.kind = HW_SHAPE_BOX, .size = {1, 1, 1}};
    def.position = position;
    def.mass = mass;
    def.drag = def.angular_drag = 0;
    hw_body_id body;
    REQUIRE(hw_body_create(world, &def, &body) == HW_OK);
    return body;
}

hw_body_info ledger_body(const hw_world *world, hw_body_id body) {
    hw_body_info info;
    REQUIRE(hw_body_describe(world, body, &info) == HW_OK);
    return info;
}

void ledger_check_refusal(const hw_world *world, uint64_t hash, bool has_status, const char *words,
                          const char *file, unsigned line) {
    CU_assertImplementation(has_status, line, "refused with that status", file, "", 0);
    CU_assertImplementation(hw_world_hash(world) == hash, line, "nothing changed", file, "", 0);
    test_contains(hw_world_error(world), words, file, line);
}
