#pragma once

#include <string_view>

#include "protocol/base/geometry.hpp"

namespace offstage::renderer::svg {

// For a light screen of this size, with one pixel to a CSS pixel and no preferences set.
bool matchesMedia(std::string_view queries, Size window);

// The condition of @supports, in a browser that has every property without a vendor's prefix.
bool isSupported(std::string_view condition);

}  // namespace offstage::renderer::svg
