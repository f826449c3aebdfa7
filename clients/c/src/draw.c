/* A rope's shape at the drawn time, from frames whose links may differ.
 *
 * Between two stations the shape is mixed at equal shares of the way, so the rope stays on its
 * pulleys and its winch while its material coordinates run through them. Nothing is mixed across a
 * cut: the old shape goes on until that tick, and each piece starts from there. */
#include "proto/codec/hang.h"
#include "state.h"

#include <stdlib.h>
#include <string.h>

#define TELEPORT_SPEED 100.0 /* m/s: what is faster across an edit was not moved, but put there */

static bool resize(hwc_drawing *drawing, uint32_t count) {
    if (count > drawing->capacity) {
        uint32_t capacity = count + count / 2;
        hwc_vec3 *block = malloc(capacity * (sizeof(hwc_vec3) + sizeof(double) + sizeof(bool)));
        if (!block) return false;
        free(drawing->points);
        double *materials = (double *)(block + capacity);
        *drawing =
            (hwc_drawing){block, materials, (bool *)(materials + capacity), 0, capacity, false};
    }
    drawing->count = count;
    return true;
}

hwc_vec3 hwc_point_at(const hwc_vec3 *points, const double *materials, uint32_t count,
                      double material) {
    uint32_t low = 0, high = count - 1;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(materials[middle] <= material ? &low : &high) = middle;
    }
    double link = materials[high] - materials[low];
    double share = link > 0 ? (material - materials[low]) / link : 0;
    return hwc_mix(points[low], points[high], fmin(fmax(share, 0), 1));
}

double hwc_nearest_material(const hwc_drawing *drawing, hwc_vec3 to) {
    double least = INFINITY, nearest = drawing->materials[0];
    for (uint32_t link = 0; link + 1 < drawing->count; link++) {
        hwc_vec3 from = drawing->points[link], along = hwc_minus(drawing->points[link + 1], from);
        double square = hwc_inner(along, along);
        double share = square > 0 ? hwc_inner(hwc_minus(to, from), along) / square : 0;
        share = fmin(fmax(share, 0), 1);
        double distance = hwc_apart(hwc_plus(from, share, along), to);
        if (distance >= least) continue;
        least = distance;
        nearest = (1 - share) * drawing->materials[link] + share * drawing->materials[link + 1];
    }
    return nearest;
}

static const hwc_vec3 *points_of(const hw_cord *cord) {
    return (const hwc_vec3 *)cord->points;
}

static hwc_vec3 locate(const hw_cord *cord, double material) {
    return hwc_point_at(points_of(cord), cord->materials, cord->layout.links + 1, material);
}

static bool copy(hwc_drawing *out, const hw_cord *cord) {
    if (!resize(out, cord->layout.links + 1)) return false;
    memcpy(out->points, cord->points, out->count * sizeof(hwc_vec3));
    memcpy(out->materials, cord->materials, out->count * sizeof(double));
    memcpy(out->stations, cord->stations, out->count * sizeof(bool));
    out->is_curve = cord->layout.is_curve;
    return true;
}

static uint32_t count_stations(const hw_cord *cord) {
    uint32_t count = 0;
    for (uint32_t point = 1; point < cord->layout.links; point++) count += cord->stations[point];
    return count;
}

static uint32_t next_station(const hw_cord *cord, uint32_t point) {
    while (++point < cord->layout.links && !cord->stations[point]) continue;
    return point;
}

/* `out` holds the later shape, and is moved back towards the earlier. */
static void mix(hwc_drawing *out, const hw_cord *earlier, const hw_cord *later, double share) {
    if (earlier->layout.links == later->layout.links &&
        memcmp(earlier->materials, later->materials, out->count * sizeof(double)) == 0) {
        for (uint32_t point = 0; point < out->count; point++)
            out->points[point] = hwc_mix(points_of(earlier)[point], out->points[point], share);
        return;
    }
    bool by_station = count_stations(earlier) == count_stations(later);
    for (uint32_t old = 0, first = 0, point = 0; first < later->layout.links;) {
        uint32_t old_last = by_station ? next_station(earlier, old) : earlier->layout.links;
        uint32_t last = by_station ? next_station(later, first) : later->layout.links;
        double length = later->materials[last] - later->materials[first];
        for (; point <= last; point++) {
            double way =
                length > 0 ? (later->materials[point] - later->materials[first]) / length : 0;
            double was = (1 - way) * earlier->materials[old] + way * earlier->materials[old_last];
            out->points[point] = hwc_mix(locate(earlier, was), out->points[point], share);
            out->materials[point] = was + share * (later->materials[point] - was);
        }
        old = old_last, first = last;
    }
}

/* The last tick of the old shape, if that is at `earlier` or after; or else -1. */
static double edit_between(const hwc_frame *earlier, const hwc_frame *later) {
    uint32_t age = later->cord.layout.edit_age;
    if (age != 0 && age <= later->tick - earlier->tick) return (double)(later->tick - age);
    bool has_changed_mode = earlier->cord.layout.is_curve != later->cord.layout.is_curve;
    return has_changed_mode ? (double)(later->tick - 1) : -1;
}

