#include <random>

#include "tests/renderer/drawables/lone_image.hpp"

namespace offstage {
namespace {

std::string pngWithSubject(PixelSize size, PixelRect subject, Rgba backdrop = kBackdropGrey) {
  return pngOf(imageOf(size, [&](int x, int y) {
    return subject.contains({x, y, x + 1, y + 1}) ? kSubjectRed : backdrop;
  }));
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

}  // namespace
}  // namespace offstage
