#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// Unpacks a zlib or gzip stream. Absent if it is damaged or cut short. It stops once the result is
// longer than `mostBytes`, so the caller can tell that it is too long.
std::optional<std::string> inflateBytes(std::string_view packed, size_t mostBytes);

}  // namespace offstage::renderer
