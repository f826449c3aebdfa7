/* The file in which the host hands runs of scenes to a target that has only the world library.
 *
 * It is a series of records: a tag, a size, a number and `size` bytes. The size and the number are
 * 8 bytes each, little-endian. */
#ifndef HAWSER_TESTS_CROSS_CASES_H
#define HAWSER_TESTS_CROSS_CASES_H

#include <inttypes.h>
#include <stdint.h>

enum record_tag {
    RECORD_CASE = 'C',    /* the start of its line in hashes.txt, with a closing zero */
    RECORD_START = 'S',   /* a checkpoint of the empty world */
    RECORD_COMMAND = 'K', /* an encoded command */
    RECORD_STEP = 'T',    /* the number is the host's hash after the step */
    RECORD_MIDDLE = 'M',  /* a checkpoint in mid-run; the number is the trail so far */
    RECORD_END = 'E'
};

enum { RECORD_HEADER_SIZE = 17, CASE_LINE_SIZE = 512 };

/* The start of the line, the last tick, its hash, and the trail. */
#define CASE_LINE_FORMAT "%s %" PRIu64 " %016" PRIx64 " %016" PRIx64 "\n"

/* The trail stands for every tick's hash, so that a rope counts even if it is gone by the end. */
static inline uint64_t extend_trail(uint64_t trail, uint64_t value) {
    trail = (trail ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return trail ^ trail >> 32;
}

#endif
