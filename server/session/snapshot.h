/* Every rope's points at one tick, encoded once into the payloads that all clients get. */
#ifndef HAWSER_SESSION_SNAPSHOT_H
#define HAWSER_SESSION_SNAPSHOT_H

#include "proto/protocol.h"
#include "replay/view.h"

/* All zero is empty. */
typedef struct hw_snapshot {
    uint64_t tick, roster, dropped_ticks;
    hawser_Snapshot_spans_t *parts;
    uint32_t part_count, part_capacity;
    hw_vec3 *points;
    uint32_t point_capacity;
} hw_snapshot;

/* Fills in the tick and the parts: at least one, or none when memory runs out. */
void hw_snapshot_take(hw_snapshot *snapshot, const hw_view *view);

size_t hw_snapshot_payload(const hw_snapshot *snapshot, uint32_t part,
                           uint8_t payload[HW_MAX_PAYLOAD]);

void hw_snapshot_free(hw_snapshot *snapshot);

#endif
