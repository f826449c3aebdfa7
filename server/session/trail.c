#include "session/trail.h"

#include "session/stream.h"

#include <stdlib.h>

#define FOOTPRINTS 12
#define MATERIAL_SLACK 1e-3 /* m */

struct hw_trail {
    struct {
        uint64_t tick;
        hw_layout layout;
        hw_cord_buffer buffer;
    } prints[FOOTPRINTS];
    uint32_t newest;
};

void hw_trail_add(hw_trail **trail, const hw_cord *cord, uint64_t tick, double tick_rate) {
    if (!*trail) *trail = calloc(1, sizeof **trail);
    hw_trail *self = *trail;
    if (!self) return;
    double since = (double)(tick - self->prints[self->newest].tick);
    if (since < HW_LOOK_BACK * tick_rate / (FOOTPRINTS - 1)) return;
    self->newest = (self->newest + 1) % FOOTPRINTS;
    self->prints[self->newest].tick = tick;
    self->prints[self->newest].layout = cord->layout;
    self->prints[self->newest].buffer.count = 0;
    (void)hw_cord_buffer_copy(&self->prints[self->newest].buffer, cord, &(hw_cord){0});
}

bool hw_cord_locate(const hw_cord *cord, double material, hw_vec3 *point) {
    const double *materials = cord->materials;
    if (!(material >= materials[0] - MATERIAL_SLACK &&
          material <= materials[cord->layout.links] + MATERIAL_SLACK))
        return false;
    uint32_t link = 0;
    while (link + 1 < cord->layout.links && materials[link + 1] < material) link++;
    const hw_vec3 *points = (const hw_vec3 *)cord->points;
    double share = (material - materials[link]) / (materials[link + 1] - materials[link]);
    *point = hw_between(points[link], points[link + 1], share);
    return true;
}

bool hw_trail_locate(const hw_trail *trail, uint64_t tick, double material, hw_vec3 *point) {
    uint64_t least = UINT64_MAX;
    for (int index = 0; trail && index < FOOTPRINTS; index++) {
        uint64_t kept = trail->prints[index].tick, apart = kept > tick ? kept - tick : tick - kept;
        if (trail->prints[index].buffer.count == 0 || apart >= least) continue;
        hw_cord cord =
            hw_cord_buffer_at(&trail->prints[index].buffer, 0, trail->prints[index].layout);
        if (hw_cord_locate(&cord, material, point)) least = apart;
    }
    return least != UINT64_MAX;
}

void hw_trail_free(hw_trail *trail) {
    for (int index = 0; trail && index < FOOTPRINTS; index++)
        hw_cord_buffer_free(&trail->prints[index].buffer);
    free(trail);
}
