#include <gtest/gtest.h>

#include <string>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

std::string animated(std::string_view node, std::string_view tracks, double time = 0) {
  return withFields(fmt::format(R"("time": {}, "scene": {{{}{} "animate": {{{}}}}})", time, node,
                                node.empty() ? "" : ",", tracks));
}

std::string faultIn(std::string_view node, std::string_view tracks) {
  return outcomeOf(animated(node, tracks));
}

double xAt(std::string_view track, double time) {
  const Parsed parsed(animated("", fmt::format(R"("x": {{{}}})", track), time));
  return parsed.scene().drawable.placement.position.x;
}

double eased(std::string_view name, double progress) {
  return xAt(fmt::format(R"("keys": [[0, 0], [1, 1]], "ease": "{}")", name), progress);
}

TEST(Animation, InterpolatesBetweenKeysAndHoldsTheEnds) {
  constexpr std::string_view kTrack = R"("keys": [[1, 10], [3, 30], [4, -10]])";
  EXPECT_EQ(xAt(kTrack, 0), 10);
  EXPECT_EQ(xAt(kTrack, 1.5), 15);
  EXPECT_EQ(xAt(kTrack, 3.75), 0);
  EXPECT_EQ(xAt(kTrack, 99), -10);
  EXPECT_EQ(xAt(R"("keys": [[1, 7]], "repeat": "loop")", 5), 7);
}

TEST(Animation, RepeatsFromTheFirstKeyToTheLast) {
  constexpr std::string_view kLoop = R"("keys": [[1, 0], [3, 100]], "repeat": "loop")";
  EXPECT_EQ(xAt(kLoop, 0.5), 0);
  EXPECT_EQ(xAt(kLoop, 3), 0);
  EXPECT_EQ(xAt(kLoop, 4.9996), 0);
  EXPECT_EQ(xAt(kLoop, 5.5), 25);
  constexpr std::string_view kPingPong = R"("keys": [[1, 0], [3, 100]], "repeat": "pingpong")";
  EXPECT_EQ(xAt(kPingPong, 3), 100);
  EXPECT_EQ(xAt(kPingPong, 3.5), 75);
  EXPECT_EQ(xAt(kPingPong, 5.5), 25);
}

TEST(Animation, ASampleWithinHalfAMillisecondIsOnTheKey) {
  constexpr std::string_view kTrack = R"("keys": [[0, 0], [0.667, 1], [1, 2]], "ease": "step")";
  EXPECT_EQ(xAt(kTrack, 2.0 / 3), 1);
  EXPECT_EQ(xAt(kTrack, 0.6665), 1);
  EXPECT_EQ(xAt(kTrack, 0.6664), 0);
  EXPECT_EQ(xAt(R"("keys": [[0, 0], [1, 1000]])", 0.0004), 0);
}

TEST(Animation, AKeysEaseShapesTheSegmentThatStartsAtIt) {
  constexpr std::string_view kTrack =
      R"("keys": [[0, 0, "quadIn"], [1, 100], [2, 200, "step"]], "ease": "quadOut")";
  EXPECT_EQ(xAt(kTrack, 0.5), 25);
  EXPECT_EQ(xAt(kTrack, 1.5), 175);
}

TEST(Animation, LaterFramesAreReadFromTheSameJson) {
  const Parsed parsed(withFields(R"("textures": {"t": {"width": 1, "height": 1, "scene": {
      "children": [{"animate": {"y": {"keys": [[0, 0], [4, 8]]}}}]}}})"));
  const Document later = readDocumentAt(parsed.tree.root(), {}, 3);
  const Drawable& child = later.textures.at(0).picture.scene->children.at(0).drawable;
  EXPECT_EQ(later.time, 3);
  EXPECT_EQ(child.placement.position.y, 6);
  EXPECT_EQ(child.place.pointer(), "/textures/t/scene/children/0");
  EXPECT_EQ(Parsed(withNode(R"("x": 1)")).document.samples, nullptr);
}

