/* Frames along a line that twist as little as they can, and the links that they place. */
#include "turns.h"

#include <string.h>

static hwc_quat turn_about(hwc_vec3 axis, double radians) {
    hwc_vec3 part = hwc_times(axis, sin(radians / 2));
    return (hwc_quat){part.x, part.y, part.z, cos(radians / 2)};
}

static hwc_quat upright(hwc_vec3 way) {
    return hwc_then(turn_about(hwc_x_axis, -atan2(way.y, hypot(way.x, way.z))),
                    turn_about(hwc_y_axis, atan2(way.x, way.z)));
}

static hwc_vec3 way_of(hwc_line line, uint32_t link, hwc_vec3 otherwise) {
    if (link + 1 >= line.count) return otherwise;
    return hwc_unit(hwc_minus(line.points[link + 1], line.points[link]), otherwise);
}

static hwc_quat first_frame(hwc_line line, const hwc_quat *carried) {
    hwc_quat last = carried ? *carried : (hwc_quat){0, 0, 0, 0};
    double square = last.x * last.x + last.y * last.y + last.z * last.z + last.w * last.w;
    bool is_known = square > 0.5 && square < 2;
    hwc_vec3 way = is_known ? hwc_unit(hwc_rotate(last, hwc_z_axis), hwc_z_axis) : hwc_z_axis;
    /* The first link that has a length counts. */
    for (uint32_t link = line.count; link-- > 0;) way = way_of(line, link, way);
    return is_known ? hwc_aimed(hwc_then(last, (hwc_quat){0, 0, 0, 1}), way) : upright(way);
}

/* The frame is carried from link to link, and a point's lies halfway between its links'. */
void hwc_line_frames(hwc_line line, hwc_quat *carried, hwc_quat *frames) {
    if (line.count == 0) return;
    hwc_quat frame = frames[0] = first_frame(line, carried);
    if (carried) *carried = frame;
    for (uint32_t point = 1; point < line.count; point++) {
        hwc_quat next = hwc_aimed(frame, way_of(line, point, hwc_rotate(frame, hwc_z_axis)));
        hwc_quat sum = {frame.x + next.x, frame.y + next.y, frame.z + next.z, frame.w + next.w};
        frames[point] = hwc_then(sum, (hwc_quat){0, 0, 0, 1});
        frame = next;
    }
}

void hwc_line_instances(hwc_line line, const hwc_quat *frames, double roll, hwc_instance *out) {
    for (uint32_t link = 0; link + 1 < line.count; link++) {
        hwc_vec3 way = way_of(line, link, hwc_rotate(frames[link], hwc_z_axis));
        double length = hwc_apart(line.points[link], line.points[link + 1]);
        double rest_length = hwc_rest_length(line, link);
        out[link] = (hwc_instance){
            .pose = {hwc_mix(line.points[link], line.points[link + 1], 0.5),
                     hwc_then(hwc_aimed(frames[link], way),
                              turn_about(way, roll * link * HWC_PI / 180))},
            .length = length,
            .stretch = rest_length > 0 ? length / rest_length : 1,
        };
    }
}

void hwc_instance_matrix(const hwc_instance *instance, double model_length, hwc_vec3 origin,
                         float matrix[16]) {
    hwc_quat rotation = instance->pose.rotation;
    double scale = model_length > 0 ? instance->length / model_length : 1;
    const hwc_vec3 columns[] = {hwc_rotate(rotation, hwc_x_axis), hwc_rotate(rotation, hwc_y_axis),
                                hwc_times(hwc_rotate(rotation, hwc_z_axis), scale),
                                hwc_minus(instance->pose.position, origin)};
    for (size_t i = 0; i < 4; i++) {
        const float column[] = {(float)columns[i].x, (float)columns[i].y, (float)columns[i].z,
                                i == 3 ? 1.0F : 0.0F};
        memcpy(matrix + 4 * i, column, sizeof column);
    }
}
