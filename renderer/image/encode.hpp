#pragma once

#include <string>
#include <string_view>

#include "protocol/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage {

std::string encodeImage(const StraightImage& image, const Output& output);

std::string_view mediaTypeOf(ImageFormat format);

}  // namespace offstage
