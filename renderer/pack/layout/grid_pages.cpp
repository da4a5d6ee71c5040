#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "protocol/base/error.hpp"
#include "renderer/pack/layout/layout.hpp"

namespace offstage::renderer {

std::vector<PageLayout> gridPages(std::span<const PackBox> boxes, std::span<const BoxIds> groups,
                                  int columns, const PageRules& rules) {
  PixelSize pitch;
  for (const PackBox& box : boxes) {
    pitch = {std::max(pitch.width, box.size.width + rules.gap),
             std::max(pitch.height, box.size.height + rules.gap)};
  }
  const int mostColumns = (rules.maxSide + rules.gap) / pitch.width;
  const int mostRows = (rules.maxSide + rules.gap) / pitch.height;
  if (columns > mostColumns) {
    throw Error(ErrorCode::InvalidValue,
                fmt::format("a page has room for {} columns, not {}; allow larger pages",
                            mostColumns, columns));
  }
  if (columns == 0) {
    const auto count = static_cast<double>(boxes.size());
    const double square = std::sqrt(count * pitch.height / pitch.width);
    columns = static_cast<int>(std::ceil(std::max(square, count / mostRows)));
    columns = std::min(columns, mostColumns);
  }
  const size_t perPage = static_cast<size_t>(columns) * mostRows;
  std::vector<size_t> runFrom(boxes.size(), 1);
  for (const BoxIds& group : groups) {
    const auto [first, last] = std::ranges::minmax(group);
    if (last - first < perPage) runFrom[first] = std::max(runFrom[first], last - first + 1);
  }
  std::vector<PageLayout> pages;
  for (size_t id = 0; id < boxes.size(); ++id) {
    if (pages.empty() || pages.back().spots.size() + runFrom[id] > perPage) {
      pages.emplace_back();
      checkPageCount(pages.size(), rules);
    }
    PageLayout& page = pages.back();
    const auto cell = static_cast<int>(page.spots.size());
    const Spot spot{id, cell % columns * pitch.width, cell / columns * pitch.height};
    page.spots.push_back(spot);
    page.size = {std::max(page.size.width, spot.x + pitch.width - rules.gap),
                 spot.y + pitch.height - rules.gap};
  }
  return pages;
}

}  // namespace offstage::renderer
