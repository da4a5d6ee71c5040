#pragma once

#include <optional>

#include "renderer/pack/layout/layout.hpp"

namespace offstage::renderer {

struct PackingStrategy;

// Lays out one page, by trying MaxRects with several orders, rules and page shapes.
class PageSearch {
 public:
  PageSearch(std::span<const PackBox> boxes, const PageRules& rules, WorkMeter& work)
      : boxes_(boxes), rules_(rules), work_(work) {}

  // Both count the gap on two sides of each box, and of the page.
  int64_t areaOf(const BoxIds& ids) const;
  int64_t capacity() const { return withGap({rules_.maxSide, rules_.maxSide}).area(); }

  // The largest page, with all of `required` and as much of `optional` as goes in.
  std::optional<PageLayout> fill(const BoxIds& required, const BoxIds& optional = {});

  // The same boxes on the smallest page that can be found.
  PageLayout tighten(PageLayout page);

 private:
  struct Queue;

  PixelSize withGap(PixelSize size) const {
    return {size.width + rules_.gap, size.height + rules_.gap};
  }
  Queue queueOf(BoxIds required, BoxIds optional, const PackingStrategy& strategy);
  std::vector<Queue> queuesOf(const BoxIds& ids);
  std::optional<PageLayout> attempt(const Queue& queue, PixelSize size);
  PageLayout tightenToSides(PageLayout page, const BoxIds& ids);
  PageLayout tightenFreely(PageLayout page, const BoxIds& ids);
  void chargeSteps(int64_t steps);

  std::span<const PackBox> boxes_;
  const PageRules& rules_;
  WorkMeter& work_;
  int64_t steps_ = 0;
};

BoxIds boxesOn(const PageLayout& page);

}  // namespace offstage::renderer
