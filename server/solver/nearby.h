/* The pieces near a run of links, for every lane of a batch at once. */
#ifndef HAWSER_SOLVER_NEARBY_H
#define HAWSER_SOLVER_NEARBY_H

#include "solver/pieces.h"
#include "solver/rows.h"

typedef struct wide_surface {
    HW_SURFACE_MEMBERS(wide, wide3)
} wide_surface;

typedef struct wide_plane {
    HW_PLANE_MEMBERS(wide, wide3)
} wide_plane;

typedef struct wide_block {
    HW_BLOCK_MEMBERS(wide_surface, wide, wide3)
} wide_block;

typedef struct wide_face {
    HW_FACE_MEMBERS(wide, wide3)
} wide_face;

typedef struct wide_edge {
    HW_EDGE_MEMBERS(wide_surface, wide, wide3)
} wide_edge;

/* Links that share a list of pieces. */
enum { RUN_LINKS = 12 };

/* A lane's list may be shorter than the longest; what lies beyond its count is stale. */
typedef struct nearby {
    wide3 low, high; /* the bounds that the pieces cover */
    wide counts[HW_PIECE_KINDS];
    wide lasting; /* 1 where they hold for the rest of the tick */
    wide crowded; /* 1 where they did not all fit */
    void *pieces[HW_PIECE_KINDS];
    int capacities[HW_PIECE_KINDS], longest[HW_PIECE_KINDS];
} nearby;

INLINE mask has_piece(const nearby *near, hw_piece_kind kind, int index) {
    return w_less(w_whole(index), near->counts[kind]);
}

size_t VARIANT(nearby_size)(int links);

/* Lays out empty lists for a tick: a large one for single links, and then one for each run. */
nearby *VARIANT(nearby_open)(void *memory, int links);

/* Makes the chosen lanes' list cover the moves of links `first` to `end`, and returns the lanes
 * for which it is too small. A list that `is_kept` covers the rest of the tick too, and reports
 * crowding; any other counts what it loses. */
mask VARIANT(nearby_refresh)(rope_batch *batch, nearby *near, int first, int end, mask chosen,
                             bool is_kept);

#endif
