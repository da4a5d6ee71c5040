#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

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

TEST(Textures, AreDrawnOnceHoweverOftenTheyAreRead) {
  const RenderedFrame frame =
      render(withTextures({textureWith("a", kRedStrip)},
                          {imageOfTexture("a"), imageOfTexture("a", 20), imageOfTexture("a", 40)}));
  EXPECT_THAT(edgesOf(frame), ElementsAre(0, 0, 50, 4));
  EXPECT_EQ(coveredArea(frame.image), 120);
  EXPECT_EQ(frame.stats.drawCalls, 2);
  EXPECT_EQ(frame.stats.passes, 2);
}

TEST(Textures, KeepTheirLogicalSizeAtAPixelRatio) {
  const RenderedFrame frame = render(
      withTextures({textureWith("a", kRedStrip)}, {imageOfTexture("a")}, R"("pixelRatio":3,)"));
  EXPECT_THAT(edgesOf(frame), ElementsAre(0, 0, 30, 12));
  EXPECT_EQ(coveredArea(frame.image), 360);
}

TEST(Textures, ComeAfterThoseTheyReadEvenThroughAnAnimation) {
  const std::string animated = R"({"type":"list","draw":[{"type":"image","src":"q.png"}],
                                   "animate":{"draw.0.src":{"keys":[[0,"texture:c"]]}}})";
  const RenderedFrame frame =
      render(withTextures({textureWith("a", imageOfTexture("b", 2)), textureWith("b", animated),
                           textureWith("c", kRedStrip)},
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
      refusalOf(withTextures({textureWith("badge", kRedStrip)}, {imageOfTexture("bagde")}));
  EXPECT_EQ(error.code, ErrorCode::AssetNotFound);
  EXPECT_EQ(error.pointer, "/scene/children/0/src");
  EXPECT_THAT(error.detail, HasSubstr(R"(did you mean "badge")"));
}

}  // namespace
}  // namespace offstage
