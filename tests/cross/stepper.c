/* Steps the host's cases with the world library alone, and checks them against the pinned hashes.
 *
 * Usage: stepper TARGET-NAME CASES HASHES [paths|full]
 *
 * Each tick of each case is stepped once, on the widest path: up to the host's checkpoint, whose
 * bytes it must save, and on from that checkpoint. Other paths and other rounding modes get a
 * sample of each half. With `paths`, each tick is stepped on every path; with `full`, in every
 * trial too. */
#include "tests/cross/cases.h"

#include <hawser/hawser.h>

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/* WebAssembly has only the one mode. */
#if defined(FE_UPWARD) && defined(FE_TOWARDZERO)
#define HAS_ROUNDING_MODES 1
#else
#define HAS_ROUNDING_MODES 0
#endif

enum { SAMPLE_TICKS = 8 };

typedef enum reach { REACH_SAMPLE, REACH_HALF, REACH_END } reach;

typedef struct trial {
    const char *name;
    bool resumes; /* from the host's checkpoint in mid-run */
    int rounding; /* any but to-nearest comes with flush-to-zero, where the machine has it */
} trial;

static const trial trials[] = {
    {"from the start", false, FE_TONEAREST},
    {"from the host's checkpoint", true, FE_TONEAREST},
#if HAS_ROUNDING_MODES
    {"with the caller rounding up", false, FE_UPWARD},
    {"from the checkpoint, with the caller rounding to zero", true, FE_TOWARDZERO},
#endif
};

typedef struct record {
    uint8_t tag;
    uint64_t number;
    const uint8_t *bytes;
    size_t size;
} record;

typedef struct reader {
    const uint8_t *next, *end;
} reader;

typedef struct run {
    const trial *trial;
    const char *pins, *label;
    hw_world *world;
    reach reach;
    bool started;
    uint64_t steps;
    uint64_t trail;
} run;

static void require(bool condition, const char *message) {
    if (condition) return;
    fprintf(stderr, "stepper: %s\n", message);
    exit(1);
}

static uint8_t *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    require(file != NULL && fseek(file, 0, SEEK_END) == 0, "cannot open an input");
    *size = (size_t)ftell(file);
    uint8_t *bytes = calloc(*size + 1, 1);
    require(bytes != NULL && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, *size, file) == *size,
            "cannot read an input");
    fclose(file);
    return bytes;
}

static uint64_t little_endian(const uint8_t *bytes) {
    uint64_t value = 0;
    for (int i = 7; i >= 0; i--) value = value << 8 | bytes[i];
    return value;
}

static record next_record(reader *cases) {
    require(cases->end - cases->next >= RECORD_HEADER_SIZE, "the cases are cut off");
    record found = {cases->next[0], little_endian(cases->next + 9),
                    cases->next + RECORD_HEADER_SIZE, (size_t)little_endian(cases->next + 1)};
    require(found.size <= (size_t)(cases->end - found.bytes), "the cases are cut off");
    cases->next = found.bytes + found.size;
    return found;
}

static void flush_subnormals_to_zero(void) {
#if defined(__SSE2__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1 << 24));
#elif defined(__arm__)
    __builtin_arm_set_fpscr(__builtin_arm_get_fpscr() | 1 << 24);
#endif
}

/* Differs between any two of the modes that the trials set. */
static int observed_mode(void) {
    volatile float one = 1, three = 3, small = 1e-30F;
    volatile float third = one / three, minus_third = -one / three, subnormal = small * 1e-10F;
    return (third > 0.33333333) | (minus_third < -0.33333333) << 1 | (subnormal != 0) << 2;
}

static bool saves_the_same(const hw_world *world, record checkpoint) {
    uint8_t *bytes = malloc(checkpoint.size + 1);
    bool same = bytes != NULL && hw_world_save(world, bytes, checkpoint.size) == checkpoint.size &&
                memcmp(bytes, checkpoint.bytes, checkpoint.size) == 0;
    free(bytes);
    return same;
}

static bool is_pinned(const run *self) {
    char line[CASE_LINE_SIZE];
    (void)snprintf(line, sizeof line, "\n" CASE_LINE_FORMAT, self->label,
                   hw_world_tick(self->world), hw_world_hash(self->world), self->trail);
    return strstr(self->pins, line) != NULL;
}

