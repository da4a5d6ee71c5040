#pragma once

#include <cstddef>
#include <string_view>

namespace offstage {

// How many segments of `path` some server would take for "..". Servers differ in what they decode
// and drop, so this counts for all of them: "%2e%2e", "%252e.", "..\", "..;x" and the like.
size_t countParentSteps(std::string_view path);

}  // namespace offstage
