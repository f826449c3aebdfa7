/* `hawser load`: plays many clients against a server on this machine. */
#include "base/memory.h"
#include "cmd/cmd.h"
#include "cmd/crowd.h"
#include "cmd/key_file.h"
#include "cmd/options.h"
#include "host/udp.h"

#include <inttypes.h>
#include <stdio.h>

static void print_result(const cmd_crowd_def *def, const cmd_crowd_result *result, bool json) {
    if (json) {
        printf("{\"clients\": %" PRIu32 ", \"connected\": %" PRIu32 ", \"holding\": %" PRIu32
               ", \"snapshot_rate\": %.2f, \"least_snapshot_rate\": %.2f, \"bytes_down\": %.0f, "
               "\"bytes_up\": %.0f, \"round_trip\": %.6f, \"loss\": %.4f, \"dropped_ticks\": "
               "%" PRIu64 "}\n",
               def->clients, result->connected, result->holding, result->snapshot_rate,
               result->least_snapshot_rate, result->bytes_down, result->bytes_up,
               result->round_trip, result->loss, result->dropped_ticks);
        return;
    }
    printf("%" PRIu32 " of %" PRIu32 " clients stayed connected, and %" PRIu32 " held a rope\n",
           result->connected, def->clients, result->holding);
    printf(
        "each got %.1f snapshots a second (the least %.1f) in %.1f kbit/s, and sent %.1f kbit/s\n",
        result->snapshot_rate, result->least_snapshot_rate, 8e-3 * result->bytes_down,
        8e-3 * result->bytes_up);
    printf("round trip %.1f ms, loss %.1f %%; the server dropped %" PRIu64 " ticks\n",
           1e3 * result->round_trip, 100 * result->loss, result->dropped_ticks);
}

int cmd_load(int argc, char **argv) {
    cmd_crowd_def def = {.client = hwc_default(), .seconds = 10};
    uint64_t clients = 64, players = 0;
    const char *key_file = NULL;
    bool json = false;
    const cmd_option rows[] = {
        {"--clients", "N", "how many connect (64)", .count = &clients, .min = 1, .max = 1000},
        {"--players", "N", "how many of those grab a rope and swing it (0)", .count = &players,
         .max = 1000},
        {"--seconds", "S", "how long they stay once all are in (10)", .number = &def.seconds,
         .min = 0.1, .max = 3600},
        {"--world", "NAME", "which of the server's worlds (the first)", .text = &def.client.world},
        {"--key-file", "FILE", "the server's key, if it has one; or set " CMD_KEY_VARIABLE,
         .text = &key_file},
        {"--timeout", "S", "how long to wait for the server's answer (5)",
         .number = &def.client.connect_timeout, .min = 0.1, .max = 3600},
        {"--json", NULL, "print the result as one JSON object", .flag = &json},
    };
    cmd_usage usage = {.operands = "HOST:PORT",
                       .about = "Plays many real UDP clients against a server on loopback, and "
                                "reports what they got.\nThe exit status is 1 if any was lost.",
                       .min_operands = 1,
                       .max_operands = 1,
                       .options = rows,
                       .option_count = HW_COUNT_OF(rows)};
    cmd_arguments arguments;
    if (!cmd_parse(&usage, argc, argv, &arguments)) return arguments.exit_status;
    if (players > clients) return cmd_fail("--players cannot be above --clients");
    hw_error error;
    cmd_key key = {0};
    if (hw_udp_resolve(arguments.operands[0], &def.server, &error) != HW_OK)
        return cmd_fail("%s", error.message);
    if (cmd_find_key(key_file, &key, &error) != HW_OK) return cmd_fail_option(&error);
    def.client.key = key.exists ? key.bytes : NULL;
    def.clients = (uint32_t)clients;
    def.players = (uint32_t)players;

    cmd_crowd_result result;
    if (!cmd_crowd_run(&def, &result))
        return cmd_fail("%s: %s", arguments.operands[0], result.reason.message);
    print_result(&def, &result, json);
    if (result.connected == def.clients) return CMD_OK;
    cmd_fail("a client was lost: %s", result.reason.message);
    return CMD_CHECK_FAILED;
}
