#include "solid.h"

#include <math.h>
#include <pb_decode.h>
#include <pb_encode.h>

#define STEPS_PER_METRE 0x1p13
#define MOST_METRES 0x1p24 /* so that the difference of two takes at most six bytes */
#define ROTATION_STEPS 0x1p19

static int64_t on_grid(double value, double limit, double steps) {
    return llround(fmin(fmax(value, -limit), limit) * steps);
}

size_t hw_pose_encode(const hw_pose *pose, uint8_t bytes[HW_POSE_MAX_BYTES]) {
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, HW_POSE_MAX_BYTES);
    (void)pb_encode_varint(&stream, 2 * (uint64_t)pose->handle + pose->moving);
    for (int i = 0; i < 3; i++)
        (void)pb_encode_svarint(&stream, on_grid(pose->position[i], MOST_METRES, STEPS_PER_METRE));
    for (int i = 0; i < 4; i++)
        (void)pb_encode_svarint(&stream, on_grid(pose->rotation[i], 1, ROTATION_STEPS));
    return stream.bytes_written;
}

/* Adds the next number of steps to `value`. */
static bool take_steps(pb_istream_t *stream, double steps, double *value) {
    int64_t number = 0;
    if (!pb_decode_svarint(stream, &number)) return false;
    *value += (double)number / steps;
    return fabs(*value) <= MOST_METRES;
}

size_t hw_pose_decode(const uint8_t *bytes, size_t size, hw_pose *pose) {
    pb_istream_t stream = pb_istream_from_buffer(bytes, size);
    uint64_t head = 0;
    if (!pb_decode_varint(&stream, &head) || head / 2 > UINT32_MAX) return 0;
    *pose = (hw_pose){.handle = (uint32_t)(head / 2), .moving = head % 2};
    for (int i = 0; i < 3; i++)
        if (!take_steps(&stream, STEPS_PER_METRE, &pose->position[i])) return 0;
    double square = 0;
    for (int i = 0; i < 4; i++) {
        if (!take_steps(&stream, ROTATION_STEPS, &pose->rotation[i])) return 0;
        square += pose->rotation[i] * pose->rotation[i];
    }
    if (fabs(square - 1) > 0.01) return 0;
    for (int i = 0; i < 4; i++) pose->rotation[i] /= sqrt(square);
    return size - stream.bytes_left;
}

size_t hw_piece_encode(const double *corners, uint32_t count, uint8_t bytes[HW_PIECE_MAX_BYTES]) {
    pb_ostream_t stream = pb_ostream_from_buffer(bytes, HW_PIECE_MAX_BYTES);
    (void)pb_encode_varint(&stream, count);
    int64_t previous[3] = {0};
    for (uint32_t i = 0; i < 9 * count; i++) {
        int64_t steps = on_grid(corners[i], MOST_METRES, STEPS_PER_METRE);
        (void)pb_encode_svarint(&stream, steps - previous[i % 3]);
        previous[i % 3] = steps;
    }
    return stream.bytes_written;
}

size_t hw_piece_decode(const uint8_t *bytes, size_t size,
                       double corners[9 * HW_PIECE_MAX_TRIANGLES], uint32_t *count) {
    pb_istream_t stream = pb_istream_from_buffer(bytes, size);
    if (!pb_decode_varint32(&stream, count) || *count == 0 || *count > HW_PIECE_MAX_TRIANGLES)
        return 0;
    for (uint32_t i = 0; i < 9 * *count; i++) {
        corners[i] = i < 3 ? 0 : corners[i - 3];
        if (!take_steps(&stream, STEPS_PER_METRE, &corners[i])) return 0;
    }
    return size - stream.bytes_left;
}
