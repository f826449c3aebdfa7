/* Ear clipping: a corner that bulges, and whose triangle holds no other corner, can be cut off. */
#include "scene/polygon.h"

#include "scene/pose.h"

#include <string.h>

typedef struct face {
    const hw_vec3 *vertices;
    uint32_t *corners;
    uint32_t count;
    hw_vec3 normal;
} face;

static hw_vec3 corner(const face *self, uint32_t index) {
    return self->vertices[self->corners[index % self->count]];
}

/* Twice the triangle's area, along its normal. */
static hw_vec3 area_of(hw_vec3 first, hw_vec3 second, hw_vec3 third) {
    hw_vec3 a = hw_stepped(second, first, -1), b = hw_stepped(third, first, -1);
    return (hw_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Positive where the three points run the same way round as the face. */
static double winding(const face *self, hw_vec3 first, hw_vec3 second, hw_vec3 third) {
    hw_vec3 area = area_of(first, second, third);
    return area.x * self->normal.x + area.y * self->normal.y + area.z * self->normal.z;
}

static bool is_same(hw_vec3 a, hw_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_ear(const face *self, uint32_t first) {
    hw_vec3 a = corner(self, first), b = corner(self, first + 1), c = corner(self, first + 2);
    if (!(winding(self, a, b, c) > 0)) return false;
    for (uint32_t i = 3; i < self->count; i++) {
        hw_vec3 other = corner(self, first + i);
        /* A face with a hole visits the ends of its seam twice. */
        if (is_same(other, a) || is_same(other, b) || is_same(other, c)) continue;
        if (winding(self, c, a, other) >= 0 && winding(self, a, b, other) >= 0 &&
            winding(self, b, c, other) >= 0) {
            return false;
        }
    }
    return true;
}

void hw_polygon_cut(const hw_vec3 *vertices, uint32_t *corners, uint32_t count, uint32_t *indices) {
    face self = {vertices, corners, count, {0, 0, 0}};
    for (uint32_t i = 2; i < count; i++) {
        hw_vec3 area = area_of(corner(&self, 0), corner(&self, i - 1), corner(&self, i));
        self.normal = hw_stepped(self.normal, area, 1);
    }

    /* A face that crosses itself or has no area runs out of ears; the rest becomes a fan. */
    bool has_ears = true;
    for (uint32_t first = 0; self.count >= 3; self.count--) {
        uint32_t tried = 0;
        while (has_ears && self.count > 3 && !is_ear(&self, first)) {
            first++;
            has_ears = ++tried < self.count;
        }
        first %= self.count;
        for (uint32_t i = 0; i < 3; i++) *indices++ = corners[(first + i) % self.count];

        uint32_t tip = (first + 1) % self.count;
        memmove(corners + tip, corners + tip + 1, (self.count - tip - 1) * sizeof *corners);
        if (tip < first) first--;
    }
}
