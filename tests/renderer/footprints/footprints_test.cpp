#include <fmt/core.h>
#include <gmock/gmock.h>

#include "renderer/compare/changes.hpp"
#include "tests/harness/random_documents.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

using Footprints = std::vector<Footprint>;

Footprints footprintsIn(const std::string& members) {
  return render(RandomDocuments::document(members), RandomDocuments::files()).footprints;
}

Footprints ofChildren(const std::string& children, const std::string& more = "") {
  return footprintsIn(fmt::format(R"("scene": {{{} "children": [{}]}})", more, children));
}

std::string changesOf(const Footprints& before, const Footprints& after) {
  std::string text;
  for (const Change& change : changesBetween(before, after)) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", change.name, nameOf(change.kind));
  }
  return text;
}

std::string boxAt(int x, std::string_view fill, std::string_view more = "") {
  return fmt::format(R"({{{} "type": "rect", "x": {}, "width": 30, "height": 30, "fill": "{}"}})",
                     more, x, fill);
}

TEST(Footprints, DependOnNeitherHistoryNorBatchingNorTheAtlas) {
  int compared = 0;
  for (unsigned seed = 1; seed <= 30; ++seed) {
    SCOPED_TRACE(seed);
    RandomDocuments random(seed);
    const std::string scene = R"("scene": )" + random.node(0);
    if (seed == 1) forgetRenderer();
    const Footprints first = footprintsIn(scene);
    EXPECT_EQ(footprintsIn(scene + R"(, "batching": "off")"), first);
    // What is recorded earlier takes the first places in the atlases.
    const std::string node = random.node(0);
    const Footprints crowded = ofChildren(random.node(0) + "," + node);
    for (const Footprint& alone : ofChildren("{}," + node)) {
      const auto same = std::ranges::find(crowded, alone.name, &Footprint::name);
      ASSERT_NE(same, crowded.end()) << alone.name;
      EXPECT_EQ(same->digest, alone.digest) << alone.name << node;
      ++compared;
    }
  }
  EXPECT_GT(compared, 200);
}

TEST(Footprints, TellAMoveFromAChangeForEachKindOfDrawable) {
  // The fields, with {} where one of the two values goes.
  const std::vector<std::array<std::string, 3>> kinds{
      {R"("type": "rect", "width": 40, "height": 30, "fill": "{}")", "red", "tan"},
      {R"("type": "rect", "width": 40, "height": 30, "radius": 6, "fill": "red",
          "shadow": {{"blur": 4, "color": "{}"}})",
       "black", "blue"},
      {R"x("type": "ellipse", "width": 40, "height": 30, "fill": "linear-gradient(red, {}, blue)")x",
       "lime", "gold"},
      {R"("type": "path", "d": "M0 0L90 {}L40 70z", "fill": "red")", "10", "20"},
      {R"("type": "text", "text": "Score {}")", "10", "80"},
      {R"("type": "text", "size": 40, "text": "{}", "shadow": {{"blur": 9}})", "808", "888"},
      {R"("type": "qr", "width": 58, "height": 58, "text": "{}")", "a", "b"},
      {R"("type": "image", "src": "{}.png", "width": 30, "height": 30)", "a", "b"}};
  const auto picture = [](int green) {
    return pngOf(imageOf({8, 8}, [&](int x, int) { return Rgba{30 * x, green, 0, 255}; }));
  };
  const Files files{{"a.png", picture(0)}, {"b.png", picture(1)}};
  for (const auto& [fields, one, other] : kinds) {
    SCOPED_TRACE(fields);
    const auto at = [&, &format = fields](double x, const std::string& value) {
      return renderScene({300, 200},
                         fmt::format(R"({{"id": "it", "x": {0}, "y": {0}, {1}}})", x,
                                     fmt::format(fmt::runtime(format), value)),
                         files)
          .footprints;
    };
    const Footprints before = at(30, one);
    EXPECT_EQ(changesOf(before, at(30, one)), "");
    EXPECT_EQ(changesOf(before, at(31, one)), "it moved");
    EXPECT_EQ(changesOf(before, at(77.4, one)), "it moved");
    EXPECT_EQ(changesOf(before, at(30, other)), "it changed");
    EXPECT_EQ(changesOf(before, at(77, other)), "it changed");
  }
}

TEST(Footprints, RemovingOneWithNoIdLeavesThoseAfterItAlone) {
  const std::string rest = boxAt(40, "red") + "," + boxAt(80, "red");
  const Footprints all = ofChildren(boxAt(0, "red") + "," + rest);
  EXPECT_EQ(changesOf(all, ofChildren(rest)), "/scene/children/0 removed");
  EXPECT_EQ(changesOf(ofChildren(rest), all), "/scene/children/0 appeared");
  EXPECT_EQ(changesOf(ofChildren(boxAt(0, "blue") + "," + boxAt(40, "red")),
                      ofChildren(boxAt(0, "red", R"("y": 0.5,)"))),
            "/scene/children/0 moved, /scene/children/0 removed");
  EXPECT_EQ(changesOf(all, ofChildren(boxAt(0, "red", R"("id": "named",)") + "," + rest)), "");
}

