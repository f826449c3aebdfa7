/* What a loaded scene holds. Each part keeps its value, so that a later refusal has a place. */
#ifndef HAWSER_SCENE_MODEL_H
#define HAWSER_SCENE_MODEL_H

#include "scene/name_index.h"
#include "scene/value.h"

#include <hawser/command.h>

typedef struct hw_scene_repeat {
    uint32_t count; /* 0 is one copy, with no number after its name */
    hw_vec3 step;
} hw_scene_repeat;

/* What the entries of every section have in common. Each starts with it. */
typedef struct hw_scene_entry {
    hw_value value;
    const char *noun; /* such as "rope" */
    const char *name; /* in the document, or NULL */
    hw_scene_repeat repeat;
    bool waits; /* for the script to create it */
} hw_scene_entry;

/* Until a world is built, the ids in its points are as points.h says. */
typedef struct hw_scene_rope {
    hw_scene_entry entry;
    hw_rope_def def; /* owns its arrays */
} hw_scene_rope;

typedef struct hw_scene_collider {
    hw_scene_entry entry;
    hw_value shape;
    hw_collider_def def; /* owns its arrays */
    hw_quat upright;     /* takes y to a plane's normal or a capsule's axis, before `rotation` */
} hw_scene_collider;

/* A body or a knot. */
typedef struct hw_scene_body {
    hw_scene_entry entry;
    hw_value shape;
    hw_body_def def; /* owns its parts */
} hw_scene_body;

typedef struct hw_scene_pulley {
    hw_scene_entry entry;
    hw_pulley_def def;
} hw_scene_pulley;

typedef struct hw_scene_follower {
    hw_scene_entry entry; /* the x of its step is how far along each copy goes */
    const char *rope;
    hw_follower_def def;
} hw_scene_follower;

typedef struct hw_scene_net {
    hw_scene_entry entry;
    hw_net_def def; /* owns its pins */
} hw_scene_net;

/* One entry of the script. */
typedef struct hw_scene_cue {
    hw_value value; /* the map below the command's key */
    double at;      /* s */
    uint32_t order; /* in the text */
    const char *rope, *collider;
    const char *body, *pulley; /* a knot counts as a body */
    const char *grab;
    const char *follower;
    const char *net;
    const char *other; /* the second rope of a join */
    const hw_scene_entry *created;
    uint32_t copy;      /* of that */
    hw_command command; /* lacks their ids */
} hw_scene_cue;

/* What players may do one thing to: everything, or what has one of the names. */
typedef struct hw_scene_permit {
    bool is_general;
    const char **names;
    uint32_t count;
} hw_scene_permit;

typedef struct hw_scene_players {
    bool are_given;
    hw_player_limits limits;
    hw_scene_permit permits[HW_PLAYER_PUSH + 1];
} hw_scene_players;

struct hw_scene {
    hw_document document;
    hw_name_index names; /* of entries, and of the pieces that the script names */
    hw_scene_players players;
    hw_world_def settings;
    hw_scene_collider *colliders;
    hw_scene_body *bodies, *knots;
    hw_scene_pulley *pulleys;
    uint32_t body_count, knot_count, pulley_count;
    hw_scene_follower *followers;
    uint32_t follower_count;
    hw_scene_net *nets;
    uint32_t net_count;
    hw_scene_rope *ropes;
    hw_scene_cue *cues; /* by time, then by order */
    uint32_t collider_count, rope_count, cue_count;
    uint32_t first_running_cue; /* before which no winch or sliding grab can have moved */
};

/* Applies every cue in order with no step between, which spoils the world. */
hw_status hw_scene_rehearse(const hw_scene *scene, hw_world *world, hw_error *error);

#endif
