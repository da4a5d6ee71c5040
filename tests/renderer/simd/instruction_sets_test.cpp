#include "renderer/simd/kernels/instruction_sets.hpp"

#include <gmock/gmock.h>

#include "tests/renderer/simd/documents.hpp"
#include "tests/renderer/simd/simd_renderer.hpp"

namespace offstage {
namespace {

TEST(InstructionSets, AllGiveTheBytesOfTheScalarOne) {
  std::vector<InstructionSet> sets = usableInstructionSets();
  ASSERT_EQ(sets.back().name, "scalar");
  sets.pop_back();
  if (sets.empty()) GTEST_SKIP() << "this processor has no vector instructions that we use";
  const std::vector<std::string> documents = documentsWithSeeds(100);
  std::vector<StraightImage> expected;
  expected.reserve(documents.size());
  SimdRenderer scalar("scalar");
  for (const std::string& document : documents) {
    expected.push_back(scalar.render(document, RandomDocuments::files()).image);
  }
  for (const InstructionSet& set : sets) {
    SimdRenderer renderer(set.name);
    for (size_t i = 0; i < documents.size(); ++i) {
      EXPECT_TRUE(renderer.render(documents[i], RandomDocuments::files()).image == expected[i])
          << set.name << ": " << documents[i];
    }
  }
}

TEST(InstructionSets, OneThatTheProcessorLacksIsRefusedWithThoseThatItHas) {
  EXPECT_THAT([] { SimdRenderer("altivec"); },
              testing::Throws<Error>(
                  testing::AllOf(testing::Field(&Error::code, ErrorCode::DeviceUnavailable),
                                 testing::Field(&Error::detail, testing::EndsWith("scalar")))));
}

}  // namespace
}  // namespace offstage
