#pragma once

// Highway's settings, which must come before any of its headers.

// The kernels keep vectors in structs, which SVE does not allow. Each other set of instructions
// would add to the build and gain little.
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_SCALAR)
// Together, these compile the scalar kernels for every processor, to compare the others with.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1
#define HWY_DISABLE_PCLMUL_AES
// Its assertions would need the library.
#define HWY_IS_DEBUG_BUILD 0
