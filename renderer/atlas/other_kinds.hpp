#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::renderer {

// What a file is, as in "a Lottie animation", if it is no atlas of a format that is read. Absent if
// it may be a damaged one, or nothing can be said. Ask only about a file that could not be read.
std::optional<std::string> otherKindOf(std::string_view file);

}  // namespace offstage::renderer
