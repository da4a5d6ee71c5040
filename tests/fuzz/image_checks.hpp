#pragma once

#include <optional>
#include <string_view>

#include "renderer/image/bitmap.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {

// Larger pictures would only make the runs fewer.
constexpr int64_t kMostFuzzedPixels = 1 << 16;

// Holds a file of any format to what all readers promise. Returns its pixels if it is read.
std::optional<StraightImage> checkImageFile(std::string_view file);

}  // namespace offstage
