#include "renderer/pack/layout/layout.hpp"

#include <fmt/core.h>

#include <numeric>

#include "protocol/base/error.hpp"
#include "renderer/pack/layout/page_search.hpp"

namespace offstage::renderer {
namespace {

// A page that is this full is not worth a search for a smaller one.
constexpr double kFullEnough = 0.97;

BoxIds withoutRepeats(BoxIds ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

// Fills one page after another: whole groups first, then loose boxes in the gaps.
class PageFiller {
 public:
  PageFiller(PageSearch& search, size_t boxCount, std::vector<BoxIds> groups)
      : search_(search), boxCount_(boxCount) {
    std::vector<bool> grouped(boxCount);
    for (BoxIds& group : groups) {
      group = withoutRepeats(std::move(group));
      if (!search.fill(group)) continue;
      for (const size_t id : group) grouped[id] = true;
      groups_.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups_, std::greater(),
                             [&](const BoxIds& group) { return search.areaOf(group); });
    for (size_t id = 0; id < boxCount; ++id) {
      if (!grouped[id]) loose_.push_back(id);
    }
  }

  bool done() const { return groups_.empty() && loose_.empty(); }

  PageLayout nextPage() {
    // Area alone does not say what fits, so a choice that fails is followed by a smaller one.
    for (int64_t allowed = search_.capacity();;) {
      const BoxIds required = groupsWithin(allowed);
      if (std::optional<PageLayout> page = search_.fill(required, loose_)) {
        removePlaced(*page);
        return std::move(*page);
      }
      allowed = search_.areaOf(required) - search_.capacity() / 50 - 1;
    }
  }

 private:
  // The first group is always taken, as it is known to fit.
  BoxIds groupsWithin(int64_t allowed) const {
    BoxIds chosen;
    std::vector<bool> taken(boxCount_);
    for (BoxIds added : groups_) {
      std::erase_if(added, [&](size_t id) { return taken[id]; });
      const int64_t area = search_.areaOf(added);
      if (area > allowed && !chosen.empty()) continue;
      allowed -= area;
      for (const size_t id : added) taken[id] = true;
      chosen.insert(chosen.end(), added.begin(), added.end());
    }
    return chosen;
  }

  void removePlaced(const PageLayout& page) {
    std::vector<bool> placed(boxCount_);
    for (const Spot& spot : page.spots) placed[spot.box] = true;
    const auto isPlaced = [&](size_t id) -> bool { return placed[id]; };
    std::erase_if(loose_, isPlaced);
    std::erase_if(groups_, [&](const BoxIds& ids) { return std::ranges::all_of(ids, isPlaced); });
  }

  PageSearch& search_;
  size_t boxCount_;
  std::vector<BoxIds> groups_;  // The largest first.
  BoxIds loose_;
};

}  // namespace

void checkPageCount(size_t pages, const PageRules& rules) {
  if (static_cast<int64_t>(pages) <= rules.maxPages) return;
  throw limitError(Limit::Frames,
                   fmt::format("the sheet needs more than {} pages, which is the limit (<limit>); "
                               "allow larger pages",
                               rules.maxPages));
}

std::vector<PageLayout> packPages(std::span<const PackBox> boxes, std::vector<BoxIds> groups,
                                  const PageRules& rules, WorkMeter& work) {
  PageSearch search(boxes, rules, work);
  BoxIds all(boxes.size());
  std::iota(all.begin(), all.end(), 0);
  if (std::optional<PageLayout> page = search.fill(all)) return {search.tighten(std::move(*page))};

  checkPageCount(search.areaOf(all) / search.capacity(), rules);
  std::vector<PageLayout> pages;
  for (PageFiller filler(search, boxes.size(), std::move(groups)); !filler.done();) {
    checkPageCount(pages.size() + 1, rules);
    PageLayout page = filler.nextPage();
    const bool full = static_cast<double>(search.areaOf(boxesOn(page))) >
                      kFullEnough * static_cast<double>(search.capacity());
    pages.push_back(full ? std::move(page) : search.tighten(std::move(page)));
  }
  return pages;
}

}  // namespace offstage::renderer
