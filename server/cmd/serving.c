#include "cmd/serving.h"

#include "base/error.h"
#include "cmd/cmd.h"
#include "host/udp.h"

#include <string.h>

cmd_serving cmd_serving_default(void) {
    return (cmd_serving){.listen = "127.0.0.1:7777",
                         .snapshot_rate = HW_DEFAULT_SNAPSHOT_RATE,
                         .client_budget = HW_DEFAULT_BUDGET * 8e-3,
                         .max_clients = 256};
}

void cmd_serving_options(cmd_serving *serving, cmd_option rows[CMD_SERVING_OPTION_COUNT]) {
    const cmd_option table[CMD_SERVING_OPTION_COUNT] = {
        {"--listen", "HOST:PORT", "the UDP address (127.0.0.1:7777); port 0 takes a free one",
         .text = &serving->listen},
        {"--http", "HOST:PORT", "also serve the browser viewer and WebSockets, on this TCP address",
         .text = &serving->http},
        {"--allow-origin", "URL,...",
         "admit pages from these sites too, and requests by their names",
         .text = &serving->allowed_origins},
        {"--key-file", "FILE", "admit only tokens made with this key; or set " CMD_KEY_VARIABLE,
         .text = &serving->key_file},
        {"--public-address", "HOST:PORT", "the address that tokens name, if it is forwarded here",
         .text = &serving->public_address},
        {"--insecure", NULL, "admit anyone, with no key, on an address beyond loopback",
         .flag = &serving->insecure},
        {"--snapshot-rate", "HZ", "snapshots a second (20), at most one a tick",
         .number = &serving->snapshot_rate, .min = 0.1, .max = 1000},
        {"--client-budget", "KBIT/S", "the most that one client is sent (24000)",
         .number = &serving->client_budget, .min = HW_LEAST_BUDGET * 8e-3, .max = 1e6},
        {"--max-clients", "N", "turn away clients beyond this many (256)",
         .count = &serving->max_clients, .min = 1, .max = 4096},
        {"--workers", "N", "threads that step worlds (one for each core)",
         .count = &serving->workers, .min = 1, .max = 1024},
        {"--log-format", "text|json", "of the lines on standard error (text)",
         .choice = &serving->log},
    };
    memcpy(rows, table, sizeof table);
}

static hw_status resolve(const char *option, const char *text, hw_address *address,
                         hw_error *error) {
    hw_error cause;
    if (text == NULL || hw_udp_resolve(text, address, &cause) == HW_OK) return HW_OK;
    return hw_fail(error, cause.status, option, "%s", cause.message);
}

/* The trial is on any port: one that is busy is no mistake in the settings. */
static hw_status check_own_address(const cmd_serving *serving, const char *option, const char *text,
                                   hw_address address, hw_error *error) {
    if (text == NULL || hw_address_is_loopback(&address)) return HW_OK;
    if (!serving->key.exists && !serving->insecure)
        return hw_fail(
            error, HW_FORBIDDEN, option,
            "%s is not a loopback address: give --key-file, or --insecure to admit anyone", text);
    hw_udp trial;
    address.port = 0;
    if (hw_udp_open(&trial, &address, NULL) != HW_OK)
        return hw_fail(error, HW_IO, option,
                       "cannot listen on %s: this machine has no such address", text);
    hw_udp_close(&trial);
    return HW_OK;
}

hw_status cmd_serving_check(cmd_serving *serving, hw_error *error) {
    HW_TRY(resolve("--listen", serving->listen, &serving->listen_at, error));
    HW_TRY(resolve("--public-address", serving->public_address, &serving->reached_at, error));
    HW_TRY(resolve("--http", serving->http, &serving->http_at, error));
    const char *fault = hw_origins_check(serving->allowed_origins);
    if (serving->allowed_origins && !serving->http) fault = "it needs --http";
    if (fault) return hw_fail(error, HW_INVALID, "--allow-origin", "%s", fault);
    HW_TRY(cmd_find_key(serving->key_file, &serving->key, error));
    if (serving->key.exists && serving->insecure)
        return hw_fail(error, HW_INVALID, "--insecure",
                       "it means no key, so it cannot go with --key-file or " CMD_KEY_VARIABLE);
    HW_TRY(check_own_address(serving, "--listen", serving->listen, serving->listen_at, error));
    return check_own_address(serving, "--http", serving->http, serving->http_at, error);
}

hw_loop_def cmd_serving_loop(const cmd_serving *serving) {
    return (hw_loop_def){.max_clients = (uint32_t)serving->max_clients,
                         .workers = serving->workers ? (uint32_t)serving->workers
                                                     : uv_available_parallelism(),
                         .snapshot_rate = serving->snapshot_rate,
                         .budget = serving->client_budget / 8e-3,
                         .seconds = serving->seconds,
                         .log = (hw_log_format)serving->log,
                         .listen = serving->listen_at,
                         .key = serving->key.exists ? serving->key.bytes : NULL,
                         .public_address = serving->public_address ? &serving->reached_at : NULL,
                         .http = serving->http ? &serving->http_at : NULL,
                         .origins = {serving->http, serving->allowed_origins}};
}

int cmd_serving_fail(const cmd_serving *serving, const char *place, const hw_error *error) {
    hw_log((hw_log_format)serving->log, NULL, "%s%s%s%s",
           serving->log == HW_LOG_JSON ? "error: " : "", place ? place : "", place ? ": " : "",
           error->message);
    return CMD_BAD_INPUT;
}

int cmd_serving_run(const cmd_serving *serving, const hw_served_world *worlds, uint32_t count) {
    hw_loop_def def = cmd_serving_loop(serving);
    hw_loop *loop = NULL;
    hw_error error;
    hw_status status = hw_loop_open(&def, &loop, &error);
    for (uint32_t index = 0; status == HW_OK && index < count; index++)
        status = hw_server_add(hw_loop_server(loop), &worlds[index], &error);
    if (status == HW_OK) hw_loop_run(loop);
    hw_loop_close(loop);
    return status == HW_OK ? CMD_OK : cmd_serving_fail(serving, NULL, &error);
}
