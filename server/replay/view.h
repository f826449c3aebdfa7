/* What a viewer sees of a world, whether it is simulated or played from recorded snapshots. */
#ifndef HAWSER_REPLAY_VIEW_H
#define HAWSER_REPLAY_VIEW_H

#include <hawser/hawser.h>

/* Each function behaves as the hw_world_, hw_rope_ or hw_collider_ function of the same name. */
typedef struct hw_view {
    const void *source;
    double tick_rate;
    uint64_t (*tick)(const void *source);
    uint64_t (*revision)(const void *source);
    bool (*next)(const void *source, hw_rope_id *rope);
    hw_status (*describe)(const void *source, hw_rope_id rope, hw_rope_info *info);
    uint32_t (*points)(const void *source, hw_rope_id rope, hw_vec3 *out, uint32_t capacity);
    bool (*next_collider)(const void *source, hw_collider_id *collider);
    hw_status (*describe_collider)(const void *source, hw_collider_id collider,
                                   hw_collider_info *info);
    uint32_t (*triangles)(const void *source, hw_collider_id collider, uint32_t first,
                          hw_vec3 *corners, uint32_t capacity);
    uint32_t (*event_count)(const void *source);
    const hw_event *(*event)(const void *source, uint32_t index);
} hw_view;

hw_view hw_view_of_world(const hw_world *world);

#endif
