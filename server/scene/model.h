/* What a loaded scene holds. Each part keeps its value, so that a later refusal has a place. */
#ifndef HAWSER_SCENE_MODEL_H
#define HAWSER_SCENE_MODEL_H

#include "scene/value.h"

#include <hawser/command.h>

typedef struct hw_scene_repeat {
    uint32_t count; /* 0 is one rope, with no number after its name */
    hw_vec3 step;
} hw_scene_repeat;

typedef struct hw_scene_rope {
    hw_value value;
    hw_rope_def def; /* owns its arrays; its name is in the document, or NULL */
    hw_scene_repeat repeat;
} hw_scene_rope;

/* One entry of the script. */
typedef struct hw_scene_cue {
    hw_value value; /* the map below the command's key */
    double at;      /* s */
    uint32_t order; /* in the text */
    const char *rope;
    hw_command command; /* lacks the rope's id */
} hw_scene_cue;

struct hw_scene {
    hw_document document;
    hw_world_def settings;
    hw_scene_rope *ropes;
    hw_scene_cue *cues; /* by time, then by order */
    uint32_t rope_count, cue_count;
};

static inline uint32_t hw_scene_rope_copies(const hw_scene_rope *rope) {
    return rope->repeat.count > 0 ? rope->repeat.count : 1;
}

/* False if the name of that copy is too long. */
bool hw_scene_rope_name(const hw_scene_rope *rope, uint32_t copy, char name[HW_MAX_NAME + 1]);

/* Applies every cue in order with no step between, which spoils the world. */
hw_status hw_scene_rehearse(const hw_scene *scene, hw_world *world, hw_error *error);

#endif
