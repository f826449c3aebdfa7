/* Commands: the one door through which a world changes.
 *
 * A command applies whole or not at all, and hw_world_error() says why not. */
#ifndef HAWSER_COMMAND_H
#define HAWSER_COMMAND_H

#include <hawser/collider.h>
#include <hawser/rope.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_TICK_NOW UINT64_MAX
#define HW_MAX_OBSERVERS 8

typedef enum hw_command_type {
    HW_COMMAND_CREATE_ROPE = 1,
    HW_COMMAND_REMOVE_ROPE = 2,
    HW_COMMAND_MOVE_PIN = 3,
    HW_COMMAND_SET_WIND = 4,
    HW_COMMAND_CREATE_COLLIDER = 5,
    HW_COMMAND_REMOVE_COLLIDER = 6,
    HW_COMMAND_MOVE_COLLIDER = 7
} hw_command_type;

typedef enum hw_place { HW_PLACE_START = 0, HW_PLACE_END = 1, HW_PLACE_ALONG = 2 } hw_place;

typedef struct hw_remove_rope {
    hw_rope_id rope;
} hw_remove_rope;

/* Moves a pin in a straight line at constant speed, replacing any move under way. */
typedef struct hw_move_pin {
    hw_rope_id rope;
    hw_place place;
    double distance; /* for HW_PLACE_ALONG: m of rope from the start, to within a link */
    hw_vec3 to;
    double over; /* s, rounded to ticks: at least one, and enough to stay within HW_MAX_SPEED */
} hw_move_pin;

typedef struct hw_remove_collider {
    hw_collider_id collider;
} hw_remove_collider;

/* Moves a collider in a straight line, turns it steadily about its centre, or both. Each replaces
 * only the move, or only the turn, that is under way. */
typedef struct hw_move_collider {
    hw_collider_id collider;
    bool moves, turns;
    hw_vec3 to;
    hw_vec3 turn; /* degrees about the world's axes, as one rotation vector; it may be many turns */
    hw_quat rotation; /* or, if this is not all zero, the rotation to reach by the shorter way */
    double over;      /* as in hw_move_pin */
} hw_move_collider;

typedef struct hw_command {
    uint32_t size;
    hw_command_type type;
    uint64_t tick; /* the world's tick, or HW_TICK_NOW; any other is refused */
    union {
        hw_rope_def create_rope;
        hw_remove_rope remove_rope;
        hw_move_pin move_pin;
        hw_wind set_wind;
        hw_collider_def create_collider;
        hw_remove_collider remove_collider;
        hw_move_collider move_collider;
    } as;
} hw_command;

void hw_command_init(hw_command *command, size_t size, hw_command_type type);

static inline hw_command hw_command_default(hw_command_type type) {
    hw_command command;
    hw_command_init(&command, sizeof command, type);
    return command;
}

/* `created` may be NULL. It gets the new rope's id, or a zero id if the command makes none. */
hw_status hw_world_apply(hw_world *world, const hw_command *command, hw_rope_id *created);

typedef struct hw_created {
    hw_rope_id rope;
    hw_collider_id collider;
    uint64_t reserved[4];
} hw_created;

/* What the last command made, of any kind; the other ids are zero. An observer may ask too. */
hw_created hw_world_created(const hw_world *world);

/* Shorthands that build a command and apply it now. */
hw_status hw_rope_create(hw_world *world, const hw_rope_def *def, hw_rope_id *rope);
hw_status hw_rope_remove(hw_world *world, hw_rope_id rope);
hw_status hw_pin_move(hw_world *world, hw_rope_id rope, hw_place end, hw_vec3 to, double over);
hw_status hw_wind_set(hw_world *world, hw_wind wind);
hw_status hw_collider_create(hw_world *world, const hw_collider_def *def, hw_collider_id *collider);
hw_status hw_collider_remove(hw_world *world, hw_collider_id collider);
hw_status hw_collider_move(hw_world *world, hw_collider_id collider, hw_vec3 to, double over);
hw_status hw_collider_turn(hw_world *world, hw_collider_id collider, hw_vec3 degrees, double over);

/* Called after each command that applied, with its tick filled in. It must not change the world. */
typedef void (*hw_observer)(void *user, const hw_command *command);

hw_status hw_world_add_observer(hw_world *world, hw_observer observer, void *user);
void hw_world_remove_observer(hw_world *world, hw_observer observer, void *user);

/* The word that scenes use, such as "move_pin"; NULL for an unknown type. */
const char *hw_command_name(hw_command_type type);

/* Encodes as the Command message of command.proto; equal commands give equal bytes. Returns the
 * size, and the bytes are whole only if that is at most `capacity`. Returns 0 for an unknown type.
 */
size_t hw_command_encode(const hw_command *command, uint8_t *bytes, size_t capacity);

/* Decodes without judging the values. The command owns its name and arrays: free it with
 * hw_command_free() and the same allocator. `allocator` and `error` may be NULL. */
hw_status hw_command_decode(const uint8_t *bytes, size_t size, const hw_allocator *allocator,
                            hw_command **command, hw_error *error);
void hw_command_free(hw_command *command, const hw_allocator *allocator);

/* Decodes and applies. Only a command with a name or arrays allocates to be decoded. */
hw_status hw_world_apply_encoded(hw_world *world, const uint8_t *bytes, size_t size,
                                 hw_rope_id *created);

#ifdef __cplusplus
}
#endif
#endif
