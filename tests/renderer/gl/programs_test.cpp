#include <gmock/gmock.h>

#include "renderer/gl/base/program_cache.hpp"
#include "renderer/gl/patches/variant_chooser.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/gl/gl_spy.hpp"
#include "tests/renderer/gl/variant_documents.hpp"

namespace offstage {
namespace {

int64_t generalDraws(const GlSpy& gl) {
  return std::ranges::count_if(gl.draws, &GlSpy::Draw::general);
}

TEST(Programs, ManyInOneDocumentShareOne) {
  GlSpy gl;
  renderList({4, 4}, distinctShaders(168));
  EXPECT_EQ(generalDraws(gl), 168);
  EXPECT_EQ(gl.links, 1);
}

TEST(Programs, OneOrTwoKindsOfCallNeedNoGeneralOne) {
  GlSpy gl;
  renderList({4, 4}, distinctShaders(2));
  EXPECT_EQ(generalDraws(gl), 0);
  renderList({4, 4}, distinctShaders(1, 2));
  EXPECT_EQ(generalDraws(gl), 1);
  renderList({4, 4}, distinctShaders(9, 3));
  EXPECT_EQ(gl.links, 3);
}

// With a program for each kind of call, they take over 200.
TEST(Programs, AHundredRandomDocumentsTakeFew) {
  GlSpy gl;
  for (unsigned seed = 0; seed < 100; ++seed) {
    render(RandomDocuments::document(RandomDocuments(seed).sceneAndList()),
           RandomDocuments::files());
  }
  EXPECT_LE(gl.links, 20);
}

TEST(Programs, OneThatDrawsManyPixelsIsCompiledHoweverManyThereAre) {
  GlSpy gl;
  renderList({1100, 1000}, distinctShaders(100) +
                               R"(,{"type":"rect","width":1100,"height":1000,"fill":"#f008"})");
  EXPECT_FALSE(gl.draws.back().general);
  EXPECT_EQ(gl.links, 2);
}

TEST(Programs, ThoseThatAreTooManyToKeepCountAsWork) {
  const std::string list = R"({"type":"pushTransform","scale":410},)" + distinctShaders(168);
  const Error error = refusalOf(R"({"width":1640,"height":1640,"draw":[)" + list + "]}");
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
  EXPECT_THAT(error.detail, testing::HasSubstr("many shaders"));
}

TEST(ProgramCache, CountsEachStateOfAProgram) {
  ProgramCache<char, int> cache(3);
  const auto link = [] { return 0; };
  for (const uint32_t state : {1, 2, 2}) cache.use('a', state, link);
  cache.use('b', 1, link);
  cache.trim();
  EXPECT_TRUE(cache.has('a', 1));
  EXPECT_FALSE(cache.has('b', 2));
  cache.use('b', 2, link);
  cache.trim();
  EXPECT_FALSE(cache.has('a', 1));
  EXPECT_TRUE(cache.has('b', 1));
}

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
