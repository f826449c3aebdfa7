/* The cost of ropes in contact: beside a rival engine, at ten times the size, and asleep. */
#include "cmd/bench_race.h"

#include <math.h>

/* The large world runs for the first second only, in which the ropes fall and land. */
enum { TENFOLD_TICKS = 60, SETTLING_TICKS = 600, SLEEPING_TICKS = 100 };

/* No stretch is asked for here, so the rival takes one step a tick and a few passes. */
enum { RIVAL_PASSES = 4 };

/* Hawser runs at its defaults, then with the rival's kind of contact, then with its one step too.
 */
static bool race_rival(bench_run *run, bench_entry *own) {
    enum { OWN, PARTICLES, ONE_STEP, RIVAL };
    bench_entry entries[] = {
        *own,
        bench_enter(&bench_drape_particles, "particles_only", run->ropes),
        bench_enter(&bench_drape_particles, "particles_one_step", run->ropes),
        bench_enter(&bench_drape, run->rival != NULL ? run->rival->name : "", run->ropes),
    };
    bench_entry *rival = &entries[RIVAL];
    rival->rival = run->rival;
    rival->def.substeps = entries[ONE_STEP].def.substeps = 1;
    rival->def.passes = RIVAL_PASSES;
    int count = run->rival != NULL ? RIVAL + 1 : RIVAL;
    if (!bench_race(entries, count, 2)) return false;
    *own = entries[OWN];
    for (int i = 0; i < count; i++) bench_report_entry(run, &entries[i], false);
    bench_report_on(
        run, own,
        (bench_result){"lost_contacts", own->lost_contacts, "in all ticks", BENCH_AT_MOST, 0});
    for (int i = 0; run->rival != NULL && i < RIVAL; i++) {
        bench_report_on(run, &entries[i],
                        (bench_result){"speed", rival->nanoseconds / entries[i].nanoseconds,
                                       "times the rival", i == OWN ? BENCH_AT_LEAST : BENCH_NO_GOAL,
                                       12});
    }
    return true;
}

static bool race_tenfold(bench_run *run) {
    bench_entry entries[] = {bench_enter(&bench_drape, "small", run->ropes),
                             bench_enter(&bench_drape, "tenfold", 10 * run->ropes)};
    entries[0].ticks = entries[1].ticks = TENFOLD_TICKS;
    if (!bench_race(entries, 2, 1)) return false;
    bench_report_on(run, &entries[1],
                    (bench_result){"cost", 10 * entries[1].nanoseconds / entries[0].nanoseconds,
                                   "times as much", BENCH_AT_MOST, 13});
    return true;
}

/* Ropes that still move at the end are removed, so that only sleepers are timed. */
static void settle(hw_world *world) {
    while (hw_world_tick(world) < SETTLING_TICKS) hw_world_step(world);
    for (hw_rope_id rope = {0}; hw_rope_next(world, &rope);) {
        hw_rope_info info;
        hw_rope_describe(world, rope, &info);
        if (!info.asleep) (void)hw_rope_remove(world, rope);
    }
}

static bool time_sleepers(bench_run *run, const bench_entry *moving) {
    hw_world_def def = hw_world_default();
    hw_world *world = bench_world(&bench_drape, &def, run->ropes);
    if (world == NULL) return false;
    settle(world);
    double start = bench_seconds(), sleepers = hw_rope_count(world);
    for (int tick = 0; tick < SLEEPING_TICKS; tick++) hw_world_step(world);
    double asleep = sleepers > 0 ? (bench_seconds() - start) / SLEEPING_TICKS / sleepers : INFINITY;
    double awake = 1e-9 * moving->nanoseconds * moving->particles / run->ropes;
    hw_world_destroy(world);
    bench_report(run, (bench_result){"drape.asleep.share", 100 * sleepers / run->ropes,
                                     "% of ropes within 10 s", BENCH_NO_GOAL, 0});
    bench_report(run, (bench_result){"drape.asleep.cost", 100 * asleep / awake,
                                     "% of a moving rope", BENCH_AT_MOST, 2});
    return true;
}

bool bench_contact(bench_run *run) {
    bench_entry own = bench_enter(&bench_drape, "float", run->ropes);
    return race_rival(run, &own) && race_tenfold(run) && time_sleepers(run, &own);
}
