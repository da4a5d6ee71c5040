#pragma once

#include <string>
#include <string_view>

#include "renderer/assets/asset.hpp"

namespace offstage::renderer {

// A percent sign that starts no escape stands for itself, as in browsers.
std::string percentDecoded(std::string_view text);

bool isDataUri(std::string_view src);

// The media type is not used: readers tell a file by its content. Throws InvalidAsset.
Asset readDataUri(std::string_view uri);

}  // namespace offstage::renderer
