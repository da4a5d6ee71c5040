#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/counts.hpp"

namespace offstage {
namespace {

TEST(DrawStats, CountWhatWasDrawn) {
  const Stats stats = renderList({100, 100}, R"(
      {"type":"rect","width":50,"height":50,"fill":"red"},
      {"type":"rect","x":200,"width":50,"height":50,"fill":"red"},
      {"type":"rect","visible":false,"width":50,"height":50,"fill":"red"},
      {"type":"ellipse","x":10,"width":50,"height":50,"fill":"blue"},
      {"type":"text","text":"a b"})")
                          .stats;
  EXPECT_EQ(stats.nodes, 4);
  EXPECT_EQ(stats.culled, 1);
  EXPECT_EQ(stats.commands, 3);
  EXPECT_EQ(stats.drawCalls, 2);
  EXPECT_EQ(stats.vertices, 12);  // A quad each: a line of small text is one.
  EXPECT_EQ(stats.triangles, 6);
  EXPECT_EQ(stats.textures, 1);
  EXPECT_EQ(stats.passes, 1);
  EXPECT_EQ(breaksFor(stats, BatchBreak::Program), 1);
}

TEST(DrawStats, NameTheReasonForABreak) {
  const std::string rect = R"({"type":"rect","width":50,"height":50,"fill":"red")";
  const auto after = [&](const std::string& rest) {
    return renderList({60, 60}, rect + "}," + rest).stats;
  };
  EXPECT_EQ(breaksFor(after(rect + R"(,"blend":"add"})"), BatchBreak::Blend), 1);
  EXPECT_EQ(breaksFor(after(R"({"type":"pushLayer"},)" + rect + "}"), BatchBreak::Target), 2);
  const std::string rounded = R"({"type":"pushClip","width":40,"height":40,"radius":9},)";
  EXPECT_EQ(
      breaksFor(after(rounded + rect + R"(},{"type":"popClip"},)" + rect + "}"), BatchBreak::Clip),
      1);
  EXPECT_EQ(after(R"({"type":"pushClip","x":0.5,"width":40,"height":40},)" + rect + "}").drawCalls,
            1);
}

TEST(DrawStats, SpritesFromSeveralFilesShareOneCall) {
  std::string list = R"({"type":"image","src":"photo.png"})";
  for (int i = 0; i < 500; ++i) {
    list +=
        fmt::format(R"(,{{"type":"image","src":"{}.png","x":{},"y":50,"rotation":{},"scale":{}}})",
                    i % 2 == 0 ? "disc" : "photo", i % 97, i * 7, 0.5 + i % 3 * 0.5);
  }
  EXPECT_EQ(renderList({100, 100}, list, RandomDocuments::files()).stats.drawCalls, 1);
}

TEST(DrawStats, PanelsCostNoMoreCallsThanOnePanel) {
  const auto callsFor = [](int panels) {
    std::string list = R"({"type":"pushTint","color":"white"})";
    for (int i = 0; i < panels; ++i) {
      list += fmt::format(R"(,{{"type":"pushTransform","x":{},"y":{}}},
          {{"type":"rect","width":171,"height":150,"radius":8,"fill":"white"}},
          {{"type":"pushClip","x":4,"y":4,"width":163,"height":142}},
          {{"type":"text","text":"Panel {}","x":8}},
          {{"type":"rect","x":8,"y":40,"width":9,"height":40,"fill":"red"}},
          {{"type":"image","src":"disc.png","x":8,"y":130}},
          {{"type":"popClip"}},{{"type":"popTransform"}})",
                          i % 6 * 177, i / 6 * 155, i);
    }
    return renderList({1080, 640}, list, RandomDocuments::files()).stats.drawCalls;
  };
  EXPECT_EQ(callsFor(24), callsFor(1));
}

}  // namespace
}  // namespace offstage
