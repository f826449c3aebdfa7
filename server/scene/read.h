/* Reading values into C structs, from tables of the keys that each map takes. */
#ifndef HAWSER_SCENE_READ_H
#define HAWSER_SCENE_READ_H

#include "scene/model.h"
#include "scene/totals.h"

/* For each layer, the masks of all the solids that are in it. */
typedef struct hw_layer_table {
    uint32_t masks[32];
} hw_layer_table;

typedef struct hw_reading {
    hw_scene *scene;
    hw_error *error;
    hw_scene_files files;
    hw_solver solver;            /* of the rope in hand, for refusals that name it */
    hw_scene_collider *collider; /* in hand */
    uint64_t totals[HW_TOTAL_COUNT], mesh_bytes;
    hw_layer_table collider_layers, body_layers; /* while the ropes are read */
} hw_reading;

typedef hw_status hw_reader(hw_reading *reading, const hw_value *value, void *target);

typedef struct hw_key {
    const char *name; /* NULL ends a table */
    hw_reader *read;
    size_t offset; /* of the reader's target in the map's */
    bool required;
} hw_key;

/* Refuses unknown and repeated keys, then reads in the table's order. A section may be null. */
hw_status hw_read_map(hw_reading *reading, const hw_value *map, const hw_key *keys, void *target);

/* Allocates zeroed items into the pointer that `items` points to, and reads each. The caller
 * releases them even on failure. Null is an empty list. */
hw_status hw_read_list(hw_reading *reading, const hw_value *list, hw_reader *read, size_t item_size,
                       void *items, uint32_t *count);

/* Takes one of the `words`, which end with NULL, and gives its index. */
hw_status hw_read_word(hw_reading *reading, const hw_value *value, const char *const *words,
                       int *index);

/* Refuses a map that has both keys, or neither. */
hw_status hw_read_one_of(hw_reading *reading, const hw_value *map, const char *first,
                         const char *second);

/* The "positive" readers are for where the API would take 0 as left out. */
hw_reader hw_read_number;         /* double */
hw_reader hw_read_positive;       /* double */
hw_reader hw_read_count;          /* uint32_t */
hw_reader hw_read_positive_count; /* uint32_t */
hw_reader hw_read_seed;           /* uint64_t */
hw_reader hw_read_bool;
hw_reader hw_read_vector;
hw_reader hw_read_triple; /* hw_vec3, with three numbers even in a 2D scene */
hw_reader hw_read_name;   /* const char *, into the document */
hw_reader hw_read_solver;
hw_reader hw_read_collision;
hw_reader hw_read_wind;
hw_reader hw_read_repeat;
hw_reader hw_read_size;          /* double, above 0 */
hw_reader hw_read_sizes;         /* hw_vec3 */
hw_reader hw_read_angles;        /* hw_vec3, in degrees */
hw_reader hw_read_orientation;   /* hw_quat */
hw_reader hw_read_layers;        /* uint32_t, with a bit for each */
hw_reader hw_read_collider_name; /* hw_collider_id, holding the index of an entry and of a copy */

/* The ids that these give are as points.h says. */
hw_reader hw_read_body_name; /* hw_body_id */
hw_reader hw_read_knot_name;
hw_reader hw_read_end;       /* hw_end */
hw_reader hw_read_via_point; /* hw_via */

/* Sets a point's kind from the keys that its map has, and refuses those that do not go together. */
hw_status hw_finish_point(hw_reading *reading, const hw_value *map, hw_end *point);

hw_reader hw_read_place; /* hw_place: start or end */

/* Refuses a second shape for the collider in hand. */
hw_status hw_begin_shape(hw_reading *reading, const hw_value *value, hw_shape_kind kind);

/* Their target is the hw_scene_collider. */
hw_reader hw_read_sphere;
hw_reader hw_read_box;
hw_reader hw_read_capsule;
hw_reader hw_read_mesh;
hw_reader hw_read_mesh_scale;
hw_reader hw_read_height_field;

/* A sphere, a box or a capsule, with keys whose target is an hw_scene_collider. */
hw_status hw_read_part(hw_reading *reading, const hw_value *value, const hw_key *keys,
                       hw_part *part, hw_collider_def *def);

/* Reads a command's keys into its cue, and refuses a second command in one entry of the script. */
hw_status hw_read_command(hw_reading *reading, const hw_value *value, hw_scene_cue *cue,
                          hw_command_type type, const hw_key *keys);

/* Their target is the hw_scene_cue. */
hw_reader hw_read_push;
hw_reader hw_read_place_body;

/* The sections, whose target is the hw_scene. */
hw_reader hw_read_world;
hw_reader hw_read_colliders;
hw_reader hw_read_bodies;
hw_reader hw_read_knots;
hw_reader hw_read_pulleys;
hw_reader hw_read_ropes;
hw_reader hw_read_script;
hw_reader hw_read_players;

#endif
