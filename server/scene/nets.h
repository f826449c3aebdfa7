/* A scene's nets and cloth. */
#ifndef HAWSER_SCENE_NETS_H
#define HAWSER_SCENE_NETS_H

#include "scene/entries.h"
#include "scene/read.h"

hw_reader hw_read_nets; /* its target is the hw_scene */

/* A point on a net's knot has an id whose index counts on from the knots' entries. Its generation
 * holds the copy, the row and the column. */
bool hw_scene_find_net_knot(const hw_scene *scene, const char *name, hw_body_id *id);
bool hw_is_on_net_knot(const hw_scene *scene, const hw_end *point);
hw_vec3 hw_net_knot_place(const hw_scene *scene, hw_body_id id);
void hw_net_knot_name(const hw_scene *scene, hw_body_id id, char name[HW_MAX_NAME + 1]);

/* Whether a net starts with a rope of this name. */
bool hw_scene_has_net_rope(const hw_scene *scene, const char *name);

hw_status hw_scene_add_net(const hw_scene *scene, const hw_scene_net *net, uint32_t copy,
                           hw_world *world, hw_net_id *id, hw_error *error);

/* Adds every copy of every net, and counts them. The caller removes those on failure. */
hw_status hw_scene_add_nets(const hw_scene *scene, hw_world *world, hw_net_id *ids, uint32_t *count,
                            hw_error *error);

#endif
