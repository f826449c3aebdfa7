/* Stands in for the compiler's header, so that the AVX-512 path runs on any processor. */
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask16 __mmask16;
