#pragma once

#include <string_view>

namespace offstage {

// Writes one line to standard error. Control characters are escaped, so it stays one line.
void logLine(std::string_view message);

}  // namespace offstage
