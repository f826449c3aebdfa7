/* The pieces of colliders that lie near a rope, in that rope's units and from its origin. */
#ifndef HAWSER_SOLVER_PIECES_H
#define HAWSER_SOLVER_PIECES_H

#include "real.h"

/* Each piece is declared once, for a single rope's reals and for a batch's wide numbers. A flag is
 * 0 or 1. In a substep, the point `p` of a piece moves by move + spin x (p - origin). */
#define HW_SURFACE_MEMBERS(number, vector)                                                         \
    vector origin, move, spin;                                                                     \
    number radius;   /* of its rounding */                                                         \
    number friction; /* with this rope */                                                          \
    number owner;    /* a collider's index, or below 0 for another member of the rope's island */

/* A plane that stands still. Particles touch it. */
#define HW_PLANE_MEMBERS(number, vector)                                                           \
    vector normal;                                                                                 \
    number height; /* along that */                                                                \
    number friction, owner;

/* A rounded box: also a sphere, a capsule, or the near part of a moving plane. Particles touch it,
 * and links may touch its edges. */
#define HW_BLOCK_MEMBERS(surface_type, number, vector)                                             \
    surface_type surface;                                                                          \
    vector axes[3];                                                                                \
    vector low, high;                                                                              \
    number stops_links;

/* The inside of a triangle, which stands still. Particles touch it. */
#define HW_FACE_MEMBERS(number, vector)                                                            \
    vector normal, outward[3];                                                                     \
    number height, sides[3]; /* where the face and its edges are, along those */                   \
    number solid_below;                                                                            \
    number friction;

/* A rounded segment from its origin, which may have no length. */
#define HW_EDGE_MEMBERS(surface_type, number, vector)                                              \
    surface_type surface;                                                                          \
    vector direction;                                                                              \
    number length;                                                                                 \
    number stops_particles, stops_links;                                                           \
    vector normals[2]; /* of the faces of its box */                                               \
    number depths[2];  /* of the box behind them; 0 for any other edge */

typedef struct real3 {
    real x, y, z;
} real3;

typedef struct hw_surface {
    HW_SURFACE_MEMBERS(real, real3)
} hw_surface;

typedef struct hw_plane_piece {
    HW_PLANE_MEMBERS(real, real3)
} hw_plane_piece;

typedef struct hw_block_piece {
    HW_BLOCK_MEMBERS(hw_surface, real, real3)
} hw_block_piece;

typedef struct hw_face_piece {
    HW_FACE_MEMBERS(real, real3)
} hw_face_piece;

typedef struct hw_edge_piece {
    HW_EDGE_MEMBERS(hw_surface, real, real3)
} hw_edge_piece;

typedef enum hw_piece_kind { HW_PLANE, HW_BLOCK, HW_FACE, HW_EDGE, HW_PIECE_KINDS } hw_piece_kind;

/* The solver's request for the pieces within some bounds. */
typedef struct hw_gathering {
    uint32_t lane, substep, substeps;
    real3 low, high;
    bool is_one_link; /* or else a run of them, which `left_out` has asked for one by one */
    void (*add)(struct hw_gathering *gathering, hw_piece_kind kind, const void *piece);

    /* The answer, beside the pieces. */
    bool moving;       /* they hold for this substep only */
    uint32_t left_out; /* for lack of room */
} hw_gathering;

#endif
