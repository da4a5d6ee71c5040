#include <random>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

RenderedFrame renderYUp(const std::string& node, const std::string& members = "") {
  return render(spaceDocument(R"("yAxis":"up",)" + members, {node}), quarters());
}

// A 10 x 10 texture that holds one drawable.
std::string textureWith(const std::string& name, const std::string& drawable) {
  return fmt::format(R"("{}":{{"width":10,"height":10,"scene":{}}})", name, drawable);
}

std::string imageOfTexture(const std::string& name, int x = 0) {
  return fmt::format(R"({{"type":"image","src":"texture:{}","x":{}}})", name, x);
}

std::string withTextures(std::initializer_list<std::string> textures,
                         std::initializer_list<std::string> nodes,
                         const std::string& members = "") {
  return spaceDocument(members + R"("textures":{)" + listOf(textures) + "},", nodes);
}

const std::string kRedTop = R"({"type":"rect","width":10,"height":4,"fill":"red"})";

// Random 2D nodes: on the screen, on planes and among meshes.
std::string randomSpace(unsigned seed) {
  RandomDocuments random(seed);
  std::mt19937 engine(seed);
  const auto transform = [&] {
    std::array<int, 5> n{};
    for (int& number : n) number = static_cast<int>(engine() % 120) - 60;
    return fmt::format(R"("transform3d":{{"position":[{},{},{}],"rotation":[{},{},0]}})", n[0],
                       n[1], n[2], n[3], n[4]);
  };
  return fmt::format(
      R"("camera":{{"position":[0,0,700]}},"depthTest2d":{},"scene":{{"children":[{}]}})",
      seed % 2 == 0,
      listOf({random.node(1), square(70, R"("src":"photo.png",)" + transform()),
              square(60, R"("src":"disc.png",)" + transform()),
              "{" + transform() + R"(,"children":[)" + random.node(1) + "]}", random.node(2)}));
}

TEST(YUp, PositionsAnchorsAndChildrenCountFromTheBottom) {
  EXPECT_THAT(
      edgesOf(renderYUp(R"({"x":10,"y":30,"width":40,"height":40,"anchor":[0,0.25],"children":[
                  {"type":"rect","y":5,"width":10,"height":10,"fill":"red"}]})")),
      ElementsAre(10, 65, 20, 75));
}

TEST(YUp, RotationStaysClockwise) {
  EXPECT_THAT(
      edgesOf(renderYUp(
          R"({"type":"rect","x":50,"y":50,"width":30,"height":10,"rotation":90,"fill":"red"})")),
      ElementsAre(50, 50, 60, 80));
}

TEST(YUp, GeometryClipsGradientsAndShadowsCountUp) {
  EXPECT_THAT(edgesOf(renderYUp(R"({"type":"path","d":"M0 10H20V30H0Z","fill":"red"})")),
              ElementsAre(0, 70, 20, 90));
  const std::string box = R"({"type":"rect","width":20,"height":20,"fill":)";
  EXPECT_THAT(edgesOf(renderYUp(R"({"clip":{"y":5,"width":9,"height":5},"children":[)" + box +
                                R"("red"}]})")),
              ElementsAre(0, 90, 9, 95));
  EXPECT_THAT(edgesOf(renderYUp(box + R"("red","shadow":{"y":7}})")), ElementsAre(0, 73, 20, 100));
  const RenderedFrame ramp = renderYUp(
      box + R"({"type":"linear","from":[0,5],"to":[0,15],"stops":[[0,"red"],[1,"blue"]]}})");
  EXPECT_EQ(pixelAt(ramp.image, 5, 98), kRed);
  EXPECT_EQ(pixelAt(ramp.image, 5, 82), kBlue);
}

TEST(YUp, ImagesGlyphsAndCornersStayUpright) {
  for (const std::string content : {R"("type":"image","src":"q.png","sampling":"nearest")",
                                    R"("type":"text","text":"Two\nlines","fill":"red")",
                                    R"("type":"rect","radius":[40,0,9,0],"fill":"red")"}) {
    const std::string node = R"({"width":100,"height":100,)" + content;
    const auto yDown = [&](const std::string& text) {
      return renderFront({text}, kUnlit, quarters()).image;
    };
    EXPECT_LE(differenceOf(renderYUp(node + "}").image, yDown(node + "}")).largest, 1) << content;
    const std::string plane = node + R"(,"anchor":[0.5,0.5],"transform3d":{}})";
    EXPECT_LT(differenceOf(renderYUp(plane, kFrontCamera).image, yDown(plane)).mean, 0.5)
        << content;
  }
}

TEST(YUp, MeshesAndTheTopLevelListAreUnaffected) {
  EXPECT_THAT(edgesOf(renderYUp(square(10, at(20, 30, 0)), kFrontCamera)),
              ElementsAre(60, 10, 80, 30));
  EXPECT_THAT(edgesOf(renderYUp("{}", R"("draw":[)" + kRedTop + "],")), ElementsAre(0, 0, 10, 4));
}

TEST(Textures, AreDrawnOnceHoweverOftenTheyAreRead) {
  const RenderedFrame frame =
      render(withTextures({textureWith("a", kRedTop)},
                          {imageOfTexture("a"), imageOfTexture("a", 20), imageOfTexture("a", 40)}));
  EXPECT_THAT(edgesOf(frame), ElementsAre(0, 0, 50, 4));
  EXPECT_EQ(coveredArea(frame.image), 120);
  EXPECT_EQ(frame.stats.drawCalls, 2);
  EXPECT_EQ(frame.stats.passes, 2);
}

