#include <random>

#include "renderer/image/output/encode.hpp"
#include "tests/renderer/drawables/lone_image.hpp"

namespace offstage {
namespace {

// Its header is sound, so the damage shows only when it is painted.
std::string halfOfANoisyFile(ImageFormat format) {
  std::minstd_rand random(1);
  const auto noise = [&](int, int) { return Rgba{static_cast<int>(random() % 256), 0, 0, 255}; };
  const std::string file = encodeImage(imageOf({96, 64}, noise), {.format = format});
  return file.substr(0, file.size() / 2);
}

TEST(Fallback, TakesThePlaceAndSizeOfAFileThatIsMissingOrDamaged) {
  const std::vector<std::optional<std::string>> failing{std::nullopt, "", "<html>Not found</html>",
                                                        halfOfANoisyFile(ImageFormat::Png),
                                                        halfOfANoisyFile(ImageFormat::Jpeg)};
  for (const auto& file : failing) {
    Files files{{"b", flatPng({7, 5}, kSubjectRed)}};
    if (file) files.bytes["a"] = *file;
    const RenderedFrame frame = render(loneImage(R"("fallback":"b","crop":[0,0,96,64])"), files);
    EXPECT_EQ(frame.image, flatImage({7, 5}, kSubjectRed));
    ASSERT_EQ(frame.warnings.size(), 1);
    EXPECT_EQ(frame.warnings[0].code, WarningCode::FallbackUsed);
    EXPECT_EQ(frame.warnings[0].pointer, "/scene");
  }
}

TEST(Fallback, IsChosenForEachImageAndNotReadUnlessNeeded) {
  const Files files{{"good", flatPng({1, 1}, kBackdropGrey)},
                    {"bad", halfOfANoisyFile(ImageFormat::Png)},
                    {"spare", flatPng({1, 1}, kSubjectRed)}};
  const RenderedFrame frame = renderList({3, 1}, R"(
      {"type":"image","src":"good","fallback":"absent"},
      {"type":"image","src":"bad","fallback":"spare","x":1,"width":1,"height":1},
      {"type":"image","src":"absent","fallback":"spare","x":2})",
                                         files);
  EXPECT_EQ(frame.image,
            imageOf({3, 1}, [](int x, int) { return x == 0 ? kBackdropGrey : kSubjectRed; }));
  EXPECT_EQ(frame.warnings.size(), 2);
}

TEST(Fallback, MayBeATextureOrStandInForAnAtlasFrame) {
  const std::string textures = R"("textures":{"t":{"width":3,"height":2,"background":"#dc1e1e"}},)";
  EXPECT_EQ(subjectPixelsIn(render(loneImage(R"("fallback":"texture:t")", textures)).image), 6);
  const Files files{{"a", R"({"frames":{"x":{"frame":{"x":0,"y":0,"w":1,"h":1}}},
                              "meta":{"image":"b"}})"},
                    {"b", flatPng({2, 2}, kSubjectRed)}};
  EXPECT_EQ(subjectPixelsIn(render(loneImage(R"("frame":"y","fallback":"b")"), files).image), 4);
}

TEST(Fallback, HidesNoOtherMistake) {
  const Error both = refusalOf(loneImage(R"("fallback":"b")"), {{"a", "GIF8"}});
  EXPECT_EQ(both.code, ErrorCode::AssetNotFound);
  EXPECT_EQ(both.pointer, "/scene/fallback");
  EXPECT_THAT(both.detail, testing::HasSubstr("it is the fallback"));
  const std::string damaged = halfOfANoisyFile(ImageFormat::Png);
  EXPECT_EQ(refusalOf(loneImage(R"("fallback":"b")"), {{"a", damaged}, {"b", damaged}}).pointer,
            "/scene/fallback");
  const Files sound{{"a", flatPng({2, 2}, kSubjectRed)}, {"b", flatPng({9, 9}, kSubjectRed)}};
  EXPECT_EQ(refusalOf(loneImage(R"("fallback":"b","crop":[0,0,5,5])"), sound).pointer,
            "/scene/crop");
}

}  // namespace
}  // namespace offstage
