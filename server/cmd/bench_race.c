#include "cmd/bench_race.h"

#include "base/memory.h"
#include "cmd/cmd.h"

#include <math.h>

bench_entry bench_enter(const bench_workload *workload, const char *label, uint32_t ropes) {
    bench_entry entry = {
        .workload = workload, .def = hw_world_default(), .ropes = ropes, .ticks = workload->ticks};
    entry.def.sleep = false;
    (void)snprintf(entry.name, sizeof entry.name, "%s.%s", workload->name, label);
    return entry;
}

static void inspect(bench_entry *entry) {
    double stretch = entry->copy != NULL ? entry->rival->stretch(entry->copy) : 0;
    entry->lost_contacts = 0;
    for (hw_rope_id rope = {0}; hw_rope_next(entry->world, &rope);) {
        hw_rope_info info;
        hw_rope_describe(entry->world, rope, &info);
        entry->particles += (info.links + 1.0) / entry->ticks;
        entry->lost_contacts += info.lost_contacts;
        if (entry->copy == NULL)
            stretch = fmax(stretch, hw_rope_length(entry->world, rope) / info.rest_length - 1);
    }
    entry->stretch = fmax(entry->stretch, 100 * stretch);
}

static bool time_tick(bench_entry *entry, int tick, bool is_first_run) {
    double (*now)(void) = entry->by_wall_clock ? bench_wall_seconds : bench_seconds;
    size_t allocations = entry->memory.allocations;
    double start = now();
    if (entry->workload->edit != NULL && entry->workload->edit(entry->world, entry->ropes) != HW_OK)
        return cmd_fail("%s", hw_world_error(entry->world)) == CMD_OK;
    if (entry->copy != NULL) {
        entry->rival->step(entry->copy);
    } else {
        hw_world_step(entry->world);
    }
    double taken = now() - start;
    entry->tick_seconds[tick] = is_first_run ? taken : fmin(entry->tick_seconds[tick], taken);
    entry->tick_allocations += (double)(entry->memory.allocations - allocations);
    if (is_first_run) inspect(entry);
    return true;
}

static bool open_entry(bench_entry *entry) {
    entry->def.allocator = bench_allocator(&entry->memory);
    entry->world = bench_world(entry->workload, &entry->def, entry->ropes);
    if (entry->world == NULL) return false;
    if (entry->rival != NULL) entry->copy = entry->rival->open(entry->world);
    return true;
}

static void close_entry(bench_entry *entry) {
    if (entry->world == NULL) return;
    size_t bytes = entry->copy != NULL ? entry->rival->close(entry->copy) : entry->memory.bytes;
    entry->bytes = (double)bytes;
    entry->hash = hw_world_hash(entry->world);
    hw_world_destroy(entry->world);
    entry->world = entry->copy = NULL;
}

static bool run_once(bench_entry *entries, int count, bool is_first_run) {
    bool works = true;
    for (int i = 0; works && i < count; i++) works = open_entry(&entries[i]);
    for (int tick = 0; tick < BENCH_MOST_TICKS; tick++) {
        for (int i = 0; works && i < count; i++)
            works = tick >= entries[i].ticks || time_tick(&entries[i], tick, is_first_run);
    }
    for (int i = 0; i < count; i++) close_entry(&entries[i]);
    return works;
}

bool bench_race(bench_entry *entries, int count, int repeats) {
    for (int repeat = 0; repeat < repeats; repeat++) {
        if (!run_once(entries, count, repeat == 0)) return false;
    }
    for (bench_entry *entry = entries; entry < entries + count; entry++) {
        double seconds = 0;
        for (int tick = 0; tick < entry->ticks; tick++) seconds += entry->tick_seconds[tick];
        entry->nanoseconds = 1e9 * seconds / entry->ticks / entry->particles;
    }
    return true;
}

void bench_report_on(bench_run *run, const bench_entry *entry, bench_result result) {
    char name[96];
    (void)snprintf(name, sizeof name, "%.47s.%s", entry->name, result.name);
    result.name = name;
    bench_report(run, result);
}

void bench_report_entry(bench_run *run, const bench_entry *entry, bool is_judged) {
    double goal = is_judged ? entry->workload->stretch : 0;
    const bench_result results[] = {
        {"time", entry->nanoseconds, "ns per particle per tick", BENCH_NO_GOAL, 0},
        {"stretch", entry->stretch, "% at worst", goal > 0 ? BENCH_AT_MOST : BENCH_NO_GOAL, goal},
        {"memory", entry->bytes / entry->particles, "bytes per particle", BENCH_NO_GOAL, 0},
    };
    for (size_t i = 0; i < HW_COUNT_OF(results); i++) bench_report_on(run, entry, results[i]);
}
