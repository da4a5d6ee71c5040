#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

// The formulas of W3C Compositing and Blending Level 1, written as it gives them.

using Rgb = std::array<double, 3>;

double blendChannel(std::string_view mode, double b, double s) {
  if (mode == "multiply") return b * s;
  if (mode == "screen") return b + s - b * s;
  if (mode == "overlay") return blendChannel("hard-light", s, b);
  if (mode == "darken") return std::min(b, s);
  if (mode == "lighten") return std::max(b, s);
  if (mode == "color-dodge") return b == 0 ? 0 : std::min(1.0, b / (1 - s));
  if (mode == "color-burn") return b == 1 ? 1 : 1 - std::min(1.0, (1 - b) / s);
  if (mode == "hard-light") return s <= 0.5 ? b * 2 * s : blendChannel("screen", b, 2 * s - 1);
  if (mode == "soft-light") {
    const double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
    return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (d - b);
  }
  if (mode == "difference") return std::abs(b - s);
  return mode == "exclusion" ? b + s - 2 * b * s : s;
}

double lum(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double least(const Rgb& c) { return std::min({c[0], c[1], c[2]}); }
double most(const Rgb& c) { return std::max({c[0], c[1], c[2]}); }
double sat(const Rgb& c) { return most(c) - least(c); }

Rgb setLum(Rgb c, double l) {
  const double d = l - lum(c);
  for (double& v : c) v += d;
  const double n = least(c);
  const double x = most(c);
  for (double& v : c) {
    if (n < -1e-9) v = l + (v - l) * l / (l - n);
    if (x > 1 + 1e-9) v = l + (v - l) * (1 - l) / (x - l);
  }
  return c;
}

Rgb setSat(Rgb c, double s) {
  const double n = least(c);
  const double range = sat(c);
  for (double& v : c) v = range > 0 ? (v - n) * s / range : 0;
  return c;
}

Rgb blendColor(std::string_view mode, const Rgb& b, const Rgb& s) {
  if (mode == "hue") return setLum(setSat(s, sat(b)), lum(b));
  if (mode == "saturation") return setLum(setSat(b, sat(s)), lum(b));
  if (mode == "color") return setLum(s, lum(b));
  if (mode == "luminosity") return setLum(b, lum(s));
  return {blendChannel(mode, b[0], s[0]), blendChannel(mode, b[1], s[1]),
          blendChannel(mode, b[2], s[2])};
}

Rgba composited(std::string_view mode, const Rgba& backdrop, const Rgba& source) {
  const Rgb b{backdrop.r / 255.0, backdrop.g / 255.0, backdrop.b / 255.0};
  const Rgb s{source.r / 255.0, source.g / 255.0, source.b / 255.0};
  const double ab = backdrop.a / 255.0;
  const double as = source.a / 255.0;
  const double alpha = mode == "add" ? std::min(1.0, as + ab) : as + ab * (1 - as);
  if (alpha == 0) return {};
  const Rgb mixed = blendColor(mode, b, s);
  const auto channel = [&](int i) {
    const double value = mode == "add"
                             ? std::min(1.0, as * s[i] + ab * b[i])
                             : as * ((1 - ab) * s[i] + ab * mixed[i]) + (1 - as) * ab * b[i];
    return static_cast<int>(std::lround(255 * value / alpha));
  };
  return {channel(0), channel(1), channel(2), static_cast<int>(std::lround(255 * alpha))};
}

// Multiples of five stay whole when multiplied by 153/255, so the inputs carry no rounding.
constexpr std::array kSwatches{kOpaqueBlack,
                               kOpaqueWhite,
                               Rgba{230, 40, 120, 255},
                               Rgba{20, 200, 255, 255},
                               Rgba{125, 125, 125, 255},
                               Rgba{250, 180, 0, 153},
                               Rgba{35, 60, 190, 153},
                               Rgba{255, 255, 255, 153},
                               Rgba{}};
constexpr int kSwatchSide = 8;
constexpr int kChartSide = kSwatchSide * kSwatches.size();
constexpr PixelSize kChart{kChartSide, kChartSide};

constexpr std::array kModes{"normal",     "add",        "multiply",    "screen",     "overlay",
                            "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
                            "soft-light", "difference", "exclusion",   "hue",        "saturation",
                            "color",      "luminosity"};

std::string cssOf(const Rgba& c) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", c.r, c.g, c.b, c.a);
}

