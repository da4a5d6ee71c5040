#include "protocol/model/document.hpp"

#include <gmock/gmock.h>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

TEST(Document, HasDefaults) {
  const Parsed parsed(R"({"width": 10.0, "height": 2e1})");
  const Document& document = parsed.document;
  EXPECT_EQ(document.picture.width, 10);
  EXPECT_EQ(document.picture.height, 20);
  EXPECT_EQ(document.pixelRatio, 1);
  EXPECT_FALSE(document.picture.background || document.picture.scene || document.output.format);
  EXPECT_EQ(document.batching, Batching::Reorder);
  EXPECT_EQ(document.output.quality, 80);
  EXPECT_FALSE(document.strict);
}

TEST(Document, ReadsEveryField) {
  const Parsed parsed(R"({"version": 1.0, "width": "auto", "height": 5, "pixelRatio": 1.5,
    "background": "white", "scene": {}, "batching": "off", "strict": true,
    "output": {"format": "jpg", "quality": 55, "compression": "small"},
    "fonts": [{"family": "A", "src": "a.ttf"},
              {"family": "B", "src": "b.ttf", "weight": "bold", "style": "italic"}]})");
  const Document& document = parsed.document;
  EXPECT_EQ(document.picture.width, std::nullopt);
  EXPECT_EQ(document.pixelRatio, 1.5);
  EXPECT_EQ(std::get<Color>(*document.picture.background), kWhite);
  EXPECT_EQ(document.batching, Batching::Off);
  EXPECT_TRUE(document.strict);
  EXPECT_EQ(document.output.format, ImageFormat::Jpeg);
  EXPECT_EQ(document.output.quality, 55);
  EXPECT_EQ(document.output.compression, Compression::Small);
  ASSERT_EQ(document.fonts.size(), 2);
  EXPECT_EQ(document.fonts[0].src, "a.ttf");
  EXPECT_EQ(document.fonts[0].weight, std::nullopt);
  EXPECT_EQ(document.fonts[1].family, "B");
  EXPECT_EQ(document.fonts[1].weight, 700);
  EXPECT_EQ(document.fonts[1].style, FontStyle::Italic);
}

TEST(Document, IgnoresNullsAndNotes) {
  const Parsed parsed(withFields(R"("$schema": "x", "$comment": [1], "background": null,
    "scene": {"$comment": "", "type": null, "src": null, "opacity": null, "children": [null, {}]},
    "draw": [null])"));
  EXPECT_EQ(parsed.scene().drawable.opacity, 1);
  ASSERT_EQ(parsed.scene().children.size(), 1);
  EXPECT_EQ(parsed.scene().children[0].drawable.place.pointer(), "/scene/children/1");
  EXPECT_TRUE(parsed.document.picture.draw.operations.empty());
}

TEST(Document, PointsAtMistakes) {
  const std::pair<std::string, const char*> cases[] = {
      {"[]", "wrong_type "},
      {R"({"width": 1})", "missing_key "},
      {R"({"width": 1, "height": null})", "missing_key "},
      {R"({"width": 1, "heigth": 1})", "unknown_key /heigth"},
      {R"({"width": 1.5, "height": 1})", "invalid_value /width"},
      {R"({"width": 1, "height": 0})", "invalid_value /height"},
      {R"({"width": "100", "height": 1})", "wrong_type /width"},
      {R"({"width": 1, "height": "auto"})", "invalid_value /height"},
      {R"({"width": 1, "height": 1e300})", "limit_exceeded /height"},
      {R"({"width": "auto", "height": 9000, "pixelRatio": 2, "scene": {}})",
       "limit_exceeded /height"},
      {R"({"width": 8000, "height": 8000})", "ok"},
      {R"({"width": 8000, "height": 8001})", "limit_exceeded /width"},
      {R"({"future": 1, "version": 2})", "invalid_value /version"},
      {withFields(R"("pixelRatio": 0.01)"), "invalid_value /width"},
      {withFields(R"("strict": 1)"), "wrong_type /strict"},
      {withFields(R"("": 1)"), "unknown_key /"},
      {withFields(R"("output": {"quality": 50.5})"), "invalid_value /output/quality"},
      {withFields(R"("fonts": [{"family": "A"}])"), "missing_key /fonts/0"},
      {withFields(R"("scene": [])"), "wrong_type /scene"},
      {withFields(R"("draw": {})"), "wrong_type /draw"},
  };
  for (const auto& [text, outcome] : cases) EXPECT_EQ(outcomeOf(text), outcome) << text;
}

TEST(Document, FindsAnUnknownKeyAfterManyAbsentOnes) {
  std::string nulls;
  for (int i = 0; i < 100; ++i) nulls += fmt::format(R"("k{}": null, )", i);
  EXPECT_EQ(outcomeOf(withFields(nulls + R"("strict": true)")), "ok");
  EXPECT_EQ(outcomeOf(withFields(nulls + R"("odd": true)")), "unknown_key /odd");
}

TEST(Document, SuggestsWhatWasMeant) {
  const std::pair<std::string, const char*> cases[] = {
      {R"({"widht": 1, "height": 1})", "width"},
      {R"({"w": 1, "h": 1})", "width"},
      {withFields(R"("pixel_ratio": 2)"), "pixelRatio"},
      {withFields(R"("backgroundColor": "red")"), "background"},
      {withFields(R"("background": "ligthblue")"), "lightblue"},
      {withFields(R"("background": "4338ca")"), "#4338ca"},
      {withFields(R"("batching": "OFF")"), "off"},
      {withNode(R"("type": "elipse")"), "ellipse"},
      {withNode(R"("type": "rectangle")"), "rect"},
      {withNode(R"("fill": "red", "typ": "rect")"), "type"},
      {withNode(R"("type": "image", "url": "a.png")"), "src"},
      {withNode(R"("type": "text", "text": "", "fontSize": 9)"), "size"},
      {withNode(R"("blend": "colorDodge")"), "color-dodge"},
      {withEntries(R"({"x": 1, "Type": "rect"})"), "type"},
      {withEntries(R"({"type": "pushclip"})"), "pushClip"},
  };
  for (const auto& [text, meant] : cases) {
    EXPECT_THAT(detailOf(text), HasSubstr(fmt::format("\"{}\"?", meant)));
  }
  EXPECT_THAT(detailOf(withFields(R"("zebra": 1)")), testing::Not(HasSubstr("?")));
}

TEST(Document, OutputSizeRoundsAndNamesItsLimits) {
  EXPECT_EQ(outputSize({101, 3}, 1.25, {}), (PixelSize{126, 4}));
  EXPECT_EQ(outputSize({16'384, 1}, 1, {}), (PixelSize{16'384, 1}));
  EXPECT_THROW(outputSize({16'385, 1}, 1, {}), Error);
  EXPECT_THROW(outputSize({0, 1}, 1, {}), Error);
  EXPECT_THROW(outputSize({1, std::nan("")}, 1, {}), Error);
  const std::string text = withNode(R"("children": [{}])");
  EXPECT_EQ(errorIn(text, {.maxSide = 7}).value().limit, Limit::Side);
  EXPECT_EQ(errorIn(text, {.maxFramePixels = 63}).value().limit, Limit::FramePixels);
  EXPECT_EQ(errorIn(text, {.maxNodes = 1}).value().limit, Limit::Nodes);
  EXPECT_EQ(errorIn(text, {.maxDepth = 1}).value().limit, Limit::Depth);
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
