#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

TEST(Planes, OneThatFacesTheCameraLooksAsIn2d) {
  const std::string content = R"("children":[{"type":"text","text":"Fig","size":40,"fill":"red"},
      {"type":"ellipse","x":50,"y":50,"width":40,"height":30,"fill":"blue"}]})";
  const Difference difference =
      differenceOf(renderFront({"{" + at(-50, 50, 0) + "," + content}).image,
                   renderFront({"{" + content}).image);
  EXPECT_LT(difference.mean, 0.6);
}

TEST(Planes, TurnAboutTheAnchorInPerspective) {
  // Turned by 30 degrees, the ends are at x = -+17.32 and 10 nearer or farther than 50.
  const RenderedFrame frame = render(spaceDocument(
      R"("camera":{"position":[0,0,50],"fov":90},)",
      {card(R"("fill":"red","anchor":[0.5,0.5],"transform3d":{"rotation":[0,30,0]})")}));
  EXPECT_THAT(edgesOf(frame), areNear({28.35, 37.5, 64.43, 62.5}));
  EXPECT_NEAR(coveredArea(frame.image), (25 + 16.67) / 2 * 36.08, 4);
  EXPECT_EQ(middleOf(frame), kRed);
}

TEST(Planes, AreSortedFarFirstAndHiddenByMeshes) {
  const RenderedFrame frame = renderFront({card(R"("fill":"red",)" + at(-20, 10, 2)),
                                           card(R"("fill":"blue",)" + at(-20, 10, 1)),
                                           square(5, R"("fill":"lime",)" + at(10, 0, 3))});
  EXPECT_EQ(middleOf(frame), kRed);
  EXPECT_EQ(pixelAt(frame.image, 60, 50), kLime);
}

TEST(Planes, CarryMeshesAndPassOnTheirTint) {
  const RenderedFrame frame =
      renderFront({"{" + at(10, 0, 0) + R"(,"tint":"red","children":[{"x":10,"y":20,"children":[)" +
                   square(5) + "]}]}"});
  EXPECT_THAT(edgesOf(frame), ElementsAre(65, 65, 75, 75));
  EXPECT_EQ(pixelAt(frame.image, 70, 70), kRed);
}

TEST(Planes, ALayerOnOneFadesItsMeshesAsAWhole) {
  const std::string meshes =
      listOf({square(9, R"("fill":"red")"), square(9, R"("fill":"blue",)" + at(0, 0, 5))});
  const RenderedFrame frame =
      renderFront({"{" + at(-20, 0, 0) + R"(,"children":[{"x":20,"layer":true,"opacity":0.5,
                       "children":[)" +
                   meshes + "]}]}"},
                  kUnlit + R"("background":"white",)");
  EXPECT_THAT(middleOf(frame), isAbout({127, 127, 255, 255}));
}

TEST(Planes, WithoutCascadeKeepTheirTintFromMeshes) {
  for (const char* layer : {"false", "true"}) {
    const RenderedFrame frame = renderFront({fmt::format(
        R"({{"transform3d":{{}},"tint":"red","cascade":false,"layer":{},"children":[{}]}})", layer,
        square(9))});
    EXPECT_EQ(middleOf(frame), kOpaqueWhite) << layer;
  }
}

TEST(Planes, BlendWithWhatIsBehindAsMeshesDo) {
  const std::string look = R"("fill":"red","blend":"difference",)" + at(-4, 4, 0);
  for (const std::string& node : {card(look), card(look + R"(,"layer":true)"), square(9, look)}) {
    EXPECT_EQ(middleOf(renderFront({node}, kUnlit + R"("background":"white",)")),
              (Rgba{0, 255, 255, 255}));
  }
}

TEST(Planes, AnImageWarnsOnlyIfItLooksEnlarged) {
  const auto warnings = [](int width) {
    return renderFront(
               {fmt::format(R"({{"type":"image","src":"q.png","width":{},"transform3d":{{}}}})",
                            width)},
               kUnlit, quarters())
        .warnings.size();
  };
  EXPECT_EQ(warnings(3), 0);
  EXPECT_EQ(warnings(5), 1);
}

TEST(Planes, ThoseBehindTheCameraCostLittle) {
  std::string cards = card(R"("fill":"red",)" + at(0, 0, 0));
  for (int i = 0; i < 400; ++i) cards += "," + card(R"("fill":"red",)" + at(0, 0, 200));
  const RenderedFrame frame = render(spaceDocument(R"("camera":{"position":[0,0,99]},)", {cards}));
  EXPECT_EQ(frame.stats.culled, 400);
  EXPECT_EQ(frame.stats.drawCalls, 2);
}

}  // namespace
}  // namespace offstage