// A column or a row of each swatch.
std::string stripes(bool columns, std::string_view mode) {
  std::string list;
  for (size_t i = 0; i < kSwatches.size(); ++i) {
    list += fmt::format(
        R"({}{{"type":"rect","{}":{},"width":{},"height":{},"fill":"{}","blend":"{}"}})",
        i == 0 ? "" : ",", columns ? "x" : "y", i * kSwatchSide, columns ? kSwatchSide : kChartSide,
        columns ? kChartSide : kSwatchSide, cssOf(kSwatches[i]), mode);
  }
  return list;
}

StraightImage overColumns(const std::string& list) {
  return renderList(kChart, stripes(true, "normal") + "," + list).image;
}

StraightImage expectedChart(std::string_view mode, const std::function<Rgba(int, int)>& source) {
  return imageOf(kChart, [&](int x, int y) {
    return composited(mode, kSwatches[x / kSwatchSide], source(x, y));
  });
}

TEST(Blends, OfShapesAndLayersFollowTheFormulas) {
  for (const char* mode : kModes) {
    SCOPED_TRACE(mode);
    const StraightImage expected =
        expectedChart(mode, [](int, int y) { return kSwatches[y / kSwatchSide]; });
    expectClose(overColumns(stripes(false, mode)), expected, {1});
    expectClose(overColumns(fmt::format(R"({{"type":"pushLayer","blend":"{}"}},{})", mode,
                                        stripes(false, "normal"))),
                expected, {1});
  }
}

TEST(Blends, OfTextTreatCoverageAsAlpha) {
  const std::string text =
      R"({"type":"text","text":"Hoe","size":36,"letterSpacing":2,"fill":"#e62878")";
  const StraightImage alone = renderList(kChart, text + "}").image;
  ASSERT_GT(coveredArea(alone), 300);
  const auto source = [&](int x, int y) { return Rgba{230, 40, 120, pixelAt(alone, x, y).a}; };
  for (const char* mode : kModes) {
    SCOPED_TRACE(mode);
    expectClose(overColumns(fmt::format(R"({},"blend":"{}"}})", text, mode)),
                expectedChart(mode, source), {2});
  }
}

TEST(Blends, InALayerSeeOnlyThatLayer) {
  const StraightImage image = renderList({8, 8}, R"(
      {"type":"rect","width":8,"height":8,"fill":"red"}, {"type":"pushLayer"},
      {"type":"rect","x":2,"y":2,"width":2,"height":4,"fill":"yellow"},
      {"type":"rect","x":2,"y":2,"width":4,"height":4,"fill":"cyan","blend":"multiply"})")
                                  .image;
  EXPECT_EQ(pixelAt(image, 3, 3), kLime);
  EXPECT_EQ(pixelAt(image, 5, 3), (Rgba{0, 255, 255, 255}));
}

// With threads, the copy of the backdrop could be taken before the layer is drawn.
TEST(Blends, InALayerReadThatLayerEveryTime) {
  for (int round = 0; round < 20; ++round) {
    const RenderedFrame frame = render(R"({"width":200,"height":200,"scene":{"children":[
        {"type":"rect","width":200,"height":200,"fill":"navy","layer":true},
        {"type":"rect","width":200,"height":200,"fill":"yellow","rotation":10,"clip":true,
         "layer":true,"children":[
           {"type":"rect","width":180,"height":180,"fill":"cyan","blend":"multiply"}]}]}})");
    ASSERT_EQ(pixelAt(frame.image, 100, 100), kLime) << round;
  }
}

}  // namespace
}  // namespace offstage
