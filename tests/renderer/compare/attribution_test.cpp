#include "renderer/compare/attribution.hpp"

#include <gmock/gmock.h>

#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

using Ids = std::vector<std::string>;

constexpr std::string_view kToolbar = R"({"width": 300, "height": 100,
  "textures": {"unseen": {"width": 300, "height": 100,
    "draw": [{"type": "rect", "id": "offstage", "width": 300, "height": 100, "fill": "red"}]}},
  "scene": {"type": "rect", "id": "panel", "width": 300, "height": 100, "fill": "white", "children": [
    {"type": "rect", "id": "button", "x": 10, "y": 10, "width": 140, "height": 40, "fill": "navy",
     "children": [{"type": "text", "id": "label", "x": 10, "y": 8, "text": "Score 10", "fill": "gold"}]},
    {"type": "rect", "id": "chip", "x": 170, "y": 10, "width": 40, "height": 40, "fill": "teal"},
    {"type": "ellipse", "x": 20, "y": 70, "width": 20, "height": 20, "fill": "plum"}]}})";

// The ids of each region, once a piece of the toolbar's text is replaced.
std::vector<Ids> blamedFor(std::string_view old, std::string_view changed) {
  std::string document(kToolbar);
  const RenderedFrame before = render(document);
  const RenderedFrame after = render(document.replace(document.find(old), old.size(), changed));
  const Comparison comparison = compareImages(before.image, after.image, {});
  std::vector<Region> regions = findRegions(comparison);
  attributeRegions(regions, comparison, after.trace);
  std::vector<Ids> ids;
  ids.reserve(regions.size());
  for (const Region& region : regions) ids.push_back(region.ids);
  return ids;
}

using testing::ElementsAre;

TEST(Attribution, PutsWhatChangedBeforeWhatIsOverOrUnderIt) {
  EXPECT_THAT(blamedFor("Score 10", "Score 17"), ElementsAre(Ids{"label", "button", "panel"}));
  EXPECT_EQ(blamedFor("navy", "maroon").at(0).at(0), "button");
  EXPECT_EQ(blamedFor("white", "ivory").at(0).at(0), "panel");
}

TEST(Attribution, NamesADrawableWithNoIdByItsPointer) {
  EXPECT_THAT(blamedFor("plum", "pink"), ElementsAre(Ids{"/scene/children/2", "panel"}));
}

TEST(Attribution, NamesWhatMovedInThePlaceThatItLeft) {
  for (const char* moved : {R"("x": 173)", R"("x": 250)"}) {
    EXPECT_THAT(blamedFor(R"("x": 170)", moved),
                ElementsAre(Ids{"chip", "panel"}, Ids{"chip", "panel"}));
  }
}

TEST(Attribution, NamesWhatShrankInThePlaceThatItLeft) {
  for (const char* shorter : {"Score", "Score 1", "Scar", "OK"}) {
    EXPECT_EQ(blamedFor("Score 10", shorter).at(0).at(0), "label") << shorter;
  }
  for (const char* size : {R"("width": 15, "height": 40)", R"("width": 40, "height": 30)"}) {
    EXPECT_THAT(blamedFor(R"("width": 40, "height": 40)", size), ElementsAre(Ids{"chip", "panel"}));
  }
}

TEST(Attribution, NamesWhatARemovedDrawableUncovers) {
  EXPECT_THAT(blamedFor(R"("teal")", R"("teal", "visible": false)"), ElementsAre(Ids{"panel"}));
}

}  // namespace
}  // namespace offstage