TEST(Animation, ColoursMixPremultiplied) {
  const auto tintAt = [](std::string_view to, double time) {
    const std::string track = fmt::format(R"("tint": {{"keys": [[0, "red"], [1, "{}"]]}})", to);
    return Parsed(animated("", track, time)).scene().drawable.tint;
  };
  EXPECT_EQ(tintAt("blue", 0.25), (Color{0.75, 0, 0.25, 1}));
  EXPECT_EQ(tintAt("transparent", 0.5), (Color{1, 0, 0, 0.5}));
  // Red weighs 1/4 and blue 3/4 x 1/2, of 5/8 in all.
  EXPECT_EQ(tintAt("rgb(0 0 255 / 50%)", 0.75), (Color{0.4F, 0, 0.6F, 0.625}));
}

TEST(Animation, OtherValuesStepEvenIfTheySpellColours) {
  const Parsed text(animated(R"("type": "text")", R"("text": {"keys": [[0, "red"], [1, "blue"]]},
      "visible": {"keys": [[0, false], [1, true]]})",
                             0.9));
  EXPECT_EQ(text.content<Text>().spans.at(0).text, "red");
  EXPECT_FALSE(text.scene().drawable.visible);
  const Parsed image(animated(R"("type": "image", "src": "a.json")",
                              R"("frame": {"keys": [[0, "gold"], [1, "silver"]]})", 0.5));
  EXPECT_EQ(image.content<Image>().frame, "gold");
  EXPECT_EQ(image.scene().drawable.place.member("frame").pointer(),
            "/scene/animate/frame/keys/0/1");
  const Parsed line(animated(R"("type": "line")",
                             R"("points": {"keys": [[0, [1, 2]], [1, [3, 4, 5, 6]]]})", 0.5));
  EXPECT_EQ(line.content<LineShape>().points, (std::vector<Vec2>{{1, 2}}));
}

TEST(Animation, PathsMakeWhatIsMissingAndKeepTheRest) {
  const Parsed parsed(animated(R"("type": "line", "points": [1, 2, 3, 4], "layer": true,
                                  "shadow": {"x": 5})",
                               R"(
      "points.2": {"keys": [[0, 0], [1, 20]]}, "layer.blur": {"keys": [[0, 0], [1, 8]]},
      "shadow.y": {"keys": [[0, 0], [1, 2]]}, "scale": {"keys": [[0, 1], [1, [3, 5]]]},
      "transform3d.rotation.1": {"keys": [[0, 0], [1, 360]]},
      "transform3d.scale.2": {"keys": [[0, 9]]}, "transform3d.scale": {"keys": [[0, 2], [1, 4]]})",
                               0.5));
  EXPECT_EQ(parsed.content<LineShape>().points, (std::vector<Vec2>{{1, 2}, {10, 4}}));
  EXPECT_EQ(parsed.content<LineShape>().style.shadows.at(0).offset, (Vec2{5, 1}));
  EXPECT_EQ(parsed.scene().layer->blur, 4);
  EXPECT_EQ(parsed.scene().drawable.placement.scale, (Vec2{2, 3}));
  EXPECT_EQ(parsed.scene().transform3d->rotation, (Vec3{0, 180, 0}));
  EXPECT_EQ(parsed.scene().transform3d->scale, (Vec3{3, 3, 9}));
}

TEST(Animation, OvershootIsClampedAndWholeNumbersAreRounded) {
  const Parsed parsed(animated(R"("type": "text", "text": "a")", R"(
      "opacity": {"keys": [[0, 0], [1, 1]], "ease": "backOut"},
      "size": {"keys": [[0, 99], [1, 1]], "ease": "backOut"},
      "lineHeight": {"keys": [[0, 99], [1, 4]], "ease": "backOut"},
      "tint": {"keys": [[0, "red"], [1, "blue"]], "ease": "backOut"},
      "weight": {"keys": [[0, 400], [1, 401]]})",
                               0.6));
  EXPECT_EQ(parsed.scene().drawable.opacity, 1);
  EXPECT_EQ(parsed.scene().drawable.tint, (Color{0, 0, 1, 1}));
  EXPECT_GT(parsed.content<Text>().size, 0);
  EXPECT_EQ(parsed.content<Text>().lineHeight.value().value, 4);
  EXPECT_EQ(parsed.content<Text>().spans.at(0).weight, 401);
}

