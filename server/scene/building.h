/* Puts single copies of a scene's entries into a world. */
#ifndef HAWSER_SCENE_BUILDING_H
#define HAWSER_SCENE_BUILDING_H

#include "scene/model.h"

typedef struct hw_building {
    const hw_scene *scene;
    hw_world *world;
    hw_error *error;
    hw_via *via; /* room for the longest list of any rope */

    /* What was added so far, with room for all. */
    hw_rope_id *ropes;
    hw_collider_id *colliders;
    hw_body_id *bodies;
    hw_pulley_id *pulleys;
    hw_net_id *nets;
    uint32_t rope_count, collider_count, body_count, pulley_count, net_count;
} hw_building;

/* Each adds an id to its list. A refusal is blamed on its place in the text. */
hw_status hw_build_collider(hw_building *self, const hw_scene_collider *collider, uint32_t copy);
hw_status hw_build_body(hw_building *self, const hw_scene_body *body, uint32_t copy);
hw_status hw_build_pulley(hw_building *self, const hw_scene_pulley *pulley, uint32_t copy);
hw_status hw_build_rope(hw_building *self, const hw_scene_rope *rope, uint32_t copy);

#endif
