#include "renderer/simd/kernels/instruction_sets.hpp"

#include "renderer/simd/kernels/highway.hpp"

// Highway includes this file again for each set of instructions.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/simd/kernels/instruction_sets.cpp"
#include <hwy/foreach_target.h>

#include "renderer/simd/kernels/draw_patch.hpp"

#if HWY_ONCE
namespace offstage::renderer {

std::vector<InstructionSet> usableInstructionSets() {
  std::vector<InstructionSet> sets;
  const auto offer = [&](std::string_view name, DrawPatch compiled, bool supported) {
    if (compiled != nullptr && supported) sets.push_back({name, compiled});
  };
#if HWY_ARCH_X86_64
  offer("avx512", HWY_CHOOSE_AVX3(drawPatch), __builtin_cpu_supports("x86-64-v4"));
  offer("avx2", HWY_CHOOSE_AVX2(drawPatch), __builtin_cpu_supports("x86-64-v3"));
  offer("sse4", HWY_CHOOSE_SSE4(drawPatch), __builtin_cpu_supports("x86-64-v2"));
#elif HWY_ARCH_ARM_A64
  offer("neon", HWY_CHOOSE_NEON(drawPatch), true);
#endif
  offer("scalar", &N_SCALAR::drawPatch, true);
  return sets;
}

std::string_view highwayVersion() {
  return HWY_STR(HWY_MAJOR) "." HWY_STR(HWY_MINOR) "." HWY_STR(HWY_PATCH);
}

}  // namespace offstage::renderer
#endif
