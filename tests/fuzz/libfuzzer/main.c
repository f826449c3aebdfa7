/* One program for every target. libFuzzer leaves flags that start with two hyphens alone:
 *
 *   --target=NAME   without it, the program lists the targets
 *   --seeds=FOLDER  writes the target's seeds there first */
#include "tests/fuzz/libfuzzer/mutate.h"
#include "tests/fuzz/targets/target.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned given);

static const fuzz_target *target;
static const char *seed_folder;

static const char *flag(char **arguments, const char *start) {
    for (; *arguments != NULL; arguments++)
        if (strncmp(*arguments, start, strlen(start)) == 0) return *arguments + strlen(start);
    return NULL;
}

static void write_seed(const uint8_t *bytes, size_t size) {
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%d", seed_folder, count++);
    FILE *file = fopen(path, "wb");
    FUZZ_ASSERT(size <= FUZZ_MAX_INPUT && file != NULL);
    FUZZ_ASSERT(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    const char *name = flag(*argv, "--target=");
    for (size_t i = 0; fuzz_targets[i] != NULL; i++) {
        if (name == NULL) puts(fuzz_targets[i]->name);
        if (name != NULL && strcmp(name, fuzz_targets[i]->name) == 0) target = fuzz_targets[i];
    }
    if (name == NULL) exit(0);
    if (target == NULL) {
        fprintf(stderr, "no target is named %s\n", name);
        exit(2);
    }
    seed_folder = flag(*argv, "--seeds=");
    if (seed_folder != NULL) target->make_seeds(write_seed);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    (void)target->run(bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned given) {
    uint64_t seed = given;
    if (fuzz_random_below(&seed, target->is_text ? 2 : 16) == 0)
        return LLVMFuzzerMutate(bytes, size, capacity);
    for (uint32_t count = 1 + fuzz_random_below(&seed, 3); count > 0; count--)
        size = (target->is_text ? fuzz_mutate_text : fuzz_mutate_message)(bytes, size, capacity,
                                                                          &seed);
    return size;
}