TEST(Textures, KeepTheirLogicalSizeAtAPixelRatio) {
  const RenderedFrame frame = render(
      withTextures({textureWith("a", kRedTop)}, {imageOfTexture("a")}, R"("pixelRatio":3,)"));
  EXPECT_THAT(edgesOf(frame), ElementsAre(0, 0, 30, 12));
  EXPECT_EQ(coveredArea(frame.image), 360);
}

TEST(Textures, ComeAfterThoseTheyReadEvenThroughAnAnimation) {
  const std::string animated = R"({"type":"list","draw":[{"type":"image","src":"q.png"}],
                                   "animate":{"draw.0.src":{"keys":[[0,"texture:c"]]}}})";
  const RenderedFrame frame =
      render(withTextures({textureWith("a", imageOfTexture("b", 2)), textureWith("b", animated),
                           textureWith("c", kRedTop)},
                          {imageOfTexture("a")}),
             quarters());
  EXPECT_THAT(edgesOf(frame), ElementsAre(2, 0, 10, 4));
}

TEST(Textures, CanHoldAMeshAndCoverOne) {
  const RenderedFrame frame =
      render(withTextures({textureWith("a", square(25, R"("fill":"red",)" + at(-25, 25, 0)))},
                          {square(50, R"("src":"texture:a")")}, kFrontCamera + kUnlit));
  EXPECT_EQ(pixelAt(frame.image, 25, 25), kRed);
  EXPECT_EQ(pixelAt(frame.image, 25, 75), kClear);
}

TEST(Textures, ACycleIsBlamedOnOneThatIsInIt) {
  const Error self = refusalOf(withTextures({textureWith("a", imageOfTexture("a"))}, {}));
  EXPECT_THAT(self.detail, HasSubstr(R"("a" reads itself;)"));
  const Error loop = refusalOf(
      withTextures({textureWith("a", imageOfTexture("b")), textureWith("b", imageOfTexture("c")),
                    textureWith("c", imageOfTexture("b"))},
                   {}));
  EXPECT_EQ(loop.code, ErrorCode::InvalidValue);
  EXPECT_EQ(loop.pointer, "/textures/b");
  EXPECT_THAT(loop.detail, HasSubstr(R"("b" reads itself through "c")"));
}

TEST(Textures, AMissingOneSuggestsANearName) {
  const Error error =
      refusalOf(withTextures({textureWith("badge", kRedTop)}, {imageOfTexture("bagde")}));
  EXPECT_EQ(error.code, ErrorCode::AssetNotFound);
  EXPECT_EQ(error.pointer, "/scene/children/0/src");
  EXPECT_THAT(error.detail, HasSubstr(R"(did you mean "badge")"));
}

TEST(Space, A2dDocumentPaysNothing) {
  const RenderedFrame frame =
      renderFront({kRedTop, square(9, R"("visible":false)"),
                   R"({"type":"list","y":9,"depthTest":true,"draw":[)" + kRedTop + "]}"},
                  R"("depthTest2d":true,"lights":[{"type":"point"}],)");
  EXPECT_EQ(frame.stats.passes, 1);
  EXPECT_EQ(frame.stats.drawCalls, 1);
  EXPECT_EQ(frame.stats.textures, 0);
}

TEST(Space, AMeshLeavesThe2dAroundItAlone) {
  const std::string paper =
      R"("background":{"type":"linear","stops":[[0,"#ff800040"],[1,"navy"]]},)";
  const StraightImage before = renderFront({}, paper).image;
  const StraightImage after =
      renderFront({square(30, R"("transform3d":{"rotation":[0,0,45]})")}, paper).image;
  for (const auto& [x, y] : {std::pair{12, 12}, {87, 15}, {20, 85}, {2, 50}}) {
    EXPECT_EQ(pixelAt(after, x, y), pixelAt(before, x, y));
  }
}

TEST(Space, NeitherBatchingNorHistoryChangesAPixel) {
  const auto renderSeed = [](unsigned seed, const std::string& members = "") {
    return render(RandomDocuments::document(members + randomSpace(seed)), RandomDocuments::files());
  };
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    if (seed < 2) forgetRenderer();
    RenderedFrame first = renderSeed(seed);
    const RenderedFrame off = renderSeed(seed, R"("batching":"off",)");
    renderScene({400, 30}, square(1));
    RenderedFrame again = renderSeed(seed);
    EXPECT_EQ(differenceOf(first.image, off.image).largest, 0);
    EXPECT_EQ(differenceOf(first.image, again.image).largest, 0);
    EXPECT_EQ(off.stats.drawCalls, off.stats.commands);
    first.stats.ms = again.stats.ms = {};
    EXPECT_EQ(toJson(first.stats), toJson(again.stats));
  }
}

TEST(OwnBoxClip, FollowsTheRadiusOfABackdropBlur) {
  const RenderedFrame frame =
      renderScene({80, 80}, R"({"type":"backdropBlur","width":80,"height":80,
      "radius":40,"clip":true,"children":[{"type":"rect","width":80,"height":80,"fill":"red"}]})");
  EXPECT_NEAR(coveredArea(frame.image), 5026.5, 10);
}

}  // namespace
}  // namespace offstage
