#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/color.hpp"
#include "protocol/base/geometry.hpp"

namespace offstage::protocol {

// One function of a CSS filter list.
struct FilterStep {
  enum class Kind {
    Blur,
    Brightness,
    Contrast,
    DropShadow,
    Duotone,
    Grayscale,
    HueRotate,
    Invert,
    Opacity,
    Saturate,
    Sepia,
  };

  Kind kind = Kind::Blur;
  double amount = 0;     // A factor, degrees, or one sigma in pixels.
  Vec2 offset;           // Of a drop shadow.
  Color color = kBlack;  // Of a drop shadow, or what a duotone makes of black.
  Color light = kWhite;  // What a duotone makes of white.
};

using FilterList = std::vector<FilterStep>;

// Throws InvalidValue, with no pointer.
FilterList parseFilter(std::string_view text);

// The list that lies a fraction of the way between two others. As in CSS, there is one only if both
// have the same functions in the same order, as far as the shorter goes.
std::optional<std::string> mixFilters(std::string_view from, std::string_view to, double fraction);

}  // namespace offstage::protocol
