#include "renderer/simd/kernels/instruction_sets.hpp"

#include "renderer/support/highway.hpp"

// Highway includes this file again for each set of instructions.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/simd/kernels/instruction_sets.cpp"
#include <hwy/foreach_target.h>

#include "renderer/simd/kernels/draw_patch.hpp"

#if HWY_ONCE
namespace offstage::renderer {

std::vector<InstructionSet> usableInstructionSets() {
  std::vector<InstructionSet> sets;
  const auto offer = [&](std::string_view name, DrawPatch compiled) {
    if (compiled != nullptr) sets.push_back({name, compiled});
  };
  OFFSTAGE_FOR_EACH_USABLE(drawPatch, offer);
  return sets;
}

std::string_view highwayVersion() {
  return HWY_STR(HWY_MAJOR) "." HWY_STR(HWY_MINOR) "." HWY_STR(HWY_PATCH);
}

}  // namespace offstage::renderer
#endif
