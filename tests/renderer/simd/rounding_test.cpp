#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "renderer/simd/kernels/instruction_sets.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

// A row with a pixel for each level of a byte.
constexpr PixelRect kAllLevels{0, 0, 256, 1};

uint32_t greyPixel(int level) { return level * 0x01010101U; }

TEST(SimdRounding, AMaskScalesEachColourOfWholeBytesAsFloatsDo) {
  std::array<uint8_t, 256> levels{};
  std::iota(levels.begin(), levels.end(), 0);
  const Upload mask{kAllLevels, {std::shared_ptr<void>(), levels.data()}};
  const PixelBuffer target(kAllLevels);
  const CallInputs call{
      .program = {.coverage = Coverage::Masked}, .blending = false, .target = &target};
  for (const InstructionSet& set : usableInstructionSets()) {
    for (int byte = 0; byte < 256; ++byte) {
      const float value = static_cast<float>(byte) / 255;
      const std::array constants{Float4{value, value, value, value}, Float4{1, 1, 0, 0}};
      set.drawPatch(call, {.constants = constants.data(), .area = kAllLevels, .mask = &mask});
      for (int level = 0; level < 256; ++level) {
        const float shaded = value * (static_cast<float>(level) * (1.0F / 255));
        ASSERT_EQ(*target.at(level, 0), greyPixel(std::lrint(shaded * 255)))
            << set.name << ": " << byte << " at " << level;
      }
    }
  }
}

TEST(SimdRounding, EachAlphaLeavesOfEachLevelWhatLlvmpipeDoes) {
  const PixelBuffer target(kAllLevels);
  const CallInputs call{.compositing = Compositing::Erase, .target = &target};
  for (const InstructionSet& set : usableInstructionSets()) {
    for (int alpha = 0; alpha < 256; ++alpha) {
      for (int level = 0; level < 256; ++level) *target.at(level, 0) = greyPixel(level);
      const Float4 color{0, 0, 0, static_cast<float>(alpha) / 255};
      set.drawPatch(call, {.constants = &color, .area = kAllLevels});
      for (int level = 0; level < 256; ++level) {
        const int product = level * (255 - alpha);
        ASSERT_EQ(*target.at(level, 0), greyPixel((product + (product >> 8) + 128) >> 8))
            << set.name << ": " << level << " under " << alpha;
      }
    }
  }
}

}  // namespace
}  // namespace offstage
