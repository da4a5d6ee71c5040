#include "protocol/model/drawable.hpp"

#include <gmock/gmock.h>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

TEST(Drawable, ReadsTheCommonFields) {
  const Parsed parsed(withNode(R"("type": "ellipse", "id": "a", "x": 1, "y": 2, "rotation": 3,
    "scale": [4, 5], "skew": [6, 7], "anchor": [0.5, 1], "width": 8, "minWidth": 9, "maxWidth": 10,
    "minHeight": 11, "maxHeight": 12, "opacity": 0.25, "tint": "red", "blend": "soft-light",
    "visible": false)"));
  const Drawable& drawable = parsed.scene().drawable;
  EXPECT_TRUE(std::holds_alternative<EllipseShape>(drawable.content));
  EXPECT_EQ(drawable.id, "a");
  EXPECT_EQ(drawable.placement.position, (Vec2{1, 2}));
  EXPECT_EQ(drawable.placement.rotation, 3);
  EXPECT_EQ(drawable.placement.scale, (Vec2{4, 5}));
  EXPECT_EQ(drawable.placement.skew, (Vec2{6, 7}));
  EXPECT_EQ(drawable.anchor, (Vec2{0.5, 1}));
  EXPECT_THAT(drawable.width, testing::FieldsAre(8, 9, 10));
  EXPECT_THAT(drawable.height, testing::FieldsAre(std::nullopt, 11, 12));
  EXPECT_EQ(drawable.opacity, 0.25);
  EXPECT_EQ(drawable.tint, kRed);
  EXPECT_EQ(drawable.blend, Blend::SoftLight);
  EXPECT_FALSE(drawable.visible);
}

TEST(Drawable, ReadsShapes) {
  const Parsed rect(withNode(R"("type": "rect", "radius": [1, 2, 3, 4], "scale": 2)"));
  EXPECT_THAT(rect.content<RectShape>().radii, ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(rect.scene().drawable.placement.scale, (Vec2{2, 2}));

  const Parsed line(
      withNode(R"("type": "line", "points": [1, 2, 3, 4], "closed": true, "curve": "spline")"));
  EXPECT_THAT(line.content<LineShape>().points, ElementsAre(Vec2{1, 2}, Vec2{3, 4}));
  EXPECT_TRUE(line.content<LineShape>().closed && line.content<LineShape>().spline);

  const Parsed path(withNode(R"("type": "path", "d": "M1 2h3", "fillRule": "evenodd")"));
  EXPECT_THAT(path.content<PathShape>().path.points, ElementsAre(Vec2{1, 2}, Vec2{4, 2}));
  EXPECT_EQ(path.content<PathShape>().fillRule, FillRule::EvenOdd);
}

TEST(Drawable, ReadsAnImage) {
  const Parsed parsed(
      withNode(R"("type": "image", "src": "a.png", "crop": [1, 2, 3, 4], "fit": "cover",
    "focus": [0, 1], "radius": 5, "sampling": "nearest", "flipY": true, "shadow": {})"));
  const auto& image = parsed.content<Image>();
  EXPECT_EQ(image.src, "a.png");
  EXPECT_EQ(image.crop, (Rect{1, 2, 4, 6}));
  EXPECT_EQ(image.fit, Fit::Cover);
  EXPECT_EQ(image.focus, (Vec2{0, 1}));
  EXPECT_THAT(image.radii, ElementsAre(5, 5, 5, 5));
  EXPECT_EQ(image.sampling, Sampling::Nearest);
  EXPECT_TRUE(!image.flipX && image.flipY);
  EXPECT_EQ(image.shadows.at(0).color, (Color{0, 0, 0, 0.5}));
}

TEST(Drawable, ReadsFramesSlicesAndProgress) {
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

TEST(Drawable, PointsAtMistakes) {
  const std::pair<const char*, const char*> cases[] = {
      {R"("type": 3)", "wrong_type /scene/type"},
      {R"("type": "pushClip")", "invalid_value /scene/type"},
      {R"("x": "1")", "wrong_type /scene/x"},
      {R"("x": -1.1e9)", "invalid_value /scene/x"},
      {R"("anchor": [0])", "invalid_value /scene/anchor"},
      {R"("scale": [1, null])", "wrong_type /scene/scale/1"},
      {R"("tint": [1, 1, 1])", "wrong_type /scene/tint"},
      {R"("fill": "red")", "unknown_key /scene/fill"},
      {R"("type": "rect", "radius": [1, 2, -3, 4])", "invalid_value /scene/radius/2"},
      {R"("type": "rect", "fill": {"stops": []})", "missing_key /scene/fill"},
      {R"("type": "rect", "fill": {"type": "linear", "stops": []})",
       "invalid_value /scene/fill/stops"},
      {R"("type": "rect", "fill": {"type": "conic", "stops": [[50, "red"]]})",
       "invalid_value /scene/fill/stops/0/0"},
      {R"("type": "line", "points": [1, 2, 3])", "invalid_value /scene/points"},
      {R"("type": "line", "points": [[1, 2]])", "wrong_type /scene/points/0"},
      {R"("type": "path", "d": "M1")", "invalid_value /scene/d"},
      {R"("type": "image", "src": "")", "invalid_value /scene/src"},
      {R"("type": "image", "scr": "a")", "unknown_key /scene/scr"},
      {R"("type": "image", "src": "a", "crop": [0, 0, 0, 1])", "invalid_value /scene/crop/2"},
      {R"("type": "text")", "missing_key /scene"},
      {R"("type": "text", "text": 42)", "wrong_type /scene/text"},
      {R"("type": "text", "text": "", "spans": [])", "invalid_value /scene/spans"},
      {R"("type": "text", "text": "", "weight": "700")", "wrong_type /scene/weight"},
      {R"("type": "text", "text": "", "lineHeight": "20px")", "invalid_value /scene/lineHeight"},
      {R"("type": "text", "spans": [{"text": "", "align": "end"}])",
       "unknown_key /scene/spans/0/align"},
  };
  for (const auto& [fields, outcome] : cases)
    EXPECT_EQ(outcomeOf(withNode(fields)), outcome) << fields;
}

}  // namespace
}  // namespace offstage
