/* Changes that keep an input well formed, so that most runs get past its parser. */
#ifndef HAWSER_TESTS_FUZZ_MUTATE_H
#define HAWSER_TESTS_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

enum { FUZZ_MAX_INPUT = 32768 };

/* libFuzzer's own. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

/* Each returns the new size. The first changes one protobuf field at any depth, and the second one
 * number. */
size_t fuzz_mutate_message(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed);
size_t fuzz_mutate_text(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed);

uint32_t fuzz_random_below(uint64_t *seed, size_t bound);

#endif
