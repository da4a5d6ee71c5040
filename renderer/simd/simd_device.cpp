#include "renderer/simd/simd_device.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/error.hpp"
#include "renderer/queue/shader_pass.hpp"

namespace offstage::renderer {
namespace {

// That of llvmpipe, so that both devices take the same documents.
constexpr int kLongestSide = 16'384;

InstructionSet instructionSetNamed(std::string_view name) {
  std::string usable;
  for (const InstructionSet& set : usableInstructionSets()) {
    if (name.empty() || set.name == name) return set;
    usable += fmt::format("{}{}", usable.empty() ? "" : ", ", set.name);
  }
  throw Error(ErrorCode::DeviceUnavailable,
              fmt::format("this processor cannot run {}; it can run {}", quote(name), usable));
}

}  // namespace

SimdDevice::SimdDevice(const DeviceChoice& choice)
    : instructions_(instructionSetNamed(choice.instructions)),
      info_{.kind = DeviceKind::Simd,
            .vendor = "offstage",
            .renderer = "simd",
            .version = fmt::format("Highway {}", highwayVersion()),
            .maxSide = kLongestSide,
            .instructions = std::string(instructions_.name)} {}

bool SimdDevice::canDraw(const Frame& frame) {
  const auto hasShader = [](const Texture& texture) { return shaderOf(texture) != nullptr; };
  return frame.objects3d.size() == 0 && std::ranges::none_of(frame.textures, hasShader);
}

void SimdDevice::draw(const Frame& frame, const Plan& plan, Copies* copies) {
  runner_.emplace(frame, plan, copies, instructions_.drawPatch);
}

PremultipliedImage SimdDevice::read(const PixelRect& area) {
  return copyOfPixels(runner_.value().pixelsIn(area), area);
}

}  // namespace offstage::renderer
