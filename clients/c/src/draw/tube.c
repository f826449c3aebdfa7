/* A tube round a line: a ring of vertices for each point, and then a ring for each cap.
 *
 * A point's ring ends with its first vertex again, where u is 1. */
#include "turns.h"

#include <string.h>

static const hwc_tube_def defaults = {
    .sides = 8, .radius = 0.01, .texture_length = 1, .caps = true};

void hwc_tube_def_init(hwc_tube_def *def, size_t size) {
    memset(def, 0, size);
    memcpy(def, &defaults, size < sizeof defaults ? size : sizeof defaults);
    def->size = (uint32_t)size;
}

/* The indices outnumber the vertices. */
static bool read_def(const hwc_tube_def *given, uint32_t points, hwc_tube_def *def) {
    *def = defaults;
    if (!given || given->size == 0) return false;
    memcpy(def, given, given->size < sizeof *def ? given->size : sizeof *def);
    return def->sides >= 3 && def->sides <= HWC_MAX_TUBE_SIDES && def->radius >= 0 &&
           def->texture_length > 0 && points >= 2 && points <= UINT32_MAX / (6 * def->sides);
}

static hwc_vertex vertex_at(hwc_vec3 position, hwc_vec3 normal, double u, double v) {
    return (hwc_vertex){{(float)position.x, (float)position.y, (float)position.z},
                        {(float)normal.x, (float)normal.y, (float)normal.z},
                        {(float)u, (float)v}};
}

static void write_cap(const hwc_tube_def *def, const hwc_vertex *ring, hwc_vec3 normal,
                      hwc_vertex *out) {
    hwc_vertex flat = vertex_at(normal, normal, 0, 0);
    for (uint32_t side = 0; side < def->sides; side++) {
        out[side] = ring[side];
        memcpy(out[side].normal, flat.normal, sizeof flat.normal);
    }
}

uint32_t hwc_tube_vertices(const hwc_tube_def *def, hwc_line line, const hwc_quat *frames,
                           hwc_vertex *out, uint32_t capacity) {
    hwc_tube_def tube;
    if (!read_def(def, line.count, &tube)) return 0;
    uint32_t ring = tube.sides + 1, count = line.count * ring + (tube.caps ? 2 * tube.sides : 0);
    if (capacity < count) return count;

    double cosines[HWC_MAX_TUBE_SIDES + 1], sines[HWC_MAX_TUBE_SIDES + 1];
    for (uint32_t side = 0; side < ring; side++) {
        double angle = side < tube.sides ? 2 * HWC_PI * side / tube.sides : 0;
        cosines[side] = cos(angle);
        sines[side] = sin(angle);
    }
    hwc_vertex *at = out;
    double material = hwc_first_material(line);
    for (uint32_t point = 0; point < line.count; point++) {
        hwc_vec3 centre = hwc_minus(line.points[point], tube.origin);
        hwc_vec3 x = hwc_rotate(frames[point], hwc_x_axis),
                 y = hwc_rotate(frames[point], hwc_y_axis);
        if (point > 0) material += hwc_rest_length(line, point - 1);
        for (uint32_t side = 0; side < ring; side++) {
            hwc_vec3 normal = hwc_plus(hwc_times(x, cosines[side]), sines[side], y);
            *at++ = vertex_at(hwc_plus(centre, tube.radius, normal), normal,
                              (double)side / tube.sides, material / tube.texture_length);
        }
    }
    if (!tube.caps) return count;
    write_cap(&tube, out, hwc_rotate(frames[0], (hwc_vec3){0, 0, -1}), at);
    write_cap(&tube, at - ring, hwc_rotate(frames[line.count - 1], hwc_z_axis), at + tube.sides);
    return count;
}

static uint32_t *add_triangle(const hwc_tube_def *def, uint32_t *out, uint32_t a, uint32_t b,
                              uint32_t c) {
    out[0] = a;
    out[1] = def->clockwise ? c : b;
    out[2] = def->clockwise ? b : c;
    return out + 3;
}

uint32_t hwc_tube_indices(const hwc_tube_def *def, uint32_t point_count, uint32_t *out,
                          uint32_t capacity) {
    hwc_tube_def tube;
    if (!read_def(def, point_count, &tube)) return 0;
    uint32_t ring = tube.sides + 1;
    uint32_t count = 6 * ((point_count - 1) * tube.sides + (tube.caps ? tube.sides - 2 : 0));
    if (capacity < count) return count;
    for (uint32_t first = 0; first < (point_count - 1) * ring; first += ring) {
        for (uint32_t at = first; at < first + tube.sides; at++) {
            out = add_triangle(&tube, out, at, at + 1, at + ring);
            out = add_triangle(&tube, out, at + 1, at + ring + 1, at + ring);
        }
    }
    uint32_t start = point_count * ring, end = start + tube.sides;
    for (uint32_t side = 1; tube.caps && side + 1 < tube.sides; side++) {
        out = add_triangle(&tube, out, start, start + side + 1, start + side);
        out = add_triangle(&tube, out, end, end + side, end + side + 1);
    }
    return count;
}
