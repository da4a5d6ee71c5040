#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using Indices = std::vector<uint32_t>;

TEST(Sprites, ReadFramesSlicesAndProgress) {
  const Parsed parsed(withNode(R"("type": "image", "src": "a.json", "frame": "run", "repeat": true,
      "slice": [1, 2, 3, 4], "progress": {"value": 0.25, "type": "radial", "from": "right"})"));
  const auto& image = parsed.content<Image>();
  EXPECT_EQ(image.frame, "run");
  EXPECT_TRUE(image.repeat);
  const auto [top, right, bottom, left] = image.slice.value();
  EXPECT_EQ((std::vector{top, right, bottom, left}), (std::vector<double>{1, 2, 3, 4}));
  EXPECT_EQ(image.progress->value, 0.25);
  EXPECT_EQ(image.progress->kind, Progress::Kind::Radial);
  EXPECT_EQ(image.progress->from, Progress::Side::Right);
  EXPECT_EQ(
      Parsed(withNode(R"("type": "image", "src": "a", "slice": 6)")).content<Image>().slice->left,
      6);
}

TEST(Vertices, IndicesAreFilledInAndArraysMustAgree) {
  const std::string three = R"("type": "triangles", "positions": [0, 0, 4, 0, 0, 4])";
  const std::string four = R"("type": "triangles", "positions": [0, 0, 4, 0, 0, 4, 4, 4])";
  EXPECT_EQ(Parsed(withNode(three)).content<Triangles>().indices, (Indices{0, 1, 2}));
  EXPECT_EQ(outcomeOf(withEntries("{" + four + "}")), "invalid_value /draw/0/positions");
  EXPECT_EQ(outcomeOf(withNode(four + R"(, "indexes": [0, 1, 2])")), "unknown_key /scene/indexes");
  EXPECT_EQ(outcomeOf(withNode(four + R"(, "indices": [0, 3, 4])")),
            "invalid_value /scene/indices/2");
  EXPECT_EQ(outcomeOf(withNode(four + R"(, "indices": [0, 1])")), "invalid_value /scene/indices");
  EXPECT_EQ(outcomeOf(withNode(three + R"(, "colors": ["red"])")), "invalid_value /scene/colors");
  EXPECT_EQ(outcomeOf(withNode(three + R"(, "uvs": [0, 0])")), "invalid_value /scene/uvs");
  EXPECT_EQ(outcomeOf(withNode(three + R"(, "src": "a.png")")), "missing_key /scene");
}

TEST(Vertices, AMeshIsAModelOrInlineAndOnlyInAScene) {
  const std::string mesh = R"("type": "mesh", "positions": [1, 2, 3, 4, 5, 6, 7, 8, 9])";
  const Parsed parsed(withNode(mesh));
  EXPECT_EQ(parsed.content<Mesh>().positions.at(1), (Vec3{4, 5, 6}));
  EXPECT_EQ(parsed.content<Mesh>().indices, (Indices{0, 1, 2}));
  EXPECT_EQ(outcomeOf(withNode(R"("type": "mesh", "src": "a.glb")")), "ok");
  EXPECT_EQ(outcomeOf(withNode(R"("type": "mesh")")), "missing_key /scene");
  EXPECT_EQ(outcomeOf(withNode(mesh + R"(, "normals": [0, 0, 1])")),
            "invalid_value /scene/normals");
  EXPECT_EQ(outcomeOf(withEntries("{" + mesh + "}")), "invalid_value /draw/0/type");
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

TEST(Space, ACameraMustSeeSomething) {
  const auto outcome = [](std::string_view camera) {
    return outcomeOf(withFields(fmt::format(R"("camera": {{{}}})", camera)));
  };
  EXPECT_EQ(outcome(R"("fov": 180)"), "invalid_value /camera/fov");
  EXPECT_EQ(outcome(R"("near": 2, "far": 2)"), "invalid_value /camera/far");
  EXPECT_EQ(outcome(R"("near": 0)"), "invalid_value /camera/near");
  EXPECT_EQ(outcome(R"("near": 0, "projection": "orthographic")"), "ok");
  EXPECT_EQ(outcome(R"("up": [0, 0, 0])"), "invalid_value /camera/up");
  EXPECT_EQ(outcome(R"("position": [1, 2, 3], "target": [1, 2, 3])"),
            "invalid_value /camera/target");
}

TEST(Space, LightsAreFewAndWellAimed) {
  const auto outcome = [](const std::string& lights) {
    return outcomeOf(withFields(R"("lights": [)" + lights + "]"));
  };
  EXPECT_FALSE(Parsed(withNode("")).document.lights);
  EXPECT_TRUE(Parsed(withFields(R"("lights": [])")).document.lights.value().empty());
  EXPECT_EQ(outcome(repeated(R"({"type": "point"},)", 16) + "null"), "ok");
  EXPECT_EQ(outcome(repeated(R"({"type": "point"},)", 17) + "null"), "invalid_value /lights");
  EXPECT_EQ(outcome(R"({"type": "spot", "direction": [0, 0, 0]})"),
            "invalid_value /lights/0/direction");
  EXPECT_EQ(outcome(R"({"type": "spot", "innerAngle": 46})"), "invalid_value /lights/0/innerAngle");
}

TEST(Textures, KeepTheirOrderAndShareTheNodeLimit) {
  const std::string text = withFields(R"("scene": {}, "textures": {"$comment": "two of them",
      "z": {"width": 1, "height": 2, "scene": {}}, "a": {"width": 3, "height": 4, "scene": {}}})");
  const Parsed parsed(text);
  ASSERT_EQ(parsed.document.textures.size(), 2);
  EXPECT_EQ(parsed.document.textures[0].name, "z");
  EXPECT_EQ(parsed.document.textures[1].picture.height, 4);
  EXPECT_EQ(outcomeOf(text, {.maxNodes = 4}), "limit_exceeded /textures/a/scene");
}

TEST(Frames, StayWithinTheLimits) {
  const std::string text = withFields(R"("pixelRatio": 2, "frames": {"count": 10})");
  EXPECT_EQ(Parsed(text).document.frames->fps, 30);
  EXPECT_EQ(outcomeOf(text, {.maxFrames = 10, .maxTotalPixels = 2560}), "ok");
  EXPECT_EQ(outcomeOf(text, {.maxFrames = 9}), "limit_exceeded /frames/count");
  EXPECT_EQ(outcomeOf(text, {.maxTotalPixels = 2559}), "limit_exceeded /frames/count");
}

}  // namespace
}  // namespace offstage
