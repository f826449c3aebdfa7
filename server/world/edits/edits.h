/* Carries out the commands of hawser/edit.h, and what those share. */
#ifndef HAWSER_WORLD_EDITS_H
#define HAWSER_WORLD_EDITS_H

#include "world/edits/draft.h"

/* Refuses a command of any other type. */
hw_status hw_edit_apply(hw_world *world, const hw_command *command);

/* Each is given the draft of the rope that its command names. */
hw_status hw_edit_cut(hw_draft *draft, const hw_cut *cut);
hw_status hw_edit_remove_stretch(hw_draft *draft, const hw_remove_stretch *stretch);
hw_status hw_edit_burn(hw_draft *draft, const hw_burn *burn);
hw_status hw_edit_join(hw_draft *draft, const hw_join *join);
hw_status hw_edit_tie(hw_draft *draft, const hw_tie *tie);
hw_status hw_edit_untie(hw_draft *draft, const hw_untie *untie);
hw_status hw_edit_set(hw_draft *draft, const hw_set_rope *set);
hw_status hw_edit_strike(hw_draft *draft, const hw_impulse *blow);

hw_status hw_edit_strike_body(hw_world *world, const hw_impulse *blow);
hw_status hw_edit_explode(hw_world *world, const hw_explode *blast);
hw_status hw_edit_teleport(hw_world *world, const hw_teleport *teleport);

/* Burns and breaks the ropes that can, and frees those that have run out of a pulley. */
void hw_ropes_wear(hw_world *world);

/* Counts a tick under this tension towards its breaking. False once it must part. */
bool hw_rope_bears(const hw_settings *settings, hw_rope *rope, double tension);

/* Gives a simulated rope's record the command's properties, and judges it. */
hw_status hw_edit_change_record(hw_world *world, hw_rope *record, const hw_set_rope *set);

/* Judges what a tie fastens a point at this place to, and completes it. */
hw_status hw_edit_tie_anchor(hw_world *world, const hw_tie *tie, hw_vec3 place, hw_end *to);

/* Refuses a tie's anchor that is out of the point's plane or reach, and puts it in that plane. */
hw_status hw_edit_check_way(const hw_draft *draft, hw_vec3 here, hw_vec3 *there, double reach);

/* Parts a rope as a cut does, and commits it. The event's type and force are the caller's. */
hw_status hw_edit_part(hw_draft *draft, double distance, hw_event event);

/* Lets go of all that holds it, and removes it with this event. */
hw_status hw_edit_consume(hw_draft *draft, hw_event_type type);

/* Release the draft whatever the result. `field` is the member that holds the id. */
hw_status hw_edit_read(hw_world *world, hw_rope_id id, const char *field, hw_draft *draft);

/* Judges a command's point, and turns it into a distance. */
hw_status hw_edit_distance(const hw_draft *draft, hw_place place, const char *field,
                           double *distance);

/* The row with a hold or a load at a command's point, or within a link of its distance. */
hw_status hw_edit_fastened_row(const hw_draft *draft, hw_place place, double distance,
                               uint32_t *row);

/* Refuses a gap in metres that is beyond a command's `reach`. `what` starts the message. */
hw_status hw_edit_check_gap(const hw_draft *draft, double gap, double reach, const char *what);

/* An event at a row of a draft that has been committed. */
hw_event hw_edit_event(const hw_draft *draft, hw_event_type type, uint32_t row);

#endif
