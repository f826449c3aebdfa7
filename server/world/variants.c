/* Chooses among the compiled number types and SIMD paths. */
#include "world/cells.h"

#if defined(__x86_64__)
#define EACH_VECTOR_PATH(X)                                                                        \
    X(HW_SIMD_AVX512, avx512,                                                                      \
      __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))                     \
    X(HW_SIMD_AVX2, avx2, __builtin_cpu_supports("avx2"))                                          \
    X(HW_SIMD_SSE2, sse2, true)
#elif defined(__i386__)
#define EACH_VECTOR_PATH(X) X(HW_SIMD_SSE2, sse2, true)
#elif defined(__aarch64__)
#define EACH_VECTOR_PATH(X) X(HW_SIMD_NEON, neon, true)
#else
#define EACH_VECTOR_PATH(X)
#endif

/* Widest first. */
#define EACH_PATH(X) EACH_VECTOR_PATH(X) X(HW_SIMD_SCALAR, scalar, true)

#define DECLARE(id, path, runs)                                                                    \
    extern const hw_kernel hw_kernel_float_##path, hw_kernel_fixed_##path;
EACH_PATH(DECLARE)

extern const hw_number_type hw_number_type_float, hw_number_type_fixed;

bool hw_simd_available(hw_simd simd) {
#define ANSWER(id, path, runs)                                                                     \
    if (simd == (id)) return runs;
    EACH_PATH(ANSWER)
    return simd == HW_SIMD_AUTO;
}

hw_simd hw_simd_best(void) {
#define LIST(id, path, runs) id,
    static const hw_simd paths[] = {EACH_PATH(LIST)};
    const hw_simd *path = paths;
    while (*path != HW_SIMD_SCALAR && !hw_simd_available(*path)) path++;
    return *path;
}

#ifdef HW_FIXED_ONLY
#define FLOAT_OR_NULL(name) NULL
#else
#define FLOAT_OR_NULL(name) &(name)
#endif

bool hw_numbers_available(hw_numbers numbers) {
    const hw_number_type *floats = FLOAT_OR_NULL(hw_number_type_float);
    return numbers == HW_NUMBERS_FIXED || (numbers == HW_NUMBERS_FLOAT && floats != NULL);
}

void hw_state_bind(hw_state *state, hw_simd simd) {
    bool fixed = state->settings.numbers == HW_NUMBERS_FIXED;
    state->type = fixed ? &hw_number_type_fixed : FLOAT_OR_NULL(hw_number_type_float);
#define BIND(id, path, runs)                                                                       \
    if (simd == (id))                                                                              \
        state->kernel = fixed ? &hw_kernel_fixed_##path : FLOAT_OR_NULL(hw_kernel_float_##path);
    EACH_PATH(BIND)
}
