#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "renderer/image/output/encode.hpp"
#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

constexpr Rgba kSubjectRed{220, 30, 30, 255};
constexpr Rgba kBackdropGrey{120, 130, 125, 255};

std::string flatPng(PixelSize size, Rgba color) {
  return pngOf(imageOf(size, [&](int, int) { return color; }));
}

std::string pngWithSubject(PixelSize size, PixelRect subject, Rgba backdrop = kBackdropGrey) {
  return pngOf(imageOf(size, [&](int x, int y) {
    return subject.contains({x, y, x + 1, y + 1}) ? kSubjectRed : backdrop;
  }));
}

int subjectPixelsIn(const StraightImage& image) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) count += pixelAt(image, x, y) == kSubjectRed;
  }
  return count;
}

// A picture of the size of its one image, whose `src` is "a".
std::string loneImage(const std::string& members, const std::string& top = {}) {
  return fmt::format(
      R"({{"width":"auto","height":"auto",{}"scene":{{"type":"image","src":"a",{}}}}})", top,
      members);
}

const std::string kSmartSquare = R"("width":60,"height":60,"fit":"cover","focus":"auto")";

TEST(SmartCrop, KeepsAllOfASubjectWhereverItIsAndStaysSharp) {
  std::minstd_rand random(1);
  for (int round = 0; round < 24; ++round) {
    const int along = round < 4 ? round / 2 * 216 : static_cast<int>(random() % 217);
    const int across = static_cast<int>(random() % 37);
    const Rgba backdrop = round % 3 == 0 ? Rgba{} : kBackdropGrey;
    const std::string file =
        round % 2 == 0
            ? pngWithSubject({240, 60}, PixelRect::fromSize(along, across, 24, 24), backdrop)
            : pngWithSubject({60, 240}, PixelRect::fromSize(across, along, 24, 24), backdrop);
    EXPECT_EQ(subjectPixelsIn(render(loneImage(kSmartSquare), {{"a", file}}).image), 24 * 24)
        << "round " << round << ", at " << along;
  }
}

TEST(SmartCrop, FollowsCropFlipsAndFitNone) {
  const Files files{{"a", pngWithSubject({400, 60}, {300, 20, 320, 40})}};
  for (const std::string more : {R"(,"crop":[100,0,240,60])", R"(,"flipX":true)"}) {
    EXPECT_EQ(subjectPixelsIn(render(loneImage(kSmartSquare + more), files).image), 400);
  }
  const std::string none = R"("width":30,"height":30,"fit":"none","focus":"auto")";
  EXPECT_EQ(subjectPixelsIn(render(loneImage(none), files).image), 400);
}

TEST(SmartCrop, CentresWhatHasNoSubjectOrDoesNotOverflow) {
  const auto ramp = [](int x, int) { return Rgba{100 + x / 60, 100, 100, 255}; };
  const Files faint{{"a", pngOf(imageOf({240, 60}, ramp))}};
  EXPECT_EQ(render(loneImage(kSmartSquare), faint).image,
            render(loneImage(R"("width":60,"height":60,"fit":"cover")"), faint).image);
  const Files files{{"a", pngWithSubject({240, 60}, {0, 0, 20, 20})}};
  const std::string contain = R"("width":60,"height":60,"fit":"contain")";
  EXPECT_EQ(render(loneImage(contain + R"(,"focus":"auto")"), files).image,
            render(loneImage(contain), files).image);
}

TEST(SmartCrop, TakesSourcesOfAnyShape) {
  for (const PixelSize size : {PixelSize{1, 1}, {1, 900}, {3000, 2}}) {
    const RenderedFrame frame =
        render(loneImage(kSmartSquare), {{"a", flatPng(size, kSubjectRed)}});
    EXPECT_EQ(subjectPixelsIn(frame.image), 60 * 60);
  }
}

TEST(NotEnlarging, ShrinksTheBoxToTheSource) {
  const Files files{{"a", flatPng({101, 50}, kSubjectRed)}};
  const auto sizeWith = [&](const std::string& members, const std::string& top = {}) {
    const RenderedFrame frame = render(loneImage(R"("enlarge":false,)" + members, top), files);
    EXPECT_EQ(subjectPixelsIn(frame.image), frame.image.size().area()) << members;
    EXPECT_TRUE(frame.warnings.empty()) << members;
    return frame.image.size();
  };
  EXPECT_EQ(sizeWith(R"("width":400)"), (PixelSize{101, 50}));
  EXPECT_EQ(sizeWith(R"("height":400,"fit":"contain")"), (PixelSize{101, 50}));
  EXPECT_EQ(sizeWith(R"("width":400,"height":400,"fit":"cover")"), (PixelSize{50, 50}));
  EXPECT_EQ(sizeWith(R"("width":400,"height":100,"fit":"cover")"), (PixelSize{101, 25}));
  EXPECT_EQ(sizeWith(R"("width":90,"height":60,"fit":"cover")"), (PixelSize{75, 50}));
  EXPECT_EQ(sizeWith(R"("width":400,"crop":[0,0,30,20])"), (PixelSize{30, 20}));
  EXPECT_EQ(sizeWith(R"("width":40,"height":40,"fit":"cover")"), (PixelSize{40, 40}));
  EXPECT_EQ(sizeWith(R"("width":80)", R"("pixelRatio":2,)"), (PixelSize{100, 50}));
  EXPECT_EQ(sizeWith(R"("width":400)", R"("pixelRatio":0.5,)"), (PixelSize{101, 50}));
}

TEST(NotEnlarging, LeavesAContainBoxAndAnSvgTheirSize) {
  const std::string box = R"("enlarge":false,"width":200,"height":100,"fit":"contain")";
  const StraightImage image = render(loneImage(box), {{"a", flatPng({20, 10}, kSubjectRed)}}).image;
  EXPECT_EQ(image.size(), (PixelSize{200, 100}));
  EXPECT_EQ(coveredBounds(image), (PixelRect{90, 45, 110, 55}));
  const Files svg{{"a", R"(<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">
      <rect width="20" height="10"/></svg>)"}};
  EXPECT_EQ(coveredBounds(render(loneImage(box), svg).image), (PixelRect{0, 0, 200, 100}));
}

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
    EXPECT_EQ(frame.image, imageOf({7, 5}, [](int, int) { return kSubjectRed; }));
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