/* The shape of `last`, gone on to `tick` as it came from `before`, which may be NULL. */
static bool go_on(const hwc_client *client, hwc_drawing *out, const hwc_frame *before,
                  const hwc_frame *last, double tick) {
    if (!copy(out, &last->cord)) return false;
    if (!before || before->rests || last->rests || edit_between(before, last) >= 0) return true;
    double beyond = fmin(tick - (double)last->tick, HWC_MAX_EXTRAPOLATION * client->info.tick_rate);
    mix(out, &before->cord, &last->cord, 1 + beyond / (double)(last->tick - before->tick));
    return true;
}

/* Rope that the old shape lacked, as after a join, moves with the nearest bit that it had. */
static bool start_from(const hwc_client *client, hwc_drawing *out, const hwc_between *at,
                       double edit) {
    hwc_drawing *old = &client->drawings[1];
    const hw_cord *later = &at->later->cord;
    if (!copy(out, later) || !go_on(client, old, at->before, at->earlier, edit)) return false;
    if (later->layout.is_curve || at->earlier->cord.layout.is_curve) return true;
    double ticks = (double)at->later->tick - edit;
    double left = fmin(fmax(((double)at->later->tick - at->tick) / ticks, 0), 1);
    for (uint32_t point = 0; point < out->count; point++) {
        double material =
            fmin(fmax(later->materials[point], old->materials[0]), old->materials[old->count - 1]);
        hwc_vec3 was = hwc_point_at(old->points, old->materials, old->count, material);
        hwc_vec3 is = locate(later, material);
        if (hwc_apart(was, is) > TELEPORT_SPEED * ticks / client->info.tick_rate)
            return copy(out, later);
        out->points[point] = hwc_plus(out->points[point], left, hwc_minus(was, is));
    }
    return true;
}

/* A piece's past is that of the rope that it was cut from. */
static void borrow_past(const hwc_client *client, const hwc_thing *piece, hwc_between *at) {
    for (const hwc_thing *parent = piece; !at->earlier && (parent = hwc_parent_of(client, parent));)
        for (uint32_t index = 0; index < parent->frame_count; index++)
            if (parent->frames[index]->tick < piece->first_tick)
                at->before = at->earlier, at->earlier = parent->frames[index];
}

static bool draw_shape(const hwc_client *client, const hwc_thing *rope, hwc_between at,
                       hwc_drawing *out) {
    if (!at.earlier && at.tick < (double)at.later->tick) {
        borrow_past(client, rope, &at);
        if (at.earlier) return start_from(client, out, &at, (double)(rope->first_tick - 1));
    }
    if (!at.earlier) return copy(out, &at.later->cord);
    double jump = hwc_jump_between(client, &at);
    double edit = jump >= 0 ? jump : edit_between(at.earlier, at.later);
    if (edit >= 0 && at.tick <= edit) return go_on(client, out, at.before, at.earlier, at.tick);
    if (jump >= 0) return copy(out, &at.later->cord);
    if (edit >= 0) return start_from(client, out, &at, edit);
    if (!copy(out, &at.later->cord)) return false;
    mix(out, &at.earlier->cord, &at.later->cord, at.share);
    return true;
}

static hw_cord cord_of(const hwc_drawing *drawing) {
    return (hw_cord){{.links = drawing->count - 1},
                     (double *)drawing->points,
                     drawing->materials,
                     drawing->stations};
}

/* Curves are mixed by their ends and lengths, and only then hung. */
static hwc_drawing *hang(const hwc_client *client, const hwc_thing *rope) {
    hwc_drawing *shape = &client->drawings[0], *hung = &client->drawings[1];
    if (!shape->is_curve) return shape;
    uint32_t count = rope->rope.links < shape->count ? shape->count : rope->rope.links + 1;
    if (!resize(hung, count)) return NULL;
    hwc_vec3 gravity =
        hwc_plus((hwc_vec3){0, 0, 0}, rope->rope.rises ? -1 : 1, client->info.gravity);
    hw_cord curve = cord_of(shape), out = cord_of(hung);
    hw_cord_hang(&curve, (double[]){gravity.x, gravity.y, gravity.z}, &out);
    hung->is_curve = true;
    return hung;
}

hwc_drawing *hwc_draw(const hwc_client *client, const hwc_thing *rope) {
    hwc_drawing *out = &client->drawings[0];
    hwc_between at;
    if (!hwc_find_between(client, rope, &at) || !draw_shape(client, rope, at, out)) return NULL;
    out = hang(client, rope);
    if (out) hwc_hands_bend(client, rope, out);
    return out;
}

hwc_drawing *hwc_draw_frame(const hwc_client *client, const hwc_thing *rope,
                            const hwc_frame *frame) {
    return frame && copy(client->drawings, &frame->cord) ? hang(client, rope) : NULL;
}
