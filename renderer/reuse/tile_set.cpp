#include "renderer/reuse/tile_set.hpp"

#include <utility>

namespace offstage::renderer {

void TileSet::add(const PixelRect& area) {
  extent_ = extent_.united(area.intersected(tiles_.bounds()));
  tiles_.forEach(area, [&](uint8_t& member, const PixelRect& /*part*/) {
    if (std::exchange(member, 1) == 0) ++count_;
  });
}

double TileSet::share() const {
  return empty() ? 0 : static_cast<double>(count_) / static_cast<double>(tiles_.values().size());
}

void TileSet::cut(const PixelRect& area, std::vector<PixelRect>& parts) const {
  parts.clear();
  PixelRect run;
  const auto endRun = [&] {
    if (run.empty()) return;
    PixelRect* last = parts.empty() ? nullptr : &parts.back();
    if (last && last->left == run.left && last->right == run.right && last->bottom == run.top) {
      last->bottom = run.bottom;
    } else {
      parts.push_back(run);
    }
    run = {};
  };
  tiles_.forEach(area.intersected(extent_), [&](uint8_t member, const PixelRect& part) {
    if (member == 0 || part.top != run.top) endRun();
    if (member != 0) run = run.united(part);
  });
  endRun();
}

}  // namespace offstage::renderer
