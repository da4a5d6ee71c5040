#include <random>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/counts.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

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

TEST(Space, A2dDocumentPaysNothing) {
  const RenderedFrame frame =
      renderFront({kRedStrip, square(9, R"("visible":false)"),
                   R"({"type":"list","y":9,"depthTest":true,"draw":[)" + kRedStrip + "]}"},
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
    const RenderedFrame first = renderSeed(seed);
    const RenderedFrame off = renderSeed(seed, R"("batching":"off",)");
    renderScene({400, 30}, square(1));
    const RenderedFrame again = renderSeed(seed);
    EXPECT_EQ(differenceOf(first.image, off.image).largest, 0);
    EXPECT_EQ(differenceOf(first.image, again.image).largest, 0);
    EXPECT_EQ(off.stats.drawCalls, off.stats.commands);
    EXPECT_EQ(countsOf(first.stats), countsOf(again.stats));
  }
}

}  // namespace
}  // namespace offstage
