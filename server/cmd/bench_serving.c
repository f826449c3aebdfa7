#include "cmd/bench_serving.h"

#include <math.h>
#include <stdlib.h>

hw_world *bench_swinging_world(void) {
    hw_world_def settings = hw_world_default();
    hw_world *world = NULL;
    settings.sleep = false;
    settings.wind = (hw_wind){.gusts = 5, .seed = 1};
    if (hw_world_create(&settings, &world, NULL) != HW_OK) return NULL;
    for (int index = 0; index < 50; index++) {
        hw_rope_def def = hw_rope_default();
        int row = index / 7;
        hw_vec3 start = {8.0 * (index % 7), 5, 8.0 * row};
        def.length = 4;
        def.links = 31;
        def.start = hw_end_pin(start);
        def.end = hw_end_pin((hw_vec3){start.x + 3 * cos(index), 5, start.z + 3 * sin(index)});
        def.velocity = (hw_vec3){-2 * sin(index), 0, 2 * cos(index)};
        if (hw_rope_create(world, &def, NULL) == HW_OK) continue;
        hw_world_destroy(world);
        return NULL;
    }
    return world;
}

static int by_value(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double bench_quantile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, by_value);
    return values[(size_t)ceil(share * (double)count) - 1];
}
