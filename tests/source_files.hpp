#pragma once

#include <string>

#include "tests/strings.hpp"

namespace offstage {

// `path` starts at the root of the project.
inline std::string sourceFile(const std::string& path) {
  return contentsOf(OFFSTAGE_SOURCE_DIR "/" + path);
}

}  // namespace offstage
