#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

// The letters all lie in one place, unless `members` spaces them.
std::string pileOf(size_t count, const std::string& members) {
  return fmt::format(R"({{"width":400,"height":400,"draw":[{{"type":"text","text":"{}",{}}}]}})",
                     std::string(count, '@'), members);
}

constexpr const char* kStacked = R"("size":300,"strokeWidth":20,"letterSpacing":-1000)";

TEST(PiledGlyphs, AreOneMaskThatLooksLikeSeparateGlyphs) {
  const std::string members = fmt::format(R"("stroke":"red",{})", kStacked);
  const RenderedFrame pile = render(pileOf(65, members));
  // Edges that are blended this often are all but opaque, so one more glyph adds little.
  EXPECT_LT(differenceOf(pile.image, render(pileOf(64, members)).image).mean, 0.05);
  EXPECT_EQ(render(pileOf(1000, members)).stats.triangles, 4);
}

TEST(PiledGlyphs, TranslucentPaintStillAddsUp) {
  const StraightImage image =
      render(pileOf(100, R"("fill":"#00000010","size":60,"letterSpacing":-1000)")).image;
  int strongest = 0;
  for (size_t i = 3; i < image.bytes.size(); i += 4) {
    strongest = std::max<int>(strongest, image.bytes[i]);
  }
  EXPECT_GT(strongest, 240);
}

TEST(PiledGlyphs, TooHighAPileIsRefused) {
  const Error error = refusalOf(pileOf(5000, fmt::format(R"("stroke":"#f008",{})", kStacked)));
  EXPECT_EQ(error.code, ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace offstage
