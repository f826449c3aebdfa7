/* What a teleport moves, and where to. */
#ifndef HAWSER_WORLD_JUMP_H
#define HAWSER_WORLD_JUMP_H

#include "world/edits/convoy.h"
#include "world/edits/draft.h"

typedef struct hw_jump {
    hw_world *world;
    hw_convoy convoy;
    hw_object anchor;
    hw_vec3 from, to;
    bool turns;
    hw_rotation rotation;
    hw_quat turn;     /* the same */
    hw_draft *drafts; /* one for each of the convoy's ropes */
} hw_jump;

/* Judges the command, and finds its anchor and its way. `world` must be set. */
hw_status hw_jump_aim(hw_jump *jump, const hw_teleport *teleport);

#endif
