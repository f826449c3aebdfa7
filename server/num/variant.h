/* Names for symbols that are compiled once per number type, or per type and SIMD path. */
#ifndef HAWSER_NUM_VARIANT_H
#define HAWSER_NUM_VARIANT_H

#define HW_PASTE(name, suffix) name##_##suffix
#define HW_SUFFIXED(name, suffix) HW_PASTE(name, suffix)

#define TYPED(name) HW_SUFFIXED(hw_##name, HW_TYPE)
#define VARIANT(name) HW_SUFFIXED(TYPED(name), HW_PATH)

/* Wide values spill to memory across a call. Unless speed is the aim, inlining only bloats. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif

#endif
