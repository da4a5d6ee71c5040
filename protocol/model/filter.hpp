#pragma once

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

}  // namespace offstage::protocol
