#include "renderer/pack/layout/page_search.hpp"

#include <numeric>
#include <set>

#include "renderer/pack/layout/max_rects.hpp"

namespace offstage::renderer {

// Boxes go in from the largest down, by one of these measures.
enum class BoxMeasure { Height, Width, Area };

struct PackingStrategy {
  BoxMeasure measure;
  PlacingRule rule;
};

// The boxes in the order in which one strategy places them.
struct PageSearch::Queue {
  PlacingRule rule;
  BoxIds ids;
  size_t required = 0;        // So many at the front.
  std::vector<int> thinnest;  // The shortest side from each place to the end.
};

namespace {

constexpr PackingStrategy kStrategies[] = {
    {BoxMeasure::Height, PlacingRule::LowestStart}, {BoxMeasure::Height, PlacingRule::ShortSide},
    {BoxMeasure::Area, PlacingRule::LowestEnd},     {BoxMeasure::Width, PlacingRule::ShortSide},
    {BoxMeasure::Area, PlacingRule::Area},
};

// The search for a smaller page ends after this many steps, so that its time grows with the number
// of boxes and no faster. A step takes a few nanoseconds.
constexpr int64_t kStepsForAnyPage = 1'000'000;
constexpr int64_t kStepsPerBox = 8'000;
constexpr double kWorkOfStep = 1;
constexpr int kMostWidths = 200;

// A box that may turn counts as standing on its short side.
std::pair<int64_t, int> measureOf(const PackBox& box, BoxMeasure measure) {
  auto [width, height] = box.size;
  if (box.mayTurn && width > height) std::swap(width, height);
  if (measure == BoxMeasure::Height) return {height, width};
  if (measure == BoxMeasure::Width) return {width, height};
  return {box.size.area(), height};
}

// From half to twice the side of a square, starting with that. Steps of the golden ratio spread
// evenly however early the search ends.
int trialWidth(int trial, int64_t area, int narrowest, int widest) {
  const double square = std::sqrt(static_cast<double>(area));
  const double low = std::clamp<double>(square / 2, narrowest, widest);
  const double high = std::clamp<double>(square * 2, narrowest, widest);
  if (trial == 0) return static_cast<int>(std::clamp(square, low, high));
  const double share = std::fmod((trial - 1) * std::numbers::phi, 1);
  return static_cast<int>(std::lround(high - share * (high - low)));
}

}  // namespace

BoxIds boxesOn(const PageLayout& page) {
  BoxIds ids;
  for (const Spot& spot : page.spots) ids.push_back(spot.box);
  return ids;
}

int64_t PageSearch::areaOf(const BoxIds& ids) const {
  return std::transform_reduce(ids.begin(), ids.end(), int64_t{0}, std::plus(),
                               [&](size_t id) { return withGap(boxes_[id].size).area(); });
}

std::optional<PageLayout> PageSearch::fill(const BoxIds& required, const BoxIds& optional) {
  if (areaOf(required) > capacity()) return std::nullopt;
  std::optional<PageLayout> best;
  for (const PackingStrategy& strategy : kStrategies) {
    std::optional<PageLayout> page =
        attempt(queueOf(required, optional, strategy), {rules_.maxSide, rules_.maxSide});
    if (!page) continue;
    if (page->spots.size() == required.size() + optional.size()) return page;
    if (!best || areaOf(boxesOn(*page)) > areaOf(boxesOn(*best))) best = std::move(page);
  }
  return best;
}

PageLayout PageSearch::tighten(PageLayout page) {
  const BoxIds ids = boxesOn(page);
  return rules_.sides.empty() ? tightenFreely(std::move(page), ids)
                              : tightenToSides(std::move(page), ids);
}

PageSearch::Queue PageSearch::queueOf(BoxIds required, BoxIds optional,
                                      const PackingStrategy& strategy) {
  Queue queue{.rule = strategy.rule, .required = required.size()};
  for (BoxIds* ids : {&required, &optional}) {
    std::ranges::sort(*ids, [&](size_t a, size_t b) {
      return std::pair(measureOf(boxes_[b], strategy.measure), a) <
             std::pair(measureOf(boxes_[a], strategy.measure), b);
    });
    queue.ids.insert(queue.ids.end(), ids->begin(), ids->end());
  }
  queue.thinnest.resize(queue.ids.size());
  int thinnest = INT32_MAX;
  for (size_t at = queue.ids.size(); at-- > 0;) {
    const PixelSize size = withGap(boxes_[queue.ids[at]].size);
    queue.thinnest[at] = thinnest = std::min({thinnest, size.width, size.height});
  }
  constexpr int64_t kStepsToSortBox = 40;
  chargeSteps(kStepsToSortBox * std::ssize(queue.ids));
  return queue;
}

std::vector<PageSearch::Queue> PageSearch::queuesOf(const BoxIds& ids) {
  std::vector<Queue> queues;
  for (const PackingStrategy& strategy : kStrategies) queues.push_back(queueOf(ids, {}, strategy));
  return queues;
}

std::optional<PageLayout> PageSearch::attempt(const Queue& queue, PixelSize size) {
  MaxRects room(withGap(size));
  PageLayout page;
  for (size_t at = 0; at < queue.ids.size(); ++at) {
    const PackBox& box = boxes_[queue.ids[at]];
    const PixelSize spaced = withGap(box.size);
    const int64_t before = room.steps();
    room.expectNoSideUnder(queue.thinnest[at]);
    const std::optional<PixelRect> place = room.insert(spaced, box.mayTurn, queue.rule);
    chargeSteps(room.steps() - before);
    if (!place && at < queue.required) return std::nullopt;
    if (!place) continue;
    page.spots.push_back({queue.ids[at], place->left, place->top, sizeOf(*place) != spaced});
    page.size = {std::max(page.size.width, place->right - rules_.gap),
                 std::max(page.size.height, place->bottom - rules_.gap)};
  }
  return page;
}

PageLayout PageSearch::tightenToSides(PageLayout page, const BoxIds& ids) {
  const int64_t needed = areaOf(ids);
  std::vector<PixelSize> sizes;
  for (const int height : rules_.sides) {
    for (const int width : rules_.sides) {
      if (withGap({width, height}).area() >= needed) sizes.push_back({width, height});
    }
  }
  std::ranges::stable_sort(sizes, {}, [](PixelSize size) {
    return std::pair(size.area(), std::max(size.width, size.height));
  });
  const std::vector<Queue> queues = queuesOf(ids);
  for (const PixelSize size : sizes) {
    if (page.size.width <= size.width && page.size.height <= size.height) break;
    for (const Queue& queue : queues) {
      if (std::optional<PageLayout> smaller = attempt(queue, size)) return std::move(*smaller);
    }
  }
  return page;
}

PageLayout PageSearch::tightenFreely(PageLayout page, const BoxIds& ids) {
  const int64_t needed = areaOf(ids);
  int narrowest = static_cast<int>(needed / (rules_.maxSide + rules_.gap)) - rules_.gap;
  for (const size_t id : ids) {
    const auto [width, height] = boxes_[id].size;
    narrowest = std::max(narrowest, boxes_[id].mayTurn ? std::min(width, height) : width);
  }
  const std::vector<Queue> queues = queuesOf(ids);
  const int64_t lastStep = steps_ + kStepsForAnyPage + kStepsPerBox * std::ssize(ids);
  std::set<int> tried;
  for (int trial = 0; trial < kMostWidths; ++trial) {
    const int width = trialWidth(trial, needed, narrowest, rules_.maxSide);
    if (!tried.insert(width).second) continue;
    for (const Queue& queue : queues) {
      // Only a page that would beat the best so far is worth filling.
      const auto height = std::min<int64_t>((page.size.area() - 1) / width, rules_.maxSide);
      const PixelSize size{width, static_cast<int>(height)};
      if (withGap(size).area() < needed) break;
      if (std::optional<PageLayout> smaller = attempt(queue, size)) page = std::move(*smaller);
      if (steps_ > lastStep) return page;
    }
  }
  return page;
}

void PageSearch::chargeSteps(int64_t steps) {
  steps_ += steps;
  work_.charge(kWorkOfStep * static_cast<double>(steps), "packing sprites");
}

}  // namespace offstage::renderer
