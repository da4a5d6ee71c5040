#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/pixel_checks.hpp"
#include "tests/renderer/text/box_font.hpp"
#include "tests/renderer/text/font_bytes.hpp"

namespace offstage {
namespace {

constexpr int kUnit = 1 << 14;  // 1 as an F2DOT14.
enum PaletteEntry { RedEntry, BlueEntry, YellowEntry, TextEntry = 0xFFFF };

// A paint whose first field leads to `target`, which follows its other fields.
std::string paintTo(int format, const std::string& fields, const std::string& target) {
  return octets(format) + bigEndian({4 + std::ssize(fields)}, 3) + fields + target;
}

std::string solidPaint(int entry, double alpha = 1) {
  return octets(2) + shorts(entry, alpha * kUnit);
}

// The box is 1000 by 700 units.
std::string inBox(const std::string& paint) { return paintTo(10, shorts(3), paint); }

std::string redToBlue(int extend = 0) {
  return octets(extend) + shorts(2, kUnit, BlueEntry, kUnit, 0, RedEntry, kUnit);
}

std::string compositeOf(const std::string& source, int mode, const std::string& backdrop) {
  return paintTo(32, octets(mode) + bigEndian({8 + std::ssize(source)}, 3), source) + backdrop;
}

struct PaintedFont {
  std::string paint;  // Of every letter.
  std::vector<std::string> layers;
  std::string clipBox;
  std::string variations;

  std::string ttf() const {
    const std::string glyphs = longs(1) + shorts(2) + longs(10) + paint;
    std::string list = longs(layers.size());
    std::string paints;
    for (const std::string& layer : layers) {
      list += longs(4 + 4 * layers.size() + paints.size());
      paints += layer;
    }
    list += paints;
    const std::string clips = octets(1) + longs(1) + shorts(2, 2) + octets(0, 0, 12) + clipBox;
    const size_t clipsAt = 34 + glyphs.size() + list.size();
    const std::string colr = shorts(1, 0) + longs(0, 0) + shorts(0) +
                             longs(34, 34 + glyphs.size(), clipBox.empty() ? 0 : clipsAt, 0,
                                   variations.empty() ? 0 : clipsAt + clips.size()) +
                             glyphs + list + clips + variations;
    const std::string cpal =
        shorts(0, 3, 1, 3) + longs(14) + shorts(0) + longs(0x0000FFFF, 0xFF0000FF, 0x00FFFFFF);
    return BoxFont{.variable = true, .moreTables = {{"COLR", colr}, {"CPAL", cpal}}}.ttf();
  }
};

// A pixel is 10 units, and the glyph's origin is at (0, 80).
std::string paintedLetter(const std::string& members = R"("size":100)") {
  return fmt::format(R"({{"width":120,"height":100,"fonts":[{{"family":"P","src":"p.ttf"}}],
                         "scene":{{"type":"text","font":"P","text":"a",{}}}}})",
                     members);
}

StraightImage drawnIn(const PaintedFont& font, const std::string& members = R"("size":100)") {
  return render(paintedLetter(members), {{"p.ttf", font.ttf()}}).image;
}

// Between red and blue.
Rgba shareOfBlue(double share) {
  const auto blue = static_cast<int>(std::lround(255 * share));
  return {255 - blue, 0, blue, 255};
}

