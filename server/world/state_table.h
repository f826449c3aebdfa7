/* The one list of a world's state. Checkpoints, the hash and the diff all read it, so they cannot
 * disagree. Tags are those of checkpoint.proto. */
#ifndef HAWSER_WORLD_STATE_TABLE_H
#define HAWSER_WORLD_STATE_TABLE_H

#include "base/fields.h"
#include "world/bodies/body_table.h"
#include "world/cells.h"

extern const hw_field hw_settings_fields[];
extern const hw_field hw_rope_fields[];
extern const hw_field hw_hold_fields[];
extern const hw_field hw_gear_fields[];
extern const hw_field hw_grab_fields[];
extern const hw_field hw_collider_fields[];
extern const hw_field hw_mesh_fields[]; /* of an hw_mesh_source */

typedef enum hw_extent { HW_PER_ROPE, HW_PER_PARTICLE, HW_PER_LINK } hw_extent;

typedef enum hw_quantity {
    HW_PLAIN,
    HW_PLACE, /* a length from the rope's origin */
    HW_LENGTH,
    HW_SPEED,
    HW_FORCE
} hw_quantity;

/* A series of a rope's cells: one column, one contact sum, or one term. */
typedef struct hw_series {
    const char *name;
    uint32_t tag;
    hw_extent extent;
    uint32_t index; /* an hw_column; an hw_sum after those; or an hw_term for HW_PER_ROPE */
    hw_quantity quantity;
    double low, high; /* what a checkpoint may hold */
} hw_series;

enum {
    HW_ROW_SERIES = HW_COLUMN_COUNT + HW_SUM_COUNT,
    HW_SERIES_COUNT = HW_ROW_SERIES + HW_TERM_LINKS
};

/* Every column in order, every contact sum, and then every term that is state. */
extern const hw_series hw_rope_series[HW_SERIES_COUNT];

uint32_t hw_series_length(const hw_series *series, uint32_t links);

static inline bool hw_series_is_sum(const hw_series *series) {
    return series->extent != HW_PER_ROPE && series->index >= HW_COLUMN_COUNT;
}

/* A lane whose cells are the series' values, given a rope's cells and its contact sums. */
hw_lane hw_series_in(const hw_series *series, hw_lane cells, hw_lane sums);
hw_lane hw_series_of(const hw_series *series, const hw_state *state, const hw_rope *rope);

/* `rows_hash` is 0 for a slot without cells. */
uint64_t hw_hash_slot(const hw_state *state, uint32_t index, uint64_t rows_hash);

#endif
