/* What the rest of a world needs of its bodies and pulleys. */
#ifndef HAWSER_WORLD_BODIES_H
#define HAWSER_WORLD_BODIES_H

#include "world/world.h"

/* Fills in all that follows from a stored body's state. */
void hw_body_derive(const hw_settings *settings, hw_body *body);

/* Works out the force and the torque from outside, for the tick to come. */
void hw_body_plan_tick(const hw_settings *settings, hw_body *body);

/* Puts a body's `position`, which need not be its centre, at a place. */
void hw_body_set_pose(hw_body *body, hw_vec3 position, hw_quat rotation);

/* Takes out what its locks and a flat world forbid. */
void hw_body_set_velocities(const hw_settings *settings, hw_body *body, hw_vec3 velocity,
                            hw_vec3 spin);

/* Along the world's axes, once it is turned so; and the spin that an angular impulse then adds. */
hw_mat3 hw_body_inertia(const hw_body *body, hw_quat rotation);
hw_vec3 hw_spin_from(hw_mat3 inertia, uint32_t locks, hw_vec3 angular_impulse);

bool hw_body_is_asleep(const hw_settings *settings, const hw_body *body);

double hw_body_energy(const hw_settings *settings, const hw_body *body);

/* After the solve: runs pushes down, and notes what the ropes did to the game's bodies. */
void hw_bodies_end_tick(hw_state *state);

/* How ropes are tied to a game's body. */
hw_spring hw_body_coupling(const hw_settings *settings, const hw_body *body);

hw_status hw_world_create_body(hw_world *world, const hw_body_def *def);
hw_status hw_world_remove_body(hw_world *world, hw_body_id id);
hw_status hw_world_push_body(hw_world *world, const hw_push_body *push);
hw_status hw_world_place_body(hw_world *world, const hw_place_body *place);
hw_status hw_world_report_body(hw_world *world, const hw_report_body *report);
hw_status hw_world_create_pulley(hw_world *world, const hw_pulley_def *def);
hw_status hw_world_remove_pulley(hw_world *world, hw_pulley_id id);

/* For a collider that is about to go: its pulleys stay where they are. */
void hw_pulleys_leave_collider(hw_state *state, hw_link collider);

hw_convex hw_part_convex(const hw_part *part);

#endif
