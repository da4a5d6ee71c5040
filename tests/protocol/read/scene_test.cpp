#include <gtest/gtest.h>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

std::string nestedNodes(size_t depth, std::string_view innermost) {
  return withNode(fmt::format("{}{}{}", repeated(R"("children": [{)", depth - 1), innermost,
                              repeated("}]", depth - 1)));
}

TEST(Scene, ReadsNodes) {
  const Parsed parsed(withNode(R"("z": -1, "globalZ": 2.5, "cascade": false, "children": [
    {"type": "group", "clip": true, "layer": true},
    {"clip": false, "layer": false},
    {"clip": {"x": 1, "width": 2, "height": 3}, "layer": {"blur": 4}},
    {"clip": {"stencil": {"id": "hole"}, "inverted": true, "alphaThreshold": 0.5}}])"));
  const Node& root = parsed.scene();
  EXPECT_TRUE(std::holds_alternative<Group>(root.drawable.content));
  EXPECT_EQ(root.z, -1);
  EXPECT_EQ(root.globalZ, 2.5);
  EXPECT_FALSE(root.cascade);
  ASSERT_EQ(root.children.size(), 4);
  EXPECT_TRUE(std::holds_alternative<OwnBoxClip>(*root.children[0].clip));
  EXPECT_EQ(root.children[0].layer->blur, 0);
  EXPECT_FALSE(root.children[1].clip || root.children[1].layer);
  EXPECT_EQ(std::get<ClipShape>(*root.children[2].clip).rect, (Rect{1, 0, 3, 3}));
  EXPECT_EQ(root.children[2].layer->blur, 4);
  const auto& stencil = std::get<StencilClip>(*root.children[3].clip);
  EXPECT_EQ(stencil.stencil->drawable.id, "hole");
  EXPECT_TRUE(stencil.inverted);
  EXPECT_EQ(stencil.alphaThreshold, 0.5);
}

TEST(Scene, PointsAtMistakes) {
  EXPECT_EQ(outcomeOf(withNode(R"("children": {})")), "wrong_type /scene/children");
  EXPECT_EQ(outcomeOf(withNode(R"("children": [{}, "a"])")), "wrong_type /scene/children/1");
  EXPECT_EQ(outcomeOf(withNode(R"("clip": 1)")), "wrong_type /scene/clip");
  EXPECT_EQ(outcomeOf(withNode(R"("clip": {"stensil": {}})")), "unknown_key /scene/clip/stensil");
  EXPECT_EQ(outcomeOf(withNode(R"("layer": {"opacity": 1})")), "unknown_key /scene/layer/opacity");
}

TEST(Scene, TheDeepestNodeMayStillHaveDeepFields) {
  const std::string_view leaf = R"("type": "text",
    "spans": [{"text": "", "fill": {"type": "linear", "stops": [[0, "red"]]}}])";
  EXPECT_EQ(outcomeOf(nestedNodes(256, leaf)), "ok");
  EXPECT_EQ(outcomeOf(nestedNodes(257, "")),
            "limit_exceeded /scene" + repeated("/children/0", 256));
  EXPECT_EQ(outcomeOf(nestedNodes(2, R"("clip": {"stencil": {}})"), {.maxDepth = 2}),
            "limit_exceeded /scene/children/0/clip/stencil");
}

TEST(Scene, NodesStencilsAndOperationsShareOneLimit) {
  const std::string text = withFields(R"("scene": {"clip": {"stencil": {}}, "children": [{}, {}]},
    "draw": [{"type": "list", "draw": [{"type": "pushTint"}]}])");
  EXPECT_EQ(outcomeOf(text, {.maxNodes = 6}), "ok");
  EXPECT_EQ(outcomeOf(text, {.maxNodes = 5}), "limit_exceeded /draw/0/draw");
}

}  // namespace
}  // namespace offstage
