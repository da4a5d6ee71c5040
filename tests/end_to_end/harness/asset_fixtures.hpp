#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "tests/end_to_end/harness/checks.hpp"

namespace offstage {

// An atlas whose only frame is the first pixel of `page`.
inline std::string atlasWithPage(std::string_view page) {
  return fmt::format(R"({{"frames": {{"dot": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}},
                          "meta": {{"image": {}}}}})",
                     nlohmann::json(page).dump());
}

// A document of one pixel that shows that frame.
inline std::string showingFrameOf(std::string_view atlas) {
  return fmt::format(
      R"({{"width": 1, "height": 1, "draw": [{{"type": "image", "src": "{}", "frame": "dot"}}]}})",
      atlas);
}

inline Rgba8 colorOf(const Response& response) { return pixelOf(response.body, 0, 0); }

}  // namespace offstage
