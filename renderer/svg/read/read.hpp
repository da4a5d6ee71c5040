#pragma once

#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"
#include "renderer/support/work_meter.hpp"
#include "renderer/svg/picture/node.hpp"

namespace offstage::renderer::svg {

struct Picture {
  NodePtr node;  // In pixels of the natural size.
  Size size;
  std::string leftOut;
  size_t textBytes = 0;  // In its text elements, each counted once.
};

// Reads nothing but the file and the Noto fonts. Throws InvalidAsset, UnsupportedFormat or
// LimitExceeded.
Picture readPicture(std::string_view file, const Limits& limits, WorkMeter& meter);

}  // namespace offstage::renderer::svg
