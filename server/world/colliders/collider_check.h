/* Judges a collider, whether it comes in a command or in a checkpoint. */
#ifndef HAWSER_WORLD_COLLIDER_CHECK_H
#define HAWSER_WORLD_COLLIDER_CHECK_H

#include "world/state.h"

hw_status hw_check_shape(const hw_shape *shape, double largest, hw_error *error);

/* Its name, shape and friction, and whether there is room for it. */
hw_status hw_check_collider(const hw_state *state, const hw_collider *record, hw_error *error);

/* The counts and indices that go with a valid collider; not the vertices and heights themselves. */
hw_status hw_check_triangles(const hw_state *state, const hw_collider *record,
                             const hw_mesh_source *source, hw_error *error);

/* Normalises a caller's rotation. */
hw_status hw_read_rotation(hw_quat given, hw_rotation *rotation, hw_error *error);

#endif
