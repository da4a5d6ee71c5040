#pragma once

#include <string_view>
#include <vector>

#include "renderer/simd/kernels/patch_job.hpp"

namespace offstage::renderer {

// The kernels, compiled for one kind of processor. All give the same pixels.
struct InstructionSet {
  std::string_view name;
  DrawPatch drawPatch = nullptr;
};

// Those that this processor can run, the fastest first.
std::vector<InstructionSet> usableInstructionSets();

std::string_view highwayVersion();

}  // namespace offstage::renderer
