/* What viewers are given of a collider, for the network and for recordings alike. */
#ifndef HAWSER_REPLAY_SHOWN_COLLIDER_H
#define HAWSER_REPLAY_SHOWN_COLLIDER_H

#include "collider.pb.h"
#include "proto/codec/solid.h"
#include "replay/view.h"

/* Of generation 0 if the id is stale. */
hawser_ShownCollider hw_show_collider(const hw_view *view, hw_collider_id collider);

typedef struct hw_coded_pose {
    uint8_t size, bytes[HW_POSE_MAX_BYTES]; /* zero beyond its size, so that two compare whole */
    bool moving;
} hw_coded_pose;

hw_coded_pose hw_show_pose(const hw_view *view, hw_collider_id collider);

/* Encodes a piece from triangle `*next` on, and moves that on. Returns 0 after the last. */
size_t hw_show_triangles(const hw_view *view, hw_collider_id collider, uint32_t *next,
                         uint8_t bytes[HW_PIECE_MAX_BYTES]);

#endif
