/* Replays the fuzz targets' seeds, and every input with which a fault was ever found. */
#include "proto/protocol.h"
#include "tests/fuzz/targets/target.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const fuzz_target *target;
static int count;

static void run_seed(const uint8_t *bytes, size_t size) {
    bool is_taken = target->run(bytes, size);
    if (!is_taken) printf("  seed %d of %s is refused\n", count, target->name);
    CHECK(is_taken);
    count++;
}

/* A seed that the product refused would leave the fuzzer at the door. */
TEST(fuzz, every_seed_is_taken) {
    for (size_t i = 0; (target = fuzz_targets[i]) != NULL; i++) {
        count = 0;
        target->make_seeds(run_seed);
        CHECK(count > 0);
    }
}

static void run_finding(const uint8_t *bytes, size_t size) {
    uint8_t *exact = fuzz_copy((hw_reader){bytes, size, false});
    (void)target->run(exact, size);
    free(exact);
    count++;
}

/* A target aborts on a fault, and so do the sanitizers. */
TEST(fuzz, no_finding_comes_back) {
    count = 0;
    for (size_t i = 0; (target = fuzz_targets[i]) != NULL; i++) {
        char folder[64], pattern[80];
        snprintf(folder, sizeof folder, "tests/fuzz/findings/%s", target->name);
        snprintf(pattern, sizeof pattern, "%s/*", folder);
        if (access(folder, F_OK) == 0) fuzz_emit_files(run_finding, pattern);
    }
    CHECK(count > 0);
}

TEST(fuzz, a_number_in_place_of_bytes_is_no_message) {
    static const uint8_t as_bytes[] = {0x12, 3, 0x1a, 1, 7}, as_number[] = {0x12, 2, 0x18, 7};
    hw_bytes command;
    hawser_ClientMessage message = {.request.command = hw_bytes_reader(&command)};
    CHECK(hw_message_decode(hawser_ClientMessage_fields, &message, as_bytes, sizeof as_bytes));
    CHECK(command.data == as_bytes + 4 && command.size == 1);
    CHECK(!hw_message_decode(hawser_ClientMessage_fields, &message, as_number, sizeof as_number));
}
