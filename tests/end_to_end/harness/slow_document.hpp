#pragma once

#include <string_view>

namespace offstage {

// It takes far longer than any test waits, and is within the default limits.
constexpr std::string_view kSlowDocument = R"({"width": 1000, "height": 1000, "background": "white",
  "frames": {"count": 500, "fps": 30}, "output": {"format": "png"},
  "scene": {"type": "rect", "width": 900, "height": 900,
            "fill": {"type": "linear", "from": [0, 0], "to": [900, 500], "stops": [[0, "red"], [1, "blue"]]},
            "animate": {"rotation": {"keys": [[0, 0], [20, 90]]}}}})";

}  // namespace offstage
