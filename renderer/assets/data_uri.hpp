#pragma once

#include <string_view>

#include "renderer/assets/asset.hpp"

namespace offstage {

bool isDataUri(std::string_view src);

// The media type is not used: readers tell a file by its content. Throws InvalidAsset.
Asset readDataUri(std::string_view uri);

}  // namespace offstage
