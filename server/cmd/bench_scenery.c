/* What ropes in catenary mode cost at rest, and whether a cloth steps within its tick. */
#include "cmd/bench_serving.h"

#include "base/memory.h"
#include "cmd/cmd.h"

#include <math.h>

enum { WIRES = 10000, WIRE_TICKS = 5, CLOTH_LINES = 32, CLOTH_TICKS = 90 };

static hw_status add_wires(hw_world *world, hw_rope_mode mode) {
    hw_status status = HW_OK;
    for (uint32_t i = 0; status == HW_OK && i < WIRES; i++) {
        hw_rope_def def = hw_rope_default();
        def.mode = mode;
        def.length = 12.2;
        def.links = 20;
        def.start = hw_end_pin((hw_vec3){12.0 * (i & 127), 8, i >> 7});
        def.end = hw_end_pin((hw_vec3){12.0 * (i & 127) + 12, 8, i >> 7});
        status = hw_rope_create(world, &def, NULL);
    }
    return status;
}

static hw_status add_catenaries(hw_world *world) {
    return add_wires(world, HW_MODE_CATENARY);
}

static hw_status add_simulated(hw_world *world) {
    return add_wires(world, HW_MODE_SIMULATED);
}

static hw_status add_cloth(hw_world *world, hw_vec3 down, const hw_net_pin *pins, uint32_t count) {
    hw_net_def def = hw_net_default();
    def.rows = def.columns = CLOTH_LINES;
    def.position = (hw_vec3){-1, 1.8, -1};
    def.across = (hw_vec3){2, 0, 0};
    def.down = down;
    def.areal_density = 0.2;
    def.radius = 0.004;
    def.pins = pins;
    def.pin_count = count;
    return hw_net_create(world, &def, NULL);
}

static hw_net_pin pin_rows(uint32_t last_row, uint32_t column) {
    return (hw_net_pin){0, last_row, column, column, .to.kind = HW_END_PIN, .in_place = true};
}

static hw_status add_swinging(hw_world *world) {
    const hw_net_pin corners[] = {pin_rows(0, 0), pin_rows(0, CLOTH_LINES - 1)};
    return add_cloth(world, (hw_vec3){0, 0, 2}, corners, 2);
}

static hw_status add_flag(hw_world *world) {
    hw_command wind = hw_command_default(HW_COMMAND_SET_WIND);
    wind.as.set_wind = (hw_wind){.velocity = {7, 0, 0}, .gusts = 3};
    const hw_net_pin hoist = pin_rows(CLOTH_LINES - 1, 0);
    hw_status status = hw_world_apply(world, &wind, NULL);
    return status != HW_OK ? status : add_cloth(world, (hw_vec3){0, -1.5, 0}, &hoist, 1);
}

static hw_status add_draped(hw_world *world) {
    hw_collider_def ball = hw_collider_default();
    ball.shape = hw_shape_sphere(0.5);
    ball.position.y = 1;
    hw_status status = hw_collider_create(world, &ball, NULL);
    return status != HW_OK ? status : add_cloth(world, (hw_vec3){0, 0, 2}, NULL, 0);
}

/* Nothing in it sleeps. NULL once it has printed why not. */
static hw_world *world_with(hw_status (*add)(hw_world *)) {
    hw_world_def def = hw_world_default();
    def.sleep = false;
    hw_world *world;
    hw_error error;
    if (hw_world_create(&def, &world, &error) != HW_OK) {
        cmd_fail("%s", error.message);
        return NULL;
    }
    if (add == NULL || add(world) == HW_OK) return world;
    cmd_fail("%s", hw_world_error(world));
    hw_world_destroy(world);
    return NULL;
}

/* The mean seconds of a tick after the first, in the faster of two runs; or NaN. */
static double time_tick(hw_status (*add)(hw_world *), int ticks) {
    double fastest = INFINITY;
    for (int round = 0; round < 2; round++) {
        hw_world *world = world_with(add);
        if (world == NULL) return NAN;
        hw_world_step(world);
        double start = bench_seconds();
        for (int tick = 0; tick < ticks; tick++) hw_world_step(world);
        fastest = fmin(fastest, (bench_seconds() - start) / ticks);
        hw_world_destroy(world);
    }
    return fastest;
}

static bool measure_traffic(bench_run *run) {
    double bytes[2];
    for (int has_wires = 0; has_wires < 2; has_wires++) {
        hw_world *world = world_with(has_wires ? add_catenaries : NULL);
        if (world == NULL || !bench_idle_traffic(world, &bytes[has_wires])) return false;
    }
    bench_report(run, (bench_result){"catenary.traffic", bytes[1] / bytes[0],
                                     "times an empty world's", BENCH_AT_MOST, 1.05});
    return true;
}

bool bench_scenery(bench_run *run) {
    double simulated = time_tick(add_simulated, WIRE_TICKS);
    double still = time_tick(add_catenaries, 100 * WIRE_TICKS);
    if (isnan(simulated + still)) return false;
    bench_report(run, (bench_result){"catenary.at_rest", 100 * still / simulated,
                                     "% of simulated ropes", BENCH_AT_MOST, 1});
    if (!measure_traffic(run)) return false;
    static const struct {
        const char *name;
        hw_status (*add)(hw_world *);
    } cloths[] = {
        {"cloth.swinging", add_swinging}, {"cloth.flag", add_flag}, {"cloth.draped", add_draped}};
    for (size_t i = 0; i < HW_COUNT_OF(cloths); i++) {
        double tick = time_tick(cloths[i].add, CLOTH_TICKS);
        if (isnan(tick)) return false;
        bench_report(run, (bench_result){cloths[i].name, 60 * tick, "of a tick, at 32 x 32",
                                         BENCH_AT_MOST, 1});
    }
    return true;
}
