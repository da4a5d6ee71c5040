#pragma once

// Highway's settings, which must come before any of its headers. We use only those headers, since
// Debian 12's libhwy calibrates a timer for 5 ms whenever it is loaded.

// Kernels keep vectors in structs, which SVE does not allow. Each other set of instructions would
// add to the build and gain little.
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_SCALAR)
// Together, these compile the scalar kernels for every processor, to compare the others with.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1
#define HWY_DISABLE_PCLMUL_AES
// Its assertions would need the library.
#define HWY_IS_DEBUG_BUILD 0

// Calls `offer(name, &function)` with each version of a function that this processor can run, the
// fastest first. A version that the compiler could not make is null.
#ifdef __x86_64__
#define OFFSTAGE_FOR_EACH_USABLE(function, offer)                                      \
  if (__builtin_cpu_supports("x86-64-v4")) offer("avx512", HWY_CHOOSE_AVX3(function)); \
  if (__builtin_cpu_supports("x86-64-v3")) offer("avx2", HWY_CHOOSE_AVX2(function));   \
  if (__builtin_cpu_supports("x86-64-v2")) offer("sse4", HWY_CHOOSE_SSE4(function));   \
  offer("scalar", &N_SCALAR::function)
#else
#define OFFSTAGE_FOR_EACH_USABLE(function, offer) \
  offer("neon", HWY_CHOOSE_NEON(function));       \
  offer("scalar", &N_SCALAR::function)
#endif
