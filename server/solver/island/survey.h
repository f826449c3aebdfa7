/* Which of an island's parts and links are near each other in a substep. */
#ifndef HAWSER_SOLVER_ISLAND_SURVEY_H
#define HAWSER_SOLVER_ISLAND_SURVEY_H

#include "collide/extents.h"
#include "solver/island/strand.h"

/* m by which a move may change before the survey is made again. */
#define HW_SURVEY_SLACK 0.004

/* A part of a body, or else a link of a rope. */
typedef struct hw_item {
    hw_mover *body;
    const hw_convex *part; /* as it lies in the world */
    hw_strand *strand;
    uint32_t link;
} hw_item;

/* The parts come first. Items that are neighbours in the list mostly are so in space, so the tree
 * of their boxes needs no sorting: box i covers boxes 2i and 2i + 1. */
typedef struct hw_survey {
    hw_item *items;
    hw_convex *parts;
    hw_extents *boxes;
    hw_vec3 *moves; /* of the nodes, when it was made */
    uint32_t part_count, count, leaves;
    bool has_links;
} hw_survey;

/* NULL if the arena is exhausted. */
hw_survey *hw_survey_open(const hw_island *island, uint32_t most_nodes, hw_arena *arena);

static inline bool hw_survey_is_empty(const hw_survey *survey) {
    return survey->part_count == 0 && !survey->has_links;
}

void hw_survey_make(hw_island *island);
bool hw_survey_is_stale(const hw_island *island);

static inline const hw_extents *hw_survey_box(const hw_survey *survey, uint32_t item) {
    return &survey->boxes[survey->leaves + item];
}

/* All that a link passes through, by what is known of this substep. */
hw_extents hw_link_sweep(const hw_strand *strand, uint32_t link);

/* In the order of the list. */
void hw_survey_near(const hw_survey *survey, const hw_extents *box,
                    void (*visit)(void *user, const hw_item *item), void *user);

/* Whether a particle may touch a body, and a link another. Neither does close to where the two are
 * tied together, for they overlap there. */
bool hw_bead_may_touch(const hw_strand *strand, uint32_t particle, const hw_mover *body);
bool hw_links_may_touch(const hw_strand *strand, uint32_t link, const hw_item *other);

#endif
