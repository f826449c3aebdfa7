/* The types that all of the client's calls share.
 *
 * A struct that starts with `size` may grow in a later release: the inline functions record the
 * size that the caller knows. */
#ifndef HAWSER_CLIENT_TYPES_H
#define HAWSER_CLIENT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HWC_MAX_NAME 63 /* bytes of UTF-8 */

typedef struct hwc_client hwc_client;

typedef struct hwc_vec3 {
    double x, y, z;
} hwc_vec3;

typedef struct hwc_quat {
    double x, y, z, w;
} hwc_quat;

typedef struct hwc_pose {
    hwc_vec3 position;
    hwc_quat rotation;
} hwc_pose;

/* The same numbers as hw_object_kind. A later server may send others. */
enum {
    HWC_ROPE = 1,
    HWC_COLLIDER = 2,
    HWC_BODY = 3, /* or a knot */
    HWC_PULLEY = 4,
    HWC_GRAB = 5,
    HWC_FOLLOWER = 6
};

/* Of anything. Each kind has the numbers of the server's ids. Generation 0 is nothing. */
typedef struct hwc_id {
    uint32_t kind, index, generation;
} hwc_id;

/* The same numbers as the server's hw_rope_id. Generation 0 is no rope. */
typedef struct hwc_rope_id {
    uint32_t index, generation;
} hwc_rope_id;

/* Up to HWC_FORBIDDEN, the same numbers as hw_status. */
typedef enum hwc_status {
    HWC_OK = 0,
    HWC_INVALID = 1,
    HWC_NOT_FOUND = 2,
    HWC_UNSUPPORTED = 3,
    HWC_LIMIT = 4,
    HWC_NO_MEMORY = 5,
    HWC_DAMAGED = 6,
    HWC_IO = 7,
    HWC_FORBIDDEN = 8,
    HWC_NOT_CONNECTED = 100
} hwc_status;

typedef struct hwc_error {
    char message[512]; /* one line */
} hwc_error;

#ifdef __cplusplus
}
#endif
#endif
