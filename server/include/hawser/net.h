/* Nets and cloth: a rope for each row and each column of a grid, and a knot where two cross.
 *
 * Those are ordinary ropes and knots, named NAME.row.R, NAME.column.C and NAME.R.C. Each rope's
 * hw_weave says where it lies in the grid. docs/nets.md has the rules in full. */
#ifndef HAWSER_NET_H
#define HAWSER_NET_H

#include <hawser/rope.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_NET_LINES 256 /* rows, and columns */
#define HW_MAX_NET_NAME 48   /* bytes */

/* Holds a block of crossings, which then have no knots. Each index counts from 0. */
typedef struct hw_net_pin {
    uint32_t first_row, last_row, first_column, last_column;
    hw_end to;     /* a pin, or a point on a collider or a body, or a knot */
    bool in_place; /* each is held where it starts, whatever `to.position` says */
    uint64_t reserved[2];
} hw_net_pin;

typedef struct hw_net_def {
    uint32_t size;
    uint32_t rows, columns; /* of crossings: two at least */
    uint32_t links;         /* from one crossing to the next; cloth takes only 1 */
    const char *name;       /* or NULL, and then its ropes and knots have none */
    hw_vec3 position;       /* of the crossing of row 0 and column 0 */
    hw_vec3 across, down;   /* from there to the last column, and to the last row */
    double slack;           /* the share by which its ropes are longer than that */
    double areal_density;   /* kg/m^2, which makes it cloth; 0 for a net */
    double linear_density;  /* kg/m of a net's ropes */
    hw_net_method method;
    hw_collision collision;
    /* As in hw_rope_def, for each of its ropes. Cloth's drag coefficient is that of the sheet. */
    double radius, drag, friction, stiffness, break_force;
    double contact_damping, gravity_scale, drag_coefficient;
    hw_vec3 velocity;
    uint32_t layers, mask;
    bool touches_ropes;
    const hw_net_pin *pins; /* of two that hold one crossing, the later counts */
    uint32_t pin_count;
} hw_net_def;

void hw_net_def_init(hw_net_def *def, size_t size);

static inline hw_net_def hw_net_default(void) {
    hw_net_def def;
    hw_net_def_init(&def, sizeof def);
    return def;
}

/* Removes whatever is left of its ropes and knots. */
typedef struct hw_remove_net {
    hw_net_id net;
    uint64_t reserved[2];
} hw_remove_net;

/* It looks through every rope. */
bool hw_net_find(const hw_world *world, const char *name, hw_net_id *net);

/* Shorthands that build a command and apply it now. */
hw_status hw_net_create(hw_world *world, const hw_net_def *def, hw_net_id *net);
hw_status hw_net_remove(hw_world *world, hw_net_id net);

#ifdef __cplusplus
}
#endif
#endif