TEST(Animation, ABadKeyIsFoundWhateverTheTime) {
  constexpr std::string_view kText = R"("type": "text", "text": "a")";
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"("opacity": {"keys": [[0, 0], [1, 2], [2, 1]]})", "invalid_value @opacity/keys/1/1"},
      {R"("opacity": {"keys": [[0, 0], [1, 2]], "repeat": "loop"})",
       "invalid_value @opacity/keys/1/1"},
      {R"("weight": {"keys": [[0, 1], [1, 2.5], [2, 9]]})", "invalid_value @weight/keys/1/1"},
      {R"("x": {"keys": [[0, 0], [1, "5"]]})", "wrong_type @x/keys/1/1"},
      {R"("x": {"keys": [[0, 0], [1, null]]})", "wrong_type @x/keys/1/1"},
      {R"("fill": {"keys": [[0, "red"], [1, "blu"]]})", "invalid_value @fill/keys/1/1"},
      {R"("skew": {"keys": [[0, [0, 0]], [1, [0, 2e9]]]})", "invalid_value @skew/keys/1/1/1"},
      {R"("scale": {"keys": [[0, 1], [1, [1, 2, 3]]]})", "invalid_value @scale/keys/1/1"},
      {R"("shadow": {"keys": [[0, {}], [1, {"blr": 1}]]})", "unknown_key @shadow/keys/1/1/blr"},
      {R"("opactiy": {"keys": [[0, 0]]})", "unknown_key @opactiy"},
      {R"("shadow.blr": {"keys": [[0, 0]]})", "unknown_key @shadow.blr"},
      {R"("shadw.blur": {"keys": [[0, 0]]})", "unknown_key @shadw.blur"},
      {R"("scale.2": {"keys": [[0, 0]]})", "invalid_value @scale.2"},
      {R"("dash.0": {"keys": [[0, 0]]})", "invalid_value @dash.0"},
      {R"("text.size": {"keys": [[0, 0]]})", "invalid_value @text.size"},
      {R"("x.": {"keys": [[0, 0]]})", "invalid_value @x."},
      {R"("type": {"keys": [[0, "rect"]]})", "invalid_value @type"},
      {R"("children.0.x": {"keys": [[0, 0]]})", "invalid_value @children.0.x"},
      {R"("x": {"keys": [[1, 0], [1, 1]]})", "invalid_value @x/keys/1/0"},
      {R"("x": {"keys": []})", "invalid_value @x/keys"},
      {R"("x": [[0, 0]])", "wrong_type @x"},
  };
  for (const auto& [tracks, outcome] : cases) {
    std::string expected(outcome);
    expected.replace(expected.find('@'), 1, "/scene/animate/");
    EXPECT_EQ(faultIn(kText, tracks), expected);
  }
  EXPECT_NE(detailOf(animated("", R"("opactiy": {"keys": [[0, 0]]})")).find(R"(mean "opacity")"),
            std::string::npos);
  EXPECT_EQ(faultIn(R"("y": "1")", R"("x": {"keys": [[0, 0]]})"), "wrong_type /scene/y");
}