/* Returns what went wrong, or NULL. */
static const char *play(run *self, record next) {
    hw_world *world = self->world;
    if (next.tag == RECORD_END) return is_pinned(self) ? NULL : "the hashes are not those pinned";
    if (next.tag == (self->trial->resumes ? RECORD_MIDDLE : RECORD_START)) {
        self->started = true;
        self->trail = next.number;
        if (hw_world_restore(world, next.bytes, next.size) != HW_OK) return hw_world_error(world);
    }
    if (!self->started) return NULL;

    if (next.tag == RECORD_COMMAND) {
        hw_status status = hw_world_apply_encoded(world, next.bytes, next.size, NULL);
        return status == HW_OK ? NULL : hw_world_error(world);
    }
    if (next.tag == RECORD_STEP) {
        hw_world_step(world);
        self->steps++;
        uint64_t hash = hw_world_hash(world);
        self->trail = extend_trail(self->trail, hash);
        return hash == next.number ? NULL : "the hash is not the host's";
    }
    return saves_the_same(world, next) ? NULL : "the checkpoint's bytes are not the host's";
}

static bool is_over(const run *self, record played) {
    if (self->reach == REACH_SAMPLE && self->steps == SAMPLE_TICKS) return true;
    if (self->reach == REACH_HALF && played.tag == RECORD_MIDDLE) return !self->trial->resumes;
    return played.tag == RECORD_END;
}

static bool passes(run self, reader cases, hw_simd simd, const char *target) {
    fenv_t usual;
    fegetenv(&usual);
    if (self.trial->rounding != FE_TONEAREST) {
        int usual_mode = observed_mode();
        fesetround(self.trial->rounding);
        require(observed_mode() != usual_mode, "the rounding mode did not take");
        flush_subnormals_to_zero();
    }
    int callers_mode = observed_mode();

    hw_world_def def = hw_world_default();
    def.simd = simd;
    hw_error error;
    require(hw_world_create(&def, &self.world, &error) == HW_OK, error.message);
    const char *fault = NULL;
    for (record next = {0}; fault == NULL && !is_over(&self, next);) {
        next = next_record(&cases);
        fault = play(&self, next);
        if (observed_mode() != callers_mode) fault = "the caller's floating-point mode was changed";
    }
    fesetenv(&usual);
    if (fault != NULL) {
        fprintf(stderr, "%s: %s on %s, %s: at tick %" PRIu64 ", %s\n", target, self.label,
                hw_simd_name(simd), self.trial->name, hw_world_tick(self.world), fault);
    }
    hw_world_destroy(self.world);
    return fault == NULL;
}

static hw_simd widest_path(void) {
    hw_simd widest = HW_SIMD_SCALAR;
    for (hw_simd simd = widest; hw_simd_name(simd) != NULL; simd++) {
        if (hw_simd_available(simd)) widest = simd;
    }
    return widest;
}

static int count_failures(run base, reader cases, const char *target, const char *extent) {
    bool full = strcmp(extent, "full") == 0, every_path = strcmp(extent, "paths") == 0;
    int failures = 0;
    for (hw_simd simd = HW_SIMD_SCALAR; hw_simd_name(simd) != NULL; simd++) {
        for (size_t i = 0; hw_simd_available(simd) && i < sizeof trials / sizeof *trials; i++) {
            bool is_main =
                (every_path || simd == widest_path()) && trials[i].rounding == FE_TONEAREST;
            base.trial = &trials[i];
            base.reach = full ? REACH_END : is_main ? REACH_HALF : REACH_SAMPLE;
            failures += !passes(base, cases, simd, target);
        }
    }
    return failures;
}

int main(int argc, char **argv) {
    require(argc == 4 || argc == 5, "usage: stepper TARGET-NAME CASES HASHES [paths|full]");
    require(hw_simd_available(HW_SIMD_SCALAR), "no path to step on");
#ifdef __aarch64__
    require(hw_simd_available(HW_SIMD_NEON), "NEON is missing");
#endif
    size_t size = 0;
    char *pins = (char *)read_file(argv[3], &size);
    uint8_t *bytes = read_file(argv[2], &size);

    int case_count = 0, failures = 0;
    for (reader cases = {bytes, bytes + size}; cases.next < cases.end;) {
        record next = next_record(&cases);
        if (next.tag != RECORD_CASE) continue;
        case_count++;
        run base = {.pins = pins, .label = (const char *)next.bytes};
        failures += count_failures(base, cases, argv[1], argc == 5 ? argv[4] : "");
    }
    free(bytes);
    free(pins);
    require(case_count > 0, "there are no cases");
    if (failures > 0) return 1;

    printf("%s: %d cases give the pinned hashes in %d ways on", argv[1], case_count,
           (int)(sizeof trials / sizeof *trials));
    for (hw_simd simd = HW_SIMD_SCALAR; hw_simd_name(simd) != NULL; simd++) {
        if (hw_simd_available(simd)) printf(" %s", hw_simd_name(simd));
    }
    putchar('\n');
    return 0;
}
