#include "tests/support/clutter.h"

#include "num/vec3.h"

#include <math.h>
#include <stdlib.h>

hw_shape clutter_shape(uint64_t *seed, int kind) {
    double a = rig_random_between(seed, 0.03, 1.5), b = rig_random_between(seed, 0.1, 1.5),
           c = rig_random_between(seed, 0.5, 1.5);
    return kind % 3 == 0   ? hw_shape_box((hw_vec3){a, b, c})
           : kind % 3 == 1 ? hw_shape_capsule(2 * c, a / 4)
                           : hw_shape_sphere(b / 2);
}

void clutter_add_colliders(hw_world *world, uint64_t *seed) {
    stage_add(world, stage_def(hw_shape_plane(), (hw_vec3){0, 0, 0}, 0.5));
    for (int i = 0; i < 5; i++) {
        hw_shape shape = clutter_shape(seed, i);
        hw_vec3 place = vec3_add(vec3_scale(rig_random_direction(seed), 0.7), (hw_vec3){0, 0.4, 0});
        hw_collider_def def = stage_def(shape, place, fmax(rig_random(seed), 0));
        def.rotation = hw_quat_from_degrees(vec3_scale(rig_random_direction(seed), 180));
        stage_add(world, def);
    }
}

hw_rope_def clutter_rope(uint64_t *seed) {
    double length = rig_random_between(seed, 1, 6);
    hw_vec3 direction = rig_random_direction(seed),
            middle = {0, 3.1 + fabs(direction.y) * length / 2, 0};
    hw_rope_def def = rig_rope(length, (uint32_t)rig_random_between(seed, 4, 50),
                               hw_end_free(vec3_advance(middle, direction, -length / 2)),
                               hw_end_free(vec3_advance(middle, direction, length / 2)));
    def.radius = rig_random_between(seed, 0.005, 0.03);
    def.linear_density = rig_random_between(seed, 0.03, 1);
    def.start.mass = rig_random(seed) > 0 ? rig_random_between(seed, 0.1, 100) : 0;
    def.end.mass = rig_random(seed) > 0 ? rig_random_between(seed, 0.1, 100) : 0;
    def.stiffness = rig_random(seed) > 0.5 ? 1e5 : 0;
    def.velocity = rig_random_direction(seed);
    def.velocity.y = -rig_random_between(seed, 0.1, 15);
    return def;
}

static uint64_t setting(const char *name, uint64_t usual) {
    const char *wanted = getenv(name);
    return wanted != NULL ? strtoull(wanted, NULL, 10) : usual;
}

void clutter_run_trials(hw_numbers numbers, uint64_t usual, void (*run)(hw_numbers, uint64_t)) {
    uint64_t first = setting("CLUTTER_FIRST", 0), count = setting("CLUTTER_TRIALS", usual);
    for (uint64_t trial = first; trial < first + count; trial++) run(numbers, trial);
}
