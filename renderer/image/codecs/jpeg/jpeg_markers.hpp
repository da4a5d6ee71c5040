#pragma once

#include <optional>
#include <string_view>

namespace offstage::renderer {

// Where the next marker from `at` on starts, or else the size. Stuffing, padding, restarts and the
// start of the image have no segment, and do not count.
size_t findJpegMarker(std::string_view file, size_t at);

// Absent if the file has its end marker. Otherwise the file, less any segment that its end cuts.
std::optional<std::string_view> unendedJpeg(std::string_view file);

}  // namespace offstage::renderer
