/* What a winch and a sliding grab do alike with the rope that runs through their hold. */
#ifndef HAWSER_WORLD_FLOWS_H
#define HAWSER_WORLD_FLOWS_H

#include "world/world.h"

/* In the sense of hw_flow, with a zero for what is left to choose. */
typedef struct hw_drive {
    double speed, max_force, acceleration;
} hw_drive;

hw_status hw_check_drive(const hw_state *state, const hw_rope *rope, hw_drive drive,
                         const char *force_field, hw_error *error);
hw_status hw_check_hold_force(double force, const char *field, hw_error *error);

/* Refuses a rope whose solver cannot do `what`. */
hw_status hw_check_direct(const hw_rope *rope, const char *what, hw_error *error);

/* The hold must have a gear. */
void hw_flow_drive(hw_state *state, hw_hold *hold, hw_drive drive);
void hw_flow_brake(hw_state *state, hw_hold *hold, double force, double friction);
void hw_flow_lock(hw_state *state, hw_hold *hold);

static inline bool hw_flow_is_braking(const hw_flow *flow) {
    return flow->runs && flow->acceleration == HW_UNLIMITED;
}

/* Locks the flows that have slowed to a stop, and tells of those that have just been blocked. */
void hw_flows_end_tick(hw_world *world);

#endif
