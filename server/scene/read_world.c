/* Reading the `world` section. */
#include "scene/read.h"

#include "base/error.h"

hw_status hw_read_solver(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"direct", "xpbd", "verlet", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_solver *)target = reading->solver = (hw_solver)(HW_SOLVER_DIRECT + index);
    return HW_OK;
}

static hw_status read_numbers(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"float", "fixed", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_numbers *)target = (hw_numbers)index;
    return HW_OK;
}

static hw_status read_plane(hw_reading *reading, const hw_value *value, void *target) {
    static const char *const words[] = {"none", "xy", NULL};
    int index = 0;
    HW_TRY(hw_read_word(reading, value, words, &index));
    *(hw_plane *)target = (hw_plane)index;
    return HW_OK;
}

hw_status hw_read_wind(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"velocity", hw_read_vector, offsetof(hw_wind, velocity), false},
        {"gusts", hw_read_number, offsetof(hw_wind, gusts), false},
        {"seed", hw_read_seed, offsetof(hw_wind, seed), false},
        {0},
    };
    return hw_read_map(reading, value, keys, target);
}

hw_status hw_read_world(hw_reading *reading, const hw_value *value, void *target) {
    static const hw_key keys[] = {
        {"plane", read_plane, offsetof(hw_world_def, plane), false}, /* before any vector */
        {"tick_rate", hw_read_number, offsetof(hw_world_def, tick_rate), false},
        {"substeps", hw_read_count, offsetof(hw_world_def, substeps), false},
        {"numbers", read_numbers, offsetof(hw_world_def, numbers), false},
        {"solver", hw_read_solver, offsetof(hw_world_def, solver), false},
        {"passes", hw_read_positive_count, offsetof(hw_world_def, passes), false},
        {"gravity", hw_read_vector, offsetof(hw_world_def, gravity), false},
        {"wind", hw_read_wind, offsetof(hw_world_def, wind), false},
        {"sleep", hw_read_bool, offsetof(hw_world_def, sleep), false},
        {0},
    };
    return hw_read_map(reading, value, keys, &((hw_scene *)target)->settings);
}
