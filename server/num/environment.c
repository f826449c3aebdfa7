#include "num/environment.h"

#if defined(__x86_64__) || defined(__i386__)
/* MXCSR, and above it the x87 control word, which rounds 64-bit conversions on i386. */
#define STANDARD_CONTROL (UINT64_C(0x037f) << 32 | 0x1f80)

static uint64_t read_control(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
    return (uint64_t)x87 << 32 | sse;
}

static void write_control(uint64_t control) {
    uint32_t sse = (uint32_t)control;
    __asm__ volatile("ldmxcsr %0" : : "m"(sse) : "memory");
#ifdef __i386__
    uint16_t x87 = (uint16_t)(control >> 32);
    __asm__ volatile("fnclex; fldcw %0" : : "m"(x87) : "memory");
#endif
}

#else
#define STANDARD_CONTROL 0

#if defined(__aarch64__)
#define READ_CONTROL "mrs %0, fpcr"
#define WRITE_CONTROL "msr fpcr, %0"
#elif defined(__arm__) && defined(__ARM_FP)
#define READ_CONTROL "vmrs %0, fpscr"
#define WRITE_CONTROL "vmsr fpscr, %0"
#elif defined(__riscv) && defined(__riscv_flen)
#define READ_CONTROL "frcsr %0"
#define WRITE_CONTROL "fscsr %0"
#elif defined(__s390x__)
#define READ_CONTROL "efpc %0"
#define WRITE_CONTROL "sfpc %0"
#elif defined(__wasm__) || defined(__arm__) || defined(__riscv)
/* WebAssembly and software floating point have one mode only. */
#define READ_CONTROL ""
#define WRITE_CONTROL ""
#else
#error "say here how this processor's floating-point mode is read and set"
#endif

static uint64_t read_control(void) {
    uintptr_t control = 0;
    __asm__ volatile(READ_CONTROL : "+r"(control));
    return control;
}

static void write_control(uint64_t control) {
    __asm__ volatile(WRITE_CONTROL : : "r"((uintptr_t)control) : "memory");
}
#endif

__attribute__((noinline)) hw_float_mode hw_float_mode_enter(void) {
    hw_float_mode saved = {read_control()};
    write_control(STANDARD_CONTROL);
    return saved;
}

__attribute__((noinline)) void hw_float_mode_leave(hw_float_mode saved) {
    write_control(saved.control);
}