// Reading the whole line for each key would pass the limit on checking, as its ids do.
TEST(Animation, ManyKeysOnALargeNodeAreCheckedWithoutReadingItForEach) {
  const std::string line = R"("type": "line", "points": [)" + repeated("0, ", 99'999) + "0]";
  std::string numbers;
  std::string colors;
  std::string ids;
  for (int i = 0; i < 400; ++i) {
    numbers += fmt::format("[{0}, [{0}, -{0}.5]],", i);
    colors += fmt::format(R"([{0}, "#{0:03}"],)", i);
    ids += fmt::format(R"([{0}, "{0}"],)", i);
  }
  EXPECT_EQ(faultIn(line, fmt::format(R"("skew": {{"keys": [{} [400, [0, 0]]]}},
      "fill": {{"keys": [{} [400, "red"]]}})",
                                      numbers, colors)),
            "ok");
  EXPECT_EQ(faultIn(line, fmt::format(R"("id": {{"keys": [{} [400, ""]]}})", ids)),
            "limit_exceeded /scene/animate");
}

// Worked out from Penner's equations, in their usual piecewise forms.
TEST(Easing, FollowsPennersCurves) {
  struct Row {
    std::string family;
    double in, out, inOut;  // A quarter of the way.
  };
  const Row rows[] = {
      {"Sine", 0.0761205, 0.3826834, 0.1464466},     {"Quad", 0.0625000, 0.4375000, 0.1250000},
      {"Cubic", 0.0156250, 0.5781250, 0.0625000},    {"Quart", 0.0039062, 0.6835938, 0.0312500},
      {"Quint", 0.0009766, 0.7626953, 0.0156250},    {"Expo", 0.0055243, 0.8232233, 0.0156250},
      {"Circ", 0.0317542, 0.6614378, 0.0669873},     {"Back", -0.0641366, 0.8174097, -0.0996818},
      {"Elastic", -0.0055243, 0.9116117, 0.0119694}, {"Bounce", 0.0273438, 0.4726562, 0.1171875},
  };
  for (const Row& row : rows) {
    EXPECT_NEAR(eased("easeIn" + row.family, 0.25), row.in, 1e-6) << row.family;
    EXPECT_NEAR(eased("easeOut" + row.family, 0.25), row.out, 1e-6) << row.family;
    EXPECT_NEAR(eased("easeInOut" + row.family, 0.25), row.inOut, 1e-6) << row.family;
    EXPECT_NEAR(eased("easeInOut" + row.family, 0.75), 1 - row.inOut, 1e-6) << row.family;
    EXPECT_EQ(eased("easeIn" + row.family, 1), 1) << row.family;
  }
  EXPECT_NEAR(eased("bounceOut", 2.25 / 2.75), 0.9375, 1e-9);
  EXPECT_NEAR(eased("bounceOut", 2.625 / 2.75), 0.984375, 1e-9);
}

TEST(Easing, FollowsCss) {
  EXPECT_NEAR(eased("ease", 0.5), 0.802403, 1e-6);
  EXPECT_NEAR(eased("ease-in", 0.5), 0.315357, 1e-6);
  EXPECT_NEAR(eased("ease-out", 0.5), 0.684643, 1e-6);
  EXPECT_NEAR(eased("ease-in-out", 0.25), 0.129162, 1e-6);
  // With these controls x is t cubed, and y is 1 - (1 - t) cubed.
  EXPECT_NEAR(eased("cubic-bezier(0, 1, 0, 1)", 0.125), 0.875, 1e-9);
  EXPECT_NEAR(xAt(R"("keys": [[0, 0, [0, 1, 0, 1]], [1, 1]])", 0.125), 0.875, 1e-9);
  EXPECT_EQ(eased("steps(4)", 0.3), 0.25);
  EXPECT_EQ(eased("steps(4, start)", 0.3), 0.5);
  EXPECT_EQ(eased("steps(4, jump-both)", 0.3), 0.4);
  EXPECT_EQ(eased("steps(3, jump-none)", 0.4), 0.5);
  EXPECT_EQ(eased("steps(100)", 0.29), 0.29);
  EXPECT_EQ(eased("step-start", 0.1), 1);
}

TEST(Easing, TakesTheCommonSpellingsAndSuggestsOne) {
  for (const char* name : {"easeInQuad", "quadIn", "quad-in", "ease-in-quad", "EaseQuadraticIn"}) {
    EXPECT_EQ(eased(name, 0.5), 0.25) << name;
  }
  const auto withEase = [](std::string_view name) {
    return animated("", fmt::format(R"("x": {{"keys": [[0, 0]], "ease": "{}"}})", name));
  };
  EXPECT_NE(detailOf(withEase("easeOutBonce")).find(R"(mean "easeOutBounce")"), std::string::npos);
  EXPECT_NE(detailOf(withEase("liner")).find(R"(mean "linear")"), std::string::npos);
  for (const char* name : {"", "quad", "steps(0)", "steps(1.5)", "steps(1, jump-none)",
                           "steps(2, up)", "cubic-bezier(2, 0, 1, 1)", "cubic-bezier(0, 0, 1)"}) {
    EXPECT_EQ(outcomeOf(withEase(name)), "invalid_value /scene/animate/x/ease") << name;
  }
}

}  // namespace
}  // namespace offstage
