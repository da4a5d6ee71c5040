#pragma once

// Compiles a pixel loop a second time for AVX2 and BMI2, to be picked when the program starts.
// Both versions must give the same bytes.
#if defined(__x86_64__) && !defined(__clang__)
#define OFFSTAGE_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define OFFSTAGE_VECTORIZED
#endif
