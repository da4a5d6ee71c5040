#include <fmt/core.h>
#include <gtest/gtest.h>

#include "renderer/image/output/encode.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

// 40x20: red on the left and blue on the right.
Rgba halvesAt(int x, int) { return x < 20 ? kRed : kBlue; }

RenderedFrame renderImage(PixelSize size, const std::string& members) {
  return renderList(size, R"({"type":"image",)" + members + "}",
                    {{"noise.png", pngOf(imageOf({16, 12}, noiseAt))},
                     {"halves.png", pngOf(imageOf({40, 20}, halvesAt))},
                     {"checker.png", pngOf(imageOf({400, 400}, [](int x, int y) {
                        const int level = (x + y) % 2 * 255;
                        return Rgba{level, level, level, 255};
                      }))}});
}

TEST(Images, AreCopiedExactlyAtTheirOwnSize) {
  EXPECT_EQ(renderImage({16, 12}, R"("src":"noise.png")").image, imageOf({16, 12}, noiseAt));
  EXPECT_EQ(renderImage({5, 4}, R"("src":"noise.png","crop":[3,2,5,4])").image,
            imageOf({5, 4}, [](int x, int y) { return noiseAt(x + 3, y + 2); }));
  EXPECT_EQ(renderImage({16, 12}, R"("src":"noise.png","flipX":true,"flipY":true)").image,
            imageOf({16, 12}, [](int x, int y) { return noiseAt(15 - x, 11 - y); }));
  EXPECT_EQ(renderImage({12, 16}, R"("src":"noise.png","x":12,"rotation":90)").image,
            imageOf({12, 16}, [](int x, int y) { return noiseAt(y, 11 - x); }));
}

TEST(Images, WarnInEveryRenderOfAJpegThatLacksItsLastBytes) {
  const std::string whole = encodeImage(imageOf({64, 64}, noiseAt), {ImageFormat::Jpeg});
  const Files files{{"unended.jpg", whole.substr(0, whole.size() - 2)},
                    {"cut.jpg", whole.substr(0, whole.size() - 12)}};
  const auto warningsOf = [&](const std::string& members) {
    return renderList({64, 64}, "{" + members + "}", files).warnings;
  };
  EXPECT_TRUE(warningsOf(R"("type":"image","src":"unended.jpg")").empty());
  for (const char* members :
       {R"("type":"image","src":"cut.jpg")", R"("type":"image","src":"cut.jpg")",
        R"("type":"triangles","src":"cut.jpg","positions":[0,0,9,0,0,9],"uvs":[0,0,1,0,0,1])"}) {
    const std::vector<Warning> warnings = warningsOf(members);
    ASSERT_EQ(warnings.size(), 1) << members;
    EXPECT_EQ(nameOf(warnings[0].code), "image_cut_short");
    EXPECT_EQ(warnings[0].pointer, "/draw/0");
  }
}

TEST(Images, NearestRepeatsPixels) {
  const auto frame = renderImage({48, 36}, R"("src":"noise.png","scale":3,"sampling":"nearest")");
  EXPECT_EQ(frame.image, imageOf({48, 36}, [](int x, int y) { return noiseAt(x / 3, y / 3); }));
  EXPECT_TRUE(frame.warnings.empty());
}

TEST(Images, FitTheirBox) {
  const auto boundsOf = [](const char* members) {
    return coveredBounds(
        renderImage({60, 60}, fmt::format(R"("src":"halves.png",{})", members)).image);
  };
  EXPECT_EQ(boundsOf(R"("width":20)"), (PixelRect{0, 0, 20, 10}));
  EXPECT_EQ(boundsOf(R"("height":30)"), (PixelRect{0, 0, 60, 30}));
  EXPECT_EQ(boundsOf(R"("maxWidth":30,"maxHeight":10)"), (PixelRect{0, 0, 20, 10}));
  EXPECT_EQ(boundsOf(R"("minHeight":25)"), (PixelRect{0, 0, 50, 25}));
  EXPECT_EQ(boundsOf(R"("width":20,"height":50)"), (PixelRect{0, 0, 20, 50}));
  EXPECT_EQ(boundsOf(R"("width":20,"height":50,"fit":"contain")"), (PixelRect{0, 20, 20, 30}));
  EXPECT_EQ(boundsOf(R"("width":20,"height":50,"fit":"none")"), (PixelRect{0, 15, 20, 35}));
  const auto covered = renderImage(
      {10, 10}, R"("src":"halves.png","width":10,"height":10,"fit":"cover","focus":[1,0])");
  EXPECT_EQ(covered.image, flatImage({10, 10}, kBlue));
}

TEST(Images, ShrinkWithoutMoire) {
  for (const char* how :
       {R"("width":37)", R"("scale":0.13,"rotation":10)", R"("scale":0.31,"x":0.4)"}) {
    const auto image = renderImage({40, 40}, fmt::format(R"("src":"checker.png",{})", how)).image;
    for (int y = 12; y < 30; ++y) {
      for (int x = 6; x < 30; ++x)
        ASSERT_LE(distance(pixelAt(image, x, y), {128, 128, 128, 255}), 3) << how;
    }
  }
}

TEST(Images, EdgesAreAntiAliasedAndDoNotBleed) {
  for (const double scale : {0.6, 1.0, 3.0}) {
    const auto image =
        renderImage(
            {120, 120},
            fmt::format(
                R"("src":"halves.png","crop":[0,0,20,20],"x":50,"y":10,"rotation":30,"scale":{})",
                scale))
            .image;
    EXPECT_NEAR(coveredArea(image), 400 * scale * scale, 4 * scale);
    for (size_t blue = 2; blue < image.bytes.size(); blue += 4) ASSERT_EQ(image.bytes[blue], 0);
  }
  EXPECT_NEAR(coveredArea(renderImage({40, 20}, R"("src":"halves.png","radius":10)").image),
              400 + 100 * std::numbers::pi, 2);
}

TEST(Images, AWindowOnAHugeOneShowsTheRightPart) {
  const auto image =
      renderImage({8, 8}, R"("src":"halves.png","scale":1000,"x":-30000,"y":-900)").image;
  EXPECT_EQ(pixelAt(image, 4, 4), kBlue);
}

TEST(Images, ErrorsPointAtTheField) {
  const auto refusal = [](const char* members) {
    return refusalOf(
        fmt::format(R"({{"width":9,"height":9,"draw":[{{"type":"image",{}}}]}})", members),
        {{"a.png", pngOf(imageOf({4, 4}, noiseAt))}, {"text.png", "not a picture"}});
  };
  EXPECT_EQ(refusal(R"("src":"b.png")").code, ErrorCode::AssetNotFound);
  EXPECT_EQ(refusal(R"("src":"text.png")").pointer, "/draw/0/src");
  EXPECT_EQ(refusal(R"("src":"a.png","crop":[2,0,3,4])").pointer, "/draw/0/crop");
}

TEST(Images, AnAutoDocumentFitsOne) {
  const auto frame = render(R"({"width":"auto","height":"auto",
      "scene":{"type":"image","src":"a.png","maxWidth":30,"maxHeight":30}})",
                            {{"a.png", pngOf(imageOf({90, 70}, noiseAt))}});
  EXPECT_EQ(frame.image.size(), (PixelSize{30, 23}));
  EXPECT_EQ(coveredArea(frame.image), 30 * 23);
}

}  // namespace
}  // namespace offstage
