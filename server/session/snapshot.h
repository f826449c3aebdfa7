/* All that moves at one tick, encoded once into the payloads that all clients get. */
#ifndef HAWSER_SESSION_SNAPSHOT_H
#define HAWSER_SESSION_SNAPSHOT_H

#include "session/rests.h"

typedef struct hw_snapshot_part {
    hawser_Snapshot_spans_t content;
    uint32_t pose_bytes;
} hw_snapshot_part;

/* All zero is empty. */
typedef struct hw_snapshot {
    uint64_t tick, roster, dropped_ticks;
    hw_snapshot_part *parts;
    uint32_t part_count, part_capacity;
    hw_vec3 *points;
    uint32_t point_capacity;
} hw_snapshot;

/* Fills in the tick and the parts: at least one, or none when memory runs out. What lies still
 * goes into `rests` instead. The roster must be fresh. */
void hw_snapshot_take(hw_snapshot *snapshot, const hw_view *view, const hw_roster *roster,
                      hw_rests *rests);

size_t hw_snapshot_payload(const hw_snapshot *snapshot, uint32_t part,
                           uint8_t payload[HW_MAX_PAYLOAD]);

void hw_snapshot_free(hw_snapshot *snapshot);

#endif
