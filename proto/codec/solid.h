/* The codec for all but ropes: a pose, or a run of triangles, as varints on a grid.
 *
 * Each decodes by itself and says where it ends. docs/protocol.md gives the format. */
#ifndef HAWSER_PROTO_CODEC_SOLID_H
#define HAWSER_PROTO_CODEC_SOLID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HW_POSE_MAX_BYTES 40
#define HW_PIECE_MAX_TRIANGLES 32
#define HW_PIECE_MAX_BYTES (1 + HW_PIECE_MAX_TRIANGLES * 9 * 6)

/* A position is kept to within 0.062 mm on each axis, and a rotation to within 4 microradians. */
typedef struct hw_pose {
    uint32_t handle;
    bool moving;
    double position[3];
    double rotation[4]; /* x, y, z, w; of length 1 once decoded */
} hw_pose;

/* Encoders return the size. Decoders take any bytes, and return the size, or 0 for damage. */
size_t hw_pose_encode(const hw_pose *pose, uint8_t bytes[HW_POSE_MAX_BYTES]);
size_t hw_pose_decode(const uint8_t *bytes, size_t size, hw_pose *pose);

/* A triangle is nine doubles, so an array of hw_vec3 may be passed. */
size_t hw_piece_encode(const double *corners, uint32_t count, uint8_t bytes[HW_PIECE_MAX_BYTES]);
size_t hw_piece_decode(const uint8_t *bytes, size_t size,
                       double corners[9 * HW_PIECE_MAX_TRIANGLES], uint32_t *count);

#endif
