/* What viewers are given of props and events, for the network and for recordings alike. */
#ifndef HAWSER_REPLAY_SHOWN_H
#define HAWSER_REPLAY_SHOWN_H

#include "proto/codec/solid.h"
#include "replay/view.h"

#include <shown.pb.h>

static inline hawser_Vec3 hw_show_vector(hw_vec3 vector) {
    return (hawser_Vec3){vector.x, vector.y, vector.z};
}

static inline hw_vec3 hw_shown_vector(hawser_Vec3 vector) {
    return (hw_vec3){vector.x, vector.y, vector.z};
}

/* `name` may be NULL. False for a ref to nothing. */
bool hw_show_object(hawser_ShownObject *shown, hw_ref ref, const char name[HW_MAX_NAME + 1]);

/* A kind that this release does not know is nothing. */
hw_object hw_shown_object(const hawser_ShownObject *shown);

/* Fills in a zeroed listing's object and prop. False for a stale ref. */
bool hw_show_prop(const hw_view *view, hw_ref ref, hawser_Listing *listing);

/* The reverse, with no pose. */
hw_prop hw_shown_prop(const hawser_Listing *listing);
hw_part hw_shown_part(const hawser_ShownPart *shown);

typedef struct hw_coded_pose {
    uint8_t size, bytes[HW_POSE_MAX_BYTES]; /* zero beyond its size, so that two compare whole */
} hw_coded_pose;

hw_coded_pose hw_show_pose(const hw_prop *prop, uint32_t handle);

/* Encodes a piece from triangle `*next` on, and moves that on. Returns 0 after the last. */
size_t hw_show_triangles(const hw_view *view, hw_ref collider, uint32_t *next,
                         uint8_t bytes[HW_PIECE_MAX_BYTES]);

hawser_ShownEvent hw_show_event(const hw_event *event);
hw_event hw_shown_event(const hawser_ShownEvent *shown);

#endif
