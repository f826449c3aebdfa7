/* Recording a world, playing and verifying a recording, and finding where two of them part.
 *
 * Bytes go through callbacks: nothing here touches a file, a thread or a clock. Every `error` may
 * be NULL. */
#ifndef HAWSER_RECORDING_H
#define HAWSER_RECORDING_H

#include <hawser/body.h>
#include <hawser/checkpoint.h>
#include <hawser/collider.h>
#include <hawser/rope.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HW_RECORDING_FORMAT 1

/* Recording. */

/* Appends all the bytes, or returns false. */
typedef struct hw_sink {
    bool (*write)(void *user, const uint8_t *bytes, size_t size);
    void *user;
} hw_sink;

typedef struct hw_recorder_def {
    uint32_t size;
    bool every_state;     /* a checkpoint at each tick, for a diff between machines that disagree */
    const char *name;     /* of the world, or NULL; cut to HW_MAX_NAME bytes */
    double chunk_seconds; /* the most that waits in memory, and so that a crash loses */
    double checkpoint_seconds; /* between the places at which play can start */
    double snapshot_rate;      /* Hz */
    hw_sink sink;
    hw_allocator allocator; /* called from each thread that calls the recorder */
} hw_recorder_def;

void hw_recorder_def_init(hw_recorder_def *def, size_t size);

static inline hw_recorder_def hw_recorder_default(void) {
    hw_recorder_def def;
    hw_recorder_def_init(&def, sizeof def);
    return def;
}

typedef struct hw_recorder hw_recorder;

/* Starts to gather the world's commands. Destroy the recorder before the world. */
hw_status hw_recorder_create(hw_world *world, const hw_recorder_def *def, hw_recorder **recorder,
                             hw_error *error);
void hw_recorder_destroy(hw_recorder *recorder);

/* Call once for each tick: when the world is built, and after each step. Ticks that are left out
 * make a gap, after which the recording goes on from a checkpoint. A tick that is not later than
 * the last is refused. Once a write has failed, every later one fails. */
hw_status hw_recorder_record(hw_recorder *recorder, hw_error *error);

/* Writes what waits, the last state and the end marker. Without it a recording reads as cut off. */
hw_status hw_recorder_finish(hw_recorder *recorder, hw_error *error);

/* The same two calls in halves, to keep coding, compression and the sink off the world's thread.
 * That thread fills a capture; any one other thread writes the captures in the same order, after
 * which each can be filled again. */
typedef struct hw_capture hw_capture;

hw_capture *hw_capture_create(const hw_recorder *recorder); /* NULL when memory runs out */
void hw_capture_destroy(hw_capture *capture);
size_t hw_capture_memory(const hw_capture *capture);

/* Whether writing it reaches the sink, so that it should not be kept waiting. */
bool hw_capture_ends_chunk(const hw_capture *capture);

hw_status hw_recorder_capture(hw_recorder *recorder, hw_capture *capture, hw_error *error);
void hw_recorder_capture_end(hw_recorder *recorder, hw_capture *capture);
hw_status hw_recorder_write(hw_recorder *recorder, const hw_capture *capture, hw_error *error);

/* Playing. */

/* Reads all the bytes asked for, which lie within `size`, or returns false. */
typedef struct hw_source {
    bool (*read)(void *user, uint64_t offset, uint8_t *bytes, size_t size);
    void *user;
    uint64_t size;
} hw_source;

typedef enum hw_notice {
    HW_NOTICE_DESYNC = 1,    /* this machine's world is not the recorded one */
    HW_NOTICE_DAMAGED = 2,   /* play goes on at the next checkpoint */
    HW_NOTICE_CUT_OFF = 3,   /* the recording has no end marker */
    HW_NOTICE_GAP = 4,       /* the recorder left ticks out */
    HW_NOTICE_UNVERIFIED = 5 /* another release made it, so it plays from snapshots */
} hw_notice;

typedef struct hw_replay_def {
    uint32_t size;
    hw_simd simd;
    hw_source source;
    hw_allocator allocator;
    hw_jobs jobs;
    void (*notice)(void *user, hw_notice kind, const char *message); /* may be NULL */
    void *user;
} hw_replay_def;

void hw_replay_def_init(hw_replay_def *def, size_t size);

static inline hw_replay_def hw_replay_default(void) {
    hw_replay_def def;
    hw_replay_def_init(&def, sizeof def);
    return def;
}

typedef struct hw_replay hw_replay;

/* HW_INVALID for bytes of another kind, HW_UNSUPPORTED for a newer format, and HW_DAMAGED if there
 * is not one tick to play. */
hw_status hw_replay_open(const hw_replay_def *def, hw_replay **replay, hw_error *error);
void hw_replay_close(hw_replay *replay);

/* Plays the next tick and checks its hash; HW_NOT_FOUND after the last. A desync or damage is a
 * notice, not a failure: play goes on, and is verified again from the next checkpoint. */
hw_status hw_replay_next(hw_replay *replay, hw_error *error);

/* Makes play go on from the last checkpoint before `tick`, or else from the start. */
hw_status hw_replay_seek(hw_replay *replay, uint64_t tick, hw_error *error);

typedef struct hw_replay_info {
    uint32_t size;
    uint32_t format_version, simulation_version;
    hw_numbers numbers;
    double tick_rate;
    char name[HW_MAX_NAME + 1];
    uint64_t first_tick;
    uint64_t tick, hash;    /* as recorded, for the tick last played */
    uint64_t snapshot_tick; /* whose points are shown while there is no world */
    uint64_t bytes_read;    /* how far into the source play is */

    /* Totals since it was opened. */
    uint64_t ticks_played, ticks_verified, desyncs, damaged_chunks, gaps;
    uint64_t first_desync_tick;
    bool cut_off;
} hw_replay_info;

