/* Winches and grabs: commanding them, and reading them back. docs/rigging.md has the rules. */
#ifndef HAWSER_RIGGING_H
#define HAWSER_RIGGING_H

#include <hawser/rope.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_MAX_GRABS 10000

/* Any end of a rope that is on a pin, a collider or a body can be a winch. The first of these
 * commands makes it one, with a drum that never runs out. `end` is HW_PLACE_START or HW_PLACE_END.
 */

typedef struct hw_reel {
    hw_rope_id rope;
    hw_place end;
    double speed;        /* m/s; positive pays out, and 0 slows to a stop and holds */
    double max_force;    /* N, beyond which the drum stalls or slips; 0 for no limit */
    double acceleration; /* m/s^2; 0 chooses one that does not jerk the load */
    uint64_t reserved[2];
} hw_reel;

typedef struct hw_brake {
    hw_rope_id rope;
    hw_place end;
    double force; /* N; at 0 the drum runs free */
    uint64_t reserved[2];
} hw_brake;

/* Stops the drum dead, as a pawl does. */
typedef struct hw_lock_winch {
    hw_rope_id rope;
    hw_place end;
    uint64_t reserved[2];
} hw_lock_winch;

typedef struct hw_set_drum {
    hw_rope_id rope;
    hw_place end;
    bool endless;
    double length; /* m of rope on it, unless it is endless */
    uint64_t reserved[2];
} hw_set_drum;

typedef struct hw_winch_info {
    uint32_t size;
    hw_winch_mode mode;
    double speed, max_force; /* as last commanded; a brake's force is its `max_force` */
    double rate;             /* m/s at which it paid out in the last tick */
    double force;            /* N of the rope on it, averaged over the last tick */
    double drum;             /* m of rope on it, unless it is endless */
    bool endless;
    bool blocked; /* by an empty drum, by what it has reeled in, or by the limit on links */
} hw_winch_info;

/* HW_NOT_FOUND if that end is no winch. */
hw_status hw_winch_describe_sized(const hw_world *world, hw_rope_id id, hw_place end,
                                  hw_winch_info *info, size_t size);

static inline hw_status hw_winch_describe(const hw_world *world, hw_rope_id rope, hw_place end,
                                          hw_winch_info *info) {
    return hw_winch_describe_sized(world, rope, end, info, sizeof *info);
}

typedef enum hw_grab_kind {
    HW_GRAB_HAND_ON_ROPE = 0,
    HW_GRAB_HAND_ON_BODY = 1, /* or on a knot */
    HW_GRAB_BODY_ON_ROPE = 2
} hw_grab_kind;

/* "hand_on_rope" and so on; NULL for a value beyond the last. */
const char *hw_grab_kind_name(hw_grab_kind kind);

/* Takes hold. With only a rope or only a body, a hand takes that, where it is now. With both, the
 * body takes hold of the rope. Start it from zero: every number that is left at 0 is chosen to suit
 * what is held. */
typedef struct hw_grab_def {
    const char *name; /* unique among grabs, or NULL */
    uint64_t holder; /* the caller's own number for whoever holds it; a server gives the client's */
    hw_rope_id rope;
    hw_place place;
    bool nearest;    /* for a body: takes the nearest point of the rope, whatever `place` says */
    double distance; /* for HW_PLACE_ALONG: m of rope from the start */
    hw_body_id body;
    hw_vec3 offset;   /* along the body's axes, from its position */
    double reach;     /* m beyond which a body's grab is refused; 0 for any distance */
    double max_force; /* N */
    double stiffness; /* N/m */
    double damping;   /* N s/m */
    double max_speed; /* m/s: a hand that is sent faster falls behind, and catches up */
    uint64_t reserved[4];
} hw_grab_def;

/* Moves a hand in a straight line at constant speed, replacing any move under way. */
typedef struct hw_move_grab {
    hw_grab_id grab;
    hw_vec3 to;
    double over; /* s, rounded to ticks: at least one */
    uint64_t reserved[2];
} hw_move_grab;

/* Moves a grab along its rope. */
typedef struct hw_slide_grab {
    hw_grab_id grab;
    bool freely;  /* it goes where it is pulled, against `force` and `friction` */
    double speed; /* or else m/s towards the rope's end; 0 slows to a stop and grips */
    double force; /* N of a free slide's brake; or the most that drives it, with 0 for no limit */
    double friction;     /* adds this share of the load on the grab to a free slide's brake */
    double acceleration; /* as in hw_reel */
    uint64_t reserved[2];
} hw_slide_grab;

/* What was held keeps its velocity. */
typedef struct hw_release_grab {
    hw_grab_id grab;
    uint64_t reserved[2];
} hw_release_grab;

uint32_t hw_grab_count(const hw_world *world);

/* Visits the grabs in order of index: start with a zero id, and go on while it returns true. */
bool hw_grab_next(const hw_world *world, hw_grab_id *grab);

bool hw_grab_find(const hw_world *world, const char *name, hw_grab_id *grab);

typedef struct hw_grab_info {
    uint32_t size;
    hw_grab_kind kind;
    char name[HW_MAX_NAME + 1];
    uint64_t holder;
    hw_rope_id rope; /* as it is now, after any cut or join */
    double distance;
    hw_body_id body;
    hw_vec3 offset;
    hw_vec3 point;  /* what is held, in the world */
    hw_vec3 target; /* where the hand has been sent by now, or the body's point */
    hw_vec3 force;  /* N of what is held on the holder, averaged over the last tick */
    double max_force, stiffness, damping, max_speed;
    double rate;  /* m/s at which it slid towards the rope's end in the last tick */
    bool blocked; /* by the rope's end, or by something else on the rope */
} hw_grab_info;

hw_status hw_grab_describe_sized(const hw_world *world, hw_grab_id id, hw_grab_info *info,
                                 size_t size);

static inline hw_status hw_grab_describe(const hw_world *world, hw_grab_id grab,
                                         hw_grab_info *info) {
    return hw_grab_describe_sized(world, grab, info, sizeof *info);
}

/* Shorthands that build a command and apply it now. */
hw_status hw_grab_create(hw_world *world, hw_grab_def def, hw_grab_id *grab);
hw_status hw_grab_move(hw_world *world, hw_grab_id grab, hw_vec3 to, double over);
hw_status hw_grab_slide(hw_world *world, hw_slide_grab slide);
hw_status hw_grab_release(hw_world *world, hw_grab_id grab);
hw_status hw_winch_reel(hw_world *world, hw_reel reel);
hw_status hw_winch_brake(hw_world *world, hw_brake brake);
hw_status hw_winch_lock(hw_world *world, hw_rope_id rope, hw_place end);
hw_status hw_winch_set_drum(hw_world *world, hw_set_drum drum);

#ifdef __cplusplus
}
#endif
#endif
