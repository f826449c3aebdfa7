/* Commands: the one door through which a world changes.
 *
 * A command applies whole or not at all, and hw_world_error() says why not. */
#ifndef HAWSER_COMMAND_H
#define HAWSER_COMMAND_H

#include <hawser/body.h>
#include <hawser/catenary.h>
#include <hawser/collider.h>
#include <hawser/edit.h>
#include <hawser/follower.h>
#include <hawser/net.h>
#include <hawser/rigging.h>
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
    HW_COMMAND_MOVE_COLLIDER = 7,
    HW_COMMAND_CREATE_BODY = 8,
    HW_COMMAND_REMOVE_BODY = 9,
    HW_COMMAND_PUSH_BODY = 10,
    HW_COMMAND_PLACE_BODY = 11,
    HW_COMMAND_REPORT_BODY = 12,
    HW_COMMAND_CREATE_PULLEY = 13,
    HW_COMMAND_REMOVE_PULLEY = 14,
    HW_COMMAND_CUT = 16,
    HW_COMMAND_REMOVE_STRETCH = 17,
    HW_COMMAND_JOIN = 18,
    HW_COMMAND_TIE = 19,
    HW_COMMAND_UNTIE = 20,
    HW_COMMAND_BURN = 21,
    HW_COMMAND_SET_ROPE = 22,
    HW_COMMAND_PAUSE = 23,
    HW_COMMAND_TELEPORT = 24,
    HW_COMMAND_IMPULSE = 25,
    HW_COMMAND_EXPLODE = 26,
    HW_COMMAND_REEL = 32,
    HW_COMMAND_BRAKE = 33,
    HW_COMMAND_LOCK_WINCH = 34,
    HW_COMMAND_SET_DRUM = 35,
    HW_COMMAND_GRAB = 36,
    HW_COMMAND_MOVE_GRAB = 37,
    HW_COMMAND_SLIDE_GRAB = 38,
    HW_COMMAND_RELEASE_GRAB = 39,
    HW_COMMAND_CREATE_FOLLOWER = 44,
    HW_COMMAND_REMOVE_FOLLOWER = 45,
    HW_COMMAND_MOVE_FOLLOWER = 46,
    HW_COMMAND_SET_CONTACT_EVENTS = 47,
    HW_COMMAND_SIMULATE = 50,
    HW_COMMAND_CREATE_NET = 51,
    HW_COMMAND_REMOVE_NET = 52,
} hw_command_type;

typedef struct hw_remove_rope {
    hw_rope_id rope;
    uint64_t reserved[2];
} hw_remove_rope;

/* Moves a pin in a straight line at constant speed, replacing any move under way. */
typedef struct hw_move_pin {
    hw_rope_id rope;
    hw_place place;
    double distance; /* for HW_PLACE_ALONG: m of rope from the start, to within a link */
    hw_vec3 to;
    double over; /* s, rounded to ticks: at least one, and enough to stay within HW_MAX_SPEED */
    uint64_t reserved[2];
} hw_move_pin;

typedef struct hw_remove_collider {
    hw_collider_id collider;
    uint64_t reserved[2];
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
    uint64_t reserved[4];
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
        hw_body_def create_body;
        hw_remove_body remove_body;
        hw_push_body push_body;
        hw_place_body place_body;
        hw_report_body report_body;
        hw_pulley_def create_pulley;
        hw_remove_pulley remove_pulley;
        hw_cut cut;
        hw_remove_stretch remove_stretch;
        hw_join join;
        hw_tie tie;
        hw_untie untie;
        hw_burn burn;
        hw_set_rope set_rope;
        hw_pause pause;
        hw_teleport teleport;
        hw_impulse impulse;
        hw_explode explode;
        hw_reel reel;
        hw_brake brake;
        hw_lock_winch lock_winch;
        hw_set_drum set_drum;
        hw_grab_def grab;
        hw_move_grab move_grab;
        hw_slide_grab slide_grab;
        hw_release_grab release_grab;
        hw_follower_def create_follower;
        hw_remove_follower remove_follower;
        hw_move_follower move_follower;
        hw_set_contact_events set_contact_events;
        hw_simulate simulate;
        hw_net_def create_net;
        hw_remove_net remove_net;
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
    hw_body_id body;
    hw_pulley_id pulley;
    hw_grab_id grab;
    hw_follower_id follower;
    hw_net_id net;
    uint64_t reserved[3];
} hw_created;

/* What the last command made, of any kind; the other ids are zero. A net's own ropes and knots are
 * left out. An observer may ask too. */
hw_created hw_world_created(const hw_world *world);

/* Shorthands that build a command and apply it now. Here and in the other headers, a pointer that
 * gets a new id may be NULL. */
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

/* Its name in command.proto, such as "move_pin"; NULL for an unknown type. */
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
