/* Types, limits and versions that the whole API shares.
 *
 * Units are SI, y is up, and the axes are right-handed. A struct that starts with `size` may grow
 * in a later release: get it from its default function, which records the size that the caller was
 * compiled with. Start any other struct from zero, and leave its `reserved` members so. */
#ifndef HAWSER_TYPES_H
#define HAWSER_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_VERSION "0.1.0"

#define HW_MAX_NAME 63 /* bytes of UTF-8 */
#define HW_MAX_ROPES 1000000
#define HW_MAX_LINKS 10000        /* in one rope */
#define HW_MAX_PARTICLES 16000000 /* in one world */
#define HW_MAX_COORDINATE 1e6     /* m, on each axis */
#define HW_MAX_SPEED 1000.0       /* m/s */
#define HW_MAX_WORKERS 64

typedef struct hw_world hw_world;

typedef struct hw_vec3 {
    double x, y, z;
} hw_vec3;

/* A slot is reused with a higher generation, so a stale id is refused. Generation 0 is no id. */
typedef struct hw_rope_id {
    uint32_t index, generation;
} hw_rope_id;

typedef struct hw_collider_id {
    uint32_t index, generation;
} hw_collider_id;

/* Of a body or a knot. */
typedef struct hw_body_id {
    uint32_t index, generation;
} hw_body_id;

typedef struct hw_pulley_id {
    uint32_t index, generation;
} hw_pulley_id;

typedef struct hw_grab_id {
    uint32_t index, generation;
} hw_grab_id;

/* The id that the first rope of a net or a cloth was made with. */
typedef struct hw_net_id {
    uint32_t index, generation;
} hw_net_id;

typedef struct hw_follower_id {
    uint32_t index, generation;
} hw_follower_id;

/* A rotation. It is normalised on the way in. */
typedef struct hw_quat {
    double x, y, z, w;
} hw_quat;

typedef enum hw_status {
    HW_OK = 0,
    HW_INVALID = 1,     /* a value is wrong */
    HW_NOT_FOUND = 2,   /* an id, a name or a file does not exist */
    HW_UNSUPPORTED = 3, /* this solver, machine or release cannot do that */
    HW_LIMIT = 4,       /* a stated limit or the caller's buffer is too small */
    HW_NO_MEMORY = 5,
    HW_DAMAGED = 6,  /* encoded bytes are cut off or corrupt */
    HW_IO = 7,       /* a callback could not read or write */
    HW_FORBIDDEN = 8 /* a server does not let this client do that */
} hw_status;

/* Why a call failed. */
typedef struct hw_error {
    hw_status status;
    char field[60];    /* the member at fault, such as "length" or "via[2].mass"; may be empty */
    char message[448]; /* one line, complete without `field` */
} hw_error;

/* Where memory comes from. All zero means malloc and free. Blocks need malloc's alignment. */
typedef struct hw_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block, size_t size);
    void *user;
} hw_allocator;

/* The linked library's HW_VERSION. */
const char *hw_version(void);

/* Goes up whenever the arithmetic changes. Hashes compare only within one simulation version. */
uint32_t hw_simulation_version(void);

#ifdef __cplusplus
}
#endif
#endif
