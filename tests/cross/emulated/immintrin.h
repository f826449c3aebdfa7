/* Stands in for the compiler's header, so that the AVX-512 path runs on any processor. */
#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

typedef simde__mmask16 __mmask16;

#undef _mm512_kand
#undef _mm512_kor
#undef _mm512_kandn
#define _mm512_kand(a, b) ((a) & (b))
#define _mm512_kor(a, b) ((a) | (b))
#define _mm512_kandn(a, b) (~(a) & (b))