TEST(Footprints, WhenTheRestGrowIntoItsRoomTheRemovedOneIsStillKnown) {
  for (const char* direction : {"row", "column"}) {
    const auto sharing = [&](const std::vector<const char*>& fills) {
      std::string children;
      for (const char* fill : fills) {
        children += fmt::format(R"({}{{"type": "rect", "grow": 1, "fill": "{}"}})",
                                children.empty() ? "" : ",", fill);
      }
      return ofChildren(children, fmt::format(R"("width": 120, "height": 120,
        "layout": {{"direction": "{}", "align": "stretch"}},)",
                                              direction));
    };
    const std::vector<Change> changes =
        changesBetween(sharing({"red", "lime", "blue"}), sharing({"lime", "blue"}));
    ASSERT_EQ(changes.size(), 3);
    EXPECT_EQ(changes.back().kind, Change::Kind::Removed);
    EXPECT_EQ(changes.back().name, "/scene/children/0") << direction;
  }
}

TEST(Footprints, ANewOrderIsBlamedOnTheFewestThatExplainIt) {
  const std::string rest = boxAt(10, "lime") + "," + boxAt(20, "blue");
  const auto first = [](const std::string& more) {
    return boxAt(0, "red", R"("id": "a",)" + more);
  };
  for (const std::string layer : {"", R"("layer": {"blur": 2},)"}) {
    const Footprints before = ofChildren(first("") + "," + rest, layer);
    EXPECT_EQ(changesOf(before, ofChildren(rest + "," + first(""), layer)), "a reordered");
    EXPECT_EQ(changesOf(ofChildren(rest + "," + first(""), layer), before), "a reordered");
    for (const char* raised : {R"("z": 1,)", R"("globalZ": 1,)"}) {
      EXPECT_EQ(changesOf(before, ofChildren(first(raised) + "," + rest, layer)), "a reordered");
    }
  }
  const auto inLayer = [&](const std::string& more) {
    return ofChildren(
        fmt::format(R"({{{} "id": "l", "layer": {{"blur": 2}}, "children": [{}]}},{})", more,
                    first(""), rest + "," + boxAt(25, "tan")));
  };
  EXPECT_EQ(changesOf(inLayer(""), inLayer(R"("globalZ": 1,)")), "a reordered, l reordered");
}

TEST(Footprints, OneThatTakesAnothersPlaceIsNotThatOne) {
  EXPECT_EQ(changesOf(ofChildren(boxAt(0, "red", R"("id": "a",)")),
                      ofChildren(boxAt(0, "blue", R"("id": "b",)"))),
            "b appeared, a removed");
}

TEST(Footprints, EachRepeatOfATemplateIsItsOwn) {
  const auto row = [](const std::string& xs) {
    return footprintsIn(R"("params": {"xs": {"type": "list", "items": "number", "default": [)" +
                        xs + R"(]}},
      "scene": {"children": [{"each": "xs", "x": "{{item}}", "children": [)" +
                        boxAt(0, "red") + "]}]}");
  };
  EXPECT_EQ(changesOf(row("0, 40, 80"), row("0, 80")), "/scene/children/0/children/0 removed");
}

TEST(Footprints, InABlurredLayerOnlyWhatChangedHasChanged) {
  const auto layer = [](int x, int blur) {
    return ofChildren(
        R"({"id": "back", "type": "rect", "width": 300, "height": 220, "fill": "tan"},)" +
            boxAt(x, "red", R"("id": "dot", "y": 90,)"),
        fmt::format(R"("id": "layer", "layer": {{"blur": {}}},)", blur));
  };
  EXPECT_EQ(changesOf(layer(40, 20), layer(170, 20)), "dot moved");
  EXPECT_EQ(changesOf(layer(40, 20), layer(40, 22)), "layer changed");
}

TEST(Footprints, AnImageOfATextureChangesWithWhatDrawsTheTexture) {
  const auto showing = [](const char* fill) {
    return footprintsIn(R"("textures": {"t": {"width": 40, "height": 40, "draw": [)" +
                        boxAt(0, fill) +
                        R"(]}}, "scene": {"id": "view", "type": "image", "src": "texture:t"})");
  };
  EXPECT_EQ(changesOf(showing("red"), showing("blue")), "view changed");
}

TEST(Footprints, AMeshChangesWithItsTexture) {
  const auto wearing = [](int green) {
    const std::string png = flatPng({8, 8}, {0, green, 0, 255});
    return renderScene({60, 60}, R"({"id": "m", "type": "mesh", "src": "a.png",
      "positions": [0, 0, 0, 1, 0, 0, 0, 1, 0], "uvs": [0, 0, 1, 0, 0, 1]})",
                       {{"a.png", png}})
        .footprints;
  };
  EXPECT_EQ(changesOf(wearing(0), wearing(0)), "");
  EXPECT_EQ(changesOf(wearing(0), wearing(90)), "m changed");
}

TEST(Footprints, AMeshAndTheBackgroundHaveOne) {
  const auto scene = [](const char* background, int turn) {
    return footprintsIn(fmt::format(R"("background": "{}", "scene": {{"id": "m", "type": "mesh",
      "positions": [0, 0, 0, 1, 0, 0, 0, 1, 0], "transform3d": {{"rotation": [0, {}, 0]}}}})",
                                    background, turn));
  };
  EXPECT_EQ(changesOf(scene("white", 0), scene("white", 30)), "m changed");
  EXPECT_EQ(changesOf(scene("white", 0), scene("black", 0)), "/background changed");
}

}  // namespace
}  // namespace offstage
