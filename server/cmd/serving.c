#include "cmd/serving.h"

#include "cmd/cmd.h"
#include "cmd/key_file.h"
#include "host/loop.h"
#include "host/udp.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

cmd_serving cmd_serving_default(void) {
    return (cmd_serving){
        .listen = "127.0.0.1:7777", .snapshot_rate = HW_DEFAULT_SNAPSHOT_RATE, .max_clients = 256};
}

void cmd_serving_options(cmd_serving *serving, cmd_option rows[CMD_SERVING_OPTION_COUNT]) {
    const cmd_option table[CMD_SERVING_OPTION_COUNT] = {
        {"--listen", "HOST:PORT", "the UDP address (127.0.0.1:7777); port 0 takes a free one",
         .text = &serving->listen},
        {"--key-file", "FILE", "admit only tokens made with this key: 64 hexadecimal digits",
         .text = &serving->key_file},
        {"--public-address", "HOST:PORT", "the address that tokens name, if it is forwarded here",
         .text = &serving->public_address},
        {"--insecure", NULL, "admit anyone, with no key, on an address beyond loopback",
         .flag = &serving->insecure},
        {"--snapshot-rate", "HZ", "snapshots a second (20), at most one a tick",
         .number = &serving->snapshot_rate, .min = 0.1, .max = 1000},
        {"--max-clients", "N", "turn away clients beyond this many (256)",
         .count = &serving->max_clients, .min = 1, .max = 4096},
    };
    memcpy(rows, table, sizeof table);
}

static bool resolve(const char *option, const char *text, hw_address *address) {
    hw_error error;
    if (hw_udp_resolve(text, address, &error) == HW_OK) return true;
    cmd_fail("%s: %s", option, error.message);
    return false;
}

bool cmd_serving_check(cmd_serving *serving) {
    if (!resolve("--listen", serving->listen, &serving->listen_at)) return false;
    if (serving->public_address &&
        !resolve("--public-address", serving->public_address, &serving->reached_at))
        return false;
    if (serving->key_file && serving->insecure) {
        cmd_fail("--insecure means no key, so it cannot go with --key-file");
        return false;
    }
    if (serving->key_file) return cmd_read_key(serving->key_file, serving->key);
    if (serving->insecure || hw_address_is_loopback(&serving->listen_at)) return true;
    cmd_fail("%s is not a loopback address: give --key-file, or --insecure to admit anyone",
             serving->listen);
    return false;
}

void cmd_log(const char *line) {
    cmd_fail("%s", line);
}

int cmd_serving_run(const cmd_serving *serving, const hw_served_world *worlds, uint32_t count) {
    hw_loop_def def = {.worlds = worlds,
                       .world_count = count,
                       .max_clients = (uint32_t)serving->max_clients,
                       .snapshot_rate = serving->snapshot_rate,
                       .seconds = serving->seconds,
                       .listen = serving->listen_at,
                       .key = serving->key_file ? serving->key : NULL,
                       .public_address = serving->public_address ? &serving->reached_at : NULL,
                       .log = cmd_log};
    hw_server_stats stats;
    hw_error error;
    if (hw_loop_run(&def, &stats, &error) != HW_OK) return cmd_fail("%s", error.message);
    fprintf(stderr,
            "hawser: stopped; ticks %" PRIu64 ", dropped ticks %" PRIu64 ", clients %" PRIu64
            ", bytes sent %" PRIu64 ", bad datagrams %" PRIu64 "\n",
            stats.ticks, stats.dropped_ticks, stats.traffic.joins, stats.traffic.bytes_sent,
            stats.traffic.bad_datagrams);
    return CMD_OK;
}

cmd_world_name cmd_world_name_of(const char *path) {
    const char *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const char *dot = strrchr(start, '.');
    size_t size = dot && dot != start ? (size_t)(dot - start) : strlen(start);
    if (size > HW_MAX_NAME) {
        size = HW_MAX_NAME;
        while (size > 0 && (start[size] & 0xc0) == 0x80) size--; /* not within a character */
    }
    cmd_world_name name = {0};
    memcpy(name.text, start, size);
    return name;
}