void hw_replay_describe_sized(const hw_replay *replay, hw_replay_info *info, size_t size);

static inline hw_replay_info hw_replay_describe(const hw_replay *replay) {
    hw_replay_info info;
    hw_replay_describe_sized(replay, &info, sizeof info);
    return info;
}

/* The world with exactly the recorded state, or NULL while play is from snapshots. */
const hw_world *hw_replay_world(const hw_replay *replay);

/* As the hw_rope_ and hw_world_ functions of the same names, but they work without a world too:
 * then points are within 1 mm on each axis, and an hw_rope_info is sure only as far as `end_kind`.
 */
bool hw_replay_rope_next(const hw_replay *replay, hw_rope_id *rope);
hw_status hw_replay_rope_describe_sized(const hw_replay *replay, hw_rope_id rope,
                                        hw_rope_info *info, size_t size);
uint32_t hw_replay_rope_points(const hw_replay *replay, hw_rope_id rope, hw_vec3 *out,
                               uint32_t capacity);
uint32_t hw_replay_event_count(const hw_replay *replay);
const hw_event *hw_replay_event(const hw_replay *replay, uint32_t index);

static inline hw_status hw_replay_rope_describe(const hw_replay *replay, hw_rope_id rope,
                                                hw_rope_info *info) {
    return hw_replay_rope_describe_sized(replay, rope, info, sizeof *info);
}

/* Likewise. Without a world, places are within 0.1 mm, and friction and layers are zero. */
bool hw_replay_collider_next(const hw_replay *replay, hw_collider_id *collider);
hw_status hw_replay_collider_describe_sized(const hw_replay *replay, hw_collider_id collider,
                                            hw_collider_info *info, size_t size);
uint32_t hw_replay_collider_triangles(const hw_replay *replay, hw_collider_id collider,
                                      uint32_t first, hw_vec3 *corners, uint32_t capacity);

static inline hw_status hw_replay_collider_describe(const hw_replay *replay,
                                                    hw_collider_id collider,
                                                    hw_collider_info *info) {
    return hw_replay_collider_describe_sized(replay, collider, info, sizeof *info);
}

/* Likewise. Without a world they have only their names, kinds, shapes and poses. */
bool hw_replay_body_next(const hw_replay *replay, hw_body_id *body);
hw_status hw_replay_body_describe_sized(const hw_replay *replay, hw_body_id body,
                                        hw_body_info *info, size_t size);
uint32_t hw_replay_body_parts(const hw_replay *replay, hw_body_id body, hw_part *out,
                              uint32_t capacity);
bool hw_replay_pulley_next(const hw_replay *replay, hw_pulley_id *pulley);
hw_status hw_replay_pulley_describe_sized(const hw_replay *replay, hw_pulley_id pulley,
                                          hw_pulley_info *info, size_t size);

static inline hw_status hw_replay_body_describe(const hw_replay *replay, hw_body_id body,
                                                hw_body_info *info) {
    return hw_replay_body_describe_sized(replay, body, info, sizeof *info);
}

static inline hw_status hw_replay_pulley_describe(const hw_replay *replay, hw_pulley_id pulley,
                                                  hw_pulley_info *info) {
    return hw_replay_pulley_describe_sized(replay, pulley, info, sizeof *info);
}

/* Comparing. */

typedef enum hw_parting {
    HW_PARTING_NONE = 0,       /* equal at every tick that both hold */
    HW_PARTING_COMMANDS = 1,   /* the commands differed first */
    HW_PARTING_ARITHMETIC = 2, /* equal states and equal commands led to different states */
    HW_PARTING_EARLIER = 3,    /* the states differ, and one side lacks the tick before */
    HW_PARTING_NUMBERS = 4,    /* one is float, and one is fixed */
    HW_PARTING_VERSIONS = 5    /* the hashes are of different simulation versions: no desync */
} hw_parting;

/* Arrays hold the first side, then the second. */
typedef struct hw_comparison {
    uint32_t size;
    hw_parting parting;
    uint32_t simulation_version[2];
    hw_numbers numbers[2];
    uint64_t first_tick[2];
    uint64_t last_tick[2]; /* the last that was read, which is the end unless the states differ */
    uint64_t damaged_chunks[2];
    uint64_t ticks_compared;

    /* For HW_PARTING_COMMANDS: the first pair that differs, as text; "nothing" if one has none. */
    uint64_t command_tick;
    char command[2][192];

    bool states_differ; /* and if so, first at this tick: */
    uint64_t tick, hash[2];
    bool reproduced[2]; /* whether stepping on this machine gave that side's hash there */

    /* Whether the hw_difference was filled in. It is of `tick` if both states could be had there,
     * and otherwise of the next tick for which they could. */
    bool has_difference;
    uint64_t difference_tick;
} hw_comparison;

hw_status hw_compare_sized(const hw_replay_def *first, const hw_replay_def *second,
                           hw_comparison *comparison, size_t comparison_size,
                           hw_difference *difference, size_t difference_size, hw_error *error);

/* Each source is a recording or a bare checkpoint. HW_NOT_FOUND if they share no tick. When one
 * side is at fault, the error's field is "first" or "second". */
static inline hw_status hw_compare(const hw_replay_def *first, const hw_replay_def *second,
                                   hw_comparison *comparison, hw_difference *difference,
                                   hw_error *error) {
    return hw_compare_sized(first, second, comparison, sizeof *comparison, difference,
                            sizeof *difference, error);
}

#ifdef __cplusplus
}
#endif
#endif
