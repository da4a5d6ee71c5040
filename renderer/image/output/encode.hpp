#pragma once

#include <string>
#include <string_view>

#include "protocol/model/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

// One attempt, which pays no heed to `maxBytes`: see output_encoder.hpp.
std::string encodeImage(const StraightImage& image, const protocol::Output& output);

// With its dot.
std::string_view extensionOf(protocol::ImageFormat format);
std::string_view mediaTypeOf(protocol::ImageFormat format);

}  // namespace offstage::renderer
