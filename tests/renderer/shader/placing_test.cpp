#include <fmt/core.h>

#include "renderer/image/ops/copy_area.hpp"
#include "tests/renderer/shader/shaders.hpp"

namespace offstage {
namespace {

// A box of 20 by 10 in a picture of 60 by 60.
StraightImage placed(const std::string& members, const std::string& ofDocument = {}) {
  const RenderedFrame frame = render(fmt::format(
      R"({{"width":60,"height":60,{}"scene":{{"type":"rect","width":20,"height":10,{},{}}}}})",
      ofDocument, members, kPlaceShader));
  EXPECT_TRUE(frame.warnings.empty());
  return frame.image;
}

TEST(ShaderBox, CountsOutputPixelsFromItsBottomLeft) {
  const std::string at = R"("x":30,"y":20)";
  for (const auto& [image, bounds, first] :
       std::vector<std::tuple<StraightImage, PixelRect, std::pair<int, int>>>{
           {placed(at), {30, 20, 50, 30}, {30, 29}},
           {placed(at, R"("yAxis":"up",)"), {30, 30, 50, 40}, {30, 39}},
           {placed(at, R"("pixelRatio":2,)"), {60, 40, 100, 60}, {60, 59}},
           {placed(at + R"(,"scale":[0.5,3])"), {30, 20, 40, 50}, {30, 49}},
           {placed(at + R"(,"scale":-1)"), {10, 10, 30, 20}, {29, 10}},
           {placed(R"("x":30.5,"y":20.25)"), {30, 20, 51, 31}, {30, 30}}}) {
    EXPECT_EQ(coveredBounds(image), bounds);
    EXPECT_EQ(pixelAt(image, first.first, first.second), (Rgba{0, 0, bounds.width(), 255}));
    EXPECT_EQ(pixelAt(image, bounds.left + bounds.right - 1 - first.first,
                      bounds.top + bounds.bottom - 1 - first.second),
              (Rgba{bounds.width() - 1, bounds.height() - 1, bounds.width(), 255}));
  }
}

TEST(ShaderBox, TurnsWithItsNode) {
  const StraightImage quarter = placed(R"("x":30,"y":20,"rotation":90)");
  EXPECT_EQ(coveredBounds(quarter), (PixelRect{20, 20, 30, 40}));
  EXPECT_EQ(pixelAt(quarter, 22, 25), (Rgba{5, 2, 20, 255}));
  EXPECT_NEAR(coveredArea(placed(R"("x":20,"y":5,"rotation":33,"scale":2)")), 800, 2);
}

TEST(ShaderBox, OfWhatHasNoSizeIsThePicture) {
  const StraightImage image =
      renderList({8, 6}, R"({"type":"pushTransform","x":3,"rotation":10},{"type":"pushLayer",)" +
                             kPlaceShader + "}")
          .image;
  EXPECT_EQ(image, imageOf({8, 6}, [](int x, int y) { return Rgba{x, 5 - y, 8, 255}; }));
}

TEST(ShaderBox, AnEmptyOneIsNotThePicture) {
  const auto areaOf = [](const std::string& members) {
    return coveredArea(renderScene({8, 6}, "{" + members + "," + kPlaceShader + "}").image);
  };
  for (const char* members :
       {R"("type":"rect","width":0,"height":4)", R"("type":"ellipse","width":0,"height":0)",
        R"("type":"rect","x":4,"width":4,"height":"0%","rotation":30)", R"("width":0,"height":4)",
        R"("type":"text","text":"")", R"("type":"backdropBlur","width":0,"height":4)"}) {
    EXPECT_EQ(areaOf(members), 0) << members;
  }
  EXPECT_EQ(areaOf(R"("width":0,"height":0)"), 8 * 6);
  EXPECT_EQ(areaOf(R"("type":"rect","height":4)"), 8 * 4);
}

TEST(ShaderBox, AClipMovesNeitherItsPixelsNorItsDerivatives) {
  const std::string box =
      R"({"type":"rect","x":3,"width":41,"height":37,)" +
      shaderMember(mainImage(
          "c = vec4(dFdx(p.x * p.x) / 99.0, dFdy(p.y * p.y) / 99.0, gl_FragCoord.xy == p, 1);")) +
      "}";
  const PixelRect part{8, 5, 30, 22};
  const StraightImage whole = renderList({50, 50}, box).image;
  const StraightImage clipped =
      renderList({50, 50}, R"({"type":"pushClip","x":8,"y":5,"width":22,"height":17},)" + box)
          .image;
  EXPECT_EQ(coveredBounds(clipped), part);
  EXPECT_EQ(copyOfArea(clipped, part), copyOfArea(whole, part));
  EXPECT_EQ(pixelAt(whole, 3 + 10, 36 - 20), (Rgba{57, 108, 255, 255}));
}

TEST(ShaderBox, OnlyWhatIsInViewOfAHugeOneIsShaded) {
  const std::string huge = R"({"width":1e6,"height":1e6,)";
  EXPECT_EQ(
      pixelAt(renderScene({4, 4},
                          huge + shaderMember(mainImage("c = vec4(p.y > 999e3, 0, 0, 1);")) + "}")
                  .image,
              1, 1),
      kRed);
  EXPECT_EQ(refusalOf(R"({"width":4,"height":4,"scene":)" + huge + kCopyShader + "}}").code,
            ErrorCode::LimitExceeded);
}

TEST(ShaderSubtree, ACopyOfItChangesNothing) {
  const std::string children = R"("width":70,"height":50,"children":[
      {"type":"rect","x":4.3,"y":4.6,"width":40,"height":30,"fill":"#ff800080"},
      {"type":"rect","x":30,"y":20,"width":30,"height":20,"fill":"teal"}])";
  for (
      const auto& [document, node, levels] : std::vector<std::tuple<std::string, std::string, int>>{
          {"", R"("x":10.3,"y":7.6)", 0},
          {R"("yAxis":"up","pixelRatio":1.5,)", R"("x":9,"scale":1.2)", 0},
          {"",
           R"--("opacity":0.5,"filter":"sepia(1) blur(2px)","mask":"linear-gradient(black, transparent)")--",
           1},
          {R"("yAxis":"up",)", R"("x":20,"y":90,"rotation":90)", 1},
          {"", R"("x":90,"scale":[-1,1])", 1}}) {
    const auto with = [&, &outer = document, &inner = node](const std::string& effect) {
      return render(fmt::format(R"({{"width":100,"height":100,{}"scene":{{{},{},{}}}}})", outer,
                                inner, children, effect))
          .image;
    };
    EXPECT_LE(differenceOf(with(kCopyShader), with(R"("layer":{})")).largest, levels) << node;
  }
}

