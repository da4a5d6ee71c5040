#include <fmt/core.h>
#include <glad/gl.h>
#include <gtest/gtest.h>

#include "renderer/image/ops/copy_area.hpp"
#include "tests/harness/random_documents.hpp"

namespace offstage {
namespace {

// The frame is so wide that a section of it has 128 rows, and the drawings lie across several.
constexpr PixelSize kPoster{16'000, 600};
constexpr PixelRect kCorner{0, 0, 700, 600};

std::string sized(PixelSize size, const std::string& members) {
  return fmt::format(R"({{"width":{},"height":{},{}}})", size.width, size.height, members);
}

// Of the last frame. Only GL can be asked.
std::optional<int> viewportHeight() {
  if (testedDevice(false).kind == DeviceChoice::Kind::Simd) return std::nullopt;
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  return viewport[3];
}

TEST(Sections, ALargeFrameHasThePixelsOfASmallOne) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    RandomDocuments random(seed);
    std::string members = R"("background":"white","scene":)" + random.node(0);
    members += R"(,"draw":[{"type":"pushTransform","y":200},)" + random.operations(12) + "]";
    const StraightImage corner =
        copyOfArea(render(sized(kPoster, members), RandomDocuments::files()).image, kCorner);
    if (const std::optional<int> height = viewportHeight()) {
      EXPECT_LT(*height, kPoster.height / 2);
    }
    const RenderedFrame small = render(sized({1200, 600}, members), RandomDocuments::files());
    EXPECT_EQ(differenceOf(corner, copyOfArea(small.image, kCorner)).largest, 0);
  }
}

TEST(Sections, ABlurThatReachesAcrossThemHasTheFrameDrawnWhole) {
  const std::string members = R"("draw":[{"type":"ellipse","width":500,"height":500},
      {"type":"backdropBlur","width":16000,"height":600,"blur":300}])";
  render(sized(kPoster, members));
  if (!viewportHeight()) GTEST_SKIP() << "it needs GL";
  EXPECT_EQ(viewportHeight(), kPoster.height);
}

}  // namespace
}  // namespace offstage
