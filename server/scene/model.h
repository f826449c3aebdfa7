/* What a loaded scene holds. Each part keeps its value, so that a later refusal has a place. */
#ifndef HAWSER_SCENE_MODEL_H
#define HAWSER_SCENE_MODEL_H

#include "scene/value.h"

#include <hawser/command.h>

typedef struct hw_scene_repeat {
    uint32_t count; /* 0 is one copy, with no number after its name */
    hw_vec3 step;
} hw_scene_repeat;

/* What ropes and colliders have in common. Each starts with it. */
typedef struct hw_scene_entry {
    hw_value value;
    const char *noun; /* "rope" or "collider" */
    const char *name; /* in the document, or NULL */
    hw_scene_repeat repeat;
} hw_scene_entry;

/* Until a world is built, an end's collider id holds the index of an entry and of a copy. */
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

/* One entry of the script. */
typedef struct hw_scene_cue {
    hw_value value; /* the map below the command's key */
    double at;      /* s */
    uint32_t order; /* in the text */
    const char *rope, *collider;
    hw_command command; /* lacks their ids */
} hw_scene_cue;

struct hw_scene {
    hw_document document;
    hw_world_def settings;
    hw_scene_collider *colliders;
    hw_scene_rope *ropes;
    hw_scene_cue *cues; /* by time, then by order */
    uint32_t collider_count, rope_count, cue_count;
};

/* Applies every cue in order with no step between, which spoils the world. */
hw_status hw_scene_rehearse(const hw_scene *scene, hw_world *world, hw_error *error);

#endif
