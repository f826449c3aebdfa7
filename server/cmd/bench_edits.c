/* Whether a cut or a new rope costs in proportion to that rope, and not to the world. */
#include "cmd/bench.h"

#include "cmd/cmd.h"

#include <math.h>

enum { SMALL_WORLD = 100, LARGE_WORLD = 20000, EDITS = 48, ROUNDS = 12 };

enum { CREATE, CUT, OPERATIONS };

/* The rope in the first slot goes and comes back, so that finding a free slot is timed too. */
static bool time_round(hw_world *world, double taken[OPERATIONS]) {
    hw_rope_def def = hw_rope_default();
    def.start = hw_end_pin((hw_vec3){0, 10, 0});
    def.end = hw_end_load((hw_vec3){def.length, 10, 0}, 1);
    hw_rope_id first = {0}, ropes[EDITS], pieces[EDITS];
    bool works = hw_rope_next(world, &first) && hw_rope_remove(world, first) == HW_OK;

    double start = bench_seconds();
    for (int i = 0; works && i < EDITS; i++)
        works = hw_rope_create(world, &def, &ropes[i]) == HW_OK;
    double between = bench_seconds();
    for (int i = 0; works && i < EDITS; i++)
        works = hw_rope_cut(world, ropes[i], 0.43 * def.length, &pieces[i]) == HW_OK;
    taken[CUT] = bench_seconds() - between;
    taken[CREATE] = between - start;

    for (int i = 0; works && i < EDITS; i++) {
        works = hw_rope_remove(world, pieces[i]) == HW_OK &&
                (i == 0 || hw_rope_remove(world, ropes[i]) == HW_OK);
    }
    return works;
}

static bool time_world(uint32_t ropes, double fastest[OPERATIONS]) {
    hw_world *world = bench_hang_world(hw_world_default(), ropes);
    if (world == NULL) return false;
    bool works = true;
    for (int round = 0; works && round < ROUNDS; round++) {
        double taken[OPERATIONS];
        works = time_round(world, taken);
        for (int i = 0; i < OPERATIONS; i++)
            fastest[i] = round == 0 ? taken[i] : fmin(fastest[i], taken[i]);
    }
    if (!works) cmd_fail("%s", hw_world_error(world));
    hw_world_destroy(world);
    return works;
}

bool bench_edits(bench_run *run) {
    double small[OPERATIONS], large[OPERATIONS];
    if (!time_world(SMALL_WORLD, small) || !time_world(LARGE_WORLD, large)) return false;
    static const char *const names[OPERATIONS][2] = {{"edit.create", "edit.create.large_world"},
                                                     {"edit.cut", "edit.cut.large_world"}};
    for (int i = 0; i < OPERATIONS; i++) {
        bench_report(run, (bench_result){names[i][0], 1e6 * small[i] / EDITS,
                                         "microseconds for 50 links", BENCH_NO_GOAL, 0});
        bench_report(run, (bench_result){names[i][1], large[i] / small[i],
                                         "times that, in 200 times the ropes", BENCH_AT_MOST, 2});
    }
    return true;
}
