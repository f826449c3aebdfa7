/* A cubic curve through a line's points.
 *
 * Its slope at a point is that of the parabola through the point and its neighbours, by distance.
 * So the short link beside a winch or a cut makes no loop. */
#include "turns.h"

static hwc_vec3 way_of(hwc_line line, uint32_t link) {
    return hwc_unit(hwc_minus(line.points[link + 1], line.points[link]), (hwc_vec3){0, 0, 0});
}

static hwc_vec3 inner_slope(hwc_line line, uint32_t point) {
    double before = hwc_apart(line.points[point - 1], line.points[point]);
    double after = hwc_apart(line.points[point], line.points[point + 1]);
    if (before == 0 || after == 0) return way_of(line, before == 0 ? point : point - 1);
    return hwc_mix(way_of(line, point - 1), way_of(line, point), before / (before + after));
}

static hwc_vec3 slope_at(hwc_line line, uint32_t point) {
    if (line.count == 2) return way_of(line, 0);
    if (point == 0) return hwc_mix(inner_slope(line, 1), way_of(line, 0), 2);
    if (point + 1 < line.count) return inner_slope(line, point);
    return hwc_mix(inner_slope(line, point - 1), way_of(line, point - 1), 2);
}

/* A link, and how far the curve's slopes at its ends depart from it. */
typedef struct arc {
    hwc_vec3 from, to, bows[2];
} arc;

static arc arc_of(hwc_line line, uint32_t link) {
    arc made = {.from = line.points[link], .to = line.points[link + 1]};
    for (uint32_t end = 0; end < 2; end++) {
        made.bows[end] = hwc_plus(hwc_minus(made.from, made.to), hwc_apart(made.from, made.to),
                                  slope_at(line, link + end));
    }
    return made;
}

static hwc_vec3 point_on(const arc *on, double share) {
    if (share >= 1) return on->to;
    hwc_vec3 bow = hwc_plus(hwc_times(on->bows[0], 1 - share), -share, on->bows[1]);
    return hwc_plus(hwc_mix(on->from, on->to, share), share * (1 - share), bow);
}

uint32_t hwc_line_smooth(hwc_line line, uint32_t steps, hwc_vec3 *points, double *materials,
                         uint32_t capacity) {
    if (line.count < 2 || steps == 0 || line.count - 1 > (UINT32_MAX - 1) / steps) return 0;
    double material = hwc_first_material(line);
    for (uint32_t link = 0, at = 0; link + 1 < line.count && at < capacity; link++) {
        arc on = arc_of(line, link);
        double rest_length = hwc_rest_length(line, link);
        for (uint32_t step = link != 0; step <= steps && at < capacity; step++, at++) {
            points[at] = point_on(&on, (double)step / steps);
            if (materials) materials[at] = material + rest_length * step / steps;
        }
        material += rest_length;
    }
    return (line.count - 1) * steps + 1;
}

bool hwc_line_resample(hwc_line line, hwc_vec3 *points, double *materials, uint32_t count) {
    if (line.count < 2 || count < 2) return false;
    double length = 0, passed = 0;
    for (uint32_t link = 0; link + 1 < line.count; link++) length += hwc_rest_length(line, link);
    for (uint32_t link = 0, at = 0; at < count; link++) {
        arc on = arc_of(line, link);
        double rest_length = hwc_rest_length(line, link);
        for (; at < count; at++) {
            double distance = length * at / (count - 1);
            if (distance > passed + rest_length && link + 2 < line.count) break;
            points[at] = point_on(&on, rest_length > 0 ? (distance - passed) / rest_length : 0);
            if (materials) materials[at] = hwc_first_material(line) + distance;
        }
        passed += rest_length;
    }
    points[count - 1] = line.points[line.count - 1];
    return true;
}
