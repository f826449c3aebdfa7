#include "cmd/drape.h"

#include "base/error.h"

#include <math.h>

#define SPACING 3.0 /* m */

/* Headings, heights and offsets all differ, so that neighbours in a batch touch at other times. */
static hw_status add_rope_over_collider(hw_world *world, uint32_t index, uint32_t columns) {
    uint32_t row = index / columns;
    hw_vec3 centre = {SPACING * (index % columns), 0.2, SPACING * row};
    hw_collider_def collider = hw_collider_default();
    collider.shape = index % 2 == 0 ? hw_shape_sphere(0.3) : hw_shape_box((hw_vec3){0.6, 0.4, 0.6});
    collider.position = centre;
    collider.rotation = hw_quat_from_degrees((hw_vec3){0, 37.0 * (index % 90), 0});
    hw_collider_id created;
    HW_TRY(hw_collider_create(world, &collider, &created));

    double x = cos(index), z = sin(index), height = 0.9 + 0.2 * sin(3.0 * index);
    centre.x += 0.1 * cos(5.0 * index);
    centre.z += 0.1 * sin(7.0 * index);
    hw_rope_def rope = hw_rope_default();
    rope.length = 2;
    rope.links = DRAPE_LINKS;
    rope.start = hw_end_free((hw_vec3){centre.x - x, height, centre.z - z});
    rope.end = hw_end_free((hw_vec3){centre.x + x, height, centre.z + z});
    return hw_rope_create(world, &rope, NULL);
}

static hw_status add_all(hw_world *world, uint32_t ropes) {
    hw_collider_def ground = hw_collider_default();
    ground.shape = hw_shape_plane();
    hw_collider_id created;
    HW_TRY(hw_collider_create(world, &ground, &created));
    uint32_t columns = (uint32_t)ceil(sqrt(ropes));
    for (uint32_t i = 0; i < ropes; i++) HW_TRY(add_rope_over_collider(world, i, columns));
    return HW_OK;
}

hw_status drape_create_world(const hw_world_def *def, uint32_t ropes, hw_world **world,
                             hw_error *error) {
    HW_TRY(hw_world_create(def, world, error));
    if (add_all(*world, ropes) == HW_OK) return HW_OK;
    *error = *hw_world_error_detail(*world);
    hw_world_destroy(*world);
    *world = NULL;
    return error->status;
}
