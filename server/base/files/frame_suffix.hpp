#pragma once

#include <fmt/core.h>

#include <string>

#include "protocol/model/output.hpp"

namespace offstage::server {

// The end of a separate frame's file name, as in "-0007.png".
inline std::string frameSuffix(size_t index, protocol::ImageFormat format) {
  return fmt::format("-{:04}{}", index, protocol::extensionOf(format));
}

// The end of the name of one width's file, as in "-320w.jpg".
inline std::string widthSuffix(int width, protocol::ImageFormat format) {
  return fmt::format("-{}w{}", width, protocol::extensionOf(format));
}

}  // namespace offstage::server
