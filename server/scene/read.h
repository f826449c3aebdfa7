/* Reading values into C structs, from tables of the keys that each map takes. */
#ifndef HAWSER_SCENE_READ_H
#define HAWSER_SCENE_READ_H

#include "scene/model.h"

typedef struct hw_reading {
    hw_scene *scene;
    hw_error *error;
    hw_scene_files files;
    hw_solver solver;            /* of the rope in hand, for refusals that name it */
    hw_scene_collider *collider; /* in hand */
    uint64_t collider_total, triangle_total, vertex_total;
} hw_reading;

typedef hw_status hw_reader(hw_reading *reading, const hw_value *value, void *target);

typedef struct hw_key {
    const char *name; /* NULL ends a table */
    hw_reader *read;
    size_t offset; /* of the reader's target in the map's */
    bool required;
} hw_key;

/* Refuses unknown and repeated keys, then reads in the table's order. Null is an empty map. */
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
hw_reader hw_read_wind;
hw_reader hw_read_repeat;
hw_reader hw_read_size;          /* double, above 0 */
hw_reader hw_read_sizes;         /* hw_vec3 */
hw_reader hw_read_angles;        /* hw_vec3, in degrees */
hw_reader hw_read_orientation;   /* hw_quat */
hw_reader hw_read_layers;        /* uint32_t, with a bit for each */
hw_reader hw_read_collider_name; /* hw_collider_id, holding the index of an entry and of a copy */

/* Refuses a second shape for the collider in hand. */
hw_status hw_begin_shape(hw_reading *reading, const hw_value *value, hw_shape_kind kind);

/* Their target is the hw_scene_collider. */
hw_reader hw_read_mesh;
hw_reader hw_read_mesh_scale;
hw_reader hw_read_height_field;

/* For a key of the format whose feature does not exist yet. */
hw_reader hw_read_unsupported;

/* The sections, whose target is the hw_scene. */
hw_reader hw_read_world;
hw_reader hw_read_colliders;
hw_reader hw_read_ropes;
hw_reader hw_read_script;

#endif
