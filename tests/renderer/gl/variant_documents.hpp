#pragma once

#include <fmt/core.h>

#include <array>
#include <string>
#include <vector>

namespace offstage {

constexpr std::array kBackdropModes{
    "multiply",   "overlay",    "darken",    "lighten", "color-dodge", "color-burn", "hard-light",
    "soft-light", "difference", "exclusion", "hue",     "saturation",  "color",      "luminosity"};

// Operations of a draw list that each need another shader, up to 168. They cover 4 x 4 pixels.
inline std::string distinctShaders(int count, int first = 0, std::string_view more = {}) {
  const std::array<std::string, 3> shapes{R"("rect")", R"("ellipse")",
                                          R"("path","d":"M0 0L4 1L2 4Z")"};
  const auto gradient = [](std::string_view type) {
    return fmt::format(R"({{"type":"{}","stops":[[0,"red"],[1,"#00f8"]]}})", type);
  };
  const std::array<std::string, 4> fills{R"("teal")", gradient("linear"), gradient("radial"),
                                         gradient("conic")};
  std::string list;
  for (int i = first; i < first + count; ++i) {
    list += fmt::format(R"({}{{"type":{},"width":4,"height":4,"fill":{},"blend":"{}"{}}})",
                        list.empty() ? "" : ",", shapes.at(i / 56), fills.at(i / 14 % 4),
                        kBackdropModes.at(i % 14), more);
  }
  return list;
}

}  // namespace offstage
