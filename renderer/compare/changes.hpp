#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/footprint.hpp"

namespace offstage::renderer {

// What became of one drawable between two pictures.
struct Change {
  // Moved: the same shapes, images and paints lie elsewhere. Reordered: it draws the same, but
  // before or after other drawables. Changed: anything else.
  enum class Kind { Moved, Reordered, Changed, Appeared, Removed };

  Kind kind = Kind::Changed;
  std::string name;
  std::optional<PixelRect> before;
  std::optional<PixelRect> after;
};

std::string_view nameOf(Change::Kind kind);

// Pairs drawables by id, or else by what they drew, since removing one shifts the pointers of
// those after it. Both are in the order of drawing. The changes are in the order of `after`, and
// then what was removed.
std::vector<Change> changesBetween(std::span<const Footprint> before,
                                   std::span<const Footprint> after);

}  // namespace offstage::renderer
