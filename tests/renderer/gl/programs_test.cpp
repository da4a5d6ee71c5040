#include <gmock/gmock.h>

#include "renderer/gl/base/program_cache.hpp"
#include "renderer/gl/patches/compile_budget.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/gl/gl_spy.hpp"
#include "tests/renderer/gl/variant_documents.hpp"

namespace offstage {
namespace {

int64_t generalDraws(const GlSpy& gl) {
  return std::ranges::count_if(gl.draws, &GlSpy::Draw::general);
}

TEST(Programs, ManyInOneDocumentShareTheGeneralOne) {
  GlSpy gl;
  renderList({4, 4}, distinctShaders(168));
  EXPECT_EQ(generalDraws(gl), 168);
  EXPECT_EQ(gl.links, 1);
}

TEST(Programs, AnOrdinaryDocumentGetsItsOwnAtOnceOrSoon) {
  GlSpy gl;
  renderList({4, 4}, distinctShaders(CompileBudget::kFreePerRender));
  EXPECT_EQ(generalDraws(gl), 0);

  const std::string more = distinctShaders(2 * CompileBudget::kFreePerRender + 3);
  renderList({4, 4}, more);
  EXPECT_EQ(generalDraws(gl), 3);
  gl.clear();
  renderList({4, 4}, more);
  EXPECT_EQ(generalDraws(gl), 0);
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

TEST(Programs, OnlyTheLatestAreKept) {
  GlSpy gl;
  for (int first = 0; first < 72; first += 12) renderList({4, 4}, distinctShaders(12, first));
  EXPECT_EQ(gl.links, 72);
  EXPECT_EQ(gl.livePrograms.size(), kKeptPatchVariants);
  renderList({4, 4}, distinctShaders(12, 60));
  EXPECT_EQ(gl.links, 72);
}

// On nothing, `lighten` draws as `normal` does, but by a shader that works out each pixel's texel.
TEST(Programs, InterpolatingTheTexelsOfAnEnlargedBlurChangesNoPixel) {
  const auto blurred = [](PixelSize size, int blur, std::string_view blend) {
    const std::string list = fmt::format(
        R"({{"type":"pushLayer","blur":{},"blend":"{}"}},
           {{"type":"image","src":"photo.png","x":-90,"y":-90,"width":{},"height":{},
             "repeat":true}},{{"type":"popLayer"}})",
        blur, blend, size.width + 180, size.height + 180);
    return renderList(size, list, RandomDocuments::files()).image;
  };
  for (const PixelSize size : {PixelSize{2011, 67}, {61, 1999}, {333, 301}}) {
    for (const int blur : {7, 13, 30}) {
      EXPECT_TRUE(blurred(size, blur, "normal") == blurred(size, blur, "lighten"))
          << size.width << " wide, blur " << blur;
    }
  }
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

TEST(CompileBudget, TheFramesOfARenderShareItAndPixelsAddToIt) {
  const auto frameWith = [](uint32_t number, double pixels) {
    const Program program{.fill = static_cast<Fill>(number % 5),
                          .coverage = static_cast<Coverage>(number / 5)};
    return std::map<PatchVariant, double>{{{program}, pixels}};
  };
  CompileBudget budget;
  for (uint32_t i = 0; i < CompileBudget::kFreePerRender; ++i) {
    EXPECT_TRUE(budget.postpone(frameWith(i, 1)).empty());
  }
  const auto frame = frameWith(29, 0.4 * kPixelsPerCompile);
  EXPECT_EQ(budget.postpone(frame).size(), 1);
  EXPECT_EQ(budget.postpone(frame).size(), 1);
  EXPECT_EQ(budget.postpone(frame).size(), 0);
  EXPECT_EQ(budget.postpone(frame).size(), 1);
  budget.beginRender();
  EXPECT_EQ(budget.postpone(frame).size(), 0);
}

// Draws each list by its own shaders, and on another renderer by the general one.
void expectTheSameFromTheGeneralShader(const std::vector<std::string>& lists) {
  // The corner is covered again, so that the shaders which crowd the others out leave no trace.
  const std::string corner = R"(,{"type":"rect","width":5,"height":5,"fill":"red"})";
  const auto renderWith = [&](const std::string& list) {
    return renderList(RandomDocuments::kSize, list + corner, RandomDocuments::files()).image;
  };
  std::vector<StraightImage> general;
  {
    GlSpy gl;
    for (const std::string& list : lists)
      general.push_back(renderWith(list + "," + distinctShaders(56)));
    const int64_t crowd = 56 * std::ssize(lists);
    EXPECT_GT(generalDraws(gl) - crowd, (std::ssize(gl.draws) - crowd) / 2);
  }
  GlSpy gl;
  for (size_t i = 0; i < lists.size(); ++i) {
    StraightImage own;
    for (int attempt = 0; attempt == 0 || (generalDraws(gl) > 0 && attempt < 3); ++attempt) {
      gl.clear();
      own = renderWith(lists[i]);
    }
    EXPECT_EQ(generalDraws(gl), 0) << i;
    EXPECT_TRUE(own == general[i]) << i << " by " << differenceOf(own, general[i]).largest;
  }
}

TEST(GeneralShader, ChangesNoPixelOfRandomDocuments) {
  std::vector<std::string> lists;
  lists.reserve(20);
  for (unsigned seed = 0; seed < 20; ++seed) lists.push_back(RandomDocuments(seed).operations(10));
  expectTheSameFromTheGeneralShader(lists);
}

TEST(GeneralShader, ChangesNoPixelOfAColourFilter) {
  // The first list uses up the variants that are compiled at once.
  std::vector<std::string> lists{
      distinctShaders(CompileBudget::kFreeFilterVariants, 14, R"--(,"filter":"invert(1)")--")};
  for (const char* filter :
       {"sepia(1)", "sepia(1) invert(0.3)", "contrast(2) sepia(1) invert(1)"}) {
    for (const char* fields : {R"("x":0.5)", R"("width":90,"radius":9)"}) {
      lists.push_back(fmt::format(R"({{"type":"image","src":"photo.png",{0},"filter":"{1}"}},
          {{"type":"image","src":"disc.png",{0},"filter":"{1}","mask":"#0008"}},
          {{"type":"image","src":"disc.png",{0},"y":99,"filter":"{1}",
            "fill":{{"type":"linear","stops":[[0,"#f80"],[1,"#04f6"]]}}}})",
                                  fields, filter));
    }
  }
  expectTheSameFromTheGeneralShader(lists);
}

TEST(GeneralShader, ChangesNoPixelOfAnyBlendMode) {
  std::vector<std::string> lists;
  lists.reserve(std::size(kBackdropModes));
  for (const char* mode : kBackdropModes) {
    lists.push_back(
        fmt::format(R"({{"type":"image","src":"photo.png","width":280,"height":200,"opacity":0.9}},
        {{"type":"ellipse","width":300,"height":220,"blend":"{}",
          "fill":{{"type":"conic","stops":[[0,"#f80"],[1,"#04f6"]]}}}})",
                    mode));
  }
  expectTheSameFromTheGeneralShader(lists);
}

}  // namespace
}  // namespace offstage
