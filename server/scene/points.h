/* Points on a scene's colliders, bodies, knots and pulleys.
 *
 * Until a world is built, the id in such a point holds the index of an entry and of a copy. The
 * knots' entries count on from the bodies'. */
#ifndef HAWSER_SCENE_POINTS_H
#define HAWSER_SCENE_POINTS_H

#include "scene/model.h"

/* For a name without its copy's number: each copy of a rope takes the copy of the same number. */
#define HW_MATCHING_COPY UINT32_MAX

static inline const hw_scene_body *hw_scene_body_at(const hw_scene *scene, uint32_t index) {
    return index < scene->body_count ? &scene->bodies[index]
                                     : &scene->knots[index - scene->body_count];
}

/* Where it is at the start, for the first copy of whatever it belongs to. */
hw_vec3 hw_scene_place(const hw_scene *scene, const hw_end *point);

/* Refuses a point that some copy of its owner would find no body, knot or pulley for. */
hw_status hw_scene_check_copies(const hw_scene *scene, const hw_end *point, hw_scene_repeat repeat,
                                const hw_value *value, hw_error *error);

/* Moves a point on to a copy of its owner, and gives it the id of what it is on in this world: a
 * zero id if that is gone. */
void hw_scene_resolve(const hw_scene *scene, const hw_world *world, hw_end *point, hw_vec3 step,
                      uint32_t copy);

#endif
