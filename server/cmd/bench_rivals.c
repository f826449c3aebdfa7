/* Hanging ropes beside XPBD and a rival engine, each at its cheapest setting that is accurate. */
#include "cmd/bench_race.h"

#include "base/memory.h"

/* XPBD fills its widest batch. A rival has no batches. */
enum { TRIAL_ROPES = 16, RIVAL_TRIAL_ROPES = 2, RACED_ROPES = 96, MOST_SWEEPS = 1024 };

static const uint32_t substep_ladder[] = {1,   2,   4,   8,   16,  32,  48,  64,  80,  96,
                                          112, 128, 144, 160, 192, 224, 256, 384, 512, 1024};

static bool try_setting(const bench_run *run, bench_entry *trial) {
    if (!bench_race(trial, 1, 1)) return false;
    char name[96];
    const bench_result results[] = {
        {"time", trial->nanoseconds, "ns per particle per tick", BENCH_NO_GOAL, 0},
        {"stretch", trial->stretch, "% at worst", BENCH_NO_GOAL, 0},
    };
    for (size_t i = 0; i < HW_COUNT_OF(results); i++) {
        (void)snprintf(name, sizeof name, "%.47s.tried.%ux%u.%s", trial->name,
                       (unsigned)trial->def.substeps, (unsigned)trial->def.passes, results[i].name);
        bench_note(run, (bench_result){name, results[i].value, results[i].unit, BENCH_NO_GOAL, 0});
    }
    return true;
}

static bool is_accurate(const bench_entry *entry) {
    return entry->stretch <= entry->workload->stretch;
}

static bool is_better(const bench_entry *trial, const bench_entry *best) {
    if (is_accurate(best)) return is_accurate(trial) && trial->nanoseconds < best->nanoseconds;
    return trial->stretch < best->stretch;
}

/* Gives an entry the cheapest substeps and passes that meet its workload's stretch, or else those
 * that come nearest. */
static bool tune(const bench_run *run, bench_entry *entry) {
    bench_entry best = {0};
    for (uint32_t passes = 1; passes <= 16; passes *= 2) {
        for (size_t i = 0; i < HW_COUNT_OF(substep_ladder); i++) {
            if (substep_ladder[i] * passes > MOST_SWEEPS) break;
            bench_entry trial = *entry;
            trial.ropes = entry->rival != NULL ? RIVAL_TRIAL_ROPES : TRIAL_ROPES;
            trial.def.substeps = substep_ladder[i];
            trial.def.passes = passes;
            if (!try_setting(run, &trial)) return false;
            if (best.workload == NULL || is_better(&trial, &best)) best = trial;
            if (is_accurate(&trial)) break;
        }
    }
    entry->def.substeps = best.def.substeps;
    entry->def.passes = best.def.passes;
    entry->ropes = is_accurate(&best) ? RACED_ROPES : best.ropes;
    return true;
}

static void report_rival(bench_run *run, const bench_entry *rival, const bench_entry *own,
                         double goal) {
    bench_report_on(run, rival,
                    (bench_result){"substeps", rival->def.substeps, "in a tick", BENCH_NO_GOAL, 0});
    bench_report_on(run, rival,
                    (bench_result){"passes", rival->def.passes, "in a substep", BENCH_NO_GOAL, 0});
    bench_report_entry(run, rival, false);
    /* A setting that met the stretch on a few ropes may miss it on the worst of many. */
    const char *unit = is_accurate(rival)            ? "times Hawser's"
                       : rival->ropes == RACED_ROPES ? "times Hawser's; less accurate"
                                                     : "times Hawser's; no setting is accurate";
    bench_report_on(run, rival,
                    (bench_result){"cost", rival->nanoseconds / own->nanoseconds, unit,
                                   goal > 0 ? BENCH_AT_LEAST : BENCH_NO_GOAL, goal});
}

static bool race_rivals(bench_run *run, const bench_workload *workload, double xpbd_goal,
                        double rival_goal) {
    enum { OWN, XPBD, RIVAL };
    bench_entry entries[] = {
        bench_enter(workload, "direct", run->ropes),
        bench_enter(workload, "xpbd", 0),
        bench_enter(workload, run->rival != NULL ? run->rival->name : "", 0),
    };
    int count = run->rival != NULL ? RIVAL + 1 : RIVAL;
    entries[RIVAL].rival = run->rival;
    for (int i = XPBD; i < count; i++) {
        entries[i].def.solver = HW_SOLVER_XPBD;
        if (!tune(run, &entries[i])) return false;
    }
    if (!bench_race(entries, count, 2)) return false;
    bench_report_entry(run, &entries[OWN], true);
    for (int i = XPBD; i < count; i++)
        report_rival(run, &entries[i], &entries[OWN], i == XPBD ? xpbd_goal : rival_goal);
    return true;
}

bool bench_rivals(bench_run *run) {
    return race_rivals(run, &bench_hang, 4, 100) && race_rivals(run, &bench_loads, 0, 0);
}