TEST(ShaderSubtree, HasStraightAlphaAndDoesNotDarkenAtItsEdge) {
  const std::string shader =
      shaderMember(mainImage("c = texture(iChannel0, (p + vec2(0.5, 0)) / iResolution.xy);"));
  const StraightImage image =
      renderScene(
          {4, 1},
          "{" + shader + R"(,"children":[{"type":"rect","width":2,"height":1,"fill":"white"}]})")
          .image;
  EXPECT_LE(distance(pixelAt(image, 1, 0), {255, 255, 255, 128}), 1);
}

TEST(ShaderSubtree, ComesBeforeTheOtherEffects) {
  const std::string swapping =
      R"({"type":"rect","width":4,"height":4,"fill":"red",)" +
      shaderMember(mainImage("c = vec4(texture(iChannel0, vec2(0.5)).gbr, 1);"));
  const auto with = [&](const std::string& more, int x = 1) {
    return pixelAt(renderScene({9, 4}, swapping + more + "}").image, x, 1);
  };
  EXPECT_EQ(with(""), kBlue);
  EXPECT_EQ(with(R"--(,"filter":"duotone(black, lime) brightness(20)")--"), kLime);
  EXPECT_EQ(with(R"(,"tint":"#0000cc","opacity":0.2)"), (Rgba{0, 0, 205, 51}));
  EXPECT_EQ(with(R"(,"mask":"#00000033")"), (Rgba{0, 0, 255, 51}));
  EXPECT_EQ(with(R"(,"layer":{"shadow":{"x":5,"color":"red"}})", 6), kRed);
}

TEST(ShaderSubtree, OfAPaneIsItsBackdrop) {
  const std::string mirror =
      shaderMember(mainImage("c = texture(iChannel0, vec2(1.0 - p.x / iResolution.x, 0.5));"));
  const StraightImage image =
      renderList({300, 200}, R"({"type":"rect","width":300,"height":200,"fill":"blue"},
      {"type":"rect","width":150,"height":200,"fill":"red"},
      {"type":"backdropBlur","x":20,"width":260,"height":200,)" +
                                 mirror + R"(},
      {"type":"rect","x":10,"width":140,"height":200,"fill":"lime"})")
          .image;
  EXPECT_EQ(pixelAt(image, 200, 100), kRed);
  EXPECT_EQ(pixelAt(image, 290, 100), kBlue);
}

TEST(ShaderSubtree, MayBeIn3dAndLieOnAPlane) {
  const std::string swapping =
      shaderMember(mainImage("c = texture(iChannel0, p / iResolution.xy).gbra;"));
  const std::string red = square(10, R"("fill":"red")");
  for (const std::string& node :
       {square(10, R"("fill":"red",)" + swapping),
        fmt::format(
            R"({{"x":50,"y":-20,"rotation":45,"width":100,"height":100,{},"children":[{}]}})",
            swapping, red),
        R"({"type":"rect","width":20,"height":20,"anchor":[0.5,0.5],"transform3d":{},)" +
            shaderMember(mainImage("c = vec4(0, 0, 1, 1);")) + "}"}) {
    const StraightImage image = renderFront({node}).image;
    EXPECT_EQ(pixelAt(image, 45, 55), kBlue) << node;
    EXPECT_NEAR(coveredArea(image), 400, 4) << node;
  }
}

}  // namespace
}  // namespace offstage
