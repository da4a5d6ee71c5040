#pragma once

#include <string>
#include <string_view>

#include "protocol/base/limits.hpp"

namespace offstage::renderer {

// What an image file is, as a JSON object. No pixel is decoded unless `withColors` asks for the
// dominant colour and the BlurHash. Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
std::string inspectImage(std::string_view file, bool withColors, const Limits& limits);

}  // namespace offstage::renderer
