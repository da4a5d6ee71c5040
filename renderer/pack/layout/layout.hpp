#pragma once

#include <span>
#include <vector>

#include "protocol/base/geometry.hpp"
#include "renderer/support/work_meter.hpp"

// Puts boxes on pages. It knows nothing of pixels or names.
namespace offstage::renderer {

struct PackBox {
  PixelSize size;  // No side may be over PageRules::maxSide.
  bool mayTurn = false;
};

using BoxIds = std::vector<size_t>;

struct PageRules {
  int maxSide = 0;
  int gap = 0;             // Between boxes. There is none at the edge of a page.
  std::vector<int> sides;  // If any, a page will grow to the next of these, which are in order.
  int64_t maxPages = INT64_MAX;
};

// Where a box lies on its page.
struct Spot {
  size_t box = 0;
  int x = 0;
  int y = 0;
  bool turned = false;
};

struct PageLayout {
  PixelSize size;  // Just enough for its boxes.
  std::vector<Spot> spots;
};

// Aims for the least area. The boxes of a group share a page if they fit on one, and so a box that
// is in two groups may be on two pages. Throws LimitExceeded.
std::vector<PageLayout> packPages(std::span<const PackBox> boxes, std::vector<BoxIds> groups,
                                  const PageRules& rules, WorkMeter& work);

// Equal cells, in order, row by row. With no `columns`, pages are about square. A group that fits a
// page, but not the rest of this one, starts the next.
std::vector<PageLayout> gridPages(std::span<const PackBox> boxes, std::span<const BoxIds> groups,
                                  int columns, const PageRules& rules);

// Throws LimitExceeded.
void checkPageCount(size_t pages, const PageRules& rules);

}  // namespace offstage::renderer
