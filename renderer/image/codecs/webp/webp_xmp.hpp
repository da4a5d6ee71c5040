#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// A WebP file's XMP chunk, which holds XML.
std::string withWebpXmp(std::string_view webp, std::string_view xmp);
std::optional<std::string_view> findWebpXmp(std::string_view file);

}  // namespace offstage::renderer
