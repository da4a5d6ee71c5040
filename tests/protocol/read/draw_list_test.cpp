#include <gmock/gmock.h>

#include <sstream>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

// Takes operations by type, with "[" and "]" around a nested list.
std::string outcomeOfStack(const std::string& types, const Limits& limits = {}) {
  std::string entries;
  std::istringstream words(types);
  for (std::string word; words >> word;) {
    if (!entries.empty() && entries.back() != '[' && word != "]") entries += ',';
    if (word == "[") {
      entries += R"({"type": "list", "draw": [)";
    } else if (word == "]") {
      entries += "]}";
    } else {
      entries +=
          fmt::format(R"({{"type": "{}"{}}})", word, word == "pushClip" ? R"(, "d": "")" : "");
    }
  }
  return outcomeOf(withEntries(entries), limits);
}

TEST(DrawList, ReadsStackOperations) {
  const Parsed parsed(withEntries(R"(
    {"type": "pushTransform", "x": 1, "rotation": 2},
    {"type": "pushTransform", "matrix": [1, 2, 3, 4, 5, 6]},
    {"type": "pushClip", "x": 1, "y": 2, "width": 3, "height": 4, "radius": 5},
    {"type": "pushClip", "x": 10, "y": 20, "d": "M1 2", "fillRule": "evenodd"},
    {"type": "pushTint", "color": "black", "inherit": false},
    {"type": "pushLayer", "id": "a", "opacity": 0.5, "blend": "add", "blur": 3, "shadow": {"y": 4}},
    {"type": "popLayer"},
    {"type": "list", "draw": [{"type": "rect", "width": 1, "height": 1}]})"));
  EXPECT_EQ(std::get<Placement>(parsed.entry<PushTransform>(0).transform).rotation, 2);
  EXPECT_EQ(std::get<Affine>(parsed.entry<PushTransform>(1).transform), (Affine{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(parsed.entry<PushClip>(2).shape.rect, (Rect{1, 2, 4, 6}));
  EXPECT_EQ(parsed.entry<PushClip>(2).shape.radii[3], 5);
  EXPECT_EQ(parsed.entry<PushClip>(3).shape.path.value().points.at(0), (Vec2{11, 22}));
  EXPECT_EQ(parsed.entry<PushClip>(3).shape.fillRule, FillRule::EvenOdd);
  EXPECT_EQ(parsed.entry<PushClip>(3).place.pointer(), "/draw/3");
  EXPECT_THAT(parsed.entry<PushTint>(4), testing::FieldsAre(kBlack, false));
  const auto& layer = parsed.entry<PushLayer>(5);
  EXPECT_EQ(layer.id, "a");
  EXPECT_EQ(layer.opacity, 0.5);
  EXPECT_EQ(layer.blend, Blend::Add);
  EXPECT_EQ(layer.effects.blur, 3);
  EXPECT_EQ(layer.effects.shadow.value().offset.y, 4);
  EXPECT_EQ(parsed.entry<Pop>(6), Pop::Layer);
  const Operation& inner = std::get<DrawList>(parsed.entry<Drawable>(7).content).operations.at(0);
  EXPECT_EQ(std::get<Drawable>(inner.action).place.pointer(), "/draw/7/draw/0");
}

TEST(DrawList, PointsAtMistakes) {
  const std::pair<const char*, const char*> cases[] = {
      {"1", "wrong_type /draw/0"},
      {R"({"x": 1, "text": "a"})", "missing_key /draw/0"},
      {R"({"tpye": "rect"})", "unknown_key /draw/0/tpye"},
      {R"({"type": "rect", "width": 1})", "missing_key /draw/0"},
      {R"({"type": "ellipse", "widht": 1, "height": 1})", "unknown_key /draw/0/widht"},
      {R"({"type": "rect", "width": 1, "height": 1, "children": []})",
       "unknown_key /draw/0/children"},
      {R"({"type": "pushTransform", "matrix": [1, 0, 0, 1, 0, 0], "y": 1})",
       "invalid_value /draw/0/y"},
      {R"({"type": "pushClip", "width": 1})", "missing_key /draw/0"},
      {R"({"type": "pushClip", "d": "M0 0", "width": 1})", "invalid_value /draw/0/width"},
  };
  for (const auto& [entry, outcome] : cases)
    EXPECT_EQ(outcomeOf(withEntries(entry)), outcome) << entry;
}

TEST(DrawList, StacksAreIndependent) {
  EXPECT_EQ(outcomeOfStack("pushTint pushClip pushTransform popTint popClip"), "ok");
  EXPECT_EQ(outcomeOfStack("pushTint popClip"), "unbalanced_pop /draw/1");
  EXPECT_EQ(outcomeOfStack("pushTint popTint popTint"), "unbalanced_pop /draw/2");
  EXPECT_EQ(outcomeOfStack("pushTint popLayer"), "unbalanced_pop /draw/1");
}

TEST(DrawList, LayersAndListsAreScopes) {
  EXPECT_EQ(outcomeOfStack("pushTint pushLayer popTint"), "unbalanced_pop /draw/2");
  EXPECT_EQ(outcomeOfStack("pushTint pushLayer pushTint popLayer popTint"), "ok");
  EXPECT_EQ(outcomeOfStack("pushLayer pushTint popLayer popTint"), "unbalanced_pop /draw/3");
  EXPECT_EQ(outcomeOfStack("pushTint [ popTint ]"), "unbalanced_pop /draw/1/draw/0");
  EXPECT_EQ(outcomeOfStack("[ pushTint ] popTint"), "unbalanced_pop /draw/1");
}

TEST(DrawList, OpenPushesAndListsCountAsDepth) {
  const Limits limits{.maxDepth = 2};
  EXPECT_EQ(outcomeOfStack("pushTint pushClip pushLayer", limits), "limit_exceeded /draw/2");
  EXPECT_EQ(outcomeOfStack("pushTint [ pushTint ]", limits), "limit_exceeded /draw/1/draw/0");
  EXPECT_EQ(outcomeOfStack("pushLayer pushTint popLayer [ pushTint ] [ [ ] ] pushTint popTint "
                           "pushClip pushClip",
                           limits),
            "ok");
}

TEST(ListViews, AreKeptOnlyWhenGiven) {
  EXPECT_EQ(Parsed(withNode(R"("type": "list", "draw": [])")).content<DrawList>().view, nullptr);
  const Parsed parsed(
      withNode(R"("type": "list", "draw": [], "viewport": [-1, 2, 3, 4], "snap": true)"));
  const ListView& view = *parsed.content<DrawList>().view;
  EXPECT_EQ(view.viewport, Rect::fromSize(-1, 2, 3, 4));
  EXPECT_TRUE(view.snap);
  EXPECT_FALSE(view.depthTest);
}

}  // namespace
}  // namespace offstage
