#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// A progressive JPEG without the scans that would not show at this `shrink`, which take most of the
// time to read. Absent if it has none of those, or is not whole.
std::optional<std::string> withoutFineScans(std::string_view file, int shrink);

}  // namespace offstage::renderer
