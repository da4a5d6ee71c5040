#pragma once

#include <string_view>

#include "protocol/base/limits.hpp"
#include "protocol/model/filter.hpp"

namespace offstage::protocol {

struct FilterFunction {
  std::string_view name;
  FilterStep::Kind kind;
  std::string_view form;  // Its arguments, for messages.
  double unchanged;       // The amount at which it does nothing.
  double largest = kLargestNumber;
};

constexpr std::string_view kFactorForm = "a number or a percentage from 0 up, such as 0.8 or 80%";

// In the order of the kinds.
inline constexpr FilterFunction kFilterFunctions[] = {
    {"blur", FilterStep::Kind::Blur, "a length from 0 up, such as 8px", 0},
    {"brightness", FilterStep::Kind::Brightness, kFactorForm, 1},
    {"contrast", FilterStep::Kind::Contrast, kFactorForm, 1},
    {"drop-shadow", FilterStep::Kind::DropShadow,
     "x, y, and perhaps a blur from 0 up and a colour, such as 0 4px 6px #0008", 0},
    {"duotone", FilterStep::Kind::Duotone, "two opaque colours, such as navy, gold", 0},
    {"grayscale", FilterStep::Kind::Grayscale, kFactorForm, 0, 1},
    {"hue-rotate", FilterStep::Kind::HueRotate, "an angle, such as 90deg or 0.25turn", 0},
    {"invert", FilterStep::Kind::Invert, kFactorForm, 0, 1},
    {"opacity", FilterStep::Kind::Opacity, kFactorForm, 1, 1},
    {"saturate", FilterStep::Kind::Saturate, kFactorForm, 1},
    {"sepia", FilterStep::Kind::Sepia, kFactorForm, 0, 1},
};

inline const FilterFunction& functionOf(FilterStep::Kind kind) {
  return kFilterFunctions[static_cast<size_t>(kind)];
}

}  // namespace offstage::protocol
