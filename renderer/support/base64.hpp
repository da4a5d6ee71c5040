#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// The standard alphabet, padded, on one line.
std::string encodeBase64(std::string_view bytes);

// Reads the standard and the URL-safe alphabet, with or without padding, and skips white space.
// Absent if `text` is anything else.
std::optional<std::string> decodeBase64(std::string_view text);

}  // namespace offstage::renderer
