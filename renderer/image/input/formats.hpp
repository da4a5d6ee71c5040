#pragma once

#include <array>
#include <string_view>

#include "renderer/image/codecs/decoders.hpp"

namespace offstage::renderer {

struct InputFormat {
  std::string_view name;
  std::string_view title;
  std::array<std::string_view, 4> signatures;  // How the file may start; '?' matches any byte.
  ImageHeader (&readHeader)(std::string_view file);
  StraightImage (&decode)(std::string_view file, const ImagePart& part);
  bool (*lacksLastBytes)(std::string_view file) = nullptr;  // If the decoder can make them up.
};

// Tells a file's format by its first bytes. Throws InvalidAsset for an empty file, and
// UnsupportedFormat, naming the format if it can, for one that is not read.
const InputFormat& inputFormatOf(std::string_view file);

}  // namespace offstage::renderer
