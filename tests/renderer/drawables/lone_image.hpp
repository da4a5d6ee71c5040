#pragma once

#include <fmt/core.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {

constexpr Rgba kSubjectRed{220, 30, 30, 255};
constexpr Rgba kBackdropGrey{120, 130, 125, 255};

inline int subjectPixelsIn(const StraightImage& image) {
  int count = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) count += pixelAt(image, x, y) == kSubjectRed;
  }
  return count;
}

// A picture of the size of its one image, whose `src` is "a".
inline std::string loneImage(const std::string& members, const std::string& top = {}) {
  return fmt::format(
      R"({{"width":"auto","height":"auto",{}"scene":{{"type":"image","src":"a",{}}}}})", top,
      members);
}

}  // namespace offstage
