#include <fmt/core.h>
#include <gtest/gtest.h>

#include "renderer/image/ops/copy_area.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

StraightImage inClampedLayer(std::string_view members, double blur) {
  return renderScene({200, 160},
                     fmt::format(R"({{{},"layer":{{"blur":{},"edges":"clamp"}}}})", members, blur),
                     RandomDocuments::files())
      .image;
}

TEST(ClampedBlur, IsAGaussianOfTheExtendedPictureInsideItsBox) {
  const std::string photo = R"("type":"image","src":"photo.png","x":13,"y":7)";
  const PixelRect box = PixelRect::fromSize(13, 7, 150, 110);
  const StraightImage sharp = copyOfArea(inClampedLayer(photo, 0), box);
  for (const double blur : {2, 5, 9, 30, 80}) {
    SCOPED_TRACE(blur);
    const StraightImage image = inClampedLayer(photo, blur);
    EXPECT_EQ(coveredBounds(image), box);
    expectClose(copyOfArea(image, box), gaussianOf(sharp, blur / 2), {4});
  }
}

TEST(ClampedBlur, KeepsAnEdgeThatIsBetweenPixelsOrTurned) {
  for (const char* placement : {R"("x":10.3,"y":20.6)", R"("x":70,"y":5,"rotation":25)",
                                R"("x":-30.5,"scale":[1.3,0.7])"}) {
    SCOPED_TRACE(placement);
    const std::string rect =
        fmt::format(R"("type":"rect","width":100.5,"height":80,"fill":"teal",{})", placement);
    expectClose(inClampedLayer(rect, 20), inClampedLayer(rect, 0), {2});
  }
}

TEST(ClampedBlur, KeepsRoundCorners) {
  for (const char* more : {R"("radius":50)", R"("radius":[40,3,0,15],"rotation":90)",
                           R"("radius":[40,3,0,15],"scale":[-1,1])", R"("radius":30,"rotation":20)",
                           R"("radius":40,"scale":2)"}) {
    SCOPED_TRACE(more);
    const std::string rect = fmt::format(
        R"("type":"rect","x":105,"y":9,"width":100,"height":100,"fill":"#008080c0",{})", more);
    for (const double blur : {3, 20}) {
      expectClose(inClampedLayer(rect, blur), inClampedLayer(rect, 0), {3});
    }
  }
}

TEST(ClampedBlur, KeepsWhatIsDrawnOverARoundCorner) {
  const StraightImage image = inClampedLayer(
      R"("type":"rect","width":90,"height":90,"radius":40,"fill":"red","children":[
        {"type":"rect","width":90,"height":90,"fill":"red"}])",
      9);
  EXPECT_GE(pixelAt(image, 0, 0).a, 254);
}

TEST(ClampedBlur, DoesNotFadeAPictureThatIsSmallerThanItsBox) {
  const StraightImage image = inClampedLayer(
      R"("type":"image","src":"photo.png","fit":"contain","width":100,"height":150)", 20);
  const PixelRect bounds = coveredBounds(image);
  EXPECT_EQ(bounds.width(), 100);
  EXPECT_NEAR(bounds.height(), 73.3, 2);
  EXPECT_NEAR(coveredArea(image), bounds.area(), bounds.area() / 255);
}

TEST(ClampedBlur, CastsAShadowBeyondItsBox) {
  const RenderedFrame frame = renderList({40, 20}, R"({"type":"pushLayer","blur":9,"edges":"clamp",
      "shadow":{"x":20,"color":"blue"}},{"type":"rect","width":20,"height":20,"fill":"red"})");
  EXPECT_LE(distance(pixelAt(frame.image, 19, 0), {255, 0, 0, 255}), 1);
  EXPECT_LE(distance(pixelAt(frame.image, 39, 19), {0, 0, 255, 255}), 1);
}

}  // namespace
}  // namespace offstage
