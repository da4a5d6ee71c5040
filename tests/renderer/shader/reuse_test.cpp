#include "renderer/image/ops/copy_area.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/reuse/renders.hpp"
#include "tests/renderer/shader/shaders.hpp"

namespace offstage {
namespace {

TEST(ShaderReuse, NeverShowsAndFollowsEachInput) {
  const auto card = [](const char* time, const char* shift, const char* fill, const char* label) {
    return Request{fmt::format(
        R"({{"width":512,"height":256,"time":{},"draw":[{{"type":"pushLayer",{}}},
        {{"type":"rect","x":400,"width":50,"height":50,"fill":"{}"}},{{"type":"popLayer"}},
        {{"type":"rect","width":20,"height":20,"fill":"{}"}}]}})",
        time,
        shaderMember(
            "uniform float shift;" +
                mainImage("c = texture(iChannel0, 1.0 - p / iResolution.xy) + iTime + shift;"),
            fmt::format(R"(,"uniforms":{{"shift":{}}})", shift)),
        fill, label)};
  };
  std::vector requests{card("0", "0.1", "red", "#00000080"), card("0", "0.1", "red", "#00ff0080"),
                       card("0", "0.1", "blue", "#00ff0080"), card("0", "0.2", "blue", "#00ff0080"),
                       card("0.1", "0.2", "blue", "#00ff0080")};
  EXPECT_GT(reusedShare(expectReuseNeverShows(requests)[1]), 0.9);
}

TEST(ShaderReuse, NeverShowsInRandomDocuments) {
  std::vector<Request> requests;
  for (unsigned seed = 0; seed < 6; ++seed) {
    RandomDocuments random(seed, RandomDocuments::With::Shaders);
    std::string list = random.operations(10);
    for (int edit = 0; edit < 3; ++edit) {
      list.insert(0, "{" + random.drawable() + "},");
      requests.push_back(
          {RandomDocuments::document(R"("draw":[)" + list + "]"), RandomDocuments::files()});
    }
  }
  expectReuseNeverShows(requests);
}

TEST(ShaderSections, ALargeFrameHasThePixelsOfASmallOne) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const std::string members =
        R"("draw":[{"type":"pushTransform","y":60},)" +
        RandomDocuments(seed, RandomDocuments::With::Shaders).operations(14) + "]}";
    const auto corner = [&](const std::string& width) {
      return copyOfArea(render(fmt::format(R"({{"height":600,"width":{},{})", width, members),
                               RandomDocuments::files())
                            .image,
                        {0, 0, 500, 600});
    };
    EXPECT_EQ(differenceOf(corner("16000"), corner("1200")).largest, 0) << seed;
  }
}

}  // namespace
}  // namespace offstage
