/* What snapshots cost: bits a particle for four motions, and the time that encoding takes. */
#include "cmd/bench.h"
#include "cmd/cmd.h"
#include "session/survey.h"

#include <math.h>
#include <stdio.h>
#include <zstd.h>

enum { ROPES = 20, POINTS = 41, VALUES = 3 * ROPES * POINTS, SNAPSHOTS = 200, ROUNDS = 20 };
enum { SPAN, WHIP, SHAKEN, LOADED, MOTIONS };

#define ZSTD_LEVEL 3

/* A server's work for a snapshot, short of packing it for each client. */
typedef struct encoder {
    hw_view view;
    hw_roster roster;
    hw_survey survey;
} encoder;

/* Returns the records' size, or 0 when memory runs out. */
static size_t encode(encoder *self) {
    self->survey.rest_grid = HW_GRID_BITS_DEFAULT;
    if (!hw_roster_refresh(&self->roster, &self->view) ||
        !hw_survey_take(&self->survey, &self->roster, &self->view))
        return 0;
    size_t size = 0;
    for (uint32_t group = 0; group < self->survey.group_count; group++) {
        hw_bytes records =
            hw_survey_records(&self->survey, &self->roster, &self->view,
                              self->survey.leaders[group], HW_GRID_BITS_DEFAULT, true);
        for (hw_record record; hw_record_take(&records, 0, &record);) size += record.head.size;
    }
    return size;
}

static void end_encoder(encoder *self, hw_world *world) {
    hw_survey_free(&self->survey);
    hw_roster_free(&self->roster);
    hw_world_destroy(world);
}

/* Each rope faces another way, and starts a little differently. */
static hw_vec3 place(uint32_t rope, double along, double up, double across) {
    return (hw_vec3){along * cos(rope) - across * sin(rope), up,
                     along * sin(rope) + across * cos(rope)};
}

static hw_vec3 pin_of(uint32_t rope, double along, double up, double across) {
    hw_vec3 at = place(rope, along, up, across);
    return (hw_vec3){at.x + 10.0 * rope, at.y + 5, at.z};
}

static hw_status add_rope(hw_world *world, int motion, uint32_t rope) {
    hw_rope_def def = hw_rope_default();
    double angle = 1.2 + 0.015 * rope;
    hw_vec3 raised = pin_of(rope, 4 * sin(angle), -4 * cos(angle), 0);
    def.length = 4;
    def.links = POINTS - 1;
    def.start = hw_end_pin(pin_of(rope, 0, 0, 0));
    def.end = motion == WHIP     ? hw_end_free(raised)
              : motion == LOADED ? hw_end_load(raised, 20)
                                 : hw_end_pin(pin_of(rope, 3, 0, 0));
    def.velocity = place(rope, 0, 0, motion == SPAN ? 2 + 0.05 * rope : 0.3);
    return hw_rope_create(world, &def, NULL);
}

static void step(hw_world *world, int motion) {
    double phase = 2 * M_PI * 1.5 * (double)(hw_world_tick(world) + 1) / 60;
    for (hw_rope_id rope = {0}; motion == SHAKEN && hw_rope_next(world, &rope);)
        (void)hw_pin_move(world, rope, HW_PLACE_START,
                          pin_of(rope.index, 0, 0.12 * sin(phase), 0.08 * sin(0.7 * phase)), 0);
    hw_world_step(world);
}

/* On the same grid: the change since the last snapshot, by axis, with low and high bytes apart. */
static size_t compress_changes(const hw_world *world, int32_t last[VALUES]) {
    uint8_t planes[2 * VALUES], packed[ZSTD_COMPRESSBOUND(2 * VALUES)];
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        double points[3 * POINTS];
        hw_rope_points(world, rope, (hw_vec3 *)points, POINTS);
        for (uint32_t value = 0; value < 3 * POINTS; value++) {
            uint32_t at = (value % 3 * ROPES + rope.index) * POINTS + value / 3;
            int32_t steps = (int32_t)lround(ldexp(points[value], HW_GRID_BITS_DEFAULT));
            uint32_t code =
                (uint32_t)(steps >= last[at] ? 2 * (steps - last[at]) : 2 * (last[at] - steps) - 1);
            planes[at] = (uint8_t)code;
            planes[VALUES + at] = (uint8_t)(code >> 8);
            last[at] = steps;
        }
    }
    return ZSTD_compress(packed, sizeof packed, planes, sizeof planes, ZSTD_LEVEL);
}

static bool measure_motion(bench_run *run, int motion) {
    static const char *const names[] = {"span", "whip", "shaken", "loaded"};
    hw_world_def def = hw_world_default();
    hw_world *world = NULL;
    def.sleep = false;
    bool is_made = hw_world_create(&def, &world, NULL) == HW_OK;
    if (!is_made) return false;
    for (uint32_t rope = 0; rope < ROPES; rope++) is_made &= add_rope(world, motion, rope) == HW_OK;
    encoder coder = {.view = hw_view_of_world(world)};
    int32_t last[VALUES] = {0};
    size_t own = 0, rival = 0;
    compress_changes(world, last);
    is_made &= encode(&coder) > 0;
    for (int snapshot = 0; is_made && snapshot < SNAPSHOTS; snapshot++) {
        for (int tick = 0; tick < 3; tick++) step(world, motion);
        size_t size = encode(&coder);
        is_made = size > 0;
        own += size;
        rival += compress_changes(world, last);
    }
    end_encoder(&coder, world);
    if (!is_made) return false;

    char name[64];
    double bits = 8.0 / (SNAPSHOTS * ROPES * POINTS);
    snprintf(name, sizeof name, "wire.%s", names[motion]);
    bench_report(run,
                 (bench_result){name, bits * (double)own, "bits a particle", BENCH_AT_MOST, 8});
    snprintf(name, sizeof name, "wire.%s.zstd", names[motion]);
    bench_report(run, (bench_result){name, bits * (double)rival, .unit = "bits a particle"});
    return true;
}

static bool measure_encoding(bench_run *run) {
    hw_world *world = bench_hang_world(hw_world_default(), run->ropes);
    if (!world) return false;
    encoder coder = {.view = hw_view_of_world(world)};
    double stepping = 0, encoding = 0;
    bool is_encoded = encode(&coder) > 0;
    for (int round = 0; is_encoded && round < ROUNDS; round++) {
        double fastest_step = INFINITY, fastest = INFINITY;
        for (int tick = 0; tick < 3; tick++) {
            double start = bench_seconds();
            hw_world_step(world);
            double stepped = bench_seconds();
            is_encoded &= encode(&coder) > 0;
            fastest = fmin(fastest, bench_seconds() - stepped);
            fastest_step = fmin(fastest_step, stepped - start);
        }
        stepping += fastest_step;
        encoding += fastest;
    }
    end_encoder(&coder, world);
    if (!is_encoded) return false;
    double particles = (double)ROUNDS * run->ropes * BENCH_HANG_PARTICLES;
    bench_report(run, (bench_result){"wire.encode.time", 1e9 * encoding / particles,
                                     .unit = "ns a particle"});
    bench_report(
        run, (bench_result){"wire.encode", encoding / stepping, "times a step", BENCH_AT_MOST, 3});
    return true;
}

bool bench_wire(bench_run *run) {
    bench_report(
        run, (bench_result){"wire.raw_floats", 8 * 3 * sizeof(float), .unit = "bits a particle"});
    bool has_run = true;
    for (int motion = 0; has_run && motion < MOTIONS; motion++)
        has_run = measure_motion(run, motion);
    return (has_run && measure_encoding(run)) || cmd_fail("out of memory") == CMD_OK;
}