TEST(ColorGlyphs, LayersAreDrawnInOrderWithTheTextsColourWhereAsked) {
  const PaintedFont font{octets(1, 2) + longs(0),
                         {inBox(solidPaint(RedEntry)),
                          paintTo(14, shorts(500, 0), inBox(solidPaint(TextEntry, 0.5)))}};
  const StraightImage image = drawnIn(font, R"("size":100,"fill":"lime")");
  EXPECT_EQ(coveredBounds(image), (PixelRect{0, 10, 120, 80}));
  EXPECT_EQ(pixelAt(image, 49, 10), kRed);
  EXPECT_LE(distance(pixelAt(image, 50, 79), {127, 128, 0, 255}), 1);
  EXPECT_EQ(pixelAt(image, 110, 40), (Rgba{0, 255, 0, 128}));
  EXPECT_EQ(pixelAt(drawnIn(font, R"("size":100,"fill":"#00f8")"), 0, 40), (Rgba{255, 0, 0, 136}));
}

TEST(ColorGlyphs, LinearGradientsPadRepeatAndReflect) {
  const auto shareAt = [](int extend, int x) {
    const std::string line = shorts(200, 0, 600, 300, 200, 700);
    return pixelAt(drawnIn({inBox(paintTo(4, line, redToBlue(extend)))}), x, 30);
  };
  EXPECT_LE(distance(shareAt(0, 30), shareOfBlue(10.5 / 40)), 1);
  EXPECT_EQ(shareAt(0, 70), shareOfBlue(1));
  EXPECT_LE(distance(shareAt(1, 70), shareOfBlue(10.5 / 40)), 1);
  EXPECT_LE(distance(shareAt(2, 70), shareOfBlue(29.5 / 40)), 1);
  EXPECT_LE(distance(shareAt(2, 10), shareOfBlue(9.5 / 40)), 1);
}

TEST(ColorGlyphs, RadialGradientsAreConesAndSweepsTurnAnticlockwise) {
  const StraightImage rings =
      drawnIn({inBox(paintTo(6, shorts(505, 345, 100, 505, 345, 300), redToBlue()))});
  EXPECT_EQ(pixelAt(rings, 55, 45), shareOfBlue(0));
  EXPECT_LE(distance(pixelAt(rings, 50, 20), shareOfBlue(0.75)), 1);
  const StraightImage tube =
      drawnIn({inBox(paintTo(6, shorts(5, 345, 100, 805, 345, 100), redToBlue()))});
  EXPECT_LE(distance(pixelAt(tube, 30, 45), shareOfBlue(0.5)), 1);
  EXPECT_EQ(pixelAt(tube, 30, 20).a, 0);
  const StraightImage sweep =
      drawnIn({inBox(paintTo(8, shorts(505, 345, -kUnit, kUnit), redToBlue()))});
  EXPECT_LE(distance(pixelAt(sweep, 50, 20), shareOfBlue(0.25)), 1);
  EXPECT_LE(distance(pixelAt(sweep, 70, 65), shareOfBlue(0.875)), 1);
}

TEST(ColorGlyphs, EveryTransformMovesTheBox) {
  const std::string box = inBox(solidPaint(RedEntry));
  const std::string matrix = longs(1 << 15, 0, 0, 1 << 16, 100 << 16, -(100 << 16));
  const std::pair<std::string, PixelRect> cases[] = {
      {paintTo(12, bigEndian({7 + std::ssize(box)}, 3), box) + matrix, {10, 20, 60, 90}},
      {paintTo(14, shorts(100, 50), box), {10, 5, 110, 75}},
      {paintTo(16, shorts(kUnit / 4, kUnit / 2), box), {0, 45, 25, 80}},
      {paintTo(18, shorts(kUnit / 4, kUnit / 2, 1000, 700), box), {75, 10, 100, 45}},
      {paintTo(20, shorts(kUnit / 2), box), {0, 45, 50, 80}},
      {paintTo(22, shorts(kUnit / 2, 1000, 0), box), {50, 45, 100, 80}},
      {paintTo(24, shorts(-kUnit / 2), box), {0, 80, 70, 100}},
      {paintTo(26, shorts(kUnit / 2, 500, 500), box), {30, 0, 100, 80}},
      {paintTo(28, shorts(0, -kUnit / 4), box), {0, 10, 90, 100}},
      {paintTo(30, shorts(kUnit / 4, 0, 0, 800), box), {10, 10, 120, 80}}};
  for (const auto& [paint, bounds] : cases) {
    EXPECT_EQ(coveredBounds(drawnIn({paint})), bounds) << int{paint[0]};
  }
}

TEST(ColorGlyphs, CompositesCombineTheirTwoPaints) {
  const std::string source = paintTo(14, shorts(500, 0), inBox(solidPaint(RedEntry)));
  const auto row = [&](int mode) {
    const StraightImage image =
        drawnIn({compositeOf(source, mode, inBox(solidPaint(YellowEntry)))});
    return std::array{pixelAt(image, 20, 40), pixelAt(image, 70, 40), pixelAt(image, 110, 40)};
  };
  constexpr Rgba kSource{255, 0, 0, 255};
  constexpr Rgba kBackdrop{255, 255, 0, 255};
  EXPECT_THAT(row(4), testing::ElementsAre(kBackdrop, kBackdrop, kSource));
  EXPECT_THAT(row(5), testing::ElementsAre(Rgba{}, kSource, Rgba{}));
  EXPECT_THAT(row(8), testing::ElementsAre(kBackdrop, Rgba{}, Rgba{}));
  EXPECT_THAT(row(11), testing::ElementsAre(kBackdrop, Rgba{}, kSource));
  EXPECT_THAT(row(21), testing::ElementsAre(kBackdrop, kLime, kSource));
}

TEST(ColorGlyphs, AClipBoxBoundsAFillAndEdgesAreSharpAtAnySize) {
  const PaintedFont font{.paint = solidPaint(BlueEntry),
                         .clipBox = octets(1) + shorts(100, 200, 500, 700)};
  EXPECT_EQ(coveredBounds(drawnIn(font)), (PixelRect{10, 10, 50, 60}));
  const StraightImage huge = drawnIn(font, R"("size":1e6,"x":-99980,"y":-99970)");
  EXPECT_EQ(coveredBounds(huge), (PixelRect{20, 30, 120, 100}));
  EXPECT_EQ(coveredArea(huge), 100 * 70);
}

TEST(ColorGlyphs, PaintsFollowTheWeightOfAVariableFont) {
  // One region, which peaks at the heaviest weight, and two rows of deltas.
  const std::string store = shorts(1) + longs(12) + shorts(1) + longs(22) +
                            shorts(1, 1, 0, kUnit, kUnit) + shorts(2, 1, 1, 0, 200, -100);
  const PaintedFont font{.paint = paintTo(15, shorts(0, 0) + longs(0), inBox(solidPaint(RedEntry))),
                         .variations = store};
  EXPECT_EQ(coveredBounds(drawnIn(font)), (PixelRect{0, 10, 100, 80}));
  EXPECT_EQ(coveredBounds(drawnIn(font, R"("size":100,"weight":650)")),
            (PixelRect{10, 15, 110, 85}));
}

TEST(ColorGlyphs, CyclesAndExplosionsAreRefused) {
  const auto codeFor = [](const PaintedFont& font) {
    return refusalOf(paintedLetter(), {{"p.ttf", font.ttf()}}).code;
  };
  EXPECT_EQ(codeFor({octets(11) + shorts(2)}), ErrorCode::InvalidAsset);
  EXPECT_EQ(codeFor({octets(1, 2) + longs(7)}), ErrorCode::InvalidAsset);
  PaintedFont doubling{octets(1, 2) + longs(0)};
  for (int i = 0; i < 80; ++i) doubling.layers.push_back(octets(1, 2) + longs(i / 2 * 2 + 2));
  doubling.layers.resize(82, inBox(solidPaint(RedEntry)));
  EXPECT_EQ(codeFor(doubling), ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace offstage
