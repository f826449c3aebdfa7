/* Changing ropes while they move: cuts, joins, ties, fire, properties, teleports and blows.
 *
 * A distance is metres of rope from its start. A `name` is for the piece that a command makes
 * beyond a cut; NULL gives the first that is free of NAME~1, NAME~2 and so on. docs/editing.md has
 * the rules in full. */
#ifndef HAWSER_EDIT_H
#define HAWSER_EDIT_H

#include <hawser/rope.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The piece at the start keeps the name and the id. */
typedef struct hw_cut {
    hw_rope_id rope;
    double distance;
    const char *name;
    uint64_t reserved[2];
} hw_cut;

/* What is left at the start, or else at the end, keeps the name and the id. */
typedef struct hw_remove_stretch {
    hw_rope_id rope;
    double from, to;
    const char *name;
    uint64_t reserved[2];
} hw_remove_stretch;

/* `other` becomes part of `rope`, which keeps its name, its id and its direction. */
typedef struct hw_join {
    hw_rope_id rope, other;
    hw_place end, other_end;
    double reach; /* m that the ends may be apart; 0 means 0.5, or a link if that is longer */
    uint64_t reserved[2];
} hw_join;

/* Fastens a point of a rope to whatever an hw_end can name. A free one hangs its mass there. */
typedef struct hw_tie {
    hw_rope_id rope;
    hw_place place;
    bool in_place; /* ties it where it is now, whatever `to.position` says */
    double distance;
    hw_end to;
    double reach; /* m that the point may be drawn to get there; 0 as in hw_join */
    uint64_t reserved[2];
} hw_tie;

/* Lets go of what is fastened at an end, or nearest to a distance and within a link of it. */
typedef struct hw_untie {
    hw_rope_id rope;
    hw_place place;
    double distance;
    uint64_t reserved[2];
} hw_untie;

/* Lights an end. Lit along its length, a rope parts there and burns both ways. */
typedef struct hw_burn {
    hw_rope_id rope;
    hw_place place;
    double distance;
    double speed; /* m/s; 0 puts out the fire at an end */
    const char *name;
    uint64_t reserved[2];
} hw_burn;

typedef enum hw_rope_property {
    HW_SET_LINKS = 1 << 0,
    HW_SET_LINEAR_DENSITY = 1 << 1,
    HW_SET_RADIUS = 1 << 2,
    HW_SET_DRAG = 1 << 3,
    HW_SET_FRICTION = 1 << 4,
    HW_SET_STIFFNESS = 1 << 5,
    HW_SET_MAX_TENSION = 1 << 6,
    HW_SET_BREAK_FORCE = 1 << 7,
    HW_SET_GRAVITY_SCALE = 1 << 8,
    HW_SET_DRAG_COEFFICIENT = 1 << 9,
    HW_SET_SOLVER = 1 << 10,
    HW_SET_PASSES = 1 << 11,
    HW_SET_BENDING = 1 << 12,
    HW_SET_COLLISION = 1 << 13,
    HW_SET_LAYERS = 1 << 14,
    HW_SET_MASK = 1 << 15,
    HW_SET_CONTACT_DAMPING = 1 << 16,
    HW_SET_TOUCHES_ROPES = 1 << 17,
    HW_SET_TOUCHES_ITSELF = 1 << 18,
    HW_SET_PULL_THRESHOLD = 1 << 19
} hw_rope_property;

/* Each value means what it does in hw_rope_def. */
typedef struct hw_set_rope {
    hw_rope_id rope;
    uint32_t changes; /* the sum of the hw_rope_property of each value to take */
    uint32_t links;
    double linear_density, radius, drag, friction, stiffness, max_tension, break_force;
    double gravity_scale, drag_coefficient;
    hw_solver solver;
    uint32_t passes;
    hw_bending bending;
    hw_collision collision;
    uint32_t layers, mask;
    bool touches_ropes, touches_itself;
    double contact_damping, pull_threshold;
    uint64_t reserved[7];
} hw_set_rope;

/* A paused rope keeps its shape and its velocities, touches nothing, and neither burns nor breaks.
 */
typedef struct hw_pause {
    hw_rope_id rope;
    bool paused;
    uint64_t reserved[2];
} hw_pause;

/* Puts an anchor somewhere else at once. Give one of `rope` (for a pin), `collider` and `body`.
 * What hangs from it alone goes along; a rope that is also held elsewhere is laid out anew. */
typedef struct hw_teleport {
    hw_rope_id rope;
    hw_place place;
    bool whole; /* the other pins of all that is tied to it go along too */
    double distance;
    hw_collider_id collider;
    hw_body_id body;
    hw_vec3 to;
    hw_vec3 turn; /* degrees about the anchor, as one rotation vector; velocities turn too */
    uint64_t reserved[4];
} hw_teleport;

/* A blow to a point of a rope or of a body. Give one of the two. */
typedef struct hw_impulse {
    hw_rope_id rope;
    hw_place place;
    double distance;
    double spread; /* m of rope to either side that share it */
    hw_body_id body;
    hw_vec3 offset;  /* along the body's axes, from its position; all zero is its centre of mass */
    hw_vec3 impulse; /* N s */
    uint64_t reserved[4];
} hw_impulse;

/* Throws ropes and bodies away from a point. Both strengths fall evenly to nothing at `radius`. */
typedef struct hw_explode {
    hw_vec3 centre;
    double radius;
    double impulse;  /* N s on each m^2 that faces the centre */
    double speed;    /* m/s, whatever the mass */
    uint32_t spared; /* the layers that it leaves alone */
    uint64_t reserved[4];
} hw_explode;

/* Shorthands that build a command and apply it now. `piece` may be NULL; it gets the id of the
 * rope beyond the cut, or a zero id if there is none. */
hw_status hw_rope_cut(hw_world *world, hw_rope_id rope, double distance, hw_rope_id *piece);
hw_status hw_rope_remove_stretch(hw_world *world, hw_rope_id rope, double from, double to,
                                 hw_rope_id *piece);
hw_status hw_rope_join(hw_world *world, hw_join join);
hw_status hw_rope_tie(hw_world *world, hw_tie tie);
hw_status hw_rope_untie(hw_world *world, hw_untie untie);
hw_status hw_rope_burn(hw_world *world, hw_burn burn);
hw_status hw_rope_set(hw_world *world, hw_set_rope set);
hw_status hw_rope_pause(hw_world *world, hw_rope_id rope, bool paused);
hw_status hw_world_teleport(hw_world *world, hw_teleport teleport);
hw_status hw_world_impulse(hw_world *world, hw_impulse impulse);
hw_status hw_world_explode(hw_world *world, hw_explode explode);

#ifdef __cplusplus
}
#endif
#endif
