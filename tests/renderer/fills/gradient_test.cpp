#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

namespace offstage {
namespace {

constexpr PixelSize kPaintFrame{100, 80};

// Opaque, because cairo does not interpolate premultiplied colours as CSS does.
void expectGradientLike(const std::string& geometry, bool middleStop, cairo_pattern_t* pattern) {
  cairo_pattern_add_color_stop_rgb(pattern, 0.1, 1, 0, 0);
  if (middleStop) cairo_pattern_add_color_stop_rgb(pattern, 0.4, 1, 1, 0);
  cairo_pattern_add_color_stop_rgb(pattern, 1, 0, 0, 1);
  const StraightImage expected = drawWithCairo(kPaintFrame, [&](cairo_t* cairo) {
    cairo_translate(cairo, -50, -150);
    cairo_rotate(cairo, radians(20));
    cairo_scale(cairo, 1.5, 1);
    cairo_set_source(cairo, pattern);
    cairo_paint(cairo);
  });
  cairo_pattern_destroy(pattern);
  const std::string rect = fmt::format(
      R"({{"type":"rect","x":-50,"y":-150,"rotation":20,"scale":[1.5,1],"width":400,"height":400,
          "fill":{{{},"stops":[[0.1,"red"],{}[1,"blue"]]}}}})",
      geometry, middleStop ? R"([0.4,"yellow"],)" : "");
  expectClose(renderList(kPaintFrame, rect).image, expected, {2});
}

TEST(Gradients, MatchCairoUnderATransform) {
  for (const bool middleStop : {false, true}) {
    expectGradientLike(R"("type":"linear","from":[85,130],"to":[130,160])", middleStop,
                       cairo_pattern_create_linear(85, 130, 130, 160));
    expectGradientLike(R"("type":"radial","center":[105,145],"radius":35)", middleStop,
                       cairo_pattern_create_radial(105, 145, 0, 105, 145, 35));
  }
}

// Fills a 100x100 frame with a paint, and compares it with grey levels from 0 to 1.
void expectGreys(const std::string& paint, const std::function<double(Vec2)>& grey) {
  const auto expected = imageOf({100, 100}, [&](int x, int y) {
    const auto level =
        static_cast<int>(std::lround(255 * std::clamp(grey({x + 0.5, y + 0.5}), 0.0, 1.0)));
    return Rgba{level, level, level, 255};
  });
  const auto image =
      renderList({100, 100}, R"({"type":"rect","width":100,"height":100,"fill":)" + paint + "}")
          .image;
  EXPECT_LE(differenceOf(image, expected).largest, 1) << paint;
}

TEST(Gradients, FollowTheirFormulas) {
  expectGreys(R"({"type":"linear","from":[20,0],"to":[60,40],"stops":[[0,"black"],[1,"white"]]})",
              [](Vec2 p) { return (p.x - 20 + p.y) / 80; });
  expectGreys(R"({"type":"linear","stops":[[0.2,"black"],[0.7,"white"]]})",
              [](Vec2 p) { return (p.y - 20) / 50; });
  expectGreys(R"({"type":"linear","stops":[[0,"black"],[0.5,"white"],[1,"black"]]})",
              [](Vec2 p) { return 1 - std::abs(p.y - 50) / 50; });
  expectGreys(R"({"type":"linear","stops":[[0.3,"black"],[0.3,"white"]]})",
              [](Vec2 p) { return p.y > 30 ? 1 : 0; });
  expectGreys(R"({"type":"radial","center":[30,40],"radius":50,"stops":[[0,"black"],[1,"white"]]})",
              [](Vec2 p) { return (p - Vec2{30, 40}).length() / 50; });
  expectGreys(R"({"type":"conic","angle":90,"stops":[[0,"black"],[1,"white"]]})", [](Vec2 p) {
    return std::fmod(std::atan2(p.y - 50, p.x - 50) / (2 * std::numbers::pi) + 1, 1);
  });
  expectGreys(R"({"type":"corners","colors":["black","white","black","black"]})",
              [](Vec2 p) { return p.x / 100 * (1 - p.y / 100); });
}

TEST(Gradients, FadeToTransparentWithoutGoingGrey) {
  const auto image = renderList({100, 1}, R"({"type":"rect","width":100,"height":1,"fill":
      {"type":"linear","from":[0,0],"to":[100,0],"stops":[[0,"red"],[1,"transparent"]]}})")
                         .image;
  EXPECT_EQ(pixelAt(image, 50, 0), (Rgba{255, 0, 0, 126}));
}

TEST(Gradients, RepeatAsTheirMeanWhenFinerThanAPixel) {
  const RenderedFrame frame = renderList({120, 100}, R"--({"type":"rect","x":20,"y":20,"width":80,
      "height":60,"fill":"repeating-linear-gradient(red 0 0.1px, blue 0 0.3px)"})--");
  for (int y = 20; y < 80; ++y) EXPECT_EQ(pixelAt(frame.image, 50, y), (Rgba{85, 0, 170, 255}));
}

}  // namespace
}  // namespace offstage
