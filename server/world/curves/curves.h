/* Ropes in catenary mode, or "curves".
 *
 * A curve has a rope's slot, name and holds, but no cells, and its `links` is 0. So whatever steps
 * or edits particles passes it by, and hw_state_rope() does not find it. Its holds are pins and
 * ties, with no gears; `particle` is the sample that each lies at.
 *
 * A curve is restless while it is tied to a body, or has changed since the last tick. The others
 * are never visited: their hashes are summed in `digest`. */
#ifndef HAWSER_WORLD_CURVES_H
#define HAWSER_WORLD_CURVES_H

#include "world/layout/layout.h"
#include "world/span.h"
#include "world/world.h"

#define HW_EACH_RESTLESS(index, state)                                                             \
    for (uint32_t(index) = 0;                                                                      \
         ((index) = hw_marks_next(&(state)->curves.restless, index)) != HW_NO_MARK; (index)++)

/* NULL for a stale id, or a simulated rope's. */
hw_rope *hw_state_curve(const hw_state *state, hw_rope_id id);

/* Must be called whenever a rope that may be a curve, or one of its holds, changes. */
void hw_curve_disturb(hw_state *state, const hw_rope *rope);

/* Enters a slot that has just become a curve, or that is about to be one no more. */
void hw_curve_enlist(hw_state *state, hw_rope *rope, bool is_curve);

/* Moves the pins. After the colliders' turn. */
void hw_curves_begin_tick(hw_state *state);
void hw_curves_end_tick(hw_world *world);

bool hw_curve_is_at_rest(const hw_state *state, const hw_rope *rope);

/* The record that it would have as a simulated rope, and back. */
hw_rope hw_record_simulated(hw_rope record);
hw_rope hw_record_curved(hw_rope record);

/* curve_shape.c */

hw_vec3 hw_curve_hold_place(const hw_state *state, const hw_hold *hold);

/* A section runs through pulleys from one fast hold to the next. NULL after the last hold. */
hw_hold *hw_section_end(const hw_state *state, const hw_hold *first);
bool hw_section_pulls(const hw_state *state, const hw_hold *first);

#define HW_EACH_SECTION(first, state, rope)                                                        \
    for (hw_hold * (first) = hw_state_hold(state, (rope)->first_hold); (first)->next != 0;         \
         (first) = hw_section_end(state, first))

/* Runs the rope through its pulleys until it balances, and gives each hold its sample. */
void hw_curve_reshape(const hw_state *state, const hw_rope *rope);

#define HW_EACH_SPAN(hold, state, rope)                                                            \
    for (const hw_hold *(hold) = hw_state_hold(state, (rope)->first_hold); (hold)->next != 0;      \
         (hold) = hw_state_hold(state, (hold)->next))

/* From one hold to the next. */
typedef struct hw_curve_span {
    hw_span plane;
    hw_hanging_curve curve;
    hw_vec3 end;
    uint32_t links;
} hw_curve_span;

hw_curve_span hw_curve_span_from(const hw_state *state, const hw_hold *hold);
hw_vec3 hw_curve_span_point(const hw_curve_span *span, uint32_t sample);

/* curve_forces.c */

/* EA in N, which is finite for a rigid rope too; and the tension at which it yields. `mass` is all
 * that could come to hang from it. */
double hw_curve_stiffness(const hw_settings *settings, const hw_rope *rope, double mass);
double hw_curve_yield_tension(const hw_settings *settings, const hw_rope *rope, double mass);

/* The forces of the span that starts at a hold, on that one and on the next. */
void hw_curve_span_forces(const hw_state *state, const hw_hold *hold, hw_vec3 forces[2]);

/* curve_readout.c: each does as its namesake in hawser/rope.h. */
void hw_curve_describe(const hw_state *state, const hw_rope *rope, hw_rope_info *info);
uint32_t hw_curve_vectors(const hw_state *state, const hw_rope *rope, bool are_velocities,
                          hw_vec3 *out, uint32_t capacity);
uint32_t hw_curve_link_values(const hw_state *state, const hw_rope *rope, bool are_tensions,
                              double *out, uint32_t capacity);
double hw_curve_length(const hw_state *state, const hw_rope *rope);
/* Of a point of a span, as if it were straight. */
hw_vec3 hw_curve_velocity(const hw_state *state, const hw_hold *hold, double share);

/* curve_check.c */
hw_status hw_check_curve_def(const hw_state *state, const hw_rope_def *def, hw_error *error);
/* Takes a record in its simulated form. */
hw_status hw_check_curve(const hw_rope *record, hw_error *error);
hw_status hw_check_curve_point(const hw_state *state, const hw_end *point, const char *name,
                               bool is_inner, hw_error *error);
/* Whether a stored curve's holds are sound, and leave room for this many links. */
bool hw_curve_holds_fit(const hw_state *state, const hw_rope *rope, uint32_t links);

/* curve_commands.c */
hw_status hw_curve_add(hw_world *world, hw_rope record, const hw_layout *layout);

/* Hangs it anew, and wakes its bodies and what rests on the colliders that it carries. */
void hw_curve_note_change(hw_world *world, const hw_rope *rope);

/* Carries out any command by `carry_out`, once it has made simulated ropes of the curves that the
 * command needs to be so. They are curves again if it is refused. */
hw_status hw_curves_apply(hw_world *world, const hw_command *command,
                          hw_status (*carry_out)(hw_world *, const hw_command *));

/* curve_simulate.c */
typedef struct hw_former_curve {
    struct hw_former_curve *earlier;
    hw_rope record;
    uint32_t index;
    struct {
        double pull;
        uint32_t still_ticks; /* of its body */
    } holds[];
} hw_former_curve;

/* Makes it a simulated rope, and adds what it was to a list. */
hw_status hw_curve_simulate(hw_world *world, uint32_t index, hw_former_curve **list);
/* Frees the list. To `undo` takes back all but the events; the ropes must be unchanged. */
void hw_former_curves_release(hw_world *world, hw_former_curve *list, bool undo);

#endif
