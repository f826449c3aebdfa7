/* A rope read into doubles to be edited, and written back whole or not at all.
 *
 * Nothing in the world changes before hw_draft_commit(). Rows are in the rope's own units, so those
 * that no edit touches keep their bits. Each call costs in proportion to the rope. Failures are
 * described in the world's error. */
#ifndef HAWSER_WORLD_DRAFT_H
#define HAWSER_WORLD_DRAFT_H

#include "num/vec3.h"
#include "world/followers/followers.h"
#include "world/units.h"
#include "world/world.h"

typedef struct hw_draft_row {
    union {
        double cells[HW_COLUMN_COUNT + HW_SUM_COUNT];
        struct { /* as in solver/rows.h */
            hw_vec3 position, step;
            double inverse_mass;
            hw_vec3 direction;
            double rest_length, compliance, tension, sideways, slack;
            hw_vec3 particle_contact, link_contact;
            double contact_place;
        };
    };
    double distance; /* m from where the rope started when it was read */
    double load;     /* kg, at an end too */
    hw_link hold;    /* never one that is only a load; a hold that no row names is let go */
    bool pinned;
    bool reweigh; /* its inverse mass is out of date */
} hw_draft_row;

typedef struct hw_draft {
    hw_world *world;
    uint32_t index; /* of the rope that was read */
    hw_rope record; /* its `links` counts the rows; the commit sets its length and its loads */
    hw_units unit;
    hw_draft_row *rows;
    uint32_t capacity;
    double terms[HW_TERM_LINKS];
    bool withdraws;   /* from under what may lie on it, which the commit then wakes */
    hw_link absorbed; /* a rope whose rows it has taken over, which the commit removes */
    hw_rope_map absorbed_map;
} hw_draft;

/* Release the draft whatever the result. A zeroed one may be released too. */
hw_status hw_draft_read(hw_world *world, const hw_rope *rope, hw_draft *draft);
void hw_draft_release(hw_draft *draft);

/* Room for this many links. It may move the rows. */
hw_status hw_draft_reserve(hw_draft *draft, uint32_t links);

/* Expresses the rows in other units, which must be those of the record when it is committed. */
void hw_draft_convert(hw_draft *draft, hw_units unit);

/* Counts the positions from another place, and moves no particle. */
void hw_draft_set_origin(hw_draft *draft, q32_vec3 origin);

static inline hw_draft_row *hw_draft_last(const hw_draft *draft) {
    return &draft->rows[draft->record.links];
}

static inline bool hw_row_is_bare(const hw_draft_row *row) {
    return row->hold == 0 && row->load == 0;
}

/* In metres and in the world, and back. */
hw_vec3 hw_draft_place(const hw_draft *draft, uint32_t row);
hw_vec3 hw_draft_local(const hw_draft *draft, hw_vec3 place);

/* In kg, with its load, even if it is pinned. */
double hw_draft_mass(const hw_draft *draft, uint32_t row);

/* The link that this distance lies on, or the nearest one. */
uint32_t hw_draft_link_at(const hw_draft *draft, double distance);

/* m: the shortest that a link, or a piece of this rope, may be. */
double hw_draft_shortest(const hw_draft *draft);

/* Gives a particle at a distance, by moving a near bare one there or inserting one. Mass, momentum
 * and tension stay as they are. Within the shortest link of an end, a hold or a load, it gives that
 * particle: so check the row's `distance` and `hold`. */
hw_status hw_draft_particle_at(hw_draft *draft, double distance, uint32_t *row);

/* Drops the rows outside these two. */
void hw_draft_keep(hw_draft *draft, uint32_t first, uint32_t last);

/* Copies the rows from `first` on into a draft for a new rope, which has no name yet. */
hw_status hw_draft_copy_tail(const hw_draft *draft, uint32_t first, hw_draft *piece);

/* Its ends change places, and distances then count from the new start. Gears stay as they are. */
void hw_draft_reverse(hw_draft *draft);

/* Takes this many metres off an end, which must leave more than the shortest link. */
void hw_draft_trim(hw_draft *draft, hw_place end, double metres);

/* Divides it evenly anew between its holds and loads, and changes its unit length to match. */
hw_status hw_draft_resample(hw_draft *draft, uint32_t links);

/* Moves the two ends of a span, and lays the rows between so that no link is stretched further.
 * Fails if the span cannot reach. Places are in the draft's units. */
hw_status hw_draft_lay_span(hw_draft *draft, uint32_t first, uint32_t last, hw_vec3 start,
                            hw_vec3 end, const char *field);

/* Draws one particle to a place, and as much of the rope after it as must follow. */
hw_status hw_draft_draw(hw_draft *draft, uint32_t row, hw_vec3 to, const char *field);

/* Writes the rope back and wakes it. A `piece`, which may be NULL, becomes a new rope, and its
 * `index` is set. It leaves room for HW_DRAFT_EVENTS more events and one more hold.
 *
 * Ropes and holds may move in memory, and a hold that is only a load gets a new link. */
enum { HW_DRAFT_EVENTS = 2 };
hw_status hw_draft_commit(hw_draft *draft, hw_draft *piece);

/* Does what could fail in the commit of a draft that keeps its links, its solver and its passes. */
hw_status hw_draft_prepare(hw_draft *draft);

static inline hw_rope *hw_draft_rope(const hw_draft *draft) {
    return &draft->world->state.ropes[draft->index];
}

#endif
