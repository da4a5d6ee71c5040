#include "renderer/pack/layout/layout.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "tests/error_of.hpp"

namespace offstage {
namespace {

std::vector<PackBox> randomBoxes(unsigned seed, int count, int longest, bool mayTurn) {
  std::mt19937 random(seed);
  const auto side = [&] { return 1 + static_cast<int>(random() % longest); };
  std::vector<PackBox> boxes(count);
  for (PackBox& box : boxes) box = {{side(), side()}, mayTurn};
  return boxes;
}

std::vector<PageLayout> laidOut(const std::vector<PackBox>& boxes, const PageRules& rules,
                                std::vector<BoxIds> groups = {}) {
  WorkMeter work(INT64_MAX);
  return packPages(boxes, std::move(groups), rules, work);
}

PixelRect areaAt(const Spot& spot, const std::vector<PackBox>& boxes) {
  auto [width, height] = boxes[spot.box].size;
  if (spot.turned) std::swap(width, height);
  return PixelRect::fromSize(spot.x, spot.y, width, height);
}

bool holdsAll(const PageLayout& page, const BoxIds& ids) {
  return std::ranges::all_of(
      ids, [&](size_t id) { return std::ranges::count(page.spots, id, &Spot::box) == 1; });
}

void expectSound(const std::vector<PageLayout>& pages, const std::vector<PackBox>& boxes,
                 const PageRules& rules) {
  std::set<size_t> placed;
  for (const PageLayout& page : pages) {
    ASSERT_LE(std::max(page.size.width, page.size.height), rules.maxSide);
    for (const Spot& spot : page.spots) {
      const PixelRect area = areaAt(spot, boxes);
      placed.insert(spot.box);
      ASSERT_TRUE(boxes[spot.box].mayTurn || !spot.turned);
      ASSERT_TRUE((PixelRect{0, 0, page.size.width, page.size.height}.contains(area)));
      for (const Spot* other = page.spots.data(); other != &spot; ++other) {
        ASSERT_FALSE(area.inflated(rules.gap).overlaps(areaAt(*other, boxes)));
      }
    }
  }
  EXPECT_EQ(placed.size(), boxes.size());
}

TEST(PackLayout, BoxesKeepTheirDistanceAndStayOnTheirPages) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const auto boxes = randomBoxes(seed, 1 + 3 * seed, 8 << seed % 4, seed % 2 == 1);
    PageRules rules{.maxSide = 64 << seed % 3, .gap = static_cast<int>(seed % 5)};
    if (seed % 7 == 0) rules.sides = {16, 32, rules.maxSide};
    expectSound(laidOut(boxes, rules), boxes, rules);
    expectSound(gridPages(boxes, {}, 0, rules), boxes, rules);
  }
}

TEST(PackLayout, FindsAPerfectFit) {
  const std::vector<PackBox> boxes{{{30, 10}}, {{10, 20}}, {{20, 10}}, {{20, 10}}};
  EXPECT_EQ(laidOut(boxes, {.maxSide = 64}).at(0).size.area(), 900);
  const std::vector<PackBox> crossed{{{40, 10}, true}, {{10, 40}, true}};
  EXPECT_EQ(laidOut(crossed, {.maxSide = 64}).at(0).size.area(), 800);
}

TEST(PackLayout, NoGapIsKeptAtTheEdge) {
  const auto pages = laidOut(std::vector<PackBox>(4, {{31, 31}}), {.maxSide = 64, .gap = 2});
  ASSERT_EQ(pages.size(), 1);
  EXPECT_EQ(pages[0].size, (PixelSize{64, 64}));
}

TEST(PackLayout, AThousandBoxesFillNearlyAllOfTheirPages) {
  const auto boxes = randomBoxes(1, 1000, 128, true);
  double covered = 0;
  double all = 0;
  for (const PackBox& box : boxes) covered += box.size.area();
  for (const PageLayout& page : laidOut(boxes, {.maxSide = 2048})) all += page.size.area();
  EXPECT_GT(covered / all, 0.97);
}

TEST(PackLayout, AGroupSharesAPageEvenIfItsBoxesAreInOthers) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const auto boxes = randomBoxes(seed, 200, 30, seed % 2 == 1);
    std::vector<BoxIds> groups(20, {0});  // Nine boxes of up to 30 always fit in 100.
    for (size_t id = 1; id <= 160; ++id) groups[id % 20].push_back(id);
    const PageRules rules{.maxSide = 100, .gap = 2};
    const auto pages = laidOut(boxes, rules, groups);
    expectSound(pages, boxes, rules);
    for (const BoxIds& group : groups) {
      EXPECT_TRUE(std::ranges::any_of(pages, [&](auto& page) { return holdsAll(page, group); }));
    }
  }
}

TEST(PackLayout, AGroupThatFitsNoPageIsSpread) {
  EXPECT_EQ(laidOut(std::vector<PackBox>(5, {{8, 8}}), {.maxSide = 16}, {{0, 1, 2, 3, 4}}).size(),
            2);
}

TEST(PackLayout, StopsAtItsLimits) {
  const auto boxes = randomBoxes(1, 500, 64, false);
  EXPECT_EQ(limitReachedBy([&] { laidOut(boxes, {.maxSide = 64, .maxPages = 10}); }),
            Limit::Frames);
  WorkMeter little(1000);
  EXPECT_EQ(limitReachedBy([&] { packPages(boxes, {}, {.maxSide = 2048}, little); }), Limit::Work);
}

TEST(PackLayout, AGridRunsInRows) {
  const std::vector<PackBox> boxes{{{4, 2}}, {{1, 3}}, {{2, 2}}};
  const PageLayout page = gridPages(boxes, {}, 2, {.maxSide = 64, .gap = 1}).at(0);
  EXPECT_EQ(page.size, (PixelSize{9, 7}));
  EXPECT_EQ(areaAt(page.spots[1], boxes), (PixelRect{5, 0, 6, 3}));
  EXPECT_EQ(areaAt(page.spots[2], boxes), (PixelRect{0, 4, 2, 6}));
  EXPECT_THROW(gridPages(boxes, {}, 14, {.maxSide = 64, .gap = 1}), Error);
}

TEST(PackLayout, AGridKeepsAGroupOnOnePageIfItFits) {
  const std::vector<PackBox> boxes(11, {{1, 1}});
  const std::vector<BoxIds> groups{{0, 1, 2}, {5, 3, 4}, {6, 7, 8, 9, 10}};
  std::vector<size_t> firsts;
  for (const PageLayout& page : gridPages(boxes, groups, 2, {.maxSide = 2})) {
    firsts.push_back(page.spots.front().box);
  }
  EXPECT_EQ(firsts, (std::vector<size_t>{0, 3, 7}));
}

}  // namespace
}  // namespace offstage
