#include "host/metrics.h"

#include "host/system.h"
#include "scene/words.h"

#include <inttypes.h>
#include <uv.h>

hw_census hw_take_census(const hw_server *server, hw_time stall) {
    hw_census census = {0};
    for (uint32_t index = 0; index < hw_server_world_count(server); index++) {
        hw_world_facts world = hw_hosted_facts(hw_server_world(server, index));
        if (world.is_closing) continue;
        census.running += !world.is_paused;
        census.paused += world.is_paused;
        census.stalled += !world.is_paused && world.overdue > stall;
        census.overloaded += world.is_overloaded;
        census.clients += world.clients;
        if (world.worst_stretch > census.worst_stretch) census.worst_stretch = world.worst_stretch;
    }
    return census;
}

static void print_head(FILE *out, const char *name, const char *type, const char *help) {
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_gauge(FILE *out, const char *name, const char *help, double value) {
    print_head(out, name, "gauge", help);
    fprintf(out, "%s %.15g\n", name, value);
}

static void print_counter(FILE *out, const char *name, const char *help, uint64_t value) {
    print_head(out, name, "counter", help);
    fprintf(out, "%s %" PRIu64 "\n", name, value);
}

static void print_labelled(FILE *out, const char *name, const char *label, const char *text,
                           double value) {
    char shown[4 * HW_MAX_NAME + 4];
    fprintf(out, "%s{%s=\"", name, label);
    for (const char *next = hw_printable(text, shown, sizeof shown); *next != '\0'; next++) {
        if (*next == '"' || *next == '\\') fputc('\\', out);
        fputc(*next, out);
    }
    fprintf(out, "\"} %.15g\n", value);
}

static void print_histogram(FILE *out, const char *name, const char *help,
                            const hw_histogram *histogram) {
    uint64_t count = 0;
    print_head(out, name, "histogram", help);
    for (int bucket = 0; bucket < HW_HISTOGRAM_BOUNDS; bucket++) {
        count += histogram->counts[bucket];
        fprintf(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                hw_seconds_of(hw_histogram_bound(bucket)), count);
    }
    count += histogram->counts[HW_HISTOGRAM_BOUNDS];
    fprintf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n%s_sum %.15g\n%s_count %" PRIu64 "\n", name,
            count, name, hw_seconds_of(histogram->sum), name, count);
}

static void print_ticks(FILE *out, const hw_server_stats *stats, const hw_census *census) {
    print_head(out, "hawser_worlds", "gauge", "Worlds, by state.");
    print_labelled(out, "hawser_worlds", "state", "running", census->running);
    print_labelled(out, "hawser_worlds", "state", "paused", census->paused);
    print_gauge(out, "hawser_overloaded_worlds", "Worlds whose ticks take over half their period.",
                census->overloaded);
    print_gauge(out, "hawser_stalled_worlds", "Worlds whose next tick is long overdue.",
                census->stalled);
    print_gauge(out, "hawser_worst_stretch_ratio",
                "The most that any rope is beyond its rest length, as a share of it.",
                census->worst_stretch);
    print_counter(out, "hawser_ticks_total", "Ticks run.", stats->ticks);
    print_counter(out, "hawser_dropped_ticks_total", "Ticks that worlds fell behind by.",
                  stats->dropped_ticks);
    print_histogram(out, "hawser_tick_duration_seconds",
                    "The time of a tick, with its input, recording and snapshots.",
                    &stats->tick_time);
    print_histogram(out, "hawser_tick_lateness_seconds",
                    "The time from when a tick is due until it starts.", &stats->lateness);
}

static void print_traffic(FILE *out, const hw_traffic *traffic, uint64_t api_refusals) {
    static const char *const reasons[HW_REFUSAL_KINDS] = {
        [HW_REFUSAL_TOKEN] = "token",       [HW_REFUSAL_FULL] = "full",
        [HW_REFUSAL_NO_WORLD] = "no_world", [HW_REFUSAL_TAKEN_OVER] = "taken_over",
        [HW_REFUSAL_SILENCE] = "silence",   [HW_REFUSAL_CONDUCT] = "conduct"};
    print_gauge(out, "hawser_clients", "Clients in a world.", traffic->clients);
    print_counter(out, "hawser_joins_total", "Clients that joined a world.", traffic->joins);
    print_counter(out, "hawser_resumes_total", "Connections that took up an earlier one's place.",
                  traffic->resumes);
    print_counter(out, "hawser_received_bytes_total", "Payload from clients and strangers.",
                  traffic->bytes_received);
    print_counter(out, "hawser_sent_bytes_total", "Payload to clients and strangers.",
                  traffic->bytes_sent);
    print_counter(out, "hawser_bad_datagrams_total", "Datagrams that were ignored.",
                  traffic->bad_datagrams);
    const char *name = "hawser_refusals_total";
    print_head(out, name, "counter", "Connections and requests turned away, by reason.");
    for (int kind = 0; kind < HW_REFUSAL_KINDS; kind++)
        print_labelled(out, name, "reason", reasons[kind], (double)traffic->refusals[kind]);
    print_labelled(out, name, "reason", "api_key", (double)api_refusals);
}

static void print_worlds(FILE *out, const hw_server *server) {
    static const struct {
        const char *name, *type, *help;
    } series[] = {
        {"hawser_world_clients", "gauge", "Clients in one world."},
        {"hawser_world_dropped_ticks_total", "counter", "Ticks that one world fell behind by."},
        {"hawser_world_cpu_seconds_total", "counter", "The processor time of one world's ticks."},
        {"hawser_world_worst_stretch_ratio", "gauge", "The worst stretch in one world."}};
    for (size_t kind = 0; kind < sizeof series / sizeof *series; kind++) {
        print_head(out, series[kind].name, series[kind].type, series[kind].help);
        for (uint32_t index = 0; index < hw_server_world_count(server); index++) {
            hw_world_facts world = hw_hosted_facts(hw_server_world(server, index));
            const double values[] = {world.clients, (double)world.dropped_ticks,
                                     hw_seconds_of(world.processor_time), world.worst_stretch};
            print_labelled(out, series[kind].name, "world", world.name, values[kind]);
        }
    }
}

static void print_process(FILE *out, double started) {
    size_t resident = 0;
    uv_rusage_t used = {0};
    (void)uv_resident_set_memory(&resident);
    (void)uv_getrusage(&used);
    print_head(out, "hawser_build_info", "gauge", "The release and its simulation version.");
    fprintf(out, "hawser_build_info{version=\"%s\",simulation_version=\"%" PRIu32 "\"} 1\n",
            hw_version(), hw_simulation_version());
    print_gauge(out, "process_start_time_seconds", "When it started, in Unix time.", started);
    print_gauge(out, "process_resident_memory_bytes", "Resident memory.", (double)resident);
    print_head(out, "process_cpu_seconds_total", "counter", "User and system processor time.");
    fprintf(out, "process_cpu_seconds_total %.6f\n",
            (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec));
}

void hw_metrics_print(FILE *out, const hw_metrics *metrics) {
    hw_server_stats stats = hw_server_statistics(metrics->server);
    print_process(out, metrics->started);
    print_ticks(out, &stats, &metrics->census);
    print_traffic(out, &stats.traffic, metrics->api_refusals);
    print_counter(out, "hawser_recording_errors_total",
                  "Times that a recording stopped or left ticks out.", metrics->recording_errors);
    if (metrics->names_worlds) print_worlds(out, metrics->server);
}
