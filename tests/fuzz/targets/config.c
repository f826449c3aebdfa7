/* Config files, with an option of each kind. An address is only split, and never looked up. */
#include "base/memory.h"
#include "cmd/settings.h"
#include "host/origins.h"
#include "proto/netcode/address.h"
#include "tests/fuzz/targets/target.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct values {
    const char *listen, *record, *origins;
    bool watch;
    double rate;
    uint64_t clients;
    int numbers;
} values;

static bool read_config(const char *path) {
    values got = {.listen = "", .rate = 1, .clients = 1};
    const cmd_option options[] = {
        {"--listen", "TEXT", "", .text = &got.listen},
        {"--record", "DIR", "", .text = &got.record},
        {"--allow-origin", "URL,...", "", .text = &got.origins},
        {"--watch", NULL, "", .flag = &got.watch},
        {"--snapshot-rate", "HZ", "", .number = &got.rate, .min = 1, .max = 100},
        {"--max-clients", "N", "", .count = &got.clients, .min = 1, .max = 100},
        {"--numbers", "float|fixed", "", .choice = &got.numbers},
    };
    const cmd_usage usage = {.options = options, .option_count = HW_COUNT_OF(options)};
    bool given[CMD_MAX_OPTIONS] = {0};
    cmd_settings settings = {0};
    bool is_taken = cmd_read_config(path, &usage, given, &settings);
    if (is_taken) {
        FUZZ_ASSERT(got.rate >= 1 && got.rate <= 100 && got.clients >= 1 && got.clients <= 100);
        char host[HW_MAX_HOST + 1];
        uint16_t port;
        (void)hw_address_split(got.listen, host, &port);
        hw_origins origins = {.allowed = got.origins};
        if (hw_origins_admit_host(&origins, got.listen))
            (void)hw_origins_admit_origin(&origins, got.listen, "https://game.example");
    }
    cmd_settings_free(&settings);
    return is_taken;
}

static bool run(const uint8_t *bytes, size_t size) {
    int file = memfd_create("config", MFD_CLOEXEC);
    FUZZ_ASSERT(file >= 0 && write(file, bytes, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    bool is_taken = read_config(path);
    close(file);
    return is_taken;
}

static void make_seeds(fuzz_emit *emit) {
    static const char *const seeds[] = {
        "listen: '[::1]:7777'\nrecord: a/b\nwatch: yes\nsnapshot_rate: 2e1\n"
        "scenes: [/dev/null]\n",
        "x-a: &a {max_clients: 8.0}\n<<: *a\nnumbers: fixed\nlisten: localhost:80\n"
        "allow_origin: [https://game.example, 'http://a:8080']\n",
    };
    for (size_t i = 0; i < HW_COUNT_OF(seeds); i++)
        emit((const uint8_t *)seeds[i], strlen(seeds[i]));
}

const fuzz_target fuzz_config = {"config", true, run, make_seeds};
