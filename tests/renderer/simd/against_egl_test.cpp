#include <gmock/gmock.h>

#include "renderer/simd/kernels/instruction_sets.hpp"
#include "tests/renderer/counts.hpp"
#include "tests/renderer/simd/documents.hpp"
#include "tests/renderer/simd/simd_renderer.hpp"

namespace offstage {
namespace {

// On others, Mesa's own pictures differ by several levels from those that it draws with AVX2.
bool mesaRoundsAsWithAvx2() {
  return std::ranges::count(usableInstructionSets(), "avx2", &InstructionSet::name) > 0;
}

TEST(SimdAgainstEgl, PixelsAreWithinTwoLevelsAndCountsAreEqual) {
  if (!mesaRoundsAsWithAvx2()) GTEST_SKIP() << "Mesa rounds differently on this processor";
  SimdRenderer simd;
  std::map<int, int> documentsByDifference;
  for (const std::string& document : documentsWithSeeds(150)) {
    const RenderedFrame egl = render(document, RandomDocuments::files());
    const RenderedFrame ours = simd.render(document, RandomDocuments::files());
    ASSERT_EQ(egl.stats.device, DeviceKind::Cpu);
    ASSERT_EQ(ours.stats.device, DeviceKind::Simd);
    const Difference difference = differenceOf(egl.image, ours.image);
    EXPECT_LE(difference.largest, 2) << document;
    EXPECT_EQ(countsOf(ours.stats), countsOf(egl.stats)) << document;
    EXPECT_EQ(toJson(ours.trace), toJson(egl.trace));
    ++documentsByDifference[difference.largest];
  }
  for (const auto& [levels, count] : documentsByDifference) {
    std::cout << count << " documents differ by at most " << levels << '\n';
  }
}

}  // namespace
}  // namespace offstage
