#include "renderer/gl/patches/variant_chooser.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/namespaces.hpp"

namespace offstage {
namespace {

// A chooser, with a device that compiles whatever it chooses.
struct Choosing {
  void compileShared() {
    for (const SharedVariant& shared : sharedVariants()) compiled.insert(shared.variant);
  }

  // Returns how many variants the frame compiles.
  size_t draw(const CallLoads& loads) {
    const size_t before = compiled.size();
    for (const auto& [call, variant] : chooser.choose(loads)) {
      EXPECT_TRUE(variant.canDraw(call));
      compiled.insert(variant);
    }
    return compiled.size() - before;
  }

  std::set<ShaderVariant> compiled;
  VariantChooser chooser{
      [this](const ShaderVariant& variant) { return compiled.contains(variant); }};
};

TEST(VariantChooser, CompilesSoonForATemplateButOneVariantAFrame) {
  Choosing choosing;
  choosing.compileShared();
  const double pixels = 0.2 * VariantChooser::kPriceOfOwn;
  const CallLoads loads{{{{.fill = Fill::Conic}}, pixels}, {{{.fill = Fill::Corners}}, pixels}};
  for (const size_t expected : {0, 0, 1, 1, 0}) EXPECT_EQ(choosing.draw(loads), expected);
}

TEST(VariantChooser, CountsTheLossesOfUnlikeFramesOnlyOnce) {
  Choosing choosing;
  choosing.compileShared();
  for (uint8_t frame = 0; frame < 5; ++frame) {
    const CallLoads loads{{{{.fill = Fill::Conic}}, 0.21 * VariantChooser::kPriceOfOwn},
                          {{{.coverage = static_cast<Coverage>(frame)}}, 1}};
    EXPECT_EQ(choosing.draw(loads), frame == 4 ? 1 : 0);
  }
}

TEST(VariantChooser, GivesALargeCommonCallASharedVariantAndTheRestAGeneralOne) {
  Choosing choosing;
  const PatchVariant background{{.fill = Fill::Radial}};
  CallLoads loads{{background, 1200 * 630}};
  for (const Coverage coverage : {Coverage::Masked, Coverage::Box, Coverage::Fade}) {
    loads[{{.coverage = coverage}}] = 20'000;
  }
  EXPECT_EQ(choosing.draw(loads), 2);
  EXPECT_TRUE(choosing.compiled.contains(sharedVariantFor(background)));
}

TEST(SharedVariants, HaveElevenPrograms) {
  std::set<PatchShader> shaders;
  for (const SharedVariant& shared : sharedVariants()) shaders.insert(shared.variant.shader);
  EXPECT_EQ(shaders.size(), 11);
}

}  // namespace
}  // namespace offstage
