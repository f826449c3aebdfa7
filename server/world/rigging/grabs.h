/* Grabs: their commands, their work in a tick, and their springs. */
#ifndef HAWSER_WORLD_GRABS_H
#define HAWSER_WORLD_GRABS_H

#include "world/world.h"

hw_status hw_world_grab(hw_world *world, const hw_grab_def *given);
hw_status hw_world_move_grab(hw_world *world, const hw_move_grab *move);
hw_status hw_world_slide_grab(hw_world *world, const hw_slide_grab *slide);
hw_status hw_world_release_grab(hw_world *world, hw_grab_id id);

/* The rope that it would take, which for a knot is one that it does not name; or a zero id. */
hw_rope_id hw_rope_to_grab(const hw_state *state, const hw_grab_def *def);

/* Moves the hands, and adds their pull to the force and the torque on bodies. */
void hw_grabs_begin_tick(hw_state *state);

/* Takes that pull off again, and releases the grabs that have lost what they held. */
void hw_grabs_end_tick(hw_world *world);

/* False for an empty slot, and from the moment that what it held is gone. */
bool hw_grab_holds(const hw_state *state, const hw_grab *grab);

/* NULL for a stale id. */
hw_grab *hw_grab_at(const hw_state *state, hw_grab_id id);

/* Where its hand has been sent by now, and where what it holds is. */
hw_vec3 hw_grab_target(const hw_grab *grab);
hw_vec3 hw_grab_point(const hw_state *state, const hw_grab *grab);

/* An event about the grab and what it holds. */
hw_event hw_grab_event(const hw_state *state, const hw_grab *grab, hw_event_type type);

static inline hw_object hw_grab_object(const hw_state *state, const hw_grab *grab) {
    return hw_object_of(HW_OBJECT_GRAB, (size_t)(grab - state->grabs.slots), grab->generation,
                        grab->name);
}

/* The spring that a def asks for, with what it leaves open chosen for what is held. */
hw_spring hw_grab_spring(const hw_state *state, const hw_grab_def *def, const hw_rope *rope,
                         const hw_body *body);

/* Adds a hand's pull for this tick, in which it goes to `hand`. */
void hw_drag_body(const hw_settings *settings, hw_drag *drag, hw_body *body, hw_vec3 hand);

/* How far the hand must be from a body that it cannot move, to pull with all its force. */
double hw_drag_full_stretch(const hw_settings *settings, const hw_drag *drag, const hw_body *body);

/* A hand that is too weak to break its rope by a straight pull takes care not to otherwise. */
bool hw_hand_is_careful(const hw_rope *rope, const hw_spring *spring);
double hw_careful_speed(const hw_state *state, const hw_rope *rope);

#endif
