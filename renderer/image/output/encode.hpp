#pragma once

#include <string>
#include <string_view>

#include "protocol/model/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage {

// One attempt, which pays no heed to `maxBytes`: see output_encoder.hpp.
std::string encodeImage(const StraightImage& image, const Output& output);

// With its dot.
std::string_view extensionOf(ImageFormat format);
std::string_view mediaTypeOf(ImageFormat format);

}  // namespace offstage
