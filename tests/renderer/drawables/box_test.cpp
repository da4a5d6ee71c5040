#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/renderer/references.hpp"

// tests/browser/drawing/boxes.test.js compares borders and shadows with Chromium.
namespace offstage {
namespace {

constexpr PixelSize kBoxFrame{120, 100};

StraightImage boxWith(const std::string& fields, const std::string& document = "") {
  return render(fmt::format(R"({{"width":120,"height":100,{}"scene":{{"x":20,"y":20,
                                "width":80,"height":60,{}}}}})",
                            document, fields),
                {{"dot.png", pngOf(imageOf({80, 60},
                                           [](int x, int y) {
                                             return x / 20 == 1 && y / 20 == 1 ? kRed : Rgba{};
                                           }))}})
      .image;
}

TEST(BoxShadows, FollowTheBoxOnlyWhenAskedTo) {
  const auto shadowed = [](const char* type, const char* shadow) {
    const StraightImage image = boxWith(fmt::format(R"({},"shadow":{})", type, shadow));
    return std::pair(pixelAt(image, 90, 50).a, pixelAt(image, 105, 50).a);
  };
  const char* glass = R"("type":"rect","fill":"#ffffff33")";
  EXPECT_EQ(shadowed(glass, R"({"x":10,"color":"black"})"), std::pair(92, 51));
  EXPECT_EQ(shadowed(glass, R"({"x":10,"color":"black","spread":0})"), std::pair(51, 255));
  EXPECT_EQ(shadowed(glass, R"([{"x":10,"color":"black"}])"), std::pair(51, 255));
  const char* sprite = R"("type":"image","src":"dot.png")";
  EXPECT_EQ(shadowed(sprite, R"([{"x":40,"color":"black"}])"), std::pair(255, 0));
  EXPECT_EQ(shadowed(sprite, R"([{"x":40,"color":"black","spread":0}])"), std::pair(0, 255));
}

TEST(BoxShadows, AreEachCastByTheDrawableAloneWithTheFirstOnTop) {
  const auto text = [](const char* fill, int x, const char* more = "") {
    return fmt::format(R"({{"type":"text","text":"Mw","size":50,"x":{},"fill":"{}"{}}})", x, fill,
                       more);
  };
  const char* shadows = R"(,"shadow":[{"x":3,"color":"red"},null,{"x":6,"color":"blue"}])";
  expectClose(
      renderList(kBoxFrame, text("gold", 0, shadows)).image,
      renderList(kBoxFrame, text("blue", 6) + "," + text("red", 3) + "," + text("gold", 0)).image,
      {2});
}

// Long sides are worked out by the shader, and short ones read from a mask.
TEST(BoxShadows, FallInsideALargeBoxAsAGaussian) {
  constexpr PixelSize kSize{420, 200};
  const StraightImage hole = imageOf(kSize, [](int x, int y) {
    const bool inside = x >= 11 && x < 419 && y >= 6 && y < 194;
    return Rgba{0, 0, 0, inside ? 0 : 255};
  });
  expectClose(renderList(kSize, R"({"type":"rect","width":420,"height":200,
                  "shadow":{"inset":true,"x":5,"spread":6,"blur":12,"color":"black"}})")
                  .image,
              gaussianOf(hole, 6), {3});
}

TEST(Boxes, LookTheSameWithYUp) {
  for (const char* fields :
       {R"--("type":"rect","radius":[30,0,9,0],"border":{"width":[9,2,0,5],"fill":"navy"},
           "fill":"linear-gradient(to top right, red, gold 30px, blue)","clip":true,
           "children":[{"type":"rect","width":30,"height":60,"fill":"teal"}])--",
        R"--("type":"rect","fill":"radial-gradient(at 9px 20%, red, blue)")--",
        R"--("type":"rect","fill":"conic-gradient(from 20deg at top, red, blue, red)")--",
        R"("type":"rect","fill":{"type":"linear","angle":30,"stops":[[0,"red"],[1,"blue"]]})",
        R"("type":"image","src":"dot.png","radius":[20,0,0,0],"border":{"width":[12,1,3,6]})",
        R"("type":"qr","text":"up")"}) {
    SCOPED_TRACE(fields);
    expectClose(boxWith(fields, R"("yAxis":"up",)"), boxWith(fields), {1});
  }
}

TEST(Boxes, AnimateTheirBordersShadowsAndGradients) {
  const auto halfway = [](const char* fields, const char* path, const char* from, const char* to) {
    return boxWith(fmt::format(R"("type":"rect",{},"animate":{{"{}":{{"keys":[[0,{}],[2,{}]]}}}})",
                               fields, path, from, to),
                   R"("time":1,)");
  };
  const auto still = [](const char* fields) {
    return boxWith(fmt::format(R"("type":"rect",{})", fields));
  };
  expectClose(halfway(R"("border":{})", "border.width.3", "1", "9"),
              still(R"("border":{"width":[1,1,1,5]})"), {});
  expectClose(halfway(R"("border":{})", "border.fill", R"--("oklch(0 0 0)")--", R"("#00c")"),
              still(R"("border":{"fill":"#006"})"), {});
  expectClose(halfway(R"("shadow":[{},{"x":2}])", "shadow.1.spread", "0", "8"),
              still(R"("shadow":[{},{"x":2,"spread":4}])"), {});
  expectClose(halfway(R"("shadow":[{}])", "shadow.0.color", R"("black")", R"("#c00")"),
              still(R"("shadow":[{"color":"#600"}])"), {});
  expectClose(halfway(R"("radius":2)", "fill", R"--("linear-gradient(0deg, red, black)")--",
                      R"--("linear-gradient(80deg, red, #00c)")--"),
              still(R"--("radius":2,"fill":"linear-gradient(40deg, red, #006)")--"), {});
}

}  // namespace
}  // namespace offstage
